//! Rooms and portals: what a portal system draws, and what is wrong with a level. Lengths are in metres.
//!
//! A [`Level`] is still, and is what a tool examines. A game culls with a [`Culler`], which it loads from a sidecar.
//!
//! ```
//! use std::sync::Arc;
//!
//! use cullery_core::geometry::{Aabb, Camera};
//! use cullery_core::glam::{Quat, Vec3, vec3};
//! use cullery_core::rooms::{Bound, Contents, Layout, Level, Object};
//!
//! let mut layout = Layout::default();
//! layout.add_room("hall", Bound::boxed(&[vec3(0.0, 0.0, 0.0), vec3(4.0, 3.0, 4.0)], Quat::IDENTITY));
//! layout.add_room("vault", Bound::boxed(&[vec3(4.0, 0.0, 0.0), vec3(8.0, 3.0, 4.0)], Quat::IDENTITY));
//! let chest = Object::new("Chest", vec3(6.0, 0.0, 2.0), Aabb::around([vec3(6.0, 0.5, 2.0)]).grown(0.5));
//! let level = Level::new(layout, Arc::new(Contents::of_boxes(vec![chest])));
//!
//! // No portal joins the two, so the chest is not drawn from the hall.
//! assert!(level.view(&Camera::looking(vec3(1.0, 1.6, 2.0), Vec3::X)).drawn.is_empty());
//! ```

mod beams;
mod bound;
mod check;
mod contents;
mod culler;
mod explain;
mod fitting;
mod footprint;
mod gain;
mod generate;
mod heat_map;
mod layout;
mod leaf;
mod level;
mod membership;
mod nesting;
mod pieces;
mod problems;
mod pvs;
mod view;
mod viewpoints;
mod zone;

pub use bound::Bound;
pub use check::{CheckShard, LevelCheck, MisCull};
pub use contents::{Contents, Object};
pub use culler::{BadSidecar, Culler, CullerPortal, CullerRoom, Light, SIDECAR_VERSION, ShadowFilter};
pub use explain::{Passage, Visibility};
pub use gain::{DrawCost, Gain};
pub use generate::{Generated, Generator, MAX_OCCLUDER_TRIANGLES, RoomGeneratorSettings, TooManyTriangles, Walls};
pub use heat_map::HeatCell;
pub use layout::{End, Id, Layout, Membership, Portal, Room};
pub use level::Level;
pub use pieces::Piece;
pub use problems::{Fix, LevelProblem, Subject};
pub use pvs::VisibleSet;
pub use view::View;
pub use viewpoints::{PlayerSize, RoomSettings};

/// How many samples a whole level gets, and the min and the max that one room gets of them.
struct SampleBudget {
    total: usize,
    min: usize,
    max: usize,
}

impl SampleBudget {
    fn per_room(&self, rooms: usize) -> usize {
        (self.total / rooms.max(1)).clamp(self.min, self.max)
    }
}

/// A point this close to a bound is inside it.
const BOUND_EPSILON: f32 = 0.001;
/// An overlap, a gap or a detachment counts from a centimetre, less what rounding may take.
const TOLERANCE: f32 = 0.0099;

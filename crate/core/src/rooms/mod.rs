//! Rooms and portals: what a portal system draws, and what is wrong with a level. Lengths are in metres.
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

mod bound;
#[doc(hidden)]
mod check;
mod contents;
mod faults;
mod fitting;
mod layout;
mod level;
#[doc(hidden)]
mod load;
mod membership;
mod potential;
mod standing;
mod view;
#[doc(hidden)]
mod why;

pub use bound::Bound;
pub use contents::{Contents, Object};
pub use faults::Fault;
pub use layout::{End, Id, Layout, Membership, Portal, Room};
pub use level::Level;
pub use standing::RoomSettings;
pub use view::View;
#[doc(hidden)]
pub use {
    check::{LevelCheck, Vanishing},
    faults::{Fix, Subject},
    load::HeatCell,
    standing::PlayerSize,
    why::{Passage, Sighting},
};

/// How many of something a whole level gets, and the fewest and the most that one room gets of them.
struct Ration {
    total: usize,
    fewest: usize,
    most: usize,
}

impl Ration {
    fn each_of(&self, rooms: usize) -> usize {
        (self.total / rooms.max(1)).clamp(self.fewest, self.most)
    }
}

/// A point this close to a bound is inside it.
const ON_BOUND: f32 = 0.001;
/// An overlap, a reach, a gap or a detachment counts from a centimetre, less what rounding may take.
const COUNTS: f32 = 0.0099;

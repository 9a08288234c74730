//! A character, the work done on it, and the rules of both.

mod assets;
mod auto;
mod binding_problems;
mod character;
mod check;
mod description;
mod masks;
mod outfit_change;
mod problems;
mod stored;
mod wardrobe;
mod work;

pub use assets::Assets;
pub use auto::{AutoSettings, Method, RebuildSettings, Stamp, compute_masks};
pub(crate) use character::from_rigged_scene;
pub use character::{from_scene, motion, source_nodes, split};
pub use check::{CheckReport, CheckShard, Finding, FindingsState, check};
pub use description::{Decision, Description, HiddenTriangles, ItemState, MorphState, hidden_triangles};
pub(crate) use description::{describe_items, describe_morphs};
pub(crate) use masks::{brushwork, computed_part};
pub use outfit_change::OutfitChange;
pub(crate) use problems::{outfit_problems, work_problems};
pub use stored::Stored;
pub use wardrobe::{Attachments, carry_work};
pub use work::Work;

pub type Document = cullery_document::Document<Assets, Work>;

//! Levels: rooms and portals by their names in glTF, and as JSON for engines that have no portal system.

pub(crate) mod names;
mod read;
mod visibility;

pub(crate) use names::{BOUND, ROOM, RULES, before, has_rooms};
pub(crate) use read::{Naming, read};
pub use visibility::visibility_json;

//! Levels in and out: rooms and portals by their names in glTF, a plugin's cell, and the exports.

mod cell;
mod changes;
mod open;
mod read;
mod sidecar;
mod split;
mod visibility;
mod write;

pub use cell::open_cell;
pub use changes::write_changes;
pub use open::open_level;
pub use read::{LevelFile, read_rooms};
pub use sidecar::{embed_sidecar, write_sidecar};
pub use split::split_meshes;
pub use visibility::write_visibility;
pub use write::write_level;

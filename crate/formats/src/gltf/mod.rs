//! glTF, GLB and VRM.
//!
//! A file is first unpacked into an [`asset::Asset`]: its own JSON, and one plain byte array for
//! each buffer view, whatever container, side file or compression it came in. Reading turns that
//! into a scene. Culling patches the JSON and packs it again, so that all we do not understand survives.

mod accessor;
mod append;
mod asset;
mod chain;
mod container;
mod cull;
mod draco;
mod dress;
mod elements;
mod gather;
mod indices;
mod meshopt;
mod mtoon;
mod package;
mod pivot;
mod read;
mod rooms;
mod schema;
mod uri;
mod vrm;
mod write;
mod write_materials;

pub use chain::{Chained, Chaining, chain};
pub use cull::{Region, Removal, cull};
pub use dress::dress;
pub use gather::{gather, read_model};
pub use read::read;
pub(crate) use read::read_rigged;
pub use rooms::write_level;
pub use uri::side_files;
pub use write::{Writer, write};

/// A file's JSON as it is.
pub(crate) fn json(sources: &crate::Sources) -> crate::Result<serde_json::Value> {
    Ok(container::split(&sources.model.bytes)?.0)
}

/// Whether a file has animation and no mesh.
pub fn holds_only_clips(model: &[u8]) -> bool {
    let has = |json: &serde_json::Value, list: &str| !schema::items(json, list).is_empty();
    container::split(model).is_ok_and(|(json, _)| has(&json, "animations") && !has(&json, "meshes"))
}

//! glTF, GLB and VRM.
//!
//! A file is first unpacked into an [`asset::Asset`]: its own JSON, and one plain byte array for
//! each buffer view, whatever container, side file or compression it came in. Reading turns that
//! into a scene. Culling patches the JSON and packs it again, so that all we do not understand survives.

pub mod accessor;
pub mod append;
pub mod asset;
pub mod channels;
mod compress;
mod container;
mod cull;
mod dequantize;
mod derived;
mod draco;
mod dress;
pub mod elements;
mod gather;
pub mod indices;
pub mod lod_names;
pub mod lods;
mod meshopt;
mod mtoon;
pub mod package;
pub mod pivot;
pub mod prune;
mod read;
pub mod room_names;
pub mod schema;
mod sweep;
mod uri;
mod vrm;
mod write;
mod write_materials;

pub use compress::{compress, is_compressed};
pub use cull::{Region, Removal, cull};
pub use dequantize::dequantize;
pub use derived::{DerivedMesh, MeshSource};
pub use dress::{Binding, BoneMatch, GarmentFile, dress};
pub use gather::{first_gathered_nodes, gather, model_name, read_model};
pub use read::{read, read_rigged, read_unpacked};
pub use uri::side_files;
pub use write::{Writer, append_mesh, mesh as write_mesh, write};

/// A file's JSON as it is.
pub fn json(sources: &crate::Sources) -> crate::Result<serde_json::Value> {
    Ok(container::split(&sources.model.bytes)?.0)
}

/// Whether a file has animation and no mesh.
pub fn holds_only_clips(model: &[u8]) -> bool {
    let has = |json: &serde_json::Value, list: &str| !schema::items(json, list).is_empty();
    container::split(model).is_ok_and(|(json, _)| has(&json, "animations") && !has(&json, "meshes"))
}

/// Whether any node of a file is named as a room. A damaged one has none, and says why when it is opened.
pub fn names_rooms(model: &[u8]) -> bool {
    let is_room = |node: &serde_json::Value| node["name"].as_str().is_some_and(room_names::is_room);
    container::split(model).is_ok_and(|(json, _)| schema::items(&json, "nodes").iter().any(is_room))
}

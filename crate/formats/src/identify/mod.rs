//! What a file is and which files go with it, without reading it whole.

use serde::Serialize;
use tsify::Tsify;

use crate::{Result, builds, gltf, heightmap, plugin};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum FileKind {
    Heightmap,
    Build,
    /// A Creation Kit plugin, or one cell that was taken from it.
    Plugin,
    /// A model with nodes that are named as rooms.
    Level,
    /// All else, whether or not it can be read.
    Model,
}

/// A level counts as any other model, unless it `detects_levels`.
pub fn kind_of(name: &str, bytes: &[u8], detects_levels: bool) -> FileKind {
    if heightmap::is_heightmap(name, bytes) {
        FileKind::Heightmap
    } else if builds::is_build(bytes) {
        FileKind::Build
    } else if plugin::is_plugin(bytes) || plugin::is_cell(name) {
        FileKind::Plugin
    } else if detects_levels && gltf::names_rooms(bytes) {
        FileKind::Level
    } else {
        FileKind::Model
    }
}

/// The paths of the files that a model refers to, the masters of a plugin, or the sidecars of a heightmap.
pub fn side_files(name: &str, bytes: &[u8]) -> Result<Vec<String>> {
    match kind_of(name, bytes, false) {
        FileKind::Heightmap => Ok(heightmap::sidecars(name, bytes)),
        FileKind::Plugin if plugin::is_plugin(bytes) => plugin::masters(bytes),
        FileKind::Build | FileKind::Plugin => Ok(Vec::new()),
        FileKind::Level | FileKind::Model => gltf::side_files(bytes),
    }
}

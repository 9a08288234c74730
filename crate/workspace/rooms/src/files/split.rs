//! Splits the meshes of an exported level along its rooms.

use std::collections::BTreeMap;

use cullery_core::rooms::{Level, Piece};
use cullery_formats::gltf::room_names::{self, ROOM};
use cullery_formats::gltf::{Region, Removal, cull};
use cullery_formats::{Result, Sources};

use crate::document::LevelInfo;

/// Moves the triangles of each object's `pieces` to new children of its node, with all their attributes.
pub fn split_meshes(
    glb: Vec<u8>,
    level: &Level,
    info: &LevelInfo,
    pieces: BTreeMap<usize, Vec<Piece>>,
) -> Result<Vec<u8>> {
    let removals = pieces.into_iter().map(|(object, pieces)| {
        let name = &level.contents().objects()[object].name;
        // The mesh's own name comes last, so that a suffix such as Godot's -col goes on working.
        let name = room_names::before(name, ROOM).unwrap_or(name);
        let region = |(index, Piece { room, triangles }): (usize, Piece)| {
            let room = room.map_or("outside", |room| &level.layout().rooms[room].name);
            Region {
                name: format!("{room} piece {} of {name}", index + 1),
                triangles,
                extras: None,
                regions: Vec::new(),
            }
        };
        let regions = pieces.into_iter().enumerate().map(region).collect();
        (info.objects[object].node, Removal { regions, ..Removal::default() })
    });
    cull(&Sources::single("level.glb", glb), &removals.collect(), None)
}

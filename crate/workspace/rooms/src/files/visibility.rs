//! Bounds, portals and which rooms see which, as JSON.

use cullery_core::rooms::{Bound, End, Level, Walls};
use glam::Vec3;
use serde::Serialize;

use crate::document::LevelInfo;

const VERSION: u32 = 2;
/// No point is inside this, as none is in a room that has no shape.
const NOWHERE: [f32; 4] = [0.0, 0.0, 0.0, -1.0];

#[derive(Serialize)]
struct File<'a> {
    version: u32,
    rooms: Vec<Room<'a>>,
    portals: Vec<Portal<'a>>,
    outside: Region<'a>,
}

/// What a room, or the outside, holds and sees.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Region<'a> {
    objects: Vec<&'a str>,
    nodes: Vec<usize>,
    visible: Vec<usize>,
    sees_outside: bool,
    /// The nodes of all the objects that can be seen from it.
    visible_nodes: Vec<usize>,
}

#[derive(Serialize)]
struct Room<'a> {
    name: &'a str,
    derived: bool,
    min: Vec3,
    max: Vec3,
    planes: Vec<[f32; 4]>,
    links: Vec<usize>,
    #[serde(flatten)]
    region: Region<'a>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Portal<'a> {
    name: &'a str,
    /// None for the outside.
    rooms: [Option<usize>; 2],
    two_way: bool,
    corners: Vec<Vec3>,
}

/// The level as JSON, for engines that have no portal system. Portals that join nothing are left out.
pub fn write_visibility(
    level: &Level,
    info: &LevelInfo,
    walls: Option<&Walls>,
    mut progress: impl FnMut(f32),
) -> serde_json::Result<Vec<u8>> {
    let layout = level.layout();
    let mut members = vec![Vec::new(); layout.rooms.len() + 1];
    for object in 0..level.contents().objects().len() {
        if level.is_outside(object) {
            members[layout.rooms.len()].push(object);
        }
        for &room in level.rooms_of(object) {
            members[room].push(object);
        }
    }
    let mut region = |room: Option<usize>| {
        let seen = level.visible_set(room, walls);
        let index = room.unwrap_or(layout.rooms.len());
        progress(index as f32 / members.len() as f32);
        Region {
            objects: members[index].iter().map(|&object| level.contents().objects()[object].name.as_str()).collect(),
            nodes: members[index].iter().map(|&object| info.objects[object].node).collect(),
            sees_outside: seen.rooms.contains(&None),
            visible: seen.rooms.into_iter().flatten().collect(),
            visible_nodes: seen.objects.into_iter().map(|object| info.objects[object].node).collect(),
        }
    };
    let rooms = layout.rooms.iter().enumerate().map(|(index, room)| {
        let solid = level.solid(index);
        Room {
            name: &room.name,
            derived: room.bound == Bound::Derived,
            min: solid.bounds.centre() - solid.bounds.size() / 2.0,
            max: solid.bounds.centre() + solid.bounds.size() / 2.0,
            planes: solid
                .planes()
                .map(|plane| plane.normal.extend(plane.offset).into())
                .chain(solid.faces.is_empty().then_some(NOWHERE))
                .collect(),
            links: room.links.iter().filter_map(|&link| level.find_room(link)).collect(),
            region: region(Some(index)),
        }
    });
    let rooms = rooms.collect();
    let portals = layout.portals.iter().filter_map(|portal| {
        let [from, to] = portal.ends.each_ref().map(|end| match end {
            End::Room(id) => level.find_room(*id).map(Some),
            End::Outside => Some(None),
            End::Missing(_) | End::Unset => None,
        });
        Some(Portal {
            name: &portal.name,
            rooms: [from?, to?],
            two_way: portal.two_way,
            corners: portal.polygon().corners,
        })
    });
    serde_json::to_vec(&File { version: VERSION, rooms, portals: portals.collect(), outside: region(None) })
}

//! Where each piece stands.

use std::collections::BTreeMap;

use cullery_core::furniture::{Block, Blocks};
use cullery_formats::builds::Placement;
use glam::{IVec3, Vec3, ivec3, vec3};

use super::plan::{GARDEN, ROOMS, Room, STOREYS, Spot};

/// These stand in another world, so that a player can be sent there.
const IN_THE_NETHER: [Spot; 3] =
    [("statue", [18.5, 1.0, 25.5], 0.0), ("crate", [10.5, 1.0, 17.5], 0.0), ("barrel", [20.5, 1.0, 12.5], 0.0)];

pub fn pieces(blocks: &Blocks) -> Vec<Placement> {
    let indoors = ROOMS.iter().flat_map(|room| along_walls(room, blocks).chain(in_middle(room)));
    let spots = indoors.chain(GARDEN.iter().copied()).map(|spot| (spot, ""));
    let mut counts = BTreeMap::new();
    let to_placement = |((item, position, yaw), world): (Spot, &str)| {
        let number = counts.entry(item).and_modify(|count| *count += 1).or_insert(1);
        Placement {
            id: format!("{item}-{number}").into(),
            item: item.into(),
            position: position.into(),
            yaw,
            world: world.into(),
        }
    };
    spots.chain(IN_THE_NETHER.map(|spot| (spot, "world_nether"))).map(to_placement).collect()
}

fn in_middle(room: &Room) -> impl Iterator<Item = Spot> {
    let [x0, z0, x1, z1] = room.span.map(|side| side as f32);
    let middle = vec3(x0.midpoint(x1 + 1.0), STOREYS[room.storey] as f32, z0.midpoint(z1 + 1.0));
    room.middle.iter().map(move |&(item, offset, yaw)| (item, (middle + Vec3::from(offset)).into(), yaw))
}

/// Pieces with their backs to a wall, and clear of doorways and stairs.
fn along_walls(room: &Room, blocks: &Blocks) -> impl Iterator<Item = Spot> {
    let [x0, z0, x1, z1] = room.span;
    let y = STOREYS[room.storey];
    let north = (x0..=x1).map(move |x| (ivec3(x, y, z0), IVec3::NEG_Z, 0.0));
    let east = (z0 + 2..z1 - 1).map(move |z| (ivec3(x1, y, z), IVec3::X, 90.0));
    let south = (x0..=x1).rev().map(move |x| (ivec3(x, y, z1), IVec3::Z, 180.0));
    let west = (z0 + 2..z1 - 1).map(move |z| (ivec3(x0, y, z), IVec3::NEG_X, 270.0));
    let is_free = |&(cell, back, _): &(IVec3, IVec3, f32)| {
        let is_by_stairs = [IVec3::NEG_Z, IVec3::X, ivec3(1, 0, -1)]
            .iter()
            .any(|&way| blocks.at(cell + way).name().ends_with("stairs"));
        [cell + back, cell - IVec3::Y].iter().all(|&beside| blocks.at(beside).to_rays == Block::Occluding)
            && blocks.at(cell).to_rays == Block::Air
            && !is_by_stairs
    };
    let cells = north.chain(east).chain(south).chain(west).filter(is_free);
    let filled = cells.zip(room.along_walls.iter().cycle()).filter(|(_, item)| !item.is_empty());
    filled.map(|((cell, _, yaw), &item)| (item, (cell.as_vec3() + vec3(0.5, 0.0, 0.5)).into(), yaw))
}

//! Groups plants into squares that switch their LOD as one, since Godot has one visibility range for a MultiMesh.
//!
//! The squares of each LOD are unions of those of the LOD before, as in a quadtree.

use std::collections::BTreeMap;

use cullery_core::landscape::Plant;
use glam::Vec3Swizzles;

/// A cell is a draw call, so cells grow until they hold this many plants on average.
const MIN_PLANTS: usize = 32;

pub struct Cell {
    pub plants: Vec<Plant>,
    /// The distance from which its LOD is good enough.
    pub start: f32,
    /// The index of the cell of the next LOD that holds it.
    pub parent: Option<usize>,
}

/// The cells of each LOD. `starts` has the distance at which each takes over.
pub fn find_cells(plants: &[Plant], starts: &[f32]) -> Vec<Vec<Cell>> {
    let corner = plants.iter().map(|plant| plant.position.xz()).reduce(glam::Vec2::min).unwrap_or_default();
    let key = |plant: &Plant, side: f32| ((plant.position.xz() - corner) / side).as_uvec2().to_array();
    let group = |side: f32| {
        let mut squares = BTreeMap::<_, Vec<_>>::new();
        for plant in plants {
            squares.entry(key(plant, side)).or_default().push(*plant);
        }
        squares
    };

    let mut side = 1.0;
    while group(side).len() > (plants.len() / MIN_PLANTS).max(1) {
        side *= 2.0;
    }
    let mut levels = Vec::<Vec<Cell>>::new();
    for (lod, &start) in starts.iter().enumerate() {
        // A cell is between half as wide as the distance at which it is first seen, and as wide.
        while 2.0 * side <= starts.get(lod.max(1)).copied().unwrap_or(0.0) {
            side *= 2.0;
        }
        let squares = group(side);
        let keys: Vec<_> = squares.keys().copied().collect();
        for finer in levels.last_mut().into_iter().flatten() {
            finer.parent = keys.binary_search(&key(&finer.plants[0], side)).ok();
        }
        levels.push(squares.into_values().map(|plants| Cell { plants, start, parent: None }).collect());
    }
    levels
}

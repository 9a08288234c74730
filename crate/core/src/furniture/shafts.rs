//! Conservative tests on all the rays between two boxes. They spare rays, and never change an answer.

use glam::{IVec3, Vec3, Vec3A};

use super::voxel_walk::VoxelWalk;
use super::{Block, Occluders, cells_in};
use crate::geometry::Aabb;

/// Covers the rounding of a ray's ends.
const MARGIN: f32 = 0.01;
/// A cavity is looked for this many blocks around a box.
const MAX_CAVITY_MARGIN: i32 = 3;
/// A box that is larger than this many blocks is not tested for a cavity.
const MAX_SEALED_SIZE: i32 = 32;
/// A solid box reaches at most this many blocks from the cell that it is grown from.
const MAX_SOLID_BOX_GROWTH: i32 = 6;

impl Occluders {
    /// Whether one flat wall is sure to stop every ray from one box to the other. It tries each wall that the line
    /// between their centres enters.
    pub(super) fn is_walled_off(&self, from: Aabb, to: Aabb) -> bool {
        let [from_cells, to_cells] = [from, to].map(cell_range);
        let mut previous = (Vec3A::from(from.centre()).floor().as_ivec3(), false);
        VoxelWalk::new(from.centre(), to.centre()).cells().any(|cell| {
            let is_wall = self.get(cell) == Block::Occluding;
            let (before, was_wall) = std::mem::replace(&mut previous, (cell, is_wall));
            if !is_wall || was_wall {
                return false;
            }
            let axis = (cell - before).abs().max_position();
            let layer = cell[axis];
            // A ray ignores the cells that its ends lie in, so both boxes must be clear of the layer.
            let lies_between = |low: [IVec3; 2], high: [IVec3; 2]| low[1][axis] <= layer && layer < high[0][axis];
            (lies_between(from_cells, to_cells) || lies_between(to_cells, from_cells))
                && self.fills_section(from, to, axis, layer)
        })
    }

    /// Whether the middle of a layer of cells is solid wherever the shaft between two boxes crosses it.
    fn fills_section(&self, from: Aabb, to: Aabb, axis: usize, layer: i32) -> bool {
        let fraction = |start: Vec3, end: Vec3| (layer as f32 + 0.5 - start[axis]) / (end[axis] - start[axis]);
        let at = |fraction: f32| Aabb { min: from.min.lerp(to.min, fraction), max: from.max.lerp(to.max, fraction) };
        let [mut min, mut max] = cell_range(at(fraction(from.min, to.min)).union(at(fraction(from.max, to.max))));
        min[axis] = layer;
        max[axis] = layer + 1;
        let is_inside = min.cmpge(self.min).all() && max.cmple(self.min + self.size).all();
        is_inside && self.all_are(Block::Occluding, min - self.min, max - self.min)
    }

    /// Whether every cell from `min` up to `max` is `block`. Both must be within the grid, and relative to its own
    /// corner.
    fn all_are(&self, block: Block, min: IVec3, max: IVec3) -> bool {
        let strides = self.strides();
        let row =
            |y: i32, z: i32| &self.cells[IVec3::new(min.x, y, z).dot(strides) as usize..][..(max.x - min.x) as usize];
        (min.y..max.y).all(|y| (min.z..max.z).all(|z| row(y, z).iter().all(|&other| other == block)))
    }

    /// A box of occluding blocks that holds an occluding cell.
    pub(super) fn solid_box_around(&self, cell: IVec3) -> Aabb {
        let mut min = cell - self.min;
        let mut max = min + 1;
        let is_solid = |axis: usize, layer: i32, mut min: IVec3, mut max: IVec3| {
            min[axis] = layer;
            max[axis] = layer + 1;
            (0..self.size[axis]).contains(&layer) && self.all_are(Block::Occluding, min, max)
        };
        for axis in [1, 0, 2] {
            for _ in 0..MAX_SOLID_BOX_GROWTH {
                let grows_down = is_solid(axis, min[axis] - 1, min, max);
                let grows_up = is_solid(axis, max[axis], min, max);
                if !grows_down && !grows_up {
                    break;
                }
                if grows_down {
                    min[axis] -= 1;
                }
                if grows_up {
                    max[axis] += 1;
                }
            }
        }
        Aabb { min: (min + self.min).as_vec3(), max: (max + self.min).as_vec3() }
    }

    /// Whether there is only air in a box.
    pub(super) fn is_air(&self, bounds: Aabb) -> bool {
        let [min, max] = cell_range(bounds).map(|corner| (corner - self.min).clamp(IVec3::ZERO, self.size));
        self.all_are(Block::Air, min, max)
    }

    /// If occluding blocks seal a box in closely, the space that it can be seen from.
    pub(super) fn cavity_around(&self, bounds: Aabb) -> Option<Aabb> {
        let [min, max] = cell_range(bounds);
        if (max - min).max_element() > MAX_SEALED_SIZE {
            return None;
        }
        // Reached cells are filled in. A cell outside this box means that the cavity is open.
        let mut reached = Self::new(min - MAX_CAVITY_MARGIN, max - min + 2 * MAX_CAVITY_MARGIN);
        let mut cavity = bounds;
        let mut pending: Vec<_> = cells_in(min, max).collect();
        while let Some(cell) = pending.pop() {
            if self.get(cell) != Block::Occluding && reached.cells[reached.index(cell)?] == Block::Air {
                reached.set(cell, Block::Occluding);
                cavity = cavity.union(Aabb { min: cell.as_vec3(), max: cell.as_vec3() + 1.0 });
                pending.extend(IVec3::AXES.into_iter().flat_map(|axis| [cell + axis, cell - axis]));
            }
        }
        // An eye on a recorded walk may be inside a block, and sees out of it.
        Some(cavity.grown(1.0))
    }
}

/// The first cell that a box touches, and the one past the last.
fn cell_range(bounds: Aabb) -> [IVec3; 2] {
    [bounds.min - MARGIN, bounds.max + MARGIN + 1.0].map(|corner| Vec3A::from(corner).floor().as_ivec3())
}

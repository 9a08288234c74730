//! Conservative tests on all the rays between two boxes. They spare rays, and never change an answer.

use glam::{IVec3, Vec3};

use super::walk::Walk;
use super::{Block, Occluders, cells_in};
use crate::geometry::Bounds;

/// Covers the rounding of a ray's ends.
const MARGIN: f32 = 0.01;
/// A cavity is looked for this many blocks around a box.
const CAVITY_REACH: i32 = 3;
/// In blocks. A larger box is not tested for a cavity.
const MAX_SEALED_SIZE: i32 = 32;
const MAX_WALLS_TRIED: usize = 3;

impl Occluders {
    /// Whether one flat wall is sure to stop every ray from one box to the other. Walls near `from` are tried.
    pub(super) fn walls_off(&self, from: Bounds, to: Bounds) -> bool {
        let cells = Walk::new(from.centre(), to.centre()).between();
        let mut blockers = cells.filter(|&cell| self.get(cell) == Block::Occluding).take(MAX_WALLS_TRIED);
        blockers.any(|cell| (0..3).any(|axis| self.fills_section(from, to, axis, cell[axis])))
    }

    /// Whether the middle of a layer of cells is solid wherever the shaft between two boxes crosses it.
    fn fills_section(&self, from: Bounds, to: Bounds, axis: usize, layer: i32) -> bool {
        let middle = layer as f32 + 0.5;
        let (low, high) = if from.min[axis] < middle { (from, to) } else { (to, from) };
        // A ray ignores the cells that its ends lie in, so both must be clear of the layer.
        if cell_range(low)[1][axis] > layer || cell_range(high)[0][axis] <= layer {
            return false;
        }
        let at_layer = |start: Vec3, end: Vec3| {
            let share = (middle - start[axis]) / (end[axis] - start[axis]);
            [low.min.lerp(high.min, share), low.max.lerp(high.max, share)]
        };
        let section = Bounds::around([at_layer(low.min, high.min), at_layer(low.max, high.max)].into_iter().flatten());
        let [mut min, mut max] = cell_range(section);
        min[axis] = layer;
        max[axis] = layer + 1;
        cells_in(min, max).all(|cell| self.get(cell) == Block::Occluding)
    }

    /// Whether there is only air in a box.
    pub(super) fn is_air(&self, bounds: Bounds) -> bool {
        let [min, max] = cell_range(bounds).map(|corner| (corner - self.min).clamp(IVec3::ZERO, self.size));
        let row = |start: IVec3| &self.cells[start.dot(self.strides()) as usize..][..(max.x - min.x) as usize];
        let mut starts = cells_in(min, max.with_x(max.x.min(min.x + 1)));
        starts.all(|start| row(start).iter().fold(0, |any, &block| any | block as u8) == 0)
    }

    /// If occluding blocks seal a box in closely, the space that it can be seen from.
    pub(super) fn cavity_around(&self, bounds: Bounds) -> Option<Bounds> {
        let [min, max] = cell_range(bounds);
        if (max - min).max_element() > MAX_SEALED_SIZE {
            return None;
        }
        // Reached cells are filled in. A cell outside this box means that the cavity is open.
        let mut reached = Self::new(min - CAVITY_REACH, max - min + 2 * CAVITY_REACH);
        let mut cavity = bounds;
        let mut pending: Vec<_> = cells_in(min, max).collect();
        while let Some(cell) = pending.pop() {
            if self.get(cell) != Block::Occluding && reached.cells[reached.index(cell)?] == Block::Air {
                reached.set(cell, Block::Occluding);
                cavity = cavity.union(Bounds { min: cell.as_vec3(), max: cell.as_vec3() + 1.0 });
                pending.extend(IVec3::AXES.into_iter().flat_map(|axis| [cell + axis, cell - axis]));
            }
        }
        // An eye on a recorded walk may be inside a block, and sees out of it.
        Some(cavity.grown(1.0))
    }
}

/// The first cell that a box touches, and the one past the last.
fn cell_range(bounds: Bounds) -> [IVec3; 2] {
    [bounds.min - MARGIN, bounds.max + MARGIN + 1.0].map(|corner| corner.floor().as_ivec3())
}

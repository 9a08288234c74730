//! Terrain LOD: a quadtree of square patches, as in Ulrich (2002), "Rendering massive terrains using chunked level of
//! detail control".

use glam::{UVec2, Vec3};
use serde::{Deserialize, Serialize};

use super::{Grid, Terrain};
use crate::geometry::{Aabb, Frustum};

/// Cells along the side of a patch.
pub const PATCH_CELLS: usize = 32;

/// A square of the terrain, drawn at one LOD.
#[derive(Clone, Copy, Debug)]
pub struct Patch {
    /// The column and row of its first sample. Vertices past the terrain's edge are clamped to that edge.
    pub first: UVec2,
    /// The step between the samples that it uses.
    pub stride: u32,
    /// How far down its rim must hang to hide the cracks beside a coarser patch.
    pub skirt: f32,
}

/// The quadtree of a terrain's patches. For each level from the finest, it holds each patch's min height, max height
/// and geometric error.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PatchTree(Vec<Grid<[f32; 3]>>);

impl PatchTree {
    /// Measures every patch of a terrain.
    pub fn new(Terrain { heights, .. }: &Terrain) -> Self {
        let height = |column: usize, row: usize| heights[[column.min(heights.columns - 1), row.min(heights.rows - 1)]];
        let mut levels: Vec<Grid<[f32; 3]>> = Vec::new();
        while levels.last().is_none_or(|level| level.values.len() > 1) {
            let stride = 1 << levels.len();
            let finer = levels.last();
            let [columns, rows] =
                [heights.columns, heights.rows].map(|count| (count - 1).div_ceil(PATCH_CELLS * stride));
            let level = Grid::from_fn(columns, rows, |x, y| {
                let mut low = f32::MAX;
                let mut high = f32::MIN;
                let mut inherited = 0.0f32;
                let mut added = 0.0f32;
                for [child_low, child_high, error] in
                    finer.into_iter().flat_map(|finer| children(finer, x, y).map(|at| finer[at]))
                {
                    low = low.min(child_low);
                    high = high.max(child_high);
                    inherited = inherited.max(error);
                }
                let half = stride / 2;
                for row in (y * PATCH_CELLS..=(y + 1) * PATCH_CELLS).map(|row| row * stride) {
                    for column in (x * PATCH_CELLS..=(x + 1) * PATCH_CELLS).map(|column| column * stride) {
                        let here = height(column, row);
                        let east = height(column + stride, row);
                        let south = height(column, row + stride);
                        low = low.min(here);
                        high = high.max(here);
                        if half > 0 {
                            let middles = [(half, 0, here + east), (0, half, here + south), (half, half, east + south)];
                            let errors = middles
                                .map(|(right, down, ends)| (height(column + right, row + down) - ends / 2.0).abs());
                            added = errors.into_iter().fold(added, f32::max);
                        }
                    }
                }
                [low, high, inherited + added]
            });
            levels.push(level);
        }
        Self(levels)
    }

    /// The patches in the frustum. None has a geometric error above `tolerance` times its distance from the eye.
    pub fn select(&self, terrain: &Terrain, frustum: &Frustum, tolerance: f32) -> Vec<Patch> {
        let mut patches = Vec::new();
        let mut pending = vec![(self.0.len() - 1, [0, 0], 0.0)];
        while let Some((level, at @ [x, y], coarser_error)) = pending.pop() {
            let [low, high, error] = self.0[level][at];
            let stride = 1u32 << level;
            let first = UVec2::new(x as u32, y as u32) * PATCH_CELLS as u32 * stride;
            let [min, max] = [first, first + PATCH_CELLS as u32 * stride]
                .map(|sample| (terrain.area.min + sample.as_vec2() * terrain.cell_size()).min(terrain.area.max));
            let bounds = Aabb { min: Vec3::new(min.x, low, min.y), max: Vec3::new(max.x, high, max.y) };
            if !frustum.intersects(bounds) {
                continue;
            }
            if level > 0 && error > tolerance * frustum.eye.clamp(bounds.min, bounds.max).distance(frustum.eye) {
                pending.extend(children(&self.0[level - 1], x, y).map(|child| (level - 1, child, error)));
            } else {
                patches.push(Patch { first, stride, skirt: 2.0 * error.max(coarser_error) });
            }
        }
        patches
    }
}

fn children(finer: &Grid<[f32; 3]>, x: usize, y: usize) -> impl Iterator<Item = [usize; 2]> {
    let all = [0, 1, 2, 3].map(|child| [2 * x + child % 2, 2 * y + child / 2]);
    all.into_iter().filter(|&[x, y]| x < finer.columns && y < finer.rows)
}

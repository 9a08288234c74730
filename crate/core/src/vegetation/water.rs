//! Lakes and rivers.

use glam::{FloatExt, Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use crate::landscape::{Area, Grid, Terrain};
use crate::math::smoothstep;
use crate::scene::Mesh;

/// A terrain's lake and rivers.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Water {
    /// All ground below this height is under water.
    pub level: Option<f32>,
    /// The rivers, which may lie above that level.
    pub rivers: Vec<River>,
}

/// A river of constant width.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct River {
    /// Control points on its surface. The path rounds off the corners between them.
    #[cfg_attr(feature = "typescript", tsify(type = "[number, number, number][]"))]
    pub points: Vec<Vec3>,
    /// Its width, in metres.
    pub width: f32,
    /// The depth of the bed that it carves, in metres. At 0 it leaves the ground as it is.
    pub depth: f32,
}

impl River {
    /// The path after three rounds of Chaikin's corner cutting (1974), which never overshoots, so a river that falls
    /// keeps falling.
    pub fn smoothed_path(&self) -> Vec<Vec3> {
        (0..3).fold(self.points.clone(), |points, _| {
            let cut = points.windows(2).flat_map(|ends| [0.25, 0.75].map(|along| ends[0].lerp(ends[1], along)));
            points.first().copied().into_iter().chain(cut).chain(points.last().copied()).collect()
        })
    }

    /// Calls `visit` for each sample within `max_distance` of the path, with its index, its distance and the height of
    /// the water there.
    fn visit_samples(&self, grid: &Grid, area: Area, max_distance: f32, mut visit: impl FnMut(usize, f32, f32)) {
        let path = self.smoothed_path();
        let around =
            |points: &[Vec3]| points.iter().fold(Area::EMPTY, |all, point| all.union(Area::from_point(point.xz())));
        let [columns, rows] = grid.sample_ranges(area, around(&path).grown(max_distance));
        let mut nearest = vec![(max_distance, 0.0); columns.len() * rows.len()];
        for ends in path.windows(2) {
            let from = ends[0].xz();
            let along = (ends[1] - ends[0]).xz();
            let [segment_columns, segment_rows] = grid.sample_ranges(area, around(ends).grown(max_distance));
            for (column, row) in segment_rows.flat_map(|row| segment_columns.clone().map(move |column| (column, row))) {
                let offset = area.point_at(grid.uv_of(column, row)) - from;
                let t = (offset.dot(along) / along.length_squared().max(1e-12)).clamp(0.0, 1.0);
                let found = &mut nearest[(row - rows.start) * columns.len() + column - columns.start];
                if offset.distance(along * t) < found.0 {
                    *found = (offset.distance(along * t), ends[0].y.lerp(ends[1].y, t));
                }
            }
        }
        let indices = rows.flat_map(|row| columns.clone().map(move |column| row * grid.columns + column));
        let reached = indices.zip(nearest).filter(|(_, (distance, _))| *distance < max_distance);
        for (index, (distance, surface)) in reached {
            visit(index, distance, surface);
        }
    }
}

impl Water {
    /// Gives each river a parabolic bed, and banks that blend into the ground. Nothing under water is raised.
    pub fn carve_rivers(&self, terrain: &mut Terrain) {
        let mut is_bed = vec![false; terrain.heights.values.len()];
        for river in self.rivers.iter().filter(|river| river.depth > 0.0) {
            let half = river.width / 2.0;
            let mut carved = Vec::new();
            let max_distance = half * 3.0 + terrain.cell_size().max_element();
            river.visit_samples(&terrain.heights, terrain.area, max_distance, |index, distance, surface| {
                let ground = terrain.heights.values[index];
                let out = distance / half;
                let bed = surface + river.depth * (out * out - 1.0).min(0.3);
                let shaped = bed.lerp(ground, smoothstep(half, max_distance, distance));
                let is_wet = is_bed[index] || self.level.is_some_and(|level| ground < level);
                carved.push((index, if is_wet { shaped.min(ground) } else { shaped }));
                is_bed[index] |= out < 1.0;
            });
            for (index, height) in carved {
                terrain.heights.values[index] = height;
            }
        }
    }

    /// The rivers as ribbons that reach under their banks, and then the lake, which they stay above.
    pub fn surface_mesh(&self, area: Area) -> Mesh {
        let lowest = self.level.map_or(f32::MIN, |level| level + 0.02);
        let mut quads = Vec::new();
        for river in &self.rivers {
            let path = river.smoothed_path();
            let cross_section = |index: usize| {
                let along = path[(index + 1).min(path.len() - 1)] - path[index.saturating_sub(1)];
                let across =
                    Vec3::Y.cross(along).normalize_or_zero() * river.width * if river.depth > 0.0 { 0.6 } else { 0.5 };
                [-across, across].map(|side| path[index].with_y(path[index].y.max(lowest)) + side)
            };
            quads.extend(
                (1..path.len())
                    .map(|index| [cross_section(index - 1), cross_section(index)])
                    .map(|[[a, b], [d, c]]| [a, d, c, b]),
            );
        }
        quads.extend(self.level.map(|level| area.corners().map(|corner| Vec3::new(corner.x, level, corner.y))));
        Mesh::from_triangles(quads.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]), 0)
    }

    /// How far the water stands over each sample. It is negative on a shore, and minus infinity far from any water.
    pub(super) fn height_over(&self, heights: &Grid, area: Area) -> Grid {
        let level = self.level.unwrap_or(f32::NEG_INFINITY);
        let mut water_height = heights.map_indices(|index| level - heights.values[index]);
        let cell = area.size() / heights.cells();
        for river in &self.rivers {
            let half = river.width / 2.0;
            river.visit_samples(heights, area, half + Vec2::length(cell), |index, distance, surface| {
                let depth = surface - heights.values[index];
                let depth = if distance > half { depth.min(half - distance) } else { depth };
                water_height.values[index] = water_height.values[index].max(depth);
            });
        }
        water_height
    }
}

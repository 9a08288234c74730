//! Lakes and rivers.

use glam::{FloatExt, Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::{Area, Grid, Terrain, smoothstep};
use crate::scene::Mesh;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Water {
    /// All ground below this height is under water.
    pub level: Option<f32>,
    pub rivers: Vec<River>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct River {
    /// On its surface. The course rounds off the corners between them.
    #[cfg_attr(feature = "typescript", tsify(type = "[number, number, number][]"))]
    pub points: Vec<Vec3>,
    pub width: f32,
    /// Of the bed that it digs. At 0 it leaves the ground as it is.
    pub depth: f32,
}

impl River {
    /// Three rounds of Chaikin's corner cutting (1974), which never overshoots, so a river that falls keeps falling.
    pub fn course(&self) -> Vec<Vec3> {
        (0..3).fold(self.points.clone(), |points, _| {
            let cut = points.windows(2).flat_map(|ends| [0.25, 0.75].map(|along| ends[0].lerp(ends[1], along)));
            points.first().copied().into_iter().chain(cut).chain(points.last().copied()).collect()
        })
    }

    /// Tells each sample within `reach` of the course how far it is, and how high the surface is there.
    fn visit(&self, grid: &Grid, area: Area, reach: f32, mut visit: impl FnMut(usize, f32, f32)) {
        let course = self.course();
        let around = |points: &[Vec3]| points.iter().fold(Area::EMPTY, |all, point| all.union(Area::at(point.xz())));
        let [columns, rows] = grid.span(area, around(&course).grown(reach));
        let mut nearest = vec![(reach, 0.0); columns.len() * rows.len()];
        for ends in course.windows(2) {
            let from = ends[0].xz();
            let along = (ends[1] - ends[0]).xz();
            let [own_columns, own_rows] = grid.span(area, around(ends).grown(reach));
            for (column, row) in own_rows.flat_map(|row| own_columns.clone().map(move |column| (column, row))) {
                let offset = area.point(grid.share(column, row)) - from;
                let share = (offset.dot(along) / along.length_squared().max(1e-12)).clamp(0.0, 1.0);
                let found = &mut nearest[(row - rows.start) * columns.len() + column - columns.start];
                if offset.distance(along * share) < found.0 {
                    *found = (offset.distance(along * share), ends[0].y.lerp(ends[1].y, share));
                }
            }
        }
        let indices = rows.flat_map(|row| columns.clone().map(move |column| row * grid.columns + column));
        let reached = indices.zip(nearest).filter(|(_, (distance, _))| *distance < reach);
        reached.for_each(|(index, (distance, surface))| visit(index, distance, surface));
    }
}

impl Water {
    /// Gives each river a parabolic bed, and banks that blend into the ground. Nothing under water is raised.
    pub fn dig(&self, terrain: &mut Terrain) {
        let mut is_bed = vec![false; terrain.heights.values.len()];
        for river in self.rivers.iter().filter(|river| river.depth > 0.0) {
            let half = river.width / 2.0;
            let mut dug = Vec::new();
            let reach = half * 3.0 + terrain.cell().max_element();
            river.visit(&terrain.heights, terrain.area, reach, |index, distance, surface| {
                let ground = terrain.heights.values[index];
                let out = distance / half;
                let bed = surface + river.depth * (out * out - 1.0).min(0.3);
                let shaped = bed.lerp(ground, smoothstep(half, reach, distance));
                let is_wet = is_bed[index] || self.level.is_some_and(|level| ground < level);
                dug.push((index, if is_wet { shaped.min(ground) } else { shaped }));
                is_bed[index] |= out < 1.0;
            });
            dug.into_iter().for_each(|(index, height)| terrain.heights.values[index] = height);
        }
    }

    /// The rivers as ribbons that reach under their banks, and then the lake, which they stay above.
    pub fn surface(&self, area: Area) -> Mesh {
        let lowest = self.level.map_or(f32::MIN, |level| level + 0.02);
        let mut quads = Vec::new();
        for river in &self.rivers {
            let course = river.course();
            let rung = |at: usize| {
                let along = course[(at + 1).min(course.len() - 1)] - course[at.saturating_sub(1)];
                let across =
                    Vec3::Y.cross(along).normalize_or_zero() * river.width * if river.depth > 0.0 { 0.6 } else { 0.5 };
                [-across, across].map(|side| course[at].with_y(course[at].y.max(lowest)) + side)
            };
            quads.extend((1..course.len()).map(|at| [rung(at - 1), rung(at)]).map(|[[a, b], [d, c]]| [a, d, c, b]));
        }
        quads.extend(self.level.map(|level| area.corners().map(|corner| Vec3::new(corner.x, level, corner.y))));
        Mesh::of_triangles(quads.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]), 0)
    }

    /// How far the water stands over each sample. It is negative on a shore, and minus infinity far from any water.
    pub(super) fn standing(&self, heights: &Grid, area: Area) -> Grid {
        let level = self.level.unwrap_or(f32::NEG_INFINITY);
        let mut over = heights.like(|index| level - heights.values[index]);
        let cell = area.size() / heights.cells();
        for river in &self.rivers {
            let half = river.width / 2.0;
            river.visit(heights, area, half + Vec2::length(cell), |index, distance, surface| {
                let depth = surface - heights.values[index];
                let depth = if distance > half { depth.min(half - distance) } else { depth };
                over.values[index] = over.values[index].max(depth);
            });
        }
        over
    }
}

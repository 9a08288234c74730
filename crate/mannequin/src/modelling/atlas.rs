//! Texture coordinates by box projection: connected triangles that face one way form a chart, and the charts are
//! packed on shelves at one scale.

use std::collections::BTreeMap;
use std::ops::Range;

use glam::{Vec2, Vec3, vec2, vec3};

use super::edges;

/// The cosine of the furthest that a triangle may face from its chart's axis. Some axis is always within 0.577.
const MIN_FACING: f32 = 0.575;
/// A little more than the slope of a triangle at [`MIN_FACING`].
const STEEPEST: f32 = 1.6;
/// The space around each chart, in metres on the model.
const GUTTER: f32 = 0.006;

/// A mesh whose vertices have been split along the seams between charts. Its triangles keep their order.
pub struct Atlas {
    /// For each vertex, the original that it copies.
    pub sources: Vec<u32>,
    /// For each vertex, a place in the unit square.
    pub uvs: Vec<Vec2>,
    pub triangles: Vec<[u32; 3]>,
}

/// A run of the atlas's vertices and the rectangle about them.
struct Chart {
    vertices: Range<usize>,
    corner: Vec2,
    size: Vec2,
}

impl Atlas {
    pub fn new(positions: &[Vec3], triangles: &[[u32; 3]]) -> Self {
        let mut atlas = Self { sources: Vec::new(), uvs: Vec::new(), triangles: triangles.to_vec() };
        let mut charts = Vec::new();
        let mut latest_copy = vec![usize::MAX; positions.len()];
        for (axis, members) in segment(positions, triangles) {
            let first = atlas.sources.len();
            for triangle in members {
                for vertex in &mut atlas.triangles[triangle] {
                    let source = *vertex as usize;
                    if !(first..atlas.sources.len()).contains(&latest_copy[source]) {
                        latest_copy[source] = atlas.sources.len();
                        atlas.sources.push(*vertex);
                        atlas.uvs.push(project(positions[source], axis).truncate());
                    }
                    *vertex = latest_copy[source] as u32;
                }
            }
            let corner = atlas.uvs[first..].iter().copied().fold(Vec2::MAX, Vec2::min) - GUTTER;
            let size = atlas.uvs[first..].iter().copied().fold(Vec2::MIN, Vec2::max) + GUTTER - corner;
            charts.push(Chart { vertices: first..atlas.sources.len(), corner, size });
        }
        atlas.pack(charts);
        atlas
    }

    fn pack(&mut self, mut charts: Vec<Chart>) {
        /// Shelves waste room, so they are made this much longer than a perfect packing's side.
        const SLACK: f32 = 1.15;
        charts.sort_by(|first, second| second.size.y.total_cmp(&first.size.y));
        let width = SLACK * charts.iter().map(|chart| chart.size.element_product()).sum::<f32>().sqrt();
        let mut cursor = Vec2::ZERO;
        let mut extent = Vec2::ZERO;
        for chart in charts {
            if cursor.x + chart.size.x > width {
                cursor = vec2(0.0, extent.y);
            }
            self.uvs[chart.vertices].iter_mut().for_each(|uv| *uv += cursor - chart.corner);
            extent = extent.max(cursor + chart.size);
            cursor.x += chart.size.x;
        }
        self.uvs.iter_mut().for_each(|uv| *uv /= extent.max_element());
    }
}

/// Each chart's axis and triangles.
fn segment(positions: &[Vec3], triangles: &[[u32; 3]]) -> Vec<(Vec3, Vec<usize>)> {
    let corners = |triangle: usize| triangles[triangle].map(|vertex| positions[vertex as usize]);
    let facing = |triangle: usize| {
        let [a, b, c] = corners(triangle);
        (b - a).cross(c - a).normalize()
    };
    let mut leaving = vec![Vec::new(); positions.len()];
    for (triangle, &vertices) in triangles.iter().enumerate() {
        edges(vertices).into_iter().for_each(|[from, to]| leaving[from as usize].push((to, triangle)));
    }
    let across = |[from, to]: [u32; 2]| Some(leaving[to as usize].iter().find(|&&(end, _)| end == from)?.1);

    let mut is_taken = vec![false; triangles.len()];
    let mut charts = Vec::new();
    for seed in 0..triangles.len() {
        let axis = Vec3::AXES[facing(seed).abs().max_position()] * facing(seed).signum();
        let mut members = Vec::new();
        let mut relief = Relief::default();
        let mut pending = vec![seed];
        while let Some(triangle) = pending.pop() {
            let centre = || corners(triangle).iter().sum::<Vec3>() / 3.0;
            if !is_taken[triangle] && facing(triangle).dot(axis) > MIN_FACING && relief.admit(project(centre(), axis)) {
                is_taken[triangle] = true;
                members.push(triangle);
                pending.extend(edges(triangles[triangle]).into_iter().filter_map(across));
            }
        }
        if !members.is_empty() {
            charts.push((axis, members));
        }
    }
    charts
}

/// Rightwards, downwards and towards a viewer who looks back along `axis`.
fn project(point: Vec3, axis: Vec3) -> Vec3 {
    let down = if axis.y == 0.0 { Vec3::NEG_Y } else { Vec3::Z };
    vec3(point.dot(axis.cross(down)), point.dot(down), point.dot(axis))
}

/// The projected centres of a chart's triangles, in strips of rising y. It keeps a chart from winding round over
/// itself, as from the back of a hand to the thumb.
#[derive(Default)]
struct Relief(BTreeMap<i32, Vec<Vec3>>);

impl Relief {
    /// Adds `centre`, unless it lies more steeply over or under another than one sheet could climb.
    fn admit(&mut self, centre: Vec3) -> bool {
        const STRIP_WIDTH: f32 = 0.015;
        let strip = (centre.y / STRIP_WIDTH).floor() as i32;
        let mut offsets =
            self.0.range(strip - 1..=strip + 1).flat_map(|(_, others)| others).map(|&other| other - centre);
        let is_clear =
            offsets.all(|offset| offset.z * offset.z <= STEEPEST * STEEPEST * offset.truncate().length_squared());
        if is_clear {
            self.0.entry(strip).or_default().push(centre);
        }
        is_clear
    }
}

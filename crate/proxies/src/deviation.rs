//! How far a proxy strays, by measurement and not by a simplifier's own estimate.

use cullery_core::geometry::{Bvh, scattered};
use cullery_core::scene::Mesh;

const SAMPLES: usize = 600;

/// The farthest that either surface is from the other, over points spread evenly on both.
pub fn deviation(one: &Mesh, other: &Mesh) -> f32 {
    distance(one, other).max(distance(other, one))
}

/// The same from one side alone, for a shell, which is not meant to be near what it encloses.
pub fn distance(from: &Mesh, to: &Mesh) -> f32 {
    let bvh = Bvh::new(&to.positions, &to.triangles);
    let mut area = 0.0;
    let corners = |triangle: usize| from.triangles[triangle].map(|vertex| from.positions[vertex as usize]);
    let areas = (0..from.triangles.len()).map(corners).map(|[a, b, c]| {
        area += f64::from((b - a).cross(c - a).length());
        area
    });
    let areas: Vec<_> = areas.collect();
    let distances = (0..SAMPLES).filter(|_| area > 0.0).filter_map(|sample| {
        let [a, b, c] = corners(areas.partition_point(|&sum| sum < area * (sample as f64 + 0.5) / SAMPLES as f64));
        let at = scattered(sample);
        let at = if at.element_sum() > 1.0 { 1.0 - at } else { at };
        let point = a + (b - a) * at.x + (c - a) * at.y;
        Some(bvh.nearest(point, f32::MAX.sqrt())?.point.distance(point))
    });
    distances.fold(0.0, f32::max)
}

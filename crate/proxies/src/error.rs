//! The geometric error of a proxy, by measurement and not by a simplifier's own estimate.

use cullery_core::geometry::{Bvh, r2_point};
use cullery_core::scene::Mesh;

const SAMPLES: usize = 600;

/// The Hausdorff distance between two surfaces, over points spread evenly on both.
pub fn geometric_error(a: &Mesh, b: &Mesh) -> f32 {
    one_sided_error(a, b).max(one_sided_error(b, a))
}

/// The farthest that `from` is from `to`. It suits an HLOD proxy, which is not meant to be near what it encloses.
pub fn one_sided_error(from: &Mesh, to: &Mesh) -> f32 {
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
        let at = r2_point(sample);
        let at = if at.element_sum() > 1.0 { 1.0 - at } else { at };
        let point = a + (b - a) * at.x + (c - a) * at.y;
        Some(bvh.nearest(point, f32::MAX.sqrt())?.point.distance(point))
    });
    distances.fold(0.0, f32::max)
}

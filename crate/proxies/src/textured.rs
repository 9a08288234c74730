//! Gives a box, an HLOD proxy or a pile the look of what it stands for, as a texture.

use cullery_core::geometry::Ray;
use cullery_core::scene::Mesh;
use glam::Vec3;

use crate::atlas::{Baked, Chart, bake};
use crate::shading::{Materials, Sample, ShadedMesh};

/// A ray starts so far outside the proxy, and goes so far, as fractions of the original's radius.
const RAY_START: f32 = 0.15;
const RAY_LENGTH: f32 = 0.6;
/// Triangles whose normals agree so well lie in one plane, if they touch.
const COPLANAR: f32 = 0.9999;

/// Projects `original` onto `proxy`, with about `side` by `side` texels in all. None if the proxy has no area.
pub fn bake_proxy(proxy: &Mesh, original: &Mesh, materials: &Materials, side: f32) -> Option<Baked> {
    let charts = charts_of(proxy);
    let longest = charts.iter().map(Chart::longest_side).fold(0.0, f32::max);
    let texel = (charts.iter().map(Chart::area).sum::<f32>().sqrt() / side).max(longest / (2.0 * side));
    let shaded = ShadedMesh::new(original, materials);
    let shade = |chart: &Chart, point: Vec3| {
        let normal = chart.normal();
        let ray = Ray { origin: point + normal * shaded.radius() * RAY_START, direction: -normal };
        let behind = shaded.trace(ray, shaded.radius() * RAY_LENGTH);
        behind.or_else(|| Some(Sample { color: shaded.nearest_color(point)?, normal }))
    };
    texel.is_normal().then(|| bake(&charts, texel, shaded.mean_material(), shade))
}

/// One chart for each run of triangles that make a flat face.
fn charts_of(proxy: &Mesh) -> Vec<Chart> {
    let faces = proxy.triangles.iter().filter_map(|corners| {
        let corners @ [a, b, c] = corners.map(|vertex| proxy.positions[vertex as usize]);
        Some((corners, (b - a).cross(c - a).try_normalize()?))
    });
    let faces: Vec<_> = faces.collect();
    let runs = faces.chunk_by(|(a, one), (b, other)| one.dot(*other) > COPLANAR && a.iter().any(|at| b.contains(at)));
    runs.map(|run| {
        let ([a, b, _], normal) = run[0];
        let right = (b - a).normalize();
        Chart::new(run.iter().map(|face| face.0).collect(), right, normal.cross(right))
    })
    .collect()
}

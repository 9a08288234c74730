//! An impostor that needs no shader: crossed cards, each with the view of the mesh from its own side.
//!
//! The cards are single-sided, so only the views that face the camera are drawn.

use cullery_core::geometry::{Aabb, Ray};
use cullery_core::scene::{AlphaMode, Material, Mesh};
use glam::{Quat, Vec3};

use crate::atlas::{Baked, Chart, bake};
use crate::merge::surface_bounds;
use crate::shading::{Materials, ShadedMesh};

/// The texels along the longest side of a card.
pub const IMPOSTOR_TEXELS: f32 = 64.0;
/// Two for each view around the mesh, and two for that from above.
pub const IMPOSTOR_TRIANGLES: usize = 2 * (SIDE_VIEWS + 1);
const SIDE_VIEWS: usize = 6;
/// Under a half, so that thin twigs last through the first mipmaps.
const ALPHA_CUTOFF: f32 = 0.35;

/// `up` is a unit vector in the mesh's space. None if the mesh has no size.
pub fn bake_impostor(mesh: &Mesh, materials: &Materials, up: Vec3) -> Option<Baked> {
    let bounds = surface_bounds(mesh);
    let upright = Quat::from_rotation_arc(Vec3::Y, up);
    let around =
        (0..SIDE_VIEWS).map(|view| Quat::from_rotation_y(std::f32::consts::TAU * view as f32 / SIDE_VIEWS as f32));
    let mut charts: Vec<_> = around.map(|turn| card(mesh, bounds.centre(), upright * turn)).collect();
    // The view from above lies where most of the surface is, as in a tree's crown.
    charts.push(card(mesh, centre_of_area(mesh), upright * Quat::from_rotation_x(-std::f32::consts::FRAC_PI_2)));

    let texel = charts.iter().map(Chart::longest_side).fold(0.0, f32::max) / IMPOSTOR_TEXELS;
    let shaded = ShadedMesh::new(mesh, materials);
    let material = Material { alpha_mode: AlphaMode::Mask(ALPHA_CUTOFF), ..shaded.mean_material() };
    let reach = 2.0 * bounds.radius();
    let shade = |chart: &Chart, point: Vec3| {
        shaded.trace(Ray { origin: point + chart.normal() * reach, direction: -chart.normal() }, 2.0 * reach)
    };
    texel.is_normal().then(|| bake(&charts, texel, material, shade))
}

/// The rectangle through `centre` that covers the mesh for a camera with this rotation.
fn card(mesh: &Mesh, centre: Vec3, camera: Quat) -> Chart {
    let corners = mesh.triangles.as_flattened().iter();
    let Aabb { min, max } = Aabb::around(corners.map(|&at| camera.inverse() * (mesh.positions[at as usize] - centre)));
    let [a, b, c, d] = [[min.x, min.y], [max.x, min.y], [max.x, max.y], [min.x, max.y]]
        .map(|[x, y]| centre + camera * Vec3::new(x, y, 0.0));
    Chart::new(vec![[a, b, c], [a, c, d]], camera * Vec3::X, camera * Vec3::Y)
}

fn centre_of_area(mesh: &Mesh) -> Vec3 {
    let weighted = |corners: &[u32; 3]| {
        let [a, b, c] = corners.map(|vertex| mesh.positions[vertex as usize]);
        ((a + b + c) / 3.0).extend(1.0) * (b - a).cross(c - a).length()
    };
    let sum: glam::Vec4 = mesh.triangles.iter().map(weighted).sum();
    sum.truncate() / sum.w.max(f32::MIN_POSITIVE)
}

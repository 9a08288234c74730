//! Which triangles cannot be seen through.

use glam::{Vec2, Vec3};

use super::{AlphaMode, Image, ImageAlpha, Material, Mesh, NodeId, Primitive, Scene};
use crate::geometry::TriangleSet;

/// Blended cloth below this alpha lets enough skin through that a hole would show.
const MIN_OPAQUE_ALPHA: f32 = 0.95;
/// Below this alpha, a blended surface is not noticed.
const MIN_VISIBLE_ALPHA: f32 = 0.05;
/// A triangle is sampled once a texel, up to this many times along an edge.
const MAX_STEPS: f32 = 12.0;

/// The triangles that are opaque all over, indexed through the meshes of `nodes` end to end. Lace that is open anywhere
/// on a triangle loses the whole triangle, and so does cloth whose alpha is unknown: skin left in is safer than a hole.
pub(crate) fn solid_triangles(scene: &Scene, nodes: impl IntoIterator<Item = NodeId>) -> TriangleSet {
    triangles_where(scene, nodes, Opaque::AllOver)
}

/// The triangles that are opaque for the most part, as a wall with a grate in it is.
pub(crate) fn mostly_solid_triangles(scene: &Scene, node: NodeId) -> TriangleSet {
    triangles_where(scene, [node], Opaque::Mostly)
}

/// The triangles of which anything at all is drawn.
pub(crate) fn drawn_triangles(scene: &Scene, nodes: impl IntoIterator<Item = NodeId>) -> TriangleSet {
    triangles_where(scene, nodes, Opaque::Anywhere)
}

/// How much of a triangle must be opaque for it to count.
#[derive(Clone, Copy, PartialEq)]
enum Opaque {
    AllOver,
    Mostly,
    Anywhere,
}

fn triangles_where(scene: &Scene, nodes: impl IntoIterator<Item = NodeId>, required: Opaque) -> TriangleSet {
    let mut solid = TriangleSet::default();
    let mut first = 0;
    for mesh in nodes.into_iter().filter_map(|node| scene.mesh_of(node)) {
        for Primitive { range, material, .. } in mesh.surfaces() {
            let material = &scene.materials[*material];
            if material.alpha_mode == AlphaMode::Opaque {
                solid.insert_run(first + range.start..first + range.end);
            } else {
                let passes = |&triangle: &usize| is_solid(scene, mesh, material, mesh.triangles[triangle], required);
                solid.add(&range.clone().filter(passes).map(|triangle| first + triangle).collect());
            }
        }
        first += mesh.triangles.len();
    }
    solid
}

/// The image whose alpha `material` needs, if that alpha is unknown.
pub(crate) fn unreadable_alpha<'a>(scene: &'a Scene, material: &Material) -> Option<&'a Image> {
    let texture = material.base_color_texture.filter(|_| material.alpha_mode != AlphaMode::Opaque)?;
    Some(&*scene.images[texture.image]).filter(|image| matches!(image.alpha, ImageAlpha::Unknown))
}

fn is_solid(scene: &Scene, mesh: &Mesh, material: &Material, corners: [u32; 3], required: Opaque) -> bool {
    let min_alpha = match material.alpha_mode {
        AlphaMode::Opaque => return true,
        AlphaMode::Mask(cutoff) => cutoff,
        AlphaMode::Blend if required == Opaque::Anywhere => MIN_VISIBLE_ALPHA,
        AlphaMode::Blend => MIN_OPAQUE_ALPHA,
    };
    let vertex_alpha = Vec3::from(corners.map(|vertex| mesh.colors.get(vertex as usize).map_or(1.0, |color| color.w)));
    let factor = material.base_color.w
        * if required == Opaque::Anywhere { vertex_alpha.max_element() } else { vertex_alpha.min_element() };
    let Some(texture) = material.base_color_texture else { return factor >= min_alpha };
    let map = match &scene.images[texture.image].alpha {
        ImageAlpha::Unknown if required == Opaque::Mostly => return material.alpha_mode != AlphaMode::Blend,
        ImageAlpha::Unknown => return required == Opaque::Anywhere,
        ImageAlpha::Opaque => return factor >= min_alpha,
        ImageAlpha::Map(map) => map,
    };

    let uv = |vertex: u32| mesh.uvs[texture.uv_set].get(vertex as usize).copied().unwrap_or_default();
    let [a, b, c] = corners.map(|vertex| texture.transform.transform_point2(uv(vertex)));
    let texels = (a.max(b).max(c) - a.min(b).min(c)) * Vec2::from(map.size.map(|side| side as f32));
    let steps = texels.max_element().ceil().clamp(1.0, MAX_STEPS) as usize;
    // Centres of a regular subdivision, which stay off the edges: a UV island often ends in clear texels.
    let fraction = |step: usize| (step as f32 + 1.0 / 3.0) / steps as f32;
    let samples =
        (0..steps).flat_map(|i| (0..steps - i).map(move |j| a + (b - a) * fraction(i) + (c - a) * fraction(j)));
    let count = steps * (steps + 1) / 2;
    let allowed = match required {
        Opaque::AllOver => 0,
        Opaque::Mostly => count / 2,
        Opaque::Anywhere => count - 1,
    };
    samples.filter(|&uv| factor * map.sample(uv, texture.wrap) < min_alpha).nth(allowed).is_none()
}

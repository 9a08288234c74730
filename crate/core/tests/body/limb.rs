//! An upright limb with sleeves around it.

use std::f32::consts::TAU;
use std::ops::Range;
use std::sync::Arc;

use cullery_core::geometry::TriangleSet;
use cullery_core::scene::*;
use glam::{Vec3, vec2, vec3};

pub const AROUND: u32 = 32;
const LIMB: f32 = 0.1;

/// An open tube `gap` above the limb, with a ring of vertices every centimetre of `height`.
pub fn tube(gap: f32, height: Range<u32>) -> Mesh {
    let mut mesh = Mesh::default();
    for (ring, spoke) in (height.start..=height.end).flat_map(|ring| (0..AROUND).map(move |spoke| (ring, spoke))) {
        let angle = spoke as f32 / AROUND as f32 * TAU;
        let normal = vec3(angle.sin(), 0.0, angle.cos());
        mesh.positions.push(normal * (LIMB + gap) + Vec3::Y * ring as f32 / 100.0);
        mesh.normals.push(normal);
        mesh.uvs[0].push(vec2(spoke as f32, ring as f32) / 4.0);
    }
    for a in 0..height.len() as u32 * AROUND {
        let b = a - a % AROUND + (a + 1) % AROUND;
        mesh.triangles.extend([[a, b, b + AROUND], [a, b + AROUND, a + AROUND]]);
    }
    mesh
}

/// Node 0 is a metre of limb. Every mesh gets a material of its own.
pub fn dressed(body: &str, garments: Vec<(&str, Mesh)>) -> Scene {
    let mut scene = Scene::default();
    for (i, (name, mut mesh)) in [(body, tube(0.0, 0..100))].into_iter().chain(garments).enumerate() {
        mesh.primitives =
            vec![Primitive { topology: Topology::Triangles, range: 0..mesh.triangles.len(), material: i }];
        scene.meshes.push(Arc::new(mesh));
        scene.materials.push(Material::default());
        scene.nodes.push(Node { name: name.into(), mesh: Some(i), ..Node::default() });
        scene.roots.push(i);
    }
    scene
}

pub fn sleeved(gap: f32) -> Scene {
    dressed("Body", vec![("Shirt", tube(gap, 20..60))])
}

/// The triangles between two heights in centimetres.
pub fn band(height: Range<usize>) -> TriangleSet {
    (height.start * 2 * AROUND as usize..height.end * 2 * AROUND as usize).collect()
}

pub fn is_within(inner: &TriangleSet, outer: &TriangleSet) -> bool {
    inner.iter().all(|triangle| outer.contains(triangle))
}

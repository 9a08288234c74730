//! From the triangles that a simplifier kept to a mesh of their own.

use cullery_core::scene::Mesh;
use glam::Vec3;

use crate::merge::{gather, gather_vertices, with_surfaces};
use crate::seams::Corner;

fn face_normal(positions: &[Vec3], corners: [u32; 3]) -> Vec3 {
    let [a, b, c] = corners.map(|vertex| positions[vertex as usize]);
    (b - a).cross(c - a).normalize_or(Vec3::Y)
}

/// Whether nearly every triangle has its own normal at all its corners.
pub fn is_faceted(mesh: &Mesh, triangles: &[[u32; 3]]) -> bool {
    let is_rounded = |corners: &&[u32; 3]| {
        let [a, b, c] = corners.map(|vertex| mesh.normals[vertex as usize]);
        // Grass and crowns often have normals that all point up or out.
        let is_custom = a != Vec3::ZERO && a.dot(face_normal(&mesh.positions, **corners)) < 0.9;
        is_custom || !(a.abs_diff_eq(b, 1e-4) && a.abs_diff_eq(c, 1e-4))
    };
    !mesh.normals.is_empty() && triangles.iter().filter(is_rounded).nth(triangles.len() / 20).is_none()
}

/// Builds the simplified mesh, and says where each of its vertices came from. The first `faceted` of the triangles
/// get their own normals.
pub fn assemble(mesh: &Mesh, primitive_of: &[usize], triangles: &[[Corner; 3]], faceted: usize) -> (Mesh, Vec<Corner>) {
    let mut corners = Vec::<Corner>::new();
    let mut shared = vec![None; primitive_of.len()];
    let mut surfaces: Vec<_> = mesh.primitives.iter().map(|surface| (surface.material, Vec::new())).collect();
    for (index, triangle) in triangles.iter().enumerate() {
        let index_of = |corner: Corner| {
            let mut add = || {
                corners.push(corner);
                corners.len() as u32 - 1
            };
            let is_shared = index >= faceted && corner.uv_vertex == corner.vertex;
            if is_shared { *shared[corner.vertex as usize].get_or_insert_with(add) } else { add() }
        };
        surfaces[primitive_of[triangle[0].uv_vertex as usize]].1.push(triangle.map(index_of));
    }
    let (vertices, uv_vertices): (Vec<_>, Vec<_>) =
        corners.iter().map(|corner| (corner.vertex, corner.uv_vertex)).unzip();
    let mut kept =
        Mesh { uvs: mesh.uvs.each_ref().map(|uvs| gather(uvs, &uv_vertices)), ..gather_vertices(mesh, &vertices) };
    for first in (0..3 * faceted).step_by(3) {
        let normal = face_normal(&kept.positions, [0, 1, 2].map(|corner| first as u32 + corner));
        kept.normals[first..first + 3].fill(normal);
    }
    (with_surfaces(kept, surfaces), corners)
}

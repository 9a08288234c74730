use cullery_core::scene::{Mesh, Primitive, Topology};
use glam::Vec3;

use super::palette::Finish;
use super::physique;
use super::skeleton::Weights;
use crate::modelling::Patch;

/// Joins `patches` into a skinned mesh with morph targets and one primitive for each finish.
pub fn rigged(mut patches: Vec<(Finish, Patch)>) -> Mesh {
    patches.sort_by_key(|&(finish, _)| finish as usize);
    let mut mesh = Mesh::default();
    for run in patches.chunk_by(|(first, _), (second, _)| first == second) {
        let start = mesh.triangles.len();
        for (_, patch) in run {
            let base = mesh.positions.len() as u32;
            mesh.triangles.extend(patch.triangles.iter().map(|triangle| triangle.map(|vertex| base + vertex)));
            mesh.positions.extend(patch.vertices.iter().map(|vertex| vertex.position));
            mesh.normals.extend(patch.vertices.iter().map(|vertex| vertex.normal));
            mesh.colors.extend(patch.vertices.iter().map(|vertex| Vec3::splat(vertex.openness).extend(1.0)));
        }
        let range = start..mesh.triangles.len();
        let material = run[0].0 as usize;
        mesh.primitives.push(Primitive { topology: Topology::Triangles, range, material });
    }
    let weights: Vec<_> = mesh.positions.iter().map(|&point| Weights::at(point)).collect();
    mesh.influences = weights.iter().zip(&mesh.positions).map(|(weights, &point)| weights.influences(point)).collect();
    mesh.morphs = physique::morphs(&mesh, &weights);
    mesh
}

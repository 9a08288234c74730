//! The Body workspace's sample: a mannequin dressed as an adventurer, whose clothes clip until they are masked.

mod anatomy;
mod clips;
mod head;
mod palette;
mod physique;
mod skeleton;
mod stance;
mod wardrobe;

use std::sync::Arc;

use cullery_core::scene::{Mesh, Node, Primitive, Scene, Topology};
use glam::Vec3;
use palette::Finish;
use skeleton::{Bone, Weights};

use crate::modelling::{Patch, Sheet};

/// A skinned figure 1.78 m tall in an A-pose, with seven garments, three body morphs and three looping clips.
pub fn character() -> Scene {
    let (nodes, skin) = skeleton::skeleton();
    let mut scene = Scene {
        nodes,
        roots: vec![Bone::Hips as usize],
        skins: vec![skin],
        materials: palette::materials(),
        clips: clips::clips(),
        ..Scene::default()
    };
    let garments = wardrobe::GARMENTS.iter().map(|garment| (garment.name, rigged(garment.sew())));
    for (name, mesh) in [("Body", body())].into_iter().chain(garments) {
        scene.roots.push(scene.nodes.len());
        scene.nodes.push(Node {
            name: name.into(),
            mesh: Some(scene.meshes.len()),
            skin: Some(0),
            morph_weights: vec![0.0; mesh.morphs.len()],
            ..Node::default()
        });
        scene.meshes.push(Arc::new(mesh));
    }
    scene
}

fn body() -> Mesh {
    let skin = Sheet { surface: &anatomy::skin, outline: &|_| -1.0, edge_length: &anatomy::edge_length };
    let mut mesh = rigged(vec![(Finish::Skin, skin.triangulate())]);
    for (colour, &position) in mesh.colors.iter_mut().zip(&mesh.positions) {
        *colour *= head::complexion(position).extend(1.0);
    }
    mesh
}

/// Joins `patches` into a skinned mesh with morph targets and one primitive for each finish.
fn rigged(mut patches: Vec<(Finish, Patch)>) -> Mesh {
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
        let (range, material) = (start..mesh.triangles.len(), run[0].0 as usize);
        mesh.primitives.push(Primitive { topology: Topology::Triangles, range, material });
    }
    let weights: Vec<_> = mesh.positions.iter().map(|&point| Weights::at(point)).collect();
    mesh.influences = weights.iter().zip(&mesh.positions).map(|(weights, point)| weights.influences(point.x)).collect();
    mesh.morphs = physique::morphs(&mesh, &weights);
    mesh
}

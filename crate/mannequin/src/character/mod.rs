//! The Body workspace's sample: a mannequin dressed as an adventurer, whose clothes clip until they are masked.

mod anatomy;
mod body;
mod clips;
mod head;
mod palette;
mod physique;
mod rigging;
mod skeleton;
mod stance;
mod wardrobe;

use std::sync::Arc;

use body::body;
use cullery_core::scene::{Node, Scene};
use rigging::rigged;
use skeleton::Bone;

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

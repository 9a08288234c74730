//! A furnished keep of thirteen rooms, with a yard outside, a long hallway, a loop and two storeys.

pub mod carving;
mod furnishing;
pub mod furniture;
mod layouts;
mod lighting;
mod masonry;
mod plan;

use std::sync::Arc;

use cullery_core::scene::{Material, Node, Scene, Transform};
use glam::Vec3;
use layouts::{MISPLACED, correct, faulty};

use crate::document::{Document, LevelInfo, LevelObject, Move, Work, new_document};

const NAME: &str = "Dungeon.glb";

pub fn dungeon() -> Document {
    let scene = build_scene();
    let objects = scene.roots.iter().map(|&node| LevelObject { node, ..LevelObject::default() }).collect();
    new_document(NAME, scene, Vec::new(), LevelInfo { objects, ..LevelInfo::default() }, correct())
}

/// The sample's correct layout and its faulty one, each with its label. There are none for any other document.
pub fn variants(document: &Document) -> Vec<(&'static str, Work)> {
    if document.model != NAME {
        return Vec::new();
    }
    let misplace = |&(name, by)| {
        let node = document.assets.scene.nodes.iter().position(|node| node.name == name)?;
        Some(Move { node, by, parent: None, pivot: Vec3::ZERO })
    };
    let Some(moves) = MISPLACED.iter().map(misplace).collect() else { return Vec::new() };
    vec![
        ("Correct", Work { layout: correct(), ..Work::default() }),
        ("Faulty", Work { layout: faulty(), moves, ..Work::default() }),
    ]
}

/// One node for each object. Its light is baked into its vertex colours, as in the games that use portals.
fn build_scene() -> Scene {
    let mut objects = masonry::build_chambers();
    objects.extend(furnishing::place_furniture());
    let materials = vec![Material { name: "Baked".into(), unlit: true, metallic: 0.0, ..Material::default() }];
    let mut scene = Scene { materials, roots: (0..objects.len()).collect(), ..Scene::default() };
    for (object, mesh) in objects.iter().zip(lighting::bake(&objects)) {
        let transform = Transform { translation: object.pivot(), ..Transform::default() };
        scene.nodes.push(Node {
            name: object.name.clone(),
            transform,
            mesh: Some(scene.meshes.len()),
            ..Node::default()
        });
        scene.meshes.push(Arc::new(mesh));
    }
    scene
}

//! A furnished keep of thirteen rooms, with a yard outside, a long hallway, a loop and two storeys.

pub(crate) mod carving;
mod furnishing;
pub(crate) mod furniture;
mod layouts;
mod lighting;
mod masonry;
mod plan;

use std::sync::Arc;

use cullery_core::scene::{Material, Node, Scene, Transform};
use cullery_document::{Document, LevelInfo, LevelObject, Move, RoomsSection};
use glam::Vec3;
use layouts::{MISPLACED, faulty, sound};

const NAME: &str = "Dungeon.glb";

pub fn dungeon() -> Document {
    let scene = scene();
    let objects = scene.roots.iter().map(|&node| LevelObject { node, ..LevelObject::default() }).collect();
    Document::of_level(NAME, scene, Vec::new(), LevelInfo { objects, ..LevelInfo::default() }, sound())
}

/// The sound one and the faulty one, by name. There are none for any other document.
pub fn versions_of_dungeon(Document { model, scene, .. }: &Document) -> Vec<(&'static str, RoomsSection)> {
    let moved = |&(name, by)| {
        let node = scene.nodes.iter().position(|node| node.name == name)?;
        Some(Move { node, by, parent: None, pivot: Vec3::ZERO })
    };
    let moves = MISPLACED.iter().map(moved).collect::<Option<_>>().filter(|_| model == NAME);
    let version = |layout, moves| RoomsSection { layout, moves, ..RoomsSection::default() };
    moves
        .map_or(Vec::new(), |moves| vec![("Sound", version(sound(), Vec::new())), ("Faulty", version(faulty(), moves))])
}

/// One node for each object. Its light is baked into its vertex colours, as in the games that use portals.
fn scene() -> Scene {
    let mut objects = masonry::shells();
    objects.extend(furnishing::everything());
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

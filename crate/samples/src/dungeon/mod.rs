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
pub use layouts::{MISPLACED, faulty, sound};

/// One node for each object. Its light is baked into its vertex colours, as in the games that use portals.
pub fn scene() -> Scene {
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

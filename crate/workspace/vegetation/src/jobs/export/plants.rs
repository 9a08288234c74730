//! The plants as glTF.

use cullery_core::scene::{Node, Transform};
use cullery_formats::{Error, Result};
use glam::{Quat, Vec3};

use super::Planted;
use super::library::Library;
use crate::document::Assets;

/// Importers take minutes over more.
const MAX_NODES: usize = 300_000;

/// A GLB with `EXT_mesh_gpu_instancing`.
pub fn instanced(planted: &Planted, assets: &Assets) -> Vec<u8> {
    let mut library = Library::new(assets);
    let batches = planted.batches();
    for batch in &batches {
        let mesh = Some(library.mesh(&planted.models[batch.species][batch.variant], 0));
        library.root(Node { name: batch.name.clone(), mesh, ..Node::default() });
    }
    let mut writer = library.writer();
    for (node, batch) in batches.iter().enumerate() {
        writer.instance(node, batch.plants.iter().map(transform));
    }
    writer.finish()
}

/// A GLB with a node for each plant.
pub fn plain(planted: &Planted, assets: &Assets) -> Result<Vec<u8>> {
    let mut library = Library::new(assets);
    let total = planted.field.total();
    if total > MAX_NODES {
        return Err(Error::Unsupported(format!(
            "has {total} plants, and a GLB of plain nodes may have up to {MAX_NODES}. Export it instanced, or as CSV."
        )));
    }
    for batch in planted.batches() {
        let mesh = Some(library.mesh(&planted.models[batch.species][batch.variant], 0));
        let nodes = &mut library.scene.nodes;
        let name = &planted.species()[batch.species].name;
        let children = (nodes.len()..).take(batch.plants.len()).collect();
        nodes.extend(batch.plants.iter().map(|plant| Node {
            name: name.clone(),
            mesh,
            transform: transform(plant),
            ..Node::default()
        }));
        library.root(Node { name: batch.name, children, ..Node::default() });
    }
    Ok(library.writer().finish())
}

/// Each model once, at the origin, with a node for each LOD.
pub fn models(planted: &Planted, assets: &Assets) -> Vec<u8> {
    let mut library = Library::with_lods(planted, assets);
    for (name, lods) in library.lods.clone() {
        for (lod, mesh) in lods.into_iter().enumerate() {
            library.root(Node { name: format!("{name}_LOD{lod}"), mesh: Some(mesh), ..Node::default() });
        }
    }
    library.writer().finish()
}

fn transform(plant: &cullery_core::landscape::Plant) -> Transform {
    Transform {
        translation: plant.position,
        rotation: Quat::from_array(plant.rotation),
        scale: Vec3::splat(plant.scale),
    }
}

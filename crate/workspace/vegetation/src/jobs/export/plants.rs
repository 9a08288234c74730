//! The plants as glTF.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::document::{Assets, Model};
use cullery_core::scene::{Material, Mesh, Node, Scene, Transform};
use cullery_core::vegetation::LOD_COUNT;
use cullery_proxies::{IMPOSTOR_TRIANGLES, Materials, bake_impostor};
use glam::{Quat, Vec3};

use super::Planted;
use cullery_formats::gltf::Writer;
use cullery_formats::{Error, Result};

/// Importers take minutes over more.
const MAX_NODES: usize = 300_000;

/// A GLB with `EXT_mesh_gpu_instancing`.
pub fn instanced(planted: &Planted, assets: &Assets) -> Vec<u8> {
    let mut builder = Builder::new(assets);
    let batches = planted.batches();
    for batch in &batches {
        let mesh = Some(builder.mesh(&planted.models[batch.species][batch.variant], 0));
        builder.root(Node { name: batch.name.clone(), mesh, ..Node::default() });
    }
    let mut writer = builder.writer();
    for (node, batch) in batches.iter().enumerate() {
        writer.instance(node, batch.plants.iter().map(transform));
    }
    writer.finish()
}

/// A GLB with a node for each plant.
pub fn plain(planted: &Planted, assets: &Assets) -> Result<Vec<u8>> {
    let mut builder = Builder::new(assets);
    let total = planted.field.total();
    if total > MAX_NODES {
        return Err(Error::Unsupported(format!(
            "has {total} plants, and a GLB of plain nodes may have up to {MAX_NODES}. Export it instanced, or as CSV."
        )));
    }
    for batch in planted.batches() {
        let mesh = Some(builder.mesh(&planted.models[batch.species][batch.variant], 0));
        let nodes = &mut builder.scene.nodes;
        let name = &planted.species()[batch.species].name;
        let children = (nodes.len()..).take(batch.plants.len()).collect();
        nodes.extend(batch.plants.iter().map(|plant| Node {
            name: name.clone(),
            mesh,
            transform: transform(plant),
            ..Node::default()
        }));
        builder.root(Node { name: batch.name, children, ..Node::default() });
    }
    Ok(builder.writer().finish())
}

/// Each model once, at the origin, with a node for each LOD. The last is an impostor, where that saves triangles.
pub fn models(planted: &Planted, assets: &Assets) -> Vec<u8> {
    let mut builder = Builder::new(assets);
    let Scene { materials, images, .. } = builder.scene.clone();
    let materials = Materials::new(&materials, &images);
    for named @ (name, model) in planted.models.iter().flatten() {
        if builder.names.contains(name) {
            continue;
        }
        for lod in 0..model.lods.len() {
            let mesh = Some(builder.mesh(named, lod));
            builder.root(Node { name: format!("{name}_LOD{lod}"), mesh, ..Node::default() });
        }
        let finest = builder.mesh(named, 0);
        let finest = builder.scene.meshes[finest].clone();
        let is_worth_it =
            model.lods[LOD_COUNT - 1].triangles.len() > IMPOSTOR_TRIANGLES && materials.can_shade(&finest);
        if let Some(baked) = is_worth_it.then(|| bake_impostor(&finest, &materials, Vec3::Y)).flatten() {
            let cards = baked.add_to(&format!("{name}_Impostor"), &mut builder.scene);
            let name = format!("{name}_LOD{LOD_COUNT}");
            let mesh = Some(builder.push(name.clone(), cards));
            builder.root(Node { name, mesh, ..Node::default() });
        }
    }
    builder.writer().finish()
}

fn transform(plant: &cullery_core::landscape::Plant) -> Transform {
    Transform {
        translation: plant.position,
        rotation: Quat::from_array(plant.rotation),
        scale: Vec3::splat(plant.scale),
    }
}

/// A scene with the materials of the user's models, and after them that of generated plants.
struct Builder {
    scene: Scene,
    /// The name of each mesh.
    names: Vec<String>,
    generated_material: usize,
}

impl Builder {
    fn new(assets: &Assets) -> Self {
        let materials = assets.materials.iter().cloned().chain([Model::material()]).collect();
        Self {
            scene: Scene { materials, images: assets.images.to_vec(), ..Scene::default() },
            names: Vec::new(),
            generated_material: assets.materials.len(),
        }
    }

    fn mesh(&mut self, (name, model): &(String, Model), lod: usize) -> usize {
        let name = if lod == 0 { name.clone() } else { format!("{name}_LOD{lod}") };
        self.names.iter().position(|known| *known == name).unwrap_or_else(|| {
            let mut mesh = Mesh::clone(&model.lods[lod]);
            if model.file.is_none() {
                for primitive in &mut mesh.primitives {
                    primitive.material = self.generated_material;
                }
            }
            self.push(name, mesh)
        })
    }

    fn push(&mut self, name: String, mesh: Mesh) -> usize {
        self.scene.meshes.push(Arc::new(mesh));
        self.names.push(name);
        self.names.len() - 1
    }

    fn root(&mut self, node: Node) {
        self.scene.roots.push(self.scene.nodes.len());
        self.scene.nodes.push(node);
    }

    /// Leaves out the materials and the images of models that are not in the scene, such as replaced ones.
    fn writer(mut self) -> Writer {
        let Scene { meshes, materials, images, .. } = &mut self.scene;
        let primitives = meshes.iter_mut().flat_map(|mesh| &mut Arc::make_mut(mesh).primitives);
        keep_used(materials, primitives.map(|primitive| &mut primitive.material));
        keep_used(images, materials.iter_mut().flat_map(Material::textures_mut).map(|texture| &mut texture.image));
        let mut writer = Writer::new(&self.scene);
        writer.name_meshes(self.names);
        writer
    }
}

/// Keeps the entries that `indices` refer to, and renumbers those.
fn keep_used<'a, T: Clone>(entries: &mut Vec<T>, indices: impl Iterator<Item = &'a mut usize>) {
    let all = std::mem::take(entries);
    let mut new_indices = BTreeMap::new();
    for index in indices {
        *index = *new_indices.entry(*index).or_insert_with(|| {
            entries.push(all[*index].clone());
            entries.len() - 1
        });
    }
}

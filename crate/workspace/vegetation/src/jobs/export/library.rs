//! The meshes and the materials of the plants, as every export has them.

use std::collections::BTreeMap;
use std::sync::Arc;

use cullery_core::scene::{Material, Mesh, Node, Scene};
use cullery_core::vegetation::LOD_COUNT;
use cullery_formats::gltf::Writer;
use cullery_proxies::{IMPOSTOR_TRIANGLES, Materials, bake_impostor};
use glam::Vec3;

use super::Planted;
use crate::document::{Assets, Model};

/// A scene with the materials of the user's models, and after them that of generated plants.
pub struct Library {
    pub scene: Scene,
    /// By the name of each model, the meshes of its LODs. It is empty unless it was made with them.
    pub lods: BTreeMap<String, Vec<usize>>,
    /// The name of each mesh.
    names: Vec<String>,
    /// The mesh of each model and LOD.
    indices: BTreeMap<(String, usize), usize>,
    generated_material: usize,
}

impl Library {
    pub fn new(assets: &Assets) -> Self {
        let materials = assets.materials.iter().cloned().chain([Model::material()]).collect();
        Self {
            scene: Scene { materials, images: assets.images.to_vec(), ..Scene::default() },
            lods: BTreeMap::new(),
            names: Vec::new(),
            indices: BTreeMap::new(),
            generated_material: assets.materials.len(),
        }
    }

    /// With every LOD of every model. The last is an impostor, where that saves triangles.
    pub fn with_lods(planted: &Planted, assets: &Assets) -> Self {
        let mut library = Self::new(assets);
        let Scene { materials, images, .. } = library.scene.clone();
        let materials = Materials::new(&materials, &images);
        for named @ (name, model) in planted.models.iter().flatten() {
            if library.lods.contains_key(name) {
                continue;
            }
            let mut lods: Vec<_> = (0..LOD_COUNT).map(|lod| library.mesh(named, lod)).collect();
            let finest = library.scene.meshes[lods[0]].clone();
            let is_worth_it =
                model.lods[LOD_COUNT - 1].triangles.len() > IMPOSTOR_TRIANGLES && materials.can_shade(&finest);
            if let Some(baked) = is_worth_it.then(|| bake_impostor(&finest, &materials, Vec3::Y)).flatten() {
                let cards = baked.add_to(&format!("{name}_Impostor"), &mut library.scene);
                lods.push(library.push(format!("{name}_LOD{LOD_COUNT}"), cards));
            }
            library.lods.insert(name.clone(), lods);
        }
        library
    }

    pub fn mesh(&mut self, (name, model): &(String, Model), lod: usize) -> usize {
        if let Some(&index) = self.indices.get(&(name.clone(), lod)) {
            return index;
        }
        let mut mesh = Mesh::clone(&model.lods[lod]);
        if model.file.is_none() {
            for primitive in &mut mesh.primitives {
                primitive.material = self.generated_material;
            }
        }
        let index = self.push(if lod == 0 { name.clone() } else { format!("{name}_LOD{lod}") }, mesh);
        self.indices.insert((name.clone(), lod), index);
        index
    }

    fn push(&mut self, name: String, mesh: Mesh) -> usize {
        self.scene.meshes.push(Arc::new(mesh));
        self.names.push(name);
        self.names.len() - 1
    }

    pub fn root(&mut self, node: Node) {
        self.scene.roots.push(self.scene.nodes.len());
        self.scene.nodes.push(node);
    }

    /// Leaves out the materials and the images of models that are not in the scene, such as replaced ones.
    pub fn writer(mut self) -> Writer {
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

//! The hierarchy, and the GLB of it all.

use std::collections::BTreeMap;
use std::sync::Arc;

use cullery_core::scene::{Material, Node, NodeId, Scene};
use cullery_formats::gltf::Writer;
use cullery_formats::{Error, Result};
use glam::{Affine3A, Vec4};
use serde_json::{Value, json};
use ufbx::{FileFormat, PropFlags, PropType};

use crate::image_files::ImageFiles;
use crate::images::Images;
use crate::losses::Losses;
use crate::math::{affine, transform, vec3};
use crate::mesh::{self, Converted, ExtraSets, blend_channels};
use crate::{clips, materials, skins};

/// The limit for all meshes together. An instance is counted only if it needs a copy.
const MAX_TRIANGLES: usize = 10_000_000;

/// ufbx puts a root of its own first, which is left out.
pub fn node_id(ufbx_index: usize) -> NodeId {
    ufbx_index - 1
}

pub fn to_glb(name: &str, file: &ufbx::Scene, files: &ImageFiles, mut losses: Losses) -> Result<Vec<u8>> {
    let mut builder = Builder::default();
    builder.add_materials(file, files, &mut losses);
    for node in file.nodes.iter().skip(1) {
        builder.add_node(node, file.materials.len())?;
    }
    let Builder { mut scene, names, extra, .. } = builder;
    scene.roots = children(&file.root_node);
    skins::complete(&mut scene, name);
    for take in &file.anim_stacks {
        scene.clips.extend(clips::convert(file, take, &scene)?);
    }

    let mut writer = Writer::new(&scene);
    writer.name_meshes(names);
    for (mesh, sets) in extra.iter().enumerate() {
        writer.add_sets(mesh, &sets.uvs, &sets.colors);
    }
    for (node, source) in file.nodes.iter().skip(1).enumerate() {
        for (key, value) in properties(source) {
            writer.annotate(&format!("/nodes/{node}"), key, value);
        }
    }
    if let Some(lost) = losses.describe().filter(|_| !scene.meshes.is_empty()) {
        writer.annotate("/meshes/0", "cullery", json!({ "source": name, "leftOut": lost }));
    }
    if file.metadata.file_format == FileFormat::Obj {
        // Every pivot of an OBJ is at the origin, and says nothing of an object's room.
        writer.annotate("", "cullery", json!({ "rule": "overlap" }));
    }
    Ok(writer.finish())
}

#[derive(Default)]
struct Builder {
    scene: Scene,
    /// The index of each distinct mesh and of its skin, by the key that [`Builder::add_mesh`] makes.
    meshes: BTreeMap<Vec<usize>, (usize, Option<usize>)>,
    names: Vec<String>,
    extra: Vec<ExtraSets>,
    triangles: usize,
}

impl Builder {
    /// Converts the file's materials. A default material follows them if any face has none.
    fn add_materials(&mut self, file: &ufbx::Scene, files: &ImageFiles, losses: &mut Losses) {
        let mut images = Images::new(files);
        let mut users = vec![None; file.materials.len()];
        for node in &file.nodes {
            for entry in &node.materials {
                users[entry.element.typed_id as usize] = node.mesh.as_deref();
            }
        }
        let converted =
            file.materials.iter().zip(users).map(|(source, user)| materials::convert(source, user, &mut images));
        self.scene.materials = converted.collect();
        self.scene.images = images.all;
        for source in &file.materials {
            materials::note_losses(source, files, losses);
        }
        let lacks_material =
            |node: &ufbx::Node| node.mesh.as_ref().is_some_and(|mesh| node.materials.len() < mesh.material_parts.len());
        if file.nodes.iter().any(|node| lacks_material(node)) {
            let base_color = Vec4::new(0.8, 0.8, 0.8, 1.0);
            self.scene.materials.push(Material {
                name: "Default".into(),
                base_color,
                metallic: 0.0,
                ..Material::default()
            });
        }
    }

    fn add_node(&mut self, source: &ufbx::Node, default_material: usize) -> Result<()> {
        let name = match source.parent.as_ref().filter(|_| source.is_scale_helper) {
            Some(parent) => format!("{} scale", parent.element.name),
            None => source.element.name.to_string(),
        };
        let mut node =
            Node { name, children: children(source), transform: transform(source.local_transform), ..Node::default() };
        if let Some(mesh) = source.mesh.as_ref().filter(|mesh| mesh.num_triangles > 0) {
            let (index, skin) = self.add_mesh(source, mesh, default_material)?;
            let weight = |channel: &ufbx::BlendChannel| Some(channel.weight as f32).filter(|weight| weight.is_finite());
            node.morph_weights = blend_channels(mesh).map(|channel| weight(channel).unwrap_or(0.0)).collect();
            node.mesh = Some(index);
            node.skin = skin;
        }
        let positions = node.mesh.iter().flat_map(|&mesh| &self.scene.meshes[mesh].positions);
        let binds = node.skin.iter().flat_map(|&skin| &self.scene.skins[skin].inverse_bind);
        if !(Affine3A::from(node.transform).is_finite()
            && positions.copied().all(glam::Vec3::is_finite)
            && binds.copied().all(|bind| bind.is_finite()))
        {
            return Err(Error::Damaged(format!("the coordinates of {} are not all numbers", node.name)));
        }
        self.scene.nodes.push(node);
        Ok(())
    }

    /// Nodes share a mesh unless they differ in materials or in where their pivots lie in it, or it is skinned.
    fn add_mesh(
        &mut self,
        node: &ufbx::Node,
        source: &ufbx::Mesh,
        default_material: usize,
    ) -> Result<(usize, Option<usize>)> {
        let material = |slot| {
            node.materials
                .get(slot)
                .map_or(default_material, |entry: &ufbx::Ref<ufbx::Material>| entry.element.typed_id as usize)
        };
        let materials: Vec<_> = (0..source.material_parts.len()).map(material).collect();
        let owner = if source.skin_deformers.is_empty() { &source.element } else { &node.element };
        let offset = affine(&node.geometry_to_node).to_cols_array().map(|part| part.to_bits() as usize);
        let key = [&[owner.element_id as usize][..], &offset, &materials].concat();
        if let Some(&cached) = self.meshes.get(&key) {
            return Ok(cached);
        }
        self.triangles += source.num_triangles;
        if self.triangles > MAX_TRIANGLES {
            return Err(Error::TooLarge { limit: MAX_TRIANGLES, what: "triangles" });
        }
        let Converted { mut mesh, skin, mut extra } = mesh::convert(node, source, &materials)?;
        // Under a texture, colours are data for a shader, such as an outline's width. glTF would multiply by the first
        // set.
        if !mesh.colors.is_empty()
            && materials.iter().any(|&entry| self.scene.materials[entry].base_color_texture.is_some())
        {
            extra.colors.insert(0, std::mem::replace(&mut mesh.colors, vec![Vec4::ONE; mesh.positions.len()]));
        }
        let indices = (self.scene.meshes.len(), skin.map(|skin| skins::add(&mut self.scene.skins, skin)));
        self.scene.meshes.push(Arc::new(mesh));
        self.names.push(if source.element.name.is_empty() { &node.element } else { &source.element }.name.to_string());
        self.extra.push(extra);
        Ok(*self.meshes.entry(key).or_insert(indices))
    }
}

fn children(source: &ufbx::Node) -> Vec<NodeId> {
    source.children.iter().map(|child| node_id(child.element.typed_id as usize)).collect()
}

/// The artist's own properties, in which a portal names its rooms and a prop its role.
fn properties(node: &ufbx::Node) -> impl Iterator<Item = (&str, Value)> {
    let source = node.element.props.props.iter().filter(|entry| entry.flags.has_any(PropFlags::USER_DEFINED));
    source.filter_map(|entry| {
        let ufbx::Vec4 { x, y, z, .. } = entry.value_vec4;
        let value = match entry.type_ {
            PropType::Boolean => (entry.value_int != 0).into(),
            PropType::Integer => entry.value_int.into(),
            PropType::Number | PropType::Distance => x.into(),
            PropType::Vector | PropType::Color => json!(vec3(ufbx::Vec3 { x, y, z })),
            PropType::String => (*entry.value_str).into(),
            _ => return None,
        };
        Some((&*entry.name, value))
    })
}

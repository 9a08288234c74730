//! The hierarchy, and the GLB of it all.

use std::collections::BTreeMap;
use std::sync::Arc;

use cullery_core::scene::{Material, Node, NodeId, Scene};
use cullery_formats::gltf::Writer;
use cullery_formats::{Error, Result};
use glam::{Affine3A, Vec4};
use serde_json::{Value, json};
use ufbx::{FileFormat, PropFlags, PropType};

use crate::images::Images;
use crate::losses::Losses;
use crate::math::{affine, transform, vec3};
use crate::mesh::{self, Converted, MoreSets, blend_channels};
use crate::pictures::Pictures;
use crate::{clips, materials, skins};

/// Of all meshes together. An instance is counted only if it needs a copy.
const MAX_TRIANGLES: usize = 10_000_000;

/// ufbx puts a root of its own first, which is left out.
pub fn node_id(own: usize) -> NodeId {
    own - 1
}

pub fn to_glb(name: &str, file: &ufbx::Scene, pictures: &Pictures, mut losses: Losses) -> Result<Vec<u8>> {
    let mut builder = Builder::default();
    builder.add_materials(file, pictures, &mut losses);
    for node in file.nodes.iter().skip(1) {
        builder.add_node(node, file.materials.len())?;
    }
    let Builder { mut scene, names, more, .. } = builder;
    scene.roots = children(&file.root_node);
    skins::complete(&mut scene, name);
    for take in &file.anim_stacks {
        scene.clips.extend(clips::convert(file, take, &scene)?);
    }

    let mut writer = Writer::new(&scene);
    writer.name_meshes(names);
    more.iter().enumerate().for_each(|(mesh, sets)| writer.add_sets(mesh, &sets.uvs, &sets.colors));
    for (node, own) in file.nodes.iter().skip(1).enumerate() {
        properties(own).for_each(|(key, value)| writer.annotate(&format!("/nodes/{node}"), key, value));
    }
    if let Some(lost) = losses.list().filter(|_| !scene.meshes.is_empty()) {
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
    /// The mesh and the skin for each that [`Builder::add_mesh`] tells apart.
    meshes: BTreeMap<Vec<usize>, (usize, Option<usize>)>,
    names: Vec<String>,
    more: Vec<MoreSets>,
    triangles: usize,
}

impl Builder {
    /// One for faces that have none stands after the file's own.
    fn add_materials(&mut self, file: &ufbx::Scene, pictures: &Pictures, losses: &mut Losses) {
        let mut images = Images::new(pictures);
        let mut wearers = vec![None; file.materials.len()];
        for node in &file.nodes {
            node.materials.iter().for_each(|each| wearers[each.element.typed_id as usize] = node.mesh.as_deref());
        }
        let converted =
            file.materials.iter().zip(wearers).map(|(own, wearer)| materials::convert(own, wearer, &mut images));
        self.scene.materials = converted.collect();
        self.scene.images = images.all;
        file.materials.iter().for_each(|own| materials::note_losses(own, pictures, losses));
        let is_bare =
            |node: &ufbx::Node| node.mesh.as_ref().is_some_and(|mesh| node.materials.len() < mesh.material_parts.len());
        if file.nodes.iter().any(|node| is_bare(node)) {
            let base_color = Vec4::new(0.8, 0.8, 0.8, 1.0);
            self.scene.materials.push(Material {
                name: "Default".into(),
                base_color,
                metallic: 0.0,
                ..Material::default()
            });
        }
    }

    fn add_node(&mut self, own: &ufbx::Node, bare: usize) -> Result<()> {
        let name = match own.parent.as_ref().filter(|_| own.is_scale_helper) {
            Some(parent) => format!("{} scale", parent.element.name),
            None => own.element.name.to_string(),
        };
        let mut node =
            Node { name, children: children(own), transform: transform(own.local_transform), ..Node::default() };
        if let Some(mesh) = own.mesh.as_ref().filter(|mesh| mesh.num_triangles > 0) {
            let (place, skin) = self.add_mesh(own, mesh, bare)?;
            let weight = |channel: &ufbx::BlendChannel| Some(channel.weight as f32).filter(|weight| weight.is_finite());
            node.morph_weights = blend_channels(mesh).map(|channel| weight(channel).unwrap_or(0.0)).collect();
            node.mesh = Some(place);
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
    fn add_mesh(&mut self, node: &ufbx::Node, own: &ufbx::Mesh, bare: usize) -> Result<(usize, Option<usize>)> {
        let material = |slot| {
            node.materials.get(slot).map_or(bare, |each: &ufbx::Ref<ufbx::Material>| each.element.typed_id as usize)
        };
        let materials: Vec<_> = (0..own.material_parts.len()).map(material).collect();
        let owner = if own.skin_deformers.is_empty() { &own.element } else { &node.element };
        let offset = affine(&node.geometry_to_node).to_cols_array().map(|part| part.to_bits() as usize);
        let key = [&[owner.element_id as usize][..], &offset, &materials].concat();
        if let Some(&known) = self.meshes.get(&key) {
            return Ok(known);
        }
        self.triangles += own.num_triangles;
        if self.triangles > MAX_TRIANGLES {
            return Err(Error::TooLarge { limit: MAX_TRIANGLES, what: "triangles" });
        }
        let Converted { mut mesh, skin, mut more } = mesh::convert(node, own, &materials)?;
        // Under a texture, colours are data for a shader, such as an outline's width. glTF would multiply by the first set.
        if !mesh.colors.is_empty()
            && materials.iter().any(|&each| self.scene.materials[each].base_color_texture.is_some())
        {
            more.colors.insert(0, std::mem::replace(&mut mesh.colors, vec![Vec4::ONE; mesh.positions.len()]));
        }
        let places = (self.scene.meshes.len(), skin.map(|skin| skins::add(&mut self.scene.skins, skin)));
        self.scene.meshes.push(Arc::new(mesh));
        self.names.push(if own.element.name.is_empty() { &node.element } else { &own.element }.name.to_string());
        self.more.push(more);
        Ok(*self.meshes.entry(key).or_insert(places))
    }
}

fn children(own: &ufbx::Node) -> Vec<NodeId> {
    own.children.iter().map(|child| node_id(child.element.typed_id as usize)).collect()
}

/// The artist's own properties, in which a portal names its rooms and a prop its role.
fn properties(node: &ufbx::Node) -> impl Iterator<Item = (&str, Value)> {
    let own = node.element.props.props.iter().filter(|each| each.flags.has_any(PropFlags::USER_DEFINED));
    own.filter_map(|each| {
        let ufbx::Vec4 { x, y, z, .. } = each.value_vec4;
        let value = match each.type_ {
            PropType::Boolean => (each.value_int != 0).into(),
            PropType::Integer => each.value_int.into(),
            PropType::Number | PropType::Distance => x.into(),
            PropType::Vector | PropType::Color => json!(vec3(ufbx::Vec3 { x, y, z })),
            PropType::String => (*each.value_str).into(),
            _ => return None,
        };
        Some((&*each.name, value))
    })
}

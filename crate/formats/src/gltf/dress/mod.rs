//! Joins garment files to a model, as one glTF. Reading and culling then need to know nothing of them.
//!
//! The model's entries keep their indices. The garments' meshes get the next nodes, file by file, and their extra
//! bones come last, so that correcting a bone match renumbers no mesh.

mod alignment;
mod binding;

use std::borrow::Cow;

use alignment::Alignment;
pub use binding::{Binding, BoneMatch, GarmentFile};
use cullery_core::scene::{NodeId, Rig, Scene};
use glam::{Affine3A, Mat4};
use gltf::json::accessor::ComponentType;
use serde_json::{Value, json};

use super::asset::Asset;
use super::elements::Elements;
use super::package::{Layout, Package};
use super::read::read;
use super::schema::{adopt, items, push};
use super::{append, vrm};
use crate::{Error, Result, Sources};

pub fn dress<'a>(sources: &'a Sources, wardrobe: &[GarmentFile]) -> Result<(Cow<'a, Sources>, Vec<Binding>)> {
    if wardrobe.is_empty() {
        return Ok((Cow::Borrowed(sources), Vec::new()));
    }
    let model = read(sources, |_| {})?.0;
    let mut out = Asset::unpack(sources)?.package;
    let load = |file: &GarmentFile| {
        let own = sources.nested(&file.path)?;
        let garment = read(&own, |_| {})?.0;
        if garment.shown_meshes().next().is_none() {
            return Err(Error::Unsupported("has no mesh, and so is no garment.".into()));
        }
        Ok((garment, Asset::unpack(&own)?.package))
    };
    let in_file = |file: &GarmentFile| load(file).map_err(Error::in_file(&file.path));
    let garments: Vec<_> = wardrobe.iter().map(in_file).collect::<Result<_>>()?;

    let mut node_ranges = Vec::new();
    for (garment, _) in &garments {
        let first = items(&out.json, "nodes").len();
        garment.shown_meshes().for_each(|_| _ = push(&mut out.json, "nodes", json!({})));
        node_ranges.push(first..items(&out.json, "nodes").len());
    }
    let humanoid = vrm::humanoid(&out.json, &model);
    let mut bindings = Vec::new();
    for (((garment, package), file), nodes) in garments.into_iter().zip(wardrobe).zip(node_ranges) {
        let own_humanoid = vrm::humanoid(&package.json, &garment);
        let rig = Rig { scene: &garment, humanoid: &own_humanoid };
        let alignment = Alignment::new(Rig { scene: &model, humanoid: &humanoid }, rig, &file.bones);
        let flags: Vec<_> =
            garment.shown_meshes().map(|(node, _)| vrm::first_person_flag(&package.json, node)).collect();
        let first_mesh = append::meshes(&mut out, package);
        Joiner { out: &mut out, garment: &garment, alignment: &alignment, bones: vec![None; garment.nodes.len()] }
            .join(first_mesh, nodes.start);
        for (node, flag) in nodes.clone().zip(flags) {
            flag.into_iter().for_each(|flag| vrm::set_first_person_flag(&mut out.json, node, flag));
        }
        bindings.push(Binding { nodes, bones: alignment.table(), worst_length: alignment.worst_length });
    }
    Ok((Cow::Owned(Sources::single(&sources.model.path, out.into_glb())), bindings))
}

struct Joiner<'a> {
    out: &'a mut Package,
    garment: &'a Scene,
    alignment: &'a Alignment<'a>,
    /// For each bone of the garment, the node that stands for it and where that is at rest.
    bones: Vec<Option<(NodeId, Affine3A)>>,
}

impl Joiner<'_> {
    fn join(mut self, first_mesh: usize, first_node: NodeId) {
        let garment = self.garment;
        let alignment = self.alignment;
        let mut taken = Vec::new();
        for &bone in &alignment.bones {
            // A skin may list a joint only once, so a second bone with the same match hangs from it.
            let own = alignment.matches[bone]
                .filter(|matched| !taken.contains(matched) && garment.nodes[bone].mesh.is_none());
            taken.extend(own);
            self.bones[bone] =
                Some(own.map_or_else(|| self.add_bone(bone), |matched| (matched, alignment.model_world[matched])));
        }

        let mut skins = vec![None; garment.skins.len()];
        for ((source, _), place) in garment.shown_meshes().zip(first_node..) {
            let node = &garment.nodes[source];
            let mut json = json!({ "name": node.name, "mesh": first_mesh + node.mesh.unwrap_or_default() });
            if node.morph_weights.iter().any(|&weight| weight != 0.0) {
                json["weights"] = json!(node.morph_weights);
            }
            let parent = match node.skin {
                Some(skin) => {
                    json["skin"] = (*skins[skin].get_or_insert_with(|| self.add_skin(skin))).into();
                    None
                }
                None => self.place(&mut json, source),
            };
            self.out.json["nodes"][place] = json;
            adopt(&mut self.out.json, parent, place);
        }
    }

    fn add_bone(&mut self, bone: NodeId) -> (NodeId, Affine3A) {
        let mut json = json!({ "name": self.garment.nodes[bone].name });
        let parent = self.place(&mut json, bone);
        let node = push(&mut self.out.json, "nodes", json);
        adopt(&mut self.out.json, parent, node);
        (node, self.alignment.world[bone])
    }

    fn add_skin(&mut self, skin: usize) -> usize {
        let skin = &self.garment.skins[skin];
        let bound = skin.joints.iter().zip(&skin.inverse_bind).map(|(&joint, &inverse_bind)| {
            let (node, world) = self.bones[joint].unwrap_or_default();
            (
                node,
                Mat4::from(world.inverse() * self.alignment.world[joint] * inverse_bind).to_cols_array().map(f64::from),
            )
        });
        let (joints, matrices): (Vec<_>, Vec<_>) = bound.unzip();
        let matrices = Elements::from_numbers(ComponentType::F32, 16, matrices.into_iter().flatten());
        let accessor = self.out.add_accessor(json!({ "type": "MAT4" }), &matrices, Layout::Plain);
        push(&mut self.out.json, "skins", json!({ "joints": joints, "inverseBindMatrices": accessor }))
    }

    /// Gives `json` the transform that puts a node of the garment where it fits, and returns the parent that is in.
    fn place(&self, json: &mut Value, node: NodeId) -> Option<NodeId> {
        let of_model = |bone: NodeId| (bone, self.alignment.model_world[bone]);
        let above = self.alignment.ancestors(node).find_map(|ancestor| self.bones[ancestor]);
        let parent =
            self.alignment.matches[node].map(of_model).or(above).or(self.alignment.follows(node).map(of_model));
        let local = parent.map_or(Affine3A::IDENTITY, |(_, world)| world.inverse()) * self.alignment.world[node];
        let (scale, rotation, translation) = local.to_scale_rotation_translation();
        (json["translation"], json["rotation"], json["scale"]) =
            (json!(translation), json!(rotation.normalize()), json!(scale));
        parent.map(|(parent, _)| parent)
    }
}

//! Garments that come in files of their own.

use std::collections::BTreeMap;
use std::ops::Range;

use cullery_core::body::{Item, Mask, Pair, Role};
use cullery_core::scene::{NodeId, Pose};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::Document;

/// A mesh that is named as skin, and is this share of the body's height, is a body and not a glove.
const WHOLE_BODY: f32 = 0.7;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct GarmentFile {
    /// Among the side files of the model. Its own side files are in the same folder.
    pub path: String,
    /// The user's corrections: for a bone of the file, the model's bone that it is, or an empty name for none.
    #[tsify(type = "Record<string, string>")]
    pub bones: BTreeMap<String, String>,
}

/// How a garment file has been joined to the model.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Binding {
    /// The nodes of its meshes, which follow the model's own nodes and those of earlier files.
    pub nodes: Range<NodeId>,
    pub bones: Vec<BoneMatch>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct BoneMatch {
    pub name: String,
    /// The model's bone that it is.
    pub matched: Option<String>,
    /// The model's bone that it moves with: its match, or else that of its nearest matched parent.
    pub follows: Option<String>,
}

impl Document {
    /// `fresh`, a new document on the same model with another wardrobe, with this one's work carried over.
    /// The garments that are new in it are put on.
    pub fn carried_to(&self, mut fresh: Self) -> Self {
        let renumber = |node: NodeId| match self.bindings.iter().position(|binding| binding.nodes.contains(&node)) {
            None => Some(node),
            Some(file) => {
                let place = fresh.work.wardrobe.iter().position(|other| other.path == self.work.wardrobe[file].path)?;
                Some(node - self.bindings[file].nodes.start + fresh.bindings[place].nodes.start)
            }
        };
        let mut section = self.work.body.clone();
        let masks = section.masks.iter().filter_map(|mask| {
            let pair = Pair { garment: renumber(mask.pair.garment)?, target: renumber(mask.pair.target)? };
            Some(Mask { pair, ..mask.clone() })
        });
        section.masks = masks.collect::<Vec<_>>().into();
        section.outfit.items.retain_mut(|item| {
            let nodes: Vec<_> = item.nodes().filter_map(renumber).collect();
            nodes.split_first().map(|(&node, parts)| (item.node, item.parts) = (node, parts.into())).is_some()
        });

        let triangles = |node: NodeId| fresh.scene.mesh_of(node).map(|mesh| mesh.triangles.len());
        let skin: Vec<_> = section.outfit.with_role(Role::Body).map(|item| triangles(item.node)).collect();
        let rest = Pose::rest(&fresh.scene);
        let height = |node: NodeId| rest.bounds_of(&fresh.scene, node).size().y;
        let tallest = section.outfit.with_role(Role::Body).map(|item| height(item.node)).fold(0.0, f32::max);
        let known = section.outfit.clone();
        for guess in &fresh.guess.items {
            let nodes: Vec<_> = guess.nodes().filter(|&node| known.item(node).is_none()).collect();
            let Some((&node, parts)) = nodes.split_first() else { continue };
            let mut item: Item = guess.clone();
            (item.node, item.parts) = (node, parts.into());
            match item.role {
                // An outfit is often exported on a copy of the body.
                Role::Body if skin.contains(&triangles(node)) || height(node) > tallest * WHOLE_BODY => {
                    (item.role, item.worn) = (Role::Other, false)
                }
                Role::Body => (item.role, item.layer) = (Role::Garment, 1),
                _ => {}
            }
            let earlier = section.outfit.items.iter_mut().take(known.items.len());
            earlier.filter(|other| item.displaces(other)).for_each(|other| other.worn = false);
            section.outfit.items.push(item);
        }
        // A texture that has arrived changes what its cloth hides.
        if let Some(built) = section.built_from.as_mut().filter(|_| fresh.notices != self.notices) {
            built.equipment = 0;
        }
        (fresh.work.body, fresh.work.morphs) = (section, self.work.morphs.clone());
        fresh
    }
}

//! Garments that come in files of their own.

use std::collections::BTreeMap;
use std::ops::Range;

use cullery_core::body::{Item, Outfit, Role};
use cullery_core::scene::{NodeId, Part, Pose};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::{Document, Invalid};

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
    /// The bone whose length differs most from its match's, and by how much it is longer, in the model's units.
    pub worst_length: Option<(String, f32)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct BoneMatch {
    pub name: String,
    /// The model's bone that it is.
    pub matched: Option<String>,
    /// The model's bone that it moves with: its match, or else that of its nearest matched parent.
    pub follows: Option<String>,
    /// The share of the file's skin weights that is its own.
    pub weight: f32,
}

impl Document {
    /// The index of the wardrobe's file that the mesh at `node` came in.
    pub fn file_of(&self, node: NodeId) -> Option<usize> {
        self.bindings.iter().position(|binding| binding.nodes.contains(&self.parts.source(node)))
    }

    /// `fresh`, a new document on the same model with other garment or clip files, with this one's work carried over.
    /// The garments that are new in it are put on, and nothing is taken off for them.
    pub fn carried_to(&self, fresh: Self) -> Result<Self, Invalid> {
        let old_files: Vec<_> = (fresh.work.wardrobe.iter())
            .map(|file| self.work.wardrobe.iter().position(|old| old.path == file.path))
            .collect();
        let first_nodes: Vec<_> = fresh.bindings.iter().map(|binding| binding.nodes.start).collect();
        let renumber = |node: NodeId| match self.file_of(node) {
            None => Some(node),
            Some(old) => {
                let file = old_files.iter().position(|&file| file == Some(old))?;
                Some(node - self.bindings[old].nodes.start + first_nodes[file])
            }
        };
        let kept_parts =
            (self.parts.iter()).filter_map(|(_, part)| Some(Part { source: renumber(part.source)?, ..part.clone() }));
        let is_new = |node: NodeId| fresh.file_of(node).is_some_and(|file| old_files[file].is_none());
        let new_parts = fresh.parts.iter().filter(|&(node, _)| is_new(node)).map(|(_, part)| part.clone());
        let parts = kept_parts.chain(new_parts).collect();
        let mut fresh = fresh.with_parts(parts)?;

        let mut section = self.section_for(&fresh, renumber);
        let added = fresh.items_beyond(&section.outfit);
        section.outfit.items.extend(added);
        // A texture that has arrived changes what its cloth hides.
        if let Some(built) = section.built_from.as_mut().filter(|_| fresh.notices != self.notices) {
            built.equipment = 0;
        }
        fresh.work.body = section;
        fresh.work.morphs = self.work.morphs.clone();
        Ok(fresh)
    }

    /// The guess at each mesh that is not in `known`.
    fn items_beyond(&self, known: &Outfit) -> Vec<Item> {
        let triangles = |node: NodeId| self.scene.mesh_of(node).map(|mesh| mesh.triangles.len());
        let skin: Vec<_> = known.with_role(Role::Body).map(|item| triangles(item.node)).collect();
        let rest = Pose::rest(&self.scene);
        let height = |node: NodeId| rest.bounds_of(&self.scene, node).size().y;
        let tallest = known.with_role(Role::Body).map(|item| height(item.node)).fold(0.0, f32::max);
        let new_item = |guess: &Item| {
            let nodes: Vec<_> = guess.nodes().filter(|&node| known.item(node).is_none()).collect();
            let mut item = guess.with_nodes(&nodes)?;
            if item.role == Role::Body {
                // An outfit is often exported on a copy of the body.
                let is_copy = skin.contains(&triangles(item.node)) || height(item.node) > tallest * WHOLE_BODY;
                item.role = if is_copy { Role::Other } else { Role::Garment };
                item.layer = u8::from(!is_copy);
                item.worn = !is_copy;
            }
            Some(item)
        };
        self.guess.items.iter().filter_map(new_item).collect()
    }
}

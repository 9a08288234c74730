//! Garments, clips and textures that come in files of their own.

use cullery_core::body::{Item, Outfit, Role};
use cullery_core::scene::{NodeId, Part, Pose};
use cullery_document::Invalid;
use cullery_formats::gltf::GarmentFile;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::character::{remap_work, with_parts};
use super::{Assets, Document};

/// A mesh that is named as skin, and is this share of the body's height, is a body and not a glove.
const MIN_BODY_HEIGHT: f32 = 0.7;

/// The side files that have been added to a character.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Attachments {
    /// Garments that came in files of their own.
    #[serde(default)]
    pub wardrobe: Vec<GarmentFile>,
    /// The paths of the files that clips came in.
    #[serde(default)]
    pub clips: Vec<String>,
    /// The paths of the textures that the model or a garment lacked, and that came later.
    #[serde(default)]
    pub textures: Vec<String>,
}

impl Attachments {
    pub fn paths(&self) -> impl Iterator<Item = &String> {
        self.wardrobe.iter().map(|file| &file.path).chain(&self.clips).chain(&self.textures)
    }

    /// A garment file that is attached already keeps its position, and takes the new bone corrections.
    pub(crate) fn add(&mut self, added: Self) {
        for file in added.wardrobe {
            match self.wardrobe.iter_mut().find(|own| own.path == file.path) {
                Some(own) => *own = file,
                None => self.wardrobe.push(file),
            }
        }
        self.clips.extend(added.clips);
        self.textures.extend(added.textures);
    }

    /// Takes out the garment file or the clip file at `path`.
    pub(crate) fn remove(&mut self, path: &str) {
        self.wardrobe.retain(|file| file.path != path);
        self.clips.retain(|clip| clip != path);
    }
}

/// `fresh`, a document on the same model with other attachments, with the work of `old` carried over. The garments
/// that are new in it are put on, and nothing is taken off for them.
pub fn carry_work(old: &Document, fresh: Document) -> Result<Document, Invalid> {
    let Document { assets, work: fresh_work, model, notices } = fresh;
    let attachments = fresh_work.attachments;
    let old_files: Vec<_> = (attachments.wardrobe.iter())
        .map(|file| old.work.attachments.wardrobe.iter().position(|old| old.path == file.path))
        .collect();
    let first_nodes: Vec<_> = assets.bindings.iter().map(|binding| binding.nodes.start).collect();
    let renumber = |node: NodeId| match old.assets.file_of(node) {
        None => Some(node),
        Some(old_file) => {
            let file = old_files.iter().position(|&file| file == Some(old_file))?;
            Some(node - old.assets.bindings[old_file].nodes.start + first_nodes[file])
        }
    };
    let kept_parts =
        (old.assets.parts.iter()).filter_map(|(_, part)| Some(Part { source: renumber(part.source)?, ..part.clone() }));
    let is_new = |node: NodeId| assets.file_of(node).is_some_and(|file| old_files[file].is_none());
    let new_parts = assets.parts.iter().filter(|&(node, _)| is_new(node)).map(|(_, part)| part.clone());
    let parts = kept_parts.chain(new_parts).collect();
    let assets = with_parts(assets, parts)?;

    let mut work = remap_work(old, &assets, renumber);
    work.attachments = attachments;
    let added = new_items(&assets, &work.outfit);
    work.outfit.items.extend(added);
    // A texture that has arrived changes what its cloth hides.
    if notices != old.notices
        && let Some(built) = &mut work.built_from
    {
        built.equipment = 0;
    }
    Ok(Document { assets, work, model, notices })
}

/// The guess at each mesh that is not in `known`.
fn new_items(assets: &Assets, known: &Outfit) -> Vec<Item> {
    let triangles = |node: NodeId| assets.scene.mesh_of(node).map(|mesh| mesh.triangles.len());
    let skin: Vec<_> = known.with_role(Role::Body).map(|item| triangles(item.node)).collect();
    let rest = Pose::rest(&assets.scene);
    let height = |node: NodeId| rest.bounds_of(&assets.scene, node).size().y;
    let tallest = known.with_role(Role::Body).map(|item| height(item.node)).fold(0.0, f32::max);
    let new_item = |guess: &Item| {
        let nodes: Vec<_> = guess.nodes().filter(|&node| known.item(node).is_none()).collect();
        let mut item = guess.with_nodes(&nodes)?;
        if item.role == Role::Body {
            // An outfit is often exported on a copy of the body.
            let is_copy = skin.contains(&triangles(item.node)) || height(item.node) > tallest * MIN_BODY_HEIGHT;
            item.role = if is_copy { Role::Other } else { Role::Garment };
            item.layer = if is_copy { 0 } else { 1 };
            item.worn = !is_copy;
        }
        Some(item)
    };
    assets.guess.items.iter().filter_map(new_item).collect()
}

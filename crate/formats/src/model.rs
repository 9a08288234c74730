//! A model with the garments of its wardrobe.

use cullery_document::{Document, GarmentFile};

use crate::{Result, Sources, gltf};

/// A new document on `sources`, with the garment files of `wardrobe` joined to the model.
pub fn open(sources: &Sources, wardrobe: &[GarmentFile], progress: impl FnMut(f32)) -> Result<Document> {
    let (dressed, bindings) = gltf::dress(sources, wardrobe)?;
    let (scene, notices) = gltf::read(&dressed, progress)?;
    let mut document = Document::new(&sources.model.path, scene, notices);
    (document.bindings, document.work.wardrobe) = (bindings, wardrobe.into());
    Ok(document)
}

use cullery_document::Progress;
use cullery_formats::plugin::{self, Cell};
use cullery_formats::{Error, Result, Sources, gltf};

use super::cell::open_cell;
use super::read::read_rooms;
use crate::document::{Document, new_document};

/// A new document on a glTF model, or on a cell that was extracted from a plugin.
pub fn open_level(sources: &Sources, progress: Progress) -> Result<Document> {
    let model = &sources.model.path;
    if plugin::is_cell(model) {
        return open_cell(&Cell::read(sources)?, model);
    }
    let (scene, mut notices) = gltf::read(sources, progress)?;
    let file = read_rooms(&scene, &gltf::json(sources)?)?;
    notices.extend(file.notices);
    let mut document = new_document(model, scene, notices, file.info, file.layout);
    document.work.marks = file.marks;
    document.work.validate(&document.assets.scene).map_err(Error::unusable)?;
    Ok(document)
}

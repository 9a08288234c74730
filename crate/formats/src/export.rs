use cullery_core::body::Item;
use cullery_document::Document;

use crate::gltf::{self, Removal};
use crate::{Result, Sources};

/// The model as the Body workspace's Result shows it: hidden triangles and unworn items are gone.
pub fn culled_character(document: &Document, sources: &Sources) -> Result<Vec<u8>> {
    let section = &document.work.body;
    let removal =
        |item: &Item| if item.worn { Removal::Triangles(section.hidden(item.node)) } else { Removal::Everything };
    gltf::cull(sources, &section.outfit.items.iter().map(|item| (item.node, removal(item))).collect::<Vec<_>>())
}

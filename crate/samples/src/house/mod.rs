//! A furnished house of two storeys in its garden.

mod building;
mod furnishing;
mod items;
mod plan;

use std::sync::Arc;

use cullery_document::Document;
use cullery_document::furniture::{Build, Catalogue, FurnitureSection, HOUSE_NAME, SAMPLE_BUNDLE};

pub fn house() -> Document {
    let venue =
        Build { blocks: building::blocks(), catalogue: Catalogue { items: items::all(), ..Catalogue::default() } };
    let pieces = Arc::new(furnishing::pieces(&venue.blocks));
    let section = FurnitureSection { bundles: vec![SAMPLE_BUNDLE.into()], pieces, ..FurnitureSection::default() };
    Document::of_venue(HOUSE_NAME, venue, section)
}

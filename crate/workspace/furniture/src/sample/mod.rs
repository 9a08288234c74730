//! A furnished house of two storeys in its garden.

mod building;
mod items;
mod placements;
mod plan;

use std::sync::Arc;

use crate::document::{Assets, Catalogue, Document, HOUSE_NAME, SAMPLE_BUNDLE, Work};

pub fn house() -> Document {
    let assets = Assets::new(building::blocks(), Catalogue { items: items::all(), ..Catalogue::default() });
    let pieces = Arc::new(placements::pieces(&assets.blocks));
    let work = Work { bundles: vec![SAMPLE_BUNDLE.into()], pieces, ..Work::default() };
    Document { assets, model: HOUSE_NAME.into(), notices: Vec::new(), work }
}

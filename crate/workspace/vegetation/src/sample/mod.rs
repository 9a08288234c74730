//! The sample: a generated valley.

use cullery_core::settings::Settings;
use cullery_core::vegetation::{GeneratorSettings, Valley};
use cullery_document::Invalid;
use cullery_formats::heightmap::{Heightmap, Reading};
use serde::Deserialize;

use crate::document::{Assets, Document, Work};

#[derive(Default, Deserialize)]
pub struct SampleOptions {
    pub valley: Option<GeneratorSettings>,
}

/// A river between wooded hills, in the temperate biome, with its maps baked.
pub fn valley(settings: GeneratorSettings) -> Result<Document, Invalid> {
    settings.check()?;
    let Valley { terrain, water } = settings.valley();
    let extent = terrain.area.size();
    let cell = terrain.cell_size();
    let heightmap = Heightmap::generated(terrain.heights, cell);
    let mut work = Work::new(&heightmap, Reading::default(), extent, heightmap.span());
    work.ground.water = water;
    let mut assets = Assets::new(heightmap);
    assets.bake(&work.ground, &mut |_| {});
    Ok(Document { assets, model: "Valley.tif".into(), notices: Vec::new(), work })
}

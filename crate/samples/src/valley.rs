use cullery_core::vegetation::{GeneratorSettings, Valley};
use cullery_document::Document;
use cullery_document::vegetation::{Heightmap, Reading, TerrainAssets, VegetationSection};

/// A river between wooded hills, in the temperate biome. Its maps are not baked yet.
pub fn valley(settings: GeneratorSettings) -> Document {
    let Valley { terrain, water } = settings.valley();
    let extent = terrain.area.size();
    let cell = Some(terrain.cell());
    let heightmap = Heightmap {
        samples: terrain.heights,
        capacity: None,
        is_in_metres: true,
        cell,
        latitude: None,
        notices: Vec::new(),
    };
    let mut section = VegetationSection::new(&heightmap, Reading::default(), extent, heightmap.span());
    section.ground.water = water;
    Document::of_land("Valley.tif", TerrainAssets::bare(heightmap), section)
}

//! All that follows from the ground, and is too slow to make in the page.

use std::sync::Arc;

use cullery_core::vegetation::{Maps, PatchTree, Planting, Terrain};
use serde::{Deserialize, Serialize};

use super::{Ground, Looks, OwnMap, TerrainAssets, VegetationSection};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Baked {
    /// What it was made from.
    pub basis: Ground,
    /// With its river beds dug.
    pub terrain: Arc<Terrain>,
    pub maps: Arc<Maps>,
    pub patches: PatchTree,
    pub looks: Looks,
}

impl Baked {
    pub fn new(land: &TerrainAssets, ground: &Ground, progress: impl FnMut(f32)) -> Self {
        let mut terrain = Terrain::new(land.heightmap.in_metres(ground.heights), ground.extent);
        ground.water.dig(&mut terrain);
        let given = |OwnMap { name, path, range: [black, white], .. }: &OwnMap| {
            let (_, picture) = land.pictures.iter().find(|(own, _)| own == path)?;
            Some((name.clone(), picture.like(|index| black + (white - black) * picture.values[index])))
        };
        let given = ground.own_maps.iter().filter_map(given).collect();
        let maps = Maps::bake(&terrain, &ground.water, (ground.geology, ground.climate), given, progress);
        Self {
            basis: ground.clone(),
            patches: PatchTree::new(&terrain),
            looks: Looks::new(&terrain, &maps),
            terrain: Arc::new(terrain),
            maps: Arc::new(maps),
        }
    }

    pub fn planting(&self, section: &VegetationSection) -> Planting {
        let terrain = self.terrain.clone();
        let maps = self.maps.clone();
        Planting { terrain, maps, mask: section.mask.clone(), biome: section.biome.clone(), seed: section.seed }
    }
}

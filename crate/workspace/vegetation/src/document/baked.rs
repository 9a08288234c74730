//! All that follows from the ground, and is too slow to make in the page.

use cullery_core::geometry::Aabb;
use cullery_core::landscape::{Grid, PatchTree, Terrain};
use cullery_core::vegetation::{Maps, Planting};
use cullery_document::{Asset, AssetId, Progress};
use serde::{Deserialize, Serialize};

use super::{Assets, Ground, UserMap, Work, textures};

/// Each large part is an asset of its own, so that the page decodes it in a short task.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Baked {
    /// The ground that it was baked from.
    pub ground: Ground,
    /// The assets that it was baked from.
    inputs: Vec<AssetId>,
    /// With its river beds dug.
    pub terrain: Asset<Terrain>,
    /// The box around the terrain.
    pub bounds: Aabb,
    pub maps: Asset<Maps>,
    pub patches: Asset<PatchTree>,
    /// The square root of the bare ground's linear colour, and how stony it is.
    pub color_texture: Asset<Grid<[u8; 4]>>,
    /// The normal's x and z from −1 to 1, the share of the sky that is seen, and how parched the ground is.
    pub normal_texture: Asset<Grid<[u8; 4]>>,
}

/// The part of a bake that the climate, the geology and the user's maps have no effect on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Geometry {
    /// The ground that it was made from.
    ground: Ground,
    terrain: Asset<Terrain>,
    patches: Asset<PatchTree>,
}

impl Geometry {
    fn new(assets: &Assets, ground: &Ground) -> Self {
        let mut terrain = Terrain::new(assets.heightmap.in_metres(ground.heights), ground.extent);
        ground.water.carve_rivers(&mut terrain);
        Self { ground: ground.clone(), patches: Asset::new(PatchTree::new(&terrain)), terrain: Asset::new(terrain) }
    }

    pub(super) fn fits(&self, ground: &Ground) -> bool {
        let own = &self.ground;
        // The water level bears on the shape of river banks, and on nothing else.
        let has_same_beds = own.water == ground.water || own.water.rivers.is_empty() && ground.water.rivers.is_empty();
        own.extent == ground.extent && own.heights == ground.heights && has_same_beds
    }
}

impl Baked {
    /// It shares the terrain of the last bake in `assets`, if that has the right shape.
    pub fn new(assets: &Assets, ground: &Ground, progress: Progress) -> Self {
        let reused = assets.last_geometry().filter(|geometry| geometry.fits(ground));
        let Geometry { terrain, patches, .. } = reused.unwrap_or_else(|| Geometry::new(assets, ground));
        let in_its_range = |UserMap { name, path, range: [black, white], .. }: &UserMap| {
            let samples = assets.user_map(path)?;
            Some((name.clone(), samples.map_indices(|index| black + (white - black) * samples.values[index])))
        };
        let user_maps = ground.user_maps.iter().filter_map(in_its_range).collect();
        let maps = Maps::bake(&terrain, &ground.water, (ground.geology, ground.climate), user_maps, progress);
        Self {
            ground: ground.clone(),
            inputs: Self::input_assets(assets, ground),
            patches,
            color_texture: Asset::new(textures::bake_color(&terrain, &maps)),
            normal_texture: Asset::new(textures::bake_normals(&maps)),
            bounds: terrain.bounds(),
            terrain,
            maps: Asset::new(maps),
        }
    }

    pub(super) fn geometry(&self) -> Geometry {
        Geometry { ground: self.ground.clone(), terrain: self.terrain.clone(), patches: self.patches.clone() }
    }

    /// The assets that a bake of `ground` reads.
    pub(crate) fn input_assets(assets: &Assets, ground: &Ground) -> Vec<AssetId> {
        let user_maps = ground.user_maps.iter().filter_map(|map| assets.user_map(&map.path));
        user_maps.map(Asset::id).chain([assets.heightmap.id()]).collect()
    }

    /// Whether baking `ground` would give this again.
    pub fn fits(&self, assets: &Assets, ground: &Ground) -> bool {
        self.ground == *ground && self.inputs == Self::input_assets(assets, ground)
    }

    pub fn planting(&self, work: &Work) -> Planting {
        Planting {
            terrain: self.terrain.arc().clone(),
            maps: self.maps.arc().clone(),
            mask: work.mask.clone(),
            clearings: work.clearings.prepared(),
            biome: work.biome.clone(),
            seed: work.seed,
        }
    }
}

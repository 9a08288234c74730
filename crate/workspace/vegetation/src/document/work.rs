//! What the user has done to a terrain.

use std::sync::Arc;

use cullery_core::landscape::Area;
use cullery_core::vegetation::{Biome, ClimateSettings, DensityMask, GeologySettings, Water, WeatherSettings};
use cullery_formats::heightmap::{Heightmap, Reading};
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{ClearingLayers, Preset};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Work {
    pub reading: Reading,
    /// The paths among the side files of the tiles that are joined to the heightmap.
    #[serde(default)]
    pub tiles: Vec<String>,
    pub ground: Ground,
    pub biome: Arc<Biome>,
    pub seed: u32,
    #[serde(with = "super::stored_mask")]
    pub mask: DensityMask,
    #[serde(default)]
    pub clearings: ClearingLayers,
    pub models: Vec<ModelFile>,
    #[serde(default)]
    pub weather: WeatherSettings,
}

/// All that the maps are baked from, besides the files.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Ground {
    /// Along x and z, in metres.
    #[tsify(type = "[number, number]")]
    pub extent: Vec2,
    /// What the two ends of the heightmap's span stand for.
    pub heights: [f32; 2],
    pub water: Water,
    pub geology: GeologySettings,
    pub climate: ClimateSettings,
    #[serde(rename = "ownMaps")]
    pub user_maps: Vec<UserMap>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct UserMap {
    /// What rules call it. With the key of a built-in map, it replaces that.
    pub name: String,
    /// Its path among the side files.
    pub path: String,
    /// What black and white stand for.
    pub range: [f32; 2],
    /// Whether it is read as format 1 did. See [`Reading::verbatim`].
    #[serde(default)]
    pub verbatim: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ModelFile {
    /// What species call it.
    pub name: String,
    /// Its path among the side files.
    pub path: String,
    /// The nodes of one plant, if the file is a kit of several. Without any, it is the whole file.
    #[serde(default)]
    pub nodes: Vec<usize>,
}

impl Work {
    /// New work with the temperate preset, and no water.
    pub fn new(heightmap: &Heightmap, reading: Reading, extent: Vec2, heights: [f32; 2]) -> Self {
        let mut climate = ClimateSettings::default();
        if let Some(latitude) = heightmap.latitude {
            climate.latitude = (latitude.clamp(-85.0, 85.0) * 10.0).round() / 10.0;
        }
        Self {
            reading,
            tiles: Vec::new(),
            ground: Ground {
                extent,
                heights,
                water: Water::default(),
                geology: GeologySettings::default(),
                climate,
                user_maps: Vec::new(),
            },
            biome: Arc::new(Preset::Temperate.for_extent(extent)),
            seed: 1,
            mask: DensityMask::full(Area::centred(extent)),
            clearings: ClearingLayers::default(),
            models: Vec::new(),
            weather: WeatherSettings::default(),
        }
    }

    /// The path of the file that species call `name`.
    pub fn model_path(&self, name: &str) -> Option<&str> {
        self.models.iter().find(|file| file.name == name).map(|file| file.path.as_str())
    }

    /// The files that some species is made of.
    pub fn models_in_use(&self) -> impl Iterator<Item = &ModelFile> {
        self.models.iter().filter(|file| self.biome.species.iter().any(|species| species.models.contains(&file.name)))
    }

    /// The side files that its models, maps and tiles are read from.
    pub fn paths(&self) -> impl Iterator<Item = &String> {
        self.models
            .iter()
            .map(|file| &file.path)
            .chain(self.ground.user_maps.iter().map(|map| &map.path))
            .chain(&self.tiles)
    }

    /// Takes the preset's biome and rainfall.
    pub fn start_from(&mut self, preset: Preset) {
        self.biome = Arc::new(preset.for_extent(self.ground.extent));
        self.ground.climate.rainfall = preset.rainfall();
    }

    /// Gives the terrain another size and height range. The water, the mask and the clearings stay where they are on it, and a preset
    /// that has not been tuned is spaced for the new size.
    pub fn rescale(&mut self, width: f32, heights: [f32; 2]) {
        let untuned = Preset::ALL.into_iter().find(|preset| preset.for_extent(self.ground.extent) == *self.biome);
        let Ground { extent, heights: was, water, .. } = &mut self.ground;
        let wider = width / extent.x;
        let taller = (heights[1] - heights[0]) / (was[1] - was[0]);
        let lifted = |height: f32| heights[0] + (height - was[0]) * if taller.is_normal() { taller } else { 1.0 };
        if heights != *was {
            water.level = water.level.map(lifted);
            for point in water.rivers.iter_mut().flat_map(|river| &mut river.points) {
                point.y = lifted(point.y);
            }
        }
        for river in &mut water.rivers {
            river.width = (river.width * wider).clamp(0.1, 10_000.0);
            for point in &mut river.points {
                *point *= Vec3::new(wider, 1.0, wider);
            }
        }
        *extent = Vec2::new(width, extent.y * wider);
        *was = heights;
        self.mask.area = Area { min: self.mask.area.min * wider, max: self.mask.area.max * wider };
        if wider != 1.0 {
            let clearings = self.clearings.layers_mut().iter_mut().flat_map(|layer| &mut layer.clearings);
            clearings.flat_map(|clearing| &mut clearing.paths).flatten().for_each(|point| *point *= wider);
            self.mask.refine();
        }
        if let Some(preset) = untuned {
            self.biome = Arc::new(preset.for_extent(self.ground.extent));
        }
    }
}

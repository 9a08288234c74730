//! What the user has done to a terrain.

use std::sync::Arc;

use cullery_core::settings::Settings;
use cullery_core::vegetation::{
    Area, Biome, ClimateSettings, DensityMask, GeologySettings, Habitat, MAX_SPECIES, MAX_VARIANTS, Map, Species,
    Water, WeatherSettings,
};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Heightmap, Preset, Reading};
use crate::Invalid;
use crate::stored::require;

/// In metres.
const SIDES: std::ops::RangeInclusive<f32> = 1.0..=200_000.0;
/// Of a species, in metres.
pub(super) const HEIGHTS: std::ops::RangeInclusive<f32> = 0.01..=1000.0;
const HIGHEST: f32 = 100_000.0;
/// Past this, merely looking at the candidates takes minutes.
const MAX_CANDIDATES: f32 = 500e6;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct VegetationSection {
    pub reading: Reading,
    pub ground: Ground,
    pub biome: Arc<Biome>,
    pub seed: u32,
    #[serde(with = "super::stored_mask")]
    pub mask: DensityMask,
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
    pub own_maps: Vec<OwnMap>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct OwnMap {
    /// What rules call it. With the key of a built-in map, it replaces that.
    pub name: String,
    /// Among the side files.
    pub path: String,
    /// What black and white stand for.
    pub range: [f32; 2],
    /// As in [`Reading`].
    #[serde(default)]
    pub verbatim: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ModelFile {
    /// What species call it.
    pub name: String,
    /// Among the side files.
    pub path: String,
    /// Those of one plant, if the file is a kit of several. Without any, it is the whole file.
    #[serde(default)]
    pub nodes: Vec<usize>,
}

impl VegetationSection {
    /// With the temperate preset, and no water.
    pub fn new(heightmap: &Heightmap, reading: Reading, extent: Vec2, heights: [f32; 2]) -> Self {
        let (water, geology, mut climate, own_maps): (_, _, ClimateSettings, _) = Default::default();
        climate.latitude =
            heightmap.latitude.map_or(climate.latitude, |latitude| (latitude.clamp(-85.0, 85.0) * 10.0).round() / 10.0);
        Self {
            reading,
            ground: Ground { extent, heights, water, geology, climate, own_maps },
            biome: Arc::new(Preset::Temperate.for_extent(extent)),
            seed: 1,
            mask: DensityMask::full(Area::centred(extent)),
            models: Vec::new(),
            weather: WeatherSettings::default(),
        }
    }

    /// Of the file that species call `name`.
    pub fn model_path(&self, name: &str) -> Option<&str> {
        self.models.iter().find(|file| file.name == name).map(|file| file.path.as_str())
    }

    /// The files that some species is made of.
    pub fn models_in_use(&self) -> impl Iterator<Item = &ModelFile> {
        self.models.iter().filter(|file| self.biome.species.iter().any(|species| species.models.contains(&file.name)))
    }

    /// Takes its biome and its rainfall.
    pub fn start_from(&mut self, preset: Preset) {
        self.biome = Arc::new(preset.for_extent(self.ground.extent));
        self.ground.climate.rainfall = preset.rainfall();
    }

    /// Gives the terrain another size and height range. The water and the mask stay where they are on it, and a preset
    /// that has not been tuned is spaced for the new size.
    pub fn rescale(&mut self, width: f32, heights: [f32; 2]) {
        let untuned = Preset::ALL.into_iter().find(|preset| preset.for_extent(self.ground.extent) == *self.biome);
        let Ground { extent, heights: was, water, .. } = &mut self.ground;
        let wider = width / extent.x;
        let taller = (heights[1] - heights[0]) / (was[1] - was[0]);
        let lifted = |height: f32| heights[0] + (height - was[0]) * if taller.is_normal() { taller } else { 1.0 };
        if heights != *was {
            water.level = water.level.map(lifted);
            water.rivers.iter_mut().flat_map(|river| &mut river.points).for_each(|point| point.y = lifted(point.y));
        }
        for river in &mut water.rivers {
            river.width = (river.width * wider).clamp(0.1, 10_000.0);
            river.points.iter_mut().for_each(|point| *point *= glam::Vec3::new(wider, 1.0, wider));
        }
        *extent = Vec2::new(width, extent.y * wider);
        *was = heights;
        self.mask.area = Area { min: self.mask.area.min * wider, max: self.mask.area.max * wider };
        untuned.into_iter().for_each(|preset| self.biome = Arc::new(preset.for_extent(self.ground.extent)));
    }

    pub fn check(&self) -> Result<(), Invalid> {
        self.ground.check()?;
        self.weather.check()?;
        let Biome { species, turf, grass, .. } = &*self.biome;
        require(species.len() <= MAX_SPECIES, "A biome may have up to 64 species.")?;
        for (place, own) in species.iter().enumerate() {
            require(!own.name.trim().is_empty(), "A species needs a name.")?;
            if species[..place].iter().any(|other| other.name == own.name) {
                return Err(Invalid::Repeated(own.name.clone()));
            }
            check_species(own, self.ground.extent).map_err(within(&own.name))?;
        }
        grass.check().map_err(Invalid::from).and_then(|()| check_habitat(turf)).map_err(within("Grass"))?;
        let size = self.mask.area.size();
        require(size.is_finite() && size.min_element() >= 0.01, "The mask's rectangle must have a size above zero.")
    }
}

impl Ground {
    fn check(&self) -> Result<(), Invalid> {
        let is_near = |height: &f32| height.abs() <= HIGHEST;
        require(
            self.extent.to_array().iter().all(|side| SIDES.contains(side)),
            "A terrain's sides must be from 1 m to 200 km.",
        )?;
        require(
            self.heights.iter().chain(&self.water.level).all(is_near),
            "Heights must be within 100 km of sea level.",
        )?;
        require(self.heights[0] <= self.heights[1], "The height of black must not be above that of white.")?;
        require(self.water.rivers.len() <= 64, "A terrain may have up to 64 rivers.")?;
        for river in &self.water.rivers {
            require(river.points.len() <= 256, "A river may have up to 256 points.")?;
            require(
                river.points.iter().all(|point| point.abs().cmple(glam::Vec3::splat(2.0 * HIGHEST)).all()),
                "A river lies too far away.",
            )?;
            require((0.1..=10_000.0).contains(&river.width), "A river's width must be from 0.1 m to 10 km.")?;
            require((0.0..=1000.0).contains(&river.depth), "A river's depth must be from 0 to 1,000 m.")?;
        }
        require(self.own_maps.len() <= 16, "A terrain may have up to 16 maps of your own.")?;
        for (place, map) in self.own_maps.iter().enumerate() {
            if self.own_maps[..place].iter().any(|other| other.name == map.name) {
                return Err(Invalid::Repeated(Map::of(&map.name).map_or(map.name.clone(), |map| map.label().into())));
            }
            require(map.range.iter().all(|end| end.abs() <= 1e9), "Its range is too wide.")
                .map_err(within(&map.name))?;
        }
        self.geology.check()?;
        Ok(self.climate.check()?)
    }
}

fn check_species(species: &Species, extent: Vec2) -> Result<(), Invalid> {
    let settings = species.settings;
    settings.check()?;
    require(settings.min_scale <= settings.max_scale, "The least scale must not be above the most.")?;
    require(species.height.is_none_or(|height| HEIGHTS.contains(&height)), "The height must be from 1 cm to 1 km.")?;
    require(species.models.len() <= MAX_VARIANTS, "It may have up to 8 models.")?;
    require(
        settings.canopy_radius <= settings.spacing * 10.0,
        "The canopy radius may be up to ten times the spacing.",
    )?;
    require(settings.base_radius <= settings.spacing * 4.0, "The base radius may be up to four times the spacing.")?;
    let at_full = species.most_on(extent.element_product()) / settings.density.max(1e-6) * settings.density.max(0.05);
    require(at_full <= MAX_CANDIDATES, "That spacing is too fine for so large a terrain. Widen it.")?;
    check_habitat(&species.habitat)
}

fn check_habitat(Habitat { rules, patches, .. }: &Habitat) -> Result<(), Invalid> {
    for (place, rule) in rules.iter().enumerate() {
        let is_ordered = rule.min.zip(rule.max).is_none_or(|(min, max)| min <= max);
        require(
            is_ordered && rule.min.iter().chain(&rule.max).all(|end| end.is_finite()),
            "A range must not end below its start.",
        )
        .and(require((0.0..f32::INFINITY).contains(&rule.fade), "A fade must not be negative."))
        .and(require(rules[..place].iter().all(|other| other.map != rule.map), "There are two rules on it."))
        .map_err(within(Map::of(&rule.map).map_or(&rule.map, |map| map.label())))?;
    }
    Ok(patches.check()?)
}

fn within(name: &str) -> impl Fn(Invalid) -> Invalid {
    move |cause| Invalid::In(name.into(), cause.into())
}

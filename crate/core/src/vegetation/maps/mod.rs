//! Maps of the ground's relief, water, soil and climate. Each file names the model that it follows.

mod climate;
mod drainage;
mod relief;
mod shore;
mod soil;
mod sunlight;

pub use shore::MAX_SHORE_DISTANCE;
use std::collections::BTreeMap;

pub use climate::ClimateSettings;
pub(super) use drainage::Drainage;
use glam::Vec2;
use serde::{Deserialize, Serialize};
pub use soil::GeologySettings;

use super::{Water, normalize_name};
use crate::landscape::{Area, Grid, Terrain};

/// Maps have the terrain's own samples, up to this many per side.
const MAX_SIDE: usize = 1281;

macro_rules! maps {
    ($($(#[doc = $help:literal])+ $map:ident $key:literal $label:literal $unit:literal,)+) => {
        /// The maps that every terrain has.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Map {
            $($(#[doc = $help])+ $map,)+
        }

        impl Map {
            /// Every map, in the order of declaration.
            pub const ALL: &[Self] = &[$(Self::$map),+];

            /// Its name in a rule.
            pub fn key(self) -> &'static str {
                [$($key),+][self as usize]
            }

            /// Its name for the user.
            pub fn label(self) -> &'static str {
                [$($label),+][self as usize]
            }

            /// The unit of its values. It may be empty.
            pub fn unit(self) -> &'static str {
                [$($unit),+][self as usize]
            }

            /// What its values mean, for a tooltip.
            pub fn help(self) -> &'static str {
                [$(concat!($($help),+)),+][self as usize].trim()
            }
        }
    };
}

maps! {
    /// Above sea level.
    Height "height" "Height" "m",
    /// From the level.
    Slope "slope" "Slope" "°",
    /// Positive in hollows, and negative on ridges.
    Curvature "curvature" "Curvature" "1/m",
    /// The area that drains through a place, as a power of ten: 4 is a hectare.
    Flow "flow" "Flow" "log m²",
    /// The topographic wetness index: 4 to 7 on hillsides, and 10 or more on wet ground.
    Wetness "wetness" "Wetness" "",
    /// Zero on dry land.
    WaterDepth "waterDepth" "Water depth" "m",
    /// To the nearest shore. It is negative under water.
    WaterDistance "waterDistance" "Water distance" "m",
    /// Trees want half a metre or more.
    SoilDepth "soilDepth" "Soil depth" "m",
    /// How much of the ground is bare rock, from 0 to 1.
    Rock "rock" "Rock" "",
    /// How much of it is scree from the cliffs above, from 0 to 1.
    Talus "talus" "Talus" "",
    /// The mean over the year.
    Temperature "temperature" "Temperature" "°C",
    /// Winter in the north, and summer in the south.
    JanuaryTemperature "januaryTemperature" "January temperature" "°C",
    /// Rain and snow in a year.
    Precipitation "precipitation" "Precipitation" "mm",
    /// Precipitation over what could evaporate, so higher is wetter. Under 0.2 is arid, and over 0.65 humid.
    Aridity "aridity" "Aridity" "",
    /// The mean over day and night and the year, from slope, aspect and horizon.
    Sunlight "sunlight" "Sunlight" "W/m²",
    /// From the crowns of the species that come earlier, from 0 to 1.
    Shade "shade" "Canopy shade" "",
}

impl Map {
    /// The map with exactly this key.
    pub fn from_key(key: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|map| map.key() == key)
    }

    /// The map with this key or label, ignoring case, spaces and punctuation.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL
            .iter()
            .copied()
            .find(|map| [map.key(), map.label()].map(normalize_name).contains(&normalize_name(name)))
    }
}

/// Grids of one size over a terrain. Shade is not among them, unless it is given: it comes from the plants.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Maps {
    /// The ground that the grids lie over.
    pub area: Area,
    /// The fraction of the sky that is visible from the ground.
    pub sky_visibility: Grid,
    /// The terrain's heights, from which the other maps are derived.
    pub heights: Grid,
    by_key: BTreeMap<String, Grid>,
}

impl Maps {
    /// Computes every map. Each of `given` replaces the map of its key, also as an input to other maps. One with an
    /// unknown key is added. `progress` is called with the fraction done.
    pub fn bake(
        terrain: &Terrain,
        water: &Water,
        (geology, climate): (GeologySettings, ClimateSettings),
        given: Vec<(String, Grid)>,
        mut progress: impl FnMut(f32),
    ) -> Self {
        let Grid { columns, rows, .. } = terrain.heights;
        let shrink = |side: usize| (1 + (side - 1) * (MAX_SIDE - 1) / (columns.max(rows) - 1)).clamp(2, side);
        let area = terrain.area;
        let heights = terrain.heights.resampled(shrink(columns), shrink(rows));
        let cell = area.size() / heights.cells();
        let fitted = |(key, grid): (String, Grid)| (key, grid.resampled(heights.columns, heights.rows));
        let mut by_key: BTreeMap<_, _> = given.into_iter().map(fitted).collect();
        let mut or_given = |map: Map, baked: Grid| by_key.remove(map.key()).unwrap_or(baked);

        let gradients = relief::gradients(&heights, cell);
        let slope = or_given(
            Map::Slope,
            gradients.map_indices(|index| libm::atanf(gradients.values[index].length()).to_degrees()),
        );
        let curvature = or_given(Map::Curvature, relief::curvature(&heights, cell));
        let water_height = water.height_over(&heights, area);
        let depth = or_given(Map::WaterDepth, water_height.map_indices(|index| water_height.values[index].max(0.0)));
        let distance = or_given(Map::WaterDistance, shore::distance(&water_height, cell));
        progress(0.2);

        let is_known = |index: usize| {
            terrain.is_known(area.point_at(heights.uv_of(index % heights.columns, index / heights.columns)))
        };
        let drainage = Drainage::with_basins(&heights, cell, |index| !is_known(index));
        let drained = drainage.catchment_areas();
        let flow = or_given(Map::Flow, drained.map_indices(|index| libm::log10f(drained.values[index])));
        let steepness = slope.map_indices(|index| libm::tanf(slope.values[index].clamp(0.0, 89.0).to_radians()));
        let wetness = or_given(Map::Wetness, drainage::wetness(&flow, &steepness, cell));
        progress(0.5);

        let soil = or_given(Map::SoilDepth, soil::depth(&steepness, &curvature, cell, geology));
        let rock = or_given(Map::Rock, soil::rock(&soil));
        let talus = or_given(Map::Talus, soil::talus(&heights, &slope, &rock, &drainage, geology));
        progress(0.65);

        let (light, sky_visibility) = sunlight::annual_mean(&heights, &gradients, cell, climate);
        let sunlight = or_given(Map::Sunlight, light);
        let height = or_given(Map::Height, heights.clone());
        let temperature = or_given(Map::Temperature, climate.temperature(&height));
        let january = or_given(Map::JanuaryTemperature, climate.january(&temperature));
        let precipitation = or_given(Map::Precipitation, climate.precipitation(&heights, cell));
        let aridity = or_given(Map::Aridity, climate::aridity(&precipitation, &temperature, &sunlight));

        let ground = [height, slope, curvature, flow, wetness, depth, distance, soil, rock, talus];
        let baked = ground.into_iter().chain([temperature, january, precipitation, aridity, sunlight]);
        by_key.extend(Map::ALL.iter().map(|map| map.key().to_owned()).zip(baked));
        Self { area, sky_visibility, heights, by_key }
    }

    /// The map with this key, built in or given.
    pub fn get(&self, key: &str) -> Option<&Grid> {
        self.by_key.get(key)
    }

    /// Every map with its key, in the order of the keys.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Grid)> {
        self.by_key.iter().map(|(key, grid)| (key.as_str(), grid))
    }

    /// The gradient of the height along x and z, at each sample.
    pub fn gradients(&self) -> Grid<Vec2> {
        relief::gradients(&self.heights, self.area.size() / self.heights.cells())
    }
}

/// Panics on [`Map::Shade`], unless that map was given.
impl std::ops::Index<Map> for Maps {
    type Output = Grid;

    fn index(&self, map: Map) -> &Grid {
        &self.by_key[map.key()]
    }
}

//! What the ground is like, place by place. Each file names the model that it follows.

mod climate;
mod drainage;
mod relief;
mod shore;
mod soil;
mod sunlight;

pub use shore::NO_SHORE;
use std::collections::BTreeMap;

pub use climate::ClimateSettings;
pub(super) use drainage::Drainage;
use glam::Vec2;
use serde::{Deserialize, Serialize};
pub use soil::GeologySettings;

use super::{Area, Grid, Terrain, Water, loosely};

/// Maps have the terrain's own samples, up to this many a side.
const LONGEST_SIDE: usize = 1281;

macro_rules! maps {
    ($($(#[doc = $help:literal])+ $map:ident $key:literal $label:literal $unit:literal,)+) => {
        /// The maps that every terrain has.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Map {
            $($(#[doc = $help])+ $map,)+
        }

        impl Map {
            pub const ALL: &[Self] = &[$(Self::$map),+];

            /// Its name in a rule.
            pub fn key(self) -> &'static str {
                [$($key),+][self as usize]
            }

            pub fn label(self) -> &'static str {
                [$($label),+][self as usize]
            }

            pub fn unit(self) -> &'static str {
                [$($unit),+][self as usize]
            }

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
    pub fn of(key: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|map| map.key() == key)
    }

    /// By its key or its label, as people type them.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|map| [map.key(), map.label()].map(loosely).contains(&loosely(name)))
    }
}

/// Grids of one size over a terrain. Shade is not among them, unless it is given: it comes from the plants.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Maps {
    pub area: Area,
    /// The share of the sky that the ground sees.
    pub openness: Grid,
    /// The terrain's own heights, of which the rest are made.
    pub heights: Grid,
    by_key: BTreeMap<String, Grid>,
}

impl Maps {
    /// Each of `given` stands in for the map of its key, in the maps that follow from it too, or else is one more.
    pub fn bake(
        terrain: &Terrain,
        water: &Water,
        (geology, climate): (GeologySettings, ClimateSettings),
        given: Vec<(String, Grid)>,
        mut progress: impl FnMut(f32),
    ) -> Self {
        let Grid { columns, rows, .. } = terrain.heights;
        let shrink = |side: usize| (1 + (side - 1) * (LONGEST_SIDE - 1) / (columns.max(rows) - 1)).clamp(2, side);
        let area = terrain.area;
        let heights = terrain.heights.resampled(shrink(columns), shrink(rows));
        let cell = area.size() / heights.cells();
        let fitted = |(key, grid): (String, Grid)| (key, grid.resampled(heights.columns, heights.rows));
        let mut by_key: BTreeMap<_, _> = given.into_iter().map(fitted).collect();
        let mut or_given = |map: Map, baked: Grid| by_key.remove(map.key()).unwrap_or(baked);

        let rises = relief::rises(&heights, cell);
        let slope = or_given(Map::Slope, rises.like(|index| libm::atanf(rises.values[index].length()).to_degrees()));
        let curvature = or_given(Map::Curvature, relief::curvature(&heights, cell));
        let over = water.standing(&heights, area);
        let depth = or_given(Map::WaterDepth, over.like(|index| over.values[index].max(0.0)));
        let distance = or_given(Map::WaterDistance, shore::distance(&over, cell));
        progress(0.2);

        let is_known = |index: usize| {
            terrain.is_known(area.point(heights.share(index % heights.columns, index / heights.columns)))
        };
        let drainage = Drainage::with_basins(&heights, cell, |index| !is_known(index));
        let drained = drainage.areas();
        let flow = or_given(Map::Flow, drained.like(|index| libm::log10f(drained.values[index])));
        let steepness = slope.like(|index| libm::tanf(slope.values[index].clamp(0.0, 89.0).to_radians()));
        let wetness = or_given(Map::Wetness, drainage::wetness(&flow, &steepness, cell));
        progress(0.5);

        let soil = or_given(Map::SoilDepth, soil::depth(&steepness, &curvature, cell, geology));
        let rock = or_given(Map::Rock, soil::rock(&soil));
        let talus = or_given(Map::Talus, soil::talus(&heights, &slope, &rock, &drainage, geology));
        progress(0.65);

        let (light, openness) = sunlight::over_a_year(&heights, &rises, cell, climate);
        let sunlight = or_given(Map::Sunlight, light);
        let height = or_given(Map::Height, heights.clone());
        let temperature = or_given(Map::Temperature, climate.temperature(&height));
        let january = or_given(Map::JanuaryTemperature, climate.january(&temperature));
        let precipitation = or_given(Map::Precipitation, climate.precipitation(&heights, cell));
        let aridity = or_given(Map::Aridity, climate::aridity(&precipitation, &temperature, &sunlight));

        let ground = [height, slope, curvature, flow, wetness, depth, distance, soil, rock, talus];
        let baked = ground.into_iter().chain([temperature, january, precipitation, aridity, sunlight]);
        by_key.extend(Map::ALL.iter().map(|map| map.key().to_owned()).zip(baked));
        Self { area, openness, heights, by_key }
    }

    pub fn get(&self, key: &str) -> Option<&Grid> {
        self.by_key.get(key)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &Grid)> {
        self.by_key.iter().map(|(key, grid)| (key.as_str(), grid))
    }

    /// The rise along x and z at each sample.
    pub fn rises(&self) -> Grid<Vec2> {
        relief::rises(&self.heights, self.area.size() / self.heights.cells())
    }
}

/// Panics on shade.
impl std::ops::Index<Map> for Maps {
    type Output = Grid;

    fn index(&self, map: Map) -> &Grid {
        &self.by_key[map.key()]
    }
}

//! How each map's values are spread over the terrain.

use cullery_core::landscape::Grid;
use cullery_core::vegetation::{GroundCover, MAX_SHORE_DISTANCE, Map, Maps};
use serde::Serialize;
use tsify::Tsify;

const BINS: usize = 48;
/// About this many samples are counted.
const SAMPLES: usize = 20_000;
/// This share of the samples at each end may lie outside the range.
const OUTLIERS: f32 = 0.004;
/// In metres. With no water there is no distance to show, so the chart spans those that rules are made of.
const DRY_RANGE: f64 = 100.0;

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Chart {
    pub key: String,
    label: String,
    unit: &'static str,
    help: &'static str,
    /// The range of the histogram and of the legend, in round numbers.
    pub range: [f64; 2],
    /// A round step for its controls.
    step: f64,
    /// From 0 to 1 of the tallest, by the square root of their counts, so that rare ground still shows.
    bins: Vec<f32>,
}

impl Chart {
    fn new<T: Copy>(key: &str, grid: &Grid<T>, value: impl Fn(T) -> f32) -> Self {
        let mut values: Vec<_> =
            grid.values.iter().step_by((grid.values.len() / SAMPLES) | 1).map(|&each| f64::from(value(each))).collect();
        values.sort_by(f64::total_cmp);
        let skipped = (values.len() as f32 * OUTLIERS) as usize;
        let low = values[skipped];
        let high = values[values.len() - 1 - skipped];
        let is_share = matches!(Map::from_key(key), Some(Map::Rock | Map::Talus | Map::Shade));
        let is_dry = Map::from_key(key) == Some(Map::WaterDistance) && low >= f64::from(MAX_SHORE_DISTANCE);
        let (low, high) = if is_share {
            (0.0, 1.0)
        } else if is_dry {
            values.clear();
            (0.0, DRY_RANGE)
        } else if high - low < 1e-4 {
            (low, low + 1.0)
        } else {
            (low, high)
        };
        let steps_per_unit = 10f64.powf(-((high - low) / 50.0).log10().floor());
        let range @ [low, high] = [(low * steps_per_unit / 5.0).floor(), (high * steps_per_unit / 5.0).ceil()]
            .map(|steps| steps * 5.0 / steps_per_unit + 0.0);

        let mut bins = vec![0.0f32; BINS];
        for value in values {
            bins[(((value - low) / (high - low) * BINS as f64) as usize).min(BINS - 1)] += 1.0;
        }
        let tallest = bins.iter().copied().fold(1.0, f32::max);
        for bin in &mut bins {
            *bin = (*bin / tallest).sqrt();
        }
        let (label, unit, help) =
            Map::from_key(key).map_or((key, "", "A map of your own."), |map| (map.label(), map.unit(), map.help()));
        Self { key: key.into(), label: label.into(), unit, help, range, step: steps_per_unit.recip(), bins }
    }
}

/// The charts of the built-in maps in their order, and then the user's.
pub fn of_maps(maps: &Maps) -> Vec<Chart> {
    let bare = Grid::filled(2, 2, 0.0);
    let built_in = Map::ALL.iter().map(|map| (map.key(), maps.get(map.key()).unwrap_or(&bare)));
    let own = maps.iter().filter(|(key, _)| Map::from_key(key).is_none());
    built_in.chain(own).map(|(key, grid)| Chart::new(key, grid, |value| value)).collect()
}

pub fn follow_canopy(charts: &mut [Chart], maps: &Maps, cover: &GroundCover) {
    if maps.get(Map::Shade.key()).is_none() {
        charts[Map::Shade as usize] = Chart::new(Map::Shade.key(), &cover.canopy, |shade| f32::from(shade) / 255.0);
    }
}

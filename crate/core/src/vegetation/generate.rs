//! Generates a valley procedurally.

use glam::{FloatExt, Vec2, Vec3};

use super::maps::Drainage;
use super::{River, Water};
use crate::landscape::{Area, Grid, Terrain};
use crate::math::{Rng, smoothstep};

crate::settings! {
    /// The shape of a generated valley.
    #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
    pub struct GeneratorSettings {
        /// Each number is another valley.
        seed: u32 = 1, "Seed", 0 to 9999 by 1 "";
        /// The length of each side.
        size: f32 = 384.0, "Size", 64.0 to 8000.0 by 16.0 "m";
        /// How high the hills are, as a share of the size.
        relief: f32 = 0.2, "Relief", 0.02 to 0.5 by 0.01 "";
        /// From rolling hills to crags.
        roughness: f32 = 0.5, "Roughness", 0.0 to 1.0 by 0.05 "";
    }
}

const RIVER_POINTS: usize = 24;
/// The lake's level, as a fraction of the terrain's size. The river's fall and width are fractions of it too.
const LAKE_LEVEL: f32 = 0.008;
const RIVER_FALL: f32 = 0.016;
const RIVER_WIDTH: f32 = 0.024;
/// How far south the river meets the lake, from −1 to 1.
const MOUTH: f32 = 0.5;

/// Hills, with a river that winds south between them into a lake.
pub struct Valley {
    /// The ground, without the river's bed.
    pub terrain: Terrain,
    /// The river and the lake.
    pub water: Water,
}

impl GeneratorSettings {
    /// Generates the valley.
    pub fn valley(self) -> Valley {
        let rng = Rng(self.seed);
        let side = (self.size as usize).clamp(128, 512) + 1;
        let square = Area::centred(Vec2::splat(2.0));
        let mut heights = Grid::filled(side, side, 0.0);
        heights = Grid::from_fn(side, side, |x, y| self.size * self.height(rng, square.point_at(heights.uv_of(x, y))));
        self.erode(&mut heights);

        let points = (0..=RIVER_POINTS).map(|point| {
            let south = (-1.0).lerp(MOUTH + 0.1, point as f32 / RIVER_POINTS as f32);
            let east = valley_x(rng, south) + 0.1 * (rng.fork(9).noise(Vec2::new(south * 7.0, 0.5)) - 0.5);
            Vec3::new(east / 2.0, river_height(south), south / 2.0) * self.size
        });
        let width = self.size * RIVER_WIDTH;
        let river = River { points: points.collect(), width, depth: (width * 0.11).min(4.0) };
        let water = Water { level: Some(self.size * LAKE_LEVEL), rivers: vec![river] };
        Valley { terrain: Terrain::new(heights, Vec2::splat(self.size)), water }
    }

    /// The height as a fraction of the size, at a position from −1 to 1.
    fn height(self, rng: Rng, at: Vec2) -> f32 {
        let noise = |key: u32, frequency: f32, octaves: u32| rng.fork(key).fbm(at * frequency, octaves, 0.48);
        let lake = Vec2::new(valley_x(rng, MOUTH + 0.15), MOUTH + 0.17);
        let from_lake = (at - lake).length() + 0.2 * (noise(1, 4.0, 3) - 0.5);
        let from_river = (at.x - valley_x(rng, at.y)).abs() + 0.3 * (noise(2, 2.5, 2) - 0.5);
        let upland = smoothstep(0.08, 0.95, from_river) * smoothstep(0.2, 0.8, from_lake) * (0.75 - 0.3 * at.y);

        let ridges = 1.0 - (2.0 * noise(3, 2.2, 4) - 1.0).abs();
        let hills = upland * (0.15 + 0.6 * noise(4, 1.7, 3) + 0.45 * ridges * ridges);
        // Hard beds stand out as bands of cliff.
        let beds = hills * 4.0 + 1.5 * noise(5, 5.0, 4);
        let ledges = (smoothstep(0.32, 0.68, beds.fract()) - beds.fract()) / 4.0;
        let crags = smoothstep(0.2, 0.5, hills)
            * (ledges * smoothstep(0.35, 0.6, noise(6, 3.0, 2)) + 0.1 * (noise(7, 14.0, 4) - 0.5));
        let meadow = 0.001 + 0.005 * noise(8, 9.0, 3) + 0.012 * smoothstep(0.0, 0.3, from_river);
        let basin = 0.014 * smoothstep(0.36, 0.08, from_lake);
        river_height(at.y) + meadow + self.relief * (hills + self.roughness * 1.3 * crags) - basin
    }

    /// Cuts gullies by the stream power law, in proportion to the slope and the root of the area drained.
    fn erode(self, heights: &mut Grid) {
        let cell = self.size / heights.cells();
        for _ in 0..2 {
            let drainage = Drainage::new(heights, cell, |_| false);
            let areas = drainage.catchment_areas();
            let mut cuts = heights.map_indices(|_| 0.0);
            drainage.visit_downhill(|index, neighbours, distances| {
                let falls = neighbours
                    .iter()
                    .zip(distances)
                    .map(|(&next, distance)| (heights.values[index] - heights.values[next]) / distance);
                cuts.values[index] =
                    0.07 * falls.fold(0.0, f32::max).min(0.7) * areas.values[index].sqrt().min(self.size * 0.12);
            });
            let cuts = cuts.blurred(Vec2::splat(2.0));
            for (height, cut) in heights.values.iter_mut().zip(cuts.values) {
                *height -= cut * self.roughness * 2.0;
            }
        }
    }
}

/// The x of the valley's centre line at `south`. Both run from −1 to 1.
fn valley_x(rng: Rng, south: f32) -> f32 {
    0.7 * (rng.noise(Vec2::new(south * 1.6 + 7.3, 0.5)) - 0.5)
}

/// The height of the river at `south`, as a fraction of the size.
fn river_height(south: f32) -> f32 {
    LAKE_LEVEL + RIVER_FALL * ((MOUTH - 0.1 - south) / (MOUTH + 1.0)).max(0.0)
}

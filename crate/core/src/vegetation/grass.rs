//! Which blades of grass a camera draws. The blades themselves are generated on the GPU, from their indices alone.

use glam::{IVec2, Vec2, Vec3Swizzles};

use super::Trail;
use crate::geometry::{Aabb, Frustum};
use crate::landscape::{Area, GrassSettings, Grid, Meadow, TUFT_BLADES, Terrain, Tuft};

const MAX_TUFTS: usize = 6000;
/// The limit on density times the square of the draw distance, which keeps a wide view within [`MAX_TUFTS`].
const MAX_BLADE_BUDGET: f32 = 800_000.0;

impl GrassSettings {
    /// The fraction of the blades that is kept at this distance from the eye.
    fn kept_fraction(&self, distance: f32) -> f32 {
        (self.draw_distance / 4.0 / distance).powf(1.5).min(1.0)
    }
}

impl Meadow {
    /// Selects the tufts in the frustum. `grass_density` lies over the terrain, and is 0 where no grass grows.
    pub fn cull(
        frustum: &Frustum,
        terrain: &Terrain,
        grass_density: &Grid<u8>,
        settings: GrassSettings,
        trail: &Trail,
    ) -> Self {
        let settings = GrassSettings {
            draw_distance: settings.draw_distance.min((MAX_BLADE_BUDGET / settings.density).sqrt()),
            ..settings
        };
        let eye = frustum.eye;
        let mut tiles = Vec::new();
        let around = Area::from_point(eye.xz()).grown(settings.draw_distance).intersection(terrain.area);
        if settings.density == 0.0 {
            return Self { settings, ..Self::default() };
        }
        let [first, last] = [around.min, around.max].map(|corner| (corner / Tuft::TILE_SIZE).floor().as_ivec2());
        for tile in (first.y..=last.y).flat_map(|z| (first.x..=last.x).map(move |x| IVec2::new(x, z))) {
            let area = tile_area(tile);
            // Between its corners and its middle, the ground may bulge by a metre.
            let points =
                area.corners().into_iter().chain([area.point_at(Vec2::splat(0.5))]).map(|at| terrain.point(at));
            let bounds = Aabb::around(points).grown(settings.height.max(1.0));
            let distance = eye.clamp(bounds.min, bounds.max).distance(eye);
            if distance < settings.draw_distance && frustum.intersects(bounds) {
                let [columns, rows] = grass_density.sample_ranges(terrain.area, area);
                let has_grass = |row: usize| {
                    grass_density.values[row * grass_density.columns..][columns.clone()].iter().any(|&cover| cover > 0)
                };
                if rows.into_iter().any(has_grass) {
                    tiles.push((distance, tile));
                }
            }
        }
        tiles.sort_by(|a, b| a.0.total_cmp(&b.0));

        let near: Vec<_> = trail
            .marks()
            .map(|mark| (mark.area(), mark))
            .filter(|(area, _)| !area.intersection(around).is_empty())
            .collect();
        let mut meadow = Self { settings, eye, ..Self::default() };
        for (distance, tile) in tiles {
            let first_mark = meadow.marks.len();
            let padded = tile_area(tile).grown(settings.clump / 4.0);
            meadow
                .marks
                .extend(near.iter().filter(|(area, _)| !area.intersection(padded).is_empty()).map(|&(_, mark)| mark));
            let blades = (0..(settings.blades_per_tile() * settings.kept_fraction(distance)).ceil() as usize)
                .step_by(TUFT_BLADES);
            meadow.tufts.extend(blades.map(|first_blade| Tuft {
                tile,
                first_blade,
                marks: first_mark..meadow.marks.len(),
            }));
        }
        meadow.tufts.truncate(MAX_TUFTS);
        meadow
    }
}

fn tile_area(tile: IVec2) -> Area {
    Area { min: tile.as_vec2() * Tuft::TILE_SIZE, max: (tile + 1).as_vec2() * Tuft::TILE_SIZE }
}

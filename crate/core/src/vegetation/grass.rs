//! Which blades of grass a camera draws. The blades themselves are made on the GPU, from their numbers alone.

use std::ops::Range;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::{Area, Frustum, Grid, Print, Terrain, Trail};
use crate::geometry::Aabb;

/// The blades that are drawn or left out together.
pub const TUFT_BLADES: usize = 128;
const MAX_TUFTS: usize = 6000;
/// The most that the density times the square of the draw distance may be, which keeps a wide view within that.
const THICKEST: f32 = 800_000.0;
/// The side of a square of grass, in metres. sow.glsl has the same number, and the same share of undercoat.
const SOD: f32 = 4.0;
const UNDERCOAT: f32 = 0.4;

crate::settings! {
    #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
    pub struct GrassSettings {
        /// Near the eye, where the ground suits it.
        density: f32 = 130.0, "Blades", 0.0 to 300.0 by 5.0 "/m²";
        /// Of the tallest blades. The shortest are two fifths of that.
        height: f32 = 0.6, "Height", 0.05 to 2.0 by 0.05 "m";
        /// About how wide a clump is.
        clump: f32 = 1.2, "Clumps", 0.2 to 5.0 by 0.1 "m";
        /// From green to the colour of straw. Dry ground adds to it.
        dryness: f32 = 0.0, "Dryness", 0.0 to 1.0 by 0.05 "";
        /// Blades thin to an eighth by here, and those that are left are widened.
        draw_distance: f32 = 48.0, "Draw distance", 5.0 to 80.0 by 1.0 "m";
        /// The time in which trampled grass gets half of the way back up.
        trample_recovery: f32 = 6.0, "Trample recovery", 0.1 to 60.0 by 0.1 "s";
        /// Short, leaning blades between the tall ones.
        undercoat: bool = true, "Undercoat";
        /// Blades that are seen edge-on are turned toward the eye.
        view_facing: bool = true, "Widen edge-on blades";
        /// The ground under grass takes its colour, however far off.
        ground_tint: bool = true, "Tint the ground";
        /// In drifts, low down.
        clover: bool = true, "Clover";
        /// In drifts of one colour each.
        flowers: bool = true, "Flowers";
    }
}

/// A run of one square's blades. However many of them are taken from the first on, they are evenly spread.
#[derive(Clone, Debug)]
pub struct Tuft {
    /// Counted from the origin.
    pub sod: IVec2,
    pub first_blade: usize,
    /// Among the meadow's.
    pub prints: Range<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Meadow {
    pub settings: GrassSettings,
    pub eye: Vec3,
    /// The nearest first.
    pub tufts: Vec<Tuft>,
    pub prints: Vec<Print>,
}

impl GrassSettings {
    /// With the undercoat, whether or not that shows, so that switching it moves no other blade.
    pub fn blades_a_sod(&self) -> f32 {
        self.density * SOD * SOD / (1.0 - UNDERCOAT)
    }

    /// The share of the blades that is kept so far from the eye.
    fn kept(&self, away: f32) -> f32 {
        (self.draw_distance / 4.0 / away).powf(1.5).min(1.0)
    }
}

impl Meadow {
    /// `turf` lies over the terrain, and is 0 where no grass grows.
    pub fn in_sight(
        sight: &Frustum,
        terrain: &Terrain,
        turf: &Grid<u8>,
        settings: GrassSettings,
        trail: &Trail,
    ) -> Self {
        let settings = GrassSettings {
            draw_distance: settings.draw_distance.min((THICKEST / settings.density).sqrt()),
            ..settings
        };
        let eye = sight.eye;
        let mut sods = Vec::new();
        let around = Area::at(eye.xz()).grown(settings.draw_distance).within(terrain.area);
        if settings.density == 0.0 {
            return Self { settings, ..Self::default() };
        }
        let [first, last] = [around.min, around.max].map(|corner| (corner / SOD).floor().as_ivec2());
        for sod in (first.y..=last.y).flat_map(|z| (first.x..=last.x).map(move |x| IVec2::new(x, z))) {
            let area = area_of(sod);
            // Between its corners and its middle, the ground may bulge by a metre.
            let points = area.corners().into_iter().chain([area.point(Vec2::splat(0.5))]).map(|at| terrain.point(at));
            let bounds = Aabb::around(points).grown(settings.height.max(1.0));
            let away = eye.clamp(bounds.min, bounds.max).distance(eye);
            if away < settings.draw_distance && sight.touches(bounds) {
                let [columns, rows] = turf.span(terrain.area, area);
                let has_grass =
                    |row: usize| turf.values[row * turf.columns..][columns.clone()].iter().any(|&cover| cover > 0);
                sods.extend(rows.into_iter().any(has_grass).then_some((away, sod)));
            }
        }
        sods.sort_by(|a, b| a.0.total_cmp(&b.0));

        let near: Vec<_> = trail
            .prints()
            .map(|print| (print.area(), print))
            .filter(|(area, _)| !area.within(around).is_empty())
            .collect();
        let mut meadow = Self { settings, eye, ..Self::default() };
        for (away, sod) in sods {
            let first_print = meadow.prints.len();
            let own = area_of(sod).grown(settings.clump / 4.0);
            meadow.prints.extend(near.iter().filter(|(area, _)| !area.within(own).is_empty()).map(|&(_, print)| print));
            let blades = (0..(settings.blades_a_sod() * settings.kept(away)).ceil() as usize).step_by(TUFT_BLADES);
            meadow.tufts.extend(blades.map(|first_blade| Tuft {
                sod,
                first_blade,
                prints: first_print..meadow.prints.len(),
            }));
        }
        meadow.tufts.truncate(MAX_TUFTS);
        meadow
    }

    pub fn blades(&self) -> usize {
        self.tufts.len() * TUFT_BLADES
    }
}

fn area_of(sod: IVec2) -> Area {
    Area { min: sod.as_vec2() * SOD, max: (sod + 1).as_vec2() * SOD }
}

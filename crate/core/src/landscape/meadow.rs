//! The grass that one frame draws. The blades themselves are generated on the GPU, from their indices alone.

use std::ops::Range;

use glam::{IVec2, Vec2, Vec3};

use super::Area;

/// The number of blades that are drawn or culled together.
pub const TUFT_BLADES: usize = 128;
/// The fraction of the blades that is undercoat. grass_generate.glsl has the same number.
const UNDERCOAT: f32 = 0.4;

crate::settings! {
    /// How dense and tall the grass is, and what grows among it.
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

/// A run of one tile's blades. Any prefix of a tile's blades is evenly spread.
#[derive(Clone, Debug)]
pub struct Tuft {
    /// The tile's coordinates, counted from the origin.
    pub tile: IVec2,
    /// The index of its first blade within the tile.
    pub first_blade: usize,
    /// The range of [`Meadow::marks`] that touch the tile.
    pub marks: Range<usize>,
}

/// A capsule of flattened grass: one stretch of a body's path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TrampleMark {
    /// Where the stretch starts and ends.
    pub ends: [Vec2; 2],
    /// The radius of the body.
    pub radius: f32,
    /// How flat the grass lies: from 1 under the body to 0 once it has recovered.
    pub flatness: f32,
}

/// The tufts of grass that a camera draws.
#[derive(Clone, Debug, Default)]
pub struct Meadow {
    /// The settings, with the draw distance shortened if the grass is very dense.
    pub settings: GrassSettings,
    /// The point that the blades thin away from.
    pub eye: Vec3,
    /// The tufts, nearest first.
    pub tufts: Vec<Tuft>,
    /// The trample marks that the tufts refer to.
    pub marks: Vec<TrampleMark>,
}

impl GrassSettings {
    /// The blades of a tile at full density. It counts the undercoat even while that is off, so that switching it moves
    /// no other blade.
    pub fn blades_per_tile(&self) -> f32 {
        self.density * Tuft::TILE_SIZE * Tuft::TILE_SIZE / (1.0 - UNDERCOAT)
    }
}

impl Tuft {
    /// The side of a tile of grass, in metres. grass_generate.glsl has the same number.
    pub(crate) const TILE_SIZE: f32 = 4.0;
}

impl TrampleMark {
    /// All the ground that it affects. grass_generate.glsl has the same margin.
    pub fn area(&self) -> Area {
        Area::from_point(self.ends[0]).union(Area::from_point(self.ends[1])).grown(self.radius * 1.6)
    }
}

impl Meadow {
    /// The number of blades in all the tufts.
    pub fn blade_count(&self) -> usize {
        self.tufts.len() * TUFT_BLADES
    }
}

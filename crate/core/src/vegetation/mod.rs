//! Plants a terrain by rules.
//!
//! A [`Terrain`] is baked into [`Maps`]. A [`Field`] places a [`Biome`] on them, tile by tile, and says of each
//! plant whether a camera draws it. Points on the ground are `(x, z)` in metres, with north at −z.

mod area;
mod biome;
mod candidates;
mod cover;
mod cull;
mod discs;
mod field;
mod generate;
mod grass;
mod grid;
mod habitat;
mod maps;
mod mask;
mod patches;
mod placing;
pub mod rng;
mod terrain;
mod trail;
mod water;
mod weather;
mod why;

pub use area::Area;
pub use biome::{Biome, Form, MAX_SPECIES, MAX_VARIANTS, Species, SpeciesSettings};
pub use cover::Cover;
pub use cull::{Frustum, LODS, Reach, Verdict};
pub use field::{Field, MAX_PLANTS, Planting, Stand, Tiling};
pub use generate::{GeneratorSettings, Valley};
pub use grass::{GrassSettings, Meadow, TUFT_BLADES, Tuft};
pub use grid::Grid;
pub use habitat::{Channel, Habitat, PatchSettings, Rule};
pub use maps::{ClimateSettings, GeologySettings, Map, Maps, NO_SHORE};
pub use mask::{Dab, DensityMask};
pub use patches::{PATCH_CELLS, Patch, PatchTree};
pub use placing::Plant;
pub use terrain::Terrain;
pub use trail::{Print, Trail};
pub use water::{River, Water};
pub use weather::{BONES_PER_INSTANCE, WeatherSettings, Wind};
pub use why::{Barren, Cause, Factor};

/// From 0 at `from` to 1 at `to`, and level at both.
pub fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let along = ((value - from) / (to - from)).clamp(0.0, 1.0);
    along * along * (3.0 - 2.0 * along)
}

/// A name without its letter case, spaces and punctuation.
pub fn loosely(name: &str) -> String {
    name.chars().filter(|each| each.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

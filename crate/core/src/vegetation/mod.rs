//! Plants a terrain by rules.
//!
//! A [`Terrain`](crate::landscape::Terrain) is baked into [`Maps`]. A [`Field`] places a [`Biome`] on them, tile by
//! tile, and says of each plant whether a camera draws it. Points on the ground are `(x, z)` in metres, with north at
//! −z.

mod biome;
mod candidates;
mod clearings;
mod cull;
mod disc_grid;
mod explain;
mod field;
mod generate;
mod grass;
mod ground_cover;
mod habitat;
mod maps;
mod mask;
mod placing;
mod trail;
mod water;
mod weather;

pub use biome::{Biome, Form, MAX_SPECIES, Species, SpeciesSettings};
pub use clearings::{Clearing, Clearings};
pub use cull::{CullParams, LOD_COUNT, Verdict};
pub use explain::{Cause, Factor, NoPlantsReason};
pub use field::{Field, MAX_PLANTS, Planting, Tiling};
pub use generate::{GeneratorSettings, Valley};
pub use ground_cover::GroundCover;
pub use habitat::{Channel, Habitat, PatchSettings, Rule};
pub use maps::{ClimateSettings, GeologySettings, MAX_SHORE_DISTANCE, Map, Maps};
pub use mask::{Dab, DensityMask};
pub use trail::Trail;
pub use water::{River, Water};
pub use weather::WeatherSettings;

/// A name without its letter case, spaces and punctuation.
pub fn normalize_name(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

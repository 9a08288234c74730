//! A document on a terrain, with the maps, models, biome and mask that join it.

mod add;
pub mod biome;
mod geojson;
mod kits;
pub mod mask;
mod models;
mod open;
mod probe;
mod shapes;

pub use add::{Additions, add};
pub use open::{OpenOptions, open, reopen, sample_sources};
pub use probe::{Probe, TerrainSummary};

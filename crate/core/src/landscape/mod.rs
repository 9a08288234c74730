//! A terrain with its plants, grass and wind, as plain data that a renderer can draw.
//!
//! Points on the ground are `(x, z)` in metres, with north at −z.

mod area;
mod grid;
mod meadow;
mod patches;
mod plant;
mod terrain;
mod wind;

pub use area::Area;
pub use grid::Grid;
pub use meadow::{GrassSettings, Meadow, TUFT_BLADES, TrampleMark, Tuft};
pub use patches::{PATCH_CELLS, Patch, PatchTree};
pub use plant::{MAX_VARIANTS, Plant, Stand};
pub use terrain::Terrain;
pub use wind::{BONES_PER_INSTANCE, Wind};

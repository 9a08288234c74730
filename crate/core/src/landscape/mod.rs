//! A terrain with its plants, grass and wind, as plain data that a renderer can draw.
//!
//! Points on the ground are `(x, z)` in metres, with north at −z.
//!
//! ```
//! use cullery_core::glam::Vec2;
//! use cullery_core::landscape::{Grid, Terrain};
//!
//! // A ramp of 100 m, centred on the origin, that rises by 10 m toward the east.
//! let terrain = Terrain::new(Grid::from_fn(11, 11, |column, _| column as f32), Vec2::splat(100.0));
//! assert_eq!(terrain.point(Vec2::ZERO).y, 5.0);
//! ```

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

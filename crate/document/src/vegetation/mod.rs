//! A terrain, and what is planted on it.

mod baked;
mod land;
mod looks;
mod models;
mod presets;
mod problems;
mod section;
mod stored_mask;

pub use baked::Baked;
pub use land::{ByteOrder, Encoding, Heightmap, Reading, TerrainAssets};
pub use looks::Looks;
pub use models::{Library, Model, enlist, stem};
pub use presets::{Preset, fitted, meadow, typical};
pub use problems::{describe, problems};
pub use section::{Ground, ModelFile, OwnMap, VegetationSection};

use crate::{Document, Invalid};

pub const NO_TERRAIN: Invalid = Invalid::Refused("That needs a terrain.");

impl Document {
    /// Gives a terrain its first maps. Any other document stays as it is.
    pub fn with_maps(mut self, progress: impl FnMut(f32)) -> Self {
        self.baked = self.terrain().ok().map(|(land, section)| Baked::new(land, &section.ground, progress));
        self
    }

    pub fn terrain(&self) -> Result<(&TerrainAssets, &VegetationSection), Invalid> {
        self.land.as_deref().zip(self.work.vegetation.as_ref()).ok_or(NO_TERRAIN)
    }
}

//! A terrain, and what is planted on it.

mod assets;
mod baked;
mod clearings;
mod coordinates;
mod models;
mod presets;
mod problems;
mod rivers;
mod stored;
mod stored_mask;
mod textures;
mod validation;
mod work;

pub use assets::{Assets, Images};
pub use baked::Baked;
pub use clearings::{ClearingLayer, ClearingLayers, MAX_CLEARING_POINTS};
pub use coordinates::to_own_coordinates;
pub use models::Model;
pub(crate) use models::{ModelCache, insert_species, stem};
pub use presets::Preset;
pub(crate) use presets::{fit_to_extent, grass_habitat, typical_species};
pub(crate) use problems::describe;
pub use problems::find_problems;
pub use rivers::{MAX_RIVER_POINTS, lay_river, usual_depth};
pub use stored::Stored;
pub use work::{Ground, ModelFile, UserMap, Work};

pub type Document = cullery_document::Document<Assets, Work>;

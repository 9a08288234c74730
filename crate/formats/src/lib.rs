//! Bytes to assets and back. It knows no workspace. Internal to Cullery: nothing here is a stable interface.

mod alpha;
pub mod archive;
pub mod builds;
mod error;
pub mod gltf;
pub mod heightmap;
pub mod identify;
pub mod json;
pub mod limits;
pub mod names;
pub mod plugin;
pub mod png_image;
pub mod project;
mod rgba;
pub mod signature;
pub mod sources;
mod summary;
pub mod text;
pub mod versioned;

pub use alpha::media_type;
pub use error::{Error, Result};
pub use rgba::Rgba;
pub use sources::{SourceFile, Sources, mistaken_for_model};
pub use summary::ModelSummary;

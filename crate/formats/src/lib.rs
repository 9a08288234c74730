//! Bytes to documents and back. Internal to Cullery: nothing here is a stable interface.

mod alpha;
pub mod archive;
pub mod builds;
mod clips;
mod error;
pub mod export;
pub mod gltf;
mod json;
pub mod level;
mod limits;
pub mod masks;
pub mod model;
pub mod nexo;
pub mod picture;
pub mod placements;
pub mod plugin;
pub mod project;
mod rgba;
pub mod settlement;
mod signature;
mod sources;
mod summary;
pub mod terrain;
mod text;
pub mod venue;
mod versioned;

pub use alpha::media_type;
pub use error::{Error, Result};
pub use limits::MAX_FILE_BYTES;
pub use rgba::Rgba;
pub use sources::{SourceFile, Sources, mistaken_for_model};
pub use summary::{BuildSummary, Summary};

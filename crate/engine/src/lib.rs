//! The editor, the renderer and the computations as one wasm module. Internal to Cullery: nothing
//! here is a stable interface.
//!
//! These are bindings and nothing more. A `Uint8Array` is a value in `cullery_document::transfer`'s encoding.

mod body;
mod detail;
mod editor;
mod furniture;
mod jobs;
mod level;
mod plot;
mod rays;
mod rooms;
mod samples;
#[cfg(target_arch = "wasm32")]
mod stage;
mod throng;
mod vegetation;
mod venue;

pub use editor::{Editor, forms};
pub use jobs::{auto, bake, check, check_furniture, check_level, make_kit, survey};
pub use level::Level;
pub use plot::Plot;
pub use rays::RayCaster;
pub use samples::{character, dungeon, house, town, valley};
pub use throng::{Specimen, Throng, govern};
pub use venue::Venue;

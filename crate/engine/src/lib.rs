//! The editor, the renderer and the computations as one wasm module. Internal to Cullery: nothing
//! here is a stable interface.
//!
//! These are bindings and nothing more. A `Uint8Array` is a value in `cullery_document::transfer`'s encoding.

mod editor;
mod jobs;
mod rays;
#[cfg(target_arch = "wasm32")]
mod stage;

pub use editor::{Editor, forms};
pub use jobs::{auto, check, sample};
pub use rays::RayCaster;

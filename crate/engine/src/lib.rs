//! The long computations, and each system with no editor on it, as one wasm module. Internal to Cullery: nothing here
//! is a stable interface.
//!
//! These are bindings and nothing more. A `Uint8Array` is a value in `cullery_document::transfer`'s encoding.

mod crowd;
mod jobs;
mod level;
mod plot;
mod rays;
mod shot;
mod throng;
mod venue;

pub use crowd::Crowd;
use cullery_editor::Forms;
pub use jobs::{auto, bake, check, check_furniture, check_level, make_kit, survey};
pub use level::Level;
pub use plot::Plot;
pub use rays::RayCaster;
pub use throng::{Specimen, Throng, govern};
use tsify::{Ts, Tsify};
pub use venue::Build;
use wasm_bindgen::prelude::*;

/// The build writes these down, for the studio's forms and the manual.
#[wasm_bindgen]
pub fn forms() -> Result<Ts<Forms>, JsError> {
    Ok(Forms::default().into_ts()?)
}

/// A question that offers the one of `known` that `word` is probably a misspelling of. Empty if there is none.
#[wasm_bindgen(js_name = didYouMean)]
pub fn did_you_mean(word: &str, known: Vec<String>) -> String {
    cullery_document::did_you_mean(word, known.iter().map(String::as_str))
}

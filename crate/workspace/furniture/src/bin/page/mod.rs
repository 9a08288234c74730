//! What both of the page's modules export.

use cullery_furniture::Furniture;
use cullery_furniture::editor::Listing;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

cullery_bindings::viewer_module!(Furniture);

#[wasm_bindgen]
impl Editor {
    /// The outliner's rows for a search.
    pub fn list(&self, search: &str) -> Result<Ts<Listing>, JsError> {
        Ok(self.0.workspace().list(search).into_ts()?)
    }
}

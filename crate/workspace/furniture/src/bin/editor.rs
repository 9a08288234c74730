//! furniture.wasm: the editor and the sample, with what is too large or changes too often for the state.
#![no_main]

use cullery_furniture::Furniture;
use cullery_furniture::editor::{Listing, Ticks};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

cullery_bindings::editor_module!(Furniture);

#[wasm_bindgen]
impl Editor {
    /// What the server's last ticks cost and sent.
    pub fn ticks(&self) -> Result<Ts<Ticks>, JsError> {
        Ok(self.0.workspace().ticks().into_ts()?)
    }

    /// The outliner's rows for a search.
    pub fn list(&self, search: &str) -> Result<Ts<Listing>, JsError> {
        Ok(self.0.workspace().list(search).into_ts()?)
    }
}

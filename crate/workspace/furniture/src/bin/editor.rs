//! furniture.wasm: the editor and the renderer, with the sample and what only the studio asks for.
#![no_main]

mod page;

use cullery_furniture::Furniture;
use cullery_furniture::editor::Ticks;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::page::Editor;

cullery_bindings::studio_bindings!(Furniture);
cullery_bindings::job_bindings!();

#[wasm_bindgen]
impl Editor {
    /// What the server's last ticks cost and sent.
    pub fn ticks(&self) -> Result<Ts<Ticks>, JsError> {
        Ok(self.0.workspace().ticks().into_ts()?)
    }
}

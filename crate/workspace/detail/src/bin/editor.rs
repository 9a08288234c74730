//! detail.wasm: the editor and the renderer, with the sample and what only the studio asks for.
#![no_main]

mod page;

use cullery_detail::Detail;
use cullery_detail::editor::LoadPlot;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::page::Editor;

cullery_bindings::studio_bindings!(Detail);
cullery_bindings::job_bindings!();

#[wasm_bindgen]
impl Editor {
    #[wasm_bindgen(js_name = loadPlot)]
    pub fn load_plot(&self) -> Result<Ts<LoadPlot>, JsError> {
        Ok(self.0.workspace().load_plot().into_ts()?)
    }

    #[wasm_bindgen(js_name = modelNames)]
    pub fn model_names(&self) -> Vec<String> {
        self.0.document().assets.scene.authored.iter().map(|model| model.name.clone()).collect()
    }
}

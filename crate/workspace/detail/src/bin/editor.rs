//! detail.wasm: the Detail workspace's editor and sample, with what is too large or changes too often for its state.
#![no_main]

use cullery_detail::Detail;
use cullery_detail::editor::{DetailListing, LoadPlot};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

cullery_bindings::editor_module!(Detail, cullery_render::Renderer::with_outdoors);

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

    #[wasm_bindgen(js_name = listObjects)]
    pub fn list_objects(&self, search: &str) -> Result<Ts<DetailListing>, JsError> {
        Ok(self.0.workspace().list_objects(search).into_ts()?)
    }
}

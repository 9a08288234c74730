//! What both of the page's modules export.

use cullery_detail::Detail;
use cullery_detail::editor::DetailListing;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

cullery_bindings::viewer_module!(Detail, cullery_render::Renderer::with_outdoors);

#[wasm_bindgen]
impl Editor {
    #[wasm_bindgen(js_name = listObjects)]
    pub fn list_objects(&self, search: &str) -> Result<Ts<DetailListing>, JsError> {
        Ok(self.0.workspace().list_objects(search).into_ts()?)
    }
}

//! What both of the page's modules export.

use cullery_rooms::Rooms;
use cullery_rooms::editor::{LayoutList, ObjectList};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

cullery_bindings::viewer_module!(Rooms);

#[wasm_bindgen]
impl Editor {
    #[wasm_bindgen(js_name = listLayout)]
    pub fn list_layout(&self) -> Result<Ts<LayoutList>, JsError> {
        Ok(self.0.workspace().list_layout().into_ts()?)
    }

    #[wasm_bindgen(js_name = listObjects)]
    pub fn list_objects(&self, search: &str) -> Result<Ts<ObjectList>, JsError> {
        Ok(self.0.workspace().list_objects(search).into_ts()?)
    }
}

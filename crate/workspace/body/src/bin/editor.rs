//! body.wasm: the editor and the renderer, with the sample and what only the studio asks for.
#![no_main]

mod page;

use cullery_body::Body;
use wasm_bindgen::prelude::*;

use crate::page::Editor;

cullery_bindings::studio_bindings!(Body);

#[wasm_bindgen]
impl Editor {
    /// The RGBA of the last check's before and after image. Its size is in the state.
    #[wasm_bindgen(js_name = checkImage, unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn check_image(&self) -> Vec<u8> {
        self.0.workspace().check_image().map(|image| image.rgba.clone()).unwrap_or_default()
    }
}

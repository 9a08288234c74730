//! body.wasm: the editor, the renderer and the sample.
#![no_main]

use cullery_body::Body;
use wasm_bindgen::prelude::*;

cullery_bindings::editor_module!(Body);

#[wasm_bindgen]
impl Editor {
    /// The RGBA of the last check's before and after image. Its size is in the state.
    #[wasm_bindgen(js_name = checkImage, unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn check_image(&self) -> Vec<u8> {
        self.0.workspace().check_image().map(|image| image.rgba.clone()).unwrap_or_default()
    }

    /// Seconds into the current clip.
    pub fn time(&self) -> f32 {
        self.0.workspace().time()
    }
}

//! What both of the page's modules export.

use cullery_body::Body;
use wasm_bindgen::prelude::*;

cullery_bindings::viewer_module!(Body);
// A viewer runs Auto on a model that has no masks.
cullery_bindings::job_bindings!();

#[wasm_bindgen]
impl Editor {
    /// Seconds into the current clip.
    pub fn time(&self) -> f32 {
        self.0.workspace().time()
    }
}

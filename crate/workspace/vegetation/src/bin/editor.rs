//! vegetation.wasm: the editor, the renderer and the sample.
#![no_main]

use cullery_vegetation::Vegetation;
use wasm_bindgen::prelude::*;

cullery_bindings::editor_module!(Vegetation, cullery_render::Renderer::with_outdoors);

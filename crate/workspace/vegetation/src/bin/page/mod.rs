//! What both of the page's modules export.

use cullery_vegetation::Vegetation;
use wasm_bindgen::prelude::*;

cullery_bindings::viewer_module!(Vegetation, cullery_render::Renderer::with_outdoors);

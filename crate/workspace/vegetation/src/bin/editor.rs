//! vegetation.wasm: the editor and the renderer, with the sample and what only the studio asks for.
#![no_main]

mod page;

use cullery_vegetation::Vegetation;
use wasm_bindgen::prelude::*;

use crate::page::Editor;

cullery_bindings::studio_bindings!(Vegetation);
cullery_bindings::job_bindings!();

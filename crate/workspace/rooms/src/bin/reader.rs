//! rooms-reader.wasm: opens a GLB, and does nothing else.
#![no_main]

use cullery_rooms::Rooms;
use wasm_bindgen::prelude::*;

cullery_bindings::reader_module!(Rooms);

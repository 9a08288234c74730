//! rooms-viewer.wasm: the editor and the renderer, for a page that shows a file.
#![no_main]

mod page;

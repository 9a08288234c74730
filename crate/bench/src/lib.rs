//! The code that ships, behind bindings that only the benchmark calls.

mod rays;
mod terrain;
mod throng;
mod voxels;

use cullery_furniture::Furniture;
use cullery_vegetation::Vegetation;
use wasm_bindgen::prelude::*;

cullery_bindings::asset_bindings!(Vegetation);

/// `missingPage` for a build. That of `asset_bindings!` is for a terrain.
#[wasm_bindgen(js_name = missingBuildPage)]
pub fn missing_build_page(message: &[u8]) -> Option<Vec<f64>> {
    cullery_bindings::missing_page::<Furniture>(message)
}

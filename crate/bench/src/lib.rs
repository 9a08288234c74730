//! The code that ships, behind bindings that only the benchmark calls.

mod rays;
mod terrain;
mod throng;
mod voxels;

use cullery_document::{Workspace, transfer};
use cullery_furniture::Furniture;
use cullery_vegetation::Vegetation;
use wasm_bindgen::prelude::*;

cullery_bindings::asset_bindings!(Vegetation);

/// What `missingAsset` is for a terrain, for a build.
#[wasm_bindgen(js_name = missingBuildAsset)]
pub fn missing_build_asset(message: &[u8]) -> Option<f64> {
    transfer::missing_asset::<<Furniture as Workspace>::Assets>(message).map(|id| id as f64)
}

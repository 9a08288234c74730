//! Work for the worker: each is a pure function of its arguments.

use cullery_core::body;
use cullery_document::{Document, transfer};
use js_sys::Function;
use wasm_bindgen::prelude::*;

/// The document of the built-in character.
#[wasm_bindgen]
pub fn sample() -> Result<Vec<u8>, JsError> {
    Ok(transfer::encode(&Document::new("Mannequin.glb", cullery_samples::character(), Vec::new()))?)
}

/// The masks that the probes find at rest, with the user's morphs.
#[wasm_bindgen]
pub fn probe(
    document: &[u8],
    #[wasm_bindgen(unchecked_param_type = "(done: number) => void")] progress: &Function,
) -> Result<Vec<u8>, JsError> {
    let document: Document = transfer::decode(document)?;
    let (section, report) = (&document.work.body, |done: f32| _ = progress.call1(&JsValue::NULL, &done.into()));
    Ok(transfer::encode(&body::probe(&document.scene, &document.pose(None), &section.outfit, &section.probes, report))?)
}

//! Work for the worker: each is a pure function of its arguments.

use cullery_core::body::Moment;
use cullery_document::{Document, SAMPLE_NAME, transfer};
use js_sys::Function;
use wasm_bindgen::prelude::*;

/// The document of the built-in character.
#[wasm_bindgen]
pub fn sample() -> Result<Vec<u8>, JsError> {
    Ok(transfer::encode(&Document::new(SAMPLE_NAME, cullery_samples::character(), Vec::new()))?)
}

/// The masks that Auto finds.
#[wasm_bindgen]
pub fn auto(
    input: &[u8],
    #[wasm_bindgen(unchecked_param_type = "(done: number) => void")] progress: &Function,
) -> Result<Vec<u8>, JsError> {
    let (document, moment): (Document, Moment) = transfer::decode(input)?;
    Ok(transfer::encode(&document.auto(&moment, reporter(progress)))?)
}

/// The faults in a document's masks, and the work that they are about.
#[wasm_bindgen]
pub fn check(
    document: &[u8],
    #[wasm_bindgen(unchecked_param_type = "(done: number) => void")] progress: &Function,
) -> Result<Vec<u8>, JsError> {
    let document: Document = transfer::decode(document)?;
    Ok(transfer::encode(&(document.check(reporter(progress)), &document.work))?)
}

fn reporter(progress: &Function) -> impl FnMut(f32) {
    |done| _ = progress.call1(&JsValue::NULL, &done.into())
}

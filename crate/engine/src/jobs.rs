//! Work for the worker: each is a pure function of its arguments.

use cullery_core::body::Moment;
use cullery_document::vegetation::{Baked, Ground, Land};
use cullery_document::{Document, transfer};
use cullery_editor::{CheckJob, KitJob, Surveyed};
use js_sys::Function;
use wasm_bindgen::prelude::*;

use crate::level::{NO_LEVEL, NO_SURFACES};
use crate::venue::NO_BUILD;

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

/// The problems of a level, from what an editor's `beginSurvey` gave.
#[wasm_bindgen]
pub fn survey(input: &[u8]) -> Result<Vec<u8>, JsError> {
    let (document, version, with_heat): (Document, u32, bool) = transfer::decode(input)?;
    Ok(transfer::encode(&Surveyed::of(&document, version, with_heat).ok_or(NO_LEVEL)?)?)
}

/// What vanishes in plain sight in a level, from what an editor's `levelSnapshot` gave.
#[wasm_bindgen(js_name = checkLevel)]
pub fn check_level(
    document: &[u8],
    #[wasm_bindgen(unchecked_param_type = "(done: number) => void")] progress: &Function,
) -> Result<Vec<u8>, JsError> {
    let document: Document = transfer::decode(document)?;
    let (level, section) = document.level().ok_or(NO_LEVEL)?;
    Ok(transfer::encode(&level.check(&section.settings, reporter(progress)).ok_or(NO_SURFACES)?)?)
}

/// The mis-culls in a build, from what an editor's `beginFurnitureCheck` gave.
#[wasm_bindgen(js_name = checkFurniture)]
pub fn check_furniture(
    input: &[u8],
    #[wasm_bindgen(unchecked_param_type = "(done: number) => void")] progress: &Function,
) -> Result<Vec<u8>, JsError> {
    let (document, job): (Document, CheckJob) = transfer::decode(input)?;
    Ok(transfer::encode(&(&job, job.run(&document, reporter(progress)).ok_or(NO_BUILD)?))?)
}

/// A terrain's maps, from what an editor's `beginBake` gave.
#[wasm_bindgen]
pub fn bake(
    input: &[u8],
    #[wasm_bindgen(unchecked_param_type = "(done: number) => void")] progress: &Function,
) -> Result<Vec<u8>, JsError> {
    let (land, ground): (Land, Ground) = transfer::decode(input)?;
    Ok(transfer::encode(&Baked::new(&land, &ground, reporter(progress)))?)
}

/// A settlement's proxies, from what an editor's `beginKit` gave.
#[wasm_bindgen(js_name = makeKit)]
pub fn make_kit(
    input: &[u8],
    #[wasm_bindgen(unchecked_param_type = "(done: number) => void")] progress: &Function,
) -> Result<Vec<u8>, JsError> {
    let (job, settlement, before): (KitJob, _, _) = transfer::decode(input)?;
    Ok(transfer::encode(&(&job, job.run(&settlement, before, reporter(progress))))?)
}

fn reporter(progress: &Function) -> impl FnMut(f32) {
    |done| _ = progress.call1(&JsValue::NULL, &done.into())
}

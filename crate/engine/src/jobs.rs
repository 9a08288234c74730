//! Work for the worker: each is a pure function of its arguments.

use cullery_core::body::Moment;
use cullery_document::vegetation::{Baked, Ground, TerrainAssets};
use cullery_document::{Document, Invalid, Work, transfer};
use cullery_editor::{CheckJob, LodSetJob, Surveyed};
use js_sys::Function;
use wasm_bindgen::prelude::*;

const NO_SURFACES: Invalid = Invalid::Refused("The check cannot run, since the file holds no meshes.");
const NO_ROOMS: Invalid =
    Invalid::Refused("Nothing was checked, since the level has no room that a player can stand in.");

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(extends = Function, typescript_type = "(done: number) => void")]
    pub type Progress;
}

impl Progress {
    pub(crate) fn reporter(&self) -> impl FnMut(f32) {
        |done| _ = self.call1(&JsValue::NULL, &done.into())
    }
}

/// The masks that Auto finds.
#[wasm_bindgen]
pub fn auto(input: &[u8], progress: &Progress) -> Result<Vec<u8>, JsError> {
    let (document, moment): (Document, Moment) = transfer::decode(input)?;
    Ok(transfer::encode(&document.auto(&moment, progress.reporter()))?)
}

/// The faults in a document's masks, and the work that they are about.
#[wasm_bindgen]
pub fn check(document: &[u8], progress: &Progress) -> Result<Vec<u8>, JsError> {
    let document: Document = transfer::decode(document)?;
    Ok(transfer::encode(&(document.check(progress.reporter()), &document.work))?)
}

/// What an editor's `levelSnapshot` gave, with its work as it is now.
fn edited(level: &[u8], work: Work) -> Result<Document, JsError> {
    let mut document: Document = transfer::decode(level)?;
    document.work = work;
    Ok(document)
}

/// The problems of a level, from what an editor's `beginSurvey` gave.
#[wasm_bindgen]
pub fn survey(level: &[u8], input: &[u8]) -> Result<Vec<u8>, JsError> {
    let (work, version, with_heat) = transfer::decode(input)?;
    Ok(transfer::encode(&Surveyed::of(&edited(level, work)?, version, with_heat)?)?)
}

/// What vanishes in plain sight in a level, from what an editor's `beginLevelCheck` gave.
#[wasm_bindgen(js_name = checkLevel)]
pub fn check_level(level: &[u8], input: &[u8], progress: &Progress) -> Result<Vec<u8>, JsError> {
    let document = edited(level, transfer::decode(input)?)?;
    let (level, section) = document.level()?;
    let checked = level.check(&section.settings, progress.reporter()).ok_or(NO_SURFACES)?;
    if checked.rooms == 0 {
        return Err(NO_ROOMS.into());
    }
    Ok(transfer::encode(&checked)?)
}

/// The mis-culls in a build, from what an editor's `beginFurnitureCheck` gave.
#[wasm_bindgen(js_name = checkFurniture)]
pub fn check_furniture(input: &[u8], progress: &Progress) -> Result<Vec<u8>, JsError> {
    let (document, job): (Document, CheckJob) = transfer::decode(input)?;
    Ok(transfer::encode(&(&job, job.run(&document, progress.reporter())?))?)
}

/// A terrain's maps, from what an editor's `beginBake` gave.
#[wasm_bindgen]
pub fn bake(input: &[u8], progress: &Progress) -> Result<Vec<u8>, JsError> {
    let (land, ground): (TerrainAssets, Ground) = transfer::decode(input)?;
    Ok(transfer::encode(&Baked::new(&land, &ground, progress.reporter()))?)
}

/// A settlement's proxies, from what an editor's `beginKit` gave.
#[wasm_bindgen(js_name = makeKit)]
pub fn make_kit(input: &[u8], progress: &Progress) -> Result<Vec<u8>, JsError> {
    let (job, settlement, before): (LodSetJob, _, _) = transfer::decode(input)?;
    Ok(transfer::encode(&(&job, job.run(&settlement, before, progress.reporter())))?)
}

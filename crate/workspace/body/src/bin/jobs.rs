//! body-jobs.wasm: the files, jobs and exports, with what the command and the API report of them.
#![no_main]

use cullery_bindings::jobs::{document_of, output_of};
use cullery_bindings::{about, from_js, to_js};
use cullery_body::Body;
use cullery_body::document::{self, CheckReport, Description};
use cullery_body::files::masks::textures;
use cullery_body::jobs::Output;
use cullery_core::problem::Problem;
use cullery_formats::{ModelSummary, Sources, gltf, png_image};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

cullery_bindings::jobs_module!(Body);
cullery_bindings::shard_bindings!(Body);

#[derive(Serialize, Tsify)]
pub struct ImportReport {
    /// How many masks were replaced.
    count: usize,
    problems: Vec<Problem>,
}

#[wasm_bindgen(unchecked_return_type = "ModelSummary")]
pub fn summarise(document: &[u8]) -> Result<JsValue, JsError> {
    let document = document_of::<Body>(document)?;
    to_js(&ModelSummary::of(&document.assets.unsplit_scene(), document.notices))
}

#[wasm_bindgen(unchecked_return_type = "Description")]
pub fn describe(document: &[u8]) -> Result<JsValue, JsError> {
    to_js(&Description::of(&document_of::<Body>(document)?))
}

#[wasm_bindgen(js_name = hiddenTriangles, unchecked_return_type = "HiddenTriangles[]")]
pub fn hidden_triangles(document: &[u8]) -> Result<JsValue, JsError> {
    to_js(&document::hidden_triangles(&document_of::<Body>(document)?))
}

fn check_report(result: &[u8]) -> Result<CheckReport, JsError> {
    let Output::Checked(report) = output_of::<Body>(result)? else { return Err(JsError::new("No check was run.")) };
    Ok(report)
}

/// What the result of a Check job found.
#[wasm_bindgen(js_name = describeCheck, unchecked_return_type = "FindingsState")]
pub fn describe_check(result: &[u8]) -> Result<JsValue, JsError> {
    let document = document_of::<Body>(result)?;
    to_js(&check_report(result)?.describe(&document.work, &document))
}

/// The before and after image in the result of a Check job, as a PNG.
#[wasm_bindgen(js_name = checkPng, unchecked_return_type = "Uint8Array<ArrayBuffer> | undefined")]
pub fn check_png(result: &[u8]) -> Result<Option<Vec<u8>>, JsError> {
    let report = check_report(result)?;
    Ok(report.image().map(|image| png_image::write_rgba([image.width as usize, image.height as usize], &image.rgba)))
}

/// What there is to say about the result of an ImportMasks job.
#[wasm_bindgen(js_name = describeImport, unchecked_return_type = "ImportReport")]
pub fn describe_import(result: &[u8]) -> Result<JsValue, JsError> {
    let Output::Imported(imported) = output_of::<Body>(result)? else {
        return Err(JsError::new("No masks were read."));
    };
    to_js(&ImportReport { count: imported.pairs.len(), problems: imported.problems })
}

/// Whether a file has animation and no mesh. A damaged one has not, and says why when it is opened.
#[wasm_bindgen(js_name = holdsOnlyClips)]
pub fn holds_only_clips(model: &[u8]) -> bool {
    gltf::holds_only_clips(model)
}

/// Whether a zip is one of mask textures, and not a project.
#[wasm_bindgen(js_name = holdsMaskTextures)]
pub fn holds_mask_textures(zip: &[u8]) -> bool {
    textures::is_zip_of_textures(zip)
}

/// Throws unless a model can be read, and has a mesh.
#[wasm_bindgen(js_name = checkModel)]
pub fn check_model(sources: JsValue) -> Result<(), JsError> {
    let sources: Sources = from_js(sources)?;
    gltf::read_model(&sources).map(drop).map_err(about(&sources.model.path))
}

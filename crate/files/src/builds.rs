//! Nexo's files and placements in, and both out again.

use cullery_core::problem::Problem;
use cullery_document::{Document, transfer};
use cullery_formats::{BuildSummary, SourceFile, Sources, nexo, placements, venue};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::about;

#[derive(Deserialize, Tsify)]
pub struct Loose(Vec<SourceFile>);

/// What joins a build.
#[derive(Deserialize, Tsify)]
pub struct Furnishings {
    /// Paths among the side files.
    bundles: Vec<String>,
    placements: Option<SourceFile>,
    /// Those that came of bundling.
    problems: Vec<Problem>,
}

#[derive(Serialize, Tsify)]
pub struct Bundle {
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    bytes: Vec<u8>,
    /// One for each file that is left out.
    problems: Vec<Problem>,
}

/// One zip of the YAML and the models among some files.
#[wasm_bindgen(js_name = bundleNexo)]
pub fn bundle_nexo(files: Ts<Loose>) -> Result<Ts<Bundle>, JsError> {
    let (bytes, problems) = nexo::bundle(&files.to_rust()?.0).map_err(about("What was dropped"))?;
    Ok(Bundle { bytes, problems }.into_ts()?)
}

#[wasm_bindgen]
pub fn furnish(document: &[u8], sources: Ts<Sources>, added: Ts<Furnishings>) -> Result<Vec<u8>, JsError> {
    let sources = sources.to_rust()?;
    let added = added.to_rust()?;
    let furnished = venue::furnish(transfer::decode(document)?, &sources, &added.bundles, added.placements.as_ref());
    let mut furnished = furnished.map_err(about(&sources.model.path))?;
    furnished.notices.splice(..0, added.problems);
    Ok(transfer::encode(&furnished)?)
}

#[wasm_bindgen(js_name = exportPlacements, unchecked_return_type = "Uint8Array<ArrayBuffer>")]
pub fn export_placements(document: &[u8]) -> Result<Vec<u8>, JsError> {
    let document: Document = transfer::decode(document)?;
    Ok(placements::write(&document.build()?.1.pieces)?)
}

#[wasm_bindgen(js_name = exportSettings)]
pub fn export_settings(document: &[u8]) -> Result<String, JsError> {
    let document: Document = transfer::decode(document)?;
    let (venue, section) = document.build()?;
    Ok(nexo::changes(&venue.catalogue, section))
}

/// Nothing, if the document is no build.
#[wasm_bindgen(js_name = summariseBuild)]
pub fn summarise_build(document: &[u8]) -> Result<Option<Ts<BuildSummary>>, JsError> {
    Ok(BuildSummary::of(&transfer::decode(document)?).map(|summary| summary.into_ts()).transpose()?)
}

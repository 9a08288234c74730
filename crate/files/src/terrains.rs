//! Heightmaps and what joins them in, and plants out.

use cullery_document::vegetation::Reading;
use cullery_document::{Document, transfer};
use cullery_formats::Sources;
use cullery_formats::terrain::{self, Additions, Export, Exported, Opening, Probe, TerrainSummary};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{Progress, about};

#[wasm_bindgen(js_name = isTerrain)]
pub fn is_terrain(name: &str, bytes: &[u8]) -> bool {
    terrain::is_terrain(name, bytes)
}

#[wasm_bindgen(js_name = probeTerrain)]
pub fn probe_terrain(sources: Ts<Sources>, reading: Ts<Reading>) -> Result<Ts<Probe>, JsError> {
    Ok(Probe::new(&sources.to_rust()?, reading.to_rust()?).into_ts()?)
}

#[wasm_bindgen(js_name = summariseTerrain)]
pub fn summarise_terrain(sources: Ts<Sources>, reading: Ts<Reading>) -> Result<Ts<TerrainSummary>, JsError> {
    let sources = sources.to_rust()?;
    Ok(TerrainSummary::read(&sources, reading.to_rust()?).map_err(about(&sources.model.path))?.into_ts()?)
}

/// Nothing, if the document is no terrain.
#[wasm_bindgen(js_name = summariseLand)]
pub fn summarise_land(document: &[u8]) -> Result<Option<Ts<TerrainSummary>>, JsError> {
    let Document { land, .. } = transfer::decode(document)?;
    Ok(land.map(|land| TerrainSummary::of(&land.heightmap).into_ts()).transpose()?)
}

/// Without `progress`, its maps are left for an export to bake.
#[wasm_bindgen(js_name = openTerrain)]
pub fn open_terrain(
    sources: Ts<Sources>,
    opening: Ts<Opening>,
    progress: Option<Progress>,
) -> Result<Vec<u8>, JsError> {
    let sources = sources.to_rust()?;
    let document = terrain::open(&sources, opening.to_rust()?).map_err(about(&sources.model.path))?;
    Ok(transfer::encode(&match progress {
        Some(progress) => document.with_maps(progress.reporter()),
        None => document,
    })?)
}

#[wasm_bindgen(js_name = addToTerrain)]
pub fn add_to_terrain(document: &[u8], sources: Ts<Sources>, added: Ts<Additions>) -> Result<Vec<u8>, JsError> {
    let sources = sources.to_rust()?;
    let document = terrain::add(transfer::decode(document)?, &sources, &added.to_rust()?);
    Ok(transfer::encode(&document.map_err(about(&sources.model.path))?)?)
}

#[wasm_bindgen(js_name = exportPlanting)]
pub fn export_planting(document: &[u8], request: Ts<Export>, progress: &Progress) -> Result<Ts<Exported>, JsError> {
    let document: Document = transfer::decode(document)?;
    Ok(terrain::export(&document, &request.to_rust()?, progress.reporter())
        .map_err(about(&document.model))?
        .into_ts()?)
}

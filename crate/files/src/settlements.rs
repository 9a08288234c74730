//! Settlements and what joins them in, and levels, proxies and policies out.

use cullery_document::detail::NO_SETTLEMENT;
use cullery_document::{Document, transfer};
use cullery_formats::Sources;
use cullery_formats::gltf::{self, Chained, Chaining};
use cullery_formats::settlement::{self, Supplies};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{Progress, about};

/// A model with nothing in it, for files to stand beside.
#[wasm_bindgen(js_name = bareModel, unchecked_return_type = "Uint8Array<ArrayBuffer>")]
pub fn bare_model() -> Vec<u8> {
    settlement::bare_model()
}

/// `files` are the side files that stand beside the model.
#[wasm_bindgen(js_name = openSettlement)]
pub fn open_settlement(sources: Ts<Sources>, files: Vec<String>, progress: &Progress) -> Result<Vec<u8>, JsError> {
    let sources = sources.to_rust()?;
    Ok(transfer::encode(&settlement::open(&sources, &files, progress.reporter()).map_err(about(&sources.model.path))?)?)
}

#[wasm_bindgen(js_name = addToSettlement)]
pub fn add_to_settlement(
    document: &[u8],
    sources: Ts<Sources>,
    added: Ts<Supplies>,
    progress: &Progress,
) -> Result<Vec<u8>, JsError> {
    let sources = sources.to_rust()?;
    let document = settlement::add(transfer::decode(document)?, &sources, &added.to_rust()?, progress.reporter());
    Ok(transfer::encode(&document.map_err(about(&sources.model.path))?)?)
}

/// The chains of any model.
#[wasm_bindgen]
pub fn chain(sources: Ts<Sources>, chaining: Ts<Chaining>, progress: &Progress) -> Result<Ts<Chained>, JsError> {
    let sources = sources.to_rust()?;
    Ok(gltf::chain(&sources, &chaining.to_rust()?, |_| None, progress.reporter())
        .map_err(about(&sources.model.path))?
        .into_ts()?)
}

#[wasm_bindgen(js_name = exportChains, unchecked_return_type = "Uint8Array<ArrayBuffer>")]
pub fn export_chains(document: &[u8], sources: Ts<Sources>, progress: &Progress) -> Result<Vec<u8>, JsError> {
    let document: Document = transfer::decode(document)?;
    let (own, section) = document.detail()?;
    Ok(settlement::levels(own, section, &sources.to_rust()?, progress.reporter()).map_err(about(&document.model))?.glb)
}

#[wasm_bindgen(js_name = exportProxies, unchecked_return_type = "Uint8Array<ArrayBuffer>")]
pub fn export_proxies(document: &[u8], progress: &Progress) -> Result<Vec<u8>, JsError> {
    let document = transfer::decode::<Document>(document)?.with_kit(progress.reporter());
    Ok(settlement::proxies(document.detail()?.0, document.kit.as_ref().ok_or(NO_SETTLEMENT)?))
}

#[wasm_bindgen(js_name = exportPolicy, unchecked_return_type = "Uint8Array<ArrayBuffer>")]
pub fn export_policy(document: &[u8]) -> Result<Vec<u8>, JsError> {
    let document: Document = transfer::decode(document)?;
    let (own, section) = document.detail()?;
    Ok(settlement::policy::write(&section.rules, own)?)
}

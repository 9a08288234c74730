//! Masks as files of their own.

use cullery_core::problem::Problem;
use cullery_document::{Document, transfer};
use cullery_formats::masks::textures::Textures;
use cullery_formats::masks::{Imported, TexelRule, json, textures};
use cullery_formats::{SourceFile, archive};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::about;

#[derive(Deserialize, Tsify)]
pub struct Files(Vec<SourceFile>);

#[derive(Serialize, Tsify)]
pub struct ImportedMasks {
    /// For the editor's `importMasks`.
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array")]
    masks: Vec<u8>,
    count: usize,
    problems: Vec<Problem>,
}

fn for_editor(Imported { pairs, masks, outfit, problems }: Imported) -> Result<Ts<ImportedMasks>, JsError> {
    Ok(ImportedMasks { count: pairs.len(), masks: transfer::encode(&(pairs, masks, outfit))?, problems }.into_ts()?)
}

#[wasm_bindgen(js_name = exportMaskJson, unchecked_return_type = "Uint8Array<ArrayBuffer>")]
pub fn export_mask_json(document: &[u8]) -> Result<Vec<u8>, JsError> {
    Ok(json::write(&transfer::decode(document)?))
}

#[wasm_bindgen(js_name = exportMaskTextures)]
pub fn export_mask_textures(document: &[u8], rule: Ts<TexelRule>, side: u32) -> Result<Ts<Textures>, JsError> {
    let document: Document = transfer::decode(document)?;
    Ok(textures::write(&document, rule.to_rust()?, side).map_err(about(&document.model))?.into_ts()?)
}

#[wasm_bindgen(js_name = importMaskJson)]
pub fn import_mask_json(document: &[u8], name: &str, bytes: &[u8]) -> Result<Ts<ImportedMasks>, JsError> {
    for_editor(json::read(&transfer::decode(document)?, bytes).map_err(about(name))?)
}

#[wasm_bindgen(js_name = importMaskTextures)]
pub fn import_mask_textures(
    document: &[u8],
    files: Ts<Files>,
    garment: Option<usize>,
    target: Option<usize>,
) -> Result<Ts<ImportedMasks>, JsError> {
    for_editor(textures::read(&transfer::decode(document)?, &files.to_rust()?.0, garment, target)?)
}

/// Whether a zip is one of mask textures, and not a project.
#[wasm_bindgen(js_name = holdsMaskTextures)]
pub fn holds_mask_textures(zip: &[u8]) -> bool {
    textures::is_zip_of_textures(zip)
}

#[wasm_bindgen(js_name = encodePng, unchecked_return_type = "Uint8Array<ArrayBuffer>")]
pub fn encode_png(width: usize, height: usize, rgba: &[u8]) -> Vec<u8> {
    cullery_formats::picture::write_rgba([width, height], rgba)
}

#[wasm_bindgen(unchecked_return_type = "Uint8Array<ArrayBuffer>")]
pub fn zip(files: Ts<Files>) -> Result<Vec<u8>, JsError> {
    Ok(archive::write(files.to_rust()?.0.iter().map(|file| (file.path.clone(), file.bytes.as_slice())))?)
}

//! Plugins in, and levels out.

use cullery_document::{Document, Invalid, transfer};
use cullery_formats::plugin::{self, Cell, CellSummary};
use cullery_formats::{Sources, gltf, level};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{Progress, about};

/// The cells of a plugin, with what its masters put in them.
#[wasm_bindgen]
pub struct Plugin(Vec<Cell>);

#[derive(Serialize, Tsify)]
pub struct Cells(Vec<CellSummary>);

#[wasm_bindgen]
impl Plugin {
    #[wasm_bindgen(constructor)]
    pub fn new(sources: Ts<Sources>) -> Result<Self, JsError> {
        let sources = sources.to_rust()?;
        Ok(Self(plugin::cells(&sources).map_err(about(&sources.model.path))?))
    }

    pub fn cells(&self) -> Result<Ts<Cells>, JsError> {
        Ok(Cells(self.0.iter().map(Cell::summary).collect()).into_ts()?)
    }

    /// The cell at a place in that list, as a model.
    pub fn extract(&self, cell: usize) -> Result<Ts<Sources>, JsError> {
        Ok(self.0.get(cell).ok_or(Invalid::Refused("There is no such cell."))?.to_sources()?.into_ts()?)
    }
}

#[wasm_bindgen(js_name = exportLevel, unchecked_return_type = "Uint8Array<ArrayBuffer>")]
pub fn export_level(document: &[u8], sources: Ts<Sources>) -> Result<Vec<u8>, JsError> {
    let document: Document = transfer::decode(document)?;
    gltf::write_level(&sources.to_rust()?, &document.scene, document.rooms()?).map_err(about(&document.model))
}

#[wasm_bindgen(js_name = exportVisibility, unchecked_return_type = "Uint8Array<ArrayBuffer>")]
pub fn export_visibility(document: &[u8], progress: &Progress) -> Result<Vec<u8>, JsError> {
    let document: Document = transfer::decode(document)?;
    Ok(level::visibility_json(&document.level()?.0, &document.site, progress.reporter())?)
}

#[wasm_bindgen(js_name = exportChanges, unchecked_return_type = "Uint8Array<ArrayBuffer>")]
pub fn export_changes(document: &[u8], sources: Ts<Sources>) -> Result<Vec<u8>, JsError> {
    let document: Document = transfer::decode(document)?;
    let cell = Cell::read(&sources.to_rust()?).map_err(about(&document.model))?;
    Ok(plugin::change_list(&cell, document.rooms()?)?)
}

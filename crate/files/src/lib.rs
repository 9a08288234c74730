//! files.wasm: what a file is and what it refers to, before any workspace reads it. Internal to Cullery: nothing here
//! is a stable interface.

mod shared_types;

use cullery_bindings::about;
use cullery_formats::identify::{self, FileKind};
use cullery_formats::project::{self, Project};
use cullery_formats::{SourceFile, archive, limits, names, sources};
use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[derive(Deserialize, Tsify)]
pub struct Files(Vec<SourceFile>);

#[wasm_bindgen(js_name = maxFileBytes)]
pub fn max_file_bytes() -> usize {
    limits::MAX_FILE_BYTES
}

/// Telling a level from any other model means parsing it, so that is done only if `detects_levels`.
#[wasm_bindgen(js_name = kindOf)]
pub fn kind_of(name: &str, bytes: &[u8], detects_levels: bool) -> Result<Ts<FileKind>, JsError> {
    Ok(identify::kind_of(name, bytes, detects_levels).into_ts()?)
}

/// The paths of the files that a model refers to, the masters of a plugin, or the sidecars of a heightmap.
#[wasm_bindgen(js_name = sideFiles)]
pub fn side_files(name: &str, bytes: &[u8]) -> Result<Vec<String>, JsError> {
    identify::side_files(name, bytes).map_err(about(name))
}

/// A folder for a file that joins a project, which none of the `taken` paths is in.
#[wasm_bindgen(js_name = freeFolder)]
pub fn free_folder(taken: Vec<String>) -> String {
    sources::free_folder(&taken)
}

#[wasm_bindgen(js_name = readProject)]
pub fn read_project(name: &str, bytes: &[u8]) -> Result<Ts<Project>, JsError> {
    Ok(project::read(bytes).map_err(about(name))?.into_ts()?)
}

#[wasm_bindgen(unchecked_return_type = "Uint8Array<ArrayBuffer>")]
pub fn zip(files: Ts<Files>) -> Result<Vec<u8>, JsError> {
    Ok(archive::write(files.to_rust()?.0.iter().map(|file| (file.path.clone(), file.bytes.as_slice())))?)
}

/// A question that offers the one of `known` that `word` is probably a misspelling of. Empty if there is none.
#[wasm_bindgen(js_name = didYouMean)]
pub fn did_you_mean(word: &str, known: Vec<String>) -> String {
    names::did_you_mean(word, known.iter().map(String::as_str))
}

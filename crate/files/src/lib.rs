//! Import and export as one wasm module, which runs in the worker and in Node but never in the page.
//! Internal to Cullery: nothing here is a stable interface.
//!
//! These are bindings and nothing more. A `document` is in `cullery_document::transfer`'s encoding.

mod builds;
mod levels;
mod masks;
mod settlements;
mod terrains;

pub use builds::*;
use cullery_document::{Document, WorkspaceId, transfer};
use cullery_formats::model::{self, Attachments, Purpose};
use cullery_formats::{Error, Sources, Summary, export, project};
use js_sys::Function;
pub use levels::*;
pub use masks::*;
use serde::Serialize;
pub use settlements::*;
pub use terrains::*;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[derive(Serialize, Tsify)]
pub struct Opened {
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array")]
    document: Vec<u8>,
    sources: Sources,
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(extends = Function, typescript_type = "(done: number) => void")]
    pub type Progress;
}

impl Progress {
    fn reporter(&self) -> impl FnMut(f32) {
        |done| _ = self.call1(&JsValue::NULL, &done.into())
    }
}

/// Makes a sentence of an error about the file called `name`.
fn about(name: &str) -> impl Fn(Error) -> JsError {
    move |error| match error {
        Error::InFile(..) => error.into(),
        _ => JsError::new(&format!("{name} {error}")),
    }
}

#[wasm_bindgen(js_name = maxFileBytes)]
pub fn max_file_bytes() -> usize {
    cullery_formats::MAX_FILE_BYTES
}

/// The paths of the files that a model refers to, or the masters of a plugin.
#[wasm_bindgen(js_name = sideFiles)]
pub fn side_files(name: &str, model: &[u8]) -> Result<Vec<String>, JsError> {
    model::side_files(name, model).map_err(about(name))
}

/// A new document on a model.
#[wasm_bindgen(js_name = openModel)]
pub fn open_model(sources: Ts<Sources>, purpose: Ts<Purpose>, progress: &Progress) -> Result<Vec<u8>, JsError> {
    let sources = sources.to_rust()?;
    let document = model::open(&sources, purpose.to_rust()?, progress.reporter());
    Ok(transfer::encode(&document.map_err(about(&sources.model.path))?)?)
}

/// A new document on a character, with garment files and clip files that are among its side files.
#[wasm_bindgen(js_name = openCharacter)]
pub fn open_character(
    sources: Ts<Sources>,
    attached: Ts<Attachments>,
    progress: &Progress,
) -> Result<Vec<u8>, JsError> {
    let sources = sources.to_rust()?;
    let document = model::open_character(&sources, &attached.to_rust()?, progress.reporter());
    Ok(transfer::encode(&document.map_err(about(&sources.model.path))?)?)
}

/// Whether a file has animation and no mesh. A damaged one has not, and says why when it is opened.
#[wasm_bindgen(js_name = holdsOnlyClips)]
pub fn holds_only_clips(model: &[u8]) -> bool {
    cullery_formats::gltf::holds_only_clips(model)
}

#[wasm_bindgen(js_name = openProject)]
pub fn open_project(name: &str, bytes: &[u8], progress: &Progress) -> Result<Ts<Opened>, JsError> {
    let (document, sources) = project::read(bytes, progress.reporter()).map_err(about(name))?;
    Ok(Opened { document: transfer::encode(&document)?, sources }.into_ts()?)
}

/// The document of an autosave.
#[wasm_bindgen]
pub fn restore(stored: &str, sources: Ts<Sources>, progress: &Progress) -> Result<Vec<u8>, JsError> {
    let sources = sources.to_rust()?;
    let name = format!("The autosave of {}", sources.model.path);
    Ok(transfer::encode(&project::restore(stored.as_bytes(), &sources, progress.reporter()).map_err(about(&name))?)?)
}

#[wasm_bindgen(js_name = saveProject, unchecked_return_type = "Uint8Array<ArrayBuffer>")]
pub fn save_project(document: &[u8], sources: Ts<Sources>) -> Result<Vec<u8>, JsError> {
    let document: Document = transfer::decode(document)?;
    project::write(document.stored(), &sources.to_rust()?).map_err(about(&document.model))
}

/// The files that a saved project would hold.
#[wasm_bindgen(js_name = neededSources)]
pub fn needed_sources(document: &[u8], sources: Ts<Sources>) -> Result<Ts<Sources>, JsError> {
    let document: Document = transfer::decode(document)?;
    Ok(project::needed(&document.work, &sources.to_rust()?).map_err(about(&document.model))?.into_ts()?)
}

/// What an editor's `stored` would give for this document.
#[wasm_bindgen(js_name = storedOf, unchecked_return_type = "object")]
pub fn stored_of(document: &[u8]) -> Result<JsValue, JsError> {
    let document: Document = transfer::decode(document)?;
    Ok(document.stored().serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}

/// Throws unless a model can be read, and has a mesh.
#[wasm_bindgen(js_name = checkModel)]
pub fn check_model(sources: Ts<Sources>) -> Result<(), JsError> {
    let sources = sources.to_rust()?;
    cullery_formats::gltf::read_model(&sources).map(drop).map_err(about(&sources.model.path))
}

#[wasm_bindgen(js_name = exportCulled, unchecked_return_type = "Uint8Array<ArrayBuffer>")]
pub fn export_culled(document: &[u8], sources: Ts<Sources>) -> Result<Vec<u8>, JsError> {
    let document: Document = transfer::decode(document)?;
    export::culled_character(&document, &sources.to_rust()?).map_err(about(&document.model))
}

#[wasm_bindgen(js_name = exportSwappable, unchecked_return_type = "Uint8Array<ArrayBuffer>")]
pub fn export_swappable(document: &[u8], sources: Ts<Sources>) -> Result<Vec<u8>, JsError> {
    let document: Document = transfer::decode(document)?;
    export::swappable_character(&document, &sources.to_rust()?).map_err(about(&document.model))
}

/// A source file for a document whose scene was generated.
#[wasm_bindgen(js_name = sourcesOfSample)]
pub fn sources_of_sample(document: &[u8]) -> Result<Ts<Sources>, JsError> {
    let document: Document = transfer::decode(document)?;
    Ok(model::sources_of_sample(&document).map_err(about(&document.model))?.into_ts()?)
}

#[wasm_bindgen(js_name = workspaceOf)]
pub fn workspace_of(document: &[u8]) -> Result<Ts<WorkspaceId>, JsError> {
    Ok(transfer::decode::<Document>(document)?.workspace().into_ts()?)
}

#[wasm_bindgen]
pub fn summarise(document: &[u8]) -> Result<Ts<Summary>, JsError> {
    Ok(Summary::of(&transfer::decode(document)?).into_ts()?)
}

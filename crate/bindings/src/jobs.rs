//! A workspace's files, jobs and exports, as `web/src/jobs/runner.ts` calls them.

use std::collections::BTreeMap;

use cullery_document::{DocumentOf, Workspace, project, transfer};
use cullery_editor::WorkspaceEditor;
use cullery_formats::Sources;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::{Progress, about, from_js, to_js};

/// The document that a message starts with.
pub fn document_of<W: Workspace>(message: &[u8]) -> Result<DocumentOf<W>, JsError> {
    Ok(transfer::decode(message)?)
}

/// The output in the message that [`run`] gave.
pub fn output_of<W: Workspace>(message: &[u8]) -> Result<W::Output, JsError> {
    Ok(transfer::decode::<(DocumentOf<W>, W::Output)>(message)?.1)
}

fn sources_or_none(sources: JsValue) -> Result<Sources, JsError> {
    Ok(from_js::<Option<Sources>>(sources)?.unwrap_or_default())
}

pub fn open<W: Workspace>(sources: JsValue, options: JsValue, progress: &Progress) -> Result<Vec<u8>, JsError> {
    let sources: Sources = from_js(sources)?;
    let options = from_js::<Option<W::OpenOptions>>(options)?.unwrap_or_default();
    let document = W::open(&sources, options, &mut progress.reporter()).map_err(about(&sources.model.path))?;
    Ok(transfer::encode(&document)?)
}

pub fn restore<W: Workspace>(
    name: &str,
    stored: &str,
    sources: JsValue,
    progress: &Progress,
) -> Result<Vec<u8>, JsError> {
    let document = project::restore::<W>(stored, &from_js(sources)?, &mut progress.reporter()).map_err(about(name))?;
    Ok(transfer::encode(&document)?)
}

pub fn stored<W: Workspace>(document: &[u8]) -> Result<String, JsError> {
    Ok(project::stored::<W>(&document_of::<W>(document)?)?)
}

pub fn save<W: Workspace>(document: &[u8], sources: JsValue) -> Result<Vec<u8>, JsError> {
    let sources: Sources = from_js(sources)?;
    project::save::<W>(document_of::<W>(document)?, &sources).map_err(about(&sources.model.path))
}

pub fn used_sources<W: Workspace>(document: &[u8], sources: JsValue) -> Result<JsValue, JsError> {
    let sources: Sources = from_js(sources)?;
    to_js(&W::prune(&mut document_of::<W>(document)?, &sources).map_err(about(&sources.model.path))?)
}

pub fn sample_sources<W: Workspace>(document: &[u8]) -> Result<JsValue, JsError> {
    let document = document_of::<W>(document)?;
    to_js(&W::sample_sources(&document).map_err(about(&document.model))?)
}

pub fn run<W: Workspace>(
    document: &[u8],
    job: JsValue,
    sources: JsValue,
    progress: &Progress,
) -> Result<Vec<u8>, JsError> {
    let document = document_of::<W>(document)?;
    let model = document.model.clone();
    let result = W::run(&from_js(job)?, document, &sources_or_none(sources)?, &mut progress.reporter());
    Ok(transfer::encode(&result.map_err(about(&model))?)?)
}

pub fn export<W: Workspace>(
    document: &[u8],
    kind: JsValue,
    sources: JsValue,
    progress: &Progress,
) -> Result<JsValue, JsError> {
    let document = document_of::<W>(document)?;
    let exported = W::export(&from_js(kind)?, &document, &sources_or_none(sources)?, &mut progress.reporter());
    to_js(&exported.map_err(about(&document.model))?)
}

pub fn forms<W: WorkspaceEditor>() -> Result<JsValue, JsError> {
    let forms: BTreeMap<_, _> = W::forms().into_iter().collect();
    Ok(forms.serialize(&serde_wasm_bindgen::Serializer::new().serialize_maps_as_objects(true))?)
}

/// Exports the functions of this module for a workspace. The wasm module may add its own, for the command and the API.
#[macro_export]
macro_rules! jobs_module {
    ($workspace:ty) => {
        $crate::asset_bindings!($workspace);

        #[wasm_bindgen]
        pub fn open(sources: JsValue, options: JsValue, progress: &$crate::Progress) -> Result<Vec<u8>, JsError> {
            $crate::jobs::open::<$workspace>(sources, options, progress)
        }

        #[wasm_bindgen]
        pub fn restore(
            name: &str,
            stored: &str,
            sources: JsValue,
            progress: &$crate::Progress,
        ) -> Result<Vec<u8>, JsError> {
            $crate::jobs::restore::<$workspace>(name, stored, sources, progress)
        }

        #[wasm_bindgen]
        pub fn stored(document: &[u8]) -> Result<String, JsError> {
            $crate::jobs::stored::<$workspace>(document)
        }

        #[wasm_bindgen(unchecked_return_type = "Uint8Array<ArrayBuffer>")]
        pub fn save(document: &[u8], sources: JsValue) -> Result<Vec<u8>, JsError> {
            $crate::jobs::save::<$workspace>(document, sources)
        }

        #[wasm_bindgen(js_name = usedSources)]
        pub fn used_sources(document: &[u8], sources: JsValue) -> Result<JsValue, JsError> {
            $crate::jobs::used_sources::<$workspace>(document, sources)
        }

        #[wasm_bindgen(js_name = sampleSources)]
        pub fn sample_sources(document: &[u8]) -> Result<JsValue, JsError> {
            $crate::jobs::sample_sources::<$workspace>(document)
        }

        #[wasm_bindgen]
        pub fn run(
            document: &[u8],
            job: JsValue,
            sources: JsValue,
            progress: &$crate::Progress,
        ) -> Result<Vec<u8>, JsError> {
            $crate::jobs::run::<$workspace>(document, job, sources, progress)
        }

        #[wasm_bindgen(js_name = exportAs)]
        pub fn export_as(
            document: &[u8],
            kind: JsValue,
            sources: JsValue,
            progress: &$crate::Progress,
        ) -> Result<JsValue, JsError> {
            $crate::jobs::export::<$workspace>(document, kind, sources, progress)
        }

        /// The build writes these down, for the studio's forms and the manual.
        #[wasm_bindgen]
        pub fn forms() -> Result<JsValue, JsError> {
            $crate::jobs::forms::<$workspace>()
        }
    };
}

//! Opening a model that is one file, as `web/src/jobs/reader.ts` does before a first frame.

use cullery_document::{Workspace, transfer};
use cullery_formats::{Sources, gltf};
use wasm_bindgen::prelude::*;

use crate::{Progress, about};

/// None if the model refers to other files.
pub fn read<W: Workspace>(name: &str, bytes: Vec<u8>, progress: &Progress) -> Result<Option<Vec<u8>>, JsError> {
    if !gltf::side_files(&bytes).map_err(about(name))?.is_empty() {
        return Ok(None);
    }
    let document = W::open(&Sources::single(name, bytes), Default::default(), &mut progress.reporter());
    Ok(Some(transfer::encode(&document.map_err(about(name))?)?))
}

/// Exports `read` for a workspace that opens models, and no job or export.
#[macro_export]
macro_rules! reader_module {
    ($workspace:ty) => {
        $crate::sending_bindings!();

        #[wasm_bindgen]
        pub fn read(name: &str, bytes: Vec<u8>, progress: &$crate::Progress) -> Result<Option<Vec<u8>>, JsError> {
            $crate::reader::read::<$workspace>(name, bytes, progress)
        }
    };
}

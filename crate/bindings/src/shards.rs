//! A job in shards, as `web/src/jobs/runner.ts` spreads them over workers.

use cullery_core::shard::{Partial, Shard};
use cullery_document::{Sharded, transfer};
use wasm_bindgen::prelude::*;

use crate::jobs::document_of;
use crate::{Progress, about, from_js};

pub fn max_shards<W: Sharded>(document: &[u8], job: JsValue) -> Result<usize, JsError> {
    Ok(W::max_shards(&from_js(job)?, &document_of::<W>(document)?))
}

pub fn run_shard<W: Sharded>(
    document: &[u8],
    job: JsValue,
    [index, count]: [usize; 2],
    progress: &Progress,
) -> Result<Vec<u8>, JsError> {
    let document = document_of::<W>(document)?;
    let partial = W::run_shard(&from_js(job)?, &document, Shard { index, count }, &mut progress.reporter());
    Ok(transfer::encode(&partial.map_err(about(&document.model))?)?)
}

pub fn join<W: Sharded>(document: &[u8], job: JsValue, partials: &[js_sys::Uint8Array]) -> Result<Vec<u8>, JsError> {
    let decode = |bytes: &js_sys::Uint8Array| transfer::decode::<W::Partial>(&bytes.to_vec());
    let (first, others) = partials.split_first().ok_or_else(|| JsError::new("No shard was run."))?;
    let mut merged = decode(first)?;
    for other in others {
        merged.merge(decode(other)?);
    }
    let document = document_of::<W>(document)?;
    let model = document.model.clone();
    Ok(transfer::encode(&W::join(&from_js(job)?, document, merged).map_err(about(&model))?)?)
}

/// Exports the functions of this module for a workspace.
#[macro_export]
macro_rules! shard_bindings {
    ($workspace:ty) => {
        #[wasm_bindgen(js_name = maxShards)]
        pub fn max_shards(document: &[u8], job: JsValue) -> Result<usize, JsError> {
            $crate::shards::max_shards::<$workspace>(document, job)
        }

        #[wasm_bindgen(js_name = runShard)]
        pub fn run_shard(
            document: &[u8],
            job: JsValue,
            index: usize,
            count: usize,
            progress: &$crate::Progress,
        ) -> Result<Vec<u8>, JsError> {
            $crate::shards::run_shard::<$workspace>(document, job, [index, count], progress)
        }

        #[wasm_bindgen(js_name = joinShards)]
        pub fn join_shards(
            document: &[u8],
            job: JsValue,
            partials: Vec<$crate::js_sys::Uint8Array>,
        ) -> Result<Vec<u8>, JsError> {
            $crate::shards::join::<$workspace>(document, job, &partials)
        }
    };
}

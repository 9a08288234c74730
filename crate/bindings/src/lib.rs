//! The bindings of a workspace's wasm modules. Internal to Cullery: nothing here is a stable interface.
//!
//! [`viewer_module!`] makes the one for a page that shows a file, with the editor and the renderer. With
//! [`studio_bindings!`] it also has the sample and autosaves. [`jobs_module!`] makes the one for the worker, the command
//! and the API, and [`reader_module!`] a small one that only opens a GLB. wasm-bindgen has no generics, so the macros name the workspace and
//! hand each call on. A `Uint8Array` is a message in [`cullery_document::transfer`]'s encoding.

#[cfg(target_arch = "wasm32")]
mod allocator;
mod camera;
pub mod editor;
pub mod jobs;
pub mod reader;
#[cfg(target_arch = "wasm32")]
pub mod renderer;
pub mod shards;

pub use camera::view_volume;
use cullery_document::{Workspace, transfer};
use cullery_formats::Error;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
pub use {cullery_document as document, js_sys, web_sys};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(extends = js_sys::Function, typescript_type = "(done: number) => void")]
    pub type Progress;
}

impl Progress {
    pub fn reporter(&self) -> impl FnMut(f32) {
        |done| _ = self.call1(&JsValue::NULL, &done.into())
    }
}

/// Makes a sentence of an error about the file called `name`.
pub fn about(name: &str) -> impl Fn(Error) -> JsError {
    move |error| JsError::new(&error.about(name))
}

pub fn from_js<T: DeserializeOwned>(value: JsValue) -> Result<T, JsError> {
    serde_wasm_bindgen::from_value(value).map_err(|cause| JsError::new(&cause.to_string()))
}

pub fn to_js(value: &impl Serialize) -> Result<JsValue, JsError> {
    serde_wasm_bindgen::to_value(value).map_err(|cause| JsError::new(&cause.to_string()))
}

/// The id of an asset that the message needs, and the index of its next page.
pub fn missing_page<W: Workspace>(message: &[u8]) -> Option<Vec<f64>> {
    transfer::missing_page::<W::Assets>(message).map(|(id, index)| vec![id as f64, index as f64])
}

pub fn encode_asset(id: f64) -> Result<Vec<JsValue>, JsError> {
    let pages = transfer::encode_asset(id as u64, |page| js_sys::Uint8Array::from(page).into());
    pages.ok_or_else(|| JsError::new("An asset is gone."))
}

/// The functions by which assets leave a module.
#[macro_export]
macro_rules! sending_bindings {
    () => {
        #[wasm_bindgen(js_name = sentAssets)]
        pub fn sent_assets() -> Vec<f64> {
            $crate::document::transfer::sent_assets().into_iter().map(|id| id as f64).collect()
        }

        #[wasm_bindgen(js_name = encodeAsset, unchecked_return_type = "Uint8Array<ArrayBuffer>[]")]
        pub fn encode_asset(id: f64) -> Result<Vec<JsValue>, JsError> {
            $crate::encode_asset(id)
        }
    };
}

/// The functions by which assets cross in and out of a module.
#[macro_export]
macro_rules! asset_bindings {
    ($workspace:ty) => {
        #[wasm_bindgen(js_name = missingPage)]
        pub fn missing_page(message: &[u8]) -> Option<Vec<f64>> {
            $crate::missing_page::<$workspace>(message)
        }

        #[wasm_bindgen(js_name = providePage)]
        pub fn provide_page(id: f64, index: usize, page: Vec<u8>) -> Result<(), JsError> {
            Ok($crate::document::transfer::provide_page(id as u64, index, page)?)
        }

        $crate::sending_bindings!();

        #[wasm_bindgen(js_name = releaseAssets)]
        pub fn release_assets(ids: &[f64]) {
            $crate::document::transfer::release_assets(ids.iter().map(|&id| id as u64));
        }

        #[wasm_bindgen(js_name = isAssetAlive)]
        pub fn is_asset_alive(id: f64) -> bool {
            $crate::document::transfer::is_asset_alive(id as u64)
        }
    };
}

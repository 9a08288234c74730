//! The editor's side of the Furniture workspace's jobs, and what is too large or too quick for its state.

use cullery_core::furniture::Findings;
use cullery_document::transfer;
use cullery_editor::{CheckJob, Furniture, Listing, Ticks};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Editor;

#[wasm_bindgen]
impl Editor {
    /// What to give to `checkFurniture`.
    #[wasm_bindgen(js_name = beginFurnitureCheck)]
    pub fn begin_furniture_check(&mut self, over_walk: bool) -> Result<Vec<u8>, JsError> {
        let job = self.inner.with(|furniture: &mut Furniture, desk| furniture.begin_check(desk, over_walk))?;
        Ok(transfer::encode(&(self.inner.document(), job))?)
    }

    /// Returns false if the result was dropped, because the work has changed.
    #[wasm_bindgen(js_name = finishFurnitureCheck)]
    pub fn finish_furniture_check(&mut self, result: &[u8]) -> Result<bool, JsError> {
        let (job, findings): (CheckJob, Findings) = transfer::decode(result)?;
        Ok(self.inner.with(|furniture: &mut Furniture, desk| furniture.finish_check(desk, job, &findings))?)
    }

    /// Takes what `furnish` made of a version of the work.
    #[wasm_bindgen(js_name = takeFurnished)]
    pub fn take_furnished(&mut self, version: u32, document: &[u8]) -> Result<(), JsError> {
        let document = transfer::decode(document)?;
        Ok(self.inner.with(|_: &mut Furniture, desk| desk.take_files(version, document))??)
    }

    pub fn ticks(&mut self) -> Result<Ts<Ticks>, JsError> {
        Ok(self.inner.with(|furniture: &mut Furniture, _| furniture.ticks().into_ts())??)
    }

    #[wasm_bindgen(js_name = listFurniture)]
    pub fn list_furniture(&mut self, search: &str) -> Result<Ts<Listing>, JsError> {
        Ok(self.inner.with(|furniture: &mut Furniture, _| furniture.list(search))?.into_ts()?)
    }
}

//! The editor's side of the Vegetation workspace's jobs.

use cullery_document::transfer;
use cullery_editor::Vegetation;
use wasm_bindgen::prelude::*;

use crate::Editor;

#[wasm_bindgen]
impl Editor {
    /// What to give to `bake`.
    #[wasm_bindgen(js_name = beginBake)]
    pub fn begin_bake(&mut self) -> Result<Vec<u8>, JsError> {
        Ok(transfer::encode(&self.inner.with(|vegetation: &mut Vegetation, desk| vegetation.begin_bake(desk))??)?)
    }

    #[wasm_bindgen(js_name = finishBake)]
    pub fn finish_bake(&mut self, result: &[u8]) -> Result<(), JsError> {
        let baked = transfer::decode(result)?;
        Ok(self.inner.with(|vegetation: &mut Vegetation, desk| vegetation.finish_bake(desk, baked))?)
    }

    /// Takes what `addToTerrain` made of a version of the work.
    #[wasm_bindgen(js_name = takeAdditions)]
    pub fn take_additions(&mut self, version: u32, document: &[u8]) -> Result<(), JsError> {
        let document = transfer::decode(document)?;
        Ok(self.inner.with(|vegetation: &mut Vegetation, desk| vegetation.take_files(desk, version, document))??)
    }
}

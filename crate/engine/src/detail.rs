//! The editor's side of the Detail workspace's jobs, and what is too large or too quick for its state.

use cullery_document::transfer;
use cullery_editor::{Detail, LoadPlot, Roll};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Editor;

#[wasm_bindgen]
impl Editor {
    /// What to give to `makeKit`.
    #[wasm_bindgen(js_name = beginKit)]
    pub fn begin_kit(&mut self) -> Result<Vec<u8>, JsError> {
        Ok(self.inner.with(|detail: &mut Detail, _| transfer::encode(&detail.begin_kit()))??)
    }

    #[wasm_bindgen(js_name = finishKit)]
    pub fn finish_kit(&mut self, result: &[u8]) -> Result<(), JsError> {
        let (job, kit) = transfer::decode(result)?;
        Ok(self.inner.with(|detail: &mut Detail, desk| detail.finish_kit(desk, &job, kit))?)
    }

    /// Takes what `addToSettlement` made of a version of the work.
    #[wasm_bindgen(js_name = takeSupplies)]
    pub fn take_supplies(&mut self, version: u32, document: &[u8]) -> Result<(), JsError> {
        let document = transfer::decode(document)?;
        Ok(self.inner.with(|_: &mut Detail, desk| desk.take_files(version, document))??)
    }

    #[wasm_bindgen(js_name = loadPlot)]
    pub fn load_plot(&mut self) -> Result<Ts<LoadPlot>, JsError> {
        Ok(self.inner.with(|detail: &mut Detail, _| detail.plot())?.into_ts()?)
    }

    #[wasm_bindgen(js_name = modelNames)]
    pub fn model_names(&self) -> Vec<String> {
        let settlement = self.inner.document().settlement.iter();
        settlement.flat_map(|settlement| &settlement.stated).map(|model| model.name.clone()).collect()
    }

    pub fn roll(&mut self, search: &str) -> Result<Ts<Roll>, JsError> {
        Ok(self.inner.with(|detail: &mut Detail, _| detail.roll(search))?.into_ts()?)
    }
}

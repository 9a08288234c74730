//! detail.wasm: the Detail workspace with its sample, the editor's side of its jobs, and what is too large or too quick for its state.
#![no_main]

mod editor;
#[cfg(target_arch = "wasm32")]
mod stage;

use cullery_document::transfer;
use cullery_editor::{Action, Detail, LoadPlot, ObjectListing, State};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::editor::Editor;

type Own = Detail;
const ID: &str = "detail";
#[cfg(target_arch = "wasm32")]
const IS_OUTDOORS: bool = true;

fn own_action(action: JsValue) -> Result<Action, serde_wasm_bindgen::Error> {
    Ok(Action::Detail { action: serde_wasm_bindgen::from_value(action)? })
}

fn own_state(state: &State) -> &impl Serialize {
    &state.detail
}

#[wasm_bindgen]
pub fn sample() -> Result<Vec<u8>, JsError> {
    Ok(transfer::encode(&cullery_samples::town().with_kit(|_| {}).with_maps(|_| {}))?)
}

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
        Ok(self.inner.with(|detail: &mut Detail, context| detail.finish_kit(context, &job, kit))?)
    }

    /// Takes what `addToSettlement` made of a version of the work.
    #[wasm_bindgen(js_name = takeSupplies)]
    pub fn take_supplies(&mut self, version: u32, document: &[u8]) -> Result<(), JsError> {
        let document = transfer::decode(document)?;
        Ok(self.inner.with(|_: &mut Detail, context| context.take_files(version, document))??)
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

    pub fn roll(&mut self, search: &str) -> Result<Ts<ObjectListing>, JsError> {
        Ok(self.inner.with(|detail: &mut Detail, _| detail.roll(search))?.into_ts()?)
    }
}

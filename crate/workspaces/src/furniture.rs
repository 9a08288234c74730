//! furniture.wasm: the Furniture workspace with its sample, the editor's side of its jobs, and what is too large or too quick for its state.
#![no_main]

mod editor;
#[cfg(target_arch = "wasm32")]
mod stage;

use cullery_core::furniture::Findings;
use cullery_document::transfer;
use cullery_editor::{Action, CheckJob, Furniture, Listing, State, Ticks};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::editor::Editor;

type Own = Furniture;
const ID: &str = "furniture";
#[cfg(target_arch = "wasm32")]
const IS_OUTDOORS: bool = false;

fn own_action(action: JsValue) -> Result<Action, serde_wasm_bindgen::Error> {
    Ok(Action::Furniture { action: serde_wasm_bindgen::from_value(action)? })
}

fn own_state(state: &State) -> &impl Serialize {
    &state.furniture
}

#[wasm_bindgen]
pub fn sample() -> Result<Vec<u8>, JsError> {
    Ok(transfer::encode(&cullery_samples::house())?)
}

#[wasm_bindgen]
impl Editor {
    /// What to give to `checkFurniture`.
    #[wasm_bindgen(js_name = beginFurnitureCheck)]
    pub fn begin_furniture_check(&mut self, over_walk: bool) -> Result<Vec<u8>, JsError> {
        let job = self.inner.with(|furniture: &mut Furniture, context| furniture.begin_check(context, over_walk))?;
        Ok(transfer::encode(&(self.inner.document(), job))?)
    }

    /// Returns false if the result was dropped, because the work has changed.
    #[wasm_bindgen(js_name = finishFurnitureCheck)]
    pub fn finish_furniture_check(&mut self, result: &[u8]) -> Result<bool, JsError> {
        let (job, findings): (CheckJob, Findings) = transfer::decode(result)?;
        Ok(self.inner.with(|furniture: &mut Furniture, context| furniture.finish_check(context, job, &findings))?)
    }

    /// Takes what `furnish` made of a version of the work.
    #[wasm_bindgen(js_name = takeFurnished)]
    pub fn take_furnished(&mut self, version: u32, document: &[u8]) -> Result<(), JsError> {
        let document = transfer::decode(document)?;
        Ok(self.inner.with(|_: &mut Furniture, context| context.take_files(version, document))??)
    }

    pub fn ticks(&mut self) -> Result<Ts<Ticks>, JsError> {
        Ok(self.inner.with(|furniture: &mut Furniture, _| furniture.ticks().into_ts())??)
    }

    #[wasm_bindgen(js_name = listFurniture)]
    pub fn list_furniture(&mut self, search: &str) -> Result<Ts<Listing>, JsError> {
        Ok(self.inner.with(|furniture: &mut Furniture, _| furniture.list(search))?.into_ts()?)
    }
}

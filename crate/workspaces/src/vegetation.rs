//! vegetation.wasm: the Vegetation workspace with its sample, the editor's side of its jobs.
#![no_main]

mod editor;
#[cfg(target_arch = "wasm32")]
mod stage;

use cullery_core::settings::Settings;
use cullery_core::vegetation::GeneratorSettings;
use cullery_document::transfer;
use cullery_editor::{Action, State, Vegetation};
use serde::Serialize;
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::editor::Editor;

type Own = Vegetation;
const ID: &str = "vegetation";
#[cfg(target_arch = "wasm32")]
const IS_OUTDOORS: bool = true;

fn own_action(action: JsValue) -> Result<Action, serde_wasm_bindgen::Error> {
    Ok(Action::Vegetation { action: serde_wasm_bindgen::from_value(action)? })
}

fn own_state(state: &State) -> &impl Serialize {
    &state.vegetation
}

/// The sample valley, or another from the same generator.
#[wasm_bindgen]
pub fn sample(settings: Option<Ts<GeneratorSettings>>) -> Result<Vec<u8>, JsError> {
    let settings = settings.map(|settings| settings.to_rust()).transpose()?.unwrap_or_default();
    settings.check()?;
    Ok(transfer::encode(&cullery_samples::valley(settings).with_maps(|_| {}))?)
}

#[wasm_bindgen]
impl Editor {
    /// What to give to `bake`.
    #[wasm_bindgen(js_name = beginBake)]
    pub fn begin_bake(&mut self) -> Result<Vec<u8>, JsError> {
        Ok(transfer::encode(&self.inner.with(|vegetation: &mut Vegetation, context| vegetation.begin_bake(context))??)?)
    }

    #[wasm_bindgen(js_name = finishBake)]
    pub fn finish_bake(&mut self, result: &[u8]) -> Result<(), JsError> {
        let baked = transfer::decode(result)?;
        Ok(self.inner.with(|vegetation: &mut Vegetation, context| vegetation.finish_bake(context, baked))?)
    }

    /// Takes what `addToTerrain` made of a version of the work.
    #[wasm_bindgen(js_name = takeAdditions)]
    pub fn take_additions(&mut self, version: u32, document: &[u8]) -> Result<(), JsError> {
        let document = transfer::decode(document)?;
        Ok(self
            .inner
            .with(|vegetation: &mut Vegetation, context| vegetation.take_files(context, version, document))??)
    }
}

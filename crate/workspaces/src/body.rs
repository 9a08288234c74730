//! body.wasm: the Body workspace with its sample, the editor's side of its jobs.
#![no_main]

mod editor;
#[cfg(target_arch = "wasm32")]
mod stage;

use cullery_document::{Document, SAMPLE_NAME, transfer};
use cullery_editor::{Action, Body, State};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::editor::Editor;

type Own = Body;
const ID: &str = "body";
#[cfg(target_arch = "wasm32")]
const IS_OUTDOORS: bool = false;

fn own_action(action: JsValue) -> Result<Action, serde_wasm_bindgen::Error> {
    Ok(Action::Body { action: serde_wasm_bindgen::from_value(action)? })
}

fn own_state(state: &State) -> &impl Serialize {
    &state.body
}

#[wasm_bindgen]
pub fn sample() -> Result<Vec<u8>, JsError> {
    Ok(transfer::encode(&Document::new(SAMPLE_NAME, cullery_samples::character(), Vec::new()))?)
}

#[wasm_bindgen]
impl Editor {
    /// Each node of the files that has triangles.
    #[wasm_bindgen(js_name = meshNodes)]
    pub fn mesh_nodes(&self) -> Vec<usize> {
        self.inner.document().source_nodes()
    }

    /// The numbers of the hidden triangles of one of those, in whichever of its parts.
    pub fn hidden(&self, source: usize) -> Vec<usize> {
        let Document { parts, work, .. } = self.inner.document();
        parts.gather(source, |node| work.body.hidden(node)).iter().collect()
    }

    /// The RGBA of the last check's before and after picture. Its size is in the state.
    #[wasm_bindgen(js_name = checkPicture, unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn check_picture(&mut self) -> Result<Vec<u8>, JsError> {
        let rgba = |body: &mut Body, _: &mut _| body.check_picture().map(|picture| picture.rgba.clone());
        Ok(self.inner.with(rgba)?.unwrap_or_default())
    }

    /// Seconds into the current clip.
    pub fn time(&mut self) -> Result<f32, JsError> {
        Ok(self.inner.with(|body: &mut Body, _| body.time())?)
    }

    /// How many seconds after `now` Auto is to run by itself, if at all.
    #[wasm_bindgen(js_name = rebuildWait)]
    pub fn rebuild_wait(&mut self, now: f64, busy: bool) -> Option<f64> {
        self.inner.with(|body: &mut Body, context| body.rebuild_wait(context, now, busy)).ok()?
    }

    /// What to give to `auto`.
    #[wasm_bindgen(js_name = beginAuto)]
    pub fn begin_auto(&mut self, now: f64, by_itself: bool) -> Result<Vec<u8>, JsError> {
        let moment = self.inner.with(|body: &mut Body, context| body.begin_auto(context, now, by_itself))?;
        Ok(transfer::encode(&(self.inner.document(), moment))?)
    }

    /// Returns false if the masks were dropped, because what they were made from has changed.
    #[wasm_bindgen(js_name = finishAuto)]
    pub fn finish_auto(&mut self, masks: &[u8], now: f64) -> Result<bool, JsError> {
        let masks = transfer::decode(masks)?;
        Ok(self.inner.with(|body: &mut Body, context| body.finish_auto(context, masks, now))??)
    }

    /// Takes what `check` gave. Returns false if it was dropped, because the wardrobe has changed.
    #[wasm_bindgen(js_name = finishCheck)]
    pub fn finish_check(&mut self, findings: &[u8]) -> Result<bool, JsError> {
        let (report, checked) = transfer::decode(findings)?;
        Ok(self.inner.with(|body: &mut Body, context| body.finish_check(context, report, checked))?)
    }

    /// Takes a new document on the same model.
    #[wasm_bindgen(js_name = changeWardrobe)]
    pub fn change_wardrobe(&mut self, fresh: &[u8]) -> Result<(), JsError> {
        let fresh = transfer::decode(fresh)?;
        Ok(self.inner.with(|body: &mut Body, context| body.change_wardrobe(context, fresh))??)
    }

    #[wasm_bindgen(js_name = importMasks)]
    pub fn import_masks(&mut self, imported: &[u8]) -> Result<(), JsError> {
        let (pairs, masks, outfit): (Vec<_>, _, _) = transfer::decode(imported)?;
        Ok(self.inner.with(|body: &mut Body, context| body.import_masks(context, &pairs, &masks, outfit))??)
    }
}

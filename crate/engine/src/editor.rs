use cullery_document::transfer;
use cullery_editor::{Action, Forms, State};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Editor {
    pub(crate) inner: cullery_editor::Editor,
    reported: Option<State>,
}

#[wasm_bindgen]
impl Editor {
    #[wasm_bindgen(constructor)]
    pub fn new(document: &[u8]) -> Result<Self, JsError> {
        Ok(Self { inner: cullery_editor::Editor::new(transfer::decode(document)?), reported: None })
    }

    pub fn act(&mut self, action: Ts<Action>) -> Result<(), JsError> {
        Ok(self.inner.act(action.to_rust()?)?)
    }

    /// Returns whether anything is still moving.
    pub fn advance(&mut self, seconds: f32) -> bool {
        self.inner.advance(seconds)
    }

    pub fn time(&self) -> f32 {
        self.inner.time()
    }

    /// The state, unless it is the same as last time.
    #[wasm_bindgen(js_name = newState)]
    pub fn new_state(&mut self) -> Result<Option<Ts<State>>, JsError> {
        let state = self.inner.state();
        if self.reported.as_ref() == Some(&state) {
            return Ok(None);
        }
        Ok(Some(self.reported.insert(state).into_ts()?))
    }

    /// The whole document, for a job.
    pub fn snapshot(&self) -> Result<Vec<u8>, JsError> {
        Ok(transfer::encode(self.inner.document())?)
    }

    /// What an autosave keeps beside the source files, ready for `JSON.stringify`.
    #[wasm_bindgen(unchecked_return_type = "object")]
    pub fn stored(&self) -> Result<JsValue, JsError> {
        Ok(self.inner.document().stored().serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
    }

    /// How many seconds after `now` Auto is to run by itself, if at all.
    #[wasm_bindgen(js_name = rebuildWait)]
    pub fn rebuild_wait(&mut self, now: f64, busy: bool) -> Option<f64> {
        self.inner.rebuild_wait(now, busy)
    }

    /// What to give to `auto`.
    #[wasm_bindgen(js_name = beginAuto)]
    pub fn begin_auto(&mut self, now: f64, by_itself: bool) -> Result<Vec<u8>, JsError> {
        Ok(transfer::encode(&self.inner.begin_auto(now, by_itself))?)
    }

    /// Returns false if the masks were dropped, because what they were made from has changed.
    #[wasm_bindgen(js_name = finishAuto)]
    pub fn finish_auto(&mut self, masks: &[u8], now: f64) -> Result<bool, JsError> {
        Ok(self.inner.finish_auto(transfer::decode(masks)?, now)?)
    }

    /// Takes what `check` gave. Returns false if it was dropped, because the wardrobe has changed.
    #[wasm_bindgen(js_name = finishCheck)]
    pub fn finish_check(&mut self, findings: &[u8]) -> Result<bool, JsError> {
        let (faults, checked) = transfer::decode(findings)?;
        Ok(self.inner.finish_check(faults, checked))
    }

    /// Takes a new document on the same model.
    #[wasm_bindgen(js_name = changeWardrobe)]
    pub fn change_wardrobe(&mut self, fresh: &[u8]) -> Result<(), JsError> {
        Ok(self.inner.change_wardrobe(transfer::decode(fresh)?)?)
    }

    #[wasm_bindgen(js_name = importMasks)]
    pub fn import_masks(&mut self, imported: &[u8]) -> Result<(), JsError> {
        let (pairs, masks): (Vec<_>, _) = transfer::decode(imported)?;
        Ok(self.inner.import_masks(&pairs, &masks)?)
    }
}

#[wasm_bindgen]
pub fn forms() -> Result<Ts<Forms>, JsError> {
    Ok(Forms::default().into_ts()?)
}

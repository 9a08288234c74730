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

    /// The snapshot to give to `probe`.
    #[wasm_bindgen(js_name = beginAuto)]
    pub fn begin_auto(&mut self) -> Result<Vec<u8>, JsError> {
        Ok(transfer::encode(self.inner.begin_auto())?)
    }

    /// Returns false if the masks were dropped, because what they were made from has changed.
    #[wasm_bindgen(js_name = finishAuto)]
    pub fn finish_auto(&mut self, masks: &[u8]) -> Result<bool, JsError> {
        Ok(self.inner.finish_auto(&transfer::decode(masks)?)?)
    }
}

#[wasm_bindgen]
pub fn forms() -> Result<Ts<Forms>, JsError> {
    Ok(Forms::default().into_ts()?)
}

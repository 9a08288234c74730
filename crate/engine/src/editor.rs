use cullery_document::transfer;
use cullery_editor::{Action, Forms, State};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::samples;

#[wasm_bindgen]
pub struct Editor {
    pub(crate) inner: cullery_editor::Editor,
    reported: Option<State>,
}

#[wasm_bindgen]
impl Editor {
    #[wasm_bindgen(constructor)]
    pub fn new(document: &[u8]) -> Result<Self, JsError> {
        let mut inner = cullery_editor::Editor::new(transfer::decode(document)?);
        samples::offer_variants(&mut inner);
        Ok(Self { inner, reported: None })
    }

    pub fn act(&mut self, action: Ts<Action>) -> Result<(), JsError> {
        Ok(self.inner.act(action.to_rust()?)?)
    }

    /// Returns whether anything is still moving.
    pub fn advance(&mut self, seconds: f32) -> bool {
        self.inner.advance(seconds)
    }

    /// Runs a clock that needs no frames. Returns whether there is something new to draw.
    pub fn pulse(&mut self, seconds: f32) -> bool {
        self.inner.pulse(seconds)
    }

    /// Both are in milliseconds: since the frame before, and the part of that which went into this one.
    pub fn timed(&mut self, interval: f32, work: f32) {
        self.inner.timed(interval, work);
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
}

#[wasm_bindgen]
pub fn forms() -> Result<Ts<Forms>, JsError> {
    Ok(Forms::default().into_ts()?)
}

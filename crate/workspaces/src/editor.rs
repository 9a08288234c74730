//! The editor, as every module has it. Internal to Cullery: nothing here is a stable interface.
//!
//! Each module names only its `Own` workspace, so the linker leaves the other four out. These are bindings and nothing
//! more. A `Uint8Array` is a value in `cullery_document::transfer`'s encoding.

use cullery_document::transfer;
use cullery_editor::{Action, State};
use js_sys::Reflect;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{ID, Own, own_action, own_state};

#[wasm_bindgen]
pub struct Editor {
    pub(crate) inner: cullery_editor::Editor,
    reported: Option<State>,
}

#[wasm_bindgen]
impl Editor {
    #[wasm_bindgen(constructor)]
    pub fn new(document: &[u8]) -> Result<Self, JsError> {
        Ok(Self { inner: cullery_editor::Editor::of::<Own>(transfer::decode(document)?)?, reported: None })
    }

    pub fn act(&mut self, action: Ts<Action>) -> Result<(), JsError> {
        let field = |key: &str| Reflect::get(&action.js_value(), &key.into()).unwrap_or_default();
        let action = if field("type") == ID { own_action(field("action"))? } else { action.to_rust()? };
        Ok(self.inner.act(action)?)
    }

    /// The eye and the target of the camera that is looked through, and then of the one that decides the verdicts.
    pub fn cameras(&mut self) -> Vec<f32> {
        self.inner.cameras().as_flattened().iter().flat_map(|point| point.to_array()).collect()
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
        let state = self.reported.insert(state);
        let shared = state.into_ts()?;
        _ = Reflect::set(&shared.js_value(), &ID.into(), &serde_wasm_bindgen::to_value(own_state(state))?);
        Ok(Some(shared))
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

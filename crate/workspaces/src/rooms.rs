//! rooms.wasm: the Rooms workspace with its sample, the editor's side of its jobs, and what is too large or too quick for its state.
#![no_main]

mod editor;
#[cfg(target_arch = "wasm32")]
mod stage;

use cullery_document::transfer;
use cullery_editor::{Action, ObjectList, Plan, Rooms, State};
use cullery_samples::{dungeon, versions_of_dungeon};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::editor::Editor;

type Own = Rooms;
const ID: &str = "rooms";
#[cfg(target_arch = "wasm32")]
const IS_OUTDOORS: bool = false;

fn own_action(action: JsValue) -> Result<Action, serde_wasm_bindgen::Error> {
    Ok(Action::Rooms { action: serde_wasm_bindgen::from_value(action)? })
}

fn own_state(state: &State) -> &impl Serialize {
    &state.rooms
}

#[wasm_bindgen]
pub fn sample() -> Result<Vec<u8>, JsError> {
    Ok(transfer::encode(&dungeon())?)
}

#[wasm_bindgen]
impl Editor {
    /// The sample comes in two versions, and keeps its switch when it is opened again from a project.
    #[wasm_bindgen(js_name = offerVariants)]
    pub fn offer_variants(&mut self) {
        _ = self.inner.with(|rooms: &mut Rooms, context| rooms.offer(context, versions_of_dungeon(context.document())));
    }

    #[wasm_bindgen(js_name = isSurveyDue)]
    pub fn is_survey_due(&mut self) -> bool {
        self.inner.with(|rooms: &mut Rooms, context| rooms.survey_due(context)).is_ok_and(|due| due.is_some())
    }

    /// What to give to `survey`, if one is due.
    #[wasm_bindgen(js_name = beginSurvey)]
    pub fn begin_survey(&mut self) -> Result<Option<Vec<u8>>, JsError> {
        let due = self.inner.with(|rooms: &mut Rooms, context| rooms.survey_due(context))?;
        let work = &self.inner.document().work;
        Ok(due.map(|(version, heat)| transfer::encode(&(work, version, heat))).transpose()?)
    }

    #[wasm_bindgen(js_name = finishSurvey)]
    pub fn finish_survey(&mut self, surveyed: &[u8]) -> Result<(), JsError> {
        let surveyed = transfer::decode(surveyed)?;
        Ok(self.inner.with(|rooms: &mut Rooms, context| rooms.finish_survey(context, surveyed))?)
    }

    /// What the jobs need of the level. They are given its work apart, so one snapshot serves for every edit.
    #[wasm_bindgen(js_name = levelSnapshot, unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn level_snapshot(&self) -> Result<Vec<u8>, JsError> {
        Ok(transfer::encode(&self.inner.document().without_pictures())?)
    }

    #[wasm_bindgen(js_name = beginLevelCheck)]
    pub fn begin_level_check(&self) -> Result<Vec<u8>, JsError> {
        Ok(transfer::encode(&self.inner.document().work)?)
    }

    /// Takes what `checkLevel` gave for a version. Returns false if it was dropped, because the work has changed.
    #[wasm_bindgen(js_name = finishLevelCheck)]
    pub fn finish_level_check(&mut self, version: u32, found: &[u8]) -> Result<bool, JsError> {
        let found = transfer::decode(found)?;
        Ok(self.inner.with(|rooms: &mut Rooms, context| rooms.finish_check(context, version, found))?)
    }

    pub fn plan(&mut self) -> Result<Ts<Plan>, JsError> {
        Ok(self.inner.with(|rooms: &mut Rooms, _| rooms.plan())?.into_ts()?)
    }

    #[wasm_bindgen(js_name = listObjects)]
    pub fn list_objects(&mut self, search: &str) -> Result<Ts<ObjectList>, JsError> {
        Ok(self.inner.with(|rooms: &mut Rooms, _| rooms.list_objects(search))?.into_ts()?)
    }

    /// The player's camera: its X, Y and Z, the X and Z of its direction, and its half width one metre on.
    pub fn lens(&mut self) -> Result<Vec<f32>, JsError> {
        let lens = self.inner.with(|rooms: &mut Rooms, context| rooms.lens(context))?;
        Ok([&lens.eye.to_array()[..], &[lens.forward.x, lens.forward.z, lens.spread.x]].concat())
    }
}

//! A level with no editor on it, for the headless API.

use cullery_core::problem::Problem;
use cullery_core::rooms::{self, RoomSettings, View};
use cullery_document::{Document, LevelInfo, transfer};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::shot::Shot;

#[wasm_bindgen]
pub struct Level {
    level: rooms::Level,
    settings: RoomSettings,
    notices: Vec<Problem>,
    site: LevelInfo,
}

#[derive(Serialize, Tsify)]
pub struct LevelReport {
    rooms: usize,
    portals: usize,
    objects: usize,
    problems: Vec<Problem>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ViewReport {
    room: Option<String>,
    visible_rooms: Vec<String>,
    drawn: Vec<String>,
    frust_ops: usize,
}

#[wasm_bindgen]
impl Level {
    #[wasm_bindgen(constructor)]
    pub fn new(document: &[u8]) -> Result<Self, JsError> {
        let document: Document = transfer::decode(document)?;
        let (level, section) = document.level()?;
        Ok(Self { level, settings: section.settings, notices: document.notices, site: document.site })
    }

    pub fn report(&self) -> Result<Ts<LevelReport>, JsError> {
        let faults = self.site.faults(&self.level, &self.settings).into_iter().map(|fault| fault.problem);
        let layout = self.level.layout();
        let objects = self.level.contents().objects().len();
        let problems = faults.chain(self.notices.iter().cloned()).collect();
        Ok(LevelReport { rooms: layout.rooms.len(), portals: layout.portals.len(), objects, problems }.into_ts()?)
    }

    pub fn view(&self, shot: Ts<Shot>) -> Result<Ts<ViewReport>, JsError> {
        let view = self.look(shot)?;
        let room = |&room: &usize| self.level.layout().rooms[room].name.clone();
        let mut visible_rooms: Vec<_> = view.rooms.iter().map(room).collect();
        let mut drawn: Vec<_> =
            view.drawn.iter().map(|&object| self.level.contents().objects()[object].name.clone()).collect();
        [&mut visible_rooms, &mut drawn].into_iter().for_each(|names| names.sort());
        Ok(ViewReport { room: view.room.as_ref().map(room), visible_rooms, drawn, frust_ops: view.frust_ops }
            .into_ts()?)
    }

    /// The glTF node of each object.
    pub fn nodes(&self) -> Vec<usize> {
        self.site.objects.iter().map(|fixture| fixture.node).collect()
    }

    pub fn names(&self) -> Vec<String> {
        self.level.contents().objects().iter().map(|object| object.name.clone()).collect()
    }

    /// The places of the objects that a view draws.
    pub fn drawn(&self, shot: Ts<Shot>) -> Result<Vec<usize>, JsError> {
        Ok(self.look(shot)?.drawn)
    }

    fn look(&self, shot: Ts<Shot>) -> Result<View, JsError> {
        let shot = shot.to_rust()?;
        Ok(if shot.mbc == Some(false) {
            self.level.view_without_rooms(&shot.lens())
        } else {
            self.level.view(&shot.lens())
        })
    }
}

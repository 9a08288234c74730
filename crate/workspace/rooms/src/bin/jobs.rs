//! rooms-jobs.wasm: files, jobs and exports, the cells of a plugin, and a level with no editor for the API.
#![no_main]

use cullery_bindings::jobs::document_of;
use cullery_bindings::{CameraView, about};
use cullery_core::problem::Problem;
use cullery_core::rooms::{self, RoomSettings, View};
use cullery_document::{Asset, Invalid};
use cullery_formats::plugin::{self, Cell, CellSummary};
use cullery_formats::{ModelSummary, Sources};
use cullery_rooms::Rooms;
use cullery_rooms::document::{LevelInfo, build_level};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

cullery_bindings::jobs_module!(Rooms);

/// What `cullery inspect` reports of a level.
#[wasm_bindgen]
pub fn summarise(document: &[u8]) -> Result<Ts<ModelSummary>, JsError> {
    let document = document_of::<Rooms>(document)?;
    Ok(ModelSummary::of(&document.assets.scene, document.notices).into_ts()?)
}

/// The cells of a plugin, with what its masters put in them.
#[wasm_bindgen]
pub struct Plugin(Vec<Cell>);

#[derive(Serialize, Tsify)]
pub struct Cells(Vec<CellSummary>);

#[wasm_bindgen]
impl Plugin {
    #[wasm_bindgen(constructor)]
    pub fn new(sources: Ts<Sources>) -> Result<Self, JsError> {
        let sources = sources.to_rust()?;
        Ok(Self(plugin::cells(&sources).map_err(about(&sources.model.path))?))
    }

    pub fn cells(&self) -> Result<Ts<Cells>, JsError> {
        Ok(Cells(self.0.iter().map(Cell::summary).collect()).into_ts()?)
    }

    /// The cell at an index of `cells`, as a model.
    pub fn extract(&self, cell: usize) -> Result<Ts<Sources>, JsError> {
        Ok(self.0.get(cell).ok_or(Invalid::Refused("There is no such cell."))?.to_sources()?.into_ts()?)
    }
}

/// A level that is ready to be culled.
#[wasm_bindgen]
pub struct Level {
    level: rooms::Level,
    settings: RoomSettings,
    notices: Vec<Problem>,
    info: Asset<LevelInfo>,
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
        let document = document_of::<Rooms>(document)?;
        let level = build_level(&document);
        Ok(Self { level, settings: document.work.settings, notices: document.notices, info: document.assets.info })
    }

    pub fn report(&self) -> Result<Ts<LevelReport>, JsError> {
        let found = self.info.find_problems(&self.level, &self.settings).into_iter().map(|each| each.problem);
        let layout = self.level.layout();
        let objects = self.level.contents().objects().len();
        let problems = found.chain(self.notices.iter().cloned()).collect();
        Ok(LevelReport { rooms: layout.rooms.len(), portals: layout.portals.len(), objects, problems }.into_ts()?)
    }

    pub fn view(&self, camera: Ts<CameraView>) -> Result<Ts<ViewReport>, JsError> {
        let view = self.cull(camera)?;
        let room = |&room: &usize| self.level.layout().rooms[room].name.clone();
        let mut visible_rooms: Vec<_> = view.rooms.iter().map(room).collect();
        let mut drawn: Vec<_> =
            view.drawn.iter().map(|&object| self.level.contents().objects()[object].name.clone()).collect();
        visible_rooms.sort();
        drawn.sort();
        Ok(ViewReport { room: view.room.as_ref().map(room), visible_rooms, drawn, frust_ops: view.frust_ops }
            .into_ts()?)
    }

    /// The glTF node of each object.
    pub fn nodes(&self) -> Vec<usize> {
        self.info.objects.iter().map(|object| object.node).collect()
    }

    pub fn names(&self) -> Vec<String> {
        self.level.contents().objects().iter().map(|object| object.name.clone()).collect()
    }

    /// The indices of the objects that a view draws.
    pub fn drawn(&self, camera: Ts<CameraView>) -> Result<Vec<usize>, JsError> {
        Ok(self.cull(camera)?.drawn)
    }

    fn cull(&self, camera: Ts<CameraView>) -> Result<View, JsError> {
        let view = camera.to_rust()?;
        Ok(if view.mbc == Some(false) {
            self.level.view_without_rooms(&view.camera())
        } else {
            self.level.view(&view.camera())
        })
    }
}

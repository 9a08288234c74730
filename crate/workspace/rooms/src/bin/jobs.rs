//! rooms-jobs.wasm: files, jobs and exports, the cells of a plugin, and a level with no editor for the API.
#![no_main]

use cullery_bindings::jobs::{document_of, output_of};
use cullery_bindings::{about, view_volume};
use cullery_core::geometry::Camera;
use cullery_core::problem::Problem;
use cullery_core::rooms::{self, RoomSettings};
use cullery_document::{Invalid, transfer};
use cullery_formats::plugin::{self, Cell, CellSummary};
use cullery_formats::{ModelSummary, Sources};
use cullery_rooms::Rooms;
use cullery_rooms::document::{Assets, build_level};
use cullery_rooms::files::write_sidecar;
use cullery_rooms::jobs::{GenerateOptions, GenerationReport, Output};
use glam::Vec3;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

cullery_bindings::jobs_module!(Rooms);
cullery_bindings::shard_bindings!(Rooms);

/// What `cullery inspect` reports of a level.
#[wasm_bindgen]
pub fn summarise(document: &[u8]) -> Result<Ts<ModelSummary>, JsError> {
    let document = document_of::<Rooms>(document)?;
    Ok(ModelSummary::of(&document.assets.scene, document.notices).into_ts()?)
}

/// The document with the options in its work.
#[wasm_bindgen(js_name = withOptions)]
pub fn with_options(document: &[u8], options: Ts<GenerateOptions>) -> Result<Vec<u8>, JsError> {
    let mut document = document_of::<Rooms>(document)?;
    options.to_rust()?.apply(&mut document)?;
    Ok(transfer::encode(&document)?)
}

/// The report in the result of the job that generates rooms.
#[wasm_bindgen(js_name = generationOf)]
pub fn generation_of(result: &[u8]) -> Result<Ts<GenerationReport>, JsError> {
    let Output::Generation(generation) = output_of::<Rooms>(result)? else {
        return Err(Invalid::Refused("That job generated no rooms.").into());
    };
    Ok(generation.report.into_ts()?)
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
    assets: Assets,
}

/// The command's camera, which is 60° high at 16:9.
#[derive(Deserialize, Tsify)]
pub struct CameraView {
    eye: [f32; 3],
    target: [f32; 3],
    /// Whether rooms cull.
    mbc: bool,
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
        Ok(Self { level, settings: document.work.settings, notices: document.notices, assets: document.assets })
    }

    pub fn report(&self) -> Result<Ts<LevelReport>, JsError> {
        let found = self.assets.info.find_problems(&self.level, &self.settings).into_iter().map(|each| each.problem);
        let layout = self.level.layout();
        let objects = self.level.contents().objects().len();
        let problems = found.chain(self.notices.iter().cloned()).collect();
        Ok(LevelReport { rooms: layout.rooms.len(), portals: layout.portals.len(), objects, problems }.into_ts()?)
    }

    pub fn view(&self, camera: Ts<CameraView>) -> Result<Ts<ViewReport>, JsError> {
        let CameraView { eye, target, mbc } = camera.to_rust()?;
        let camera = Camera::looking(eye.into(), Vec3::from(target) - Vec3::from(eye));
        let view = if mbc { self.level.view(&camera) } else { self.level.view_without_rooms(&camera) };
        let room = |&room: &usize| self.level.layout().rooms[room].name.clone();
        let mut visible_rooms: Vec<_> = view.rooms.iter().map(room).collect();
        let mut drawn: Vec<_> =
            view.drawn.iter().map(|&object| self.level.contents().objects()[object].name.clone()).collect();
        visible_rooms.sort();
        drawn.sort();
        Ok(ViewReport { room: view.room.as_ref().map(room), visible_rooms, drawn, frust_ops: view.frust_ops }
            .into_ts()?)
    }

    pub fn names(&self) -> Vec<String> {
        self.level.contents().objects().iter().map(|object| object.name.clone()).collect()
    }

    #[wasm_bindgen(unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn sidecar(&self) -> Vec<u8> {
        write_sidecar(&self.level, &self.assets)
    }

    /// The index of the room that holds a point, or −1. Among derived bounds it goes by the floor, which a sidecar lacks.
    #[wasm_bindgen(js_name = roomAt)]
    pub fn room_at(&self, x: f32, y: f32, z: f32) -> i32 {
        self.level.room_at(Vec3::new(x, y, z)).map_or(-1, |room| room as i32)
    }

    #[wasm_bindgen(js_name = roomOfCamera)]
    pub fn room_of_camera(&self, camera: &[f32]) -> Result<i32, JsError> {
        let Vec3 { x, y, z } = view_volume(camera)?.eye();
        Ok(self.room_at(x, y, z))
    }
}

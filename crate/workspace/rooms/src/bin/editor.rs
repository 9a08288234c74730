//! rooms.wasm: the editor and the renderer, with the sample and what only the studio asks for.
#![no_main]

mod page;

use cullery_rooms::Rooms;
use cullery_rooms::editor::FloorPlan;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::page::Editor;

cullery_bindings::studio_bindings!(Rooms);
cullery_bindings::job_bindings!();

#[wasm_bindgen]
impl Editor {
    #[wasm_bindgen(js_name = floorPlan)]
    pub fn floor_plan(&self, x: f32, z: f32, reach: f32) -> Result<Ts<FloorPlan>, JsError> {
        Ok(self.0.workspace().floor_plan([x, z].into(), reach).into_ts()?)
    }

    /// The player's camera: its X, Y and Z, the X and Z of its direction, and its half width one metre on.
    #[wasm_bindgen(js_name = playerCamera)]
    pub fn player_camera(&self) -> Vec<f32> {
        let camera = self.0.workspace().culling_camera(self.0.context());
        [camera.eye.to_array(), [camera.forward.x, camera.forward.z, camera.tan_half_fov.x]].concat()
    }
}

//! rooms.wasm: the editor with its sample, and what is too large or changes too often for its state.
#![no_main]

use cullery_rooms::Rooms;
use cullery_rooms::editor::{FloorPlan, LayoutList, ObjectList};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

cullery_bindings::editor_module!(Rooms);

#[wasm_bindgen]
impl Editor {
    #[wasm_bindgen(js_name = floorPlan)]
    pub fn floor_plan(&self, x: f32, z: f32, reach: f32) -> Result<Ts<FloorPlan>, JsError> {
        Ok(self.0.workspace().floor_plan([x, z].into(), reach).into_ts()?)
    }

    #[wasm_bindgen(js_name = listLayout)]
    pub fn list_layout(&self) -> Result<Ts<LayoutList>, JsError> {
        Ok(self.0.workspace().list_layout().into_ts()?)
    }

    #[wasm_bindgen(js_name = listObjects)]
    pub fn list_objects(&self, search: &str) -> Result<Ts<ObjectList>, JsError> {
        Ok(self.0.workspace().list_objects(search).into_ts()?)
    }

    /// The player's camera: its X, Y and Z, the X and Z of its direction, and its half width one metre on.
    #[wasm_bindgen(js_name = playerCamera)]
    pub fn player_camera(&self) -> Vec<f32> {
        let camera = self.0.workspace().culling_camera(self.0.context());
        [camera.eye.to_array(), [camera.forward.x, camera.forward.z, camera.tan_half_fov.x]].concat()
    }
}

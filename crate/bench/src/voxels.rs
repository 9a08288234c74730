use bytemuck::try_cast_slice;
use cullery_bindings::jobs::document_of;
use cullery_core::furniture::Occluders;
use cullery_furniture::Furniture;
use cullery_furniture::jobs::Simulation;
use glam::Vec3;
use wasm_bindgen::prelude::*;

/// The grid that the server's rays walk in a build.
#[wasm_bindgen]
pub struct VoxelCaster(Occluders);

#[wasm_bindgen]
impl VoxelCaster {
    #[wasm_bindgen(constructor)]
    pub fn new(document: &[u8]) -> Result<Self, JsError> {
        Ok(Self(Simulation::new(document_of::<Furniture>(document)?, Vec3::ZERO, "").occluders))
    }

    /// For each target, of which there are a multiple of four, 1 if a ray gets there from the eye.
    pub fn cast(&self, eye: &[f32], targets: &[f32]) -> Vec<u8> {
        let eye = Vec3::from_slice(eye);
        let packets: &[[Vec3; 4]] = try_cast_slice(targets).unwrap_or_default();
        let answers: Vec<_> = packets.iter().map(|&ends| self.0.are_clear(eye, ends, false).map(u8::from)).collect();
        answers.into_flattened()
    }
}

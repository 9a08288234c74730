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

    /// For each pair of points, of which there are a multiple of four, 1 if a ray gets from the one to the other.
    pub fn cast(&self, segments: &[f32]) -> Vec<u8> {
        let packets: &[[[Vec3; 2]; 4]] = try_cast_slice(segments).unwrap_or_default();
        packets.iter().flat_map(|&rays| self.0.are_clear(rays, false).map(u8::from)).collect()
    }
}

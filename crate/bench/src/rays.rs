use bytemuck::try_cast_slice;
use cullery_core::geometry::{Bvh, Ray};
use glam::Vec3;
use wasm_bindgen::prelude::*;

/// The BVH on flat arrays, so that the benchmark measures the code that ships.
#[wasm_bindgen]
pub struct RayCaster(Bvh);

#[wasm_bindgen]
impl RayCaster {
    #[wasm_bindgen(constructor)]
    pub fn new(positions: &[f32], indices: &[u32]) -> Self {
        Self(Bvh::new(try_cast_slice(positions).unwrap_or_default(), indices.as_chunks().0))
    }

    /// For each origin and direction, the distance to the first hit within `reach`, or −1.
    pub fn cast(&self, rays: &[f32], reach: f32) -> Vec<f32> {
        let rays: &[[Vec3; 2]] = try_cast_slice(rays).unwrap_or_default();
        let first_hit = |&[origin, direction]: &[Vec3; 2]| self.0.first_hit(Ray { origin, direction }, reach, |_| true);
        rays.iter().map(|ray| first_hit(ray).map_or(-1.0, |hit| hit.distance)).collect()
    }
}

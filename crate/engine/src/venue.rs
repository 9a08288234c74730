//! A build with one player, for the headless API.

use bytemuck::try_cast_slice;
use cullery_core::furniture::CheckSettings;
use cullery_document::furniture::{BuildReport, Visit};
use cullery_document::transfer;
use glam::Vec3;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::jobs::Progress;

#[wasm_bindgen]
pub struct Build(Visit);

#[wasm_bindgen]
impl Build {
    #[wasm_bindgen(constructor)]
    pub fn new(document: &[u8], x: f32, y: f32, z: f32, world: &str) -> Result<Self, JsError> {
        Ok(Self(Visit::new(transfer::decode(document)?, Vec3::new(x, y, z), world)?))
    }

    pub fn rejoin(&mut self, x: f32, y: f32, z: f32) {
        self.0.rejoin(Vec3::new(x, y, z));
    }

    pub fn tick(&mut self) -> usize {
        self.0.tick()
    }

    pub fn report(&self) -> Result<Ts<BuildReport>, JsError> {
        Ok(self.0.report(None, |_| {})?.into_ts()?)
    }

    /// The same, with the mis-culls from every standing place.
    pub fn check(&self, least_in_sight: f32, progress: &Progress) -> Result<Ts<BuildReport>, JsError> {
        Ok(self.0.report(Some(CheckSettings { least_in_sight }), progress.reporter())?.into_ts()?)
    }

    /// For each pair of points, of which there are a multiple of four, 1 if a ray gets from the one to the other.
    pub fn cast(&self, segments: &[f32]) -> Vec<u8> {
        let packets: &[[[Vec3; 2]; 4]] = try_cast_slice(segments).unwrap_or_default();
        packets.iter().flat_map(|&rays| self.0.occluders.are_clear(rays, false).map(u8::from)).collect()
    }
}

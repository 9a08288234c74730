//! furniture-jobs.wasm: the jobs and the exports, and a server with one player for the command and the API.
#![no_main]

use cullery_bindings::about;
use cullery_bindings::jobs::{document_of, output_of};
use cullery_core::problem::Problem;
use cullery_formats::SourceFile;
use cullery_furniture::files::nexo;
use cullery_furniture::jobs::{BuildReport, BuildSummary};
use cullery_furniture::{Furniture, jobs};
use glam::Vec3;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

cullery_bindings::jobs_module!(Furniture);

#[derive(Deserialize, Tsify)]
pub struct NexoFiles(Vec<SourceFile>);

#[derive(Serialize, Tsify)]
pub struct Bundle {
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    bytes: Vec<u8>,
    /// One problem for each zip that is left out.
    problems: Vec<Problem>,
}

/// Makes one zip of the YAML and the models among some files.
#[wasm_bindgen(js_name = bundleNexo)]
pub fn bundle_nexo(files: Ts<NexoFiles>) -> Result<Ts<Bundle>, JsError> {
    let (bytes, problems) = nexo::bundle(&files.to_rust()?.0).map_err(about("What was dropped"))?;
    Ok(Bundle { bytes, problems }.into_ts()?)
}

#[wasm_bindgen]
pub fn summarise(document: &[u8]) -> Result<Ts<BuildSummary>, JsError> {
    Ok(BuildSummary::new(&document_of::<Furniture>(document)?).into_ts()?)
}

/// A server with one player, whose eye is at x, y and z.
#[wasm_bindgen]
pub struct Simulation(jobs::Simulation);

#[wasm_bindgen]
impl Simulation {
    #[wasm_bindgen(constructor)]
    pub fn new(document: &[u8], x: f32, y: f32, z: f32, world: &str) -> Result<Self, JsError> {
        Ok(Self(jobs::Simulation::new(document_of::<Furniture>(document)?, Vec3::new(x, y, z), world)))
    }

    pub fn rejoin(&mut self, x: f32, y: f32, z: f32) {
        self.0.rejoin(Vec3::new(x, y, z));
    }

    pub fn tick(&mut self) -> usize {
        self.0.tick()
    }

    pub fn report(&self) -> Result<Ts<BuildReport>, JsError> {
        Ok(self.0.report(None).into_ts()?)
    }

    /// The report, with the mis-culls in the `result` of a check job.
    #[wasm_bindgen(js_name = reportWithCheck)]
    pub fn report_with_check(&self, result: &[u8]) -> Result<Ts<BuildReport>, JsError> {
        Ok(self.0.report(output_of::<Furniture>(result)?.as_ref()).into_ts()?)
    }
}

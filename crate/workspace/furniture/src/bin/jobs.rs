//! furniture-jobs.wasm: the jobs and the exports, and a server with one player for the command and the API.
#![no_main]

use cullery_bindings::about;
use cullery_bindings::jobs::{document_of, output_of};
use cullery_core::problem::Problem;
use cullery_formats::builds::world::{Cutout, Region, WorldArea};
use cullery_formats::{SourceFile, archive};
use cullery_furniture::files::{nexo, world};
use cullery_furniture::jobs::{BuildReport, BuildSummary};
use cullery_furniture::{Furniture, jobs};
use glam::Vec3;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

cullery_bindings::jobs_module!(Furniture);
cullery_bindings::shard_bindings!(Furniture);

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

/// Makes one zip of the YAML and the packs among some files.
#[wasm_bindgen(js_name = bundleNexo)]
pub fn bundle_nexo(files: Ts<NexoFiles>) -> Result<Ts<Bundle>, JsError> {
    let (bytes, problems) = nexo::bundle(&files.to_rust()?.0).map_err(about("What was dropped"))?;
    Ok(Bundle { bytes, problems }.into_ts()?)
}

#[wasm_bindgen]
pub fn summarise(document: &[u8]) -> Result<Ts<BuildSummary>, JsError> {
    Ok(BuildSummary::new(&document_of::<Furniture>(document)?).into_ts()?)
}

/// Reads an area of a world, one region at a time.
#[wasm_bindgen]
pub struct WorldReader {
    name: String,
    cutout: Cutout,
    keeps_blocks: bool,
}

#[wasm_bindgen]
impl WorldReader {
    /// One that keeps no blocks can only summarise.
    #[wasm_bindgen(constructor)]
    pub fn new(name: String, area: Option<Ts<WorldArea>>, keeps_blocks: bool) -> Result<Self, JsError> {
        Ok(Self { name, cutout: Cutout::new(area.map(|area| area.to_rust()).transpose()?), keeps_blocks })
    }

    pub fn add(&mut self, path: &str, terrain: &[u8], entities: &[u8]) -> Result<(), JsError> {
        let [terrain, entities] = open_regions(path, terrain, entities)?;
        if self.keeps_blocks {
            self.cutout.add_terrain(&terrain).map_err(about(&self.name))?;
        } else {
            self.cutout.survey.add_terrain(&terrain);
        }
        self.cutout.survey.add_entities(&entities);
        Ok(())
    }

    pub fn summary(&self) -> Result<Ts<BuildSummary>, JsError> {
        Ok(BuildSummary::of_world(&self.cutout.survey).map_err(about(&self.name))?.into_ts()?)
    }

    #[wasm_bindgen(js_name = takeSchematic)]
    pub fn take_schematic(&mut self) -> Result<Vec<u8>, JsError> {
        std::mem::replace(&mut self.cutout, Cutout::new(None)).into_schematic().map_err(about(&self.name))
    }
}

fn open_regions<'a>(path: &str, terrain: &'a [u8], entities: &'a [u8]) -> Result<[Region<'a>; 2], JsError> {
    let terrain = Region::open(path, terrain).map_err(about(path))?;
    Ok([terrain, Region::open(path, entities).map_err(about(&format!("The entities file of {path}")))?])
}

/// A region from above, as 512 × 512 pixels of RGBA.
#[wasm_bindgen(js_name = drawRegion)]
pub fn draw_region(path: &str, terrain: &[u8], entities: &[u8]) -> Result<Vec<u8>, JsError> {
    let [terrain, entities] = open_regions(path, terrain, entities)?;
    Ok(world::draw_map(&terrain, &entities))
}

/// A zip whose entries are unpacked one at a time.
#[wasm_bindgen]
pub struct Zip {
    name: String,
    bytes: Vec<u8>,
}

#[wasm_bindgen]
impl Zip {
    #[wasm_bindgen(constructor)]
    pub fn new(name: String, bytes: Vec<u8>) -> Self {
        Self { name, bytes }
    }

    /// None if it is no zip.
    pub fn paths(&self) -> Vec<String> {
        let list = |zip: archive::Zip| zip.file_names().flatten().map(|path| path.into_owned()).collect();
        archive::open(&self.bytes).map(list).unwrap_or_default()
    }

    pub fn extract(&self, path: &str) -> Result<Vec<u8>, JsError> {
        let extract = |mut zip| archive::extract(&mut zip, path, &Default::default());
        archive::open(&self.bytes).and_then(extract).map_err(about(&self.name))
    }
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

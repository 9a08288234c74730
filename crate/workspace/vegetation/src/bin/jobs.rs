//! vegetation-jobs.wasm: the files, jobs and exports, and a planted terrain for the API.
#![no_main]

use std::io::{self, BufWriter, Write};

use cullery_bindings::jobs::document_of;
use cullery_bindings::{Progress, about, view_volume};
use cullery_core::geometry::Frustum;
use cullery_core::landscape::{Area, Plant};
use cullery_core::problem::Problem;
use cullery_core::vegetation::{CullParams, Field, Verdict};
use cullery_formats::heightmap::Reading;
use cullery_formats::{Sources, gltf};
use cullery_vegetation::Vegetation;
use cullery_vegetation::document::{Document, find_problems};
use cullery_vegetation::files::{Probe, TerrainSummary};
use cullery_vegetation::jobs::{Export, ExportReport, export_streaming};
use glam::Vec2;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

cullery_bindings::jobs_module!(Vegetation);

#[wasm_bindgen(js_name = probeTerrain)]
pub fn probe_terrain(sources: Ts<Sources>, tiles: Vec<String>, reading: Ts<Reading>) -> Result<Ts<Probe>, JsError> {
    Ok(Probe::new(&sources.to_rust()?, &tiles, reading.to_rust()?).into_ts()?)
}

#[wasm_bindgen(js_name = summariseTerrain)]
pub fn summarise_terrain(document: &[u8]) -> Result<Ts<TerrainSummary>, JsError> {
    Ok(TerrainSummary::of(&document_of::<Vegetation>(document)?.assets.heightmap).into_ts()?)
}

#[wasm_bindgen(js_name = summariseHeightmap)]
pub fn summarise_heightmap(sources: Ts<Sources>, reading: Ts<Reading>) -> Result<Ts<TerrainSummary>, JsError> {
    let sources = sources.to_rust()?;
    Ok(TerrainSummary::read(&sources, reading.to_rust()?).map_err(about(&sources.model.path))?.into_ts()?)
}

/// Throws if a plant's model cannot be read.
#[wasm_bindgen(js_name = checkModel)]
pub fn check_model(sources: Ts<Sources>) -> Result<(), JsError> {
    let sources = sources.to_rust()?;
    gltf::read_model(&sources).map(drop).map_err(about(&sources.model.path))
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "{ write(bytes: Uint8Array): void }")]
    pub type Sink;

    #[wasm_bindgen(method, catch, js_name = write)]
    fn send(this: &Sink, bytes: &[u8]) -> Result<(), JsValue>;
}

impl Write for &Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.send(bytes).map(|()| bytes.len()).map_err(|_| io::Error::other("The file cannot be written."))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Writes an export in pieces.
#[wasm_bindgen(js_name = exportTo)]
pub fn export_to(
    document: &[u8],
    kind: Ts<Export>,
    sink: &Sink,
    progress: &Progress,
) -> Result<Ts<ExportReport>, JsError> {
    let document = document_of::<Vegetation>(document)?;
    let mut file = BufWriter::with_capacity(1 << 20, sink);
    let exported = export_streaming(&document, &kind.to_rust()?, &mut file, &mut progress.reporter());
    let exported = exported.map_err(about(&document.model))?;
    file.write_all(&exported.bytes).and_then(|()| file.flush())?;
    Ok(exported.report.into_ts()?)
}

/// A terrain with its plants, and no editor on it.
#[wasm_bindgen]
pub struct PlantedTerrain {
    field: Field,
    problems: Vec<Problem>,
    /// For each variant of each species, the scale that brings it to the height of the species.
    fits: Vec<Vec<f32>>,
}

#[derive(Serialize, Tsify)]
pub struct Problems(Vec<Problem>);

#[wasm_bindgen]
impl PlantedTerrain {
    /// One that is `on_demand` places nothing until an area is asked for.
    #[wasm_bindgen(constructor)]
    pub fn new(document: &[u8], on_demand: bool) -> Result<Self, JsError> {
        let Document { assets, work, notices, .. } = document_of::<Vegetation>(document)?;
        let planting = assets.baked_for(&work.ground, &mut |_| {}).planting(&work);
        let field = if on_demand { Field::new(planting) } else { Field::generated(planting) };
        let found = if on_demand { Vec::new() } else { find_problems(&field, &assets, &work) };
        Ok(Self {
            problems: [notices, found].concat(),
            fits: work.biome.species.iter().map(|species| assets.fits(species, &work.models)).collect(),
            field,
        })
    }

    /// The names of the species.
    pub fn species(&self) -> Vec<String> {
        self.field.planting.biome.species.iter().map(|species| species.name.clone()).collect()
    }

    pub fn problems(&self) -> Result<Ts<Problems>, JsError> {
        Ok(Problems(self.problems.clone()).into_ts()?)
    }

    /// For each plant of a species, its LOD, or 255 if it is culled. At scale 1 a plant lies within `radius` of its
    /// foot. `ends` are the distances at which the LODs end.
    pub fn lods(&self, species: usize, camera: &[f32], radius: f32, ends: &[f32]) -> Result<Vec<u8>, JsError> {
        let frustum = Frustum::from_camera(view_volume(camera)?);
        let distances = std::array::from_fn(|lod| ends.get(lod).or(ends.last()).copied().unwrap_or_default());
        let reach = CullParams { centre_height: 0.0, radius, max_scale: 1.0, lod_distances: distances };
        let lod =
            |plant| if let Verdict::Drawn(lod) = frustum.cull_plant(&plant, &reach) { lod as u8 } else { u8::MAX };
        Ok(self.fitted(species, self.field.plants(species)).map(lod).collect())
    }

    /// Eight numbers a plant: its position, its scale and its quaternion.
    pub fn plants(&self, species: usize) -> Vec<f32> {
        self.fitted(species, self.field.plants(species)).flat_map(bytemuck::cast::<_, [f32; 8]>).collect()
    }

    /// The same for those in an area, which are placed if they are not yet.
    #[wasm_bindgen(js_name = plantsIn)]
    pub fn plants_in(
        &mut self,
        species: usize,
        west: f32,
        north: f32,
        east: f32,
        south: f32,
    ) -> Result<Vec<f32>, JsError> {
        let area = Area { min: Vec2::new(west, north), max: Vec2::new(east, south) };
        self.field.generate_area(area);
        if self.field.exceeds_plant_limit() {
            return Err(JsError::new("A planting holds up to 5 million plants. Close it, and open another."));
        }
        Ok(self.fitted(species, self.field.plants_in(species, area)).flat_map(bytemuck::cast::<_, [f32; 8]>).collect())
    }

    /// Some plants of a species, with their scales against the models as those were made.
    fn fitted<'a>(
        &self,
        species: usize,
        plants: impl Iterator<Item = (usize, &'a Plant)>,
    ) -> impl Iterator<Item = Plant> {
        plants.map(move |(variant, &plant)| Plant { scale: plant.scale * self.fits[species][variant], ..plant })
    }
}

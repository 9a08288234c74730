//! A planted terrain, as engines are to have it.

mod bundle;
mod gis;
mod godot;
mod ground;
mod ground_color;
mod library;
mod planted;
mod plants;
mod table;

use std::io::Write;

use crate::document::{Document, ModelCache, find_problems};
use bundle::Engine;
use cullery_core::problem::Problem;
use cullery_core::vegetation::{Field, Species};
use cullery_document::{Exported, Progress};
use glam::Vec3;
use planted::{Planted, name_models};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::files::{biome, mask};
use cullery_formats::damaged;
use cullery_formats::limits::MAX_SAMPLES_PER_SIDE;
use cullery_formats::{Error, Result};

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Export {
    pub target: Target,
    pub origin: Origin,
    /// Where Godot finds a mesh, with `{model}` for its name. Without it, the scene holds its meshes and its terrain.
    #[tsify(optional)]
    pub mesh_path: Option<String>,
    /// Whether a Godot scene that holds its meshes gets static bodies for its terrain, trees and rocks.
    #[serde(default)]
    #[tsify(optional)]
    pub colliders: bool,
    /// Samples along each side of the R16 and the maps. Otherwise they have their own.
    #[tsify(optional)]
    pub side: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Target {
    InstancedGlb,
    PlainGlb,
    Godot,
    Csv,
    Unity,
    Unreal,
    /// This and the next two are in the terrain's own coordinates.
    Geojson,
    GisCsv,
    GisMaps,
    UnityBundle,
    UnrealBundle,
    /// Each model once, with its levels of detail.
    Models,
    Maps,
    R16,
    TerrainGlb,
    Biome,
    Mask,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    Centre,
    /// The north-west corner, where the heightmap starts.
    Corner,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct ExportReport {
    /// The name to save it under.
    pub name: String,
    /// What the user must tell their engine, if anything.
    pub advice: Option<String>,
    /// Empty if the export needed no plants.
    pub species: Vec<SpeciesCount>,
    /// Empty if the export needed no plants.
    pub problems: Vec<Problem>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct SpeciesCount {
    pub name: String,
    pub plants: usize,
}

pub fn export(document: &Document, request: &Export, progress: Progress) -> Result<Exported<ExportReport>> {
    let mut table = Vec::new();
    let Exported { bytes, report } = export_streaming(document, request, &mut table, progress)?;
    Ok(Exported { bytes: if bytes.is_empty() { table } else { bytes }, report })
}

/// CSV and GeoJSON go to `table` row by row, and then no bytes are given. The other formats must know their size first.
pub fn export_streaming(
    document: &Document,
    request: &Export,
    table: &mut dyn Write,
    progress: Progress,
) -> Result<Exported<ExportReport>> {
    if request.side.is_some_and(|side| !(2..=MAX_SAMPLES_PER_SIDE).contains(&side)) {
        return Err(Error::Unsupported(format!("can be exported with 2 to {MAX_SAMPLES_PER_SIDE} samples a side.")));
    }
    let stem = document.model.rsplit_once('.').map_or(&*document.model, |(stem, _)| stem);
    let name = format!("{stem}{}", request.target.suffix());
    let mut report = ExportReport { name, advice: None, species: Vec::new(), problems: Vec::new() };
    let bytes = write(document, request, table, &mut report, progress)?;
    Ok(Exported { bytes, report })
}

impl Target {
    /// What follows the heightmap's stem in the name of the file.
    fn suffix(self) -> &'static str {
        match self {
            Self::InstancedGlb | Self::PlainGlb => ".plants.glb",
            Self::Godot => ".tscn",
            Self::Csv => ".csv",
            Self::Unity => ".unity.csv",
            Self::Unreal => ".unreal.csv",
            Self::Geojson => ".plants.geojson",
            Self::GisCsv => ".gis.csv",
            Self::GisMaps => ".geotiffs.zip",
            Self::UnityBundle => ".unity.zip",
            Self::UnrealBundle => ".unreal.zip",
            Self::Models => ".models.glb",
            Self::Maps => ".maps.zip",
            Self::R16 => ".r16",
            Self::TerrainGlb => ".terrain.glb",
            Self::Biome => ".biome.json",
            Self::Mask => ".mask.png",
        }
    }
}

/// It bakes and places only as much as the target needs.
fn write(
    document: &Document,
    request: &Export,
    table: &mut dyn Write,
    report: &mut ExportReport,
    progress: Progress,
) -> Result<Vec<u8>> {
    let Document { assets, work, notices, .. } = document;
    match request.target {
        Target::Biome => return Ok(biome::write(&work.biome, work.ground.climate.rainfall)),
        Target::Mask => return Ok(mask::write(&work.mask)),
        _ => {}
    }

    let baked = assets.baked_for(&work.ground, &mut |done| progress(done * 0.6));
    let corner = baked.terrain.area.min;
    let shift = if request.origin == Origin::Corner { Vec3::new(-corner.x, 0.0, -corner.y) } else { Vec3::ZERO };
    if matches!(request.target, Target::R16 | Target::Unity) {
        report.advice = Some(ground::advice(&baked.terrain, request.side));
    }
    match request.target {
        Target::R16 => return Ok(ground::r16(&baked.terrain, request.side)),
        Target::TerrainGlb => return ground::glb(&baked, shift),
        _ => {}
    }

    let mut field = Field::new(baked.planting(work));
    while !field.is_complete() {
        field.generate(200_000);
        progress(0.6 + 0.3 * field.progress());
    }
    report.problems = notices.iter().cloned().chain(find_problems(&field, assets, work)).collect();
    if let Some(problem) = report.problems.last().filter(|_| field.exceeds_plant_limit()) {
        return Err(Error::Unsupported(format!("cannot be exported. {}", problem.message)));
    }
    let count =
        |(index, species): (usize, &Species)| SpeciesCount { name: species.name.clone(), plants: field.count(index) };
    report.species = work.biome.species.iter().enumerate().map(count).collect();
    let has_ground = matches!(request.target, Target::UnityBundle | Target::UnrealBundle)
        || request.target == Target::Godot && request.mesh_path.as_deref().is_none_or(str::is_empty);
    let ground_colors = has_ground.then(|| ground_color::color_image(&baked, &mut field));
    let planted = Planted {
        field: &field,
        models: name_models(&work.biome.species, ModelCache::default().originals(assets, work)),
        fits: work.biome.species.iter().map(|species| assets.fits(species, &work.models)).collect(),
        shift,
    };
    let streamed =
        |result: std::io::Result<()>| result.map(|()| Vec::new()).map_err(|cause| Error::Refused(cause.to_string()));
    if let Some(colors) = ground_colors {
        return match request.target {
            Target::UnityBundle => bundle::write(Engine::Unity, &planted, assets, &baked, colors, request.side),
            Target::UnrealBundle => bundle::write(Engine::Unreal, &planted, assets, &baked, colors, request.side),
            _ => Ok(godot::write_whole(&planted, assets, &baked, colors, request.colliders)?.into()),
        };
    }
    match request.target {
        Target::InstancedGlb => Ok(plants::instanced(&planted, assets)),
        Target::PlainGlb => plants::plain(&planted, assets),
        Target::Models => Ok(plants::models(&planted, assets)),
        Target::Godot => Ok(godot::write_linked(&planted, request.mesh_path.as_deref().unwrap_or_default()).into()),
        Target::Geojson => streamed(gis::geojson(&planted, &assets.heightmap, table)),
        Target::GisCsv => streamed(gis::csv(&planted, &assets.heightmap, table)),
        Target::GisMaps => gis::maps(&mut field, &assets.heightmap),
        Target::Csv => streamed(table::plain(&planted, table)),
        Target::Unity => streamed(table::unity(&planted, table)),
        Target::Unreal => streamed(table::unreal(&planted, table)),
        _ => ground::maps(&mut field, request.side).map_err(|cause| damaged!("{cause}")),
    }
}

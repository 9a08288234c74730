//! A document on a terrain, with the maps, models, biome and mask that join it.

pub mod biome;
mod export;
mod heights;
mod kits;
pub mod mask;
mod models;
mod probe;

use std::collections::BTreeSet;
use std::sync::Arc;

use cullery_core::problem::{Problem, Severity};
use cullery_core::vegetation::{Grid, Map, Terrain};
use cullery_document::vegetation::{
    Heightmap, ModelFile, OwnMap, Preset, Reading, TerrainAssets, VegetationSection, enlist,
};
use cullery_document::{Document, file_name};
pub use export::{Export, Exported, Origin, Target, export};
use glam::Vec2;
pub use probe::{Probe, TerrainSummary};
use serde::Deserialize;
use tsify::Tsify;

use crate::error::checked;
use crate::error::damaged;
use crate::{Error, Result, SourceFile, Sources};

/// What the user says of a heightmap.
#[derive(Clone, Copy, Debug, Default, Deserialize, Tsify)]
#[serde(default)]
pub struct Opening {
    pub reading: Reading,
    /// Along x, in metres. The cells are then square.
    pub size: Option<f32>,
    /// What an integer format's whole range stands for, or a float file's lowest and highest.
    pub heights: Option<[f32; 2]>,
}

/// What joins a terrain. Models and maps are paths among the side files.
#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default)]
pub struct Additions {
    pub preset: Option<Preset>,
    pub biome: Option<SourceFile>,
    pub mask: Option<SourceFile>,
    /// One that no species names becomes a variant of `species`, or else a species of its own.
    pub models: Vec<String>,
    pub species: Option<usize>,
    pub maps: Vec<OwnMap>,
    pub seed: Option<u32>,
}

pub fn is_terrain(name: &str, bytes: &[u8]) -> bool {
    heights::Kind::of(name, bytes).is_some()
}

/// The files beside a heightmap that may say what its numbers stand for.
pub fn sidecars(name: &str, bytes: &[u8]) -> Vec<String> {
    heights::Kind::of(name, bytes).map(|kind| heights::sidecar::paths(name, kind)).unwrap_or_default()
}

/// With the temperate preset. Its maps are not baked yet.
pub fn open(sources: &Sources, Opening { reading, size, heights }: Opening) -> Result<Document> {
    let heightmap = heights::read(sources, reading)?;
    let cells = heightmap.samples.cells();
    let span = heightmap.span();
    let mut notices = heightmap.notices.clone();
    notices.retain(|notice| match notice.code.as_str() {
        "assumed-feet" => heights.is_none(),
        "assumed-degrees" => size.is_none(),
        _ => true,
    });
    let mut assume = |code: &str, message: String| notices.push(Problem::new(Severity::Warning, code, None, message));
    let extent =
        size.map(|size| Vec2::new(size, size * (cells.y / cells.x))).or(heightmap.cell.map(|cell| cell * cells));
    let extent = extent.unwrap_or_else(|| {
        let width = likely_size(&heightmap);
        assume("assumed-size", format!("The file does not say how large it is, so it is {width} m wide. Give its size (in the command, --size)."));
        cells * width / cells.x
    });
    let heights = match (heights, heightmap.capacity) {
        (Some([low, high]), Some([least, most])) if heightmap.is_in_metres => {
            span.map(|sample| low + (high - low) * (sample - least) / (most - least))
        }
        (Some(heights), _) => heights,
        (None, _) if heightmap.is_in_metres => span,
        (None, _) => {
            let high = likely_relief(extent.x);
            assume(
                "assumed-heights",
                format!(
                    "The file does not say how high it is, so it runs from 0 to {high} m. Give its height range (in the command, --height-range)."
                ),
            );
            [0.0, high]
        }
    };
    let section = VegetationSection::new(&heightmap, reading, extent, heights);
    let mut document = Document::of_land(&sources.model.path, TerrainAssets::bare(heightmap), section);
    document.notices = notices;
    checked(document)
}

/// A metre a cell, unless the heights are known and that would make a needle of them.
fn likely_size(heightmap: &Heightmap) -> f32 {
    let [low, high] = if heightmap.is_in_metres { heightmap.span() } else { [0.0; 2] };
    heightmap.samples.cells().x.max(((high - low) / 20.0).round().min(2000.0) * 100.0)
}

fn likely_relief(size: f32) -> f32 {
    (size / 5.0).ceil().min(4000.0)
}

/// With the files that some stored work names.
pub fn reopen(sources: &Sources, section: &VegetationSection) -> Result<Document> {
    let heightmap = heights::read(sources, section.reading)?;
    // The project has its own size and heights, so what was assumed of those no longer matters.
    let notices = heightmap.notices.iter().filter(|notice| notice.code == "misread-heightmap").cloned().collect();
    let mut document = Document::of_land(&sources.model.path, TerrainAssets::bare(heightmap), section.clone());
    document.notices = notices;
    load_maps(&mut document, sources, &section.ground.own_maps)?;
    let paths: BTreeSet<_> = section.models.iter().map(|file| &file.path).collect();
    for path in paths {
        let files = section.models.iter().filter(|file| &file.path == path);
        load_models(&mut document, sources, path, |_| files.cloned().collect())?;
    }
    Ok(document)
}

pub fn add(mut document: Document, sources: &Sources, added: &Additions) -> Result<Document> {
    sources.check_size()?;
    load_maps(&mut document, sources, &added.maps)?;
    let mut section = document.work.vegetation.take().ok_or(Error::Unsupported("is not a terrain.".into()))?;
    let extent = section.ground.extent;
    section.seed = added.seed.unwrap_or(section.seed);
    added.preset.into_iter().for_each(|preset| section.start_from(preset));
    if let Some(SourceFile { path, bytes }) = &added.mask {
        section.mask = mask::read(bytes, section.mask.area).map_err(Error::in_file(path))?;
    }
    if let Some(SourceFile { path, bytes }) = &added.biome {
        let (biome, rainfall) = biome::read(bytes).map_err(Error::in_file(path))?;
        section.biome = Arc::new(biome);
        section.ground.climate.rainfall = rainfall.unwrap_or(section.ground.climate.rainfall);
        section.check().map_err(|cause| Error::in_file(path)(Error::unusable(cause)))?;
    }
    for map in &added.maps {
        let name = Map::named(&map.name).map_or(map.name.trim(), |map| map.key());
        section.ground.own_maps.retain(|own| own.name != name);
        section.ground.own_maps.push(OwnMap { name: name.into(), ..map.clone() });
    }
    let mut files = Vec::new();
    for path in &added.models {
        let whole = ModelFile { name: file_name(path).into(), path: path.clone(), nodes: Vec::new() };
        let is_named = section.biome.species.iter().any(|species| species.models.contains(&whole.name));
        files.extend(load_models(&mut document, sources, path, |source| {
            let plants = if is_named { Vec::new() } else { source.split(&whole) };
            if plants.is_empty() { vec![whole] } else { plants }
        })?);
    }
    for file in files {
        let all = &mut Arc::make_mut(&mut section.biome).species;
        if let Some(land) = &document.land
            && let Some(model) = land.model(&file)
            && !all.iter().any(|species| species.models.contains(&file.name))
        {
            match added.species.and_then(|place| all.get_mut(place)) {
                Some(species) => {
                    land.give_height(species, &section.models);
                    species.models.push(file.name.clone());
                }
                None => _ = enlist(model.species(&file.name, extent, all), all),
            }
        }
        section.models.retain(|own| own.name != file.name);
        section.models.push(file);
    }
    document.work.vegetation = Some(section);
    checked(document)
}

fn load_maps(document: &mut Document, sources: &Sources, maps: &[OwnMap]) -> Result<()> {
    let Some(land) = document.land.as_mut().map(Arc::make_mut) else { return Ok(()) };
    for &OwnMap { ref path, verbatim, .. } in maps {
        let picture = heights::read(&sources.nested(path)?, Reading { verbatim, ..Reading::GREY });
        let picture = picture.map_err(Error::in_file(path))?;
        for notice in picture.notices.iter().filter(|notice| notice.code == "assumed-no-data") {
            let message = format!("{}: {}", file_name(path), notice.message);
            document.notices.push(Problem::new(notice.severity, &notice.code, None, message));
        }
        land.pictures.push((path.clone(), shares(picture)));
    }
    Ok(())
}

/// Reads the side file at `path`, and adds the models that `choose` takes from it to a document's land.
fn load_models(
    document: &mut Document,
    sources: &Sources,
    path: &str,
    choose: impl FnOnce(&models::Source) -> Vec<ModelFile>,
) -> Result<Vec<ModelFile>> {
    let read = models::Source::read(&sources.nested(path)?, Arc::make_mut(&mut document.scene));
    let (source, notices) = read.map_err(Error::in_file(path))?;
    document.notices.extend(notices);
    let files = choose(&source);
    for file in &files {
        let model = source.model(file).map_err(Error::in_file(path))?;
        document.land.iter_mut().for_each(|land| Arc::make_mut(land).models.push(model.clone()));
    }
    Ok(files)
}

/// From 0 for black to 1 for white, with the gaps filled.
fn shares(picture: Heightmap) -> Grid {
    let is_shares = picture.capacity.is_none() && !picture.is_in_metres;
    Terrain::new(if is_shares { picture.samples } else { picture.in_metres([0.0, 1.0]) }, Vec2::ONE).heights
}

/// A generated terrain as a file, so that it is stored like any other.
pub fn sources_of_sample(name: &str, land: &TerrainAssets, section: &VegetationSection) -> Result<Sources> {
    let terrain = Terrain::new(land.heightmap.samples.clone(), section.ground.extent);
    Ok(Sources::single(name, heights::write_geotiff(&terrain).map_err(|cause| damaged!("{cause}"))?))
}

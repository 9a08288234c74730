//! Adds maps, models, clearings, water, a biome and a mask to a terrain.

use std::collections::BTreeMap;
use std::sync::Arc;

use cullery_core::landscape::{Grid, Terrain};
use cullery_core::problem::Problem;
use cullery_core::vegetation::Map;
use cullery_document::Asset;
use cullery_formats::heightmap::{self, Heightmap, Reading};
use cullery_formats::names::file_name;
use cullery_formats::{Error, Result, Sources};
use glam::Vec2;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::models::ModelSource;
use super::shapes::{add_clearings, add_rivers};
use super::{biome, mask};
use crate::document::{Document, ModelFile, Preset, UserMap, insert_species};

/// What joins a terrain. Each file is given by its path among the side files.
#[derive(Clone, Debug, Default, Serialize, Deserialize, Tsify)]
#[serde(default)]
pub struct Additions {
    pub preset: Option<Preset>,
    pub biome: Option<String>,
    pub mask: Option<String>,
    /// A model that no species names becomes a variant of `species`, or else a species of its own.
    pub models: Vec<String>,
    pub species: Option<usize>,
    pub maps: Vec<UserMap>,
    /// GeoJSON files.
    pub clearings: Vec<String>,
    /// Whether their x and z count from the north-west corner, on a terrain that is on no map.
    #[serde(rename = "fromCorner")]
    pub from_corner: bool,
    pub seed: Option<u32>,
    /// GeoJSON files, whose lines become rivers.
    pub rivers: Vec<String>,
    #[serde(rename = "waterLevel")]
    pub water_level: Option<f32>,
    /// Settings by their keys. They win over the biome's rainfall.
    pub climate: Vec<(String, f32)>,
    pub geology: Vec<(String, f32)>,
}

pub fn add(mut document: Document, sources: &Sources, additions: &Additions) -> Result<Document> {
    sources.check_size()?;
    load_maps(&mut document, sources, &additions.maps)?;
    for path in &additions.clearings {
        add_clearings(&mut document, sources, path, additions.from_corner).map_err(Error::in_file(path))?;
    }
    for path in &additions.rivers {
        add_rivers(&mut document, sources, path, additions.from_corner).map_err(Error::in_file(path))?;
    }
    let work = &mut document.work;
    if let Some(seed) = additions.seed {
        work.seed = seed;
    }
    if let Some(preset) = additions.preset {
        work.start_from(preset);
    }
    if let Some(path) = &additions.mask {
        work.mask = mask::read(&sources.file(path)?.bytes, work.mask.area).map_err(Error::in_file(path))?;
    }
    if let Some(path) = &additions.biome {
        let (biome, rainfall) = biome::read(&sources.file(path)?.bytes).map_err(Error::in_file(path))?;
        work.biome = Arc::new(biome);
        if let Some(rainfall) = rainfall {
            work.ground.climate.rainfall = rainfall;
        }
        work.validate().map_err(|cause| Error::in_file(path)(Error::unusable(cause)))?;
    }
    work.ground.water.level = additions.water_level.or(work.ground.water.level);
    work.ground.climate = with_values(work.ground.climate, &additions.climate)?;
    work.ground.geology = with_values(work.ground.geology, &additions.geology)?;
    for map in &additions.maps {
        let name = Map::from_name(&map.name).map_or(map.name.trim(), |map| map.key());
        work.ground.user_maps.retain(|other| other.name != name);
        work.ground.user_maps.push(UserMap { name: name.into(), ..map.clone() });
    }
    let mut files = Vec::new();
    for path in &additions.models {
        let whole = ModelFile { name: file_name(path).into(), path: path.clone(), nodes: Vec::new() };
        let is_named = document.work.biome.species.iter().any(|species| species.models.contains(&whole.name));
        files.extend(load_models(&mut document, sources, path, |source| {
            let plants = if is_named { Vec::new() } else { source.split(&whole) };
            if plants.is_empty() { vec![whole] } else { plants }
        })?);
    }
    for file in files {
        assign_model(&mut document, file, additions.species);
    }
    document.work.validate().map_err(Error::unusable)?;
    Ok(document)
}

/// Some settings, with new values for those of their keys that are given.
fn with_values<T: Serialize + DeserializeOwned>(settings: T, values: &[(String, f32)]) -> Result<T> {
    let refused = |cause: serde_json::Error| Error::Refused(cause.to_string());
    let mut all: BTreeMap<String, f32> =
        serde_json::to_value(settings).and_then(serde_json::from_value).map_err(refused)?;
    let known = all.keys().cloned().collect::<Vec<_>>().join(", ");
    for (key, value) in values {
        let own = all.iter_mut().find(|(own, _)| own.eq_ignore_ascii_case(&key.replace(['-', '_'], "")));
        *own.ok_or_else(|| Error::Refused(format!("There is no setting “{key}”. Use {known}.")))?.1 = *value;
    }
    serde_json::to_value(all).and_then(serde_json::from_value).map_err(refused)
}

/// Lists a loaded model in the work. Unless a species names it already, it goes to that at `index`, or to a new one.
fn assign_model(Document { assets, work, .. }: &mut Document, file: ModelFile, index: Option<usize>) {
    let all = &mut Arc::make_mut(&mut work.biome).species;
    if let Some(model) = assets.model(&file)
        && !all.iter().any(|species| species.models.contains(&file.name))
    {
        match index.and_then(|index| all.get_mut(index)) {
            Some(species) => {
                assets.give_height(species, &work.models);
                species.models.push(file.name.clone());
            }
            None => {
                insert_species(model.species(&file.name, work.ground.extent, all), all);
            }
        }
    }
    work.models.retain(|other| other.name != file.name);
    work.models.push(file);
}

pub(super) fn load_maps(document: &mut Document, sources: &Sources, maps: &[UserMap]) -> Result<()> {
    for &UserMap { ref path, verbatim, .. } in maps {
        let image = heightmap::read(&sources.nested(path)?, Reading { verbatim, ..Reading::GREY });
        let image = image.map_err(Error::in_file(path))?;
        for notice in
            image.notices.iter().filter(|notice| ["assumed-no-data", "downsampled"].contains(&notice.code.as_str()))
        {
            let message = format!("{}: {}", file_name(path), notice.message);
            document.notices.push(Problem::new(notice.severity, &notice.code, None, message));
        }
        document.assets.user_maps.push((path.clone(), Asset::new(normalise(image))));
    }
    Ok(())
}

/// Reads the side file at `path`, and adds the models that `choose` takes from it to the assets.
pub(super) fn load_models(
    document: &mut Document,
    sources: &Sources,
    path: &str,
    choose: impl FnOnce(&ModelSource) -> Vec<ModelFile>,
) -> Result<Vec<ModelFile>> {
    let (source, notices) =
        ModelSource::read(&sources.nested(path)?, &mut document.assets).map_err(Error::in_file(path))?;
    document.notices.extend(notices);
    let files = choose(&source);
    for file in &files {
        let model = source.model(file).map_err(Error::in_file(path))?;
        document.assets.models.push(Asset::new(model));
    }
    Ok(files)
}

/// From 0 for black to 1 for white, with the gaps filled.
fn normalise(image: Heightmap) -> Grid {
    let is_normalised = image.capacity.is_none() && !image.is_in_metres;
    Terrain::new(if is_normalised { image.samples } else { image.in_metres([0.0, 1.0]) }, Vec2::ONE).heights
}

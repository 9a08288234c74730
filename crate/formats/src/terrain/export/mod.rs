//! A planted terrain, as engines are to have it.

mod godot;
mod ground;
mod planted;
mod plants;
mod table;

use cullery_core::problem::Problem;
use cullery_core::vegetation::{Field, Species};
use cullery_document::Document;
use cullery_document::vegetation::{Baked, Library, problems};
use glam::Vec3;
use planted::{Planted, named};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{biome, mask};
use crate::error::damaged;
use crate::limits::MAX_SAMPLES_PER_SIDE;
use crate::{Error, Result, SourceFile};

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Export {
    pub target: Target,
    pub origin: Origin,
    /// Where Godot finds a mesh, with `{model}` for its name.
    #[tsify(optional)]
    pub mesh_path: Option<String>,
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
    /// One of each, with its levels of detail.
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
    /// The north-west one, where the heightmap starts.
    Corner,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Exported {
    pub file: SourceFile,
    /// What the user must tell their engine, if anything.
    pub advice: Option<String>,
    /// These two are empty if the export needed no plants.
    pub species: Vec<Tally>,
    pub problems: Vec<Problem>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Tally {
    pub name: String,
    pub plants: usize,
}

pub fn export(document: &Document, request: &Export, mut progress: impl FnMut(f32)) -> Result<Exported> {
    let (land, section) = document.terrain().map_err(|_| Error::Unsupported("is not a terrain.".into()))?;
    let stem = document.model.rsplit_once('.').map_or(&*document.model, |(stem, _)| stem);
    let done = |suffix: &str, bytes: Vec<u8>| Exported {
        file: SourceFile { path: format!("{stem}{suffix}"), bytes },
        advice: None,
        species: Vec::new(),
        problems: Vec::new(),
    };
    if request.side.is_some_and(|side| !(2..=MAX_SAMPLES_PER_SIDE).contains(&side)) {
        return Err(Error::Unsupported(format!("can be exported with 2 to {MAX_SAMPLES_PER_SIDE} samples a side.")));
    }
    match request.target {
        Target::Biome => return Ok(done(".biome.json", biome::write(&section.biome, section.ground.climate.rainfall))),
        Target::Mask => return Ok(done(".mask.png", mask::write(&section.mask))),
        _ => {}
    }

    let baked = Baked::new(land, &section.ground, |done| progress(done * 0.6));
    let terrain = &*baked.terrain;
    let corner = baked.terrain.area.min;
    let shift = if request.origin == Origin::Corner { Vec3::new(-corner.x, 0.0, -corner.y) } else { Vec3::ZERO };
    let advice = Some(ground::advice(terrain, request.side));
    match request.target {
        Target::R16 => return Ok(Exported { advice, ..done(".r16", ground::r16(terrain, request.side)) }),
        Target::TerrainGlb => return Ok(done(".terrain.glb", ground::glb(&baked, shift)?)),
        _ => {}
    }

    let mut field = Field::new(baked.planting(section));
    while !field.is_grown() {
        field.grow(200_000);
        progress(0.6 + 0.3 * field.progress());
    }
    let problems = document.notices.iter().cloned().chain(problems(&field, section)).collect::<Vec<_>>();
    if let Some(problem) = problems.last().filter(|_| field.is_overgrown()) {
        return Err(Error::Unsupported(format!("cannot be exported. {}", problem.message)));
    }
    let tally = |(place, species): (usize, &Species)| Tally { name: species.name.clone(), plants: field.count(place) };
    let species = section.biome.species.iter().enumerate().map(tally).collect();
    let planted = Planted {
        field: &field,
        models: named(&section.biome.species, Library::default().originals(land, section)),
        fits: section.biome.species.iter().map(|species| land.fits(species, &section.models)).collect(),
        shift,
    };
    let table = |write: fn(&Planted) -> csv::Result<Vec<u8>>| write(&planted).map_err(|cause| damaged!("{cause}"));
    let exported = match request.target {
        Target::InstancedGlb => done(".plants.glb", plants::instanced(&planted, &document.scene)),
        Target::PlainGlb => done(".plants.glb", plants::plain(&planted, &document.scene)?),
        Target::Models => done(".models.glb", plants::models(&planted, &document.scene)),
        Target::Godot => done(".tscn", godot::write(&planted, request.mesh_path.as_deref()).into()),
        Target::Csv => done(".csv", table(table::plain)?),
        Target::Unity => Exported { advice, ..done(".unity.csv", table(table::unity)?) },
        Target::Unreal => done(".unreal.csv", table(table::unreal)?),
        _ => done(".maps.zip", ground::maps(&mut field, request.side).map_err(|cause| damaged!("{cause}"))?),
    };
    Ok(Exported { species, problems, ..exported })
}

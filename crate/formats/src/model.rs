//! A new document on a user's files.

use cullery_core::problem::Problem;
use cullery_core::scene::{Rig, Scene};
use cullery_document::{Document, GarmentFile, Work};
use serde::Deserialize;
use tsify::Tsify;

use crate::error::checked;
use crate::{Error, Result, Sources, builds, clips, gltf, level, plugin, settlement, terrain, venue};

/// What a model is opened as. A cell of a plugin is always a level, a build is always furnished, and a heightmap planted.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Purpose {
    Body,
    Rooms,
    Furniture,
    Vegetation,
    Detail,
    /// A level if it has rooms, and else a character.
    Either,
}

/// The side files that have been added to a character.
#[derive(Clone, Debug, Default, Deserialize, Tsify)]
pub struct Attachments {
    pub wardrobe: Vec<GarmentFile>,
    pub clips: Vec<String>,
    pub textures: Vec<String>,
}

impl Attachments {
    pub fn of(work: &Work) -> Self {
        Self { wardrobe: work.wardrobe.clone(), clips: work.clips.clone(), textures: work.textures.clone() }
    }
}

/// Opens a model as it is, with no garment or clip from another file.
pub fn open(sources: &Sources, purpose: Purpose, progress: impl FnMut(f32)) -> Result<Document> {
    let name = &sources.model.path;
    if terrain::is_terrain(name, &sources.model.bytes) || purpose == Purpose::Vegetation {
        return Ok(terrain::open(sources, Default::default())?.with_maps(progress));
    }
    if builds::is_build(&sources.model.bytes) || purpose == Purpose::Furniture {
        return venue::open(&sources.model);
    }
    if plugin::is_cell(sources) {
        return plugin::Cell::read(sources)?.open(name);
    }
    if purpose == Purpose::Detail {
        return settlement::open(sources, &[], progress);
    }
    if purpose == Purpose::Rooms {
        let (scene, notices) = gltf::read(sources, progress)?;
        return open_level(sources, scene, notices);
    }
    let (scene, notices, humanoid) = gltf::read_rigged(sources, progress)?;
    if purpose == Purpose::Either && level::has_rooms(&scene) {
        return open_level(sources, scene, notices);
    }
    Ok(Document::of_character(name, scene, humanoid, Vec::new(), notices))
}

fn open_level(sources: &Sources, scene: Scene, mut notices: Vec<Problem>) -> Result<Document> {
    let naming = level::read(&scene, &gltf::json(sources)?)?;
    notices.extend(naming.notices);
    checked(Document::of_level(&sources.model.path, scene, notices, naming.site, naming.layout))
}

/// Opens a character with garments, clips and textures from among its side files.
pub fn open_character(sources: &Sources, attached: &Attachments, progress: impl FnMut(f32)) -> Result<Document> {
    let Attachments { wardrobe, clips, textures } = attached.clone();
    let sources = &*sources.with_textures(&textures, &wardrobe);
    let (dressed, bindings) = gltf::dress(sources, &wardrobe)?;
    let (scene, notices, humanoid) = gltf::read_rigged(&dressed, progress)?;
    let mut added = Vec::new();
    for path in &clips {
        let rig = Rig { scene: &scene, humanoid: &humanoid };
        added.extend(clips::read(sources, path, rig).map_err(Error::in_file(path))?);
    }
    let mut document = Document::of_character(&sources.model.path, scene, humanoid, added, notices);
    document.bindings = bindings;
    document.work.wardrobe = wardrobe;
    document.work.clips = clips;
    document.work.textures = textures;
    Ok(document)
}

/// The paths of the files that a model refers to, or the masters of a plugin.
pub fn side_files(name: &str, model: &[u8]) -> Result<Vec<String>> {
    if terrain::is_terrain(name, model) {
        return Ok(terrain::sidecars(name, model));
    }
    if builds::is_build(model) {
        return Ok(Vec::new());
    }
    if plugin::is_plugin(model) { plugin::masters(model) } else { gltf::side_files(model) }
}

/// Source files for a document whose scene was generated.
pub fn sources_of_sample(document: &Document) -> Result<Sources> {
    match document.terrain() {
        _ if document.work.detail.is_some() => settlement::sources_of_sample(document),
        Ok((land, section)) => terrain::sources_of_sample(&document.model, land, section),
        _ if document.work.furniture.is_some() => venue::sources_of_sample(document),
        _ => Ok(Sources::single(&document.model, gltf::write(&document.scene))),
    }
}

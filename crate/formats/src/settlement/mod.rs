//! A document on a settlement: one model, the files that stand beside it, and perhaps a terrain under it.

mod export;
pub mod policy;
mod swatches;

use cullery_core::problem::{Problem, Severity};
use cullery_core::scene::{NodeId, Scene};
use cullery_document::detail::{
    DetailScene, DetailSection, MAX_INSTANCES, MAX_PROTOTYPES, fate_named, place_named, role_named,
};
use cullery_document::vegetation::VegetationSection;
use cullery_document::{Document, RoomsSection, Work, file_name};
pub use export::{levels, proxies};
use serde::Deserialize;
use serde_json::Value;
use tsify::Tsify;

use crate::error::checked;
use crate::level::names::is_fitting;
use crate::limits::at_most;
use crate::{Error, Result, SourceFile, Sources, gltf, level, terrain};

/// What joins a settlement.
#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default)]
pub struct Supplies {
    /// Paths among the side files. One takes the place of an earlier file of its name.
    pub models: Vec<String>,
    pub policy: Option<SourceFile>,
}

/// `files` are the side files that stand beside the model.
pub fn open(sources: &Sources, files: &[String], progress: impl FnMut(f32)) -> Result<Document> {
    let document = read(sources, files)?;
    checked(document).map(|document| document.with_kit(progress))
}

/// A model with nothing in it, for files to stand beside.
pub fn bare_model() -> Vec<u8> {
    gltf::write(&Scene::default())
}

/// With the files that some stored work names, and no kit yet.
pub fn reopen(sources: &Sources, section: &DetailSection, ground: Option<&VegetationSection>) -> Result<Document> {
    let mut document = read(sources, &section.files)?;
    if let Some((path, ground)) = section.terrain.as_ref().zip(ground) {
        document.land = terrain::reopen(&sources.nested(path)?, ground).map_err(Error::in_file(path))?.land;
    }
    Ok(document)
}

pub fn add(mut document: Document, sources: &Sources, added: &Supplies, progress: impl FnMut(f32)) -> Result<Document> {
    let mut section = document.work.detail.take().ok_or(Error::Unsupported("is not a settlement.".into()))?;
    if !added.models.is_empty() {
        section.files.retain(|own| added.models.iter().all(|path| file_name(path) != file_name(own)));
        section.files.extend_from_slice(&added.models);
        let Document { work: Work { rooms, vegetation, .. }, land, .. } = document;
        document = read(sources, &section.files)?;
        document.land = land;
        document.work.vegetation = vegetation;
        // Only the sample has a terrain, and rooms that are in no file.
        if section.terrain.is_some() {
            document.work.rooms = rooms;
        }
    }
    if let Some((SourceFile { path, bytes }, settlement)) = added.policy.as_ref().zip(document.settlement.as_deref()) {
        section.rules = policy::read(bytes, settlement).map_err(Error::in_file(path))?;
    }
    document.work.detail = Some(section);
    checked(document).map(|document| if added.models.is_empty() { document } else { document.with_kit(progress) })
}

/// The generated town as files, so that it is stored like any other.
pub fn sources_of_sample(document: &Document) -> Result<Sources> {
    let mut sources = Sources::single(&document.model, gltf::write(&document.scene));
    if let Some((path, (land, ground))) =
        document.work.detail.as_ref().and_then(|own| own.terrain.as_ref()).zip(document.terrain().ok())
    {
        sources.side_files.push(terrain::sources_of_sample(path, land, ground)?.model);
    }
    Ok(sources)
}

fn read(sources: &Sources, files: &[String]) -> Result<Document> {
    let gathered = gltf::gather(sources, files)?;
    let (mut scene, mut notices) = gltf::read(&gathered, |_| {})?;
    let json = gltf::json(&gathered)?;
    at_most(
        scene.shown_meshes().map(|(node, _)| scene.nodes[node].instances.len().max(1)).sum(),
        MAX_INSTANCES,
        "objects",
    )?;
    at_most(scene.meshes.len(), MAX_PROTOTYPES * 4, "meshes")?;
    let naming = level::has_rooms(&scene).then(|| level::read(&scene, &json)).transpose()?;
    notices.extend(unknown_words(&scene, &json));

    let is_drawn: Vec<_> = scene.nodes.iter().map(|node| !is_fitting(&node.name)).collect();
    let mut settlement = DetailScene::read(&mut scene, |node| is_drawn[node], |node, key| extra(&json, node, key));
    at_most(settlement.designs.len(), MAX_PROTOTYPES, "distinct models")?;
    if settlement.things.is_empty() {
        return Err(Error::Unsupported("has no triangles in its scene.".into()));
    }
    settlement.swatches = swatches::of(&scene);
    let mut document = Document::of_settlement(&sources.model.path, scene, notices, settlement);
    document.work.detail.iter_mut().for_each(|section| section.files = files.into());
    if let Some(naming) = naming {
        document.notices.extend(naming.notices);
        document.site = naming.site;
        document.work.rooms = Some(RoomsSection { layout: naming.layout, ..Default::default() });
    }
    Ok(document)
}

/// Under `cullery` or by itself, as Blender's custom properties are, and in any letter case. A node's count before its mesh's.
fn extra<'a>(json: &'a Value, node: NodeId, key: &str) -> Option<&'a str> {
    let node = &json["nodes"][node];
    let of_mesh = node["mesh"].as_u64().map_or(&Value::Null, |mesh| &json["meshes"][mesh as usize]["extras"]);
    let fields = [&node["extras"]["cullery"], &node["extras"], &of_mesh["cullery"], of_mesh]
        .into_iter()
        .filter_map(Value::as_object)
        .flatten();
    fields
        .filter(|(own, _)| own.replace(['_', ' '], "").eq_ignore_ascii_case(key))
        .find_map(|(_, value)| value.as_str())
}

fn unknown_words(scene: &Scene, json: &Value) -> Vec<Problem> {
    let about = |(place, node): (NodeId, &cullery_core::scene::Node)| {
        let role = extra(json, place, "role").filter(|role| role_named(role).is_none() && place_named(role).is_none());
        let fate = extra(json, place, "fate").filter(|fate| fate_named(fate).is_none());
        let (key, word) = role.map(|role| ("role", role)).or(fate.map(|fate| ("fate", fate)))?;
        let message = format!("{} has the {key} “{word}”, which is not known. Choose one in the inspector.", node.name);
        Some(Problem::new(Severity::Warning, "unknown-extra", Some(&node.name), message))
    };
    scene.nodes.iter().enumerate().filter_map(about).take(20).collect()
}

//! Reads a model, the files that stand beside it, and perhaps a terrain under it.

use cullery_core::problem::{Problem, Severity};
use cullery_core::scene::{Node, NodeId, Scene};
use cullery_document::Progress;
use cullery_document::project::misfit;
use cullery_formats::gltf::lods;
use cullery_formats::gltf::room_names::{has_rooms, is_fitting};
use cullery_formats::limits::at_most;
use cullery_formats::names::file_name;
use cullery_formats::{Error, Result, Sources, gltf};
use cullery_rooms::document::LevelInfo;
use cullery_rooms::files::read_rooms;
use serde_json::Value;

use super::policy;
use super::swatches::decode_swatches;
use crate::document::{
    Assets, DetailScene, Document, MAX_INSTANCES, MAX_PROTOTYPES, Work, fate_named, group_kind_named, role_named,
};

/// What the models of a project say. They have no LOD set yet, since that needs valid work.
struct Models {
    gltf: Scene,
    scene: DetailScene,
    level: LevelInfo,
    rooms: Option<cullery_rooms::document::Work>,
    notices: Vec<Problem>,
}

/// A new document. `files` are the side files that stand beside the model.
pub fn open(sources: &Sources, files: &[String], progress: Progress) -> Result<Document> {
    let mut models = Models::read(sources, files)?;
    let work = Work { files: files.into(), rooms: models.rooms.take(), ..Work::new(&models.scene) };
    work.validate(&models.gltf).map_err(Error::unusable)?;
    Ok(models.into_document(sources, work, progress))
}

/// Reads the files that stored work names, and puts that work on them.
pub fn reopen(sources: &Sources, work: Work, progress: Progress) -> Result<Document> {
    let models = Models::read(sources, &work.files)?;
    work.validate(&models.gltf).map_err(misfit)?;
    let mut terrain = None;
    if let Some((path, vegetation)) = work.terrain.as_ref().zip(work.vegetation.as_ref()) {
        let ground = cullery_vegetation::files::reopen(&sources.nested(path)?, vegetation);
        let mut assets = ground.map_err(Error::in_file(path))?.assets;
        assets.bake(&vegetation.ground, &mut |_| {});
        terrain = Some(assets);
    }
    let mut document = models.into_document(sources, work, progress);
    document.assets.terrain = terrain;
    Ok(document)
}

/// Adds the side files at the paths `added`, and loads the one at `policy`. A model replaces an earlier file of its name.
pub fn add_files(
    mut document: Document,
    sources: &Sources,
    added: &[String],
    policy: Option<&str>,
    progress: Progress,
) -> Result<Document> {
    if added.is_empty() {
        load_policy(&mut document.work, &document.assets.scene, sources, policy)?;
        return Ok(document);
    }
    let mut work = document.work;
    work.files.retain(|own| added.iter().all(|path| file_name(path) != file_name(own)));
    work.files.extend_from_slice(added);
    let mut models = Models::read(sources, &work.files)?;
    // Only the sample has a terrain, and rooms that are in no file.
    if work.terrain.is_none() {
        work.rooms = models.rooms.take();
    }
    load_policy(&mut work, &models.scene, sources, policy)?;
    work.validate(&models.gltf).map_err(Error::unusable)?;
    let mut grown = models.into_document(sources, work, progress);
    grown.assets.terrain = document.assets.terrain;
    Ok(grown)
}

/// A model with nothing in it, for files to stand beside.
pub fn empty_model() -> Vec<u8> {
    gltf::write(&Scene::default())
}

/// The generated town as files, so that it is stored like any other.
pub fn sample_sources(Document { assets, model, work, .. }: &Document) -> Result<Sources> {
    let mut sources = Sources::single(model, gltf::write(&assets.gltf));
    if let (Some(path), Some(terrain), Some(vegetation)) = (&work.terrain, &assets.terrain, &work.vegetation) {
        sources.side_files.push(cullery_vegetation::files::sample_sources(path, terrain, vegetation)?.model);
    }
    Ok(sources)
}

fn load_policy(work: &mut Work, scene: &DetailScene, sources: &Sources, path: Option<&str>) -> Result<()> {
    if let Some(path) = path {
        work.rules = policy::read(&sources.file(path)?.bytes, scene).map_err(Error::in_file(path))?;
    }
    Ok(())
}

impl Models {
    fn read(sources: &Sources, files: &[String]) -> Result<Self> {
        let gathered = gltf::gather(sources, files)?;
        let (mut gltf, mut notices) = gltf::read(&gathered, |_| {})?;
        let json = gltf::json(&gathered)?;
        let instances = gltf.shown_meshes().map(|(node, _)| gltf.nodes[node].instances.len().max(1)).sum();
        at_most(instances, MAX_INSTANCES, "objects")?;
        at_most(gltf.meshes.len(), MAX_PROTOTYPES * 4, "meshes")?;
        notices.extend(find_unknown_extras(&gltf, &json));

        let mut level = LevelInfo::default();
        let mut rooms = None;
        if has_rooms(&gltf) {
            let file = read_rooms(&gltf, &json)?;
            notices.extend(file.notices);
            level = file.info;
            rooms = Some(cullery_rooms::document::Work { layout: file.layout, ..Default::default() });
        }

        let mut is_drawn: Vec<_> = gltf.nodes.iter().map(|node| !is_fitting(&node.name)).collect();
        // The LODs that Cullery made are made again, by this project's settings.
        let mut authored = lods::chains(&json, &gltf);
        for coarser in authored.values_mut() {
            for &node in coarser.values() {
                is_drawn[node] = false;
            }
            coarser.retain(|_, &mut node| !lods::is_generated(&json, node));
        }
        let mut scene =
            DetailScene::read(&mut gltf, &authored, |node| is_drawn[node], |node, key| extra(&json, node, key));
        at_most(scene.prototypes.len(), MAX_PROTOTYPES, "distinct models")?;
        if scene.instances.is_empty() {
            return Err(Error::Unsupported("has no triangles in its scene.".into()));
        }
        scene.swatches = decode_swatches(&gltf);
        Ok(Self { gltf, scene, level, rooms, notices })
    }

    fn into_document(self, sources: &Sources, work: Work, progress: Progress) -> Document {
        let assets = Assets::new(self.gltf, self.scene, self.level, &work, progress);
        Document { assets, model: sources.model.path.clone(), notices: self.notices, work }
    }
}

/// The text of an extra. It may be under `cullery` or by itself, as Blender's custom properties are, and in any letter case. A node's extras win over its mesh's.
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

fn find_unknown_extras(scene: &Scene, json: &Value) -> Vec<Problem> {
    let about = |(index, node): (NodeId, &Node)| {
        let role =
            extra(json, index, "role").filter(|role| role_named(role).is_none() && group_kind_named(role).is_none());
        let fate = extra(json, index, "fate").filter(|fate| fate_named(fate).is_none());
        let (key, word) = role.map(|role| ("role", role)).or(fate.map(|fate| ("fate", fate)))?;
        let message = format!("{} has the {key} “{word}”, which is not known. Choose one in the inspector.", node.name);
        Some(Problem::new(Severity::Warning, "unknown-extra", Some(&node.name), message))
    };
    scene.nodes.iter().enumerate().filter_map(about).take(20).collect()
}

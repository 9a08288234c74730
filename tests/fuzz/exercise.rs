//! All that Cullery does with a file, whatever its kind. The fuzzer and the editor's tests share this.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use cullery_document::{Document, WorkspaceId};
use cullery_editor::{Action, Editor};
use cullery_formats::masks::{TexelRule, json, textures};
use cullery_formats::model::{self, Purpose};
use cullery_formats::terrain::{self, Additions, Opening};
use cullery_formats::{SourceFile, Sources, export, gltf, nexo, placements, plugin, project, settlement, venue};

/// Larger things are sound but slow.
const MAX_CELLS: f32 = 100_000.0;

/// The files in a folder of `tests`, by name.
pub fn files_in(folder: &str) -> Vec<(String, Vec<u8>)> {
    // Both crates that use this lie two folders down.
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests").join(folder));
    let read = |entry: fs::DirEntry| Some((entry.file_name().into_string().ok()?, fs::read(entry.path()).ok()?));
    let mut files: Vec<_> = entries.expect("it is a folder").flatten().filter_map(read).collect();
    files.sort();
    files
}

/// One for each workspace, and one of a plugin's cell.
pub static PROJECTS: LazyLock<Vec<(Document, Sources)>> = LazyLock::new(|| {
    let open = |(name, bytes): (String, Vec<u8>)| {
        project::read(&bytes, |_| {}).unwrap_or_else(|cause| panic!("{name} {cause}"))
    };
    files_in("fixtures/format-1").into_iter().map(open).collect()
});

pub fn project_in(workspace: WorkspaceId) -> &'static (Document, Sources) {
    PROJECTS.iter().rfind(|(document, _)| document.workspace() == workspace).expect("each has one")
}

/// Sound files of every kind.
pub fn seeds() -> Vec<Vec<u8>> {
    let work = PROJECTS.iter().filter_map(|(document, _)| serde_json::to_vec(&document.stored()).ok());
    let models = PROJECTS.iter().filter_map(|(_, sources)| gltf::cull(sources, &[].into(), None).ok());
    files_in("fuzz/seeds").into_iter().map(|(_, bytes)| bytes).chain(work).chain(models).collect()
}

/// Gives how many readers took it.
pub fn exercise(bytes: &[u8]) -> usize {
    let readers = [as_model, as_plugin, as_cell, as_terrain, as_work, as_masks, as_furnishing, as_planting, as_policy];
    let file = SourceFile { path: "file".into(), bytes: bytes.into() };
    readers.iter().filter_map(|read| read(&file)).count()
}

fn show(document: Document) {
    let land = document.work.vegetation.iter().map(|section| section.ground.extent.element_product());
    let size = document.venue.blocks.bounds().size().element_product();
    let is_ready = document.land.is_none() || document.baked.is_some();
    if is_ready && land.chain([size]).all(|cells| cells < MAX_CELLS) {
        let mut editor = Editor::new(document);
        for action in [Action::Resize { size: [64.0; 2], pixels: [64; 2] }, Action::Frame] {
            _ = editor.act(action);
            editor.pulse(0.05);
            editor.advance(0.05);
            _ = (editor.frame(), editor.state());
        }
    }
}

fn as_model(file: &SourceFile) -> Option<()> {
    let sources = Sources { model: file.clone(), side_files: Vec::new() };
    if terrain::is_terrain(&file.path, &file.bytes) {
        return None;
    }
    let document = model::open(&sources, Purpose::Body, |_| {}).ok()?;
    let is_small = document.scene.triangle_count() < 1000 && document.workspace() == WorkspaceId::Body;
    _ = export::culled_character(&document, &sources);
    show(document);
    for purpose in [Purpose::Rooms, Purpose::Detail].into_iter().filter(|_| is_small) {
        model::open(&sources, purpose, |_| {}).into_iter().for_each(show);
    }
    Some(())
}

fn as_plugin(file: &SourceFile) -> Option<()> {
    let cell = plugin::cells(&Sources::single("file.esp", file.bytes.clone())).ok()?.into_iter().next()?;
    _ = cell.summary();
    model::open(&cell.to_sources().ok()?, Purpose::Rooms, |_| {}).ok().map(show)
}

fn as_cell(file: &SourceFile) -> Option<()> {
    plugin::Cell::read(&Sources::single("file", file.bytes.clone())).ok()?.open("file").ok().map(show)
}

fn as_terrain(file: &SourceFile) -> Option<()> {
    let document = terrain::open(&Sources::single(&file.path, file.bytes.clone()), Opening::default()).ok()?;
    if document.land.as_ref()?.heightmap.samples.values.len() < 100 {
        show(document.with_maps(|_| {}));
    }
    Some(())
}

fn as_work(file: &SourceFile) -> Option<()> {
    let json: serde_json::Value = serde_json::from_slice(&file.bytes).ok()?;
    let mut own = PROJECTS.iter().filter(|(document, _)| json["model"] == document.model);
    own.find_map(|(_, sources)| project::restore(&file.bytes, sources, |_| {}).ok()).map(show)
}

fn as_masks(file: &SourceFile) -> Option<()> {
    let (document, _) = project_in(WorkspaceId::Body);
    let png = SourceFile { path: "file.png".into(), bytes: file.bytes.clone() };
    let imported = json::read(document, &file.bytes).or_else(|_| textures::read(document, &[png], Some(1), Some(0)));
    let mut document = document.clone();
    document.work.body.masks = imported.ok()?.masks;
    document.validate().ok()?;
    _ = (json::write(&document), textures::write(&document, TexelRule::Any, 16));
    Some(())
}

fn as_furnishing(file: &SourceFile) -> Option<()> {
    let text = std::str::from_utf8(&file.bytes).ok().filter(|text| !text.contains("\"version\""))?;
    let named = |path: &str, text: &str| SourceFile { path: path.into(), bytes: text.into() };
    let files = match text.starts_with('{') {
        true => vec![named("chair.json", text), named("items.yml", "chair: { Mechanics: { furniture: {} } }")],
        false => vec![named("items.yml", text)],
    };
    let table = placements::read(&file.bytes).is_ok().then_some(file);
    let (document, mut sources) = project_in(WorkspaceId::Furniture).clone();
    sources.side_files.push(SourceFile { path: "added.zip".into(), bytes: nexo::bundle(&files).ok()?.0 });
    let (catalogue, _) = nexo::read(&sources, &["added.zip".into()]).ok()?;
    if table.is_some() || !catalogue.items.is_empty() {
        show(venue::furnish(document, &sources, &["added.zip".into()], table).ok()?);
    }
    Some(())
}

fn as_planting(file: &SourceFile) -> Option<()> {
    terrain::biome::read(&file.bytes).ok()?;
    let (document, sources) = project_in(WorkspaceId::Vegetation);
    terrain::add(document.clone(), sources, &Additions { biome: Some(file.clone()), ..Additions::default() })
        .ok()
        .map(show)
}

fn as_policy(file: &SourceFile) -> Option<()> {
    let (document, sources) = project_in(WorkspaceId::Detail);
    settlement::policy::read(&file.bytes, document.settlement.as_ref()?).ok()?;
    let added = settlement::Supplies { models: Vec::new(), policy: Some(file.clone()) };
    settlement::add(document.clone(), sources, &added, |_| {}).ok().map(show)
}

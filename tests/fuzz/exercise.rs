//! All that Cullery does with a file, whatever its kind. The fuzzer and `tests/native` share this.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use cullery_body::Body;
use cullery_body::files::masks::{TexelRule, json, textures};
use cullery_detail::Detail;
use cullery_detail::jobs::DetailJob;
use cullery_document::{DocumentOf, Workspace, project};
use cullery_editor::{Action, Editor, WorkspaceEditor};
use cullery_formats::{SourceFile, Sources, builds, gltf, plugin};
use cullery_furniture::Furniture;
use cullery_furniture::files::{nexo, placements};
use cullery_rooms::Rooms;
use cullery_vegetation::Vegetation;
use cullery_vegetation::files::{Additions, OpenOptions, biome};

/// Larger builds and terrains are valid but slow.
const MAX_CELLS: f32 = 100_000.0;

/// The files in a folder of `tests`, by name.
pub fn files_in(folder: &str) -> Vec<(String, Vec<u8>)> {
    // Both crates that use this lie in `tests`.
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(folder));
    let read = |entry: fs::DirEntry| Some((entry.file_name().into_string().ok()?, fs::read(entry.path()).ok()?));
    let mut files: Vec<_> = entries.expect("it is a folder").flatten().filter_map(read).collect();
    files.sort();
    files
}

/// A project in `tests/fixtures`, opened.
pub struct Project<W: Workspace> {
    pub file: Vec<u8>,
    pub document: DocumentOf<W>,
    pub sources: Sources,
}

impl<W: Workspace> Project<W> {
    pub fn load(format: u32, name: &str) -> Self {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../fixtures/format-{format}/{name}.cullery"));
        let file = fs::read(path).expect("it is there");
        let (document, sources) =
            project::load::<W>(&file, &mut |_| {}).unwrap_or_else(|cause| panic!("{name} {cause}"));
        Self { file, document, sources }
    }

    /// Its work as JSON, and its model as a GLB if that is glTF.
    fn seeds(&self) -> Vec<Vec<u8>> {
        let work = project::stored::<W>(&self.document).expect("it was stored before").into_bytes();
        [work].into_iter().chain(gltf::cull(&self.sources, &[].into(), None).ok()).collect()
    }
}

// The projects of format 1: one for each workspace, and one of a plugin's cell.
pub static BUILD: LazyLock<Project<Furniture>> = LazyLock::new(|| Project::load(1, "build"));
pub static CELL: LazyLock<Project<Rooms>> = LazyLock::new(|| Project::load(1, "cell"));
pub static CHARACTER: LazyLock<Project<Body>> = LazyLock::new(|| Project::load(1, "character"));
pub static LEVEL: LazyLock<Project<Rooms>> = LazyLock::new(|| Project::load(1, "level"));
pub static SCENE: LazyLock<Project<Detail>> = LazyLock::new(|| Project::load(1, "settlement"));
pub static TERRAIN: LazyLock<Project<Vegetation>> = LazyLock::new(|| Project::load(1, "terrain"));

/// Valid files of every kind.
pub fn seeds() -> Vec<Vec<u8>> {
    let projects = [BUILD.seeds(), CELL.seeds(), CHARACTER.seeds(), LEVEL.seeds(), SCENE.seeds(), TERRAIN.seeds()];
    files_in("fuzz/seeds").into_iter().map(|(_, bytes)| bytes).chain(projects.concat()).collect()
}

/// Gives how many readers took it.
pub fn exercise(bytes: &[u8]) -> usize {
    let readers = [
        as_model,
        as_build,
        as_plugin,
        as_cell,
        as_terrain,
        as_work,
        as_masks,
        as_furnishing,
        as_biome,
        as_clearings,
        as_policy,
    ];
    let file = SourceFile { path: "file".into(), bytes: bytes.into() };
    readers.iter().filter_map(|read| read(&file)).count()
}

trait Shown: WorkspaceEditor {
    /// Whether the editor shows it soon enough to be fuzzed.
    fn is_quick(_document: &DocumentOf<Self>) -> bool {
        true
    }
}

impl Shown for Body {}

impl Shown for Rooms {}

impl Shown for Furniture {
    fn is_quick(document: &DocumentOf<Self>) -> bool {
        document.assets.blocks.bounds().size().element_product() < MAX_CELLS
    }
}

impl Shown for Vegetation {
    fn is_quick(document: &DocumentOf<Self>) -> bool {
        document.work.ground.extent.element_product() < MAX_CELLS
    }
}

impl Shown for Detail {
    fn is_quick(document: &DocumentOf<Self>) -> bool {
        document.work.vegetation.iter().all(|work| work.ground.extent.element_product() < MAX_CELLS)
    }
}

fn show<W: Shown>(document: DocumentOf<W>) {
    if !W::is_quick(&document) {
        return;
    }
    let mut editor = Editor::<W>::new(document);
    for action in [Action::Resize { size: [64.0; 2], pixels: [64; 2] }, Action::Frame] {
        _ = editor.act(action);
        editor.pulse(0.05);
        editor.advance(0.05);
        _ = (editor.frame(), editor.describe());
    }
}

fn open<W: Workspace>(sources: &Sources) -> Option<DocumentOf<W>> {
    W::open(sources, Default::default(), &mut |_| {}).ok()
}

fn run_and_show<W: Shown>(job: W::Job, document: DocumentOf<W>, sources: &Sources) -> Option<()> {
    W::run(&job, document, sources, &mut |_| {}).ok().map(|(document, _)| show::<W>(document))
}

fn alone(file: &SourceFile) -> Sources {
    Sources::single(&file.path, file.bytes.clone())
}

fn with_side_file(sources: &Sources, file: SourceFile) -> Sources {
    let mut sources = sources.clone();
    sources.side_files.push(file);
    sources
}

fn as_model(file: &SourceFile) -> Option<()> {
    let sources = alone(file);
    let document = open::<Body>(&sources)?;
    let is_small = document.assets.scene.triangle_count() < 1000;
    _ = Body::export(&cullery_body::jobs::Export::Culled, &document, &sources, &mut |_| {});
    show::<Body>(document);
    if is_small {
        open::<Rooms>(&sources).into_iter().for_each(show::<Rooms>);
        open::<Detail>(&sources).into_iter().for_each(show::<Detail>);
    }
    Some(())
}

fn as_build(file: &SourceFile) -> Option<()> {
    if !builds::is_build(&file.bytes) {
        let region = builds::world::Region::open("r.0.0.mca", &file.bytes).ok()?;
        let mut cutout = builds::world::Cutout::new(None);
        cutout.add_terrain(&region).ok()?;
        cutout.survey.add_entities(&region);
        return cutout.into_schematic().ok().map(drop);
    }
    open::<Furniture>(&alone(file)).map(show::<Furniture>)
}

fn as_plugin(file: &SourceFile) -> Option<()> {
    let cell = plugin::cells(&Sources::single("file.esp", file.bytes.clone())).ok()?.into_iter().next()?;
    _ = cell.summary();
    open::<Rooms>(&cell.to_sources().ok()?).map(show::<Rooms>)
}

fn as_cell(file: &SourceFile) -> Option<()> {
    let cell = plugin::Cell::read(&alone(file)).ok()?;
    cullery_rooms::files::open_cell(&cell, &file.path).ok().map(show::<Rooms>)
}

fn as_terrain(file: &SourceFile) -> Option<()> {
    let sources = alone(file);
    let options = OpenOptions { skip_bake: true, ..OpenOptions::default() };
    let document = Vegetation::open(&sources, options, &mut |_| {}).ok()?;
    if document.assets.heightmap.samples.values.len() < 100 {
        run_and_show::<Vegetation>(cullery_vegetation::jobs::Job::Bake, document, &sources);
    }
    Some(())
}

fn as_work(file: &SourceFile) -> Option<()> {
    fn restore_onto<W: Shown>(own: &Project<W>, text: &str) -> Option<()> {
        let json: serde_json::Value = serde_json::from_str(text).ok()?;
        if json["model"] != own.document.model {
            return None;
        }
        project::restore::<W>(text, &own.sources, &mut |_| {}).ok().map(show::<W>)
    }
    let text = str::from_utf8(&file.bytes).ok()?;
    restore_onto(&BUILD, text)
        .or_else(|| restore_onto(&CELL, text))
        .or_else(|| restore_onto(&CHARACTER, text))
        .or_else(|| restore_onto(&LEVEL, text))
        .or_else(|| restore_onto(&SCENE, text))
        .or_else(|| restore_onto(&TERRAIN, text))
}

fn as_masks(file: &SourceFile) -> Option<()> {
    let document = &CHARACTER.document;
    let png = SourceFile { path: "file.png".into(), bytes: file.bytes.clone() };
    let imported = json::read(document, &file.bytes).or_else(|_| textures::read(document, &[png], Some(1), Some(0)));
    let mut document = document.clone();
    document.work.masks = imported.ok()?.masks;
    Body::validate(&document).ok()?;
    _ = (json::write(&document), textures::write(&document, TexelRule::Any, 16));
    Some(())
}

fn as_furnishing(file: &SourceFile) -> Option<()> {
    let text = str::from_utf8(&file.bytes).ok().filter(|text| !text.contains("\"version\""))?;
    let named = |path: &str, text: &str| SourceFile { path: path.into(), bytes: text.into() };
    let files = match text.starts_with('{') {
        true => vec![named("chair.json", text), named("items.yml", "chair: { Mechanics: { furniture: {} } }")],
        false => vec![named("items.yml", text)],
    };
    let table = placements::read(&file.bytes).is_ok().then_some(file);
    let bundles = ["added.zip".to_owned()];
    let bundle = SourceFile { path: bundles[0].clone(), bytes: nexo::bundle(&files).ok()?.0 };
    let sources = with_side_file(&BUILD.sources, bundle);
    let (catalogue, _) = nexo::read(&sources, &bundles).ok()?;
    if table.is_some() || !catalogue.items.is_empty() {
        show::<Furniture>(cullery_furniture::files::add(BUILD.document.clone(), &sources, &bundles, table).ok()?);
    }
    Some(())
}

fn as_biome(file: &SourceFile) -> Option<()> {
    biome::read(&file.bytes).ok()?;
    let additions = Additions { biome: Some(file.path.clone()), ..Additions::default() };
    let job = cullery_vegetation::jobs::Job::Add { additions };
    run_and_show::<Vegetation>(job, TERRAIN.document.clone(), &with_side_file(&TERRAIN.sources, file.clone()))
}

fn as_clearings(file: &SourceFile) -> Option<()> {
    file.bytes.starts_with(b"{\"type").then_some(())?;
    let additions = Additions { clearings: vec![file.path.clone()], ..Additions::default() };
    let job = cullery_vegetation::jobs::Job::Add { additions };
    run_and_show::<Vegetation>(job, TERRAIN.document.clone(), &with_side_file(&TERRAIN.sources, file.clone()))
}

fn as_policy(file: &SourceFile) -> Option<()> {
    cullery_detail::files::policy::read(&file.bytes, &SCENE.document.assets.scene).ok()?;
    let job = DetailJob::AddFiles { models: Vec::new(), policy: Some(file.path.clone()) };
    run_and_show::<Detail>(job, SCENE.document.clone(), &with_side_file(&SCENE.sources, file.clone()))
}

//! A document as the panels, the command and the API tell of it.

use std::collections::{BTreeMap, BTreeSet};

use cullery_core::body::{Fit, Item, Moment, Slot};
use cullery_core::problem::Problem;
use cullery_core::scene::NodeId;
use serde::Serialize;
use tsify::Tsify;

use super::{Assets, AutoSettings, Document, Work, outfit_problems, source_nodes, work_problems};

/// What the command and the API need to know of a document.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Description {
    pub model: String,
    pub items: Vec<ItemState>,
    pub ignored_slots: Vec<Slot>,
    pub morphs: Vec<MorphState>,
    pub auto: AutoSettings,
    /// Whether the masks are imported ones.
    pub imported: bool,
    pub problems: Vec<Problem>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct ItemState {
    pub item: Item,
    pub guess: Item,
    pub name: String,
    /// The name of each of its meshes.
    pub meshes: Vec<String>,
    /// The name of the file's mesh that it is a part of.
    pub source: Option<String>,
    /// How many materials its first mesh has.
    pub materials: usize,
    pub triangles: usize,
    /// By masks. An item that is taken off has none.
    pub hidden: usize,
    pub decision: Option<Decision>,
    /// The index of the garment file that it came in.
    pub file: Option<usize>,
}

/// Whether Auto took a garment to clip in the rest pose, or to be finished.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Decision {
    pub clips: bool,
    /// Whether the user said so.
    pub overruled: bool,
}

impl Decision {
    pub fn on(work: &Work, garment: &Item) -> Option<Self> {
        Some(Self { clips: work.clips_at_rest(garment)?, overruled: garment.fit != Fit::Auto })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct MorphState {
    pub name: String,
    pub weight: f32,
    /// Whether the weight is the user's, and not the file's.
    pub set: bool,
}

/// The hidden triangles of one of the files' meshes, in whichever of its parts.
#[derive(Serialize, Tsify)]
pub struct HiddenTriangles {
    pub node: usize,
    pub hidden: Vec<usize>,
}

impl Description {
    pub fn of(document: &Document) -> Self {
        let work = &document.work;
        Self {
            model: document.model.clone(),
            items: describe_items(document, |node| work.hidden(node).len()),
            ignored_slots: work.outfit.ignored_slots.clone(),
            morphs: describe_morphs(document, &Moment::default()),
            auto: AutoSettings::of(work),
            imported: work.imported.is_some(),
            problems: [outfit_problems(document), work_problems(document), document.notices.clone()].concat(),
        }
    }
}

/// `count_hidden` gives how many triangles of a mesh the masks hide.
pub(crate) fn describe_items(document: &Document, count_hidden: impl Fn(NodeId) -> usize) -> Vec<ItemState> {
    let Document { assets, work, .. } = document;
    let scene = &assets.scene;
    let name = |node: NodeId| scene.nodes[node].name.clone();
    let guesses: BTreeMap<_, _> = assets.guess.items.iter().map(|item| (item.node, item)).collect();
    let describe = |item: &Item| ItemState {
        item: item.clone(),
        guess: guesses.get(&item.node).copied().unwrap_or(item).clone(),
        name: name(item.node),
        meshes: item.nodes().map(name).collect(),
        triangles: item.nodes().filter_map(|node| scene.mesh_of(node)).map(|mesh| mesh.triangles.len()).sum(),
        hidden: if item.worn { item.nodes().map(&count_hidden).sum() } else { 0 },
        source: assets.parts.get(item.node).map(|part| name(part.source)),
        materials: scene
            .mesh_of(item.node)
            .map_or(0, |mesh| mesh.surfaces().map(|surface| surface.material).collect::<BTreeSet<_>>().len()),
        decision: Decision::on(work, item),
        file: assets.file_of(item.node),
    };
    work.outfit.items.iter().map(describe).collect()
}

/// One for each name, in the order that the file first uses it.
pub(crate) fn describe_morphs(
    Document { assets: Assets { scene, .. }, work, .. }: &Document,
    moment: &Moment,
) -> Vec<MorphState> {
    let targets =
        scene.shown_meshes().flat_map(|(node, mesh)| mesh.morphs.iter().zip(&scene.nodes[node].morph_weights));
    let mut seen = BTreeSet::new();
    let distinct = targets.filter(|(target, _)| seen.insert(&target.name));
    distinct
        .map(|(target, rest)| {
            let set = moment.morphs.get(&target.name).or(work.morphs.get(&target.name));
            MorphState { name: target.name.clone(), weight: *set.unwrap_or(rest), set: set.is_some() }
        })
        .collect()
}

/// One entry for each node of the files that has triangles.
pub fn hidden_triangles(document: &Document) -> Vec<HiddenTriangles> {
    let hidden = |source: NodeId| document.assets.parts.gather(source, |node| document.work.hidden(node));
    source_nodes(document)
        .into_iter()
        .map(|node| HiddenTriangles { node, hidden: hidden(node).iter().collect() })
        .collect()
}

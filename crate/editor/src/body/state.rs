//! What the Body workspace's panels show.

use std::collections::{BTreeMap, BTreeSet};

use cullery_core::body::{Item, Slot};
use cullery_document::{BoneMatch, Document, GarmentFile};
use serde::Serialize;
use tsify::Tsify;

use super::explain::{Decision, Explanation};
use super::findings::FindingsState;
use super::{AutoSettings, Masking, PainterSettings, Scope, Symmetry, Tool, View};

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct BodyState {
    pub items: Vec<ItemState>,
    pub metres_per_unit: f32,
    pub guessed_unit: f32,
    pub ignored_slots: Vec<Slot>,
    pub use_manual_masks: bool,
    pub files: Vec<FileState>,
    /// The paths of the files that clips came in.
    pub clip_files: Vec<String>,
    /// The paths of the textures that were added later.
    pub texture_files: Vec<String>,
    /// Whether the masks are imported ones, which only a run of Auto that is asked for replaces.
    pub imported: bool,
    /// The names of the model's bones, if there is a file to match to them.
    pub bones: Vec<String>,
    pub auto: AutoSettings,
    /// What the last run of Auto found, if diagnostics are on.
    pub diagnostics: Vec<String>,
    pub view: View,
    pub xray: bool,
    pub tool: Tool,
    pub painter: PainterState,
    pub explanation: Option<Explanation>,
    pub findings: Option<FindingsState>,
    pub hint: &'static str,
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
    /// The place among the files of the one that it came in.
    pub file: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct FileState {
    pub file: GarmentFile,
    pub bones: Vec<BoneMatch>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PainterState {
    pub open: bool,
    pub settings: PainterSettings,
    pub symmetry: Symmetry,
    pub scope: Scope,
    /// The items that could be the target.
    pub choices: Vec<usize>,
    /// How many triangles the masks in scope hide, and how many they keep.
    pub hidden: usize,
    pub kept: usize,
    pub can_paint: bool,
}

impl Masking {
    pub fn state(&self, document: &Document, log: &[String]) -> BodyState {
        let Document { scene, work, guess, bindings, .. } = document;
        let outfit = &work.body.outfit;
        let name = |node: usize| scene.nodes[node].name.clone();
        let guesses: BTreeMap<_, _> = guess.items.iter().map(|item| (item.node, item)).collect();
        let describe = |item: &Item| ItemState {
            item: item.clone(),
            guess: guesses.get(&item.node).copied().unwrap_or(item).clone(),
            name: name(item.node),
            meshes: item.nodes().map(name).collect(),
            triangles: item.nodes().filter_map(|node| scene.mesh_of(node)).map(|mesh| mesh.triangles.len()).sum(),
            hidden: item
                .nodes()
                .filter(|_| item.worn)
                .filter_map(|node| self.marks.get(&node))
                .map(|marks| marks.hidden.len())
                .sum(),
            source: document.parts.get(item.node).map(|part| name(part.source)),
            materials: scene
                .mesh_of(item.node)
                .map_or(0, |mesh| mesh.surfaces().map(|surface| surface.material).collect::<BTreeSet<_>>().len()),
            decision: Decision::on(&work.body, item),
            file: document.file_of(item.node),
        };
        let files = work
            .wardrobe
            .iter()
            .zip(bindings)
            .map(|(file, binding)| FileState { file: file.clone(), bones: binding.bones.clone() });
        let own_bones =
            bindings.first().map(|first| scene.bones().into_iter().take_while(|&bone| bone < first.nodes.start));
        let in_scope = || self.reach.targets.iter().filter_map(|target| self.marks.get(target));
        BodyState {
            items: outfit.items.iter().map(describe).collect(),
            metres_per_unit: outfit.metres_per_unit,
            guessed_unit: guess.metres_per_unit,
            ignored_slots: outfit.ignored_slots.clone(),
            use_manual_masks: outfit.use_manual_masks_when_available,
            files: files.collect(),
            clip_files: work.clips.clone(),
            texture_files: work.textures.clone(),
            imported: work.body.imported.is_some(),
            bones: own_bones.into_iter().flatten().map(name).collect(),
            auto: AutoSettings::of(&work.body),
            diagnostics: if work.body.rebuild.log_diagnostics { log.into() } else { Vec::new() },
            view: self.view,
            xray: self.xray(),
            tool: self.tool,
            painter: PainterState {
                open: self.painter_open,
                settings: self.painter,
                symmetry: self.symmetry,
                scope: self.scope,
                choices: self.reach.choices.clone(),
                hidden: in_scope().map(|marks| marks.in_scope.len()).sum(),
                kept: in_scope().map(|marks| marks.kept.len()).sum(),
                can_paint: self.obstacle(document).is_none(),
            },
            explanation: self.pointed.as_ref().map(|pointed| pointed.explain(document)),
            findings: self.findings_state(document),
            hint: self.hint(document),
        }
    }
}

//! What the Body workspace's panels show.

use cullery_core::body::{Moment, Slot};
use cullery_core::scene::NodeId;
use cullery_formats::gltf::BoneMatch;
use serde::Serialize;
use tsify::Tsify;

use super::explain::Explanation;
use super::{Masking, PainterSettings, Scope, Symmetry, Tool, View};
use crate::document::{
    Assets, AutoSettings, Document, FindingsState, ItemState, MorphState, describe_items, describe_morphs,
};

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct BodyState {
    /// The node of the selected mesh.
    pub selected: Option<usize>,
    pub clips: Vec<ClipState>,
    /// The index of the clip that poses the model. None is the rest pose.
    pub clip: Option<usize>,
    pub morphs: Vec<MorphState>,
    pub items: Vec<ItemState>,
    pub metres_per_unit: f32,
    pub guessed_unit: f32,
    pub ignored_slots: Vec<Slot>,
    pub use_manual_masks: bool,
    pub files: Vec<FileState>,
    /// The paths of the files that clips came in.
    pub clip_files: Vec<String>,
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
pub struct ClipState {
    pub name: String,
    /// In seconds.
    pub duration: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct FileState {
    pub path: String,
    /// Each bone of the file that the user has matched, with the model's bone that it is, or an empty name for none.
    pub corrections: Vec<(String, String)>,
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
    pub fn describe(
        &self,
        document: &Document,
        selected: Option<NodeId>,
        moment: &Moment,
        log: &[String],
    ) -> BodyState {
        let Document { assets: Assets { scene, guess, bindings, .. }, work, .. } = document;
        let outfit = &work.outfit;
        let name = |node: usize| scene.nodes[node].name.clone();
        let clips =
            document.assets.clips().iter().map(|clip| ClipState { name: clip.name.clone(), duration: clip.duration() });
        let files = work.attachments.wardrobe.iter().zip(bindings).map(|(file, binding)| FileState {
            path: file.path.clone(),
            corrections: file.bones.clone().into_iter().collect(),
            bones: binding.bones.clone(),
        });
        let own_bones =
            bindings.first().map(|first| scene.bones().into_iter().take_while(|&bone| bone < first.nodes.start));
        let in_scope = || self.resolved.targets.iter().filter_map(|target| self.marks.get(target));
        BodyState {
            selected,
            clips: clips.collect(),
            clip: moment.clip,
            morphs: describe_morphs(document, moment),
            items: describe_items(document, |node| self.marks.get(&node).map_or(0, |marks| marks.hidden.len())),
            metres_per_unit: outfit.metres_per_unit,
            guessed_unit: guess.metres_per_unit,
            ignored_slots: outfit.ignored_slots.clone(),
            use_manual_masks: outfit.use_manual_masks_when_available,
            files: files.collect(),
            clip_files: work.attachments.clips.clone(),
            imported: work.imported.is_some(),
            bones: own_bones.into_iter().flatten().map(name).collect(),
            auto: AutoSettings::of(work),
            diagnostics: if work.rebuild.log_diagnostics { log.into() } else { Vec::new() },
            view: self.view,
            xray: self.xray(),
            tool: self.tool,
            painter: PainterState {
                open: self.painter_open,
                settings: self.painter,
                symmetry: self.symmetry,
                scope: self.scope,
                choices: self.resolved.choices.clone(),
                hidden: in_scope().map(|marks| marks.in_scope.len()).sum(),
                kept: in_scope().map(|marks| marks.kept.len()).sum(),
                can_paint: self.paint_blocker(document).is_none(),
            },
            explanation: self.clicked_triangle.as_ref().map(|clicked_triangle| clicked_triangle.explain(document)),
            findings: self.findings_state(document),
            hint: self.hint(document),
        }
    }
}

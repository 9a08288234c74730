//! What the panels show.

use std::collections::BTreeSet;

use cullery_core::body::Moment;
use cullery_core::problem::Problem;
use cullery_document::Document;
use serde::{Serialize, Serializer};
use tsify::Tsify;

use crate::body::BodyState;
use crate::camera::CameraMode;
use crate::detail::DetailState;
use crate::furniture::FurnitureState;
use crate::rooms::RoomsState;
use crate::vegetation::VegetationState;

/// Of problems, or of what a check found. No one works through more at once.
pub const MAX_LISTED: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct State {
    pub model: String,
    /// Names the present state of the work. It is 0 as opened, and comes back on undo.
    pub version: u32,
    /// Whether a stroke or a slider is still changing it.
    pub in_gesture: bool,
    /// What undo would undo.
    pub undo: Option<&'static str>,
    pub redo: Option<&'static str>,
    pub camera: CameraMode,
    pub selected: Option<usize>,
    pub clips: Vec<ClipState>,
    pub clip: Option<usize>,
    pub playing: bool,
    pub morphs: Vec<MorphState>,
    pub problems: Vec<Problem>,
    /// How many more there are.
    pub unlisted: usize,
    /// Only that of the open workspace is there.
    #[serde(serialize_with = "apart")]
    pub body: Option<BodyState>,
    #[serde(serialize_with = "apart")]
    pub rooms: Option<RoomsState>,
    #[serde(serialize_with = "apart")]
    pub furniture: Option<FurnitureState>,
    #[serde(serialize_with = "apart")]
    pub vegetation: Option<VegetationState>,
    #[serde(serialize_with = "apart")]
    pub detail: Option<DetailState>,
}

/// A workspace's module adds its own part, so that the code for the others' is not linked into it.
fn apart<T, S: Serializer>(_: &T, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_none()
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct ClipState {
    pub name: String,
    pub duration: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct MorphState {
    pub name: String,
    pub weight: f32,
    /// Whether the weight is the user's, and not the file's.
    pub set: bool,
}

/// What can be done about a problem.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Lead {
    pub has_place: bool,
    pub fix: Option<String>,
}

pub fn clips(document: &Document) -> Vec<ClipState> {
    document.clips().iter().map(|clip| ClipState { name: clip.name.clone(), duration: clip.duration() }).collect()
}

/// One for each name, in the order that the file first uses it.
pub fn morphs(Document { scene, work, .. }: &Document, moment: &Moment) -> Vec<MorphState> {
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

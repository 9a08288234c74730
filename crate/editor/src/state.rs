//! What the panels show.

use std::collections::BTreeSet;

use cullery_core::body::{Moment, ProbeSettings, SweepSettings};
use cullery_core::detail::{ClientOptions, DamageSettings, LoadSettings, Thresholds, Weights};
use cullery_core::furniture::{CheckSettings, ClientSettings, CullingSettings};
use cullery_core::problem::Problem;
use cullery_core::rooms::RoomSettings;
use cullery_core::settings::{Field, Settings};
use cullery_core::vegetation::{
    ClimateSettings, GeneratorSettings, GeologySettings, GrassSettings, PatchSettings, SpeciesSettings, WeatherSettings,
};
use cullery_document::detail::{ChainSettings, StageSettings};
use cullery_document::{Document, RebuildSettings};
use serde::{Serialize, Serializer};
use tsify::Tsify;

use crate::body::{BodyState, PainterSettings};
use crate::camera::CameraMode;
use crate::detail::{DetailState, Systems};
use crate::furniture::{FurnitureState, ScatterSettings, ShowingSettings};
use crate::gizmo::SnapSettings;
use crate::rooms::{DisplaySettings, RoomsState};
use crate::vegetation::{BrushSettings, PictureSettings, VegetationState};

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

/// The fields of every group of settings.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Forms {
    pub probes: Vec<Field>,
    pub sweep: Vec<Field>,
    pub rebuild: Vec<Field>,
    pub painter: Vec<Field>,
    pub rooms: Vec<Field>,
    pub display: Vec<Field>,
    pub snapping: Vec<Field>,
    pub culling: Vec<Field>,
    pub client: Vec<Field>,
    pub sight: Vec<Field>,
    pub scatter: Vec<Field>,
    pub showing: Vec<Field>,
    pub species: Vec<Field>,
    pub patches: Vec<Field>,
    pub grass: Vec<Field>,
    pub geology: Vec<Field>,
    pub climate: Vec<Field>,
    pub generator: Vec<Field>,
    pub brush: Vec<Field>,
    pub weather: Vec<Field>,
    pub picture: Vec<Field>,
    pub options: Vec<Field>,
    pub weights: Vec<Field>,
    pub thresholds: Vec<Field>,
    pub damage: Vec<Field>,
    pub chain: Vec<Field>,
    pub stage: Vec<Field>,
    pub load: Vec<Field>,
    pub systems: Vec<Field>,
}

impl Default for Forms {
    fn default() -> Self {
        Self {
            probes: ProbeSettings::fields(),
            sweep: SweepSettings::fields(),
            rebuild: RebuildSettings::fields(),
            painter: PainterSettings::fields(),
            rooms: RoomSettings::fields(),
            display: DisplaySettings::fields(),
            snapping: SnapSettings::fields(),
            culling: CullingSettings::fields(),
            client: ClientSettings::fields(),
            sight: CheckSettings::fields(),
            scatter: ScatterSettings::fields(),
            showing: ShowingSettings::fields(),
            species: SpeciesSettings::fields(),
            patches: PatchSettings::fields(),
            grass: GrassSettings::fields(),
            geology: GeologySettings::fields(),
            climate: ClimateSettings::fields(),
            generator: GeneratorSettings::fields(),
            brush: BrushSettings::fields(),
            weather: WeatherSettings::fields(),
            picture: PictureSettings::fields(),
            options: ClientOptions::fields(),
            weights: Weights::fields(),
            thresholds: Thresholds::fields(),
            damage: DamageSettings::fields(),
            chain: ChainSettings::fields(),
            stage: StageSettings::fields(),
            load: LoadSettings::fields(),
            systems: Systems::fields(),
        }
    }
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

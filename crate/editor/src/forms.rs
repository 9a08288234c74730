//! What the inspector and the manual's reference are made from.

use cullery_core::body::{ProbeSettings, SweepSettings};
use cullery_core::detail::{ClientOptions, DamageSettings, LoadSettings, Thresholds, Weights};
use cullery_core::furniture::{CheckSettings, ClientSettings, CullingSettings};
use cullery_core::rooms::RoomSettings;
use cullery_core::settings::{Field, Settings};
use cullery_core::vegetation::{
    ClimateSettings, GeneratorSettings, GeologySettings, GrassSettings, PatchSettings, SpeciesSettings, WeatherSettings,
};
use cullery_document::RebuildSettings;
use cullery_document::detail::{ChainSettings, StageSettings};
use serde::Serialize;
use tsify::Tsify;

use crate::body::PainterSettings;
use crate::detail::Systems;
use crate::furniture::{ScatterSettings, ShowingSettings};
use crate::gizmo::SnapSettings;
use crate::rooms::DisplaySettings;
use crate::vegetation::{BrushSettings, PictureSettings};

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

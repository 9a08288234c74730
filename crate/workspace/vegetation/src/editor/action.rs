use crate::document::Preset;
use cullery_core::landscape::{Area, GrassSettings};
use cullery_core::vegetation::{Channel, ClimateSettings, Form, GeologySettings, Habitat, Species, WeatherSettings};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::rendering::{RenderSettings, Rendering, Shading};

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum VegetationAction {
    SetTool {
        tool: VegetationTool,
    },
    SetBrush {
        settings: BrushSettings,
    },
    /// Chooses the channel of the mask, for the brush and the overlay.
    SetChannel {
        channel: Channel,
    },
    SetOverlay {
        overlay: Overlay,
    },
    /// Whether plants are coloured by what the culling makes of them.
    SetVerdicts {
        shown: bool,
    },
    /// Whether the culling keeps to the present view while the camera moves on.
    SetFrozen {
        frozen: bool,
    },
    SetPlantsShown {
        shown: bool,
    },
    Select {
        topic: Topic,
    },
    /// Asks why things grow at a place, as a click does.
    Ask {
        at: Option<[f32; 2]>,
    },
    /// Looks at the place that was asked about, or else at a plant of the selected species, from the height of a walker.
    GoClose,
    /// Whether the camera follows a body, which the keys and clicks steer.
    SetWalking {
        walking: bool,
    },
    /// Puts an NPC where the camera looks.
    AddNpc,
    RemoveNpcs,
    /// Pauses the weather, and moves it on by a tenth of a second.
    Step,
    SetRendering {
        rendering: Rendering,
    },
    SetShading {
        shading: Shading,
    },
    SetRenderSettings {
        settings: RenderSettings,
    },
    Edit {
        edit: VegetationEdit,
    },
}

/// Species, rivers and maps of the user's go by their indices in their lists.
#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum VegetationEdit {
    Preset {
        preset: Preset,
    },
    NameBiome {
        name: String,
    },
    Seed {
        seed: u32,
    },
    AddSpecies {
        form: Form,
    },
    Species {
        index: usize,
        species: Species,
    },
    DuplicateSpecies {
        index: usize,
    },
    MoveSpecies {
        index: usize,
        to: usize,
    },
    RemoveSpecies {
        index: usize,
    },
    Turf {
        habitat: Habitat,
    },
    Grass {
        settings: GrassSettings,
    },
    Weather {
        settings: WeatherSettings,
    },
    Rescale {
        width: f32,
        heights: [f32; 2],
    },
    Geology {
        settings: GeologySettings,
    },
    Climate {
        settings: ClimateSettings,
    },
    WaterLevel {
        level: Option<f32>,
    },
    River {
        index: usize,
        width: f32,
        depth: f32,
    },
    RemoveRiver {
        index: usize,
    },
    MapRange {
        index: usize,
        range: [f32; 2],
    },
    RemoveMap {
        index: usize,
    },
    /// Gives every clearing of a layer this soft edge, in metres.
    SoftEdge {
        index: usize,
        metres: f32,
    },
    /// Of every line of a layer of clearings.
    LineWidth {
        index: usize,
        metres: f32,
    },
    /// The texels along the mask's longer side.
    MaskResolution {
        texels: u32,
    },
    RemoveClearings {
        index: usize,
    },
    /// Fills the chosen channel.
    FillMask {
        value: u8,
    },
    MaskArea {
        area: Area,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum VegetationTool {
    #[default]
    Ask,
    /// Takes the channel toward black.
    Clear,
    Restore,
    River,
    /// Draws a line to keep clear, and moves the points of any clearing.
    Road,
}

/// What the inspector is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Topic {
    #[default]
    Terrain,
    Water,
    Mask,
    Grass,
    Weather,
    Rendering,
    Species {
        index: usize,
    },
}

/// What is shown as colours on the ground.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Overlay {
    #[default]
    None,
    Map {
        key: String,
    },
    /// The chosen channel of the mask.
    Mask,
    /// How well the ground suits the selected species, or else the grass.
    Suitability,
}

cullery_core::settings! {
    #[derive(Tsify)]
    pub struct BrushSettings {
        /// On the ground.
        radius: f32 = 5.0, "Radius", 0.25 to 2000.0 by 0.25 "m";
        /// The share of the radius over which it fades.
        softness: f32 = 0.4, "Softness", 0.0 to 1.0 by 0.05 "";
        /// How far one stroke goes. Less than 1 thins the plants.
        strength: f32 = 1.0, "Strength", 0.05 to 1.0 by 0.05 "";
    }
}

use cullery_core::vegetation::{
    Area, Channel, ClimateSettings, Form, GeologySettings, GrassSettings, Habitat, Species, WeatherSettings,
};
use cullery_document::vegetation::Preset;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::picture::{PictureSettings, Rendering, Shading};

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum VegetationAction {
    SetTool {
        tool: VegetationTool,
    },
    SetBrush {
        settings: BrushSettings,
    },
    /// Of the mask, for the brush and the overlay.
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
    /// Looks at that place, or else at a plant of the selected species, from the height of a walker.
    GoClose,
    /// Whether the camera follows a body, which the keys and clicks steer.
    SetWalking {
        walking: bool,
    },
    /// Puts one where the camera looks.
    AddStroller,
    RemoveStrollers,
    /// Pauses the weather, and moves it on by a tenth of a second.
    Step,
    SetRendering {
        rendering: Rendering,
    },
    SetShading {
        shading: Shading,
    },
    SetPicture {
        settings: PictureSettings,
    },
    Edit {
        edit: VegetationEdit,
    },
}

/// Species, rivers and maps of the user's go by their places in their lists.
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
        place: usize,
        species: Species,
    },
    DuplicateSpecies {
        place: usize,
    },
    MoveSpecies {
        place: usize,
        to: usize,
    },
    RemoveSpecies {
        place: usize,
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
        place: usize,
        width: f32,
        depth: f32,
    },
    RemoveRiver {
        place: usize,
    },
    MapRange {
        place: usize,
        range: [f32; 2],
    },
    RemoveMap {
        place: usize,
    },
    /// The channel in hand.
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
    Picture,
    Species {
        place: usize,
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
    /// The channel in hand.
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

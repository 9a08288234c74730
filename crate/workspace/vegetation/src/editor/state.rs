use crate::document::ClearingLayer;
use crate::document::{Ground, Model};
use cullery_core::landscape::{Area, GrassSettings};
use cullery_core::vegetation::{Channel, Habitat, Species, WeatherSettings};
use serde::Serialize;
use tsify::Tsify;

use super::Context;
use super::charts::Chart;
use super::culling::PlantCounts;
use super::why::WhyHere;
use super::{BrushSettings, Overlay, RenderSettings, Rendering, Shading, Topic, Vegetation, VegetationTool};

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct VegetationState {
    pub tool: VegetationTool,
    pub brush: BrushSettings,
    pub channel: Channel,
    pub overlay: Overlay,
    pub topic: Topic,
    pub shows_verdicts: bool,
    pub shows_plants: bool,
    pub frozen: bool,
    pub ground: Ground,
    /// Columns and rows.
    pub samples: [usize; 2],
    /// The lowest and the highest point.
    pub relief: [f32; 2],
    /// Whether the maps are of an earlier ground.
    pub needs_bake: bool,
    /// From 0 to 1, while plants are being placed.
    pub growing: Option<f32>,
    pub biome: String,
    pub seed: u32,
    pub species: Vec<SpeciesState>,
    pub turf: Habitat,
    pub grass: GrassSettings,
    pub mask_area: Area,
    pub mask_size: [usize; 2],
    pub clearings: Vec<ClearingLayerState>,
    /// The names of the user's models.
    pub models: Vec<String>,
    pub charts: Vec<Chart>,
    pub counts: PlantCounts,
    pub why: Option<WhyHere>,
    pub weather: WeatherSettings,
    pub walking: bool,
    pub npcs: usize,
    pub render_settings: RenderSettings,
    pub rendering: Rendering,
    pub shading: Shading,
    /// The samples that the path tracer has taken of every pixel.
    pub samples_taken: u32,
    pub lacks_float_targets: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct SpeciesState {
    pub species: Species,
    /// Its own colour, or else that of its form.
    pub color: [u8; 3],
    /// Its own height, or else that of its plants, in metres.
    pub height: f32,
    pub plants: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ClearingLayerState {
    pub name: String,
    pub count: usize,
    /// That of its first clearing, in metres.
    pub soft_edge: f32,
    /// That of its first line, if it has any.
    pub width: Option<f32>,
}

impl ClearingLayerState {
    fn of(ClearingLayer { name, clearings }: &ClearingLayer) -> Self {
        Self {
            name: name.clone(),
            count: clearings.len(),
            soft_edge: clearings.first().map_or(0.0, |first| first.soft_edge),
            width: clearings.iter().find(|clearing| !clearing.is_polygon).map(|line| line.width),
        }
    }
}

impl Vegetation {
    pub(super) fn state(&self, context: &Context) -> VegetationState {
        let work = &self.work;
        let heights = &self.terrain().heights;
        let height_of = |species: &Species| {
            let mut measured = species.clone();
            context.document.assets.give_height(&mut measured, &work.models);
            measured.height.unwrap_or_default()
        };
        let listed = |(index, species): (usize, &Species)| SpeciesState {
            species: species.clone(),
            color: Model::color_of(species),
            height: height_of(species),
            plants: self.field.count(index),
        };
        VegetationState {
            tool: self.tool,
            brush: self.brush,
            channel: self.channel,
            overlay: self.overlay.clone(),
            topic: self.topic,
            shows_verdicts: self.has_verdicts(),
            shows_plants: self.shows_plants,
            frozen: self.frozen.is_some(),
            ground: work.ground.clone(),
            samples: [heights.columns, heights.rows],
            relief: [self.bounds.min.y, self.bounds.max.y],
            needs_bake: self.needs_bake(context),
            growing: (!self.field.is_complete() || self.is_cover_updating).then(|| self.field.progress()),
            biome: work.biome.name.clone(),
            seed: work.seed,
            species: work.biome.species.iter().enumerate().map(listed).collect(),
            turf: work.biome.turf.clone(),
            grass: work.biome.grass,
            mask_area: work.mask.area,
            mask_size: [work.mask.rows[0].len(), work.mask.rows.len()],
            clearings: work.clearings.layers().iter().map(ClearingLayerState::of).collect(),
            models: work.models.iter().map(|file| file.name.clone()).collect(),
            charts: self.charts.clone(),
            counts: self.view.counts.clone(),
            why: self.why_here(&context.camera),
            weather: work.weather,
            walking: self.animation.walkers.own.is_some(),
            npcs: self.animation.walkers.npcs.len(),
            render_settings: self.render.settings,
            rendering: self.render.rendering,
            shading: self.render.shading,
            samples_taken: self.render.statistics.samples,
            lacks_float_targets: self.render.statistics.lacks_float_targets,
        }
    }
}

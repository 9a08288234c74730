use cullery_core::vegetation::{Area, Channel, GrassSettings, Habitat, Species, WeatherSettings};
use cullery_document::vegetation::{Ground, Model};
use serde::Serialize;
use tsify::Tsify;

use super::charts::Chart;
use super::culling::PlantCounts;
use super::why::WhyHere;
use super::{BrushSettings, Overlay, PictureSettings, Rendering, Shading, Topic, Vegetation, VegetationTool};
use crate::workspace::Context;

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
    /// The names of the user's own.
    pub models: Vec<String>,
    pub charts: Vec<Chart>,
    pub counts: PlantCounts,
    pub why: Option<WhyHere>,
    pub weather: WeatherSettings,
    pub walking: bool,
    pub strollers: usize,
    pub picture: PictureSettings,
    pub rendering: Rendering,
    pub shading: Shading,
    /// Those that the path tracer has taken of every pixel.
    pub samples_taken: u32,
    pub lacks_float_targets: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct SpeciesState {
    pub species: Species,
    /// Its own, or else that of its form.
    pub color: [u8; 3],
    /// Its own, or else that of its plants, in metres.
    pub height: f32,
    pub plants: usize,
}

impl Vegetation {
    pub(super) fn state(&self, context: &Context) -> VegetationState {
        let section = &self.section;
        let heights = &self.terrain().heights;
        let height_of = |species: &Species| {
            let mut measured = species.clone();
            context.document.land.iter().for_each(|land| land.give_height(&mut measured, &section.models));
            measured.height.unwrap_or_default()
        };
        let listed = |(place, species): (usize, &Species)| SpeciesState {
            species: species.clone(),
            color: Model::color_of(species),
            height: height_of(species),
            plants: self.field.count(place),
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
            ground: section.ground.clone(),
            samples: [heights.columns, heights.rows],
            relief: [self.bounds.min.y, self.bounds.max.y],
            needs_bake: self.baked.basis != section.ground,
            growing: (!self.field.is_grown() || self.is_settling).then(|| self.field.progress()),
            biome: section.biome.name.clone(),
            seed: section.seed,
            species: section.biome.species.iter().enumerate().map(listed).collect(),
            turf: section.biome.turf.clone(),
            grass: section.biome.grass,
            mask_area: section.mask.area,
            mask_size: [section.mask.rows[0].len(), section.mask.rows.len()],
            models: section.models.iter().map(|file| file.name.clone()).collect(),
            charts: self.charts.clone(),
            counts: self.view.counts.clone(),
            why: self.why_here(context),
            weather: section.weather,
            walking: self.life.walkers.own.is_some(),
            strollers: self.life.walkers.strollers.len(),
            picture: self.picture.settings,
            rendering: self.picture.rendering,
            shading: self.picture.shading,
            samples_taken: self.picture.statistics.samples,
            lacks_float_targets: self.picture.statistics.lacks_float_targets,
        }
    }
}

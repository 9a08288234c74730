//! The interactive side of the workspace.

mod action;
mod animation;
mod backdrop;
mod charts;
mod culling;
mod draw;
mod edits;
mod overlay;
mod perform;
mod pointing;
mod rendering;
mod roads;
mod state;
mod update;
mod viewing;
mod walkers;
mod why;

use std::sync::Arc;

pub use action::{BrushSettings, Overlay, Topic, VegetationAction, VegetationEdit, VegetationTool};
use animation::Animation;
pub use backdrop::{Backdrop, Guests};
use charts::Chart;
use cullery_core::geometry::Aabb;
use cullery_core::landscape::{GrassSettings, Terrain};
use cullery_core::problem::Problem;
use cullery_core::scene::{Image, Material, Mesh};
use cullery_core::settings::Settings;
use cullery_core::vegetation::{
    Channel, ClimateSettings, Field, GeneratorSettings, GeologySettings, GroundCover, PatchSettings, SpeciesSettings,
    WeatherSettings,
};
use cullery_document::{Invalid, transfer};
use cullery_editor::{Action, Due, EditorCamera, Forms, Pointer, Replace, Rig, State, WorkspaceEditor};
use cullery_render::outdoors::{DataOverlay, Shadow};
use cullery_render::{Frame, Statistics};
use culling::View;
use glam::{UVec2, Vec2, Vec3};
use pointing::Pointing;
use rendering::RenderState;
pub use rendering::{RenderSettings, Rendering, Shading};
pub use state::VegetationState;

use crate::document::{Assets, Baked, Document, Model, ModelCache, Work};
use crate::jobs::Job;

type Context = cullery_editor::Context<Vegetation>;

pub struct Vegetation {
    tool: VegetationTool,
    brush: BrushSettings,
    channel: Channel,
    overlay: Overlay,
    topic: Topic,
    shows_verdicts: bool,
    shows_plants: bool,
    /// The camera that decides what is drawn, if that is not the one looked through.
    frozen: Option<EditorCamera>,
    asked_at: Option<Vec2>,
    pointing: Pointing,
    animation: Animation,
    render: RenderState,
    guests: Guests,
    // The rest is derived from the document.
    /// A copy of the work, as of the last refresh.
    work: Work,
    /// The bake that is shown. It is of an earlier ground until the worker is done with this one.
    baked: Baked,
    bounds: Aabb,
    water: Arc<Mesh>,
    field: Field,
    model_cache: ModelCache,
    /// For each species, its variants.
    models: Vec<Vec<Model>>,
    /// Whether `problems` and `charts` are up to date. They wait for the field to grow, and for a gesture to end.
    is_report_current: bool,
    problems: Vec<Problem>,
    charts: Vec<Chart>,
    /// Whether `cover`, `overlay_texture` and `far_shadow` are up to date. They follow a stroke as it goes.
    is_cover_current: bool,
    /// Whether `cover` is being brought up to date.
    is_cover_updating: bool,
    cover: GroundCover,
    overlay_texture: Option<DataOverlay>,
    far_shadow: Arc<Shadow>,
    /// The direction of the sun that `far_shadow` was made for.
    shadow_sun: Vec3,
    /// Counts the changes to what is drawn, other than those of time and the camera.
    changes: u32,
    view: View,
}

impl Vegetation {
    fn with_bake(baked: Baked, context: &mut Context) -> Self {
        let work = &context.document.work;
        let radius = (work.ground.extent.max_element() / 80.0).round().clamp(1.0, 2000.0);
        let mut vegetation = Self {
            tool: VegetationTool::default(),
            brush: BrushSettings { radius, ..BrushSettings::default() },
            channel: Channel::default(),
            overlay: Overlay::default(),
            topic: Topic::default(),
            shows_verdicts: false,
            shows_plants: true,
            frozen: None,
            asked_at: None,
            pointing: Pointing::default(),
            animation: Animation::new(),
            render: RenderState::default(),
            guests: Guests::default(),
            work: work.clone(),
            bounds: Aabb::EMPTY,
            water: Arc::default(),
            field: Field::new(baked.planting(work)),
            model_cache: ModelCache::default(),
            models: Vec::new(),
            is_report_current: false,
            problems: Vec::new(),
            charts: Vec::new(),
            is_cover_current: false,
            is_cover_updating: false,
            cover: GroundCover::new(baked.terrain.area),
            overlay_texture: None,
            far_shadow: Arc::default(),
            shadow_sun: Vec3::ZERO,
            changes: 0,
            view: View::default(),
            baked,
        };
        vegetation.follow_bake(&mut context.camera);
        vegetation.refresh(context);
        vegetation
    }

    pub fn field(&self) -> &Field {
        &self.field
    }

    fn terrain(&self) -> &Terrain {
        &self.baked.terrain
    }

    /// Whether plants are coloured by their verdicts. They always are in a frozen view, unless it is a backdrop.
    fn has_verdicts(&self) -> bool {
        self.shows_verdicts || self.frozen.is_some() && self.guests.casters.is_empty()
    }

    fn sun(&self) -> Vec3 {
        self.work.weather.sun(self.work.ground.climate.latitude)
    }

    /// The index of the selected species.
    fn selected(&self) -> Option<usize> {
        match self.topic {
            Topic::Species { index } => Some(index),
            _ => None,
        }
    }

    fn needs_bake(&self, context: &Context) -> bool {
        !self.baked.fits(&context.document.assets, &context.document.work.ground)
    }

    /// Takes the document that adding files made, and selects a species that got a new model.
    fn take_files(&mut self, document: Document, context: &mut Context) -> Result<(), Invalid> {
        let work = &document.work;
        let is_new_model = |file: &String| self.work.model_path(file) != work.model_path(file);
        let with_new_model = work.biome.species.iter().position(|species| species.models.iter().any(is_new_model));
        context.whole_edit(("adding files", Replace::files(document)))?;
        if let Some(index) = with_new_model {
            self.topic = Topic::Species { index };
        }
        Ok(())
    }
}

impl WorkspaceEditor for Vegetation {
    type Action = VegetationAction;
    type State = VegetationState;
    type Command = Replace<Assets, Work>;

    fn new(context: &mut Context) -> Self {
        let Document { assets, work, .. } = &context.document;
        let baked = assets.baked_for(&work.ground, &mut |_| {});
        Self::with_bake(baked, context)
    }

    fn forms() -> Forms {
        vec![
            ("species", SpeciesSettings::fields()),
            ("patches", PatchSettings::fields()),
            ("grass", GrassSettings::fields()),
            ("geology", GeologySettings::fields()),
            ("climate", ClimateSettings::fields()),
            ("generator", GeneratorSettings::fields()),
            ("brush", BrushSettings::fields()),
            ("weather", WeatherSettings::fields()),
            ("render", RenderSettings::fields()),
        ]
    }

    fn act(&mut self, action: Action<VegetationAction>, context: &mut Context) -> Result<(), Invalid> {
        match action {
            Action::Frame => self.frame_all(&mut context.camera),
            Action::Reveal => self.reveal_species(&mut context.camera),
            Action::Select { node: None } => {
                self.asked_at = None;
                self.set_tool(VegetationTool::Ask);
            }
            Action::SetPlaying { playing } => self.set_playing(playing),
            Action::Workspace { action } => self.perform(action, context)?,
            _ => {}
        }
        Ok(())
    }

    fn refresh(&mut self, context: &mut Context) {
        self.reconcile_bakes(context);
        self.follow_work(&context.document);
    }

    fn describe(&self, context: &Context, shared: &mut State) -> VegetationState {
        shared.playing = self.animation.playing;
        shared.problems.clone_from(&self.problems);
        self.state(context)
    }

    fn press(&mut self, pointer: Pointer, context: &mut Context) -> Result<bool, Invalid> {
        self.begin_stroke(pointer, context)
    }

    fn held_pointer(&self) -> Option<Pointer> {
        self.pointing.held()
    }

    fn drag(&mut self, pointer: Pointer, context: &mut Context) -> Result<(), Invalid> {
        self.move_pointer(pointer, context)
    }

    fn release(&mut self, pointer: Pointer) {
        self.pointing.release(pointer);
    }

    fn click(&mut self, pointer: Pointer, context: &mut Context) -> Result<(), Invalid> {
        self.click_at(pointer, context)
    }

    fn culling_rig<'a>(&'a mut self, camera: &'a mut EditorCamera) -> &'a mut dyn Rig {
        self.frozen.as_mut().unwrap_or(camera)
    }

    fn advance(&mut self, seconds: f32, velocity: Vec3, context: &mut Context) -> bool {
        self.steer(seconds, velocity, &mut context.camera);
        self.update(seconds, context)
    }

    fn pulse(&mut self, _: f32) -> bool {
        self.grow_between_frames()
    }

    fn frame<'a>(&'a self, context: &'a Context) -> Frame<'a> {
        self.main_frame(&context.document.assets, &context.camera, context.pixels)
    }

    fn inset<'a>(&'a self, context: &'a Context, size: UVec2) -> Option<Frame<'a>> {
        self.frozen_frame(&context.document.assets, size)
    }

    fn textures<'a>(&'a self, assets: &'a Assets) -> (&'a [Material], &'a [Arc<Image>]) {
        (&assets.materials, &assets.images)
    }

    fn drawn(&mut self, statistics: Statistics) {
        self.render.statistics = statistics;
    }

    fn due(&mut self, context: &Context, _is_busy: bool) -> Option<Due<Job>> {
        (self.needs_bake(context) && !context.history.in_gesture()).then(|| Due::now(Job::Bake))
    }

    fn inputs(&self, job: &Job, context: &Context) -> u32 {
        let Document { assets, work, .. } = &context.document;
        match job {
            Job::Bake => transfer::checksum(&(&work.ground, Baked::input_assets(assets, &work.ground))),
            Job::Add { .. } => context.history.version(),
        }
    }

    fn finish(&mut self, job: Job, document: Document, _: (), context: &mut Context) -> Result<(), Invalid> {
        match job {
            Job::Bake => {
                context.document.assets.baked = document.assets.baked;
                self.refresh(context);
                Ok(())
            }
            Job::Add { .. } => self.take_files(document, context),
        }
    }
}

//! The Vegetation workspace.

mod action;
mod backdrop;
mod charts;
mod culling;
mod draw;
mod edits;
mod life;
mod picture;
mod pointing;
mod state;
mod viewing;
mod walkers;
mod why;

use std::sync::Arc;

pub use action::{BrushSettings, Overlay, Topic, VegetationAction, VegetationEdit, VegetationTool};
pub use backdrop::Guests;
use charts::Chart;
use cullery_core::geometry::Aabb;
use cullery_core::problem::Problem;
use cullery_core::scene::Mesh;
use cullery_core::settings::Settings;
use cullery_core::vegetation::{Channel, Cover, Field, Terrain};
use cullery_document::vegetation::{Baked, Ground, Library, Model, TerrainAssets, VegetationSection, problems};
use cullery_document::{Document, Invalid, WorkspaceId};
use cullery_render::outdoors::{Shadow, Wash};
use cullery_render::{Frame, Statistics};
use culling::View;
use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};
use life::Life;
use picture::{Picture, Sitting};
pub use picture::{PictureSettings, Rendering, Shading};
use pointing::Pointing;
pub use state::VegetationState;

use crate::action::{Action, Pointer};
use crate::camera::{EditorCamera, Rig};
use crate::state::State;
use crate::workspace::{Context, Open, Workspace};

/// The candidates that are weighed between two frames: about 10 ms of work.
const BUDGET: usize = 250_000;
/// The samples of the canopy and the grass that are brought up to date in about as long.
const COVER_BUDGET: usize = 100_000;

/// From higher than so many metres, drifting leaves are too small to see.
const LEAVES_SHOW_BELOW: f32 = 60.0;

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
    asked: Option<Vec2>,
    pointing: Pointing,
    life: Life,
    picture: Picture,
    guests: Guests,
    // The rest is derived from the work.
    section: VegetationSection,
    /// Of an earlier ground, until the worker is done with this one.
    baked: Baked,
    bounds: Aabb,
    water: Arc<Mesh>,
    field: Field,
    library: Library,
    /// For each species, its variants.
    models: Vec<Vec<Model>>,
    /// Whether these two follow the field. They wait for it to grow, and for a gesture to end.
    is_surveyed: bool,
    problems: Vec<Problem>,
    charts: Vec<Chart>,
    /// Likewise these three, which follow a stroke as it goes.
    is_settled: bool,
    /// Whether they are on their way to that.
    is_settling: bool,
    cover: Cover,
    wash: Option<Wash>,
    far_shadow: Arc<Shadow>,
    /// The sun of that shadow.
    shadow_sun: Vec3,
    /// Counts the changes to what is drawn, other than those of time and the camera.
    changes: u32,
    view: View,
}

impl Vegetation {
    /// None if the document is no terrain.
    pub(crate) fn new(context: &mut Context) -> Option<Self> {
        let first_maps = context.document.baked.take();
        let (land, section) = context.document.terrain().ok()?;
        let baked = first_maps.unwrap_or_else(|| Baked::new(land, &section.ground, |_| {}));
        let (tool, channel, overlay, topic, frozen, asked, pointing) = Default::default();
        let (water, library, models, problems, charts, wash, far_shadow, view) = Default::default();
        let radius = (section.ground.extent.max_element() / 80.0).round().clamp(1.0, 2000.0);
        let mut vegetation = Self {
            brush: BrushSettings { radius, ..BrushSettings::default() },
            shows_verdicts: false,
            shows_plants: true,
            is_surveyed: false,
            is_settled: false,
            is_settling: false,
            life: Life::new(),
            picture: Picture::default(),
            guests: Guests::default(),
            shadow_sun: Vec3::ZERO,
            changes: 0,
            section: section.clone(),
            bounds: Aabb::EMPTY,
            field: Field::new(baked.planting(section)),
            cover: Cover::new(baked.terrain.area),
            baked,
            tool,
            channel,
            overlay,
            topic,
            frozen,
            asked,
            pointing,
            water,
            library,
            models,
            problems,
            charts,
            wash,
            far_shadow,
            view,
        };
        vegetation.follow_bake(context);
        Some(vegetation)
    }

    /// What the worker bakes the maps from.
    pub fn begin_bake(&self, context: &Context) -> Result<(TerrainAssets, Ground), Invalid> {
        let (land, section) = context.document.terrain()?;
        Ok((TerrainAssets { models: Vec::new(), ..land.clone() }, section.ground.clone()))
    }

    /// Maps of a ground that has changed since are dropped.
    pub fn finish_bake(&mut self, context: &mut Context, baked: Baked) {
        if baked.basis == self.section.ground {
            self.baked = baked;
            self.follow_bake(context);
        }
    }

    /// Takes the document that some added files made of a version of the work.
    pub fn take_files(&mut self, context: &mut Context, version: u32, document: Document) -> Result<(), Invalid> {
        let (_, section) = document.terrain()?;
        let is_new_model = |file: &String| self.section.model_path(file) != section.model_path(file);
        let with_new_model = section.biome.species.iter().position(|species| species.models.iter().any(is_new_model));
        context.take_files(version, document)?;
        self.topic = with_new_model.map_or(self.topic, |place| Topic::Species { place });
        Ok(())
    }

    pub fn field(&self) -> &Field {
        &self.field
    }

    pub(crate) fn terrain(&self) -> &Terrain {
        &self.baked.terrain
    }

    /// A frozen view is there for them.
    fn has_verdicts(&self) -> bool {
        self.shows_verdicts || self.frozen.is_some() && self.guests.casters.is_empty()
    }

    fn sun(&self) -> Vec3 {
        self.section.weather.sun(self.section.ground.climate.latitude)
    }

    fn follow_bake(&mut self, context: &mut Context) {
        let bounds = self.terrain().bounds();
        let area = self.terrain().area;
        let is_resized = (bounds.min.xz(), bounds.max.xz()) != (self.bounds.min.xz(), self.bounds.max.xz());
        if is_resized {
            self.cover = Cover::new(area);
        }
        if is_resized || (bounds.centre().y - self.bounds.centre().y).abs() > bounds.radius() * 0.1 {
            self.overlook(bounds, &mut context.camera);
        }
        self.bounds = bounds;
        context.camera.scene = bounds;
        self.water = Arc::new(self.baked.basis.water.surface(area));
        self.charts = charts::of_maps(&self.baked.maps);
        if matches!(&self.overlay, Overlay::Map { key } if self.charts.iter().all(|chart| chart.key != *key)) {
            self.overlay = Overlay::None;
        }
        self.refresh(context);
    }

    /// Takes the next step toward all that follows from the plants.
    fn settle(&mut self, context: &Context) {
        let is_sliding = context.history.in_gesture() && self.pointing.held().is_none();
        let is_ready = self.field.is_grown() && !is_sliding;
        let has_changed = is_ready && !self.is_settled && self.cover.follow(&mut self.field, COVER_BUDGET);
        if has_changed {
            (self.is_settled, self.wash, self.changes) = (true, self.wash(), self.changes + 1);
        }
        if has_changed || self.shadow_sun != self.sun() {
            (self.shadow_sun, self.far_shadow) = (self.sun(), Arc::new(self.far_shadow()));
        }
        if self.is_settled && !context.history.in_gesture() && !std::mem::replace(&mut self.is_surveyed, true) {
            self.problems = problems(&self.field, &self.section);
            charts::follow_canopy(&mut self.charts, &self.baked.maps, &self.cover);
        }
        self.is_settling = is_ready && !self.is_settled;
    }

    /// Grows the plants and chooses those to draw, once the camera has moved. Returns whether anything still moves.
    fn live(&mut self, seconds: f32, context: &Context) -> bool {
        self.changes += u32::from(!self.field.is_grown());
        self.field.grow(BUDGET);
        self.settle(context);

        let camera = &context.camera;
        let life = &mut self.life;
        let height = camera.eye().y - self.baked.terrain.surface(camera.eye().xz()).0;
        let leaves = if self.shows_plants && height < LEAVES_SHOW_BELOW { self.section.weather.leaves } else { 0 };
        let leaves = (leaves as f32 * self.guests.share_of_effects()) as u32;
        let ahead = camera.eye() + camera.lens().forward * camera.eye().distance(camera.target()).min(14.0);
        life.blow_leaves(leaves, ahead, self.changes, self.picture.settings.marks_leaves);
        let world_to_clip = camera.projection() * camera.view();
        let wind = life.winds[0];
        let bodies = life.walkers.bodies();
        let is_still = self.picture.advance(
            Sitting { world_to_clip, pixels: context.pixels, changes: self.changes, wind, bodies },
            life.playing,
            seconds,
        );
        if self.picture.traced.is_none() {
            self.view = self.look(context);
            self.picture.traced = (is_still && self.picture.is_tracing()).then(|| Arc::new(self.around(camera)));
        }
        !self.field.is_grown() || self.is_settling || self.life.is_moving() || self.picture.is_tracing() && !is_still
    }

    /// The place of the selected species.
    fn selected(&self) -> Option<usize> {
        match self.topic {
            Topic::Species { place } => Some(place),
            _ => None,
        }
    }

    fn perform(&mut self, action: VegetationAction, context: &mut Context) -> Result<(), Invalid> {
        match action {
            VegetationAction::SetTool { tool } => self.take_up(tool),
            VegetationAction::SetBrush { settings } => self.brush = settings.checked()?,
            VegetationAction::SetChannel { channel } => {
                self.channel = channel;
                self.is_settled = false;
            }
            VegetationAction::SetOverlay { overlay } => {
                self.overlay = overlay;
                self.is_settled = false;
            }
            VegetationAction::SetVerdicts { shown } => {
                self.shows_verdicts = shown;
                self.changes += 1;
            }
            VegetationAction::SetPlantsShown { shown } => self.show_plants(shown),
            VegetationAction::SetFrozen { frozen } => context.camera.set_frozen(&mut self.frozen, frozen),
            VegetationAction::Select { topic } => {
                self.topic = topic;
                self.is_settled &= self.overlay != Overlay::Suitability;
                self.keep_selection();
            }
            VegetationAction::Ask { at } => {
                self.asked = at.map(Vec2::from).filter(|&at| self.terrain().area.contains(at))
            }
            VegetationAction::GoClose => self.go_close(&mut context.camera),
            VegetationAction::SetWalking { walking } => self.set_walking(walking, &mut context.camera),
            VegetationAction::AddStroller => {
                self.life.walkers.add_stroller(self.asked.unwrap_or(context.camera.target().xz()))?
            }
            VegetationAction::RemoveStrollers => self.life.walkers.strollers.clear(),
            VegetationAction::Step => self.life.step(),
            VegetationAction::SetRendering { rendering } => self.picture.set_rendering(rendering),
            VegetationAction::SetShading { shading } => self.picture.set_shading(shading),
            VegetationAction::SetPicture { settings } => self.picture.set_settings(settings.checked()?),
            VegetationAction::Edit { edit } => self.edit(edit, context)?,
        }
        Ok(())
    }

    fn keep_selection(&mut self) {
        if self.selected().is_some_and(|place| place >= self.section.biome.species.len()) {
            self.topic = Topic::Terrain;
        }
    }
}

impl Open for Vegetation {
    const ID: WorkspaceId = WorkspaceId::Vegetation;

    fn open(context: &mut Context) -> Option<Self> {
        Self::new(context)
    }
}

impl Workspace for Vegetation {
    fn act(&mut self, action: Action, context: &mut Context) -> Result<(), Invalid> {
        match action {
            Action::Frame => self.frame_all(&mut context.camera),
            Action::Select { node: None } => {
                self.asked = None;
                self.take_up(VegetationTool::Ask);
            }
            Action::SetPlaying { playing } => {
                self.life.playing = playing;
                if playing {
                    self.picture.set_rendering(Rendering::Raster);
                }
            }
            Action::Vegetation { action } => self.perform(action, context)?,
            _ => {}
        }
        Ok(())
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

    fn judge<'a>(&'a mut self, camera: &'a mut EditorCamera) -> &'a mut dyn Rig {
        self.frozen.as_mut().unwrap_or(camera)
    }

    fn advance(&mut self, seconds: f32, velocity: Vec3, context: &mut Context) -> bool {
        self.move_about(seconds, velocity, &mut context.camera);
        self.live(seconds, context)
    }

    fn pulse(&mut self, _: f32) -> bool {
        if self.field.is_grown() {
            return !self.is_settled && self.cover.follow(&mut self.field, 2 * COVER_BUDGET);
        }
        self.field.grow(2 * BUDGET);
        self.field.is_grown()
    }

    fn refresh(&mut self, context: &mut Context) {
        let Ok((land, section)) = context.document.terrain() else { return };
        self.section = section.clone();
        self.models = self.library.models(land, section);
        self.is_settled = false;
        self.field.follow(self.baked.planting(section));
        self.changes += 1;
        self.is_surveyed = false;
        self.keep_selection();
    }

    fn frame<'a>(&'a self, context: &'a Context) -> Frame<'a> {
        self.main_picture(context)
    }

    fn drawn(&mut self, statistics: Statistics) {
        self.picture.statistics = statistics;
    }

    fn inset<'a>(&'a self, context: &'a Context, size: UVec2) -> Option<Frame<'a>> {
        self.frozen_picture(context, size)
    }

    fn describe(&self, context: &Context, state: State) -> State {
        State {
            playing: self.life.playing,
            problems: self.problems.clone(),
            vegetation: Some(self.state(context)),
            ..state
        }
    }
}

//! The Vegetation workspace.

mod action;
mod charts;
mod culling;
mod draw;
mod edits;
mod pointing;
mod state;
mod why;

use std::sync::Arc;

pub use action::{BrushSettings, Overlay, Topic, VegetationAction, VegetationEdit, VegetationTool};
use charts::Chart;
use cullery_core::geometry::Bounds;
use cullery_core::problem::Problem;
use cullery_core::scene::Mesh;
use cullery_core::settings::Settings;
use cullery_core::vegetation::{Channel, Cover, Field, Terrain};
use cullery_document::vegetation::{Baked, Ground, Land, Library, Model, VegetationSection, problems};
use cullery_document::{Document, Invalid};
use cullery_render::Frame;
use cullery_render::outdoors::{Shadow, Wash};
use culling::View;
use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};
use pointing::Pointing;
pub use state::VegetationState;

use crate::action::{Action, Pointer};
use crate::camera::{Camera, Rig};
use crate::command::Command;
use crate::state::State;
use crate::workspace::{Desk, Workspace};

/// The candidates that are weighed between two frames: about 10 ms of work.
const BUDGET: usize = 250_000;
const SUN: Vec3 = Vec3::new(-0.68, 0.6, 0.42);

pub struct Vegetation {
    tool: VegetationTool,
    brush: BrushSettings,
    channel: Channel,
    overlay: Overlay,
    topic: Topic,
    shows_verdicts: bool,
    shows_plants: bool,
    /// The camera that decides what is drawn, if that is not the one looked through.
    frozen: Option<Camera>,
    asked: Option<Vec2>,
    pointing: Pointing,
    // The rest is derived from the work.
    section: VegetationSection,
    /// Of an earlier ground, until the worker is done with this one.
    baked: Baked,
    bounds: Bounds,
    water: Arc<Mesh>,
    field: Field,
    library: Library,
    /// For each species, its variants.
    models: Vec<Vec<Model>>,
    /// Whether these five follow the field. They wait for it to grow, and for a slider to be let go.
    is_settled: bool,
    cover: Cover,
    problems: Vec<Problem>,
    charts: Vec<Chart>,
    wash: Option<Wash>,
    far_shadow: Arc<Shadow>,
    view: View,
}

impl Vegetation {
    /// None if the document is no terrain.
    pub(crate) fn new(desk: &mut Desk) -> Option<Self> {
        let first_maps = desk.document.baked.take();
        let (land, section) = desk.document.terrain().ok()?;
        let baked = first_maps.unwrap_or_else(|| Baked::new(land, &section.ground, |_| {}));
        let (tool, channel, overlay, topic, frozen, asked, pointing) = Default::default();
        let (water, library, models, problems, charts, wash, far_shadow, view) = Default::default();
        let radius = (section.ground.extent.max_element() / 80.0).round().clamp(1.0, 2000.0);
        let mut vegetation = Self {
            brush: BrushSettings { radius, ..BrushSettings::default() },
            shows_verdicts: false,
            shows_plants: true,
            is_settled: false,
            section: section.clone(),
            bounds: Bounds::EMPTY,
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
        vegetation.follow_bake(desk);
        Some(vegetation)
    }

    /// What the worker bakes the maps from.
    pub fn begin_bake(&self, desk: &Desk) -> Result<(Land, Ground), Invalid> {
        let (land, section) = desk.document.terrain()?;
        Ok((Land { models: Vec::new(), ..land.clone() }, section.ground.clone()))
    }

    /// Maps of a ground that has changed since are dropped.
    pub fn finish_bake(&mut self, desk: &mut Desk, baked: Baked) {
        if baked.basis == self.section.ground {
            self.baked = baked;
            self.follow_bake(desk);
        }
    }

    /// Takes the document that some added files made of a version of the work.
    pub fn take_files(&mut self, desk: &mut Desk, version: u32, document: Document) -> Result<(), Invalid> {
        if version != desk.history.version() {
            return Err(Invalid::Refused("The work changed while the files were read. Add them again."));
        }
        let (_, section) = document.terrain()?;
        let is_new_model = |file: &String| self.section.model_path(file) != section.model_path(file);
        if let Some(place) = section.biome.species.iter().position(|species| species.models.iter().any(is_new_model)) {
            self.topic = Topic::Species { place };
        }
        desk.whole_edit(("adding files", Command::Document(Box::new(document))))
    }

    pub fn field(&self) -> &Field {
        &self.field
    }

    fn terrain(&self) -> &Terrain {
        &self.baked.terrain
    }

    fn sun(&self) -> Vec3 {
        SUN.normalize()
    }

    fn follow_bake(&mut self, desk: &mut Desk) {
        let (bounds, area) = (self.terrain().bounds(), self.terrain().area);
        if (bounds.min.xz(), bounds.max.xz()) != (self.bounds.min.xz(), self.bounds.max.xz()) {
            let viewport = desk.camera.viewport;
            (desk.camera, self.cover, self.frozen, self.asked) =
                (Camera::outdoors(bounds), Cover::new(area), None, None);
            desk.camera.resize(viewport);
            desk.camera.frame(Bounds {
                min: bounds.min.lerp(bounds.centre(), 0.45),
                max: bounds.max.lerp(bounds.centre(), 0.45),
            });
        }
        (self.bounds, desk.camera.scene) = (bounds, bounds);
        (self.water, self.charts) = (Arc::new(self.baked.basis.water.surface(area)), charts::of_maps(&self.baked.maps));
        self.refresh(desk);
    }

    fn settle(&mut self, desk: &Desk) {
        let is_sliding = desk.history.in_gesture() && self.pointing.held().is_none();
        if self.is_settled || !self.field.is_grown() || is_sliding {
            return;
        }
        self.cover.follow(&mut self.field);
        self.is_settled = !desk.history.in_gesture();
        if self.is_settled {
            self.problems = problems(&self.field, &self.section);
            charts::follow_canopy(&mut self.charts, &self.baked.maps, &self.cover);
        }
        (self.wash, self.far_shadow) = (self.wash(), Arc::new(self.far_shadow()));
    }

    /// The place of the selected species.
    fn selected(&self) -> Option<usize> {
        match self.topic {
            Topic::Species { place } => Some(place),
            _ => None,
        }
    }

    fn go_close(&mut self, camera: &mut Camera) {
        let from = camera.target();
        let plants = self
            .selected()
            .into_iter()
            .flat_map(|species| self.field.plants(species).map(move |(variant, plant)| (species, variant, plant)));
        let nearest =
            plants.min_by(|a, b| a.2.position.distance_squared(from).total_cmp(&b.2.position.distance_squared(from)));
        let plant = nearest.map(|(species, variant, plant)| {
            (plant.position.xz(), self.models[species][variant].bounds.radius() * plant.scale)
        });
        let (at, radius) = self.asked.map(|at| (at, 3.0)).or(plant).unwrap_or((from.xz(), 3.0));
        camera.look_from((camera.eye() - from).with_y(0.0).normalize_or(Vec3::Z).with_y(0.2).normalize());
        camera.go_to(self.terrain().point(at) + Vec3::Y * radius * 0.4, (radius * 3.5).max(4.0));
    }

    fn perform(&mut self, action: VegetationAction, desk: &mut Desk) -> Result<(), Invalid> {
        match action {
            VegetationAction::SetTool { tool } => self.take_up(tool),
            VegetationAction::SetBrush { settings } => self.brush = settings.check().map(|()| settings)?,
            VegetationAction::SetChannel { channel } => (self.channel, self.is_settled) = (channel, false),
            VegetationAction::SetOverlay { overlay } => (self.overlay, self.is_settled) = (overlay, false),
            VegetationAction::SetVerdicts { shown } => self.shows_verdicts = shown,
            VegetationAction::SetPlantsShown { shown } => (self.shows_plants, self.is_settled) = (shown, false),
            VegetationAction::SetFrozen { frozen } if frozen == self.frozen.is_some() => {}
            VegetationAction::SetFrozen { frozen: true } => {
                (self.frozen, self.shows_verdicts) = (Some(desk.camera.clone()), true);
                desk.camera.turn(Vec2::new(70.0, 60.0));
                desk.camera.zoom(2.6);
            }
            VegetationAction::SetFrozen { frozen: false } => {
                let (viewport, frozen) = (desk.camera.viewport, self.frozen.take());
                (desk.camera, self.shows_verdicts) = (frozen.unwrap_or(desk.camera.clone()), false);
                desk.camera.resize(viewport);
            }
            VegetationAction::Select { topic } => {
                self.topic = topic;
                self.is_settled &= self.overlay != Overlay::Suitability;
                self.keep_selection();
            }
            VegetationAction::Ask { at } => {
                self.asked = at.map(Vec2::from).filter(|&at| self.terrain().area.contains(at))
            }
            VegetationAction::GoClose => self.go_close(&mut desk.camera),
            VegetationAction::Edit { edit } => self.edit(edit, desk)?,
        }
        Ok(())
    }

    fn keep_selection(&mut self) {
        if self.selected().is_some_and(|place| place >= self.section.biome.species.len()) {
            self.topic = Topic::Terrain;
        }
    }
}

impl Workspace for Vegetation {
    fn act(&mut self, action: Action, desk: &mut Desk) -> Result<(), Invalid> {
        match action {
            Action::Frame => {
                desk.camera.look_from(
                    (desk.camera.eye() - desk.camera.target())
                        .with_y(0.0)
                        .normalize_or(Vec3::Z)
                        .with_y(0.6)
                        .normalize(),
                );
                desk.camera.frame(self.bounds);
            }
            Action::Select { node: None } => {
                self.asked = None;
                self.take_up(VegetationTool::Ask);
            }
            Action::Vegetation { action } => self.perform(action, desk)?,
            _ => {}
        }
        Ok(())
    }

    fn press(&mut self, pointer: Pointer, desk: &mut Desk) -> Result<bool, Invalid> {
        self.begin_stroke(pointer, desk)
    }

    fn held_pointer(&self) -> Option<Pointer> {
        self.pointing.held()
    }

    fn drag(&mut self, pointer: Pointer, desk: &mut Desk) -> Result<(), Invalid> {
        self.move_pointer(pointer, desk)
    }

    fn release(&mut self, pointer: Pointer) {
        self.pointing.release(pointer);
    }

    fn click(&mut self, pointer: Pointer, desk: &mut Desk) -> Result<(), Invalid> {
        self.click_at(pointer, desk)
    }

    fn advance(&mut self, seconds: f32, velocity: Vec3, desk: &mut Desk) -> bool {
        let height = desk.camera.keep_over(self.terrain());
        desk.camera.fly(velocity * height.max(4.0) / self.bounds.radius(), seconds);
        desk.camera.keep_over(self.terrain());
        self.field.grow(BUDGET);
        self.settle(desk);
        self.view = self.look(desk);
        !self.field.is_grown()
    }

    fn pulse(&mut self, _: f32) -> bool {
        let was_grown = self.field.is_grown();
        self.field.grow(3 * BUDGET);
        self.field.is_grown() != was_grown
    }

    fn refresh(&mut self, desk: &mut Desk) {
        let Ok((land, section)) = desk.document.terrain() else { return };
        (self.section, self.models, self.is_settled) = (section.clone(), self.library.models(land, section), false);
        self.field.follow(self.baked.planting(section));
        self.keep_selection();
    }

    fn frame<'a>(&'a self, desk: &'a Desk) -> Frame<'a> {
        self.picture(desk)
    }

    fn inset<'a>(&'a self, desk: &'a Desk, size: UVec2) -> Option<Frame<'a>> {
        self.frozen_picture(desk, size)
    }

    fn describe(&self, desk: &Desk, state: State) -> State {
        State { problems: self.problems.clone(), vegetation: Some(self.state(desk)), ..state }
    }
}

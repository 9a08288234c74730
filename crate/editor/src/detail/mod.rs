//! The Detail workspace.

mod action;
mod cast;
mod draw;
mod edits;
mod gallery;
mod listing;
mod load;
mod occlusion;
mod pointing;
mod siege;
mod state;
mod verdicts;
mod viewing;
mod why;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use action::{DetailAction, DetailEdit, DetailTool, DetailTopic, Mark, System, Systems};
use cast::Instances;
use cullery_core::detail::{LodSelector, Situation};
use cullery_core::geometry::Aabb;
use cullery_core::problem::Problem;
use cullery_core::settings::Settings;
use cullery_document::detail::{Basis, Deployment, DetailScene, DetailSection, LodSet, problems};
use cullery_document::{Invalid, WorkspaceId};
use cullery_render::{Frame, Statistics};
use gallery::Gallery;
use glam::{UVec2, Vec3, Vec3Swizzles};
pub use listing::ObjectListing;
use load::Load;
pub use load::LoadPlot;
use occlusion::Occlusion;
use pointing::Hierarchies;
use serde::{Deserialize, Serialize};
use siege::{Siege, Wear};
pub use state::DetailState;
pub use verdicts::Cost;
use verdicts::Verdicts;
pub use why::DetailWhy;

use crate::action::{Action, Phase, Pointer};
use crate::camera::{EditorCamera, Rig};
use crate::state::State;
use crate::vegetation::Vegetation;
use crate::workspace::{Context, Open, Workspace};

pub struct Detail {
    tool: DetailTool,
    topic: DetailTopic,
    systems: Systems,
    shows_colours: bool,
    shows_marks: bool,
    /// The one whose client is shown, and the eye and target of those that have been.
    player: usize,
    left_at: BTreeMap<usize, [Vec3; 2]>,
    /// The player's camera, if that is not the one looked through.
    frozen: Option<EditorCamera>,
    gallery: Option<Gallery>,
    selected: Option<Mark>,
    pointed: Option<Mark>,
    load: Load,
    siege: Siege,
    /// The terrain and its plants, if the settlement has those.
    backdrop: Option<Vegetation>,
    // These are derived from the work.
    settlement: Arc<DetailScene>,
    /// Counts the settlements that there have been.
    edition: u32,
    section: DetailSection,
    kit: Arc<LodSet>,
    wears: Vec<Wear>,
    problems: Vec<Problem>,
    cast: Instances,
    extent: Aabb,
    /// The height that units stand at where there is no terrain.
    floor: f32,
    hierarchies: Hierarchies,
    // And these from the camera too.
    situation: Situation,
    levels: LodSelector,
    occlusion: Occlusion,
    verdicts: Verdicts,
    turnover: u32,
}

/// What the worker makes a kit from, and gives back with it.
#[derive(Serialize, Deserialize)]
pub struct LodSetJob {
    edition: u32,
    basis: Basis,
}

impl LodSetJob {
    pub fn run(&self, settlement: &DetailScene, before: LodSet, progress: impl FnMut(f32)) -> LodSet {
        LodSet::new(settlement, self.basis.clone(), Some(before), progress)
    }
}

impl Detail {
    /// None if the document is no settlement.
    pub(crate) fn new(context: &mut Context) -> Option<Self> {
        let document = &context.document;
        let settlement = document.settlement.clone()?;
        let kit = document.kit.clone()?;
        let section = document.work.detail.clone()?;
        let mut detail = Self {
            tool: DetailTool::default(),
            topic: DetailTopic::default(),
            systems: Systems::default(),
            shows_colours: false,
            shows_marks: false,
            player: 0,
            left_at: BTreeMap::new(),
            frozen: None,
            gallery: None,
            selected: None,
            pointed: None,
            load: Load::default(),
            siege: Siege::default(),
            edition: 0,
            wears: Vec::new(),
            problems: Vec::new(),
            cast: Instances::default(),
            extent: Aabb::EMPTY,
            floor: 0.0,
            hierarchies: Hierarchies::default(),
            situation: Situation::default(),
            levels: LodSelector::new(&[], Vec::new()),
            occlusion: Occlusion::new(document, &settlement, &kit, &Instances::default()),
            verdicts: Verdicts::default(),
            turnover: 0,
            backdrop: Vegetation::new(context),
            settlement,
            section,
            kit,
        };
        if detail.backdrop.is_none() {
            context.camera = EditorCamera::new(detail.settlement.bounds(), false);
        }
        detail.recast(0, context);
        detail.go_to_player(context);
        detail.refresh(context);
        Some(detail)
    }

    pub fn begin_kit(&self) -> (LodSetJob, &DetailScene, &LodSet) {
        (
            LodSetJob { edition: self.edition, basis: Basis::of(&self.settlement, &self.section.rules) },
            &self.settlement,
            &self.kit,
        )
    }

    /// A kit of other files is dropped.
    pub fn finish_kit(&mut self, context: &mut Context, job: &LodSetJob, kit: LodSet) {
        if job.edition == self.edition {
            context.document.kit = Some(Arc::new(kit));
            self.refresh(context);
        }
    }

    pub fn plot(&self) -> LoadPlot {
        self.load.plot(&self.viewer().client)
    }

    /// Sets the stage anew. The first `kept` actors keep their hit points.
    fn recast(&mut self, kept: usize, context: &mut Context) {
        let Aabb { min, max } = self.settlement.bounds();
        self.floor = if (min.y..max.y).contains(&0.0) && -min.y < max.y * 0.25 || min.y > max.y { 0.0 } else { min.y };
        self.cast = Instances::new(&self.settlement, &self.kit, &self.section.deployment, |at| self.ground(at));
        self.extent = self.cast.bounds();
        self.levels = self.cast.levels(&self.section.deployment);
        self.occlusion = Occlusion::new(&context.document, &self.settlement, &self.kit, &self.cast);
        self.siege.resize(kept, self.cast.actors.len());
        (self.hierarchies, self.pointed) = Default::default();
        self.selected = self.selected.filter(|&mark| self.exists(mark));
        let scene = self.backdrop.as_ref().map_or(self.extent, Vegetation::bounds);
        self.steer(context, |camera| camera.scene = scene);
    }

    /// Decides all that the player's client draws.
    fn look(&mut self, context: &Context) {
        self.follow_conditions();
        let camera = self.judge_camera(context);
        let viewer = self.viewer();
        let lens = camera.lens();
        let mut areas = self.section.deployment.unrest();
        areas[self.area_of(camera)].crowd += viewer.bystanders;
        let strain = if viewer.client.automatic { self.load.governor.strain() } else { Default::default() };
        let ground = self.ground(lens.eye.xz()).y;
        self.situation =
            Situation { client: viewer.client, rank: viewer.rank, mode: viewer.mode, ground, strain, areas };
        let verdicts = self.rule(&lens);
        self.turnover += u32::from(verdicts.rulings != self.verdicts.rulings);
        self.verdicts = verdicts;
    }

    fn open(&mut self, topic: DetailTopic) {
        let Deployment { districts, forces, .. } = &self.section.deployment;
        let exists = match &topic {
            DetailTopic::Area { place } => *place < districts.len(),
            DetailTopic::Force { place } => *place < forces.len(),
            DetailTopic::Model { name } => self.settlement.place_of(name).is_some(),
            _ => true,
        };
        self.topic = if exists { topic } else { DetailTopic::Player };
    }

    fn perform(&mut self, action: DetailAction, context: &mut Context) -> Result<(), Invalid> {
        match action {
            DetailAction::SetTool { tool } => {
                self.tool = tool;
                self.set_comparing(false, context);
            }
            DetailAction::SetSystems { systems } => {
                self.systems = systems;
                self.backdrop.iter_mut().for_each(|backdrop| backdrop.show_plants(systems.vegetation));
            }
            DetailAction::SetColours { shown } => self.shows_colours = shown,
            DetailAction::SetMarks { shown } => self.shows_marks = shown,
            DetailAction::SetFrozen { frozen } => {
                self.set_comparing(false, context);
                context.camera.set_frozen(&mut self.frozen, frozen);
                self.shows_marks = frozen;
            }
            DetailAction::SetComparing { comparing } => self.set_comparing(comparing, context),
            DetailAction::SetPlayer { player } => {
                self.set_comparing(false, context);
                self.set_player(player, context);
            }
            DetailAction::SetVantage { distance, height } => self.set_vantage(distance, height, context),
            DetailAction::SetLoad { settings, simulated } => {
                self.load.settings = settings.checked()?;
                self.load.is_simulated = simulated;
            }
            DetailAction::Open { topic } => {
                self.selected.take_if(|_| self.gallery.is_some());
                self.open(topic);
                self.hang(context);
            }
            DetailAction::Select { target } => {
                self.select(Some(target));
                self.hang(context);
            }
            DetailAction::SetPoints { points } => {
                if let Some(Mark::Actor(actor)) = self.selected.filter(|_| points.is_finite()) {
                    self.hit(actor, self.siege.health[actor].points() - points);
                }
            }
            DetailAction::SetHitPoints { hit_points } => {
                if hit_points
                    .iter()
                    .any(|&(actor, points)| actor >= self.cast.actors.len() || !(0.0..=100.0).contains(&points))
                {
                    return Err(Invalid::Refused("Hit points are from 0 to 100, of objects that are there."));
                }
                self.repair_all();
                hit_points.into_iter().for_each(|(actor, points)| self.hit(actor, 100.0 - points));
            }
            DetailAction::RepairAll => self.repair_all(),
            DetailAction::ShowProblem { problem } => {
                if let Some(name) = self.problems.get(problem).and_then(|problem| problem.subjects.first()) {
                    self.selected = None;
                    self.topic = DetailTopic::Model { name: name.clone() };
                    self.open(self.topic.clone());
                    self.set_comparing(self.topic != DetailTopic::Player, context);
                    self.hang(context);
                }
            }
            DetailAction::Edit { edit } => self.edit(edit, context)?,
        }
        Ok(())
    }
}

impl Open for Detail {
    const ID: WorkspaceId = WorkspaceId::Detail;

    fn open(context: &mut Context) -> Option<Self> {
        Self::new(context)
    }
}

impl Workspace for Detail {
    fn act(&mut self, action: Action, context: &mut Context) -> Result<(), Invalid> {
        match action {
            Action::Frame => self.frame_selection(&mut context.camera),
            Action::Select { node: None } if self.gallery.is_some() => self.set_comparing(false, context),
            Action::Select { node: None } => (self.selected, self.tool) = Default::default(),
            Action::Select { node: Some(node) } => {
                self.select(self.settlement.things.iter().position(|thing| thing.node == node).map(Mark::Actor))
            }
            Action::SetPlaying { playing } => {
                self.siege.playing = playing;
                self.backdrop
                    .iter_mut()
                    .try_for_each(|backdrop| backdrop.act(Action::SetPlaying { playing }, context))?
            }
            Action::Detail { action } => self.perform(action, context)?,
            _ => {}
        }
        Ok(())
    }

    fn press(&mut self, _: Pointer, _: &mut Context) -> Result<bool, Invalid> {
        self.pointed = None;
        Ok(false)
    }

    fn held_pointer(&self) -> Option<Pointer> {
        None
    }

    fn drag(&mut self, pointer: Pointer, context: &mut Context) -> Result<(), Invalid> {
        let points = self.gallery.is_none() && self.tool != DetailTool::Place;
        self.pointed = if points { self.under(pointer, context) } else { None };
        Ok(())
    }

    fn release(&mut self, pointer: Pointer) {
        self.pointed.take_if(|_| pointer.phase == Phase::Gone);
    }

    fn click(&mut self, pointer: Pointer, context: &mut Context) -> Result<(), Invalid> {
        if self.gallery.is_some() { Ok(()) } else { self.click_at(pointer, context) }
    }

    fn judge<'a>(&'a mut self, camera: &'a mut EditorCamera) -> &'a mut dyn Rig {
        self.judge_camera_mut(camera)
    }

    fn advance(&mut self, seconds: f32, velocity: Vec3, context: &mut Context) -> bool {
        self.move_about(seconds, velocity, &mut context.camera);
        if self.gallery.is_some() {
            return false;
        }
        self.frozen.iter_mut().for_each(|frozen| frozen.viewport = context.camera.viewport);
        self.look(context);
        let guests = self.backdrop.is_some().then(|| self.guests(self.judge_camera(context)));
        let is_alive = self
            .backdrop
            .as_mut()
            .zip(guests)
            .is_some_and(|(backdrop, guests)| backdrop.host(guests, self.frozen.as_ref(), seconds, context));
        // Frames that are not drawn cannot be measured.
        is_alive || self.viewer().client.automatic && !self.load.is_simulated
    }

    fn pulse(&mut self, seconds: f32) -> bool {
        let client = self.viewer().client;
        self.wage(seconds)
            | self.load.simulate(seconds, &client)
            | self.backdrop.as_mut().is_some_and(|backdrop| backdrop.pulse(seconds))
    }

    fn timed(&mut self, interval: f32, work: f32) {
        let client = self.viewer().client;
        self.load.measured(interval, work, &client);
    }

    fn refresh(&mut self, context: &mut Context) {
        let document = &context.document;
        let (Some(settlement), Some(kit), Some(section)) =
            (document.settlement.clone(), document.kit.clone(), document.work.detail.clone())
        else {
            return;
        };
        let is_same_place = Arc::ptr_eq(&settlement, &self.settlement);
        let is_same_kit = Arc::ptr_eq(&kit, &self.kit);
        let before = std::mem::replace(&mut self.section, section).deployment;
        self.settlement = settlement;
        self.kit = kit;
        self.edition += u32::from(!is_same_place);

        let now = &self.section.deployment;
        let has_same_units =
            now.forces.iter().map(|force| force.count).eq(before.forces.iter().map(|force| force.count));
        let has_same_players = now.players.len() == before.players.len();
        let is_same_cast = is_same_kit
            && (&now.districts, &now.forces, now.settings) == (&before.districts, &before.forces, before.settings);
        self.selected.take_if(|_| !is_same_place);
        if !is_same_cast {
            let kept = if has_same_units { self.cast.actors.len() } else { self.settlement.things.len() };
            self.recast(if is_same_place { kept } else { 0 }, context);
        }
        if !has_same_players {
            self.left_at = BTreeMap::new();
            self.player = self.player.min(self.section.deployment.players.len() - 1);
            self.go_to_player(context);
        }
        let field_of_view = self.viewer().field_of_view;
        self.steer(context, |camera| camera.set_field_of_view(field_of_view));

        self.wears = self.wears();
        self.problems = problems(&self.settlement, &self.section, &self.kit);
        self.follow_rules();
        self.open(self.topic.clone());
        self.hang(context);
        self.look(context);
    }

    fn frame<'a>(&'a self, context: &'a Context) -> Frame<'a> {
        self.main_picture(context)
    }

    fn drawn(&mut self, statistics: Statistics) {
        self.backdrop.iter_mut().for_each(|backdrop| backdrop.drawn(statistics));
    }

    fn inset<'a>(&'a self, context: &'a Context, size: UVec2) -> Option<Frame<'a>> {
        self.frozen_picture(context, size)
    }

    fn describe(&self, context: &Context, state: State) -> State {
        State {
            playing: self.siege.playing,
            problems: self.problems.clone(),
            detail: Some(self.state(context)),
            ..state
        }
    }
}

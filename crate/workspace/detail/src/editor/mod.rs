//! The Detail workspace's editor.

mod action;
mod cameras;
mod draw;
mod edits;
mod gallery;
mod hooks;
mod listing;
mod load;
mod occlusion;
mod palette;
mod perform;
mod picking;
mod siege;
mod state;
mod verdicts;
mod why;
mod world;

use std::collections::BTreeMap;

pub use action::{DetailAction, DetailEdit, DetailTarget, DetailTool, DetailTopic, System, Systems};
use cullery_core::detail::{LodSelector, Situation};
use cullery_core::geometry::Aabb;
use cullery_core::problem::Problem;
use cullery_document::Asset;
use cullery_editor::EditorCamera;
use cullery_vegetation::Backdrop;
use gallery::Gallery;
use glam::{Vec3, Vec3Swizzles};
pub use listing::DetailListing;
use load::Load;
pub use load::LoadPlot;
use occlusion::Occlusion;
use picking::BvhCache;
use siege::{DamageRules, Siege};
pub use state::DetailState;
pub use verdicts::Cost;
use verdicts::Verdicts;
pub use why::DetailWhy;
use world::World;

use crate::document::{DetailScene, Document, LodSet, Work, find_problems};

type Context = cullery_editor::Context<Detail>;

pub struct Detail {
    tool: DetailTool,
    topic: DetailTopic,
    systems: Systems,
    shows_colours: bool,
    shows_marks: bool,
    /// The index of the player whose client is shown.
    player: usize,
    /// The eye and the target that each other player was left with.
    saved_views: BTreeMap<usize, [Vec3; 2]>,
    /// The player's camera, if that is not the one looked through.
    frozen: Option<EditorCamera>,
    gallery: Option<Gallery>,
    selected: Option<DetailTarget>,
    hovered: Option<DetailTarget>,
    load: Load,
    siege: Siege,
    /// The terrain and its plants, if the scene has those.
    backdrop: Option<Backdrop>,

    // The document as of the last refresh, and what is derived from it.
    scene: Asset<DetailScene>,
    lod_set: Asset<LodSet>,
    work: Work,
    /// For each of the scene's models.
    damage_rules: Vec<DamageRules>,
    problems: Vec<Problem>,
    needs_lods: bool,
    world: World,
    extent: Aabb,
    /// The height that units stand at where there is no terrain.
    floor: f32,
    bvhs: BvhCache,

    // What is derived from the camera too.
    situation: Situation,
    selector: LodSelector,
    occlusion: Occlusion,
    verdicts: Verdicts,
    verdict_generation: u32,
}

impl Detail {
    pub fn load_plot(&self) -> LoadPlot {
        self.load.plot(&self.viewer().client)
    }

    /// An editor with nothing derived yet.
    fn empty(document: &Document, backdrop: Option<Backdrop>) -> Self {
        Self {
            tool: DetailTool::default(),
            topic: DetailTopic::default(),
            systems: Systems::default(),
            shows_colours: false,
            shows_marks: false,
            player: 0,
            saved_views: BTreeMap::new(),
            frozen: None,
            gallery: None,
            selected: None,
            hovered: None,
            load: Load::default(),
            siege: Siege::default(),
            backdrop,
            scene: document.assets.scene.clone(),
            lod_set: document.assets.lod_set.clone(),
            work: document.work.clone(),
            damage_rules: Vec::new(),
            problems: Vec::new(),
            needs_lods: false,
            world: World::default(),
            extent: Aabb::EMPTY,
            floor: 0.0,
            bvhs: BvhCache::default(),
            situation: Situation::default(),
            selector: LodSelector::new(&[], Vec::new()),
            occlusion: Occlusion::new(document, &World::default()),
            verdicts: Verdicts::default(),
            verdict_generation: 0,
        }
    }

    /// Brings all that is derived from the document up to date.
    fn follow_document(&mut self, context: &mut Context) {
        let Document { assets, work, .. } = &context.document;
        let scene_changed = assets.scene != self.scene;
        let lods_changed = assets.lod_set != self.lod_set;
        let before = std::mem::replace(&mut self.work, work.clone()).deployment;
        self.scene = assets.scene.clone();
        self.lod_set = assets.lod_set.clone();
        self.needs_lods = !assets.has_lods_for(work);

        let now = &self.work.deployment;
        let has_same_units =
            now.forces.iter().map(|force| force.count).eq(before.forces.iter().map(|force| force.count));
        let players_changed = now.players.len() != before.players.len();
        let staging_changed =
            (&now.districts, &now.forces, now.settings) != (&before.districts, &before.forces, before.settings);
        if scene_changed {
            self.selected = None;
            self.rebuild_world(0, context);
        } else if lods_changed || staging_changed {
            let kept = if has_same_units { self.world.actors.len() } else { self.scene.instances.len() };
            self.rebuild_world(kept, context);
        }
        if players_changed {
            self.saved_views.clear();
            self.player = self.player.min(self.work.deployment.players.len() - 1);
            self.go_to_player(context);
        }
        let field_of_view = self.viewer().field_of_view;
        self.culling_camera_mut(&mut context.camera).set_field_of_view(field_of_view);

        self.damage_rules = self.resolve_damage_rules();
        self.problems = find_problems(&self.scene, &self.work, &self.lod_set);
        self.update_conditions();
        self.open_topic(self.topic.clone());
        self.update_gallery(context);
        self.update_verdicts(context);
    }

    /// Places every actor anew. The first `kept` keep their hit points.
    fn rebuild_world(&mut self, kept: usize, context: &mut Context) {
        let Aabb { min, max } = self.scene.bounds();
        self.floor = if (min.y..max.y).contains(&0.0) && -min.y < max.y * 0.25 || min.y > max.y { 0.0 } else { min.y };
        self.world = World::new(&self.scene, &self.lod_set, &self.work.deployment, |at| self.ground(at));
        self.extent = self.world.bounds();
        self.selector = self.world.new_selector(&self.work.deployment);
        self.occlusion = Occlusion::new(&context.document, &self.world);
        self.siege.resize(kept, self.world.actors.len());
        self.bvhs = BvhCache::default();
        self.hovered = None;
        self.selected = self.selected.filter(|&target| self.exists(target));
        let bounds = self.backdrop.as_ref().map_or(self.extent, Backdrop::bounds);
        self.culling_camera_mut(&mut context.camera).scene = bounds;
    }

    /// Decides all that the player's client draws.
    fn update_verdicts(&mut self, context: &Context) {
        self.update_changed_groups();
        let viewer = self.viewer();
        let camera = self.culling_camera(context).to_camera();
        let mut areas = self.work.deployment.activity();
        areas[self.area_of(self.culling_camera(context))].crowd += viewer.bystanders;
        let bias = if viewer.client.automatic { self.load.controller.bias() } else { Default::default() };
        let ground = self.ground(camera.eye.xz()).y;
        self.situation = Situation { client: viewer.client, rank: viewer.rank, mode: viewer.mode, ground, bias, areas };
        let verdicts = self.compute_verdicts(&camera);
        if verdicts.per_actor != self.verdicts.per_actor {
            self.verdict_generation += 1;
        }
        self.verdicts = verdicts;
    }
}

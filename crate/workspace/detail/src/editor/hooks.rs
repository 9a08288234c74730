//! What the shared editor calls.

use std::sync::Arc;

use cullery_core::detail::{ClientOptions, DamageSettings, LoadSettings, Thresholds, Weights};
use cullery_core::scene::{Image, Material};
use cullery_core::settings::Settings;
use cullery_document::{Invalid, transfer};
use cullery_editor::{
    Action, Due, EditorCamera, Forms, Phase, Pointer, Replace, Rig, SharedWork, State, WorkspaceEditor,
};
use cullery_render::{Frame, Statistics};
use cullery_vegetation::Backdrop;
use glam::{UVec2, Vec3};

use super::{Context, Detail, DetailAction, DetailState, DetailTarget, DetailTool, DetailTopic, Systems};
use crate::document::{Assets, ChainSettings, Document, LodInputs, ModelAssignment, StageSettings, Work};
use crate::jobs::DetailJob;

impl SharedWork for Work {
    /// The vegetation is never edited here, so every version shares its large parts.
    fn bytes_beyond(&self, _: &Self) -> usize {
        let deployment = &self.deployment;
        let layout = self.rooms.as_ref().map(|rooms| &rooms.layout);
        size_of::<Self>()
            + self.rules.models.len() * size_of::<ModelAssignment>()
            + size_of_val(&deployment.districts[..])
            + size_of_val(&deployment.forces[..])
            + size_of_val(&deployment.players[..])
            + layout.map_or(0, |layout| size_of_val(&layout.rooms[..]) + size_of_val(&layout.portals[..]))
    }
}

impl WorkspaceEditor for Detail {
    type Action = DetailAction;
    type State = DetailState;
    type Command = Replace<Assets, Work>;

    fn new(context: &mut Context) -> Self {
        let Document { assets, work, .. } = &context.document;
        let planting = assets.terrain.clone().zip(work.vegetation.clone());
        let backdrop = planting.and_then(|(terrain, work)| Backdrop::new(terrain, work, &mut context.camera));
        if backdrop.is_none() {
            context.camera = EditorCamera::new(assets.scene.bounds(), false);
        }
        let mut detail = Self::empty(&context.document, backdrop);
        detail.rebuild_world(0, context);
        detail.go_to_player(context);
        // Someone who has opened a folder of props has come for their LODs.
        if !detail.work.files.is_empty() && detail.work.deployment.forces.is_empty() {
            detail.topic = DetailTopic::Model { name: detail.scene.name_of(detail.compared_prototype()).into() };
        }
        detail.follow_document(context);
        detail
    }

    fn forms() -> Forms {
        vec![
            ("options", ClientOptions::fields()),
            ("weights", Weights::fields()),
            ("thresholds", Thresholds::fields()),
            ("damage", DamageSettings::fields()),
            ("chain", ChainSettings::fields()),
            ("stage", StageSettings::fields()),
            ("load", LoadSettings::fields()),
            ("systems", Systems::fields()),
        ]
    }

    fn act(&mut self, action: Action<DetailAction>, context: &mut Context) -> Result<(), Invalid> {
        match action {
            Action::Frame => self.frame_selection(&mut context.camera),
            Action::Reveal => self.reveal_selection(&mut context.camera),
            Action::Select { node: None } if self.gallery.is_some() => self.set_comparing(false, context),
            Action::Select { node: None } => {
                self.selected = None;
                self.tool = DetailTool::default();
            }
            Action::Select { node: Some(node) } => {
                let actor = self.scene.instances.iter().position(|instance| instance.node == node);
                self.select(actor.map(DetailTarget::Actor));
            }
            Action::SetPlaying { playing } => {
                self.siege.playing = playing;
                if let Some(backdrop) = &mut self.backdrop {
                    backdrop.set_playing(playing);
                }
            }
            Action::Workspace { action } => self.perform(action, context)?,
            _ => {}
        }
        Ok(())
    }

    fn refresh(&mut self, context: &mut Context) {
        self.follow_document(context);
    }

    fn describe(&self, context: &Context, shared: &mut State) -> DetailState {
        shared.playing = self.siege.playing;
        shared.problems = self.problems.clone();
        self.state(context)
    }

    fn press(&mut self, _: Pointer, _: &mut Context) -> Result<bool, Invalid> {
        self.hovered = None;
        Ok(false)
    }

    fn drag(&mut self, pointer: Pointer, context: &mut Context) -> Result<(), Invalid> {
        let can_hover = self.gallery.is_none() && self.tool != DetailTool::Place;
        self.hovered = if can_hover { self.pick(pointer, context) } else { None };
        Ok(())
    }

    fn release(&mut self, pointer: Pointer) {
        if pointer.phase == Phase::Gone {
            self.hovered = None;
        }
    }

    fn click(&mut self, pointer: Pointer, context: &mut Context) -> Result<(), Invalid> {
        if self.gallery.is_some() { Ok(()) } else { self.click_at(pointer, context) }
    }

    fn culling_rig<'a>(&'a mut self, camera: &'a mut EditorCamera) -> &'a mut dyn Rig {
        self.culling_camera_mut(camera)
    }

    fn advance(&mut self, seconds: f32, velocity: Vec3, context: &mut Context) -> bool {
        self.fly(seconds, velocity, &mut context.camera);
        if self.gallery.is_some() {
            return false;
        }
        if let Some(frozen) = &mut self.frozen {
            frozen.viewport = context.camera.viewport;
        }
        self.update_verdicts(context);
        let guests = self.backdrop.is_some().then(|| self.guests(self.culling_camera(context)));
        let mut is_moving = false;
        if let Some((backdrop, guests)) = self.backdrop.as_mut().zip(guests) {
            is_moving = backdrop.host(guests, self.frozen.as_ref(), seconds, &context.camera, context.pixels);
        }
        // Frames that are not drawn cannot be measured.
        is_moving || self.viewer().client.automatic && !self.load.is_simulated
    }

    fn pulse(&mut self, seconds: f32) -> bool {
        let client = self.viewer().client;
        let siege_changed = self.advance_siege(seconds);
        let load_changed = self.load.simulate(seconds, &client);
        let backdrop_changed = self.backdrop.as_mut().is_some_and(|backdrop| backdrop.pulse(seconds));
        siege_changed || load_changed || backdrop_changed
    }

    fn frame<'a>(&'a self, context: &'a Context) -> Frame<'a> {
        self.main_frame(context)
    }

    fn inset<'a>(&'a self, context: &'a Context, size: UVec2) -> Option<Frame<'a>> {
        self.frozen_frame(context, size)
    }

    fn textures<'a>(&'a self, assets: &'a Assets) -> (&'a [Material], &'a [Arc<Image>]) {
        (&assets.gltf.materials, &assets.gltf.images)
    }

    fn drawn(&mut self, statistics: Statistics) {
        if let Some(backdrop) = &mut self.backdrop {
            backdrop.drawn(statistics);
        }
    }

    fn timed(&mut self, interval: f32, work: f32) {
        let client = self.viewer().client;
        self.load.measure(interval, work, &client);
    }

    fn due(&mut self, context: &Context, _is_busy: bool) -> Option<Due<DetailJob>> {
        (self.needs_lods && !context.history.in_gesture()).then(|| Due::now(DetailJob::BuildLods))
    }

    fn inputs(&self, job: &DetailJob, context: &Context) -> u32 {
        let Document { assets, work, .. } = &context.document;
        match job {
            DetailJob::BuildLods => transfer::checksum(&(&assets.scene, LodInputs::of(&assets.scene, work))),
            DetailJob::AddFiles { .. } => context.history.version(),
        }
    }

    fn finish(&mut self, job: DetailJob, document: Document, _: (), context: &mut Context) -> Result<(), Invalid> {
        match job {
            // The LOD set is derived from the work, so a new one is no undo step.
            DetailJob::BuildLods => {
                context.document.assets.lod_set = document.assets.lod_set;
                self.follow_document(context);
                Ok(())
            }
            DetailJob::AddFiles { .. } => context.whole_edit(("adding files", Replace::files(document))),
        }
    }
}

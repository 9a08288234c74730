//! What the shared editor asks of this workspace.

use std::sync::Arc;

use cullery_core::rooms::{RoomGeneratorSettings, RoomSettings, Subject};
use cullery_core::scene::{Image, Material};
use cullery_core::settings::Settings;
use cullery_document::{Invalid, transfer};
use cullery_editor::gizmo::SnapSettings;
use cullery_editor::{
    Action, Due, EditorCamera, Forms, Opener, Pointer, Replace, Rig, SharedWork, State, WorkspaceEditor,
};
use cullery_render::Frame;
use glam::{UVec2, Vec3};

use super::{Context, DisplaySettings, LevelCollider, PointerState, Rooms, RoomsAction, RoomsState};
use crate::document::{Assets, Document, Work, build_level};
use crate::jobs::{Output, RoomsJob};

/// How long to wait while an analysis runs. Cancelling it would end the worker, which has the level decoded.
const BUSY_SECONDS: f64 = 0.05;

/// Undo keeps the work whole: it holds no meshes, and so is small.
impl SharedWork for Work {
    fn bytes_beyond(&self, _: &Self) -> usize {
        size_of_val(&self.layout.rooms[..]) + size_of_val(&self.layout.portals[..]) + size_of_val(&self.moves[..])
    }
}

impl WorkspaceEditor for Rooms {
    type Action = RoomsAction;
    type State = RoomsState;
    type Command = Replace<Assets, Work>;

    fn new(context: &mut Context) -> Self {
        Self::open(build_level(&context.document), context)
    }

    fn opener() -> Opener<Self> {
        let mut built = None;
        Box::new(move |context| {
            if let Some(level) = built.take() {
                return Some(Self::open(level, context));
            }
            if !context.document.assets.prepare() {
                built = Some(build_level(&context.document));
            }
            None
        })
    }

    fn forms() -> Forms {
        vec![
            ("rooms", RoomSettings::fields()),
            ("roomGenerator", RoomGeneratorSettings::fields()),
            ("display", DisplaySettings::fields()),
            ("snapping", SnapSettings::fields()),
        ]
    }

    fn act(&mut self, action: Action<RoomsAction>, context: &mut Context) -> Result<(), Invalid> {
        match action {
            Action::Reveal if !self.frozen || context.camera.shows(self.selection_bounds()) => {}
            Action::Frame | Action::Reveal => {
                self.frozen = true;
                self.frame_selection(&mut context.camera);
            }
            Action::Select { node } => self
                .select(node.and_then(|node| context.document.assets.info.object_at(node)).map(Subject::Object), false),
            Action::Aim { .. } => self.follow_player(),
            Action::Workspace { action } => self.perform(action, context)?,
            _ => {}
        }
        Ok(())
    }

    fn press(&mut self, pointer: Pointer, context: &mut Context) -> Result<bool, Invalid> {
        Ok(self.grab_handle(pointer, context))
    }

    fn held_pointer(&self) -> Option<Pointer> {
        self.pointer_state.held()
    }

    fn drag(&mut self, pointer: Pointer, context: &mut Context) -> Result<(), Invalid> {
        self.move_pointer(pointer, context)
    }

    fn release(&mut self, _: Pointer) {
        self.pointer_state = PointerState::default();
    }

    fn click(&mut self, pointer: Pointer, context: &mut Context) -> Result<(), Invalid> {
        self.click_at(pointer, context)
    }

    fn view_rig<'a>(&'a mut self, camera: &'a mut EditorCamera) -> &'a mut dyn Rig {
        if self.frozen { camera } else { &mut self.player }
    }

    fn culling_rig<'a>(&'a mut self, _: &'a mut EditorCamera) -> &'a mut dyn Rig {
        &mut self.player
    }

    fn advance(&mut self, seconds: f32, velocity: Vec3, context: &mut Context) -> bool {
        let walk = if self.frozen { Vec3::ZERO } else { velocity };
        let before = self.player.head;
        context.camera.fly((velocity - walk) / 2.0, seconds);
        let is_falling = self.player.advance(
            walk,
            seconds,
            &LevelCollider { tlas: self.level.contents().tlas(), size: self.player_size },
        );
        if self.player.head != before {
            self.follow_player();
        }
        self.advance_drops(seconds) | is_falling
    }

    fn refresh(&mut self, context: &mut Context) {
        let work = context.document.work.clone();
        let contents = if work.moves == self.work.moves {
            self.level.contents().clone()
        } else {
            context.document.assets.info.moved(&self.original, &work.moves)
        };
        self.level.update(work.layout.clone(), contents);
        let before = std::mem::replace(&mut self.player_size, self.level.player_size(&work.settings));
        self.player.head.y += self.player_size.eye - before.eye;
        self.work = work;
        self.problem_bounds = None;
        self.selection = self.selection.iter().copied().filter(|&subject| self.exists(subject)).collect();
        context.camera.scene = self.extent();
    }

    fn frame<'a>(&'a self, context: &'a Context) -> Frame<'a> {
        if self.frozen { self.overview(context) } else { self.player_view(context, context.pixels, true) }
    }

    fn inset<'a>(&'a self, context: &'a Context, size: UVec2) -> Option<Frame<'a>> {
        self.frozen.then(|| self.player_view(context, size, false))
    }

    fn textures<'a>(&'a self, assets: &'a Assets) -> (&'a [Material], &'a [Arc<Image>]) {
        (&assets.scene.materials, &assets.scene.images)
    }

    fn describe(&self, context: &Context, shared: &mut State) -> RoomsState {
        shared.problems = self.listed_problems().iter().map(|each| each.problem.clone()).collect();
        shared.unlisted = self.problems().len() - shared.problems.len();
        self.state(context)
    }

    fn due(&mut self, context: &Context, is_busy: bool) -> Option<Due<RoomsJob>> {
        let heat_map = self.display.heat_map;
        let is_done = self.current_analysis(context).is_some_and(|analysis| analysis.heat_map.is_some() || !heat_map);
        if is_done || context.history.in_gesture() {
            return None;
        }
        Some(Due { job: RoomsJob::Analyse { heat_map }, seconds: if is_busy { BUSY_SECONDS } else { 0.0 } })
    }

    /// The job counts too, so that an analysis with a heat map is not taken for one without.
    fn inputs(&self, job: &RoomsJob, context: &Context) -> u32 {
        transfer::checksum(&(context.history.version(), *job == RoomsJob::Analyse { heat_map: true }))
    }

    fn finish(
        &mut self,
        _: RoomsJob,
        document: Document,
        output: Output,
        context: &mut Context,
    ) -> Result<(), Invalid> {
        let version = context.history.version();
        match output {
            Output::Analysis(analysis) => self.analysis = Some((version, analysis)),
            Output::Check(check) => self.take_check(version, check),
            Output::Generation(generation) => self.take_generation(document.work, generation, context)?,
        }
        Ok(())
    }
}

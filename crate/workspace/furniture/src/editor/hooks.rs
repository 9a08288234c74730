//! What the shared editor calls.

use std::sync::Arc;

use cullery_core::furniture::{CheckSettings, ClientSettings, CullingSettings};
use cullery_core::scene::{Image, Material};
use cullery_core::settings::Settings;
use cullery_document::Invalid;
use cullery_editor::player::Player;
use cullery_editor::{Action, EditorCamera, Forms, Pointer, Replace, Rig, State, WorkspaceEditor};
use cullery_render::Frame;
use glam::{UVec2, Vec3};

use super::clock::Clock;
use super::models::Models;
use super::players::ServerPlayer;
use super::pointing::PointerState;
use super::voxels::Voxels;
use super::{
    Context, Furniture, FurnitureAction, FurnitureState, FurnitureTool, OVERVIEW_DIRECTION, OverlaySettings,
    ScatterSettings,
};
use crate::document::{Assets, Document, ResolvedWork, Work};
use crate::jobs::{Job, Output};

impl WorkspaceEditor for Furniture {
    type Action = FurnitureAction;
    type State = FurnitureState;
    type Command = Replace<Assets, Work>;

    fn new(context: &mut Context) -> Self {
        let Document { assets, work, .. } = &context.document;
        let resolved = ResolvedWork::new(&assets.catalogue, work);
        let mut server = resolved.server();
        server.join(Vec3::ZERO, 0);
        let mut furniture = Self {
            server,
            clock: Clock::default(),
            players: vec![ServerPlayer { number: 1, world: String::new(), controller: Player::new(true) }],
            active_player: 0,
            walking: false,
            recording: None,
            tool: FurnitureTool::default(),
            held_item: String::new(),
            held_block: "stone".into(),
            overlays: OverlaySettings::default(),
            client: ClientSettings::default(),
            check_settings: CheckSettings::default(),
            scatter: ScatterSettings::default(),
            selection: Vec::new(),
            pointer_state: PointerState::default(),
            checked: None,
            reasons: Vec::new(),
            verdict_changes: 0,
            assets: assets.clone(),
            work: work.clone(),
            resolved,
            voxels: Voxels::new(assets.blocks_after(work)),
            models: Models::default(),
            selected: Vec::new(),
            static_problems: Vec::new(),
            unknown_blocks: Vec::new(),
        };
        furniture.refresh(context);
        furniture.go_to_start();
        furniture.tick();
        context.camera = EditorCamera::new(furniture.scene_bounds(), false);
        context.camera.look_from(OVERVIEW_DIRECTION.normalize());
        furniture.frame_selection(&mut context.camera, None);
        furniture
    }

    fn forms() -> Forms {
        vec![
            ("culling", CullingSettings::fields()),
            ("client", ClientSettings::fields()),
            ("sight", CheckSettings::fields()),
            ("scatter", ScatterSettings::fields()),
            ("showing", OverlaySettings::fields()),
        ]
    }

    fn act(&mut self, action: Action<FurnitureAction>, context: &mut Context) -> Result<(), Invalid> {
        match action {
            Action::Reveal if self.walking || context.camera.shows(self.selection_bounds()) => {}
            Action::Frame | Action::Reveal => {
                self.walking = false;
                self.frame_selection(&mut context.camera, None);
            }
            Action::Select { node: None } => self.select(None, false),
            Action::Aim { player: true, .. } => self.follow_player(),
            Action::Workspace { action } => self.perform(action, context)?,
            _ => {}
        }
        Ok(())
    }

    fn press(&mut self, pointer: Pointer, context: &mut Context) -> Result<bool, Invalid> {
        Ok(self.grab_handle(pointer, context))
    }

    fn held_pointer(&self) -> Option<Pointer> {
        self.pointer_state.held_pointer()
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
        if self.walking { &mut self.players[self.active_player].controller } else { camera }
    }

    fn culling_rig<'a>(&'a mut self, _: &'a mut EditorCamera) -> &'a mut dyn Rig {
        &mut self.players[self.active_player].controller
    }

    fn advance(&mut self, seconds: f32, velocity: Vec3, context: &mut Context) -> bool {
        let walk = if self.walking { velocity } else { Vec3::ZERO };
        context.camera.fly((velocity - walk) / 2.0, seconds);
        self.walk(walk, seconds)
    }

    fn pulse(&mut self, seconds: f32) -> bool {
        let mut has_changed = false;
        for _ in 0..self.clock.advance(seconds) {
            has_changed |= self.tick();
        }
        has_changed
    }

    fn refresh(&mut self, context: &mut Context) {
        let Document { assets, work, .. } = &context.document;
        if assets.catalogue != self.assets.catalogue {
            self.models = Models::default();
        }
        if work.blocks != self.work.blocks || work.occluding != self.work.occluding {
            self.voxels.change_to(assets.blocks_after(work));
        }
        let resolved = ResolvedWork::new(&assets.catalogue, work);
        if *self.server.settings() != resolved.settings || self.server.items() != resolved.items {
            self.server.reload(resolved.settings, resolved.items.clone());
        }
        self.server.set_pieces(resolved.pieces.clone());
        self.models.build_missing(&assets.catalogue, resolved.pieces.iter().filter_map(|piece| piece.item));
        let imported_first_pieces =
            self.work.pieces.is_empty() && work.pieces.len() > 1 && assets.imports != self.assets.imports;
        self.unknown_blocks = assets.unknown_blocks();
        self.assets = assets.clone();
        self.work = work.clone();
        self.resolved = resolved;
        self.static_problems = self.find_static_problems();
        self.resolve_selection();
        if imported_first_pieces {
            self.go_to_start();
        }
        context.camera.scene = self.scene_bounds();
    }

    fn textures<'a>(&'a self, _: &'a Assets) -> (&'a [Material], &'a [Arc<Image>]) {
        (&self.models.scene.materials, &self.models.scene.images)
    }

    fn frame<'a>(&'a self, context: &'a Context) -> Frame<'a> {
        self.build_frame(context, context.pixels, self.walking)
    }

    fn inset<'a>(&'a self, context: &'a Context, size: UVec2) -> Option<Frame<'a>> {
        Some(self.build_frame(context, size, !self.walking))
    }

    fn describe(&self, context: &Context, shared: &mut State) -> FurnitureState {
        shared.problems.extend(self.problems(context).map(|listed| listed.problem.clone()));
        shared.unlisted = self.unlisted(context);
        self.state(context)
    }

    fn begin(&mut self, job: Job, _: &Context) -> Job {
        match job {
            Job::Check(check) => Job::Check(self.complete_check(check)),
            Job::AddFiles(_) => job,
        }
    }

    fn finish(&mut self, job: Job, document: Document, findings: Output, context: &mut Context) -> Result<(), Invalid> {
        match job {
            Job::Check(check) => {
                self.checked = findings.map(|findings| self.summarise_check(check, &findings, context));
                Ok(())
            }
            Job::AddFiles(_) => context.whole_edit(("adding files", Replace::files(document))),
        }
    }
}

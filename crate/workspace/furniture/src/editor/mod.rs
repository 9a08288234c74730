//! The editor: players who walk through a build, a simulated server that culls for them, and the tools.

mod action;
mod checking;
mod clock;
mod collision;
mod details;
mod draw;
mod edits;
mod hooks;
mod listing;
mod meshing;
mod models;
mod overlay;
mod palette;
mod perform;
mod players;
mod pointing;
mod problems;
mod selection;
mod state;
mod voxels;

use std::sync::Arc;

pub use action::{FurnitureAction, FurnitureEdit, FurnitureTool, OverlaySettings, ScatterSettings};
use checking::Checked;
use clock::Clock;
pub use clock::Ticks;
use cullery_core::furniture::{CheckSettings, ClientSettings, Reason, Server};
use cullery_core::geometry::{Aabb, Camera};
use cullery_editor::EditorCamera;
pub use details::PieceDetails;
use glam::Vec3;
pub use listing::Listing;
use models::Models;
use players::ServerPlayer;
use pointing::PointerState;
use problems::ListedProblem;
pub use state::FurnitureState;
use voxels::Voxels;

use crate::document::{Assets, ResolvedWork, Work};

type Context = cullery_editor::Context<Furniture>;

/// From the build to the overview's camera, when a project opens.
const OVERVIEW_DIRECTION: Vec3 = Vec3::new(0.16, 0.86, 0.5);

/// The Furniture workspace, and the state of its editor.
pub struct Furniture {
    server: Server,
    clock: Clock,
    players: Vec<ServerPlayer>,
    /// The index of the player whose verdicts are shown.
    active_player: usize,
    walking: bool,
    recording: Option<Vec<Vec3>>,
    tool: FurnitureTool,
    held_item: String,
    held_block: String,
    overlays: OverlaySettings,
    client: ClientSettings,
    check_settings: CheckSettings,
    scatter: ScatterSettings,
    /// The ids of pieces. The last is the primary one.
    selection: Vec<Arc<str>>,
    pointer_state: PointerState,
    checked: Option<Checked>,
    /// The active player's reason for each piece, as of the last tick.
    reasons: Vec<Option<Reason>>,
    /// How often `reasons` has changed.
    verdict_changes: u32,
    // The rest is copied or derived from the document.
    assets: Assets,
    work: Work,
    resolved: ResolvedWork,
    voxels: Voxels,
    models: Models,
    /// The index of each piece in `selection`.
    selected: Vec<usize>,
    /// The problems that are found without a check.
    static_problems: Vec<ListedProblem>,
    unknown_blocks: Vec<String>,
}

impl Furniture {
    pub fn ticks(&self) -> &Ticks {
        &self.clock.record
    }

    /// The active player's camera.
    fn player_camera(&self, context: &Context) -> Camera {
        let player = &self.player().controller;
        Camera::looking(player.head, player.forward()).with_field(self.client.field_of_view, context.camera.aspect())
    }

    /// The player's camera if `is_first_person`, and otherwise the overview's.
    fn camera(&self, context: &Context, is_first_person: bool) -> EditorCamera {
        if is_first_person {
            context.camera.through(&self.player_camera(context), 0.08)
        } else {
            context.camera.clone()
        }
    }

    /// The lowest layer that the first-person view, or else the overview, does not show.
    fn ceiling(&self, is_first_person: bool) -> i32 {
        self.voxels.slice().filter(|_| !is_first_person).unwrap_or(i32::MAX)
    }

    fn scene_bounds(&self) -> Aabb {
        let pieces = Aabb::around(self.pieces_in_world().map(|index| self.resolved.pieces[index].position));
        self.voxels.blocks.bounds().union(pieces.grown(1.0)).union(Aabb { min: Vec3::ZERO, max: Vec3::splat(4.0) })
    }

    /// Runs one server tick. Returns whether there is something new to draw.
    fn tick(&mut self) -> bool {
        let rays = |this: &Self| {
            this.server
                .cached_rays(this.active_player, this.primary()?)
                .map(|each| (each.eye, each.position, each.size))
        };
        let before = rays(self);
        for (index, ServerPlayer { world, controller, .. }) in self.players.iter().enumerate() {
            self.server.move_player(index, controller.head, self.resolved.world(world));
        }
        let tick = self.server.tick(&self.voxels.occluders);
        let reasons =
            (0..self.work.pieces.len()).map(|index| Some(self.server.verdict(self.active_player, index)?.reason));
        let has_changed = !tick.packets.is_empty() || reasons.clone().ne(self.reasons.iter().copied());
        if has_changed {
            self.reasons = reasons.collect();
            self.verdict_changes += 1;
        }
        self.clock.record_tick(tick, &self.resolved.pieces, |player| self.players[player].number);
        has_changed || rays(self) != before
    }
}

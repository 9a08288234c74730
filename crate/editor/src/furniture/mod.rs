//! The Furniture workspace.

mod action;
mod checking;
mod clock;
mod colours;
mod details;
mod draw;
mod edits;
mod footing;
mod grounds;
mod issues;
mod listing;
mod meshing;
mod models;
mod overlay;
mod pointing;
mod selection;
mod state;
mod visitors;

use std::sync::Arc;

pub use action::{FurnitureAction, FurnitureEdit, FurnitureTool, ScatterSettings, ShowingSettings};
pub use checking::CheckJob;
use checking::Checked;
use clock::Clock;
pub use clock::Ticks;
use cullery_core::furniture::{CheckSettings, ClientSettings, Reason, Server};
use cullery_core::geometry::{Bounds, Lens};
use cullery_core::settings::Settings;
use cullery_document::furniture::{Furnishing, FurnitureSection, Venue, kind_of};
use cullery_document::{FARTHEST, Invalid, WorkspaceId};
use cullery_render::Frame;
pub use details::PieceDetails;
use glam::{UVec2, Vec3};
use grounds::Grounds;
use issues::{Issue, Sight};
pub use listing::Listing;
use models::Models;
use pointing::Pointing;
pub use state::FurnitureState;
use visitors::Visitor;

use crate::action::{Action, Pointer};
use crate::camera::{Camera, Rig};
use crate::command::Command;
use crate::player::Player;
use crate::state::State;
use crate::workspace::{Desk, Open, Workspace};

/// From the build to the camera that looks on, as it opens.
const OVERLOOK: Vec3 = Vec3::new(0.16, 0.86, 0.5);

pub struct Furniture {
    server: Server,
    clock: Clock,
    visitors: Vec<Visitor>,
    active: usize,
    walking: bool,
    recording: Option<Vec<Vec3>>,
    tool: FurnitureTool,
    held_item: String,
    held_block: String,
    showing: ShowingSettings,
    client: ClientSettings,
    sight: CheckSettings,
    scatter: ScatterSettings,
    /// The ids of pieces. The last is the chief one.
    selection: Vec<Arc<str>>,
    pointing: Pointing,
    checked: Option<Checked>,
    /// The active player's reasons as of the last tick, and how often they have changed.
    reasons: Vec<Option<Reason>>,
    turnover: u32,
    // The rest is derived from the work.
    venue: Arc<Venue>,
    section: FurnitureSection,
    furnishing: Furnishing,
    grounds: Grounds,
    models: Models,
    /// The places of the selection.
    chosen: Vec<usize>,
    concerns: Vec<Issue>,
    unknown_blocks: Vec<String>,
}

impl Furniture {
    pub(crate) fn new(desk: &mut Desk) -> Self {
        let venue = desk.document.venue.clone();
        let section = desk.document.work.furniture.clone().unwrap_or_default();
        let furnishing = Furnishing::of(&venue.catalogue, &section);
        let (clock, active, walking, recording, tool, held_item, showing, client, sight, scatter) = Default::default();
        let (selection, pointing, checked, reasons, turnover, models, chosen, concerns, unknown_blocks) =
            Default::default();
        let mut server = furnishing.server();
        server.join(Vec3::ZERO, 0);
        let mut furniture = Self {
            visitors: vec![Visitor { number: 1, world: String::new(), player: Player::new(true) }],
            held_block: "stone".into(),
            grounds: Grounds::new(venue.blocks_after(&section)),
            server,
            clock,
            active,
            walking,
            recording,
            tool,
            held_item,
            showing,
            client,
            sight,
            scatter,
            selection,
            pointing,
            checked,
            reasons,
            turnover,
            venue,
            section,
            furnishing,
            models,
            chosen,
            concerns,
            unknown_blocks,
        };
        furniture.refresh(desk);
        furniture.go_to_start();
        furniture.tick();
        desk.camera = Camera::new(furniture.extent(), false);
        desk.camera.look_from(OVERLOOK.normalize());
        furniture.frame_selection(&mut desk.camera, None);
        furniture
    }

    pub fn ticks(&self) -> &Ticks {
        &self.clock.record
    }

    /// The active player's camera.
    fn lens(&self, desk: &Desk) -> Lens {
        let player = &self.visitor().player;
        Lens::looking(player.head, player.forward()).with_field(self.client.field_of_view, desk.camera.aspect())
    }

    /// The player's if `is_theirs`, and else that of the overview.
    fn camera(&self, desk: &Desk, is_theirs: bool) -> Camera {
        if is_theirs { desk.camera.through(&self.lens(desk), 0.08) } else { desk.camera.clone() }
    }

    /// The lowest layer that such a camera does not show.
    fn ceiling(&self, is_theirs: bool) -> i32 {
        self.grounds.slice().filter(|_| !is_theirs).unwrap_or(i32::MAX)
    }

    fn extent(&self) -> Bounds {
        let pieces = Bounds::around(self.here().map(|place| self.furnishing.pieces[place].position));
        self.grounds.blocks.bounds().union(pieces.grown(1.0)).union(Bounds { min: Vec3::ZERO, max: Vec3::splat(4.0) })
    }

    /// Returns whether the picture has changed.
    fn tick(&mut self) -> bool {
        let rays = |this: &Self| {
            this.server.evidence(this.active, this.chief()?).map(|each| (each.eye, each.position, each.size))
        };
        let before = rays(self);
        for (place, Visitor { world, player, .. }) in self.visitors.iter().enumerate() {
            self.server.move_player(place, player.head, self.furnishing.world(world));
        }
        let tick = self.server.tick(&self.grounds.occluders);
        let reasons = (0..self.section.pieces.len()).map(|place| Some(self.server.verdict(self.active, place)?.reason));
        let has_changed = !tick.packets.is_empty() || reasons.clone().ne(self.reasons.iter().copied());
        if has_changed {
            self.reasons = reasons.collect();
            self.turnover = self.turnover + 1;
        }
        self.clock.note(tick, &self.furnishing.pieces, |player| self.visitors[player].number);
        has_changed || rays(self) != before
    }

    fn set_recording(&mut self, recording: bool, desk: &mut Desk) -> Result<(), Invalid> {
        self.walking |= recording;
        match std::mem::replace(&mut self.recording, recording.then(Vec::new)) {
            Some(walk) if walk.len() < 2 => {
                Err(Invalid::Refused("The player did not move, so there is no walk to keep."))
            }
            Some(walk) => desk.whole_edit((
                "recording a walk",
                Command::Furniture(Box::new(FurnitureSection { walk, ..self.section.clone() })),
            )),
            None => Ok(()),
        }
    }

    fn perform(&mut self, action: FurnitureAction, desk: &mut Desk) -> Result<(), Invalid> {
        match action {
            FurnitureAction::SetWalking { walking } => {
                self.walking = walking;
                self.pointing = Pointing::default();
            }
            FurnitureAction::SetFlying { flying } => self.visitors[self.active].player.collides = !flying,
            FurnitureAction::SetSlice { slice } => self.grounds.set_slice(slice),
            FurnitureAction::SliceAtPlayer => self.slice_over(self.visitor().foot()),
            FurnitureAction::SetPaused { paused } => self.clock.paused = paused,
            FurnitureAction::Step => {
                self.clock.paused = true;
                self.tick();
            }
            FurnitureAction::SetRecording { recording } => self.set_recording(recording, desk)?,
            FurnitureAction::AddPlayer => self.add_visitor()?,
            FurnitureAction::RemovePlayer => self.remove_visitor(),
            FurnitureAction::SetPlayer { player } => {
                self.active = player.min(self.visitors.len() - 1);
                self.follow_player();
            }
            FurnitureAction::SetWorld { world } => self.visitors[self.active].world = world,
            FurnitureAction::Teleport { to } if to.iter().all(|part| part.abs() <= FARTHEST) => {
                self.put_player(to.into(), Vec3::ZERO)
            }
            FurnitureAction::Teleport { .. } => {
                return Err(Invalid::Refused("A player must stay within 100,000 blocks."));
            }
            FurnitureAction::SetTool { tool } => self.tool = tool,
            FurnitureAction::HoldItem { item } => {
                self.select(None, false);
                self.hold(item);
            }
            FurnitureAction::HoldBlock { state } => match kind_of(&state.trim().replace(' ', "_")) {
                kind if kind.is_known || self.unknown_blocks.iter().any(|name| name == kind.name()) => {
                    self.held_block = kind.state
                }
                _ => {
                    return Err(Invalid::Refused(
                        "There is no such block. Write its id, as glass or oak_slab[type=top].",
                    ));
                }
            },
            FurnitureAction::SetShowing { settings } => self.showing = settings,
            FurnitureAction::SetClient { settings } => self.client = settings.checked()?,
            FurnitureAction::SetSight { settings } => self.sight = settings.checked()?,
            FurnitureAction::SetScatter { settings } => self.scatter = settings.checked()?,
            FurnitureAction::Select { piece, add } => {
                self.select(self.place_of(&piece), add);
                self.chief().inspect(|&chief| self.reveal(chief));
            }
            FurnitureAction::SelectAlike => self.select_alike(),
            FurnitureAction::ShowProblem { problem } => {
                let sight = self.issues(desk).nth(problem).and_then(|issue| issue.sight);
                sight.and_then(|sight| self.show(sight, &mut desk.camera));
            }
            FurnitureAction::ShowMisCull { finding } => {
                self.show(Sight::MisCull(finding), &mut desk.camera).ok_or(Invalid::Refused("That piece is gone."))?;
            }
            FurnitureAction::Edit { edit } => self.edit(edit, desk)?,
        }
        Ok(())
    }
}

impl Open for Furniture {
    const ID: WorkspaceId = WorkspaceId::Furniture;

    fn open(desk: &mut Desk) -> Option<Self> {
        Some(Self::new(desk))
    }
}

impl Workspace for Furniture {
    fn act(&mut self, action: Action, desk: &mut Desk) -> Result<(), Invalid> {
        match action {
            Action::Frame => {
                self.walking = false;
                self.frame_selection(&mut desk.camera, None);
            }
            Action::Select { node: None } => self.select(None, false),
            Action::Aim { player: true, .. } => self.follow_player(),
            Action::Furniture { action } => self.perform(action, desk)?,
            _ => {}
        }
        Ok(())
    }

    fn press(&mut self, pointer: Pointer, desk: &mut Desk) -> Result<bool, Invalid> {
        Ok(self.take_handle(pointer, desk))
    }

    fn held_pointer(&self) -> Option<Pointer> {
        self.pointing.held()
    }

    fn drag(&mut self, pointer: Pointer, desk: &mut Desk) -> Result<(), Invalid> {
        self.move_pointer(pointer, desk)
    }

    fn release(&mut self, _: Pointer) {
        self.pointing = Pointing::default();
    }

    fn click(&mut self, pointer: Pointer, desk: &mut Desk) -> Result<(), Invalid> {
        self.click_at(pointer, desk)
    }

    fn rig<'a>(&'a mut self, camera: &'a mut Camera) -> &'a mut dyn Rig {
        if self.walking { &mut self.visitors[self.active].player } else { camera }
    }

    fn judge<'a>(&'a mut self, _: &'a mut Camera) -> &'a mut dyn Rig {
        &mut self.visitors[self.active].player
    }

    fn advance(&mut self, seconds: f32, velocity: Vec3, desk: &mut Desk) -> bool {
        let walk = if self.walking { velocity } else { Vec3::ZERO };
        desk.camera.fly((velocity - walk) / 2.0, seconds);
        self.walk(walk, seconds)
    }

    fn pulse(&mut self, seconds: f32) -> bool {
        (0..self.clock.due(seconds)).fold(false, |has_changed, _| self.tick() | has_changed)
    }

    fn refresh(&mut self, desk: &mut Desk) {
        let venue = desk.document.venue.clone();
        let section = desk.document.work.furniture.clone().unwrap_or_default();
        if !Arc::ptr_eq(&venue, &self.venue) {
            self.models = Models::default();
        }
        if section.blocks != self.section.blocks || section.occluding != self.section.occluding {
            self.grounds.change_to(venue.blocks_after(&section));
        }
        let furnishing = Furnishing::of(&venue.catalogue, &section);
        if *self.server.settings() != furnishing.settings || self.server.items() != furnishing.items {
            self.server.reload(furnishing.settings, furnishing.items.clone());
        }
        self.server.set_pieces(furnishing.pieces.clone());
        self.models.provide(&venue.catalogue, furnishing.pieces.iter().filter_map(|piece| piece.item));
        let has_first_pieces =
            self.section.pieces.is_empty() && section.pieces.len() > 1 && !Arc::ptr_eq(&venue, &self.venue);
        self.unknown_blocks = venue.unknown_blocks();
        self.venue = venue;
        self.section = section;
        self.furnishing = furnishing;
        self.concerns = self.find_concerns();
        self.find_selection();
        if has_first_pieces {
            self.go_to_start();
        }
        desk.camera.scene = self.extent();
    }

    fn frame<'a>(&'a self, desk: &'a Desk) -> Frame<'a> {
        self.picture(desk, desk.pixels, self.walking)
    }

    fn inset<'a>(&'a self, desk: &'a Desk, size: UVec2) -> Option<Frame<'a>> {
        Some(self.picture(desk, size, !self.walking))
    }

    fn describe(&self, desk: &Desk, state: State) -> State {
        let problems = self.issues(desk).map(|issue| issue.problem.clone()).collect();
        State { problems, unlisted: self.unlisted(desk), furniture: Some(self.state(desk)), ..state }
    }
}

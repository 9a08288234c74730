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
use cullery_core::geometry::{Aabb, Camera};
use cullery_core::settings::Settings;
use cullery_document::furniture::{Build, Furnishing, FurnitureSection, kind_of};
use cullery_document::{Invalid, MAX_COORDINATE, WorkspaceId};
use cullery_render::Frame;
pub use details::PieceDetails;
use glam::{UVec2, Vec3};
use grounds::Grounds;
use issues::{Issue, ProblemView};
pub use listing::Listing;
use models::Models;
use pointing::Pointing;
pub use state::FurnitureState;
use visitors::Visitor;

use crate::action::{Action, Pointer};
use crate::camera::{EditorCamera, Rig};
use crate::command::Command;
use crate::player::Player;
use crate::state::State;
use crate::workspace::{Context, Open, Workspace};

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
    venue: Arc<Build>,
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
    pub(crate) fn new(context: &mut Context) -> Self {
        let venue = context.document.venue.clone();
        let section = context.document.work.furniture.clone().unwrap_or_default();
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
        furniture.refresh(context);
        furniture.go_to_start();
        furniture.tick();
        context.camera = EditorCamera::new(furniture.extent(), false);
        context.camera.look_from(OVERLOOK.normalize());
        furniture.frame_selection(&mut context.camera, None);
        furniture
    }

    pub fn ticks(&self) -> &Ticks {
        &self.clock.record
    }

    /// The active player's camera.
    fn lens(&self, context: &Context) -> Camera {
        let player = &self.visitor().player;
        Camera::looking(player.head, player.forward()).with_field(self.client.field_of_view, context.camera.aspect())
    }

    /// The player's if `is_theirs`, and else that of the overview.
    fn camera(&self, context: &Context, is_theirs: bool) -> EditorCamera {
        if is_theirs { context.camera.through(&self.lens(context), 0.08) } else { context.camera.clone() }
    }

    /// The lowest layer that such a camera does not show.
    fn ceiling(&self, is_theirs: bool) -> i32 {
        self.grounds.slice().filter(|_| !is_theirs).unwrap_or(i32::MAX)
    }

    fn extent(&self) -> Aabb {
        let pieces = Aabb::around(self.here().map(|place| self.furnishing.pieces[place].position));
        self.grounds.blocks.bounds().union(pieces.grown(1.0)).union(Aabb { min: Vec3::ZERO, max: Vec3::splat(4.0) })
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
            self.turnover += 1;
        }
        self.clock.note(tick, &self.furnishing.pieces, |player| self.visitors[player].number);
        has_changed || rays(self) != before
    }

    fn set_recording(&mut self, recording: bool, context: &mut Context) -> Result<(), Invalid> {
        self.walking |= recording;
        match std::mem::replace(&mut self.recording, recording.then(Vec::new)) {
            Some(walk) if walk.len() < 2 => {
                Err(Invalid::Refused("The player did not move, so there is no walk to keep."))
            }
            Some(walk) => context.whole_edit((
                "recording a walk",
                Command::Furniture(Box::new(FurnitureSection { walk, ..self.section.clone() })),
            )),
            None => Ok(()),
        }
    }

    fn perform(&mut self, action: FurnitureAction, context: &mut Context) -> Result<(), Invalid> {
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
            FurnitureAction::SetRecording { recording } => self.set_recording(recording, context)?,
            FurnitureAction::AddPlayer => self.add_visitor()?,
            FurnitureAction::RemovePlayer => self.remove_visitor(),
            FurnitureAction::SetPlayer { player } => {
                self.active = player.min(self.visitors.len() - 1);
                self.follow_player();
            }
            FurnitureAction::SetWorld { world } => self.visitors[self.active].world = world,
            FurnitureAction::Teleport { to } if to.iter().all(|part| part.abs() <= MAX_COORDINATE) => {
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
                let sight = self.issues(context).nth(problem).and_then(|issue| issue.sight);
                sight.and_then(|sight| self.show(sight, &mut context.camera));
            }
            FurnitureAction::ShowMisCull { finding } => {
                self.show(ProblemView::MisCull(finding), &mut context.camera)
                    .ok_or(Invalid::Refused("That piece is gone."))?;
            }
            FurnitureAction::Edit { edit } => self.edit(edit, context)?,
        }
        Ok(())
    }
}

impl Open for Furniture {
    const ID: WorkspaceId = WorkspaceId::Furniture;

    fn open(context: &mut Context) -> Option<Self> {
        Some(Self::new(context))
    }
}

impl Workspace for Furniture {
    fn act(&mut self, action: Action, context: &mut Context) -> Result<(), Invalid> {
        match action {
            Action::Frame => {
                self.walking = false;
                self.frame_selection(&mut context.camera, None);
            }
            Action::Select { node: None } => self.select(None, false),
            Action::Aim { player: true, .. } => self.follow_player(),
            Action::Furniture { action } => self.perform(action, context)?,
            _ => {}
        }
        Ok(())
    }

    fn press(&mut self, pointer: Pointer, context: &mut Context) -> Result<bool, Invalid> {
        Ok(self.take_handle(pointer, context))
    }

    fn held_pointer(&self) -> Option<Pointer> {
        self.pointing.held()
    }

    fn drag(&mut self, pointer: Pointer, context: &mut Context) -> Result<(), Invalid> {
        self.move_pointer(pointer, context)
    }

    fn release(&mut self, _: Pointer) {
        self.pointing = Pointing::default();
    }

    fn click(&mut self, pointer: Pointer, context: &mut Context) -> Result<(), Invalid> {
        self.click_at(pointer, context)
    }

    fn rig<'a>(&'a mut self, camera: &'a mut EditorCamera) -> &'a mut dyn Rig {
        if self.walking { &mut self.visitors[self.active].player } else { camera }
    }

    fn judge<'a>(&'a mut self, _: &'a mut EditorCamera) -> &'a mut dyn Rig {
        &mut self.visitors[self.active].player
    }

    fn advance(&mut self, seconds: f32, velocity: Vec3, context: &mut Context) -> bool {
        let walk = if self.walking { velocity } else { Vec3::ZERO };
        context.camera.fly((velocity - walk) / 2.0, seconds);
        self.walk(walk, seconds)
    }

    fn pulse(&mut self, seconds: f32) -> bool {
        (0..self.clock.due(seconds)).fold(false, |has_changed, _| self.tick() | has_changed)
    }

    fn refresh(&mut self, context: &mut Context) {
        let venue = context.document.venue.clone();
        let section = context.document.work.furniture.clone().unwrap_or_default();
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
        context.camera.scene = self.extent();
    }

    fn frame<'a>(&'a self, context: &'a Context) -> Frame<'a> {
        self.picture(context, context.pixels, self.walking)
    }

    fn inset<'a>(&'a self, context: &'a Context, size: UVec2) -> Option<Frame<'a>> {
        Some(self.picture(context, size, !self.walking))
    }

    fn describe(&self, context: &Context, state: State) -> State {
        let problems = self.issues(context).map(|issue| issue.problem.clone()).collect();
        State { problems, unlisted: self.unlisted(context), furniture: Some(self.state(context)), ..state }
    }
}

//! The Rooms workspace.

mod action;
mod console;
mod details;
mod draw;
mod drops;
mod edits;
mod footing;
mod graph;
mod jobs;
mod moving;
mod overlay;
mod placing;
mod plan;
mod pointing;
mod state;

use std::sync::Arc;

pub use action::{DisplaySettings, RoomsAction, RoomsEdit, RoomsTool};
use cullery_core::geometry::{Aabb, Camera};
use cullery_core::rooms::{Contents, Level, PlayerSize, Subject, View};
use cullery_core::settings::Settings;
use cullery_document::{Invalid, RoomsSection, WorkspaceId};
use cullery_render::Frame;
pub use details::{Details, Why};
use draw::Props;
use drops::Dropped;
use footing::Among;
use glam::{UVec2, Vec3};
pub use jobs::Surveyed;
pub use plan::{ObjectList, Plan};
use pointing::Pointing;
pub use state::RoomsState;

use crate::action::{Action, Pointer};
use crate::camera::{EditorCamera, Rig};
use crate::gizmo::SnapSettings;
use crate::player::Player;
use crate::state::State;
use crate::workspace::{Context, Open, Workspace};

/// From the level to the camera that looks on, as it opens.
const OVERLOOK: Vec3 = Vec3::new(-0.2, 0.82, 0.54);

pub struct Rooms {
    player: Player,
    frozen: bool,
    culling: bool,
    dropped: Vec<Dropped>,
    /// The floor that the cutaway is measured from.
    storey: f32,
    tool: RoomsTool,
    display: DisplaySettings,
    snapping: SnapSettings,
    /// The last is the chief one. Dropped things are numbered on from the level's objects.
    selection: Vec<Subject>,
    /// The place of the problem that was last flown to.
    marked: Option<Aabb>,
    pointing: Pointing,
    console: Vec<String>,
    surveyed: Option<Surveyed>,
    findings: Option<jobs::Findings>,
    variants: Vec<(&'static str, RoomsSection)>,
    props: Props,
    /// The objects where the file has them.
    original: Arc<Contents>,
    // The rest is derived from the work.
    section: RoomsSection,
    level: Level,
    build: PlayerSize,
}

impl Rooms {
    pub(crate) fn new(context: &mut Context) -> Self {
        let document = &context.document;
        let section = document.work.rooms.clone().unwrap_or_default();
        let original = Arc::new(document.site.contents(&document.scene));
        let level = Level::new(section.layout.clone(), document.site.moved(&original, &section.moves));
        let (dropped, storey, tool, snapping) = Default::default();
        let (selection, marked, pointing, console, surveyed, findings, variants) = Default::default();
        let mut rooms = Self {
            player: Player::new(original.has_surfaces),
            frozen: true,
            culling: true,
            props: Props::new(document),
            build: level.build(&section.settings),
            dropped,
            storey,
            tool,
            display: DisplaySettings { cutaway: original.has_surfaces, ..DisplaySettings::default() },
            snapping,
            selection,
            marked,
            pointing,
            console,
            surveyed,
            findings,
            variants,
            original,
            section,
            level,
        };
        rooms.go_to_start();
        context.camera = EditorCamera::new(rooms.extent(), false);
        context.camera.look_from(OVERLOOK.normalize());
        rooms.frame_selection(&mut context.camera);
        rooms
    }

    /// Lets the user switch between versions of a sample. Those that do not fit the scene are left out.
    pub fn offer(&mut self, context: &Context, variants: Vec<(&'static str, RoomsSection)>) {
        self.variants =
            variants.into_iter().filter(|(_, section)| section.check(&context.document.scene).is_ok()).collect();
    }

    /// The player's camera.
    pub fn lens(&self, context: &Context) -> Camera {
        let eye = Among { scenery: self.level.contents().scenery(), build: self.build }.eye_of(&self.player);
        Camera::looking(eye, self.player.forward())
            .with_field(self.section.settings.field_of_view, context.camera.aspect())
    }

    /// It is quick enough to be found afresh by whoever needs it.
    fn view(&self, context: &Context) -> View {
        let lens = self.lens(context);
        if self.culling { self.level.view(&lens) } else { self.level.view_without_rooms(&lens) }
    }

    fn player_camera(&self, context: &Context) -> EditorCamera {
        context.camera.through(&self.lens(context), self.build.radius / 8.0)
    }

    /// The one that the viewport shows.
    fn camera(&self, context: &Context) -> EditorCamera {
        if self.frozen { context.camera.clone() } else { self.player_camera(context) }
    }

    /// The height above which nothing is shown in the viewport.
    fn cut(&self) -> f32 {
        if self.frozen && self.display.cutaway {
            self.storey + self.display.cut_height * self.build.height
        } else {
            f32::MAX
        }
    }

    fn extent(&self) -> Aabb {
        self.level.bounds().union(Aabb::around([self.player.head]).grown(self.build.height))
    }

    fn bounds_of(&self, subject: Subject) -> Aabb {
        match subject {
            Subject::Room(id) => self.level.find_room(id).map(|room| self.level.solid(room).bounds),
            Subject::Portal(id) => self.section.layout.portal(id).map(|portal| Aabb::around(portal.polygon().corners)),
            Subject::Object(object) => self.object(object).map(|object| object.bounds),
        }
        .unwrap_or(Aabb::EMPTY)
    }

    fn frame_selection(&mut self, camera: &mut EditorCamera) {
        let chosen = self.selection.iter().map(|&subject| self.bounds_of(subject)).collect::<Aabb>();
        let all = self.extent();
        camera.frame(if chosen.is_empty() {
            Aabb { max: all.max.with_y(all.max.y.min(self.cut())), ..all }
        } else {
            chosen.grown(self.build.height / 2.0)
        });
    }

    /// Takes the cutaway to the storey of something that it would not show well.
    fn reveal(&mut self, bounds: Aabb) {
        if !bounds.is_empty() && (bounds.min.y > self.cut() - self.build.radius || bounds.max.y < self.storey) {
            self.storey = bounds.min.y;
        }
    }

    fn select(&mut self, subject: Option<Subject>, add: bool) {
        self.marked = None;
        let was_selected = self.selection.extract_if(.., |each| !add || Some(*each) == subject).count() > 0;
        self.selection.extend(subject.filter(|&subject| !(add && was_selected) && self.exists(subject)));
    }

    fn exists(&self, subject: Subject) -> bool {
        matches!(subject, Subject::Object(object) if self.object(object).is_some())
            || self.level.name_of(subject).is_some()
    }

    fn perform(&mut self, action: RoomsAction, context: &mut Context) -> Result<(), Invalid> {
        match action {
            RoomsAction::SetFrozen { frozen } => self.frozen = frozen,
            RoomsAction::SetCulling { culling } => self.culling = culling,
            RoomsAction::SetCollision { collision: true } | RoomsAction::Drop if !self.original.has_surfaces => {
                return Err(Invalid::Refused("This file holds no meshes, so there is no floor."));
            }
            RoomsAction::SetCollision { collision } => self.player.collides = collision,
            RoomsAction::SetThirdPerson { third_person } => self.player.third_person = third_person,
            RoomsAction::Drop => self.drop_object()?,
            RoomsAction::ClearDrops => self.clear_drops(),
            RoomsAction::Console { line } => self.run_console(&line, context),
            RoomsAction::GoTo { room } => {
                if !self.level.find_room(room).is_some_and(|room| self.go_to(room)) {
                    return Err(Invalid::Refused("That room has no place for the player to stand."));
                }
            }
            RoomsAction::SetTool { tool } => self.tool = tool,
            RoomsAction::SetDisplay { settings } => self.display = settings.checked()?,
            RoomsAction::SetSnapping { settings } => self.snapping = settings.checked()?,
            RoomsAction::Select { subject, add } => {
                self.select(Some(subject), add);
                self.reveal(self.bounds_of(subject));
            }
            RoomsAction::SelectMatching { search } => {
                self.selection.retain(|subject| matches!(subject, Subject::Room(_)));
                self.selection.extend(self.matching(&search).map(Subject::Object).collect::<Vec<_>>());
            }
            RoomsAction::ShowFault { fault } => self.show_fault(fault, &mut context.camera),
            RoomsAction::ShowVanishing { finding } => self.show_vanishing(finding, &mut context.camera),
            RoomsAction::Edit { edit } => self.edit(edit, context)?,
        }
        Ok(())
    }
}

impl Open for Rooms {
    const ID: WorkspaceId = WorkspaceId::Rooms;

    fn open(context: &mut Context) -> Option<Self> {
        Some(Self::new(context))
    }
}

impl Workspace for Rooms {
    fn act(&mut self, action: Action, context: &mut Context) -> Result<(), Invalid> {
        match action {
            Action::Frame => {
                self.frozen = true;
                self.frame_selection(&mut context.camera);
            }
            Action::Select { node } => {
                self.select(node.and_then(|node| context.document.site.object_at(node)).map(Subject::Object), false)
            }
            Action::Aim { .. } => self.follow_player(),
            Action::Rooms { action } => self.perform(action, context)?,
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
        if self.frozen { camera } else { &mut self.player }
    }

    fn judge<'a>(&'a mut self, _: &'a mut EditorCamera) -> &'a mut dyn Rig {
        &mut self.player
    }

    fn advance(&mut self, seconds: f32, velocity: Vec3, context: &mut Context) -> bool {
        let walk = if self.frozen { Vec3::ZERO } else { velocity };
        let before = self.player.head;
        context.camera.fly((velocity - walk) / 2.0, seconds);
        let is_falling =
            self.player.advance(walk, seconds, &Among { scenery: self.level.contents().scenery(), build: self.build });
        if self.player.head != before {
            self.follow_player();
        }
        self.advance_drops(seconds) | is_falling
    }

    fn refresh(&mut self, context: &mut Context) {
        let section = context.document.work.rooms.clone().unwrap_or_default();
        let contents = match section.moves == self.section.moves {
            true => self.level.contents().clone(),
            false => context.document.site.moved(&self.original, &section.moves),
        };
        self.level = Level::new(section.layout.clone(), contents);
        let before = std::mem::replace(&mut self.build, self.level.build(&section.settings));
        self.player.head.y += self.build.eye - before.eye;
        self.section = section;
        self.marked = None;
        self.selection = self.selection.iter().copied().filter(|&subject| self.exists(subject)).collect();
        context.camera.scene = self.extent();
    }

    fn frame<'a>(&'a self, context: &'a Context) -> Frame<'a> {
        if self.frozen { self.overview(context) } else { self.player_view(context, context.pixels, true) }
    }

    fn inset<'a>(&'a self, context: &'a Context, size: UVec2) -> Option<Frame<'a>> {
        self.frozen.then(|| self.player_view(context, size, false))
    }

    fn describe(&self, context: &Context, state: State) -> State {
        let problems = self.listed_faults().iter().map(|fault| fault.problem.clone()).collect();
        let unlisted = self.faults().len() - self.listed_faults().len();
        State { problems, unlisted, rooms: Some(self.state(context)), ..state }
    }
}

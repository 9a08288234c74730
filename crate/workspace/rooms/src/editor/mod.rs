//! The interactive side of Rooms: the player, the tools, and what they show.

mod action;
mod collision;
mod console;
mod details;
mod draw;
mod drops;
mod edits;
mod floor_plan;
mod generation;
mod graph;
mod hooks;
mod listing;
mod overlay;
mod perform;
mod pointer;
mod results;
mod selection;
mod spawn;
mod state;
mod transform;

use std::sync::Arc;

pub use action::{DisplaySettings, RoomsAction, RoomsEdit, RoomsTool};
use collision::LevelCollider;
use cullery_core::geometry::{Aabb, Camera};
use cullery_core::rooms::{Contents, Level, PlayerSize, Subject, View};
use cullery_editor::EditorCamera;
use cullery_editor::gizmo::SnapSettings;
use cullery_editor::player::Player;
pub use details::{Details, Why};
use draw::DrawResources;
use drops::Dropped;
pub use floor_plan::FloorPlan;
use glam::Vec3;
pub use listing::{LayoutList, ObjectList};
use pointer::PointerState;
use results::Findings;
pub use state::RoomsState;

use crate::document::Work;
use crate::jobs::{Analysis, Generation};
use crate::sample;

type Context = cullery_editor::Context<Rooms>;

/// The direction from the level to the overview camera, as it opens.
const OVERVIEW_DIRECTION: Vec3 = Vec3::new(-0.2, 0.82, 0.54);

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
    /// The last is the active one. Dropped objects are numbered on from the level's objects.
    selection: Vec<Subject>,
    /// The bounds of the problem that was last flown to.
    problem_bounds: Option<Aabb>,
    pointer_state: PointerState,
    console: Vec<String>,
    /// The last analysis, with the version of the work that it is of. It is shown until the next one comes.
    analysis: Option<(u32, Analysis)>,
    findings: Option<Findings>,
    /// What rooms were last generated, with the work that came of it.
    generation: Option<(Work, Generation)>,
    /// The versions of the sample that the user can switch between, each with its label.
    variants: Vec<(&'static str, Work)>,
    resources: DrawResources,
    /// The objects where the file has them.
    original: Arc<Contents>,
    // The rest is derived from the work.
    work: Work,
    level: Level,
    player_size: PlayerSize,
}

impl Rooms {
    fn open(level: Level, context: &mut Context) -> Self {
        let document = &context.document;
        let work = document.work.clone();
        let original = document.assets.contents().clone();
        let mut variants = sample::variants(document);
        variants.retain(|(_, variant)| variant.validate(&document.assets.scene).is_ok());
        let mut rooms = Self {
            player: Player::new(original.has_surfaces),
            frozen: true,
            culling: true,
            dropped: Vec::new(),
            storey: 0.0,
            tool: RoomsTool::default(),
            display: DisplaySettings { cutaway: original.has_surfaces, ..DisplaySettings::default() },
            snapping: SnapSettings::default(),
            selection: Vec::new(),
            problem_bounds: None,
            pointer_state: PointerState::default(),
            console: Vec::new(),
            analysis: None,
            findings: None,
            generation: None,
            variants,
            resources: DrawResources::new(&document.assets),
            player_size: level.player_size(&work.settings),
            original,
            work,
            level,
        };
        rooms.go_to_start();
        context.camera = EditorCamera::new(rooms.extent(), false);
        context.camera.look_from(OVERVIEW_DIRECTION.normalize());
        rooms.frame_selection(&mut context.camera);
        rooms
    }

    /// The player's camera, whose view decides what is culled.
    pub fn culling_camera(&self, context: &Context) -> Camera {
        let eye = LevelCollider { tlas: self.level.contents().tlas(), size: self.player_size }.eye_of(&self.player);
        Camera::looking(eye, self.player.forward())
            .with_field(self.work.settings.field_of_view, context.camera.aspect())
    }

    /// What the player's camera draws. It is quick enough to be computed by whoever needs it.
    fn view(&self, context: &Context) -> View {
        let camera = self.culling_camera(context);
        if self.culling { self.level.view(&camera) } else { self.level.view_without_rooms(&camera) }
    }

    fn player_camera(&self, context: &Context) -> EditorCamera {
        context.camera.through(&self.culling_camera(context), self.player_size.radius / 8.0)
    }

    /// The camera that the viewport shows.
    fn camera(&self, context: &Context) -> EditorCamera {
        if self.frozen { context.camera.clone() } else { self.player_camera(context) }
    }

    /// The height above which nothing is shown in the viewport.
    fn cut(&self) -> f32 {
        if self.frozen && self.display.cutaway {
            self.storey + self.display.cut_height * self.player_size.height
        } else {
            f32::MAX
        }
    }

    fn extent(&self) -> Aabb {
        self.level.bounds().union(Aabb::around([self.player.head]).grown(self.player_size.height))
    }
}

//! Drives the editor as a user would.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use cullery_core::geometry::r2_point;
use cullery_core::rooms::*;
use cullery_document::Workspace;
use cullery_editor::{Action, Editor, Phase, Pointer, State, Ticket};
use cullery_formats::Sources;
use cullery_formats::plugin::Placement;
use cullery_rooms::document::{Document, Work, build_level};
use cullery_rooms::editor::*;
use cullery_rooms::jobs::{Output, RoomsJob};
use cullery_rooms::sample::{dungeon, variants};
use glam::{Vec2, Vec3};

pub const VIEWPORT: Vec2 = Vec2::new(1600.0, 900.0);

pub static DUNGEON: LazyLock<Document> = LazyLock::new(dungeon);

pub fn real_level(name: &str) -> Option<Sources> {
    let shared =
        std::env::var("CULLERY_SHARED").unwrap_or(concat!(env!("CARGO_MANIFEST_DIR"), "/../../../../shared").into());
    let bytes =
        std::fs::read(format!("{shared}/data/levels/{name}")).inspect_err(|_| eprintln!("skipped: {name} is absent"));
    Some(Sources::single(name, bytes.ok()?))
}

pub struct Designer(pub Editor<Rooms>);

impl Designer {
    pub fn on(document: Document) -> Self {
        let mut designer = Self(Editor::new(document));
        designer.send(Action::Resize { size: VIEWPORT.into(), pixels: [160, 90] });
        designer
    }

    pub fn with(work: Work) -> Self {
        Self::on(Document { work, ..DUNGEON.clone() })
    }

    pub fn correct() -> Self {
        Self::on(DUNGEON.clone())
    }

    pub fn faulty() -> Self {
        Self::with(variants(&DUNGEON).remove(1).1)
    }

    pub fn send(&mut self, action: Action<RoomsAction>) {
        self.0.act(action).expect("the action is valid");
    }

    pub fn act(&mut self, action: RoomsAction) {
        self.send(Action::Workspace { action });
        self.send(Action::EndGesture);
    }

    pub fn edit(&mut self, edit: RoomsEdit) {
        self.act(RoomsAction::Edit { edit });
    }

    pub fn console(&mut self, line: &str) {
        self.act(RoomsAction::Console { line: line.into() });
    }

    pub fn state(&self) -> RoomsState {
        self.0.describe().1
    }

    pub fn shared(&self) -> State {
        self.0.describe().0
    }

    pub fn level(&self) -> Level {
        build_level(self.0.document())
    }

    pub fn layout(&self) -> &Layout {
        &self.0.document().work.layout
    }

    pub fn eye(&self) -> Vec3 {
        self.0.workspace().culling_camera(self.0.context()).eye
    }

    pub fn select_room(&mut self, name: &str) -> Id {
        let id = self.layout().rooms.iter().find(|room| room.name == name).expect("there is such a room").id;
        self.act(RoomsAction::Select { subject: Subject::Room(id), add: false });
        id
    }

    pub fn placement(&self) -> Placement {
        match self.state().details.expect("something is selected") {
            Details::Room { placement, .. } | Details::Object { placement, .. } => placement.expect("it has a place"),
            Details::Portal { placement, .. } => placement,
        }
    }

    pub fn why(&self) -> String {
        let Some(Details::Object { name, rooms, why, .. }) = self.state().details else {
            panic!("no object is selected")
        };
        let leads_to = |label: &str| label.trim_end_matches(')').rsplit(" to ").next().map(String::from);
        let path: Vec<_> = why.path.iter().filter_map(|step| leads_to(&step.portal)).collect();
        format!("{name} in {rooms:?}: {:?} {path:?}", why.cause)
    }

    /// Runs a job as a worker would, and leaves its result to be taken.
    pub fn run(&mut self, job: RoomsJob) -> (Ticket<RoomsJob>, (Document, Output)) {
        let ticket = self.0.begin(job, 0.0);
        let result = Rooms::run(&ticket.job, self.0.document().clone(), &Sources::default(), &mut |_| {});
        (ticket, result.expect("the job runs"))
    }

    /// Runs the job that lists the problems if it is due, and gives their codes.
    pub fn problems(&mut self) -> Vec<String> {
        if let Some(due) = self.0.due(0.0, false) {
            let (ticket, result) = self.run(due.job);
            assert_eq!(self.0.finish(ticket, result, 0.0), Ok(true));
        }
        self.shared().problems.into_iter().map(|problem| problem.code).collect()
    }

    pub fn walk(&mut self, seconds: f32) {
        self.send(Action::Fly { velocity: [0.0, 0.0, 1.0] });
        for _ in 0..(seconds * 10.0) as usize {
            self.0.advance(0.1);
        }
        self.send(Action::Fly { velocity: [0.0; 3] });
    }

    pub fn pixel(&self, point: Vec3) -> Vec2 {
        let frame = self.0.frame();
        let clip = (frame.projection * frame.view).project_point3(point);
        Vec2::new(1.0 + clip.x, 1.0 - clip.y) * VIEWPORT / 2.0
    }

    pub fn drag(&mut self, from: Vec3, to: Vec3) {
        let [from, to] = [from, to].map(|point| self.pixel(point));
        for (phase, at) in [(Phase::Down, from), (Phase::Move, from.midpoint(to)), (Phase::Move, to), (Phase::Up, to)] {
            self.point(phase, at);
        }
    }

    pub fn point(&mut self, phase: Phase, at: Vec2) {
        self.send(Action::Pointer(Pointer::mouse(phase, at.into())));
    }

    pub fn click(&mut self, tool: RoomsTool, point: Vec3) {
        self.act(RoomsAction::SetTool { tool });
        self.drag(point, point);
    }

    /// Walks at random with collision, until every room has been entered. Gives the rooms that were not.
    pub fn roam(&mut self) -> BTreeSet<usize> {
        let level = self.level();
        let mut left: BTreeSet<_> = (0..level.layout().rooms.len()).collect();
        self.act(RoomsAction::SetFrozen { frozen: false });
        for leg in 0..20_000 {
            self.send(Action::Turn { x: (r2_point(leg * leg).x - 0.5) * 900.0, y: 0.0 });
            self.walk(0.3 + r2_point(leg).y * 2.0);
            let eye = self.eye();
            assert!(level.bounds().contains(eye), "the player left the level at {eye}");
            if level.room_at(eye).is_some_and(|room| left.remove(&room)) && left.is_empty() {
                break;
            }
        }
        left
    }
}

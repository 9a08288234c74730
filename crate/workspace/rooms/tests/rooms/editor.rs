//! A level designer in the sample dungeon, and in the real levels where those are at hand.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use cullery_core::geometry::r2_point;
use cullery_core::rooms::*;
use cullery_document::Workspace;
use cullery_editor::gizmo::SnapSettings;
use cullery_editor::{Action, Button, Editor, Phase, Pointer, State, Ticket};
use cullery_formats::plugin::Placement;
use cullery_formats::{Sources, gltf};
use cullery_rooms::document::{Document, Work, build_level};
use cullery_rooms::editor::*;
use cullery_rooms::files::{open_level, write_level};
use cullery_rooms::jobs::{Output, RoomsJob};
use cullery_rooms::sample::{dungeon, variants};
use glam::{Vec2, Vec3, vec3};

const VIEWPORT: Vec2 = Vec2::new(1600.0, 900.0);

static DUNGEON: LazyLock<Document> = LazyLock::new(dungeon);

fn real_level(name: &str) -> Option<Sources> {
    let shared =
        std::env::var("CULLERY_SHARED").unwrap_or(concat!(env!("CARGO_MANIFEST_DIR"), "/../../../../shared").into());
    let bytes =
        std::fs::read(format!("{shared}/data/levels/{name}")).inspect_err(|_| eprintln!("skipped: {name} is absent"));
    Some(Sources::single(name, bytes.ok()?))
}

struct Designer(Editor<Rooms>);

impl Designer {
    fn on(document: Document) -> Self {
        let mut designer = Self(Editor::new(document));
        designer.send(Action::Resize { size: VIEWPORT.into(), pixels: [160, 90] });
        designer
    }

    fn with(work: Work) -> Self {
        Self::on(Document { work, ..DUNGEON.clone() })
    }

    fn correct() -> Self {
        Self::on(DUNGEON.clone())
    }

    fn faulty() -> Self {
        Self::with(variants(&DUNGEON).remove(1).1)
    }

    fn send(&mut self, action: Action<RoomsAction>) {
        self.0.act(action).expect("the action is valid");
    }

    fn act(&mut self, action: RoomsAction) {
        self.send(Action::Workspace { action });
        self.send(Action::EndGesture);
    }

    fn edit(&mut self, edit: RoomsEdit) {
        self.act(RoomsAction::Edit { edit });
    }

    fn console(&mut self, line: &str) {
        self.act(RoomsAction::Console { line: line.into() });
    }

    fn state(&self) -> RoomsState {
        self.0.describe().1
    }

    fn shared(&self) -> State {
        self.0.describe().0
    }

    fn level(&self) -> Level {
        build_level(self.0.document())
    }

    fn layout(&self) -> &Layout {
        &self.0.document().work.layout
    }

    fn eye(&self) -> Vec3 {
        self.0.workspace().culling_camera(self.0.context()).eye
    }

    fn select_room(&mut self, name: &str) -> Id {
        let id = self.layout().rooms.iter().find(|room| room.name == name).expect("there is such a room").id;
        self.act(RoomsAction::Select { subject: Subject::Room(id), add: false });
        id
    }

    fn placement(&self) -> Placement {
        match self.state().details.expect("something is selected") {
            Details::Room { placement, .. } | Details::Object { placement, .. } => placement.expect("it has a place"),
            Details::Portal { placement, .. } => placement,
        }
    }

    fn why(&self) -> String {
        let Some(Details::Object { name, rooms, why, .. }) = self.state().details else {
            panic!("no object is selected")
        };
        let path: Vec<_> = why.path.iter().map(|step| step.portal.split('*').next().unwrap_or_default()).collect();
        format!("{name} in {rooms:?}: {:?} {path:?}", why.cause)
    }

    /// Runs a job as a worker would, and leaves its result to be taken.
    fn run(&mut self, job: RoomsJob) -> (Ticket<RoomsJob>, (Document, Output)) {
        let ticket = self.0.begin(job, 0.0);
        let result = Rooms::run(&ticket.job, self.0.document().clone(), &Sources::default(), &mut |_| {});
        (ticket, result.expect("the job runs"))
    }

    /// Runs the job that lists the problems if it is due, and gives their codes.
    fn problems(&mut self) -> Vec<String> {
        if let Some(due) = self.0.due(0.0, false) {
            let (ticket, result) = self.run(due.job);
            assert_eq!(self.0.finish(ticket, result, 0.0), Ok(true));
        }
        self.shared().problems.into_iter().map(|problem| problem.code).collect()
    }

    fn walk(&mut self, seconds: f32) {
        self.send(Action::Fly { velocity: [0.0, 0.0, 1.0] });
        for _ in 0..(seconds * 10.0) as usize {
            self.0.advance(0.1);
        }
        self.send(Action::Fly { velocity: [0.0; 3] });
    }

    fn pixel(&self, point: Vec3) -> Vec2 {
        let frame = self.0.frame();
        let clip = (frame.projection * frame.view).project_point3(point);
        Vec2::new(1.0 + clip.x, 1.0 - clip.y) * VIEWPORT / 2.0
    }

    fn drag(&mut self, from: Vec3, to: Vec3) {
        let [from, to] = [from, to].map(|point| self.pixel(point));
        for (phase, at) in [(Phase::Down, from), (Phase::Move, from.midpoint(to)), (Phase::Move, to), (Phase::Up, to)] {
            self.point(phase, at);
        }
    }

    fn point(&mut self, phase: Phase, at: Vec2) {
        let button = Button::Primary;
        self.send(Action::Pointer(Pointer {
            phase,
            id: 1,
            at: at.into(),
            button,
            touch: false,
            shift: false,
            alt: false,
        }));
    }

    fn click(&mut self, tool: RoomsTool, point: Vec3) {
        self.act(RoomsAction::SetTool { tool });
        self.drag(point, point);
    }

    /// Walks at random with collision, until every room has been entered. Gives the rooms that were not.
    fn roam(&mut self) -> BTreeSet<usize> {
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

#[test]
fn the_correct_sample_has_no_problem_and_nothing_vanishes() {
    let mut designer = Designer::correct();
    assert!(!designer.state().analysed);
    assert_eq!(designer.problems(), [""; 0]);
    assert!(
        designer.state().analysed
            && designer.level().check(&RoomSettings::default(), |_| {}).unwrap().mis_culls.is_empty()
    );
}

#[test]
fn the_faulty_sample_has_every_problem_and_the_fixes_leave_only_those_that_need_a_designer() {
    let mut designer = Designer::faulty();
    assert_eq!(BTreeSet::from_iter(designer.problems()).len(), 11);
    while let Some(problem) = designer.state().leads.iter().position(|lead| lead.fix.is_some()) {
        designer.edit(RoomsEdit::Fix { problem });
        assert!(
            designer
                .0
                .act(Action::Workspace { action: RoomsAction::Edit { edit: RoomsEdit::Fix { problem: 0 } } })
                .is_err()
        );
        assert!(designer.problems().len() < 20 && designer.shared().version < 20);
    }
    assert_eq!(BTreeSet::from_iter(designer.problems()), ["portal-budget".into(), "spans-rooms".into()].into());
}

#[test]
fn showing_a_gap_puts_the_player_in_the_blink_and_mbc_ends_it() {
    let mut designer = Designer::faulty();
    let problem = designer.problems().iter().position(|code| code == "room-gap").unwrap();
    designer.act(RoomsAction::ShowProblem { problem });
    assert_eq!((designer.state().room, designer.state().counts.rooms.0), (None, 0));
    designer.console(" MBC ");
    assert!(designer.state().counts.rooms.0 > 0 && designer.state().console == ["> MBC", "Room culling is off."]);
}

#[test]
fn a_dropped_object_vanishes_as_it_falls_under_a_short_bound() {
    for (mut designer, verdict) in
        [(Designer::correct(), "[\"guardroom\"]: Drawn"), (Designer::faulty(), "[]: Blocked")]
    {
        designer.click(RoomsTool::Player, vec3(7.6, 0.0, -2.6));
        designer.act(RoomsAction::SetFrozen { frozen: false });
        designer.send(Action::Turn { x: 0.0, y: 200.0 });
        designer.console("drop");
        while designer.0.advance(0.05) {}
        assert!(designer.why().contains(verdict), "{}", designer.why());
    }
}

#[test]
fn a_click_tells_an_objects_room_and_the_portals_to_it() {
    let mut designer = Designer::correct();
    designer.click(RoomsTool::Player, vec3(2.0, 0.0, 3.0));
    designer.click(RoomsTool::Select, vec3(39.4, 0.7, 3.0));
    assert_eq!(designer.why(), r#"Throne in ["great hall"]: Drawn ["hallway", "great hall"]"#);
    designer.click(RoomsTool::Select, vec3(36.2, 0.9, 12.5));
    assert_eq!(designer.why(), r#"Tomb 2 in ["crypt"]: Blocked ["hallway", "great hall", "crypt"]"#);
}

#[test]
fn walls_stop_the_player_and_the_third_person_camera_until_tcl() {
    let mut designer = Designer::correct();
    designer.console("coc Store");
    designer.act(RoomsAction::SetFrozen { frozen: false });
    designer.send(Action::Turn { x: 900.0, y: 0.0 });
    designer.walk(6.0);
    designer.send(Action::Turn { x: 900.0, y: 0.0 });
    let head = designer.eye();
    let store = designer.state().room;
    designer.act(RoomsAction::SetThirdPerson { third_person: true });
    assert!((0.05..1.5).contains(&designer.eye().distance(head)) && store.is_some() && designer.state().room == store);
    designer.console("tcl");
    assert!((designer.eye().distance(head) - 2.5).abs() < 1e-3);
    designer.walk(40.0);
    assert_eq!(designer.state().room, None);
}

#[test]
fn every_room_of_the_sample_can_be_walked_to() {
    assert_eq!(Designer::correct().roam(), [].into());
}

#[test]
fn the_real_levels_raise_no_alarm_and_can_be_walked() {
    for (name, counts) in [("panda_cells.glb", (11, 12, 11)), ("lportal_boxrooms.glb", (16, 16, 89))] {
        let Some(sources) = real_level(name) else { continue };
        let mut designer = Designer::on(open_level(&sources, &mut |_| {}).unwrap());
        let found = designer.state().counts;
        assert_eq!(((found.rooms.1, found.portals.1, found.objects.1), designer.problems()), (counts, vec![]));
        assert!(designer.level().check(&RoomSettings::default(), |_| {}).unwrap().mis_culls.is_empty());
        assert_eq!(designer.roam(), [].into(), "{name}");
    }
}

#[test]
fn a_drag_snaps_by_steps_and_to_a_neighbour_and_is_one_undo_step() {
    let mut designer = Designer::faulty();
    designer.select_room("kitchen");
    designer.send(Action::Frame);
    designer.act(RoomsAction::SetTool { tool: RoomsTool::Resize });
    designer.act(RoomsAction::SetSnapping { settings: SnapSettings { step: 0.25, ..SnapSettings::default() } });
    let before = designer.placement();
    designer.drag(vec3(10.0, 1.8, 4.9), vec3(10.0, 1.8, 4.83));
    assert!((designer.placement().size.z - 7.0).abs() < 1e-4 && !designer.problems().contains(&"room-gap".into()));
    designer.drag(vec3(10.0, 1.8, 11.8), vec3(10.0, 1.8, 12.85));
    assert!((designer.placement().size.z - 8.0).abs() < 1e-4);

    designer.act(RoomsAction::SetTool { tool: RoomsTool::Move });
    let centre = designer.placement().position;
    designer.drag(centre, centre + vec3(0.0, 0.0, 2.55));
    assert!(designer.placement().position.distance(centre + Vec3::Z * 2.5) < 1e-4);
    for _ in 0..3 {
        designer.send(Action::Undo);
    }
    assert_eq!(designer.placement(), before);
}

#[test]
fn an_undo_during_a_drag_ends_the_drag() {
    let mut designer = Designer::correct();
    designer.select_room("kitchen");
    designer.send(Action::Frame);
    designer.act(RoomsAction::SetTool { tool: RoomsTool::Move });
    let before = designer.0.document().work.clone();
    designer.edit(RoomsEdit::Rename { name: "scullery".into() });
    let centre = designer.placement().position;
    let [from, on, further] = [0.0, 1.0, 2.0].map(|metres| designer.pixel(centre + Vec3::Z * metres));

    designer.point(Phase::Down, from);
    designer.point(Phase::Move, on);
    assert_ne!(designer.placement().position, centre);
    for _ in 0..2 {
        designer.send(Action::Undo);
    }
    designer.point(Phase::Move, further);
    designer.point(Phase::Up, further);
    assert!(designer.0.document().work == before && designer.shared().redo.is_some());
}

#[test]
fn typed_values_turn_a_room_and_those_out_of_range_change_nothing() {
    let mut designer = Designer::correct();
    designer.select_room("store");
    let before = designer.placement();
    designer.edit(RoomsEdit::Place { placement: Placement { rotation: vec3(0.0, 90.0, 0.0), ..before } });
    assert!(designer.level().solid(6).bounds.size().distance(vec3(7.0, 4.2, 8.0)) < 1e-4);
    for placement in
        [Placement { size: vec3(0.0, 1.0, 1.0), ..before }, Placement { position: Vec3::splat(1e9), ..before }]
    {
        assert!(
            designer
                .0
                .act(Action::Workspace { action: RoomsAction::Edit { edit: RoomsEdit::Place { placement } } })
                .is_err()
        );
    }
    assert_eq!(designer.shared().version, 1);
}

#[test]
fn a_bare_level_is_roomed_with_clicks_and_opens_again_unchanged() {
    let mut designer = Designer::with(Work::default());
    assert!(designer.state().counts.objects.0 > 0);
    for floor in [vec3(12.0, 0.0, 6.6), vec3(16.5, 0.0, 8.6)] {
        designer.click(RoomsTool::Room, floor);
    }
    designer.edit(RoomsEdit::Rename { name: "Store".into() });
    let store = designer.placement();
    assert!(
        store.position.distance(vec3(18.0, 1.8, 8.225)) < 0.01
            && store.size.with_y(0.0).distance(vec3(8.0, 0.0, 6.85)) < 0.01,
        "{store:?}"
    );
    assert!(designer.problems().contains(&"missing-portal".into()));
    designer.click(RoomsTool::Portal, vec3(14.0, 0.0, 9.6));
    assert!(designer.placement().size.truncate().distance(Vec2::new(1.4, 2.4)) < 0.05, "{:?}", designer.placement());
    assert!(!designer.problems().contains(&"missing-portal".into()));

    let document = designer.0.document();
    let sources = Sources::single("Dungeon.glb", gltf::write(&DUNGEON.assets.scene));
    let glb = write_level(&sources, &document.assets.scene, &document.work).unwrap();
    let mut again = Designer::on(open_level(&Sources::single("again.glb", glb), &mut |_| {}).unwrap());
    again.select_room("Store");
    assert!(
        again.placement().position.distance(store.position) < 1e-4
            && again.placement().size.distance(store.size) < 1e-4
    );
    assert_eq!(
        (again.problems(), &again.layout().portals[0].ends),
        (designer.problems(), &designer.layout().portals[0].ends)
    );
}

#[test]
fn a_room_that_is_deleted_and_fitted_again_under_its_name_takes_its_portals_back() {
    let mut designer = Designer::correct();
    designer.select_room("store");
    designer.edit(RoomsEdit::Delete);
    assert!(designer.problems().contains(&"portal-unlinked".into()));
    designer.act(RoomsAction::SelectMatching { search: "STORE".into() });
    designer.edit(RoomsEdit::Fit { convex: false });
    designer.edit(RoomsEdit::Rename { name: "store".into() });
    assert_eq!(designer.problems(), [""; 0]);
}

#[test]
fn a_duplicate_stands_against_its_original() {
    let mut designer = Designer::correct();
    designer.select_room("crypt");
    designer.edit(RoomsEdit::Duplicate);
    assert_eq!(designer.layout().rooms.last().unwrap().name, "crypt 1");
    assert!(designer.placement().position.distance(vec3(48.0, 1.8, 12.5)) < 1e-4);
}

#[test]
fn an_object_that_is_dragged_out_of_its_room_leaves_it_under_either_kind_of_bound() {
    let mut levels = vec![(Designer::correct(), "Throne", "crypt", vec3(36.0, 1.0, 10.0))];
    let real = real_level("lportal_boxrooms.glb").map(|sources| open_level(&sources, &mut |_| {}).unwrap());
    levels.extend(real.map(|document| (Designer::on(document), "myroom_x0y0_Box", "myroom_x1y1", vec3(4.0, 0.0, 5.0))));
    for (mut designer, name, room, inside) in levels {
        let node = designer.0.document().assets.scene.nodes.iter().position(|node| node.name == name);
        designer.send(Action::Select { node });
        let first = designer.level().solid(0).bounds;
        for (position, rooms) in [(inside, format!("[{room:?}]")), (vec3(0.0, 0.0, -40.0), "[]".into())] {
            designer.edit(RoomsEdit::Place { placement: Placement { position, ..designer.placement() } });
            assert!(designer.why().starts_with(&format!("{name} in {rooms}")), "{}", designer.why());
            assert_eq!(designer.level().solid(0).bounds, first);
        }
    }
}

#[test]
fn in_a_real_level_of_derived_bounds_a_shrunken_bound_and_a_stray_portal_are_fixed() {
    let Some(sources) = real_level("lportal_boxrooms.glb") else { return };
    let mut document = open_level(&sources, &mut |_| {}).unwrap();
    let level = build_level(&document);
    let layout = &mut document.work.layout;
    let room = layout.rooms.iter().position(|room| room.name == "myroom_x1y1").unwrap();
    let bounds = level.solid(room).bounds;
    layout.rooms[room].bound = Bound::boxed(&[bounds.min, bounds.max - Vec3::Z * 1.7], glam::Quat::IDENTITY);
    let portal = layout.portals.iter_mut().find(|portal| portal.name == "myroom_x0y2*5-portal").unwrap();
    portal.transform.translation.z += 1.5;

    let mut designer = Designer::on(document);
    while let Some(problem) =
        designer.problems().first().and(designer.state().leads.iter().position(|lead| lead.fix.is_some()))
    {
        designer.act(RoomsAction::Edit { edit: RoomsEdit::Fix { problem } });
        assert!(designer.shared().version < 9);
    }
    // The rooms have no ceilings, which matters only to a bound that is authored.
    assert_eq!((designer.problems(), designer.state().counts.portals.1), (vec!["camera-escapes".into()], 16));
}

#[test]
fn a_result_from_before_an_edit_is_dropped() {
    let mut designer = Designer::correct();
    let results = [RoomsJob::Analyse { heat_map: false }, RoomsJob::Check].map(|job| designer.run(job));
    designer.select_room("store");
    designer.edit(RoomsEdit::Delete);
    for (ticket, result) in results {
        assert_eq!(designer.0.finish(ticket, result, 0.0), Ok(false));
    }
    assert!(!designer.state().analysed && designer.state().check.is_none());
}

#[test]
fn a_job_keeps_the_assets_and_makes_no_undo_step() {
    let mut designer = Designer::faulty();
    let (ticket, (document, output)) = designer.run(RoomsJob::Analyse { heat_map: false });
    assert_eq!(document.assets.scene.id(), DUNGEON.assets.scene.id());
    assert_eq!(document.assets.info.id(), DUNGEON.assets.info.id());
    assert_eq!(designer.0.finish(ticket, (document, output), 0.0), Ok(true));
    assert_eq!(designer.shared().undo, None);
}

#[test]
fn switching_the_heat_map_on_makes_another_analysis_due() {
    let mut designer = Designer::correct();
    let plain = designer.0.inputs(&RoomsJob::Analyse { heat_map: false });
    assert!(designer.0.due(0.0, true).is_some_and(|due| due.seconds > 0.0));
    designer.problems();
    assert_eq!(designer.0.due(0.0, false), None);

    designer.act(RoomsAction::SetDisplay { settings: DisplaySettings { heat_map: true, ..designer.state().display } });
    let due = designer.0.due(0.0, false).unwrap();
    assert_ne!(designer.0.inputs(&due.job), plain);
    designer.problems();
    assert!(designer.state().max_frust_ops.is_some() && designer.0.due(0.0, false).is_none());
}

#[test]
fn the_sample_offers_its_two_versions() {
    assert_eq!(Designer::faulty().state().variants, [("Sound", false), ("Faulty", true)]);
}

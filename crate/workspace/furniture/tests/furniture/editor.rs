//! A server owner in the sample house.

use std::sync::Arc;

use cullery_core::furniture::{ClientSettings, Reason};
use cullery_core::problem::Severity;
use cullery_document::{Workspace, transfer};
use cullery_editor::{Command, Phase, Pointer, Replace};
use cullery_formats::builds::Placement;
use cullery_formats::{SourceFile, Sources};
use cullery_furniture::document::{Document, Work};
use cullery_furniture::editor::{FurnitureAction, FurnitureEdit, FurnitureState, FurnitureTool, PieceDetails, Ticks};
use cullery_furniture::jobs::{AddFiles, Check, Job, Output, Simulation};
use cullery_furniture::{Furniture, files, sample};
use glam::{Vec2, Vec3, ivec3, vec3};

type Editor = cullery_editor::Editor<Furniture>;
type Action = cullery_editor::Action<FurnitureAction>;

const VIEWPORT: Vec2 = Vec2::new(1600.0, 900.0);
/// In the garden, with the low wall between there and the statue.
const BY_THE_WALL: [f32; 3] = [26.5, 1.0, 28.5];

struct Owner(Editor);

impl Owner {
    fn on(document: Document) -> Self {
        let mut owner = Self(Editor::new(document));
        owner.send(Action::Resize { size: VIEWPORT.into(), pixels: [160, 90] });
        owner
    }

    fn at(feet: [f32; 3]) -> Self {
        let mut owner = Self::on(sample::house());
        owner.act(FurnitureAction::Teleport { to: feet });
        owner.act(FurnitureAction::Step);
        owner
    }

    fn send(&mut self, action: Action) {
        self.0.act(action).expect("the action is valid");
        self.0.act(Action::EndGesture).expect("a gesture can always end");
    }

    fn act(&mut self, action: FurnitureAction) {
        self.send(Action::Workspace { action });
    }

    fn edit(&mut self, edit: FurnitureEdit) {
        self.act(FurnitureAction::Edit { edit });
    }

    fn state(&self) -> FurnitureState {
        self.0.describe().1
    }

    fn work(&self) -> &Work {
        &self.0.document().work
    }

    fn piece(&mut self, id: &str) -> PieceDetails {
        self.act(FurnitureAction::Select { piece: id.into(), add: false });
        self.state().piece.expect("it is selected")
    }

    fn ticks(&self) -> Ticks {
        self.0.workspace().ticks().clone()
    }

    fn click(&mut self, tool: FurnitureTool, point: Vec3) {
        self.act(FurnitureAction::SetTool { tool });
        let frame = self.0.frame();
        let clip = (frame.projection * frame.view).project_point3(point);
        let at = (Vec2::new(1.0 + clip.x, 1.0 - clip.y) * VIEWPORT / 2.0).into();
        for phase in [Phase::Down, Phase::Up] {
            let pointer = Pointer::mouse(phase, at);
            self.0.act(Action::Pointer(pointer)).expect("the click is valid");
        }
    }

    fn check_the_walk(&mut self) {
        let ticket = self.0.begin(Job::Check(Check { over_walk: true, ..Check::default() }), 0.0);
        let result = run(&ticket.job, self.0.document(), &Sources::default());
        assert_eq!(self.0.finish(ticket, result, 0.0), Ok(true));
    }

    fn codes(&self) -> Vec<String> {
        self.0.describe().0.problems.into_iter().map(|problem| problem.code).collect()
    }
}

fn run(job: &Job, document: &Document, sources: &Sources) -> (Document, Output) {
    Furniture::run(job, document.clone(), sources, &mut |_| {}).expect("the job succeeds")
}

/// The house's files with a table of two chairs, and the job that imports that table.
fn two_chairs() -> (Job, Sources) {
    let mut sources = files::sample_sources(&sample::house()).expect("the sample can be written");
    let bytes = b"id,item,x,y,z,yaw\na,chair,8,1,7,0\nb,chair,9,1,7,0\n".to_vec();
    sources.side_files.push(SourceFile { path: "a.csv".into(), bytes });
    (Job::AddFiles(AddFiles { placements: Some("a.csv".into()), ..AddFiles::default() }), sources)
}

#[test]
fn a_result_is_dropped_if_the_work_changed_while_its_job_ran() {
    let (job, sources) = two_chairs();
    let mut owner = Owner::at(BY_THE_WALL);
    let ticket = owner.0.begin(job, 0.0);
    let result = run(&ticket.job, owner.0.document(), &sources);
    owner.edit(FurnitureEdit::Interval { text: "5s".into() });
    assert_eq!(owner.0.finish(ticket, result, 0.0), Ok(false));
    assert!(owner.state().pieces > 2);
}

#[test]
fn placements_keep_both_assets_and_bring_the_player_to_the_first_pieces() {
    let (job, sources) = two_chairs();
    let work = Work { pieces: Arc::default(), ..sample::house().work };
    let mut owner = Owner::on(files::restore(&sources, work).unwrap());
    let before = owner.0.document().assets.clone();
    let ticket = owner.0.begin(job, 0.0);
    let sent = transfer::encode(&run(&ticket.job, owner.0.document(), &sources)).unwrap();
    assert_eq!(transfer::sent_assets(), [before.blocks.id(), before.catalogue.id()]);

    assert_eq!(owner.0.finish(ticket, transfer::decode(&sent).unwrap(), 0.0), Ok(true));
    assert_eq!(owner.state().pieces, 2);
    assert!(Vec3::from(owner.state().foot).distance(vec3(9.0, 1.0, 7.0)) < 3.0);
    owner.send(Action::Undo);
    assert_eq!(owner.state().pieces, 0);
}

#[test]
fn undo_counts_the_pieces_only_when_it_does_not_share_them() {
    let house = sample::house();
    let shared = Replace::work(house.work.clone());
    let copied = Replace::work(Work { pieces: Arc::new(house.work.pieces.to_vec()), ..house.work.clone() });
    assert_eq!(copied.bytes(&house) - shared.bytes(&house), size_of_val(house.work.pieces.as_slice()));
}

#[test]
fn a_hidden_piece_names_the_blocks_that_stop_its_rays() {
    let statue = Owner::at(BY_THE_WALL).piece("statue-1");
    assert_eq!((statue.reason, statue.shown, statue.rays.len()), (Some(Reason::Occluded), false, 7));
    assert!(statue.rays.iter().all(|ray| ray.ended_at.as_ref().is_some_and(|(name, _)| name == "mossy_stone_bricks")));
}

#[test]
fn the_clock_runs_twenty_ticks_a_second_until_it_is_paused() {
    let mut owner = Owner::at(BY_THE_WALL);
    let before = owner.ticks();
    owner.0.pulse(0.2);
    assert_eq!(owner.ticks(), before);
    owner.act(FurnitureAction::SetPaused { paused: false });
    assert!(!owner.0.pulse(0.2), "a still player needs no new frame");
    let after = owner.ticks();
    assert_eq!(
        (after.now - before.now, after.sent, after.costs.back().map(|cost| cost.rays)),
        (4, before.sent, Some(0))
    );
}

#[test]
fn a_broken_block_lets_a_ray_through_once_the_verdict_expires_and_undo_brings_it_back() {
    let mut owner = Owner::at(BY_THE_WALL);
    owner.click(FurnitureTool::Break, vec3(26.5, 3.0, 26.5));
    assert_eq!(owner.work().blocks[0].at, ivec3(26, 2, 26));
    owner.act(FurnitureAction::Step);
    assert!(!owner.piece("statue-1").shown);
    for _ in 0..20 {
        owner.act(FurnitureAction::Step);
    }
    assert!(owner.piece("statue-1").shown);
    assert!(owner.ticks().packets.iter().any(|packet| &*packet.piece == "statue-1" && packet.view_range == 1.0));
    owner.send(Action::Undo);
    assert!(owner.work().blocks.is_empty());
}

#[test]
fn pieces_are_placed_scattered_moved_and_deleted_one_undo_step_each() {
    let mut owner = Owner::at(BY_THE_WALL);
    let start = owner.work().clone();
    owner.act(FurnitureAction::HoldItem { item: "stool".into() });
    owner.click(FurnitureTool::Place, vec3(21.3, 1.0, 26.6));
    let placed = owner.state().piece.unwrap();
    assert_eq!((placed.item.as_str(), placed.position), ("stool", [21.5, 1.0, 26.5]));
    owner.edit(FurnitureEdit::Place { position: [22.0, 1.0, 27.0], yaw: -45.0 });
    assert_eq!(owner.state().piece.map(|piece| (piece.position, piece.yaw)), Some(([22.0, 1.0, 27.0], 315.0)));
    owner.click(FurnitureTool::Scatter, vec3(33.5, 1.0, 15.5));
    assert_eq!((owner.state().selected, owner.state().pieces), (12, start.pieces.len() + 13));
    owner.edit(FurnitureEdit::Delete);
    assert_eq!(owner.state().pieces, start.pieces.len() + 1);
    for _ in 0..4 {
        owner.send(Action::Undo);
    }
    assert_eq!(*owner.work(), start);
}

#[test]
fn a_piece_of_an_unknown_item_is_not_taken_for_one_of_the_first() {
    let mut house = sample::house();
    let pieces = Arc::make_mut(&mut house.work.pieces);
    pieces[0].item = "chiar".into();
    pieces[1].item = "tabel".into();
    let id = pieces[0].id.to_string();
    let mut owner = Owner::on(house);
    owner.piece(&id);
    assert_eq!(owner.state().item, None);
    owner.act(FurnitureAction::SelectSameItem);
    assert_eq!((owner.state().selected, owner.state().piece.unwrap().id), (1, id));
}

#[test]
fn a_walk_is_recorded_and_checked_and_the_advice_removes_its_mis_culls() {
    let mut owner = Owner::at(BY_THE_WALL);
    owner.act(FurnitureAction::SetRecording { recording: true });
    for x in 25..29 {
        owner.act(FurnitureAction::Teleport { to: [x as f32 + 0.5, 1.0, 28.5] });
        owner.0.advance(0.05);
    }
    owner.act(FurnitureAction::SetRecording { recording: false });
    owner.check_the_walk();
    let check = owner.state().check.unwrap();
    assert_eq!(check.coverage.places, 4);
    assert!(
        check.mis_culls.iter().any(|each| &*each.piece == "statue-1") && owner.codes().contains(&"mis-cull".into())
    );

    for (plan, promised) in check.plans.iter().enumerate() {
        owner.edit(FurnitureEdit::Plan { plan });
        assert!(owner.state().check.unwrap().stale);
        owner.check_the_walk();
        let now = owner.state().check.unwrap().now;
        assert_eq!((now.hidden, now.mis_culls), (promised.hidden, promised.mis_culls));
        owner.send(Action::Undo);
        owner.check_the_walk();
    }
    assert!(check.plans.iter().any(|plan| plan.mis_culls == 0));
}

#[test]
fn thousands_of_pieces_with_no_size_are_one_problem_with_a_fix() {
    let mut house = sample::house();
    let rug = |number| Placement {
        id: format!("{number}").into(),
        item: "rug".into(),
        position: Vec3::ONE,
        yaw: 0.0,
        world: "".into(),
    };
    house.work.pieces = Arc::new((0..3000).map(rug).collect());
    let mut owner = Owner::on(house);
    assert_eq!((owner.codes(), owner.state().reasons), (vec!["no-size".into()], vec![(Reason::NoSize, 3000)]));
    assert!(owner.0.describe().0.problems[0].message.contains("never culled (3,000 pieces)"));
    owner.edit(FurnitureEdit::Fix { problem: 0 });
    assert_eq!(owner.codes(), [""; 0]);
}

#[test]
fn a_second_player_in_another_world_has_other_verdicts() {
    let mut owner = Owner::at(BY_THE_WALL);
    owner.act(FurnitureAction::AddPlayer);
    owner.act(FurnitureAction::SetWorld { world: "world_nether".into() });
    owner.act(FurnitureAction::Step);
    let state = owner.state();
    assert!(state.reasons.contains(&(Reason::OtherWorld, state.pieces - 3)));
    assert!(state.players[0].hidden > 100 && state.players[1].hidden <= 3);
}

#[test]
fn a_setting_that_cannot_be_read_is_refused_and_changes_nothing() {
    let mut owner = Owner::at(BY_THE_WALL);
    for edit in [FurnitureEdit::Interval { text: "soon".into() }, FurnitureEdit::Distance { text: "64..0".into() }] {
        assert!(owner.0.act(Action::Workspace { action: FurnitureAction::Edit { edit } }).is_err());
    }
    owner.edit(FurnitureEdit::Interval { text: "60s".into() });
    assert_eq!((owner.state().interval, owner.state().distance), ("1m".into(), "0..64".into()));
}

#[test]
fn another_build_says_that_its_items_are_the_samples() {
    let sample = sample::house();
    let mut sources = files::sample_sources(&sample).unwrap();
    let borrows = |sources: &_| {
        files::restore(sources, sample.work.clone()).unwrap().notices.iter().any(|notice| notice.code == "sample-items")
    };
    assert!(!borrows(&sources));
    sources.model.path = "Castle.schem".into();
    assert!(borrows(&sources));
}

#[test]
fn the_client_leaves_out_what_is_beyond_its_view_range() {
    let mut owner = Owner::at([26.5, 1.0, 75.0]);
    owner.act(FurnitureAction::SetClient { settings: ClientSettings { enabled: true, ..Default::default() } });
    let far_sighted = owner.state().left_out;
    let settings = ClientSettings { enabled: true, entity_distance_scaling: 0.5, ..Default::default() };
    owner.act(FurnitureAction::SetClient { settings });
    assert!(owner.state().left_out > far_sighted);
}

#[test]
fn the_slice_follows_a_player_who_is_aimed_upstairs() {
    let mut owner = Owner::at(BY_THE_WALL);
    let before = owner.state().slice;
    owner.send(Action::Aim { aim: [[26.5, 7.6, 28.5], [20.0, 7.6, 20.0]], player: true });
    assert!(before.is_some() && owner.state().slice > before);
}

#[test]
fn the_command_finds_no_mis_cull_beyond_the_tracking_range() {
    let mis_culls = |tracking_range: f32| {
        let mut house = sample::house();
        let work = &mut house.work;
        Arc::make_mut(&mut work.pieces).retain(|piece| piece.item.contains("statue"));
        work.settings.nearest = 2.0;
        work.settings.tracking_range = tracking_range;
        let (house, findings) = run(&Job::Check(Check::default()), &house, &Sources::default());
        let report = Simulation::new(house, Vec3::ZERO, "").report(findings.as_ref());
        report.problems.iter().filter(|problem| problem.severity == Severity::Error).count()
    };
    assert_eq!([mis_culls(128.0), mis_culls(1.0)], [1, 0]);
}

#[test]
fn a_hidden_piece_still_stops_the_player() {
    let mut owner = Owner::at(BY_THE_WALL);
    let statue = owner.work().pieces.iter().find(|piece| &*piece.item == "statue").unwrap().clone();
    owner.act(FurnitureAction::SetPaused { paused: true });
    owner.act(FurnitureAction::SetWalking { walking: true });
    let eye = statue.position + vec3(1.2, 1.62, 0.0);
    owner.send(Action::Aim { aim: [eye.into(), (eye - Vec3::X).into()], player: true });
    owner.send(Action::Fly { velocity: [0.0, 0.0, 1.0] });
    for _ in 0..20 {
        owner.0.advance(0.05);
    }
    assert!((0.75..1.0).contains(&(owner.state().foot[0] - statue.position.x)), "{:?}", owner.state().foot);
    assert!(owner.state().players[0].hidden > 0 && owner.piece(&statue.id).reason == Some(Reason::Occluded));
}

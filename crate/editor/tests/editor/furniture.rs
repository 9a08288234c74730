//! A server owner in the sample house.

use std::sync::Arc;

use cullery_core::furniture::{ClientSettings, Reason};
use cullery_core::problem::Severity;
use cullery_document::Document;
use cullery_document::furniture::{FurnitureSection, Placed, Visit};
use cullery_editor::*;
use glam::{Vec2, Vec3, ivec3, vec3};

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
        let mut owner = Self::on(cullery_samples::house());
        owner.act(FurnitureAction::Teleport { to: feet });
        owner.act(FurnitureAction::Step);
        owner
    }

    fn send(&mut self, action: Action) {
        self.0.act(action).expect("the action is valid");
        self.0.act(Action::EndGesture).expect("a gesture can always end");
    }

    fn act(&mut self, action: FurnitureAction) {
        self.send(Action::Furniture { action });
    }

    fn edit(&mut self, edit: FurnitureEdit) {
        self.act(FurnitureAction::Edit { edit });
    }

    fn state(&self) -> FurnitureState {
        self.0.state().furniture.expect("it is a build")
    }

    fn section(&self) -> &FurnitureSection {
        self.0.document().work.furniture.as_ref().expect("it is a build")
    }

    fn piece(&mut self, id: &str) -> PieceDetails {
        self.act(FurnitureAction::Select { piece: id.into(), add: false });
        self.state().piece.expect("it is selected")
    }

    fn ticks(&mut self) -> Ticks {
        self.0.with(|furniture: &mut Furniture, _| furniture.ticks().clone()).expect("it is a build")
    }

    fn click(&mut self, tool: FurnitureTool, point: Vec3) {
        self.act(FurnitureAction::SetTool { tool });
        let frame = self.0.frame();
        let clip = (frame.projection * frame.view).project_point3(point);
        let at = (Vec2::new(1.0 + clip.x, 1.0 - clip.y) * VIEWPORT / 2.0).into();
        for phase in [Phase::Down, Phase::Up] {
            let pointer = Pointer { phase, id: 1, at, button: Button::Primary, touch: false, shift: false, alt: false };
            self.0.act(Action::Pointer(pointer)).expect("the click is valid");
        }
    }

    fn check_the_walk(&mut self) {
        let run = |furniture: &mut Furniture, context: &mut Context| {
            let job = furniture.begin_check(context, true);
            let findings = job.run(context.document(), |_| {}).expect("it is a build");
            furniture.finish_check(context, job, &findings)
        };
        assert!(self.0.with(run).expect("it is a build"));
    }

    fn codes(&self) -> Vec<String> {
        self.0.state().problems.into_iter().map(|problem| problem.code).collect()
    }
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
    assert_eq!(owner.section().blocks[0].at, ivec3(26, 2, 26));
    owner.act(FurnitureAction::Step);
    assert!(!owner.piece("statue-1").shown);
    (0..20).for_each(|_| owner.act(FurnitureAction::Step));
    assert!(owner.piece("statue-1").shown);
    assert!(owner.ticks().packets.iter().any(|packet| &*packet.piece == "statue-1" && packet.view_range == 1.0));
    owner.send(Action::Undo);
    assert!(owner.section().blocks.is_empty());
}

#[test]
fn pieces_are_placed_scattered_moved_and_deleted_one_undo_step_each() {
    let mut owner = Owner::at(BY_THE_WALL);
    let start = owner.section().clone();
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
    (0..4).for_each(|_| owner.send(Action::Undo));
    assert_eq!(*owner.section(), start);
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
    let mut house = cullery_samples::house();
    let rug = |number| Placed {
        id: format!("{number}").into(),
        item: "rug".into(),
        position: Vec3::ONE,
        yaw: 0.0,
        world: "".into(),
    };
    house.work.furniture.as_mut().unwrap().pieces = Arc::new((0..3000).map(rug).collect());
    let mut owner = Owner::on(house);
    assert_eq!((owner.codes(), owner.state().reasons), (vec!["no-size".into()], vec![(Reason::NoSize, 3000)]));
    assert!(owner.0.state().problems[0].message.contains("never culled (3000 pieces)"));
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
        assert!(owner.0.act(Action::Furniture { action: FurnitureAction::Edit { edit } }).is_err());
    }
    owner.edit(FurnitureEdit::Interval { text: "60s".into() });
    assert_eq!((owner.state().interval, owner.state().distance), ("1m".into(), "0..64".into()));
}

#[test]
fn another_build_says_that_its_items_are_the_samples() {
    let sample = cullery_samples::house();
    let mut sources = cullery_formats::venue::sources_of_sample(&sample).unwrap();
    let bundles = sample.work.furniture.unwrap().bundles;
    let borrows = |sources: &_| {
        cullery_formats::venue::reopen(sources, &bundles)
            .unwrap()
            .notices
            .iter()
            .any(|notice| notice.code == "sample-items")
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
        let mut house = cullery_samples::house();
        let section = house.work.furniture.as_mut().unwrap();
        Arc::make_mut(&mut section.pieces).retain(|piece| piece.item.contains("statue"));
        section.settings.nearest = 2.0;
        section.settings.tracking_range = tracking_range;
        let report = Visit::new(house, Vec3::ZERO, "").unwrap().report(Some(Default::default()), |_| {}).unwrap();
        report.problems.iter().filter(|problem| problem.severity == Severity::Error).count()
    };
    assert_eq!([mis_culls(128.0), mis_culls(1.0)], [1, 0]);
}

#[test]
fn a_hidden_piece_still_stops_the_player() {
    let mut owner = Owner::at(BY_THE_WALL);
    let statue = owner.section().pieces.iter().find(|piece| &*piece.item == "statue").unwrap().clone();
    owner.act(FurnitureAction::SetPaused { paused: true });
    owner.act(FurnitureAction::SetWalking { walking: true });
    let eye = statue.position + vec3(1.2, 1.62, 0.0);
    owner.send(Action::Aim { aim: [eye.into(), (eye - Vec3::X).into()], player: true });
    owner.send(Action::Fly { velocity: [0.0, 0.0, 1.0] });
    (0..20).for_each(|_| _ = owner.0.advance(0.05));
    assert!((0.75..1.0).contains(&(owner.state().foot[0] - statue.position.x)), "{:?}", owner.state().foot);
    assert!(owner.state().players[0].hidden > 0 && owner.piece(&statue.id).reason == Some(Reason::Occluded));
}

//! Walking a level and reading its problems.

use std::collections::BTreeSet;

use cullery_core::rooms::*;
use cullery_editor::Action;
use cullery_rooms::editor::*;
use cullery_rooms::files::open_level;
use glam::vec3;

use crate::designer::{Designer, real_level};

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
fn the_sample_offers_its_two_versions() {
    assert_eq!(Designer::faulty().state().variants, [("Correct", false), ("Faulty", true)]);
}

#[test]
fn revealing_an_empty_selection_leaves_the_camera() {
    let mut designer = Designer::correct();
    designer.act(RoomsAction::SetFrozen { frozen: true });
    designer.send(Action::Zoom { factor: 0.3 });
    let point = vec3(20.0, 0.0, 3.0);
    let before = designer.pixel(point);
    designer.send(Action::Reveal);
    assert_eq!(designer.pixel(point), before);
}

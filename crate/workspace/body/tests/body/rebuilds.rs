use cullery_body::document::*;
use cullery_body::editor::*;
use cullery_body::files::masks::Imported;
use cullery_body::jobs::{Job, Output};
use cullery_editor::*;
use cullery_formats::Sources;

use crate::user::{BODY, JACKET, SHIRT, User, auto_job};

fn masked() -> User {
    let mut user = User::new();
    user.auto();
    user
}

fn shift(user: &mut User, weight: f32) {
    user.body(BodyAction::SetMorph { name: "Shift".into(), weight: Some(weight) });
}

/// In whole milliseconds.
fn wait(user: &mut User, now: f64) -> Option<u32> {
    user.editor.due(now, false).map(|due| (due.seconds * 1000.0).round() as u32)
}

fn rebuild(user: &mut User, now: f64) {
    let pending = user.start(auto_job(true), &Sources::default(), now);
    assert!(user.finish(pending, now + 0.012));
}

#[test]
fn nothing_runs_before_auto_has_nor_for_what_needs_no_run() {
    let mut user = User::new();
    shift(&mut user, 0.5);
    assert_eq!(wait(&mut user, 1.0), None);
    user.auto();
    user.wardrobe(OutfitChange::Wear { node: SHIRT, worn: false });
    assert_eq!(wait(&mut user, 2.0), None);
}

#[test]
fn an_equipment_change_rebuilds_once_it_has_settled_unless_that_is_off() {
    let mut user = masked();
    user.set_auto(|auto| auto.rebuild.rebuild_debounce_seconds = 0.3);
    user.change_item(JACKET, |item| item.layer = 4);
    assert_eq!([wait(&mut user, 1.0), wait(&mut user, 1.2)], [Some(300), Some(100)]);
    user.change_item(JACKET, |item| item.layer = 5);
    assert_eq!([wait(&mut user, 1.25), wait(&mut user, 1.6)], [Some(300), Some(0)]);

    user.set_auto(|auto| auto.rebuild.auto_rebuild_on_equipment_changed = false);
    assert!(wait(&mut user, 2.0).is_none() && user.has_problem("auto-stale"));
}

#[test]
fn a_morph_change_is_noticed_at_the_next_poll_unless_that_is_off() {
    let mut user = masked();
    shift(&mut user, 0.5);
    assert_eq!(wait(&mut user, 1.05), Some(150 + 50));
    user.set_auto(|auto| auto.rebuild.body_blendshape_poll_interval = 2.0);
    assert_eq!(wait(&mut user, 1.05), Some(950 + 50));
    user.set_auto(|auto| auto.rebuild.auto_rebuild_on_body_blendshape_changes = false);
    assert_eq!(wait(&mut user, 1.05), None);
}

#[test]
fn a_rebuild_is_undone_and_redone_with_its_cause() {
    let mut user = masked();
    let before = user.hidden(BODY);
    shift(&mut user, 1.0);
    rebuild(&mut user, 1.0);
    assert!(!user.hides([0.75, 0.25]) && !user.has_problem("auto-stale"));
    user.act(Action::Undo);
    assert_eq!((user.hidden(BODY), wait(&mut user, 2.0), user.shared().redo), (before, None, Some("morph")));
    user.act(Action::Redo);
    assert!(!user.hides([0.75, 0.25]) && wait(&mut user, 3.0).is_none());
}

#[test]
fn a_cancelled_rebuild_is_not_started_again() {
    let mut user = masked();
    shift(&mut user, 1.0);
    user.editor.begin(auto_job(true), 1.0);
    assert_eq!(wait(&mut user, 9.0), None);
}

#[test]
fn continuous_probes_follow_the_pose_on_screen_at_their_interval() {
    let mut user = masked();
    user.body(BodyAction::Seek { time: 2.0 });
    assert_eq!(wait(&mut user, 5.0), None);
    user.set_auto(|auto| {
        auto.rebuild.auto_rebuild_continuously = true;
        auto.rebuild.continuous_rebuild_interval = 1.0;
    });
    assert_eq!(wait(&mut user, 5.0), Some(0));
    rebuild(&mut user, 5.0);
    assert!(!user.hides([0.75, 0.25]) && wait(&mut user, 5.1).is_none());
    user.body(BodyAction::Seek { time: 0.0 });
    assert_eq!([wait(&mut user, 5.25), user.editor.due(9.0, true).map(|_| 0)], [Some(750), None]);
}

#[test]
fn diagnostics_say_why_it_ran_and_what_it_found() {
    let mut user = masked();
    shift(&mut user, 0.1);
    rebuild(&mut user, 1.0);
    assert!(user.state().diagnostics.is_empty());
    user.set_auto(|auto| auto.rebuild.log_diagnostics = true);
    let lines = user.state().diagnostics;
    assert_eq!(lines[0], "Probes ran since a morph changed, in 12 ms.");
    assert!(lines.len() == 4 && lines[1].starts_with("Shirt hides 2"), "{lines:?}");
}

#[test]
fn a_rebuild_under_way_gives_way_to_clear() {
    let mut user = masked();
    shift(&mut user, 0.1);
    let pending = user.start(auto_job(true), &Sources::default(), 1.0);
    user.body(BodyAction::Reshape { how: Reshape::Clear });
    assert_eq!((user.finish(pending, 2.0), user.hidden(BODY).len()), (false, 0));
}

#[test]
fn a_rebuild_that_went_stale_runs_again_when_its_cause_is_redone() {
    let mut user = masked();
    shift(&mut user, 1.0);
    let pending = user.start(auto_job(true), &Sources::default(), 1.0);
    user.act(Action::Undo);
    assert!(!user.finish(pending, 2.0) && wait(&mut user, 2.0).is_none());
    user.act(Action::Redo);
    assert!(wait(&mut user, 3.0).is_some());
}

#[test]
fn imported_masks_are_not_rebuilt_until_auto_is_pressed_and_say_when_they_are_stale() {
    let mut user = masked();
    let outfit = user.editor.document().work.outfit.clone();
    let pairs = vec![cullery_core::body::Pair { garment: JACKET, target: BODY }];
    let imported = Imported { pairs, masks: Default::default(), outfit, problems: Vec::new() };
    let ticket = user.editor.begin(Job::ImportMasks { paths: Vec::new(), garment: None, target: None }, 1.0);
    let result = (user.editor.document().clone(), Output::Imported(imported));
    assert_eq!(user.editor.finish(ticket, result, 1.0), Ok(true));
    assert!(!user.has_problem("imported-stale"));
    user.change_item(JACKET, |item| item.layer = 5);
    assert_eq!((wait(&mut user, 2.0), user.has_problem("imported-stale")), (None, true));

    user.auto();
    user.change_item(JACKET, |item| item.layer = 6);
    assert_eq!((wait(&mut user, 3.0).is_some(), user.has_problem("imported-stale")), (true, false));
}

#[test]
fn a_keep_mark_holds_under_a_garment_that_comes_later() {
    let mut user = User::new();
    user.change_item(JACKET, |item| item.role = cullery_core::body::Role::Other);
    user.auto();
    user.body(BodyAction::SetTool { tool: Tool::Keep });
    user.click([0.75, 0.25]);
    user.change_item(JACKET, |item| item.role = cullery_core::body::Role::Garment);
    rebuild(&mut user, 1.0);
    user.wardrobe(OutfitChange::Wear { node: SHIRT, worn: false });
    assert!(user.hides([0.75, 0.1]) && !user.hides([0.75, 0.25]));
}

//! What the editor tells: reasons, findings, problems and hints.

use cullery_body::document::*;
use cullery_body::editor::*;
use cullery_body::jobs::{Job, Output};
use cullery_core::body::{FindingKind, MaskProblem, Mode, Role};
use cullery_formats::Sources;

use crate::user::{BODY, JACKET, SHIRT, User, VIEWPORT};

#[test]
fn a_click_says_which_garment_hid_a_triangle_and_why() {
    let mut user = User::with_brush();
    user.auto();
    user.click([0.25, 0.75]);
    user.body(BodyAction::SetTool { tool: Tool::Erase });
    user.click([0.25, 0.11]);
    user.body(BodyAction::SetTool { tool: Tool::Select });
    user.change_item(JACKET, |item| item.mode = Mode::None);

    let mut ask = |point| {
        user.click(point);
        let answer = user.state().explanation.unwrap();
        let gap = |gap: f32| (gap * 1000.0).round() as i32;
        (
            answer.hidden,
            answer.verdicts.into_iter().map(|each| (each.garment, each.reason, each.gap.map(gap))).collect::<Vec<_>>(),
        )
    };
    let shirt = || "Shirt".to_owned();
    let jacket = || "Jacket".to_owned();
    assert_eq!(
        ask([0.75, 0.25]),
        (true, vec![(shirt(), Cover::Covered, Some(10)), (jacket(), Cover::NoCulling, Some(20))])
    );
    assert_eq!(ask([0.25, 0.75]), (true, vec![(shirt(), Cover::Painted, None)]));
    assert_eq!(ask([0.25, 0.11]), (false, vec![(shirt(), Cover::Kept, Some(10))]));
}

#[test]
fn the_check_finds_a_painted_hole_goes_to_it_and_fixes_it() {
    let mut user = User::with_brush();
    user.set_auto(|auto| auto.sweep.looks = 40);
    user.click([0.25, 0.75]);
    let pending = user.start(Job::Check, &Sources::default(), 0.0);
    let Output::Checked(report) = &pending.result.1 else { panic!("it is a check") };
    let MaskProblem { moment, to_eye, .. } = report.problems().next().unwrap().clone();
    assert!(user.finish(pending, 0.0));
    let findings = user.state().findings.unwrap();
    assert_eq!(
        (findings.list[0].kind, findings.image_size.is_some(), findings.stale),
        (FindingKind::Changed, true, false)
    );

    user.body(BodyAction::ShowFinding { index: 0 });
    assert_eq!(
        (user.state().clip, user.editor.workspace().time(), user.state().view),
        (moment.clip, moment.time, View::Result)
    );
    assert!(user.editor.frame().view.inverse().z_axis.truncate().distance(to_eye) < 1e-3);
    assert!(user.pixel([0.25 + moment.time / 4.0, 0.75]).distance([VIEWPORT / 2.0; 2].into()) < 30.0);

    user.body(BodyAction::FixFinding { index: 0 });
    let findings = user.state().findings.unwrap();
    assert!(user.hidden(BODY).is_empty() && findings.list[0].is_fixed && findings.stale);
}

#[test]
fn the_hint_says_why_nothing_is_painted() {
    let hint_after = |arrange: fn(&mut User)| {
        let mut user = User::with_brush();
        arrange(&mut user);
        user.click([0.75, 0.25]);
        assert!(user.editor.document().work.masks.iter().next().is_none());
        user.state().hint
    };
    assert!(hint_after(|user| user.body(BodyAction::SetView { view: View::Result })).contains("preview is on"));
    assert!(hint_after(|user| user.open_painter(Tab::Equipment, Some(SHIRT))).contains("no lower layer to paint on"));
    assert!(hint_after(|user| user.change_item(BODY, |item| item.role = Role::Other)).contains("no body"));
    assert!(hint_after(|user| user.wardrobe(OutfitChange::UseManualMasks { used: false })).contains("does not count"));
    let switched_off = hint_after(|user| {
        user.change_item(SHIRT, |item| item.mode = Mode::None);
        user.open_painter(Tab::Body, Some(SHIRT));
    });
    assert!(switched_off.contains("No Culling"));
}

#[test]
fn problems_come_and_go_with_their_causes() {
    let appears = |code, cause: fn(&mut User)| {
        let mut user = User::with_brush();
        user.click([0.75, 0.25]);
        let before = user.has_problem(code);
        cause(&mut user);
        assert_eq!([before, user.has_problem(code)], [false, true], "{code}");
    };
    appears("no-body", |user| user.change_item(BODY, |item| item.role = Role::Other));
    appears("empty-manual-mask", |user| user.change_item(JACKET, |item| item.mode = Mode::Manual));
    appears("brushwork-unused", |user| user.wardrobe(OutfitChange::UseManualMasks { used: false }));
    appears("no-layers", |user| user.change_item(SHIRT, |item| item.layer = 3));
    appears("nothing-covered", |user| {
        user.wardrobe(OutfitChange::SetUnit { metres_per_unit: 100.0 });
        user.auto();
    });
    appears("morphs-not-exported", |user| {
        user.body(BodyAction::SetMorph { name: "Shift".into(), weight: Some(0.2) });
        user.auto();
    });
}

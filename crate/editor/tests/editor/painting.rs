use cullery_editor::{Action, BodyAction, Phase, Tool, View};

use crate::user::{BODY, JACKET, SHIRT, User};

#[test]
fn a_dab_reaches_through_the_clothes_as_far_as_its_radius() {
    let mut user = User::with_brush();
    user.click([0.25, 0.25]);
    assert!(user.hides([0.25, 0.25]) && user.hides([0.27, 0.25]) && !user.hides([0.33, 0.25]));
    assert!(user.hidden(SHIRT).is_empty());
}

#[test]
fn a_fast_stroke_leaves_no_gaps_and_is_one_step() {
    let mut user = User::with_brush();
    user.drag([0.05, 0.71], [0.95, 0.71]);
    assert!((5..95).all(|centimetres| user.hides([centimetres as f32 / 100.0, 0.71])));
    user.act(Action::Undo);
    assert!(user.hidden(BODY).is_empty());
    assert_eq!((user.editor.state().undo, user.editor.state().redo), (None, Some("painting")));
}

#[test]
fn brushwork_survives_auto() {
    let mut user = User::with_brush();
    user.auto();
    assert!(user.hides([0.75, 0.25]) && !user.hides([0.25, 0.75]));
    user.click([0.25, 0.75]);
    user.shift = true;
    user.click([0.75, 0.25]);
    user.auto();
    assert!(!user.hides([0.75, 0.25]) && user.hides([0.25, 0.75]));
}

#[test]
fn paint_over_what_auto_hid_stays_when_auto_lets_go() {
    let mut user = User::with_brush();
    user.auto();
    user.click([0.25, 0.25]);
    user.start_auto();
    user.editor.finish_auto(&Default::default()).unwrap();
    assert!(user.hides([0.25, 0.25]) && !user.hides([0.25, 0.11]));
}

#[test]
fn paint_belongs_to_the_nearest_garment_or_the_one_chosen() {
    let mut user = User::with_brush();
    user.click([0.25, 0.25]);
    user.body(BodyAction::SetScope { target: None, garment: Some(JACKET) });
    user.click([0.75, 0.25]);
    user.change_item(SHIRT, |item| item.worn = false);
    assert!(!user.hides([0.25, 0.25]) && user.hides([0.75, 0.25]));
}

#[test]
fn a_lower_layer_is_painted_and_cleared_by_itself() {
    let mut user = User::with_brush();
    user.click([0.25, 0.25]);
    let skin = user.hidden(BODY);
    user.body(BodyAction::SetScope { target: Some(SHIRT), garment: None });
    user.click([0.75, 0.25]);
    assert!(!user.hidden(SHIRT).is_empty());
    user.body(BodyAction::Clear);
    assert!(user.hidden(SHIRT).is_empty());
    assert_eq!(user.hidden(BODY), skin);
}

#[test]
fn the_brush_meets_the_mesh_where_clips_and_morphs_put_it() {
    for pose in [Action::Seek { time: 2.0 }, Action::SetMorph { name: "Shift".into(), weight: Some(1.0) }] {
        let mut user = User::with_brush();
        user.act(pose);
        user.click([0.75, 0.75]);
        assert!(user.hides([0.25, 0.75]) && !user.hides([0.75, 0.75]));
    }
}

#[test]
fn the_result_suspends_painting_and_leaves_out_what_is_hidden() {
    let mut user = User::with_brush();
    user.click([0.25, 0.25]);
    let painted = user.hidden(BODY);
    user.body(BodyAction::SetView { view: View::Result });
    user.click([0.75, 0.75]);
    assert_eq!(user.editor.frame().draws[0].omit.map(|omitted| &**omitted), Some(&painted));
    user.body(BodyAction::SetView { view: View::Mask });
    user.click([0.75, 0.75]);
    assert!(user.hides([0.75, 0.75]));
}

#[test]
fn a_drag_beside_the_mesh_orbits_and_a_palm_does_not() {
    let mut user = User::with_brush();
    let view = user.editor.frame().view;
    let (pen, palm) = (user.pixel([0.5, 0.5]), user.pixel([-0.1, 0.5]));
    for (phase, id, at) in [(Phase::Down, 1, pen), (Phase::Down, 2, palm), (Phase::Move, 2, pen), (Phase::Up, 1, pen)] {
        user.pointer(phase, id, at);
    }
    assert_eq!(user.editor.frame().view, view);

    let painted = user.hidden(BODY);
    user.drag([-0.1, 0.5], [0.5, 0.75]);
    assert_ne!(user.editor.frame().view, view);
    assert_eq!(user.hidden(BODY), painted);
}

#[test]
fn the_disc_shows_only_with_a_brush_in_hand_and_keeps_to_its_range() {
    let mut user = User::with_brush();
    user.pointer(Phase::Move, 1, user.pixel([0.5, 0.5]));
    assert!(!user.editor.frame().lines.is_empty());
    user.body(BodyAction::ScaleBrush { factor: 1000.0 });
    assert_eq!(user.editor.state().body.brush.radius, 0.2);
    user.body(BodyAction::SetTool { tool: Tool::Select });
    assert!(user.editor.frame().lines.is_empty());
}

use cullery_body::document::*;
use cullery_body::editor::*;
use cullery_core::body::Role;
use cullery_editor::*;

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
    assert_eq!((user.shared().undo, user.shared().redo), (None, Some("painting")));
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
    let mut pending = user.start_auto();
    pending.result.1 = cullery_body::jobs::Output::Found(Default::default());
    assert!(user.finish(pending, 0.0));
    assert!(user.hides([0.25, 0.25]) && !user.hides([0.25, 0.11]));
}

#[test]
fn paint_belongs_to_the_nearest_garment_or_the_one_chosen() {
    let mut user = User::with_brush();
    user.click([0.25, 0.25]);
    user.open_painter(Tab::Body, Some(JACKET));
    user.click([0.75, 0.25]);
    user.change_item(SHIRT, |item| item.worn = false);
    assert!(!user.hides([0.25, 0.25]) && user.hides([0.75, 0.25]));
}

#[test]
fn a_lower_layer_is_painted_and_cleared_by_itself() {
    let mut user = User::with_brush();
    user.click([0.25, 0.25]);
    let skin = user.hidden(BODY);
    user.open_painter(Tab::Equipment, None);
    user.click([0.75, 0.25]);
    assert!(!user.hidden(SHIRT).is_empty());
    user.body(BodyAction::Reshape { how: Reshape::Clear });
    assert!(user.hidden(SHIRT).is_empty());
    assert_eq!(user.hidden(BODY), skin);
}

#[test]
fn the_brush_meets_the_mesh_where_clips_and_morphs_put_it() {
    for pose in [BodyAction::Seek { time: 2.0 }, BodyAction::SetMorph { name: "Shift".into(), weight: Some(1.0) }] {
        let mut user = User::with_brush();
        user.body(pose);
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
    let pen = user.pixel([0.5, 0.5]);
    let palm = user.pixel([-0.1, 0.5]);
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
    assert_eq!(user.state().painter.settings.radius, 0.2);
    user.body(BodyAction::SetTool { tool: Tool::Select });
    assert!(user.editor.frame().lines.is_empty());
}

#[test]
fn a_second_finger_turns_a_stroke_into_a_pinch() {
    let mut user = User::with_brush();
    user.touch = true;
    let view = user.editor.frame().view;
    let [a, b, c] = [0.4, 0.6, 0.9].map(|x| user.pixel([x, 0.75]));
    for (phase, id, at) in [(Phase::Down, 1, a), (Phase::Down, 2, b), (Phase::Move, 2, c)] {
        user.pointer(phase, id, at);
    }
    assert!(user.hidden(BODY).is_empty() && user.shared().redo.is_none() && user.editor.frame().view != view);
}

#[test]
fn mirrored_strokes_cover_the_other_side_in_any_pose_though_the_diagonals_differ() {
    for (symmetry, from, to) in
        [(Symmetry::Horizontal, [0.89, 0.61], [0.89, 0.91]), (Symmetry::Vertical, [0.11, 0.39], [0.11, 0.09])]
    {
        let mut user = User::with_brush();
        user.body(BodyAction::Seek { time: 1.0 });
        user.body(BodyAction::SetSymmetry { symmetry });
        user.drag([0.36, 0.61], [0.36, 0.91]);
        let hidden = user.hidden(BODY);
        for share in (0..=30).map(|step| step as f32 / 30.0) {
            let [column, row] = [from[0], from[1] + (to[1] - from[1]) * share].map(|metres| (metres * 50.0) as usize);
            assert!((0..2).all(|half| hidden.contains((row * 50 + column) * 2 + half)), "{symmetry:?} {share}");
        }
        assert!(!user.hides([0.5, 0.75]));
    }
}

#[test]
fn painting_through_reaches_every_surface_on_the_ray() {
    let mut user = User::with_brush();
    user.change_item(SHIRT, |item| item.role = cullery_core::body::Role::Body);
    user.set_painter(|painter| painter.radius = 0.004);
    user.click([0.25, 0.25]);
    assert!(!user.hidden(SHIRT).is_empty() && user.hidden(BODY).is_empty());
    user.set_painter(|painter| painter.paint_through = true);
    user.click([0.25, 0.25]);
    assert!(!user.hidden(BODY).is_empty());
}

#[test]
fn a_keep_mark_holds_against_a_later_auto_until_it_is_taken_away() {
    let mut user = User::new();
    user.body(BodyAction::SetTool { tool: Tool::Keep });
    user.click([0.75, 0.25]);
    user.auto();
    assert!(!user.hides([0.75, 0.25]) && user.hides([0.75, 0.11]));
    user.shift = true;
    user.click([0.75, 0.25]);
    assert!(user.hides([0.75, 0.25]));
}

#[test]
fn what_is_taken_off_can_still_be_painted_on_and_for() {
    let mut user = User::with_brush();
    for node in [SHIRT, JACKET] {
        user.wardrobe(OutfitChange::Wear { node, worn: false });
    }
    user.open_painter(Tab::Equipment, Some(JACKET));
    assert_eq!((user.state().painter.choices, user.editor.frame().draws.len()), (vec![SHIRT], 3));
    user.click([0.75, 0.25]);
    assert!(user.hidden(SHIRT).is_empty());
    user.wardrobe(OutfitChange::Wear { node: JACKET, worn: true });
    assert!(!user.hidden(SHIRT).is_empty());
}

#[test]
fn the_brush_follows_a_click_on_an_inner_garment() {
    let mut user = User::new();
    user.click([0.25, 0.25]);
    user.body(BodyAction::SetTool { tool: Tool::Paint });
    user.click([0.75, 0.25]);
    assert!(!user.hidden(SHIRT).is_empty() && user.hidden(BODY).is_empty());
}

#[test]
fn the_overlay_and_each_ghost_follow_their_switches() {
    let mut user = User::with_brush();
    user.auto();
    let opacities = |user: &User| -> Vec<_> {
        let opacity = |look| if let cullery_render::Shading::Ghost { color, .. } = look { color.w } else { 1.0 };
        user.editor.frame().draws.iter().map(|draw| opacity(draw.shading)).collect()
    };
    user.set_painter(|painter| {
        painter.ghost_opacity = 0.1;
        painter.occluder_opacity = 0.2;
        painter.target_opacity = 0.3;
    });
    assert_eq!(opacities(&user), [1.0, 0.1, 0.1]);
    user.set_painter(|painter| {
        painter.ghost_equipment = false;
        painter.ghost_target = true;
    });
    assert_eq!(opacities(&user), [1.0; 3]);
    user.open_painter(Tab::Equipment, Some(JACKET));
    assert_eq!(opacities(&user), [1.0, 0.3, 0.2]);

    assert!(!user.editor.frame().draws[SHIRT].overlays.is_empty());
    user.set_painter(|painter| {
        painter.ghost_occluder = false;
        painter.draw_mask_overlay = false;
    });
    assert!(opacities(&user)[JACKET] == 1.0 && user.editor.frame().draws[SHIRT].overlays.is_empty());
}

#[test]
fn the_target_narrows_the_brush_to_one_body_mesh_and_layer_zero_has_no_equipment_tab() {
    let mut user = User::with_brush();
    user.change_item(SHIRT, |item| item.role = Role::Body);
    user.body(BodyAction::OpenPainter { scope: Scope { target: Some(BODY), ..Scope::default() } });
    user.click([0.75, 0.25]);
    assert!(user.hides([0.75, 0.25]) && user.hidden(SHIRT).is_empty());

    user.change_item(JACKET, |item| item.layer = 0);
    user.open_painter(Tab::Equipment, Some(JACKET));
    assert_eq!(user.state().painter.scope.tab, Tab::Body);
}

#[test]
fn the_disc_is_green_to_paint_and_red_to_erase_and_the_ghosts_are_cyan_and_violet() {
    let mut user = User::with_brush();
    for (shift, strongest) in [(false, 1), (true, 0)] {
        user.shift = shift;
        user.pointer(Phase::Move, 1, user.pixel([0.25, 0.25]));
        assert_eq!(user.editor.frame().lines.last().unwrap().color.truncate().max_position(), strongest);
    }
    user.set_painter(|painter| painter.ghost_target = true);
    user.open_painter(Tab::Equipment, Some(JACKET));
    let strong = |node: usize| match user.editor.frame().draws[node].shading {
        cullery_render::Shading::Ghost { color, .. } => color.truncate().to_array().map(|part| part > 0.5),
        look => panic!("{look:?}"),
    };
    assert_eq!([strong(JACKET), strong(SHIRT)], [[false, true, true], [true, false, true]]);
}

#[test]
fn a_pen_paints_although_a_palm_has_landed_first() {
    let mut user = User::with_brush();
    let view = user.editor.frame().view;
    for palm in [[0.8, 0.3], [3.0, 3.0]].map(|point| user.pixel(point)) {
        let pen = user.pixel([0.4, 0.75]);
        let moved = palm + 30.0;
        let steps = [(Phase::Down, 1, palm), (Phase::Down, 2, pen), (Phase::Move, 1, moved), (Phase::Up, 2, pen)];
        for (phase, id, at) in steps.into_iter().chain([(Phase::Move, 1, palm), (Phase::Up, 1, palm)]) {
            user.touch = id == 1;
            user.pointer(phase, id, at);
        }
        assert!(user.hides([0.4, 0.75]) && !user.hides([0.8, 0.3]) && user.editor.frame().view == view);
        user.act(Action::Undo);
    }
}

#[test]
fn a_finger_that_rolls_still_taps_and_a_mouse_that_moves_as_far_drags() {
    for touch in [true, false] {
        let mut user = User::new();
        user.touch = touch;
        let at = user.pixel([0.5, 0.75]);
        for (phase, at) in [(Phase::Down, at), (Phase::Move, at + 5.0), (Phase::Move, at), (Phase::Up, at)] {
            user.pointer(phase, 1, at);
        }
        assert_eq!(user.state().explanation.is_some(), touch);
    }
}

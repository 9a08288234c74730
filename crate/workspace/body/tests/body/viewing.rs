use cullery_body::editor::{BodyAction, Tool};
use cullery_editor::{Action, Button, CameraMode, Phase, Pointer, ViewAxis};
use glam::{Vec2, Vec3, vec2};

use crate::user::{BODY, JACKET, SHIRT, User, VIEWPORT};

fn eye(user: &User) -> Vec3 {
    user.editor.frame().view.inverse().w_axis.truncate()
}

#[test]
fn a_click_selects_what_is_seen_there() {
    let mut user = User::new();
    for (point, node) in
        [([0.25, 0.75], Some(BODY)), ([0.25, 0.25], Some(SHIRT)), ([0.75, 0.25], Some(JACKET)), ([-0.1, 0.5], None)]
    {
        user.click(point);
        assert_eq!(user.state().selected, node);
    }
}

#[test]
fn framing_brings_the_selection_back_into_view() {
    let mut user = User::new();
    user.act(Action::Zoom { factor: 0.1 });
    user.act(Action::Select { node: Some(JACKET) });
    user.act(Action::Frame);
    let in_view = |point| (user.pixel(point) - VIEWPORT / 2.0).abs().max_element() < VIEWPORT / 2.0;
    assert!(in_view([0.5, 0.0]) && in_view([1.0, 0.5]) && !in_view([0.0, 1.0]));
}

#[test]
fn orbiting_keeps_the_target_and_flying_keeps_the_eye() {
    let mut user = User::new();
    let before = eye(&user);
    let centre = user.pixel([0.5, 0.5]);
    user.act(Action::Turn { x: 60.0, y: 20.0 });
    assert!(eye(&user).distance(before) > 0.5 && user.pixel([0.5, 0.5]).distance(centre) < 4.0);

    let before = eye(&user);
    user.act(Action::SetCamera { mode: CameraMode::Fly });
    user.act(Action::Turn { x: 60.0, y: 20.0 });
    assert!(eye(&user).distance(before) < 1e-4 && user.pixel([0.5, 0.5]).distance(centre) > 50.0);
}

#[test]
fn spreading_two_fingers_zooms_in() {
    let mut user = User::new();
    let width = |user: &User| user.pixel([0.4, 0.5]).distance(user.pixel([0.6, 0.5]));
    let before = width(&user);
    let middle = Vec2::splat(VIEWPORT / 2.0);
    for (phase, spread) in [(Phase::Down, 50.0), (Phase::Move, 100.0)] {
        user.pointer(phase, 1, middle - vec2(spread, 0.0));
        user.pointer(phase, 2, middle + vec2(spread, 0.0));
    }
    assert!((width(&user) / before - 2.0).abs() < 0.05);
}

#[test]
fn time_moves_only_while_playing_or_flying() {
    let mut user = User::new();
    assert!(!user.editor.advance(1.0));
    user.act(Action::SetPlaying { playing: true });
    assert!(user.editor.advance(2.5));
    assert_eq!(user.editor.workspace().time(), 0.5);
    user.body(BodyAction::SetTool { tool: Tool::Paint });
    assert!(!user.editor.advance(1.0));

    let before = eye(&user);
    user.act(Action::Fly { velocity: [0.0, 1.0, 0.0] });
    assert!(user.editor.advance(1.0) && eye(&user).y > before.y);
}

#[test]
fn revealing_moves_the_camera_only_for_what_is_out_of_view() {
    let mut user = User::new();
    let before = eye(&user);
    user.act(Action::Select { node: Some(JACKET) });
    user.act(Action::Reveal);
    assert_eq!(eye(&user), before);

    user.act(Action::SetCamera { mode: CameraMode::Fly });
    user.act(Action::Turn { x: 300.0, y: 0.0 });
    user.act(Action::Reveal);
    assert!((user.pixel([0.75, 0.25]) - VIEWPORT / 2.0).abs().max_element() < VIEWPORT / 4.0);
}

#[test]
fn the_drags_of_blender_and_maya_orbit_pan_and_zoom() {
    let outcome = |button, [shift, ctrl, alt]: [bool; 3]| {
        let mut user = User::new();
        let before = user.editor.cameras()[0];
        for (phase, at) in [(Phase::Down, [200.0, 200.0]), (Phase::Move, [240.0, 260.0])] {
            user.act(Action::Pointer(Pointer { phase, id: 1, at, button, touch: false, shift, alt, ctrl }));
        }
        let after = user.editor.cameras()[0];
        let [from, to] = [before, after].map(|[eye, target]| eye - target);
        match (before[1].distance(after[1]) > 1e-3, (from.length() - to.length()).abs() > 1e-3) {
            (true, _) => "pan",
            (_, true) => "zoom",
            _ if from.distance(to) > 1e-3 => "orbit",
            _ => "nothing",
        }
    };
    let blender = [[false; 3], [true, false, false], [false, true, false]].map(|keys| outcome(Button::Middle, keys));
    let maya = [Button::Primary, Button::Middle, Button::Secondary].map(|button| outcome(button, [false, false, true]));
    assert_eq!([blender, maya], [["orbit", "pan", "zoom"]; 2]);
}

#[test]
fn the_numpad_looks_along_the_axes() {
    let mut user = User::new();
    for (from, to_eye) in [(ViewAxis::Right, Vec3::X), (ViewAxis::Opposite, Vec3::NEG_X), (ViewAxis::Top, Vec3::Y)] {
        user.act(Action::Look { from });
        let [eye, target] = user.editor.cameras()[0];
        assert!((eye - target).normalize().distance(to_eye) < 0.02, "{from:?}");
    }
}

use cullery_body::editor::{BodyAction, Tool};
use cullery_editor::{Action, CameraMode, Phase};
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

use cullery_body::editor::{BodyAction, Reshape};
use cullery_editor::Action;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::user::{BODY, SHIRT, User};

fn morph(weight: f32) -> Action<BodyAction> {
    Action::Workspace { action: BodyAction::SetMorph { name: "Shift".into(), weight: Some(weight) } }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn undo_and_redo_pass_through_every_state(
        gestures in prop::collection::vec((0..7u8, 0..3usize, [0.1..0.9f32, 0.1..0.9f32]), 1..12),
    ) {
        let mut user = User::with_brush();
        let now = |user: &User| (user.shared().version, user.editor.document().work.clone());
        let mut states = vec![now(&user)];
        for (kind, node, point) in gestures {
            user.shift = kind == 2;
            match kind {
                0..=2 => user.drag([0.5, 0.5], point),
                3 => user.auto(),
                4 => user.body(BodyAction::Reshape { how: [Reshape::Clear, Reshape::Grow, Reshape::Invert][node] }),
                5 => user.change_item(node, |item| item.worn ^= true),
                _ => {
                    for action in [morph(point[0] / 9.0), morph(point[1] / 9.0), Action::EndGesture] {
                        user.act(action);
                    }
                }
            }
            states.push(now(&user));
        }
        states.dedup();
        for state in states.iter().rev().skip(1) {
            user.act(Action::Undo);
            prop_assert_eq!(&now(&user), state);
        }
        for state in &states[1..] {
            user.act(Action::Redo);
            prop_assert_eq!(&now(&user), state);
        }
    }
}

#[test]
fn an_invalid_edit_changes_nothing() {
    let mut user = User::new();
    let before = user.editor.describe();
    let mut settings = user.state().auto;
    settings.probes.vertex_coverage_hit_ratio = 2.0;
    for action in [Action::Workspace { action: BodyAction::SetAuto { settings } }, morph(f32::NAN)] {
        assert!(user.editor.act(action).is_err());
        assert_eq!(user.editor.describe(), before);
    }
}

#[test]
fn auto_is_dropped_only_if_its_own_inputs_have_changed() {
    let mut user = User::with_brush();
    let found = user.start_auto();
    user.change_item(SHIRT, |item| item.layer = 9);
    assert!(!user.finish(found, 0.0));
    assert!(user.hidden(BODY).is_empty());

    let found = user.start_auto();
    user.click([0.25, 0.75]);
    assert!(user.finish(found, 0.0));
    assert!(user.hides([0.25, 0.75]) && user.hides([0.25, 0.25]));
}

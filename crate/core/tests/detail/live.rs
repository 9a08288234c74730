//! Objects that change between frames, against a selector that is built anew for each.

use cullery_core::detail::*;
use cullery_core::geometry::{Camera, DepthRange, ViewVolume};
use cullery_core::math::Rng;
use glam::{Mat4, Vec3, vec3};

const GROUPS: [GroupKind; 3] = [GroupKind::Pile, GroupKind::Building, GroupKind::Formation];

#[test]
fn after_any_changes_the_states_are_those_of_a_new_selector() {
    let mut rng = Rng(9);
    let mut policy = Policy::default();
    policy.weights.hysteresis = 0.0;
    let situation = Situation::default();
    let camera = Camera::looking(Vec3::Y * 1.7, Vec3::NEG_Z);
    let mut live = LiveObjects::new(GROUPS.into(), DamageSettings::default());
    let mut subjects: Vec<Option<Subject>> = Vec::new();
    let mut seen = std::collections::BTreeSet::new();
    for _ in 0..600 {
        let group = rng.below(6);
        let distance = 4f32.powi(group as i32);
        let centre = vec3(rng.between(-1.0, 1.0), 0.0, -distance);
        let index = rng.below(subjects.len() + 1);
        match (rng.below(3), subjects.get_mut(index)) {
            (0, Some(slot @ Some(_))) => {
                *slot = None;
                assert_eq!([live.remove(index), live.remove(index)], [Some(()), None]);
            }
            (1, Some(Some(subject))) => {
                subject.centre +=
                    Vec3::Y * rng.between(-2.0, 2.0) + Vec3::Z * subject.centre.z * rng.between(-0.02, 0.02);
                live.move_to(index, subject.centre, None).expect("it is there");
            }
            _ => {
                let role = [DetailRole::Item, DetailRole::Piece, DetailRole::Unit, DetailRole::Ornament][rng.below(4)];
                let subject =
                    Subject { group: group.checked_sub(3), ..Subject::new(role, centre, rng.between(0.1, 2.0)) };
                let index = live.add(subject, Fate::Leave).expect("its group is known");
                subjects.resize(subjects.len().max(index + 1), None);
                assert!(subjects[index].replace(subject).is_none());
            }
        }
        let present: Vec<_> = subjects.iter().flatten().copied().collect();
        let group = |(index, kind)| Group::around(kind, present.iter().filter(|subject| subject.group == Some(index)));
        let mut fresh = LodSelector::new(&present, GROUPS.into_iter().enumerate().map(group).collect());
        fresh.update(&policy, &situation, &camera);
        let mut states = fresh.lod_states().iter().copied();
        let expected: Vec<_> =
            subjects.iter().map(|slot| slot.and_then(|_| states.next()).unwrap_or(LodState::Dropped)).collect();
        assert_eq!(live.update(&policy, &situation, &camera), expected);
        seen.extend(expected);
    }
    assert!(seen.len() >= 5 && seen.contains(&LodState::Merged), "{seen:?}");
}

#[test]
fn what_is_destroyed_is_dropped_until_it_respawns() {
    let mut live = LiveObjects::new(Vec::new(), DamageSettings::default());
    let gate =
        live.add(Subject::new(DetailRole::Piece, Vec3::NEG_Z * 4.0, 3.0), Fate::Respawn).expect("it has no group");
    assert_eq!(live.hit(gate, 100.0), Some(Condition::Destroyed));
    let story = [1.0, 3.0, 3.0, 9.0].map(|seconds| {
        live.advance(seconds);
        let camera = Camera::looking(Vec3::ZERO, Vec3::NEG_Z);
        (live.update(&Policy::default(), &Situation::default(), &camera)[gate], live.condition(gate))
    });
    let expected = [
        (LodState::Full, Condition::Destroyed),
        (LodState::Dropped, Condition::Invisible),
        (LodState::Dropped, Condition::Respawning),
        (LodState::Full, Condition::Whole),
    ];
    assert_eq!(story, expected.map(|(state, condition)| (state, Some(condition))));
}

#[test]
fn an_orthographic_view_goes_by_its_height_and_not_by_distance() {
    let subjects = [2.0, 900.0].map(|distance| Subject::new(DetailRole::Piece, Vec3::NEG_Z * distance, 1.0));
    let states = |half: f32| {
        let projection = glam::camera::rh::proj::opengl::orthographic(-half, half, -half, half, 0.1, 1000.0);
        let volume = ViewVolume::from_matrices(Mat4::IDENTITY, projection, DepthRange::default()).expect("a camera");
        let mut selector = LodSelector::new(&subjects, Vec::new());
        selector.update(&Policy::default(), &Situation::default(), volume);
        selector.lod_states().to_vec()
    };
    assert_eq!(states(2.0), [LodState::Full; 2]);
    assert!(states(300.0)[0] > LodState::Full && states(300.0)[0] == states(300.0)[1]);
}

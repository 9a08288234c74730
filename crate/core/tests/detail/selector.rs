use cullery_core::detail::DetailRole::*;
use cullery_core::detail::*;
use cullery_core::geometry::{Aabb, Camera, r2_point};
use cullery_core::glam::{Vec3, vec3};

fn from(eye: Vec3) -> Camera {
    Camera::looking(eye, -eye)
}

/// A situation that adds this bias to everything.
fn with_bias(bias: f32) -> Situation {
    Situation { bias: LodBias { frame_rate: bias, lag: 0.0 }, ..Situation::default() }
}

/// A house with a wall, a table, a sign, shelves and a pile of two bottles, and a cave with a chest.
fn village() -> LodSelector {
    let around = Aabb::around([Vec3::ZERO]).grown(3.0);
    let member = |role, group| Subject { group: Some(group), ..Subject::new(role, Vec3::ZERO, 2.0) };
    let subjects = [(Piece, 0), (Furniture, 0), (Ornament, 0), (Container, 0), (Item, 1), (Item, 1), (Furniture, 2)];
    let groups = vec![
        Group::new(GroupKind::Building, around),
        Group { parent: Some(0), ..Group::new(GroupKind::Pile, around) },
        Group::new(GroupKind::Cave, around),
    ];
    LodSelector::new(&subjects.map(|(role, group)| member(role, group)), groups)
}

fn lod_states(situation: &Situation, eye: Vec3) -> (Vec<LodState>, Vec<bool>) {
    let mut selector = village();
    selector.update(&Policy::default(), situation, &from(eye));
    (selector.lod_states().to_vec(), (0..3).map(|group| selector.draws_proxy(group)).collect())
}

#[test]
fn pieces_lose_polygons_then_become_blocks_then_merge_into_a_proxy() {
    use LodState::*;
    let at = |bias| lod_states(&with_bias(bias), Vec3::Z * 10.0);
    assert_eq!(at(0.0), (vec![Full; 7], vec![false; 3]));
    assert_eq!(at(2.0), (vec![Lod1, Lod2, Lod2, Lod2, Lod2, Lod2, Lod2], vec![false; 3]));
    assert_eq!(at(3.5), (vec![Lod3, Lod3, Dropped, Dropped, Merged, Merged, Merged], vec![false, true, true]));
    assert_eq!(at(5.0).0[..2], [Block, Block]);
    assert_eq!(at(6.0), (vec![Merged, Merged, Dropped, Dropped, Merged, Merged, Merged], vec![true, false, true]));
    assert!(Lod3.is_targetable() && ![Block, Merged, Dropped].iter().any(|lod_state| lod_state.is_targetable()));
}

#[test]
fn with_abstraction_off_only_polygons_and_minor_details_go() {
    use LodState::*;
    let client = ClientOptions { abstraction: false, ..Default::default() };
    let found = lod_states(&Situation { client, ..with_bias(20.0) }, Vec3::Z * 10.0);
    assert_eq!(found, (vec![Lod3, Lod3, Dropped, Dropped, Lod3, Lod3, Lod3], vec![false; 3]));
}

#[test]
fn the_building_around_the_eye_is_never_a_proxy() {
    assert_eq!(lod_states(&with_bias(6.0), Vec3::Z).0[0], LodState::Block);
}

#[test]
fn every_input_adds_bias_and_a_fight_adds_it_only_in_its_own_area() {
    let subjects = [0, 1].map(|area| Subject { area, ..Subject::new(Furniture, Vec3::ZERO, 0.5) });
    let biases = |situation: Situation, camera: Camera| {
        let mut selector = LodSelector::new(&subjects, Vec::new());
        let policy = Policy::default();
        selector.update(&policy, &situation, &camera);
        [0, 1].map(|object| selector.bias(object, &policy, &situation).total())
    };
    let peaceful = Situation::default;
    let near = from(Vec3::Z * 12.0);
    let activity = |conflict, crowd| Situation { areas: vec![AreaActivity { conflict, crowd }], ..peaceful() };
    let client = |quality| Situation { client: ClientOptions::default().at(quality), ..peaceful() };
    let rising = [
        vec![
            (peaceful(), near),
            (peaceful(), near.with_field(90.0, 1.0)),
            (peaceful(), from(Vec3::Z * 60.0)),
            (peaceful(), from(Vec3::Y * 60.0)),
        ],
        [Rank::Individual, Rank::Party, Rank::Army].map(|rank| (Situation { rank, ..peaceful() }, near)).into(),
        [PlayMode::Adventure, PlayMode::Rts].map(|mode| (Situation { mode, ..peaceful() }, near)).into(),
        [Quality::Ultra, Quality::High, Quality::Medium, Quality::Low].map(|each| (client(each), near)).into(),
        [Conflict::Peace, Conflict::Battle, Conflict::Siege, Conflict::War]
            .map(|each| (activity(each, 0), near))
            .into(),
        [0, 100, 900].map(|crowd| (activity(Conflict::Peace, crowd), near)).into(),
    ];
    for inputs in rising {
        let totals: Vec<_> = inputs.into_iter().map(|(situation, camera)| biases(situation, camera)[0]).collect();
        assert!(totals.is_sorted_by(|a, b| a < b), "{totals:?}");
    }
    assert_eq!(biases(activity(Conflict::War, 900), near)[1], biases(peaceful(), near)[1]);
}

#[test]
fn an_army_or_two_parties_make_a_fight() {
    use Rank::*;
    let attackers = [&[Individual, Individual, Party][..], &[Party, Party], &[Army, Party], &[Army, Army]];
    let found = attackers.map(|ranks| Conflict::of_attackers(ranks.iter().copied()));
    assert_eq!(found, [Conflict::Peace, Conflict::Battle, Conflict::Siege, Conflict::War]);
}

#[test]
fn a_camera_that_trembles_anywhere_switches_each_object_at_most_once() {
    for (along, bias) in (0..400).flat_map(|along| [(along, 0.0), (along, 4.0)]) {
        let eye = vec3(0.0, 0.6, 0.8) * 2.0 * 1.015f32.powi(along);
        let mut selector = village();
        let mut seen = vec![Vec::new(); 7];
        for frame in 0..100 {
            selector.update(&Policy::default(), &with_bias(bias), &from(eye * [0.99, 1.01][frame % 2]));
            for (object, seen) in seen.iter_mut().enumerate() {
                seen.push(selector.lod_states()[object]);
            }
        }
        for states in &mut seen {
            states.dedup();
        }
        assert!(seen.iter().all(|seen| seen.len() <= 2), "{eye}: {seen:?}");
    }
}

#[test]
fn lod_states_and_textures_agree_with_a_plain_sum() {
    let policy = Policy::default();
    let camera = from(vec3(0.0, 50.0, 20.0));
    let client = ClientOptions { geometry: -1.0, textures: 0.5, effects: 1.0, ..Default::default() };
    let situation = Situation {
        client,
        areas: vec![AreaActivity { conflict: Conflict::Battle, crowd: 160 }],
        ..Default::default()
    };
    let subject = |index: usize| {
        let centre = (r2_point(index) * 300.0).extend(0.0);
        Subject { area: index % 2, ..Subject::new(DetailRole::ALL[index % 9], centre, 0.1 + (index % 23) as f32) }
    };
    let subjects: Vec<_> = (0..5000).map(subject).collect();
    let mut selector = LodSelector::new(&subjects, Vec::new());
    selector.update(&policy, &situation, &camera);
    for (object, Subject { role, centre, radius, area, .. }) in subjects.into_iter().enumerate() {
        let fraction = radius / centre.distance(camera.eye) / 30f32.to_radians().tan();
        let shared = (0.1 / fraction).log2().max(0.0) + 0.75 + [1.5 + 0.5, 0.0][area];
        let LodThresholds { lods, block, dropped } = policy.ladders.of(role);
        let thresholds =
            [LodState::Lod1, LodState::Lod2, LodState::Lod3, LodState::Block, LodState::Dropped].into_iter();
        let thresholds = thresholds.zip(lods.into_iter().chain([block, dropped]));
        let within_rounding = [-0.01, 0.01].map(|error| {
            let bias = shared + error + if role == Effect { 1.0 } else { -1.0 };
            let reached =
                thresholds.clone().filter(|(_, threshold)| threshold.is_some_and(|threshold| bias >= threshold)).last();
            let textures = [TextureDetail::Full, TextureDetail::Reduced, TextureDetail::Basic];
            (
                reached.map_or(LodState::Full, |threshold| threshold.0),
                textures[(((shared + error + 0.5) / 2.0) as usize).min(2)],
            )
        });
        assert!(within_rounding.iter().any(|each| each.0 == selector.lod_states()[object]), "object {object}");
        assert!(within_rounding.iter().any(|each| each.1 == selector.textures(object)), "object {object}");
    }
}

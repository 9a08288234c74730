//! Random correct levels, at any angle and far from the origin.

use cullery_core::geometry::Camera;
use cullery_core::rooms::*;
use glam::{Affine3A, Quat, Vec2, Vec3, vec3};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::building::*;

const SIZE: [usize; 2] = [3, 3];

#[derive(Clone, Debug)]
pub struct Plan {
    pub doors: Vec<Door>,
    crates: Vec<[f32; 2]>,
    turn: f32,
    shift: [f32; 3],
}

/// The first door is always there, in the east wall of the first cell.
pub fn plans() -> impl Strategy<Value = Plan> {
    let walls = (0..3).flat_map(|z| (0..3).flat_map(move |x| [([x, z], true), ([x, z], false)]));
    let doors: Vec<_> = (walls.filter(|&([x, z], east)| if east { x < 2 } else { z < 2 }))
        .map(|(cell, east)| {
            let is_first = cell == [0, 0] && east;
            (-1.5f32..1.5, 0.7f32..2.5, prop::bool::weighted(0.2), prop::bool::weighted(0.8)).prop_map(
                move |(offset, width, is_window, is_there)| {
                    let heights = if is_window && !is_first { [0.6, 2.7] } else { [0.0, 2.4] };
                    (is_there || is_first).then_some(Door { cell, east, offset, width, heights })
                },
            )
        })
        .collect();
    (
        doors,
        prop::collection::vec([0.6f32..5.4, 0.6f32..5.4], 27),
        0f32..6.3,
        [-200f32..200.0, -20f32..20.0, -200f32..200.0],
    )
        .prop_map(|(doors, crates, turn, shift)| Plan {
            doors: doors.into_iter().flatten().collect(),
            crates,
            turn,
            shift,
        })
}

pub fn build(plan: &Plan) -> Building {
    let mut building = Building::new(SIZE, &plan.doors);
    for (index, [x, z]) in plan.crates.iter().enumerate() {
        building.add_crate("crate", middle([index % 3, index / 3 % 3]) + vec3(x - 3.0, 0.0, z - 3.0));
    }
    building.frame = Affine3A::from_rotation_translation(Quat::from_rotation_y(plan.turn), plan.shift.into());
    building
}

/// The nearest block along a ray in the building's own space, by slabs alone. Ties are all given.
fn truly_seen(building: &Building, origin: Vec3, direction: Vec3) -> Vec<usize> {
    let entries = building.blocks.iter().map(|block| {
        let [a, b] = [block.bounds.min, block.bounds.max].map(|corner| (corner - origin) / direction);
        let entry = a.min(b).max_element();
        let exit = a.max(b).min_element();
        if 0.0 < entry && entry <= exit { entry } else { f32::INFINITY }
    });
    let entries: Vec<_> = entries.collect();
    let nearest = entries.iter().copied().fold(f32::MAX, f32::min);
    (0..entries.len()).filter(|&block| entries[block] <= nearest + 1e-4).collect()
}

type Defect = fn(&mut Building, &Door);

const DEFECTS: [(&str, Defect); 11] = [
    ("pivot-outside", |it, _| it.add("beam", [vec3(-1.0, 2.0, 2.0), vec3(1.0, 2.2, 2.2)], vec3(-0.5, 2.1, 2.1))),
    ("left-out", |it, _| {
        it.push(0, Vec3::Y, -0.6);
        it.add("lamp", [vec3(2.9, 2.7, 2.9), vec3(3.1, 3.0, 3.1)], vec3(3.0, 2.9, 3.0));
    }),
    ("portal-unlinked", |it, _| it.layout.portals[0].ends[1] = End::Missing("cellar".into())),
    ("portal-detached", |it, _| it.layout.portals[0].transform.translation.x += 0.2),
    ("room-gap", |it, _| it.push(0, Vec3::X, -0.05)),
    ("room-overlap", |it, _| it.push(0, Vec3::X, 0.05)),
    ("bound-above-floor", |it, _| it.push(4, Vec3::NEG_Y, -0.2)),
    ("missing-portal", |it, _| _ = it.layout.portals.remove(0)),
    ("spans-rooms", |it, door| {
        it.add("gate", [door.centre() - 0.3, door.centre() + 0.3], door.centre() + Vec3::X * 0.1)
    }),
    ("camera-escapes", |it, _| it.push(4, Vec3::Y, -0.8)),
    ("portal-budget", |_, _| {}),
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(4), failure_persistence: None, max_shrink_iters: 0, ..Default::default() })]

    #[test]
    fn nothing_that_is_truly_visible_is_culled(
        plan in plans(),
        is_derived in any::<bool>(),
        shots in prop::collection::vec(([0f32..1.0, 0f32..1.0, 0f32..1.0], [-1f32..1.0, -0.5f32..0.5, -1f32..1.0]), 40),
    ) {
        let mut building = build(&plan);
        if is_derived {
            for room in &mut building.layout.rooms {
                room.bound = Bound::Derived;
            }
        }
        let level = building.level();
        let inverse = building.frame.inverse();
        let mut culled = 0;
        for (index, (at, toward)) in shots.into_iter().enumerate() {
            // Every other eye is in a doorway, within centimetres of its portal.
            let at = Vec3::from(at) * 2.0 - 1.0;
            let door = plan.doors[index % plan.doors.len()];
            let eye = match index % 2 {
                0 => middle([index % 3, index / 3 % 3]) + Vec3::Y * 1.7 + at * vec3(2.8, 1.1, 2.8),
                _ => door.centre() + at * (0.3 - door.normal() * 0.24),
            };
            let camera = Camera::looking(building.frame.transform_point3(eye), toward.into());
            let view = level.view(&camera);
            for pixel in (0..30).flat_map(|x| (0..17).map(move |y| Vec2::new(x as f32 / 14.5, y as f32 / 8.0) - 1.0)) {
                let seen = truly_seen(&building, eye, inverse.transform_vector3(camera.ray_direction(pixel)));
                prop_assert!(seen.is_empty() || seen.iter().any(|&block| view.draws(block)), "{} from {eye}", building.blocks[seen[0]].name);
            }
            let potential = level.potentially_visible(view.room);
            prop_assert!(view.rooms.iter().all(|&room| potential.contains(&Some(room))), "from {eye}");
            culled += level.view_without_rooms(&camera).drawn.len() - view.drawn.len();
        }
        prop_assert!(culled > 100);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4, rng_seed: RngSeed::Fixed(4), failure_persistence: None, max_shrink_iters: 0, ..Default::default() })]

    #[test]
    fn a_correct_level_is_clean_and_each_added_defect_is_reported(plan in plans()) {
        prop_assert_eq!(codes(&build(&plan).level()), [""; 0]);
        for (code, add_defect) in DEFECTS {
            let mut building = build(&plan);
            add_defect(&mut building, &plan.doors[0]);
            let found = building.level().problems(&RoomSettings { portal_budget: 1, ..RoomSettings::default() });
            prop_assert!(found.iter().any(|entry| entry.problem.code == code), "{code} is not among {found:#?}");
        }
    }

    #[test]
    fn bounds_and_portals_that_are_fitted_to_a_bare_level_are_correct(plan in plans()) {
        let mut building = build(&plan);
        building.layout = Layout::default();
        let mut level = building.level();
        let to_world = |point| building.frame.transform_point3(point);
        let player = level.player_size(&RoomSettings::default());
        for cell in (0..9).map(|cell| [cell % 3, cell / 3]) {
            let mut layout = level.layout().clone();
            layout.add_room("room", level.fit_bound(to_world(middle(cell)), player));
            level = Level::new(layout, level.contents().clone());
        }
        for door in &plan.doors {
            let mut layout = level.layout().clone();
            let sill = door.centre().with_y(door.heights[0]);
            let ray = cullery_core::geometry::Ray { origin: to_world(sill + Vec3::Y), direction: Vec3::NEG_Y };
            layout.add_portal(level.fit_portal(ray, 1.0, player).expect("there is a doorway"));
            level = Level::new(layout, level.contents().clone());
        }
        let errors: Vec<_> = problems(&level).into_iter().map(|entry| entry.problem.message).collect();
        prop_assert_eq!(errors, [""; 0]);
    }
}

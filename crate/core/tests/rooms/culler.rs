//! The run-time culler, against rays among boxes.

use cullery_core::geometry::{Aabb, Camera, ViewVolume};
use cullery_core::math::Rng;
use cullery_core::rooms::*;
use glam::{Affine3A, Mat3, Vec3, vec3};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::building::*;
use crate::cameras::{any_shot, first_hits, within};
use crate::generated::{Plan, build, plans};

/// A culler, with the true box of each of its objects in the building's own space.
pub struct Game {
    pub culler: Culler,
    pub boxes: Vec<Option<Aabb>>,
    pub frame: Affine3A,
    /// The objects that may move, with their boxes in their own spaces.
    props: Vec<(usize, Aabb)>,
}

impl Game {
    /// A third of the doors are shut, by leaves that stand up to 10 cm off their portals. Half of those are baked.
    pub fn new(plan: &Plan, is_derived: bool, rng: &mut Rng) -> Self {
        let mut building = build(plan);
        let crates = building.blocks.iter().enumerate().filter(|(_, block)| block.name == "crate");
        let in_own_space =
            |block: &Block| Aabb { min: block.bounds.min - block.pivot, max: block.bounds.max - block.pivot };
        let props = crates.map(|(index, block)| (index, in_own_space(block))).collect();
        let mut shut = Vec::new();
        let mut added = Vec::new();
        for (portal, door) in plan.doors.iter().enumerate().filter(|(portal, _)| portal % 3 == 1) {
            let centre = door.centre() + door.normal() * rng.between(-0.1, 0.1);
            let across = vec3(door.width, door.heights[1] - door.heights[0], door.width) / 2.0;
            let half = across * (1.0 - door.normal()) + door.normal() * 0.02;
            shut.push(portal);
            if rng.below(2) == 0 {
                building.add("leaf", [centre - half, centre + half], centre);
            } else {
                added.push((centre, Aabb { min: -half, max: half }));
            }
        }
        for room in building.layout.rooms.iter_mut().filter(|_| is_derived) {
            room.bound = Bound::Derived;
        }
        let sidecar = building.level().to_sidecar(|object| (object as u32, building.frame.matrix3.into()));
        let mut culler = Culler::from_sidecar(&sidecar).expect("a sidecar");
        for portal in shut {
            culler.set_open(portal, false);
        }
        let boxes = building.blocks.iter().map(|block| Some(block.bounds)).collect();
        let mut game = Self { culler, boxes, frame: building.frame, props };
        for (centre, shape) in added {
            game.add(shape, centre);
        }
        game
    }

    fn add(&mut self, shape: Aabb, at: Vec3) -> usize {
        let object = self.culler.add_object(shape, self.frame * Affine3A::from_translation(at));
        self.boxes.resize(self.boxes.len().max(object + 1), None);
        assert!(self.boxes[object].replace(shape.transformed(Affine3A::from_translation(at))).is_none());
        object
    }

    /// Moves, adds or removes a prop. Half of the moves are into a doorway.
    pub fn change(&mut self, plan: &Plan, rng: &mut Rng) {
        let at = match rng.below(2) {
            0 => plan.doors[rng.below(plan.doors.len())].centre() + within(rng, Vec3::splat(0.4)),
            _ => vec3(9.0, 1.5, 9.0) + within(rng, vec3(10.0, 1.2, 10.0)),
        };
        let prop = rng.below(self.props.len());
        let (object, shape) = self.props[prop];
        match rng.below(6) {
            0 => {
                let shape = Aabb::around([Vec3::ZERO, within(rng, vec3(7.0, 0.3, 0.3))]).grown(0.05);
                let object = self.add(shape, at);
                self.props.push((object, shape));
            }
            1 => {
                self.culler.remove_object(object);
                self.boxes[object] = None;
                self.props.swap_remove(prop);
            }
            _ => {
                self.culler.move_object(object, self.frame * Affine3A::from_translation(at));
                self.boxes[object] = Some(shape.transformed(Affine3A::from_translation(at)));
            }
        }
    }
}

/// In a room, or in an open doorway.
pub fn any_eye(plan: &Plan, rng: &mut Rng) -> Vec3 {
    let portal = rng.below(plan.doors.len());
    if rng.below(3) == 0 && portal % 3 != 1 {
        return plan.doors[portal].centre() + within(rng, Vec3::splat(0.3));
    }
    middle([rng.below(3), rng.below(3)]) + Vec3::Y * 1.7 + within(rng, vec3(2.7, 1.1, 2.7))
}

fn volume(eye: Vec3, toward: Vec3) -> ViewVolume {
    (&Camera::looking(eye, toward)).into()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(20), failure_persistence: None, max_shrink_iters: 0, ..Default::default() })]

    #[test]
    fn no_camera_loses_anything_as_things_move_and_doors_shut(plan in plans(), is_derived in any::<bool>(), seed in any::<u32>()) {
        let mut rng = Rng(seed);
        let mut game = Game::new(&plan, is_derived, &mut rng);
        let mut drawn_in_all = 0;
        let mut in_frusta = 0;
        for step in 0..60 {
            game.change(&plan, &mut rng);
            let eyes = [any_eye(&plan, &mut rng), any_eye(&plan, &mut rng)];
            let shots: Vec<_> = eyes[..1 + step % 2].iter().map(|&eye| any_shot(&mut rng, eye, game.frame)).collect();
            let drawn = game.culler.cull(shots.iter().map(|shot| shot.volume)).to_vec();
            prop_assert!(drawn.is_sorted() && drawn.iter().all(|&object| game.boxes[object as usize].is_some()));
            for &ray in shots.iter().flat_map(|shot| &shot.rays) {
                if let Some((_, seen)) = first_hits(ray, &game.boxes) {
                    prop_assert!(seen.iter().any(|&object| drawn.contains(&(object as u32))), "step {step}: {:?} along {ray:?}", game.boxes[seen[0]]);
                }
            }
            if !shots.iter().all(|shot| shot.is_usual) {
                continue;
            }
            drawn_in_all += drawn.len();
            let is_in_frustum = |&object: &usize| shots.iter().any(|shot| shot.volume.intersects(game.culler.object_bounds(object)));
            in_frusta += (0..game.boxes.len()).filter(is_in_frustum).count();
        }
        prop_assert!(drawn_in_all * 10 < in_frusta * 8, "{drawn_in_all} of {in_frusta}");
    }

    #[test]
    fn from_the_levels_own_room_it_draws_what_the_level_does_and_otherwise_no_less(plan in plans(), is_derived in any::<bool>(), seed in any::<u32>()) {
        let mut rng = Rng(seed);
        let mut building = build(&plan);
        building.push(0, Vec3::X, rng.between(-0.2, 0.2));
        for room in building.layout.rooms.iter_mut().filter(|_| is_derived) {
            room.bound = Bound::Derived;
        }
        let level = building.level();
        let mut culler = Culler::new(&level);
        for _ in 0..100 {
            let eye = building.frame.transform_point3(any_eye(&plan, &mut rng));
            let camera = Camera::looking(eye, within(&mut rng, Vec3::ONE));
            let view = level.view(&camera);
            let drawn: Vec<_> = view.drawn.iter().map(|&object| object as u32).collect();
            prop_assert_eq!(culler.cull_from_rooms([((&camera).into(), view.room)]), &drawn[..]);
            prop_assert_eq!(culler.visible_rooms().collect::<Vec<_>>(), view.rooms);
            let safe = culler.cull([(&camera).into()]);
            prop_assert!(drawn.iter().all(|object| safe.contains(object)));
            prop_assert!(is_derived || culler.room_at(eye) == view.room);
        }
    }

    #[test]
    fn a_query_and_a_move_allocate_nothing(plan in plans(), seed in any::<u32>()) {
        let mut rng = Rng(seed);
        let mut game = Game::new(&plan, false, &mut rng);
        let mover = game.add(Aabb::around([Vec3::ZERO]).grown(0.3), Vec3::ZERO);
        for _ in 0..30 {
            let eye = any_eye(&plan, &mut rng);
            let volume = any_shot(&mut rng, eye, game.frame).volume;
            let to = game.frame * Affine3A::from_translation(any_eye(&plan, &mut rng));
            let allocations = allocation_counter::measure(|| {
                game.culler.move_object(mover, to);
                game.culler.cull([volume, volume]);
                game.culler.cull_casters(Light::Directional { direction: vec3(1.0, -1.0, 0.3) }, ShadowFilter::default());
                game.culler.room_at(volume.eye());
            });
            prop_assert_eq!(allocations.count_total, 0);
        }
    }
}

#[test]
fn a_shut_portal_with_no_door_in_it_hides_all_of_the_next_room_and_shuts_its_twin() {
    let mut pair = Building::pair();
    let mut twin = pair.layout.portals[0].clone();
    twin.ends.reverse();
    pair.layout.add_portal(twin);
    let level = pair.level();
    let mut culler = Culler::new(&level);
    culler.set_open(1, false);
    assert!(culler.portals().all(|portal| !portal.is_open));
    let drawn = culler.cull([volume(vec3(1.0, EYE, 3.0), Vec3::X)]);
    assert!(!drawn.is_empty() && drawn.iter().all(|&object| level.rooms_of(object as usize) == [0]));
    assert_eq!(culler.visible_rooms().collect::<Vec<_>>(), [0]);
}

#[test]
fn the_handle_of_a_recessed_door_shows_and_what_is_behind_the_door_does_not() {
    let mut culler = Culler::new(&Building::pair().level());
    let mut add = |x: f32, half: Vec3| {
        culler.add_object(Aabb { min: -half, max: half }, Affine3A::from_translation(vec3(x, 1.2, 3.0))) as u32
    };
    let parts = [add(6.3, vec3(0.02, 1.2, 0.6)), add(6.24, Vec3::splat(0.03)), add(6.5, Vec3::splat(0.1))];
    culler.set_open(0, false);
    let drawn = culler.cull([volume(vec3(1.0, EYE, 3.0), Vec3::X)]);
    assert_eq!(parts.map(|part| drawn.contains(&part)), [true, true, false]);
}

#[test]
fn an_object_shows_all_the_way_through_a_gap_between_two_bounds_and_so_does_the_level() {
    let mut pair = Building::pair();
    pair.push(0, Vec3::X, -0.1);
    pair.push(1, Vec3::NEG_X, -0.1);
    let mut culler = Culler::new(&pair.level());
    let crates = [2, 1].map(|back| (pair.blocks.len() - back) as u32);
    let moth = culler.add_object(Aabb::around([Vec3::ZERO]).grown(0.01), Affine3A::IDENTITY);
    for x in (0..200).map(|step| 5.5 + step as f32 * 0.005) {
        culler.move_object(moth, Affine3A::from_translation(vec3(x, EYE, 3.0)));
        for (from, toward, ahead) in [(1.0, Vec3::X, crates[1]), (11.0, Vec3::NEG_X, crates[0])] {
            assert!(culler.cull([volume(vec3(from, EYE, 3.0), toward)]).contains(&(moth as u32)), "at {x}");
            assert!(culler.cull([volume(vec3(x, EYE, 3.0), toward)]).contains(&ahead), "from {x}");
        }
    }
}

#[test]
fn a_damaged_sidecar_is_refused_or_can_be_queried() {
    let bytes = Building::pair().level().to_sidecar(|object| (object as u32, Mat3::IDENTITY));
    assert_eq!(Culler::from_sidecar(b"glTF....").err(), Some(BadSidecar::OtherFormat));
    assert_eq!(Culler::from_sidecar(b"CULLERY\x02").err(), Some(BadSidecar::Newer(2)));
    for length in 7..bytes.len() {
        assert_eq!(Culler::from_sidecar(&bytes[..length]).err(), Some(BadSidecar::Damaged));
        for value in [0, 1, 0x7f, 0xff] {
            let mut changed = bytes.clone();
            changed[length] = value;
            if let Ok(mut culler) = Culler::from_sidecar(&changed) {
                culler.move_object(0, Affine3A::from_translation(vec3(6.0, 1.0, 3.0)));
                for is_open in [true, false] {
                    let portals = culler.portals().len();
                    for portal in 0..portals {
                        culler.set_open(portal, is_open);
                    }
                    let count = culler.object_count();
                    assert!(culler.cull([volume(vec3(1.0, EYE, 3.0), Vec3::X)]).len() <= count);
                }
            }
        }
    }
}

use cullery_core::geometry::{Aabb, Camera};
use cullery_core::rooms::*;
use glam::{Vec3, vec3};

use crate::building::*;

#[test]
fn an_eye_on_a_portals_plane_or_a_millimetre_off_draws_both_rooms() {
    let level = Building::pair().level();
    for x in [5.999, 6.0, 6.001] {
        for (toward, name) in
            [(Vec3::X, "east crate"), (Vec3::NEG_X, "west crate"), (vec3(1.0, 0.0, 0.7), "east crate")]
        {
            let view = look(&level, vec3(x, EYE, 3.0), toward);
            assert!(view.rooms == [0, 1] && draws(&level, &view, name), "from {x} toward {toward}");
        }
    }
}

#[test]
fn an_eye_in_a_portals_plane_but_far_from_it_does_not_open_it() {
    assert_eq!(look(&Building::pair().level(), vec3(5.99, EYE, 0.5), Vec3::NEG_X).rooms, [0]);
}

#[test]
fn an_updated_level_is_the_same_as_a_new_one() {
    let mut building = Building::new([3, 1], &[Door::east([0, 0], 0.0), Door::east([1, 0], 0.0)]);
    let mut level = building.level();
    building.push(1, Vec3::Z, 2.0);
    building.layout.remove(0);
    building.layout.rooms.reverse();
    level.update(building.layout.clone(), level.contents().clone());
    let sidecar = |level: &Level| level.to_sidecar(|object| (object as u32, Default::default()));
    assert!(sidecar(&level) == sidecar(&Level::new(building.layout, level.contents().clone())));
}

#[test]
fn a_portal_narrows_the_frustum() {
    let mut pair = Building::pair();
    pair.add_crate("corner crate", vec3(7.0, 0.0, 0.6));
    let level = pair.level();
    let camera = Camera::looking(vec3(1.0, EYE, 3.0), Vec3::X);
    let view = level.view(&camera);
    let unculled = level.view_without_rooms(&camera);
    assert_eq!([draws(&level, &view, "east crate"), draws(&level, &view, "corner crate")], [true, false]);
    assert!(draws(&level, &unculled, "corner crate") && !draws(&level, &unculled, "west crate"));
    assert_eq!([view.frust_ops, unculled.frust_ops, look(&level, camera.eye, Vec3::NEG_X).frust_ops], [1, 0, 0]);
}

#[test]
fn an_object_that_is_seen_only_through_the_second_of_two_doors_draws() {
    let mut building = Building::new([2, 1], &[Door::east([0, 0], -1.8), Door::east([0, 0], 1.8)]);
    for (name, z) in [("behind the first", 0.8), ("between", 3.0), ("behind the second", 5.2)] {
        building.add_crate(name, vec3(7.0, 0.0, z));
    }
    let level = building.level();
    let view = look(&level, vec3(0.5, EYE, 3.0), Vec3::X);
    assert_eq!(
        ["behind the first", "between", "behind the second"].map(|name| draws(&level, &view, name)),
        [true, false, true]
    );
    assert_eq!(view.frust_ops, 2);
}

#[test]
fn traversal_ends_in_a_ring_of_four_rooms() {
    let wide = |door| Door { width: 5.6, ..door };
    let doors = [Door::east([0, 0], 0.0), Door::east([0, 1], 0.0), Door::south([0, 0], 0.0), Door::south([1, 0], 0.0)];
    let level = Building::new([2, 2], &doors.map(wide)).level();
    for eye in [vec3(2.0, EYE, 2.0), vec3(6.0, EYE, 5.7), vec3(5.7, EYE, 6.0)] {
        let view = look(&level, eye, vec3(1.0, 0.0, 1.0));
        assert!(view.by_rooms && view.rooms.contains(&3) && view.frust_ops <= 4, "{view:?}");
    }
}

#[test]
fn a_row_of_doors_has_no_depth_limit() {
    let doors: Vec<_> = (0..199).map(|x| Door::east([x, 0], 0.0)).collect();
    let view = look(&Building::new([200, 1], &doors).level(), vec3(1.0, 1.2, 3.0), Vec3::X);
    assert_eq!((view.rooms.len(), view.frust_ops), (200, 199));
}

#[test]
fn a_door_that_both_rooms_declare_is_passed_once() {
    let mut building = Building::new([30, 1], &(0..29).map(|x| Door::east([x, 0], 0.0)).collect::<Vec<_>>());
    for mut twin in building.layout.portals.clone() {
        twin.ends.reverse();
        building.layout.add_portal(twin);
    }
    assert_eq!(look(&building.level(), vec3(1.0, 1.2, 3.0), Vec3::X).frust_ops, 29);
}

#[test]
fn portals_that_multiply_without_end_fall_back_to_drawing_everything() {
    let mut building = Building::new([30, 1], &(0..29).map(|x| Door::east([x, 0], 0.0)).collect::<Vec<_>>());
    for mut larger in building.layout.portals.clone() {
        larger.transform.scale *= 1.1;
        building.layout.add_portal(larger);
    }
    let view = look(&building.level(), vec3(1.0, 1.2, 3.0), Vec3::X);
    assert!(!view.by_rooms && view.rooms.len() == 30);
}

#[test]
fn the_outside_and_a_room_see_each_other_only_through_a_portal() {
    let mut house = Building::new([1, 1], &[Door::east([0, 0], 0.0)]);
    house.add_crate("indoors", vec3(3.0, 0.0, 3.0));
    house.add_crate("in front", vec3(10.0, 0.0, 3.0));
    house.add_crate("behind", vec3(-4.0, 0.0, 3.0));
    let level = house.level();
    let seen = |x: f32, toward: Vec3| {
        ["indoors", "in front", "behind"].map(|name| draws(&level, &look(&level, vec3(x, EYE, 3.0), toward), name))
    };
    assert_eq!(seen(0.5, Vec3::X), [true, true, false]);
    assert_eq!(seen(5.5, Vec3::NEG_X), [true, false, false]);
    assert_eq!(seen(14.0, Vec3::NEG_X), [true, true, true]);
    assert_eq!(seen(-8.0, Vec3::X), [false, true, true]);
    assert_eq!(codes(&level), [""; 0]);
}

#[test]
fn linked_rooms_draw_as_one_whichever_lists_the_link() {
    let mut building = Building::new([3, 1], &[Door::east([1, 0], 0.0)]);
    building.layout.rooms[1].links.push(0);
    let level = building.level();
    assert_eq!(look(&level, vec3(1.0, EYE, 3.0), Vec3::X).rooms, [0, 1, 2]);
    assert_eq!(look(&level, vec3(7.0, EYE, 3.0), Vec3::NEG_X).rooms, [0, 1]);
}

#[test]
fn a_one_way_portal_is_seen_through_from_its_first_room_alone() {
    let mut pair = Building::pair();
    pair.layout.portals[0].two_way = false;
    let level = pair.level();
    assert_eq!(
        [(1.0, Vec3::X), (11.0, Vec3::NEG_X)]
            .map(|(x, direction)| look(&level, vec3(x, EYE, 3.0), direction).rooms.len()),
        [2, 1]
    );
}

#[test]
fn an_objects_room_follows_its_position_and_not_its_parent() {
    let mut pair = Building::pair();
    let last = pair.blocks.len() - 1;
    pair.blocks[last].parent = Some(0);
    let level = pair.level();
    assert_eq!(level.rooms_of(last), [1]);
    let dragged = level.contents().with_changes(|object, _| if object == last { Vec3::X * 5.0 } else { Vec3::ZERO });
    assert_eq!(Level::new(level.layout().clone(), dragged.into()).rooms_of(last), [0; 0]);
}

#[test]
fn the_rule_decides_whether_a_gate_is_in_one_room_or_both() {
    let mut pair = Building::pair();
    pair.add("gate", [vec3(5.9, 0.0, 2.4), vec3(6.1, 2.4, 3.6)], vec3(5.95, 0.0, 3.0));
    let gate = pair.blocks.len() - 1;
    pair.blocks[gate].parent = Some(0);
    for (is_derived, rule, rooms) in [
        (false, Membership::ByBound, &[0][..]),
        (false, Membership::Overlap, &[0, 1]),
        (true, Membership::ByBound, &[0, 1]),
        (true, Membership::Pivot, &[0]),
    ] {
        pair.layout.rule = rule;
        if is_derived {
            for room in &mut pair.layout.rooms {
                room.bound = Bound::Derived;
            }
        }
        assert_eq!(pair.level().rooms_of(gate), rooms, "{is_derived} {rule:?}");
    }
}

#[test]
fn among_derived_bounds_the_camera_is_in_the_room_whose_floor_it_is_over() {
    let mut pair = Building::pair();
    pair.add("wing", [vec3(12.0, 0.0, 0.0), vec3(13.0, 3.0, 6.0)], Vec3::ZERO);
    pair.blocks.last_mut().unwrap().parent = Some(0);
    for room in &mut pair.layout.rooms {
        room.bound = Bound::Derived;
    }
    assert_eq!([3.0, 9.0, 20.0].map(|x| pair.level().room_at(vec3(x, EYE, 3.0))), [Some(0), Some(1), None]);
}

#[test]
fn a_point_within_a_millimetre_of_a_bound_is_inside() {
    let level = Building::pair().level();
    assert_eq!([-0.0009, -0.0012].map(|x| level.room_at(vec3(x, 1.0, 3.0))), [Some(0), None]);
}

#[test]
fn a_verdict_names_the_path_or_the_portal_that_is_out_of_view() {
    let level =
        Building::new([3, 2], &[Door::east([0, 0], 0.0), Door::east([1, 0], 0.0), Door::south([0, 0], -2.0)]).level();
    let view = look(&level, vec3(2.0, EYE, 3.0), Vec3::X);
    let at = |room: usize, point: Vec3| level.explain_visibility(&view, &[room], Aabb::around([point]).grown(0.1));
    assert_eq!(at(2, vec3(15.0, EYE, 3.0)), Visibility::Drawn { path: vec![0, 1] });
    assert_eq!(at(1, vec3(9.0, EYE, 0.5)), Visibility::OutsideFrusta { path: vec![0] });
    assert_eq!(at(3, vec3(5.9, EYE, 6.2)), Visibility::Blocked { path: vec![2] });
    assert_eq!(at(5, vec3(15.0, EYE, 9.0)), Visibility::NoRoute);
    assert_eq!(at(0, vec3(0.5, EYE, 3.0)), Visibility::OffScreen);
    assert_eq!(level.passages(&view), [Passage::SeenThrough, Passage::SeenThrough, Passage::OutOfView]);
}

#[test]
fn a_room_around_two_bends_is_not_potentially_visible() {
    let doors = [Door::east([0, 0], -2.2), Door::east([1, 0], 2.2), Door::east([2, 0], -2.2)];
    let level = Building::new([4, 1], &doors).level();
    assert_eq!(level.potentially_visible(Some(0)), [Some(0), Some(1), Some(2)]);
}

use cullery_core::geometry::Aabb;
use cullery_core::rooms::*;
use cullery_core::scene::Transform;
use glam::{Quat, Vec3, vec3};

use crate::building::*;

const NONE: [&str; 0] = [];

fn sees_east(level: &Level, x: f32) -> bool {
    draws(level, &look(level, vec3(x, EYE, 3.0), Vec3::X), "east crate")
}

fn check(level: &Level) -> Vec<MisCull> {
    level.check(&RoomSettings::default(), |_| {}).expect("it has surfaces").mis_culls
}

#[test]
fn a_correct_level_has_no_problem_and_nothing_vanishes() {
    let level = Building::pair().level();
    assert!(problems(&level).is_empty() && check(&level).is_empty());
}

#[test]
fn rooms_five_centimetres_apart_blink_and_are_reported() {
    let mut pair = Building::pair();
    pair.push(1, Vec3::NEG_X, -0.05);
    let level = pair.level();
    assert_eq!([5.9, 6.025, 6.1].map(|x| sees_east(&level, x)), [true, false, true]);
    assert_eq!(codes(&level), ["portal-detached", "room-gap"]);
    assert!(check(&level).iter().any(|found| found.camera_room.is_none()));
    assert_eq!(codes(&fixed(&level, "room-gap")), NONE);
}

#[test]
fn rooms_that_overlap_by_ten_centimetres_blink_and_are_reported() {
    let mut pair = Building::pair();
    pair.push(0, Vec3::X, 0.1);
    for wall in pair.blocks.iter_mut().filter(|block| block.name == "r1_0 wall") {
        wall.pivot.x = wall.pivot.x.max(6.12);
    }
    let level = pair.level();
    assert_eq!([5.9, 6.06, 6.11].map(|x| sees_east(&level, x)), [true, false, true]);
    assert_eq!(codes(&level), ["room-overlap"]);
    assert_eq!(codes(&fixed(&level, "room-overlap")), NONE);

    pair.layout.rooms[0].links.push(1);
    assert_eq!(codes(&pair.level()), NONE);
}

#[test]
fn a_portal_twenty_centimetres_inside_a_room_blinks_and_is_reported() {
    let mut pair = Building::pair();
    pair.layout.portals[0].transform.translation.x -= 0.2;
    let level = pair.level();
    assert_eq!([5.7, 5.9, 6.1].map(|x| sees_east(&level, x)), [true, false, true]);
    assert_eq!(codes(&level), ["portal-detached"]);
    assert_eq!(codes(&fixed(&level, "portal-detached")), NONE);

    for room in &mut pair.layout.rooms {
        room.bound = Bound::Derived;
    }
    assert!(!codes(&pair.level()).contains(&"portal-detached".into()));
}

#[test]
fn a_gap_an_overlap_a_detachment_and_a_reach_count_from_a_centimetre() {
    type Defect = fn(&mut Building, f32);
    let defects: [(&str, Defect); 4] = [
        ("room-gap", |pair, by| pair.push(1, Vec3::NEG_X, -by)),
        ("room-overlap", |pair, by| pair.push(0, Vec3::X, by)),
        ("portal-detached", |pair, by| pair.layout.portals[0].transform.translation.x += by),
        ("pivot-outside", |pair, by| {
            pair.add("beam", [vec3(-2.0, 1.0, 1.0), vec3(by, 1.2, 1.2)], vec3(-1.0, 1.0, 1.0))
        }),
    ];
    for (code, add_defect) in defects {
        for (by, counts) in [(0.008, false), (0.0105, true)] {
            let mut pair = Building::pair();
            add_defect(&mut pair, by);
            assert_eq!(codes(&pair.level()).contains(&code.into()), counts, "{code} at {by}");
        }
    }
}

#[test]
fn a_gate_with_its_pivot_behind_the_camera_spans_rooms() {
    let mut pair = Building::pair();
    pair.add("gate", [vec3(5.9, 0.0, 2.4), vec3(6.1, 2.4, 3.6)], vec3(6.05, 0.0, 3.0));
    let level = pair.level();
    let found: Vec<_> =
        problems(&level).into_iter().map(|entry| (entry.problem.code, entry.problem.subjects.join(" "))).collect();
    assert_eq!(found, [("spans-rooms".into(), "gate r1_0 r0_0".into())]);
}

#[test]
fn deleting_a_room_leaves_a_problem_and_culling_on() {
    let mut building = Building::new([3, 1], &[Door::east([0, 0], 0.0), Door::east([1, 0], 0.0)]);
    building.layout.remove(1);
    let level = building.level();
    let unlinked: Vec<_> =
        problems(&level).into_iter().filter(|entry| entry.problem.code == "portal-unlinked").collect();
    assert!(
        unlinked.len() == 2
            && unlinked.iter().all(|entry| entry.problem.message.contains("r1_0") && entry.fix.is_none())
    );
    let view = look(&level, vec3(1.0, EYE, 3.0), Vec3::X);
    assert!(view.by_rooms && view.rooms == [0]);
}

#[test]
fn a_portal_with_one_room_is_linked_by_position() {
    let mut pair = Building::pair();
    pair.layout.portals[0].ends[1] = End::Unset;
    let level = pair.level();
    assert!(!sees_east(&level, 1.0) && codes(&level) == ["portal-unlinked"]);
    assert!(sees_east(&fixed(&level, "portal-unlinked"), 1.0));
}

#[test]
fn a_missing_portal_shows_the_void_and_its_fix_fills_the_doorway() {
    let mut pair = Building::pair();
    let door = Aabb::around(pair.layout.portals.remove(0).polygon().corners);
    let level = pair.level();
    assert!(!sees_east(&level, 1.0) && sees_east(&level, 7.0) && codes(&level) == ["missing-portal"]);
    assert_eq!(check(&level).len(), 2);

    let level = fixed(&level, "missing-portal");
    let added = Aabb::around(level.layout().portals[0].polygon().corners);
    assert!(added.min.distance(door.min) < 0.03 && added.max.distance(door.max) < 0.03, "{added:?}");
    assert!(codes(&level).is_empty() && check(&level).is_empty());
}

#[test]
fn a_small_window_with_no_portal_is_found() {
    let mut building = Building::new([2, 1], &[Door { width: 0.3, heights: [2.2, 2.5], ..Door::east([0, 0], 2.1) }]);
    building.layout.portals.clear();
    assert_eq!(codes(&building.level()), ["missing-portal"]);
}

#[test]
fn what_is_dropped_under_a_short_bound_is_in_no_room() {
    let coin = Object::new("coin", vec3(3.0, 0.0, 3.0), Aabb::around([vec3(3.0, 0.02, 3.0)]).grown(0.02));
    let mut pair = Building::pair();
    pair.push(0, Vec3::NEG_Y, -HALF_WALL);
    assert!(pair.level().rooms_for(&coin) == [0] && codes(&pair.level()).is_empty());

    pair.push(0, Vec3::NEG_Y, -0.05);
    let level = pair.level();
    assert!(level.rooms_for(&coin).is_empty() && codes(&level) == ["bound-above-floor"]);
    let level = fixed(&level, "bound-above-floor");
    assert!(level.solid(0).bounds.min.y < -0.01 && codes(&level).is_empty());
}

#[test]
fn a_bound_that_is_smaller_than_its_room_leaves_things_out_and_lets_the_camera_escape() {
    let mut pair = Building::pair();
    pair.push(0, Vec3::NEG_X, -2.0);
    let found = problems(&pair.level());
    let about = |code: &str, name: &str| {
        found.iter().any(|entry| entry.problem.code == code && entry.problem.subjects[0] == name)
    };
    assert!(about("left-out", "west crate") && about("camera-escapes", "r0_0") && !about("left-out", "east crate"));
    assert_eq!(codes(&fixed(&fixed(&pair.level(), "camera-escapes"), "left-out")), NONE);
}

#[test]
fn scenery_that_is_out_of_sight_or_seen_through_a_portal_is_no_problem() {
    let mut house = Building::new([1, 1], &[Door::east([0, 0], 0.0)]);
    house.add("ground", [vec3(-30.0, -1.0, -30.0), vec3(30.0, -0.05, 30.0)], vec3(-20.0, 0.0, 0.0));
    house.add_crate("in the garden", vec3(8.0, 0.0, 3.0));
    house.add_crate("behind the house", vec3(-1.0, 0.0, 3.0));
    house.push(0, Vec3::NEG_Z, 2.0);
    house.push(0, Vec3::Y, 3.0);
    assert_eq!(codes(&house.level()), NONE);
}

#[test]
fn the_budget_counts_the_portals_in_one_view_and_the_heat_map_finds_the_place() {
    let row = |count: usize, offset: fn(usize) -> f32| {
        Building::new([count + 1, 1], &(0..count).map(|x| Door::east([x, 0], offset(x))).collect::<Vec<_>>()).level()
    };
    let over = |level: &Level| {
        level.problems(&RoomSettings::default()).iter().any(|entry| entry.problem.code == "portal-budget")
    };
    let straight = row(9, |_| 1.3);
    let staggered = row(12, |x| if x % 2 == 0 { 2.0 } else { -2.0 });
    assert_eq!([over(&row(8, |_| 1.3)), over(&straight), over(&staggered)], [false, true, false]);
    let hottest = straight.heat_map(&RoomSettings::default()).into_iter().max_by_key(|cell| cell.frust_ops).unwrap();
    assert!(hottest.frust_ops == 9 && (hottest.foot.z - 4.3).abs() < 0.8, "{hottest:?}");
}

#[test]
fn with_boxes_alone_what_needs_surfaces_is_listed_as_not_run() {
    let beam = Object::new("beam", vec3(-1.0, 1.0, 1.0), Aabb::around([vec3(-2.0, 1.0, 1.0), vec3(1.0, 1.2, 1.2)]));
    let level = Level::new(Building::pair().layout, Contents::of_boxes(vec![beam]).into());
    assert_eq!(codes(&level), ["not-run", "pivot-outside"]);
    assert!(problems(&level)[1].problem.subjects.contains(&"missing-portal".into()));
    assert!(level.check(&RoomSettings::default(), |_| {}).is_none());
}

#[test]
fn linked_rooms_that_do_not_quite_meet_have_a_gap() {
    let mut layout = Layout::default();
    let first = layout.add_room("a", Bound::boxed(&[Vec3::ZERO, vec3(4.0, 3.0, 4.0)], Quat::IDENTITY));
    layout.add_room("b", Bound::boxed(&[vec3(4.1, 0.0, 0.0), vec3(8.0, 3.0, 4.0)], Quat::IDENTITY));
    layout.rooms[1].links.push(first);
    let level = Level::new(layout, Contents::of_boxes(Vec::new()).into());
    assert_eq!([codes(&level), codes(&fixed(&level, "room-gap"))], [vec!["not-run", "room-gap"], vec!["not-run"]]);
}

#[test]
fn in_a_level_in_millimetres_rounding_is_no_overlap() {
    let settings = RoomSettings { walker_height: 1800.0, fit_walker: false, ..RoomSettings::default() };
    let overlaps = [0.02, 20.0].map(|depth| {
        let mut layout = Layout::default();
        layout.add_room("a", Bound::boxed(&[Vec3::ZERO, Vec3::splat(4000.0)], Quat::IDENTITY));
        layout.add_room(
            "b",
            Bound::boxed(&[vec3(4000.0 - depth, 0.0, 0.0), vec3(8000.0, 4000.0, 4000.0)], Quat::IDENTITY),
        );
        let level = Level::new(layout, Contents::of_boxes(Vec::new()).into());
        level.problems(&settings).iter().any(|entry| entry.problem.code == "room-overlap")
    });
    assert_eq!(overlaps, [false, true]);
}

#[test]
fn linked_rooms_a_metre_apart_have_a_gap_unless_a_wall_parts_them() {
    for (doors, has_gap) in [(vec![Door::east([0, 0], 0.0)], true), (vec![], false)] {
        let mut pair = Building::new([2, 1], &doors);
        pair.layout.portals = Vec::new();
        pair.layout.rooms[0].links = vec![1];
        pair.push(1, Vec3::NEG_X, -1.0);
        assert_eq!(codes(&pair.level()).contains(&"room-gap".into()), has_gap);
    }
}

#[test]
fn the_player_grows_to_fit_a_level_in_centimetres_but_not_a_hangar() {
    let heights = [1.0, 10.0, 100.0].map(|scale| {
        let mut layout = Building::pair().layout;
        let scaled = |transform: Transform| Transform {
            translation: transform.translation * scale,
            scale: transform.scale * scale,
            ..transform
        };
        for room in &mut layout.rooms {
            room.bound = room.bound.with_transform(scaled(room.bound.transform().unwrap()));
        }
        layout.portals[0].transform = scaled(layout.portals[0].transform);
        Level::new(layout, Contents::of_boxes(Vec::new()).into()).player_size(&RoomSettings::default()).height
    });
    assert!(heights[..2] == [1.8; 2] && (150.0..250.0).contains(&heights[2]), "{heights:?}");
}

#[test]
fn a_vent_does_not_shrink_the_player() {
    let vent = Door { width: 0.3, heights: [2.5, 2.75], ..Door::east([0, 0], 2.0) };
    let mut pair = Building::new([2, 1], &[Door::east([0, 0], 0.0), vent]);
    pair.push(0, Vec3::NEG_Y, -0.45);
    assert!(codes(&pair.level()).contains(&"bound-above-floor".into()));
}

#[test]
fn a_portal_that_is_too_small_is_fitted_and_not_doubled() {
    let mut pair = Building::pair();
    pair.layout.portals[0].transform.scale.x = 0.5;
    assert!(problems(&pair.level())[0].problem.message.contains("larger than door0"));
    let level = fixed(&pair.level(), "missing-portal");
    assert!(level.layout().portals.len() == 1 && codes(&level).is_empty());
}

#[test]
fn a_front_door_is_given_a_portal_and_the_check_looks_back_from_outdoors() {
    let mut house = Building::new([1, 1], &[Door::east([0, 0], 0.0)]);
    house.add("ground", [vec3(6.0, -1.0, -30.0), vec3(60.0, 0.0, 30.0)], vec3(30.0, 0.0, 0.0));
    house.layout.portals.clear();
    let level = fixed(&house.level(), "left-out");
    assert!(level.layout().portals[0].ends[1] == End::Outside && codes(&level).is_empty());
    // Its outer walls belong to the room, and so are drawn from outdoors only where the door overlaps them.
    let is_beside_the_door = |eye: Vec3| eye.x > SIDE && (eye.z - SIDE / 2.0).abs() > 1.0;
    assert!(check(&level).iter().any(|found| found.camera_room.is_none() && is_beside_the_door(found.eye)));
}

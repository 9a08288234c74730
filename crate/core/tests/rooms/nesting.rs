//! A hut in a yard.

use cullery_core::geometry::Camera;
use cullery_core::math::Rng;
use cullery_core::rooms::*;
use glam::{Quat, Vec3, vec3};

use crate::building::*;
use crate::cameras::{any_shot, first_hits, within};

/// The hut is the cell from 0 to 6, with a door to the east and the lawn for its floor. Its bound is `padding` larger
/// than its walls to the north, the south and the west. The yard comes first in the file if `is_yard_first`.
fn homestead(padding: f32, is_yard_first: bool) -> Building {
    let mut building = Building::new([1, 1], &[Door::east([0, 0], 0.0)]);
    building.blocks.retain(|block| !block.name.ends_with("floor"));
    for face in [Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z, Vec3::Y] {
        building.push(0, face, padding);
    }
    let corners = [vec3(-12.0, -0.5, -12.0), vec3(18.0, 9.0, 18.0)];
    let yard = building.layout.add_room("yard", Bound::boxed(&corners, Quat::IDENTITY));
    building.layout.portals[0].ends[1] = End::Room(yard);
    if is_yard_first {
        building.layout.rooms.reverse();
    }
    building.add("lawn", [corners[0], corners[1].with_y(0.0)], vec3(3.0, 0.0, 3.0));
    building.add("sign", [vec3(2.0, 1.0, -0.05), vec3(2.3, 1.3, 0.0)], vec3(2.1, 1.1, -0.02));
    building.add_crate("stove", vec3(1.0, 0.0, 1.0));
    building.add_crate("well", vec3(-5.0, 0.0, 3.0));
    building
}

#[test]
fn the_camera_is_in_the_innermost_room_and_nothing_that_it_sees_is_lost() {
    for (padding, is_yard_first) in [(0.0, true), (0.0, false), (0.3, true), (-0.1, true)] {
        let building = homestead(padding, is_yard_first);
        let level = building.level();
        let mut culler = Culler::new(&level);
        let name = |room: Option<usize>| room.map(|room| level.layout().rooms[room].name.as_str());
        for (x, expected) in [(3.0, Some("r0_0")), (-5.0, Some("yard")), (-20.0, None)] {
            let point = vec3(x, EYE, 3.0);
            assert_eq!([level.room_at(point), culler.room_at(point)].map(name), [expected; 2]);
        }
        assert!(
            !codes(&level).iter().any(|code| code.starts_with("room-") || code.starts_with("portal-")),
            "{:?}",
            codes(&level)
        );

        let from_behind = look(&level, vec3(-9.0, EYE, 3.0), Vec3::X);
        assert_eq!(["well", "stove"].map(|name| draws(&level, &from_behind, name)), [true, false]);
        let from_inside = look(&level, vec3(5.0, EYE, 3.0), Vec3::NEG_X);
        assert_eq!(["well", "stove", "lawn"].map(|name| draws(&level, &from_inside, name)), [false, true, true]);

        let boxes: Vec<_> = building.blocks.iter().map(|block| Some(block.bounds)).collect();
        let mut rng = Rng(5);
        for _ in 0..300 {
            let eye = vec3(3.0, 2.5, 3.0) + within(&mut rng, vec3(7.0, 2.0, 7.0));
            let from_middle = (eye - vec3(3.0, 0.0, 3.0)).abs().max_element();
            let shot = any_shot(&mut rng, eye, building.frame);
            // Between its walls and a padded bound, a camera counts as indoors. A near plane can be anywhere.
            let is_in_padding = (2.8..3.05 + padding)
                .contains(&from_middle.min(3.0 + (eye.y - HEIGHT - HALF_WALL).max(from_middle - 3.0)));
            if is_in_padding || padding != 0.0 && !shot.is_usual {
                continue;
            }
            let drawn = culler.cull([shot.volume]);
            for (_, seen) in shot.rays.iter().filter_map(|&ray| first_hits(ray, &boxes)) {
                assert!(
                    seen.iter().any(|&object| drawn.contains(&(object as u32))),
                    "{} from {eye}, {padding}",
                    building.blocks[seen[0]].name
                );
            }
        }
    }
}

#[test]
fn a_building_with_a_derived_bound_is_entered_under_its_own_roof() {
    let mut building = homestead(0.0, true);
    building.layout.rooms[1].bound = Bound::Derived;
    let level = building.level();
    assert_eq!([3.0, -5.0].map(|x| level.room_at(vec3(x, EYE, 3.0))), [Some(1), Some(0)]);
    assert!(draws(&level, &level.view(&Camera::looking(vec3(-9.0, EYE, 3.0), Vec3::X)), "r0_0 wall"));
}

#[test]
fn in_a_game_that_knows_no_nesting_the_first_room_wins_and_that_is_a_problem() {
    let level = homestead(0.0, true).level();
    let mut contents = Contents::clone(level.contents());
    contents.nests_rooms = false;
    let level = Level::new(level.layout().clone(), contents.into());
    assert_eq!(level.room_at(vec3(3.0, EYE, 3.0)), Some(0));
    assert!(codes(&level).contains(&"room-overlap".to_owned()));
}

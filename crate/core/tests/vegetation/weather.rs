use cullery_core::landscape::*;
use cullery_core::vegetation::*;
use glam::{Vec2, Vec3};

use crate::valley::*;

#[test]
fn the_sun_rises_in_the_east_and_stands_toward_the_equator_at_noon() {
    let sun = |hour: f32, latitude: f32| WeatherSettings { hour, ..Default::default() }.sun(latitude);
    assert!(sun(7.0, 47.0).x > 0.8 && sun(17.0, -47.0).x < -0.8 && sun(20.0, 47.0).y < 0.0);
    assert!(
        sun(12.0, 47.0).abs_diff_eq(Vec3::new(0.0, 29f32.to_radians().cos(), 29f32.to_radians().sin()), 1e-4)
            && sun(12.0, -47.0).z < -0.4
    );
}

#[test]
fn gusts_are_carried_downwind_unchanged() {
    let weather = WeatherSettings { wind_from: 0.0, wind_speed: 6.0, ..Default::default() };
    let [now, later] = [0.0, 2.0].map(|seconds| Wind::default().advanced(seconds, &weather));
    let positions = (0..50).map(|step| Vec2::new(step as f32 * 0.7, step as f32 * 1.3));
    assert!(
        positions.clone().all(|at| (now.strength_at(at) - later.strength_at(at + Vec2::new(0.0, 12.0))).abs() < 1e-3)
    );
    assert!(positions.map(|at| now.strength_at(at)).any(|push| push > 0.9));
}

#[test]
fn bones_keep_the_foot_in_place_and_meet_without_a_gap() {
    let wind = Wind::default().advanced(1.0, &WeatherSettings { wind_speed: 20.0, ..Default::default() });
    for plant in plants(&Field::generated(valley(1)), 0) {
        let bones = wind.bones(&plant, 8.0, 0.3);
        let at = |bone: usize, height: f32| bones[bone].transform_point3(Vec3::new(0.7, height, -0.4));
        assert!(bones[0].transform_point3(Vec3::ZERO).abs_diff_eq(plant.position, 1e-4));
        assert!((1..4).all(|bone| at(bone - 1, bone as f32 * 2.0).abs_diff_eq(at(bone, bone as f32 * 2.0), 1e-3)));
        assert!(bones[3].transform_point3(Vec3::Y * 8.0).x > plant.position.x + 0.5);
    }
}

#[test]
fn a_trail_is_flat_under_its_body_and_halves_behind_it() {
    let mut trail = Trail::default();
    for step in 0..=10 {
        trail.advance(&[(Vec2::X * step as f32 * 0.3, 0.4)], 0.0, 6.0);
    }
    trail.advance(&[(Vec2::X * 3.0, 0.4)], 6.0, 6.0);
    let flatness: Vec<_> = trail.marks().map(|mark| mark.flatness).collect();
    assert_eq!(flatness, [0.5, 0.5, 0.5, 0.5, 0.5, 1.0]);
    trail.advance(&[(Vec2::X * 300.0, 0.4)], 60.0, 6.0);
    assert!(trail.marks().count() == 2 && trail.marks().all(|mark| mark.area().size().x < 2.0));
}

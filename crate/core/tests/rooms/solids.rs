use cullery_core::geometry::{Convex, Ray};
use cullery_core::rooms::Bound;
use glam::{Quat, Vec3, vec3};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Points on a coarse grid, so that many lie in one plane or on one line, or are the same.
fn lattice() -> impl Strategy<Value = Vec<Vec3>> {
    prop::collection::vec(
        [0..4, 0..4, 0..4].prop_map(|point: [i32; 3]| Vec3::from(point.map(|part| part as f32))),
        12..30,
    )
}

/// The signed distance to the hull, by every plane through three of the points that has all of them to one side.
fn beyond_hull(points: &[Vec3], point: Vec3) -> f32 {
    let triples = points
        .iter()
        .flat_map(|&a| points.iter().flat_map(move |&b| points.iter().map(move |&c| (a, (b - a).cross(c - a)))));
    let faces =
        triples.filter(|&(a, normal)| normal != Vec3::ZERO && points.iter().all(|&other| normal.dot(other - a) <= 0.0));
    faces.map(|(a, normal)| normal.normalize().dot(point - a)).fold(f32::MIN, f32::max)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_hull_is_the_one_that_brute_force_finds(points in lattice(), turn in 0f32..6.3, probes in prop::collection::vec([0f32..3.0, 0f32..3.0, 0f32..3.0], 8)) {
        let to_world = |point: Vec3| Quat::from_axis_angle(vec3(0.6, 0.8, 0.0), turn) * point + 40.0;
        let hull = Convex::around(&points.iter().copied().map(to_world).collect::<Vec<_>>(), Quat::IDENTITY);
        for probe in probes.into_iter().map(Vec3::from).chain(points.iter().take(3).copied()) {
            prop_assert!((hull.distance(to_world(probe)) - beyond_hull(&points, probe)).abs() < 2e-3, "{probe}");
        }
    }
}

#[test]
fn flat_and_empty_solids_hold_only_their_own_points() {
    let square = [vec3(0.0, 1.0, 0.0), vec3(2.0, 1.0, 0.0), vec3(2.0, 1.0, 2.0), vec3(0.0, 1.0, 2.0)];
    let flat = Convex::around(&square, Quat::IDENTITY);
    assert_eq!(
        [vec3(1.0, 1.0, 1.0), vec3(1.0, 1.5, 1.0), vec3(3.0, 1.0, 1.0)].map(|point| flat.distance(point)),
        [0.0, 0.5, 1.0]
    );
    for points in [&[][..], &[Vec3::ONE], &[Vec3::ONE, Vec3::ONE * 2.0]] {
        let solid = Convex::around(points, Quat::IDENTITY);
        assert!(
            solid.distance(Vec3::ZERO) >= 1.0
                && solid.ray_interval(Ray { origin: Vec3::ZERO, direction: Vec3::X }).is_none()
        );
    }
}

#[test]
fn a_hull_that_is_a_box_becomes_one() {
    let turn = Quat::from_rotation_y(0.4);
    let corners = Convex::cube().corners().collect::<Vec<_>>();
    let turned: Vec<_> = corners.iter().map(|&corner| turn * (corner * vec3(4.0, 3.0, 2.0))).collect();
    assert!(
        matches!(Bound::around(&turned, turn), Bound::Box(transform) if transform.scale.distance(vec3(4.0, 3.0, 2.0)) < 1e-5)
    );
    assert!(matches!(Bound::around(&turned, Quat::IDENTITY), Bound::Hull(_, points) if points.len() == 8));
}

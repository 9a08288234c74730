//! Every accelerated query against brute force in plain arithmetic.

use cullery_core::geometry::{Bvh, Ray};
use glam::{Vec3, vec3};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn point(extent: f32) -> impl Strategy<Value = Vec3> {
    prop::array::uniform3(-extent..extent).prop_map(Vec3::from)
}

fn soup() -> impl Strategy<Value = Vec<[Vec3; 3]>> {
    let triangle = (point(1.0), prop::array::uniform3(point(0.4))).prop_map(|(at, corners)| corners.map(|c| at + c));
    prop::collection::vec(triangle, 0..200)
}

fn build(soup: &[[Vec3; 3]]) -> Bvh {
    let triangles: Vec<_> = (0..soup.len() as u32).map(|t| [t * 3, t * 3 + 1, t * 3 + 2]).collect();
    Bvh::new(soup.as_flattened(), &triangles)
}

/// Möller and Trumbore's test: the distance, and whether the front was hit.
fn plain_hit([a, b, c]: [Vec3; 3], ray: Ray) -> Option<(f32, bool)> {
    let p = ray.direction.cross(c - a);
    let offset = ray.origin - a;
    let determinant = (b - a).dot(p);
    let q = offset.cross(b - a);
    let [u, v, distance] = [offset.dot(p), ray.direction.dot(q), (c - a).dot(q)].map(|x| x / determinant);
    (u >= 0.0 && v >= 0.0 && u + v <= 1.0 && distance >= 0.0).then_some((distance, determinant > 0.0))
}

/// The distance to a triangle by sampling, so up to 0.04 too long for these triangles.
fn plain_distance([a, b, c]: [Vec3; 3], point: Vec3) -> f32 {
    let grid = (0..=32).flat_map(|i| (0..=32 - i).map(move |j| a + ((b - a) * i as f32 + (c - a) * j as f32) / 32.0));
    grid.map(|sample| sample.distance(point)).fold(f32::INFINITY, f32::min)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn rays_agree_with_brute_force(soup in soup(), origin in point(1.5), aim in point(0.5), max_distance in 0.1f32..3.0) {
        let bvh = build(&soup);
        let ray = Ray { origin, direction: aim - origin };
        let odd = soup.iter().enumerate().filter(|(t, _)| t % 2 == 1);
        let hits = odd.filter_map(|(t, &corners)| Some((t, plain_hit(corners, ray)?))).filter(|(_, hit)| hit.0 <= max_distance);
        let expected = hits.min_by(|a, b| a.1.0.total_cmp(&b.1.0));

        let found = bvh.first_hit(ray, max_distance, |hit| hit.triangle % 2 == 1);
        prop_assert_eq!(found.map(|hit| (hit.triangle, hit.front)), expected.map(|(t, hit)| (t, hit.1)));
        prop_assert!(found.zip(expected).is_none_or(|(found, (_, hit))| (found.distance - hit.0).abs() < 1e-3));
        prop_assert_eq!(bvh.any_hit(ray, max_distance, |hit| hit.triangle % 2 == 1), expected.is_some());
    }

    #[test]
    fn spheres_agree_with_brute_force(soup in soup(), centre in point(1.5), radius in 0.05f32..1.0) {
        let bvh = build(&soup);
        let mut visits = vec![0; soup.len()];
        bvh.visit_within(centre, radius, |triangle, _| visits[triangle] += 1);
        let distances: Vec<_> = soup.iter().map(|&corners| plain_distance(corners, centre)).collect();
        for (&visits, &distance) in visits.iter().zip(&distances) {
            prop_assert!(visits == 0 && distance > radius || visits == 1 && distance < radius + 0.04);
        }
        let min_distance = distances.iter().copied().fold(f32::INFINITY, f32::min);
        match bvh.nearest(centre, f32::INFINITY) {
            Some(nearest) => prop_assert!((-1e-5..0.04).contains(&(min_distance - nearest.point.distance(centre)))),
            None => prop_assert!(soup.is_empty()),
        }
    }

    #[test]
    fn no_ray_slips_through_a_vertex_or_an_edge(offset in point(50.0), eye in point(0.5), scale in 0.01f32..10.0) {
        const SIDE: u32 = 12;
        let at = |i: u32| vec3((i % SIDE) as f32 / 7.0, (i / SIDE) as f32 / 7.0, 3.0 + (i % 5) as f32 * 0.01);
        let positions: Vec<_> = (0..SIDE * SIDE).map(|i| (at(i) + offset) * scale).collect();
        let cells = (0..SIDE * (SIDE - 1)).filter(|i| i % SIDE < SIDE - 1);
        let triangles: Vec<_> = cells.clone().flat_map(|i| [[i, i + 1, i + SIDE], [i + 1, i + SIDE + 1, i + SIDE]]).collect();
        let bvh = Bvh::new(&positions, &triangles);
        for i in cells.filter(|i| i % SIDE > 0 && i / SIDE > 0).map(|i| i as usize) {
            for aim in [positions[i], positions[i].midpoint(positions[i + 1])] {
                for origin in [(eye + offset) * scale, aim - Vec3::Z * scale] {
                    let ray = Ray { origin, direction: aim - origin };
                    prop_assert!(bvh.any_hit(ray, 2.0, |_| true), "{:?}", ray);
                }
            }
        }
    }
}

#[test]
fn survives_coincident_distant_and_broken_triangles() {
    let unit = [Vec3::ZERO, Vec3::X, Vec3::Y];
    let mut soup = vec![unit; 5000];
    soup.extend([unit.map(|corner| corner + 1e6), [Vec3::NAN; 3], [Vec3::INFINITY; 3], [Vec3::ONE; 3]]);
    let bvh = build(&soup);
    let origin = vec3(0.2, 0.2, 1.0);
    assert_eq!(bvh.first_hit(Ray { origin, direction: -Vec3::Z }, f32::INFINITY, |_| true).unwrap().distance, 1.0);
    assert!(!bvh.any_hit(Ray { origin, direction: Vec3::ZERO }, f32::INFINITY, |_| true));
}

use cullery_core::geometry::{Bvh, Ray};
use cullery_core::scene::{PickMesh, Pose};
use glam::Vec3;

use crate::limb::*;

#[test]
fn a_mesh_of_many_chunks_answers_as_one_bvh_does() {
    let scene = dressed("Body", vec![("Sleeve", tube(0.01, 0..500))]);
    let chunked = PickMesh::new(Pose::rest(&scene).mesh(&scene, 1));
    let whole = Bvh::new(&chunked.mesh.positions, &chunked.mesh.triangles);
    assert_eq!(chunked.bounds(), whole.bounds());
    // Every 128th ring is where two chunks meet.
    for &vertex in chunked.mesh.positions.iter().step_by(AROUND as usize * 16) {
        for direction in [Vec3::NEG_Z, Vec3::new(0.01, -0.9, -0.1)] {
            let ray = Ray { origin: vertex - direction, direction };
            let mut expected = Vec::new();
            whole.any_hit(ray, f32::MAX, |hit| {
                expected.push(hit);
                false
            });
            let hits = chunked.all_hits(ray);
            assert!(hits.len() == expected.len() && hits.iter().all(|hit| expected.contains(hit)));
        }
        let centre = vertex + Vec3::new(0.01, 0.013, 0.02);
        let mut touched = [Vec::new(), Vec::new()];
        let nearest = chunked.nearest(centre, f32::INFINITY);
        let expected_nearest = whole.nearest(centre, f32::INFINITY);
        assert!(nearest.unwrap().point.distance(expected_nearest.unwrap().point) < 1e-5);
        chunked.visit_within(centre, 0.05, |triangle, _| touched[0].push(triangle));
        whole.visit_within(centre, 0.05, |triangle, _| touched[1].push(triangle));
        for triangles in &mut touched {
            triangles.sort();
        }
        assert!(!touched[0].is_empty() && touched[0] == touched[1]);
    }
}

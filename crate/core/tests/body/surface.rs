use cullery_core::geometry::{Bvh, Ray};
use cullery_core::scene::{Pose, Surface};
use glam::Vec3;

use crate::limb::*;

#[test]
fn a_surface_of_many_runs_answers_as_one_hierarchy_does() {
    let scene = dressed("Body", vec![("Sleeve", tube(0.01, 0..500))]);
    let surface = Surface::new(Pose::rest(&scene).mesh(&scene, 1));
    let whole = Bvh::new(&surface.mesh.positions, &surface.mesh.triangles);
    assert_eq!(surface.bounds(), whole.bounds());
    // Every 128th ring is where two runs meet.
    for &vertex in surface.mesh.positions.iter().step_by(AROUND as usize * 16) {
        for direction in [Vec3::NEG_Z, Vec3::new(0.01, -0.9, -0.1)] {
            let ray = Ray { origin: vertex - direction, direction };
            let mut expected = Vec::new();
            whole.hits(ray, f32::MAX, |hit| {
                expected.push(hit);
                false
            });
            let hits = surface.hits(ray);
            assert!(hits.len() == expected.len() && hits.iter().all(|hit| expected.contains(hit)));
        }
        let centre = vertex + Vec3::new(0.01, 0.013, 0.02);
        let mut touched = [Vec::new(), Vec::new()];
        let own = surface.nearest(centre, f32::INFINITY);
        let other = whole.nearest(centre, f32::INFINITY);
        assert!(own.unwrap().point.distance(other.unwrap().point) < 1e-5);
        surface.within(centre, 0.05, |triangle, _| touched[0].push(triangle));
        whole.within(centre, 0.05, |triangle, _| touched[1].push(triangle));
        touched.iter_mut().for_each(|triangles| triangles.sort());
        assert!(!touched[0].is_empty() && touched[0] == touched[1]);
    }
}

//! Proves that a wall blocks every line between two convex shapes.
//!
//! Those lines cross a plane between the shapes within the hull of where the lines between their corners do. If opaque
//! triangles in that plane cover the hull, none gets through.

use glam::{Vec2, Vec3};

use super::occluders::Occluders;
use super::section::Frame;
use crate::geometry::{Aabb, Plane, area_vector, polygon};
use crate::rooms::BOUND_EPSILON;

/// The surfaces along the line between the shapes' middles whose planes are tried.
const MAX_PLANES: usize = 4;
/// A cover that leaves more scraps than this on the way is given up.
const MAX_SCRAPS: usize = 64;

/// What always blocks sight in a level: its opaque triangles, without doors, props and what is animated.
pub struct Walls(pub(super) Occluders);

impl Walls {
    /// Whether no point in the hull of `from` sees any in the hull of `to`. If in doubt, it is false.
    pub fn separate(&self, from: &[Vec3], to: &[Vec3]) -> bool {
        let target = polygon::mean(to);
        let mut origin = polygon::mean(from);
        for _ in 0..MAX_PLANES {
            let (direction, distance) = (target - origin).normalize_and_length();
            let Some(hit) = self.0.raycast(origin, direction, distance) else { return false };
            origin += direction * hit.distance;
            if self.blocks_in(Plane::through(origin, self.0.normal(hit)), from, to) {
                return true;
            }
            origin += direction * BOUND_EPSILON * 2.0;
        }
        false
    }

    /// `plane` faces `from`.
    fn blocks_in(&self, plane: Plane, from: &[Vec3], to: &[Vec3]) -> bool {
        let is_ahead = |corners: &[Vec3], plane: Plane| corners.iter().all(|&at| plane.distance(at) > BOUND_EPSILON);
        if !is_ahead(from, plane) || !is_ahead(to, plane.flipped()) {
            return false;
        }
        let frame = Frame::new(plane, Vec3::X);
        let crossing = |a: Vec3, b: Vec3| a.lerp(b, plane.distance(a) / (plane.distance(a) - plane.distance(b)));
        let crossings: Vec<Vec2> =
            from.iter().flat_map(|&a| to.iter().map(move |&b| frame.flatten(crossing(a, b)))).collect();
        let shaft: Vec<_> = polygon::convex_hull_2d(crossings).into_iter().map(|corner| frame.lift(corner)).collect();
        let bounds = Aabb::around(shaft.iter().copied()).grown(BOUND_EPSILON);

        let mut is_in_doubt = shaft.len() < 3;
        let mut uncovered = vec![shaft];
        self.0.visit_overlapping(bounds, |triangle| {
            is_in_doubt |= uncovered.len() > MAX_SCRAPS;
            if is_in_doubt || triangle.iter().any(|&corner| plane.distance(corner).abs() > BOUND_EPSILON) {
                return;
            }
            let normal = area_vector(triangle);
            let sides = polygon::edges(&triangle).map(|[a, b]| Plane::through(a, (b - a).cross(normal).normalize()));
            polygon::subtract(&mut uncovered, sides.map(|side| side.grown(BOUND_EPSILON / 4.0)));
        });
        !is_in_doubt && uncovered.is_empty()
    }
}

//! Queries about what lies near a point.

use glam::{Vec3, Vec4};

use super::{Bvh, Packet, Query, Vec3x4, lanes};
use crate::geometry::triangle::{self, closest_point};

/// The point of a triangle that is closest to a query point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Nearest {
    /// The triangle's index in the list that the hierarchy was built from.
    pub triangle: usize,
    /// The closest point on the triangle.
    pub point: Vec3,
}

impl Bvh {
    /// The closest point of any triangle within `radius` of `centre`.
    pub fn nearest(&self, centre: Vec3, radius: f32) -> Option<Nearest> {
        let mut nearest = None;
        self.search(centre, radius, |packet, max_distance| {
            for lane in lanes(packet.lanes) {
                let point = closest_point(packet.triangle(lane), centre);
                if point.distance_squared(centre) <= *max_distance {
                    *max_distance = point.distance_squared(centre);
                    nearest = Some(Nearest { triangle: packet.triangles[lane] as usize, point });
                }
            }
        });
        nearest
    }

    /// The nearest triangle within `radius` of `centre`, and its distance. The search ends early at any triangle
    /// that is within `near_enough`.
    pub fn nearest_triangle(&self, centre: Vec3, radius: f32, near_enough: f32) -> Option<(usize, f32)> {
        let point = centre.to_array().map(Vec4::splat);
        let mut nearest = None;
        self.search(centre, radius, |packet, max_distance| {
            let distances = triangle::squared_distances(&packet.corners, point);
            for lane in lanes(packet.lanes & distances.cmple(Vec4::splat(*max_distance)).bitmask()) {
                if distances[lane] <= *max_distance {
                    nearest = Some((packet.triangles[lane] as usize, distances[lane]));
                    *max_distance = if distances[lane] <= near_enough * near_enough { -1.0 } else { distances[lane] };
                }
            }
        });
        nearest.map(|(triangle, squared)| (triangle, squared.sqrt()))
    }

    /// Calls `visit` once with each triangle that touches the sphere, and its corners, in no promised order.
    pub fn visit_within(&self, centre: Vec3, radius: f32, mut visit: impl FnMut(usize, [Vec3; 3])) {
        self.search(centre, radius, |packet, &mut max_distance| {
            // Most of what a brush touches has a corner well inside it.
            let first_corners = &packet.corners[0];
            let inside =
                squared_distances(first_corners, first_corners, centre).cmple(Vec4::splat(max_distance)).bitmask();
            for lane in lanes(packet.lanes) {
                let corners = packet.triangle(lane);
                if inside >> lane & 1 == 1 || closest_point(corners, centre).distance_squared(centre) <= max_distance {
                    visit(packet.triangles[lane] as usize, corners);
                }
            }
        });
    }

    fn search(&self, centre: Vec3, radius: f32, visit: impl FnMut(&Packet, &mut f32)) {
        self.run_query(SphereQuery { centre, max_distance: (radius * radius).min(f32::MAX), visit });
    }
}

/// The squared distance from `point` to each of four boxes.
fn squared_distances(low: &Vec3x4, high: &Vec3x4, point: Vec3) -> Vec4 {
    (0..3).fold(Vec4::ZERO, |sum, axis| {
        let gap = (low[axis] - point[axis]).max(point[axis] - high[axis]).max(Vec4::ZERO);
        sum + gap * gap
    })
}

/// A query around a point. All its distances are squared.
struct SphereQuery<Visit> {
    centre: Vec3,
    max_distance: f32,
    visit: Visit,
}

impl<Visit: FnMut(&Packet, &mut f32)> Query for SphereQuery<Visit> {
    fn distances(&self, [low, high]: &[Vec3x4; 2]) -> Vec4 {
        squared_distances(low, high, self.centre)
    }

    fn max_distance(&self) -> f32 {
        self.max_distance
    }

    fn visit(&mut self, packet: &Packet) {
        (self.visit)(packet, &mut self.max_distance);
    }
}

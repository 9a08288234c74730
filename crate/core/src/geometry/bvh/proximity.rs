//! Queries about what lies near a point.

use glam::{Vec3, Vec4};

use super::{Bvh, Packet, Points, Query, lanes};
use crate::geometry::triangle::closest_point;

/// The point of a triangle that is closest to a query point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Nearest {
    /// The triangle's place in the list that the hierarchy was built from.
    pub triangle: usize,
    /// On the triangle.
    pub point: Vec3,
}

impl Bvh {
    /// The closest point of any triangle within `radius` of `centre`.
    pub fn nearest(&self, centre: Vec3, radius: f32) -> Option<Nearest> {
        let mut nearest = None;
        self.search(centre, radius, |packet, reach| {
            for lane in lanes(packet.lanes) {
                let point = closest_point(packet.triangle(lane), centre);
                if point.distance_squared(centre) <= *reach {
                    *reach = point.distance_squared(centre);
                    nearest = Some(Nearest { triangle: packet.triangles[lane] as usize, point });
                }
            }
        });
        nearest
    }

    /// Calls `visit` once with each triangle that touches the ball, and its corners, in no promised order.
    pub fn within(&self, centre: Vec3, radius: f32, mut visit: impl FnMut(usize, [Vec3; 3])) {
        self.search(centre, radius, |packet, &mut reach| {
            // Most of what a brush touches has a corner well inside it.
            let first_corners = &packet.corners[0];
            let surely = squared_gaps(first_corners, first_corners, centre).cmple(Vec4::splat(reach)).bitmask();
            for lane in lanes(packet.lanes) {
                let corners = packet.triangle(lane);
                if surely >> lane & 1 == 1 || closest_point(corners, centre).distance_squared(centre) <= reach {
                    visit(packet.triangles[lane] as usize, corners);
                }
            }
        });
    }

    fn search(&self, centre: Vec3, radius: f32, visit: impl FnMut(&Packet, &mut f32)) {
        self.run(Ball { centre, reach: (radius * radius).min(f32::MAX), visit });
    }
}

/// From `point` to each of four boxes.
fn squared_gaps(low: &Points, high: &Points, point: Vec3) -> Vec4 {
    (0..3).fold(Vec4::ZERO, |sum, axis| {
        let gap = (low[axis] - point[axis]).max(point[axis] - high[axis]).max(Vec4::ZERO);
        sum + gap * gap
    })
}

/// Its distances and reach are squared.
struct Ball<Visit> {
    centre: Vec3,
    reach: f32,
    visit: Visit,
}

impl<Visit: FnMut(&Packet, &mut f32)> Query for Ball<Visit> {
    fn distances(&self, [low, high]: &[Points; 2]) -> Vec4 {
        squared_gaps(low, high, self.centre)
    }

    fn reach(&self) -> f32 {
        self.reach
    }

    fn visit(&mut self, packet: &Packet) {
        (self.visit)(packet, &mut self.reach);
    }
}

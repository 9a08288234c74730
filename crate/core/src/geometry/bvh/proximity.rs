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
        self.search(centre, radius, |found, reach| {
            (nearest, *reach) = (Some(found), found.point.distance_squared(centre));
        });
        nearest
    }

    /// Calls `visit` once for each triangle that touches the ball, in no promised order.
    pub fn within(&self, centre: Vec3, radius: f32, mut visit: impl FnMut(usize)) {
        self.search(centre, radius, |found, _| visit(found.triangle));
    }

    fn search(&self, centre: Vec3, radius: f32, report: impl FnMut(Nearest, &mut f32)) {
        self.run(Ball { centre, reach: (radius * radius).min(f32::MAX), report });
    }
}

/// Its distances and reach are squared.
struct Ball<Report> {
    centre: Vec3,
    reach: f32,
    report: Report,
}

impl<Report: FnMut(Nearest, &mut f32)> Query for Ball<Report> {
    fn distances(&self, [low, high]: &[Points; 2]) -> Vec4 {
        (0..3).fold(Vec4::ZERO, |sum, axis| {
            let gap = (low[axis] - self.centre[axis]).max(self.centre[axis] - high[axis]).max(Vec4::ZERO);
            sum + gap * gap
        })
    }

    fn reach(&self) -> f32 {
        self.reach
    }

    fn visit(&mut self, packet: &Packet) {
        for lane in lanes(packet.lanes) {
            let point = closest_point(packet.triangle(lane), self.centre);
            if point.distance_squared(self.centre) <= self.reach {
                (self.report)(Nearest { triangle: packet.triangles[lane] as usize, point }, &mut self.reach);
            }
        }
    }
}

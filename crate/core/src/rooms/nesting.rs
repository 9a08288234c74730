//! Rooms within rooms, such as a hut in a yard.
//!
//! The two share their boundary: the hut's walls show from the yard, and the yard's ground is the hut's floor. Neither
//! is seen through a portal, so such objects belong to both.

use std::collections::BTreeSet;

use glam::Vec3;

use super::{Level, TOLERANCE};
use crate::geometry::{Aabb, Polygon, Ray, polygon, r2_point};

/// A room is nested in another if this share of it lies inside, and it has at most this share of the other's volume.
const NESTED_SHARE: f32 = 0.9;
/// The rays that look for a nested room's outer surfaces, through each triangle of its bound.
const RAYS_PER_TRIANGLE: usize = 16;

/// No one looks at a room from below the ground.
fn is_underside(face: &Polygon) -> bool {
    face.plane.normal.y < -0.7
}

impl Level {
    /// Whether a room lies within the authored bound of another.
    pub fn is_nested(&self, inner: usize, outer: usize) -> bool {
        self.outer_rooms[inner].contains(&outer)
    }

    pub(super) fn find_outer_rooms(&self, inner: usize) -> Vec<usize> {
        let solid = &self.solids[inner];
        let mut outer_rooms = Vec::new();
        if !self.contents.nests_rooms {
            return outer_rooms;
        }
        self.tree.visit_overlapping(Aabb::around([solid.bounds.centre()]), |outer| {
            let shared = || solid.cut(self.solids[outer].planes(), 0.0).map_or(0.0, |shared| shared.volume());
            if outer != inner
                && !self.is_derived(outer)
                && self.volume(inner) > 0.0
                && self.volume(inner) <= self.volume(outer) * NESTED_SHARE
                && shared() >= self.volume(inner) * NESTED_SHARE
            {
                outer_rooms.push(outer);
            }
        });
        outer_rooms.sort_unstable();
        outer_rooms
    }

    /// Leaves out of `rooms` those in which another, with an authored bound, is nested.
    pub(super) fn keep_innermost(&self, rooms: &mut Vec<usize>) {
        if rooms.len() > 1 && self.has_nested_rooms {
            let authored = rooms.iter().filter(|&&room| !self.is_derived(room));
            let outer: BTreeSet<_> = authored.flat_map(|&room| &self.outer_rooms[room]).collect();
            rooms.retain(|room| !outer.contains(room));
        }
    }

    /// The objects that show on the outside of a nested room.
    pub(super) fn outer_surfaces(&self, room: usize) -> BTreeSet<usize> {
        let mut seen = BTreeSet::new();
        for face in self.solids[room].faces.iter().filter(|face| !is_underside(face)) {
            for [a, b, c] in polygon::fan(&face.corners) {
                for point in (0..RAYS_PER_TRIANGLE).map(r2_point) {
                    let point = if point.element_sum() > 1.0 { 1.0 - point } else { point };
                    self.look_inward(room, face, a + (b - a) * point.x + (c - a) * point.y, |object| {
                        _ = seen.insert(object)
                    });
                }
            }
        }
        seen
    }

    /// Whether an object of a nested room reaches its bound, or is the first thing inside the nearest face of that.
    pub(super) fn is_exposed(&self, object: usize, room: usize) -> bool {
        let bounds = self.contents.objects()[object].bounds;
        let depth =
            |face: &Polygon| -face.plane.distance(bounds.centre()) - face.plane.normal.abs().dot(bounds.size() / 2.0);
        let faces = self.solids[room].faces.iter().filter(|face| !is_underside(face));
        let Some(nearest) = faces.min_by(|a, b| depth(a).total_cmp(&depth(b))) else { return false };
        let mut is_exposed = depth(nearest) <= TOLERANCE;
        if !is_exposed {
            self.look_inward(room, nearest, nearest.plane.project(bounds.centre()), |seen| {
                is_exposed |= seen == object
            });
        }
        is_exposed
    }

    /// Visits what is seen from a point of a room's bound, straight ahead, unless that is through a portal.
    fn look_inward(&self, room: usize, face: &Polygon, point: Vec3, mut visit: impl FnMut(usize)) {
        let ray = Ray { origin: point + face.plane.normal * TOLERANCE, direction: -face.plane.normal };
        let exits = self.zones[self.zone(Some(room))].exits.iter();
        let to_portals = exits.filter_map(|exit| self.portal_polygon(exit.portal).intersect_ray(ray, TOLERANCE));
        let length = to_portals.fold(self.solids[room].bounds.size().length(), f32::min).max(0.0);
        let tlas = self.contents.tlas();
        let to_wall = tlas.raycast_opaque(ray, length).map_or(length, |wall| wall.distance + TOLERANCE);
        for hit in tlas.all_hits(ray, to_wall) {
            visit(hit.object);
        }
    }

    /// Adds to an object's `rooms` those that nesting shows it in. `surfaces` has each room's
    /// [outer surfaces](Self::outer_surfaces).
    pub(super) fn add_nested_rooms(&self, object: usize, rooms: &mut Vec<usize>, surfaces: &[BTreeSet<usize>]) {
        let own = rooms.clone();
        for &room in own.iter().filter(|&&room| !self.outer_rooms[room].is_empty()) {
            if surfaces[room].contains(&object) || self.is_exposed(object, room) {
                rooms.extend(&self.outer_rooms[room]);
            }
        }
        let bounds = self.contents.objects()[object].bounds.grown(TOLERANCE);
        let is_in = |outer: &usize| own.iter().any(|&room| room == *outer || self.is_nested(room, *outer));
        for inner in self.rooms_near(bounds) {
            if self.outer_rooms[inner].iter().any(is_in)
                && !self.solids[inner].planes().any(|plane| plane.excludes(bounds))
            {
                rooms.push(inner);
            }
        }
        rooms.sort_unstable();
        rooms.dedup();
    }
}

//! Divides a mesh that spans rooms into pieces that can be culled on their own.
//!
//! No triangle is cut, so no vertex changes and no crack can open. A triangle that reaches into several zones would
//! make its whole piece a member of them all, so each zone has a second piece for those.

use std::collections::BTreeMap;

use glam::{Vec3, Vec3Swizzles};

use super::{Level, Membership, TOLERANCE};
use crate::geometry::{Aabb, TriangleSet, area_vector, polygon};

/// A mesh with fewer triangles costs less to draw whole than in several calls.
const MIN_TRIANGLES: usize = 48;
/// A piece is cut in two if that is likely to save a view as many triangles as these, or as this share of the mesh.
const DRAW_CALL_TRIANGLES: usize = 200;
const DRAW_CALL_SHARE: usize = 1_000;

/// Some of the triangles of an object.
#[derive(Clone, Debug)]
pub struct Piece {
    /// The first room of the zone that they lie in. None is the outside.
    pub room: Option<usize>,
    /// Their indices in the object's mesh.
    pub triangles: TriangleSet,
}

impl Level {
    /// Whether an object is a part of the building that runs through several rooms, as a merged mesh or a storey's
    /// floor is. A wall between two rooms is not, and neither is a mesh that is drawn as instances. Nor is
    /// anything unless objects go by overlap, since pieces would all have the one pivot.
    pub fn spans_rooms(&self, object: usize) -> bool {
        let [instance] = self.contents.instances_of(object) else { return false };
        let bounds = self.contents.objects()[object].bounds;
        let is_covered = |room: &&usize| bounds.contains(self.solids[**room].centre().with_y(bounds.centre().y));
        let mut zones = self.rooms_of(object).iter().filter(is_covered).map(|&room| self.zone(Some(room)));
        self.layout.rule == Membership::Overlap
            && instance.triangles().len() >= MIN_TRIANGLES
            && zones.next().is_some_and(|first| zones.any(|zone| zone != first))
    }

    /// The pieces of an object that [spans rooms](Self::spans_rooms), which hold each of its triangles once. Any other
    /// object has none.
    pub fn pieces_of(&self, object: usize) -> Vec<Piece> {
        if !self.spans_rooms(object) {
            return Vec::new();
        }
        let mut by_zone = BTreeMap::<usize, [Vec<usize>; 2]>::new();
        let instance = &self.contents.instances_of(object)[0];
        let boxes: Vec<_> = instance.triangles().map(Aabb::around).collect();
        for (triangle, corners) in instance.triangles().enumerate() {
            let (zone, is_border) = self.zone_of_triangle(corners);
            by_zone.entry(zone).or_default()[usize::from(is_border)].push(triangle);
        }
        let mut pieces = Vec::new();
        for (zone, [mut inner, mut border]) in by_zone {
            if inner.len() < MIN_TRIANGLES {
                inner.append(&mut border);
            }
            let room = self.zones[zone].rooms.first().copied();
            for mut triangles in [inner, border] {
                subdivide(&mut triangles, &boxes, &mut |triangles| pieces.push(Piece { room, triangles }));
            }
        }
        if pieces.len() < 2 { Vec::new() } else { pieces }
    }

    /// The zone that has the most of a triangle, and whether another, or the outside, has any of it.
    fn zone_of_triangle(&self, corners: [Vec3; 3]) -> (usize, bool) {
        // Of a wall between two rooms, each side goes to the room that it faces.
        let forward = area_vector(corners).normalize_or_zero() * TOLERANCE * 2.0;
        let mut areas = BTreeMap::<usize, f32>::new();
        for room in self.rooms_near(Aabb::around(corners).grown(TOLERANCE)) {
            if self.part_inside(&corners, room).is_some() {
                let in_front = self.solids[room].clip(&corners.map(|corner| corner + forward), 0.0);
                *areas.entry(self.zone(Some(room))).or_default() += polygon::area(&in_front);
            }
        }
        let most = areas.iter().max_by(|a, b| a.1.total_cmp(b.1));
        (most.map_or(self.outside(), |(&zone, _)| zone), areas.len() > 1 || self.is_partly_outside(corners))
    }
}

/// Hands on the triangles in groups with tight boxes, by the surface area heuristic (MacDonald and Booth, 1990). Besides
/// by position, they may be parted by size: a few large ones would give a lot of detail a large box.
fn subdivide(triangles: &mut [usize], boxes: &[Aabb], add: &mut dyn FnMut(TriangleSet)) {
    let sort = |triangles: &mut [usize], order: usize| {
        let key = |triangle: usize| boxes[triangle].centre().extend(boxes[triangle].radius())[order];
        let mut keyed: Vec<_> = triangles.iter().map(|&triangle| (key(triangle), triangle)).collect();
        keyed.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        triangles.iter_mut().zip(keyed).for_each(|(slot, (_, triangle))| *slot = triangle);
    };
    let draw_call = DRAW_CALL_TRIANGLES.max(boxes.len() / DRAW_CALL_SHARE);
    let orders = if triangles.len() > draw_call { 0..4 } else { 0..0 };
    let cuts = orders.filter_map(|order| {
        sort(triangles, order);
        best_cut(triangles, boxes).map(|(saving, at)| (saving, at, order))
    });
    match cuts.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|&(saving, ..)| saving > draw_call as f32) {
        Some((_, at, order)) => {
            sort(triangles, order);
            let (low, high) = triangles.split_at_mut(at);
            subdivide(low, boxes, add);
            subdivide(high, boxes, add);
        }
        None if triangles.is_empty() => {}
        None => {
            triangles.sort_unstable();
            add(triangles.iter().copied().collect());
        }
    }
}

/// The triangles that the best cut of a list saves a view which reaches the box of all, and where that cut is.
fn best_cut(triangles: &[usize], boxes: &[Aabb]) -> Option<(f32, usize)> {
    let areas = |in_order: &mut dyn Iterator<Item = &usize>| {
        let grow = |bounds: &mut Aabb, &triangle: &usize| {
            *bounds = bounds.union(boxes[triangle]);
            Some(bounds.size().dot(bounds.size().yzx()))
        };
        in_order.scan(Aabb::EMPTY, grow).collect::<Vec<_>>()
    };
    let from_first = areas(&mut triangles.iter());
    let from_last = areas(&mut triangles.iter().rev());
    let count = triangles.len();
    let whole = *from_first.last().filter(|area| area.is_normal())?;
    let drawn = |at: usize| (from_first[at - 1] * at as f32 + from_last[count - at - 1] * (count - at) as f32) / whole;
    (1..count).map(|at| (count as f32 - drawn(at), at)).max_by(|a, b| a.0.total_cmp(&b.0))
}

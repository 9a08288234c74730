//! Fits bounds to a room whose floor is no rectangle.
//!
//! The walls that are seen from a point enclose a convex part of the room. Where a side of that part has no wall, as at
//! the inner corner of an L, the next part starts behind it.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::fitting::MAX_WALL_DISTANCE;
use super::viewpoints::PlayerSize;
use super::{Bound, Level, TOLERANCE};
use crate::geometry::{Aabb, Plane, polygon};

const RAYS: usize = 360;
const MAX_PARTS: usize = 8;
/// Normals whose dot product is at least this belong to one wall.
const SAME_WALL: f32 = 0.995;
/// In walker heights: a narrower surface is a pillar, and one that stands out less is the relief of its wall.
const MIN_WALL_WIDTH: f32 = 0.5;
const MAX_RELIEF: f32 = 0.15;
/// In walker heights: the narrowest gap that is more of the room, at the end of a side and in the middle of one.
/// Narrower ones are doorways.
const MIN_ARM_WIDTH: f32 = 0.8;
const MIN_BAY_WIDTH: f32 = 1.7;
/// Parts that match the box to within this share of its area are that box.
const MAX_MISMATCH: f32 = 0.03;

/// A flat stretch of wall, as far as it is seen.
struct Wall {
    /// It points into the wall.
    plane: Plane,
    points: Vec<Vec3>,
}

/// A convex part of a floor, at the height that the walls are looked at.
struct Part {
    seed: Vec3,
    corners: Vec<Vec3>,
    sides: Vec<Plane>,
}

impl Level {
    /// Fits convex bounds to the room that a player at `foot` is in. The first holds `foot`, and they are to be linked.
    /// A rectangular room gets the one box of [`fit_bound`](Self::fit_bound).
    pub fn fit_bounds(&self, foot: Vec3, player: PlayerSize) -> Vec<Bound> {
        let boxed = self.fit_bound(foot, player);
        let parts =
            if self.contents.has_surfaces { self.find_parts(self.lookout(foot, player), player) } else { Vec::new() };
        let Some(frame) = boxed.transform().filter(|_| !parts.is_empty()) else { return vec![boxed] };
        let heights = Aabb::around(boxed.corners());
        let bounds = parts.iter().map(|part| {
            let corners =
                part.corners.iter().flat_map(|corner| [heights.min.y, heights.max.y].map(|y| corner.with_y(y)));
            self.snap_to_neighbours(Bound::around(&Vec::from_iter(corners), frame.rotation), part.seed)
        });
        let bounds: Vec<_> = bounds.collect();
        let solids: Vec<_> = bounds.iter().filter_map(Bound::solid).collect();
        let box_volume = frame.scale.element_product();
        let shared = solids.iter().filter_map(|solid| solid.cut(boxed.solid()?.planes(), 0.0));
        let shared: f32 = shared.map(|solid| solid.volume()).sum();
        let mismatch = solids.iter().map(|solid| solid.volume()).sum::<f32>() + box_volume - 2.0 * shared;
        if mismatch < box_volume * MAX_MISMATCH { vec![boxed] } else { bounds }
    }

    /// There are none if the walls do not enclose the first.
    fn find_parts(&self, start: Vec3, player: PlayerSize) -> Vec<Part> {
        let mut parts = Vec::<Part>::new();
        let mut seeds = vec![start];
        while let Some(seed) = seeds.pop().filter(|_| parts.len() < MAX_PARTS) {
            let holds_seed = |part: &Part| part.sides.iter().all(|side| side.distance(seed) < 0.0);
            if parts.iter().any(holds_seed) || !parts.is_empty() && self.room_at(seed).is_some() {
                continue;
            }
            let farthest = |part: &Part| {
                part.sides
                    .iter()
                    .max_by(|a, b| a.distance(seed).total_cmp(&b.distance(seed)))
                    .map(|side| side.flipped())
            };
            let Some(part) = self.enclose(seed, parts.iter().filter_map(farthest).collect(), player) else { continue };
            seeds.extend(polygon::edges(&part.corners).flat_map(|edge| self.find_gaps(edge, seed, player)));
            parts.push(part);
        }
        parts
    }

    /// The convex part around `seed` that lies within the given `sides` and the middles of the nearest walls.
    fn enclose(&self, seed: Vec3, mut sides: Vec<Plane>, player: PlayerSize) -> Option<Part> {
        for Wall { plane, points } in self.find_walls(seed, player) {
            let is_inside = |point: &&Vec3| sides.iter().all(|side| side.distance(**point) < -TOLERANCE);
            let inside: Vec<_> = points.iter().filter(is_inside).copied().collect();
            if width_along(plane, &inside) >= player.height * MIN_WALL_WIDTH {
                let origin = inside[inside.len() / 2] - plane.normal * player.radius;
                let middle = self.middle_of_wall(origin, plane.normal).map_or(player.radius, |wall| wall.0);
                sides.push(Plane::through(origin + plane.normal * middle, plane.normal));
            }
        }
        let square = [Vec3::X, Vec3::NEG_Z, Vec3::NEG_X, Vec3::Z];
        let mut corners = square.map(|toward| seed + toward * MAX_WALL_DISTANCE * 2.0).to_vec();
        sides.iter().for_each(|side| side.clip(&mut corners));
        let is_closed = corners.len() >= 3 && corners.iter().all(|corner| corner.distance(seed) < MAX_WALL_DISTANCE);
        is_closed.then_some(Part { seed, corners, sides })
    }

    /// The walls that are seen from a point, nearest first.
    fn find_walls(&self, origin: Vec3, player: PlayerSize) -> Vec<Wall> {
        let tlas = self.contents.tlas();
        let directions = (0..RAYS).map(|step| Vec2::from_angle(TAU * step as f32 / RAYS as f32));
        let hits = directions.map(|toward| Vec3::new(toward.x, 0.0, toward.y)).filter_map(|direction| {
            let hit = tlas.raycast(origin, direction, MAX_WALL_DISTANCE)?;
            let normal = tlas.normal(hit).with_y(0.0).try_normalize()?;
            Some((origin + direction * hit.distance, normal * normal.dot(direction).signum()))
        });
        let mut hits: Vec<_> = hits.collect();
        // The most common normal is that of the wall itself, and not that of a bevel in it.
        let normals: Vec<_> = hits.iter().map(|&(_, normal)| normal).collect();
        hits.sort_by_cached_key(|(_, normal)| {
            RAYS - normals.iter().filter(|other| other.distance(*normal) < 1e-3).count()
        });

        let mut walls = Vec::<Wall>::new();
        for (point, normal) in hits {
            let holds = |wall: &&mut Wall| {
                wall.plane.normal.dot(normal) >= SAME_WALL
                    && wall.plane.distance(point).abs() < player.height * MAX_RELIEF
            };
            match walls.iter_mut().find(holds) {
                Some(wall) => wall.points.push(point),
                None => walls.push(Wall { plane: Plane::through(point, normal), points: vec![point] }),
            }
        }
        let distance = |wall: &Wall| wall.points.iter().map(|point| point.distance(origin)).fold(f32::MAX, f32::min);
        walls.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        walls
    }

    /// A point just behind each stretch of a side that has no wall, and is too wide for a doorway.
    fn find_gaps(&self, [from, to]: [Vec3; 2], inside: Vec3, player: PlayerSize) -> Vec<Vec3> {
        let step = player.radius / 2.0;
        let along = (to - from).normalize_or_zero();
        let outward = along.cross(Vec3::Y);
        let outward = outward * outward.dot(from - inside).signum();
        let reach = player.height * 0.4;
        let is_open =
            |point: Vec3| self.contents.tlas().raycast(point - outward * reach, outward, reach * 2.0).is_none();
        let points = (0..(from.distance(to) / step) as usize).map(|index| from + along * step * (index as f32 + 0.5));
        let points: Vec<_> = points.map(|point| (point, is_open(point))).collect();
        let gaps = points.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1).filter(|run| {
            let is_at_an_end = run[0].0.distance(from).min(run[run.len() - 1].0.distance(to)) < player.height * 0.3;
            run.len() as f32 * step >= player.height * if is_at_an_end { MIN_ARM_WIDTH } else { MIN_BAY_WIDTH }
        });
        gaps.map(|run| run[run.len() / 2].0 + outward * reach * 0.9).collect()
    }
}

/// How far points spread along an upright plane.
fn width_along(plane: Plane, points: &[Vec3]) -> f32 {
    let along = plane.normal.cross(Vec3::Y);
    Aabb::around(points.iter().map(|point| Vec3::X * point.dot(along))).size().x
}

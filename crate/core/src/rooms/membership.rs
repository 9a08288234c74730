//! Which rooms each object belongs to.

use std::collections::BTreeSet;

use fixedbitset::FixedBitSet;
use glam::Vec3;

use super::{BOUND_EPSILON, Level, Membership, Object, TOLERANCE};
use crate::geometry::{Aabb, area_vector, polygon};
use crate::scene::Instance;

/// Every object's rooms, end to end.
#[derive(Debug, Default)]
pub(super) struct ObjectRooms {
    ends: Vec<usize>,
    rooms: Vec<usize>,
    /// The objects that belong to the outside as well.
    partly_outside: FixedBitSet,
}

impl Level {
    /// The rooms with which an object is drawn. With none, it belongs to the outside.
    pub fn rooms_of(&self, object: usize) -> &[usize] {
        let ObjectRooms { ends, rooms, .. } = &self.object_rooms;
        &rooms[object.checked_sub(1).map_or(0, |before| ends[before])..ends[object]]
    }

    /// Whether an object is drawn with the outside.
    pub fn is_outside(&self, object: usize) -> bool {
        self.rooms_of(object).is_empty() || self.object_rooms.partly_outside.contains(object)
    }

    /// The rooms with which a small thing that is not part of the level would be drawn.
    pub fn rooms_for(&self, object: &Object) -> Vec<usize> {
        let reaches = |room: usize| self.solids[room].distance(object.bounds.centre()) < object.bounds.radius();
        let mut rooms = Vec::new();
        self.choose_rooms(object, reaches, &mut rooms, &mut Vec::new());
        rooms
    }

    /// Whether a room takes every object that reaches into it, and not only those whose pivot it holds.
    pub fn uses_overlap(&self, room: usize) -> bool {
        self.layout.rule == Membership::Overlap || self.layout.rule == Membership::ByBound && self.is_derived(room)
    }

    pub(super) fn zones_of(&self, object: usize) -> impl Iterator<Item = usize> {
        let rooms = self.rooms_of(object).iter().map(|&room| self.zone(Some(room)));
        rooms.chain(self.is_outside(object).then(|| self.outside()))
    }

    /// What [`part_inside`](Self::part_inside) gives for an object's triangles.
    pub(super) fn parts_inside(&self, object: usize, room: usize) -> impl Iterator<Item = Vec<Vec3>> {
        let solid = &self.solids[room];
        let margin = if self.takes_walls_on_bounds() { TOLERANCE } else { -TOLERANCE };
        let is_sized = !self.contents.objects()[object].is_marker;
        let instances = self.contents.instances_of(object).iter().filter(move |instance| {
            let bounds = instance.bounds();
            is_sized && !solid.planes().any(|plane| plane.grown(margin).excludes(bounds))
        });
        let triangles = instances.flat_map(|instance| instance.triangles_near(solid.bounds.grown(TOLERANCE)));
        triangles.filter_map(move |corners| self.part_inside(&corners, room))
    }

    /// The part of a triangle that lies a centimetre or more inside a room. A room that takes the walls on its bound
    /// has all that is inside, and what lies flat against a face.
    pub(super) fn part_inside(&self, corners: &[Vec3; 3], room: usize) -> Option<Vec<Vec3>> {
        let solid = &self.solids[room];
        let takes_walls = self.takes_walls_on_bounds();
        let margin = if takes_walls { TOLERANCE } else { -TOLERANCE };
        if solid.planes().any(|plane| corners.iter().all(|&corner| plane.distance(corner) > margin)) {
            return None;
        }
        let depth = if takes_walls { BOUND_EPSILON * 2.0 } else { TOLERANCE };
        let inner = solid.clip(corners, -depth);
        if !inner.is_empty() || !takes_walls {
            return Some(inner).filter(|inner| !inner.is_empty());
        }
        let normal = area_vector(*corners).normalize_or_zero();
        let mut part = corners.to_vec();
        for plane in solid.planes() {
            let is_parallel = plane.normal.dot(normal).abs() > 0.9;
            plane.grown(if is_parallel { TOLERANCE } else { -depth }).clip(&mut part);
        }
        Some(part).filter(|part| !part.is_empty())
    }

    /// A wall with no thickness may be the very boundary of two rooms, and shows in both.
    fn takes_walls_on_bounds(&self) -> bool {
        self.layout.rule == Membership::Overlap
    }

    fn shows_outside(&self, object: usize) -> bool {
        let reach = self.contents.objects()[object].bounds.grown(TOLERANCE).corners();
        let holds_all = |&room: &usize| reach.iter().all(|&corner| self.solids[room].contains(corner, 0.0));
        let mut triangles = self.contents.instances_of(object).iter().flat_map(Instance::triangles);
        !self.rooms_of(object).iter().any(holds_all)
            && (self.contents.objects()[object].has_lines || triangles.any(|corners| self.is_partly_outside(corners)))
    }

    /// Whether any of either side of a triangle is in no room.
    pub(super) fn is_partly_outside(&self, corners: [Vec3; 3]) -> bool {
        let offset = area_vector(corners).normalize_or_zero() * TOLERANCE;
        [offset, -offset].into_iter().any(|offset| !self.is_within_rooms(corners.map(|corner| corner + offset)))
    }

    fn is_within_rooms(&self, triangle: [Vec3; 3]) -> bool {
        let margin = BOUND_EPSILON * 2.0;
        let rooms = self.rooms_near(Aabb::around(triangle).grown(margin));
        if rooms.iter().any(|&room| triangle.iter().all(|&corner| self.solids[room].contains(corner, margin))) {
            return true;
        }
        let mut rest = vec![triangle.to_vec()];
        for room in rooms {
            polygon::subtract(&mut rest, self.solids[room].planes().map(|plane| plane.grown(margin)));
        }
        rest.is_empty()
    }

    pub(super) fn assign_objects(&mut self) {
        let contents = self.contents.clone();
        let mut members = vec![Vec::new(); self.zones.len()];
        self.has_overlap_rooms = (0..self.solids.len()).any(|room| self.uses_overlap(room));
        let outer_surfaces = |room: usize| {
            if self.outer_rooms[room].is_empty() { BTreeSet::new() } else { self.outer_surfaces(room) }
        };
        let surfaces: Vec<_> = (0..self.solids.len()).map(outer_surfaces).collect();
        self.object_rooms.ends.reserve(contents.objects().len());
        self.object_rooms.rooms.reserve(contents.objects().len());
        let mut rooms = Vec::new();
        let mut holding = Vec::new();
        for (index, object) in contents.objects().iter().enumerate() {
            let reaches = |room: usize| {
                object.has_lines && !self.solids[room].planes().any(|plane| plane.excludes(object.bounds))
                    || self.parts_inside(index, room).next().is_some()
            };
            self.choose_rooms(object, reaches, &mut rooms, &mut holding);
            if self.has_nested_rooms {
                self.add_nested_rooms(index, &mut rooms, &surfaces);
            }
            self.object_rooms.rooms.extend(&rooms);
            self.object_rooms.ends.push(self.object_rooms.rooms.len());
            if self.layout.rule == Membership::Overlap && !object.is_marker && self.shows_outside(index) {
                self.object_rooms.partly_outside.grow_and_insert(index);
            }
            for zone in self.zones_of(index) {
                members[zone].push(index);
            }
        }
        for (zone, members) in self.zones.iter_mut().zip(members) {
            zone.set_objects(members, |object| contents.objects()[object].bounds);
        }
    }

    /// Fills `rooms`. `holding` is scratch space.
    fn choose_rooms(
        &self,
        object: &Object,
        reaches: impl Fn(usize) -> bool,
        rooms: &mut Vec<usize>,
        holding: &mut Vec<usize>,
    ) {
        rooms.clear();
        if let Some(room) = object.assigned.and_then(|room| self.find_room(room)) {
            return rooms.push(room);
        }
        let by_overlap = |room: usize| self.uses_overlap(room);
        let parent = object.parent.and_then(|room| self.find_room(room)).filter(|&room| self.is_derived(room));
        if self.has_overlap_rooms {
            self.tree.visit_overlapping(object.bounds.grown(TOLERANCE), |room| rooms.push(room));
        }
        rooms.retain(|&room| Some(room) != parent && by_overlap(room) && reaches(room));
        rooms.extend(parent.filter(|&room| by_overlap(room)));

        // A decal on the face of a bound reaches into nothing, and has only its pivot to go by.
        self.find_rooms_holding(object.pivot, holding);
        holding.retain(|&room| !by_overlap(room) || rooms.is_empty());
        rooms.extend(self.pivot_room(object, holding, parent));
        rooms.sort_unstable();
    }

    /// One of the rooms that hold a pivot. On a face that two share, it goes to the side where the object is.
    fn pivot_room(&self, object: &Object, holding: &[usize], parent: Option<usize>) -> Option<usize> {
        if let &[only] = holding {
            return Some(only);
        }
        let authored = || holding.iter().copied().filter(|&room| !self.is_derived(room));
        // The middle of a wall is on that face too, and rounding must not decide for it.
        let around = authored().find(|&room| self.solids[room].distance(object.bounds.centre()) < -BOUND_EPSILON);
        let building = parent.filter(|&room| holding.contains(&room) && !self.outer_rooms[room].is_empty());
        building
            .or(around)
            .or(authored().next())
            .or(parent.filter(|room| holding.contains(room)))
            .or_else(|| self.smallest(holding))
    }
}

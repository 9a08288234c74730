//! Which rooms each object belongs to.

use std::collections::BTreeSet;

use glam::Vec3;

use super::{Level, Membership, Object, TOLERANCE};

/// Every object's rooms, end to end.
#[derive(Debug, Default)]
pub(super) struct ObjectRooms {
    ends: Vec<usize>,
    rooms: Vec<usize>,
}

impl Level {
    /// The rooms with which an object is drawn. With none, it belongs to the outside.
    pub fn rooms_of(&self, object: usize) -> &[usize] {
        let ObjectRooms { ends, rooms } = &self.object_rooms;
        &rooms[object.checked_sub(1).map_or(0, |before| ends[before])..ends[object]]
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
        let rooms = self.rooms_of(object);
        rooms.iter().map(|&room| self.zone(Some(room))).chain(rooms.is_empty().then(|| self.outside()))
    }

    /// The parts of an object's triangles that lie a centimetre or more inside a room.
    pub(super) fn parts_inside(&self, object: usize, room: usize) -> impl Iterator<Item = Vec<Vec3>> {
        let solid = &self.solids[room];
        let inner = solid.planes().map(|plane| plane.grown(-TOLERANCE));
        let is_sized = !self.contents.objects()[object].is_marker;
        let instances = self.contents.instances_of(object).iter().filter({
            let inner = inner.clone();
            move |instance| {
                let bounds = instance.bounds();
                is_sized && !inner.clone().any(|plane| plane.excludes(bounds))
            }
        });
        let is_clear = move |corners: &[Vec3; 3]| {
            inner.clone().any(|plane| corners.iter().all(|&corner| plane.distance(corner) > 0.0))
        };
        let triangles = instances.flat_map(|instance| instance.triangles()).filter(move |corners| !is_clear(corners));
        triangles.map(|corners| solid.clip(&corners, -TOLERANCE)).filter(|part| !part.is_empty())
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
            self.choose_rooms(object, |room| self.parts_inside(index, room).next().is_some(), &mut rooms, &mut holding);
            if self.has_nested_rooms {
                self.add_nested_rooms(index, &mut rooms, &surfaces);
            }
            self.object_rooms.rooms.extend(&rooms);
            self.object_rooms.ends.push(self.object_rooms.rooms.len());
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
            self.tree.visit_overlapping(object.bounds, |room| rooms.push(room));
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
        let around = authored().find(|&room| self.solids[room].distance(object.bounds.centre()) < 0.0);
        let building = parent.filter(|&room| holding.contains(&room) && !self.outer_rooms[room].is_empty());
        building
            .or(around)
            .or(authored().next())
            .or(parent.filter(|room| holding.contains(room)))
            .or_else(|| self.smallest(holding))
    }
}

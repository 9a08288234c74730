//! Objects that are added, moved and removed.
//!
//! An object stays in the zones that it was baked into until it first moves. From then on it is in every zone that its
//! box touches, which is worked out only when it has moved and is in the camera's frustum.

use glam::Affine3A;

use super::{Culler, Graph};
use crate::geometry::Aabb;
use crate::rooms::TOLERANCE;

/// An object in more zones than this is drawn by any beam that it meets.
const MAX_ZONES: usize = 6;

#[derive(Debug, Default)]
pub(super) struct Objects {
    pub entries: Vec<Entry>,
    pub movers: Vec<Mover>,
    /// The indices that the next objects to be added will get.
    free: Vec<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub state: State,
    /// The glTF node, or whatever else it was baked with.
    pub id: Option<u32>,
    /// Its box in its own space.
    pub shape: Aabb,
    /// Its world box, while it is baked.
    pub bounds: Aabb,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum State {
    Baked,
    /// With its index among the movers.
    Moving(u32),
    Removed,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Mover {
    pub object: usize,
    pub bounds: Aabb,
    /// None if it has moved since they were worked out.
    pub zones: Option<MoverZones>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct MoverZones {
    zones: [u32; MAX_ZONES],
    /// It goes on counting past the end of `zones`.
    count: usize,
    pub is_in_a_room: bool,
    pub is_at_a_portal: bool,
}

impl MoverZones {
    pub fn of(bounds: Aabb, graph: &Graph) -> Self {
        let mut found = Self::default();
        let mut is_held = false;
        graph.visit_innermost(bounds, |room| {
            found.insert(graph.rooms[room].zone);
            is_held |= graph.rooms[room].holds(bounds);
        });
        found.is_in_a_room = found.count > 0;
        // Bounds need not meet in a doorway, and a door must show from both sides.
        let own = found;
        for exit in own.list().into_iter().flatten().flat_map(|&zone| &graph.zones[zone as usize].exits) {
            let door = &graph.doors[exit.portal];
            if door.bounds.grown(TOLERANCE).overlaps(bounds) || door.leaf_offset(bounds).is_some() {
                found.insert(exit.to);
                found.is_at_a_portal = true;
            }
        }
        if !is_held {
            found.insert(graph.outside());
        }
        found
    }

    /// None if there are too many to list.
    pub fn list(&self) -> Option<&[u32]> {
        self.zones.get(..self.count)
    }

    fn insert(&mut self, zone: usize) {
        if self.list().is_some_and(|zones| !zones.contains(&(zone as u32))) {
            if let Some(slot) = self.zones.get_mut(self.count) {
                *slot = zone as u32;
            }
            self.count += 1;
        }
    }
}

impl Objects {
    pub fn of_baked(entries: Vec<Entry>) -> Self {
        Self { entries, ..Self::default() }
    }

    /// The world box of an object that has never moved.
    pub fn baked_bounds(&self, object: usize) -> Option<Aabb> {
        let entry = &self.entries[object];
        (entry.state == State::Baked).then_some(entry.bounds)
    }
}

impl Culler {
    /// One more than the highest index that an object has had.
    pub fn object_count(&self) -> usize {
        self.objects.entries.len()
    }

    /// Whether an object has this index, and has not been removed.
    pub fn has_object(&self, object: usize) -> bool {
        self.objects.entries.get(object).is_some_and(|entry| entry.state != State::Removed)
    }

    /// The id that an object was baked with, which in a sidecar of a glTF file is the index of its node.
    pub fn object_id(&self, object: usize) -> Option<u32> {
        self.objects.entries.get(object)?.id
    }

    /// The world box of an object. It is empty if there is no such object.
    pub fn object_bounds(&self, object: usize) -> Aabb {
        match self.objects.entries.get(object) {
            Some(&Entry { state: State::Baked, bounds, .. }) => bounds,
            Some(&Entry { state: State::Moving(mover), .. }) => self.objects.movers[mover as usize].bounds,
            _ => Aabb::EMPTY,
        }
    }

    /// Adds an object whose box in its own space is `shape`. Returns its index, which may be that of a removed one.
    pub fn add_object(&mut self, shape: Aabb, transform: Affine3A) -> usize {
        let entries = &mut self.objects.entries;
        let entry = Entry { state: State::Baked, id: None, shape, bounds: Aabb::EMPTY };
        let object = self.objects.free.pop().unwrap_or_else(|| {
            entries.push(entry);
            entries.len() - 1
        });
        entries[object] = entry;
        self.found.grow(entries.len());
        self.results.clear();
        self.results.reserve(entries.len());
        self.move_object(object, transform);
        object
    }

    /// Gives an object a new world transform. It then belongs to every room that its box touches. If that is none, it
    /// is drawn whenever it is in the frustum. An object that has been removed stays so.
    pub fn move_object(&mut self, object: usize, transform: Affine3A) {
        if let Some(entry) = self.objects.entries.get(object) {
            self.set_object_bounds(object, entry.shape.transformed(transform));
        }
    }

    /// Moves an object by giving its world box, as for one that changes its shape.
    pub fn set_object_bounds(&mut self, object: usize, bounds: Aabb) {
        let Objects { entries, movers, .. } = &mut self.objects;
        let Some(entry) = entries.get_mut(object) else { return };
        let moved = Mover { object, bounds, zones: None };
        match entry.state {
            State::Moving(mover) if movers[mover as usize].bounds != bounds => movers[mover as usize] = moved,
            State::Baked => {
                entry.state = State::Moving(movers.len() as u32);
                movers.push(moved);
            }
            State::Moving(_) | State::Removed => {}
        }
    }

    /// Removes an object, if there is one at this index. The others keep theirs.
    pub fn remove_object(&mut self, object: usize) {
        if !self.has_object(object) {
            return;
        }
        let Objects { entries, movers, free } = &mut self.objects;
        if let State::Moving(mover) = std::mem::replace(&mut entries[object].state, State::Removed) {
            movers.swap_remove(mover as usize);
            if let Some(swapped) = movers.get(mover as usize) {
                entries[swapped.object].state = State::Moving(mover);
            }
        }
        entries[object].id = None;
        free.push(object);
    }
}

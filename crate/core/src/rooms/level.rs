//! A layout and its contents, made ready for views.

use std::sync::{Arc, OnceLock};

use glam::Vec3;

use super::membership::ObjectRooms;
use super::zone::{Exit, Zone};
use super::{BOUND_EPSILON, Bound, Contents, End, Id, Layout, Room};
use crate::geometry::{Aabb, AabbTree, Convex, Polygon, UnionFind};

/// How far to each side of a portal its rooms are looked for, nearest first.
const PROBE_DISTANCES: [f32; 4] = [0.02, 0.1, 0.25, 0.5];

/// Answers what is drawn from where. Rooms, portals and objects are named by their indices in their lists.
#[derive(Debug)]
pub struct Level {
    pub(super) layout: Layout,
    pub(super) contents: Arc<Contents>,
    pub(super) solids: Vec<Convex>,
    pub(super) tree: AabbTree,
    pub(super) portals: Vec<ResolvedPortal>,
    /// The last zone is the outside.
    pub(super) zones: Vec<Zone>,
    pub(super) object_rooms: ObjectRooms,
    /// Whether any room [uses overlap](Self::uses_overlap).
    pub(super) has_overlap_rooms: bool,
    zone_of_room: Vec<usize>,
    /// For each room, those that it is [nested](Self::is_nested) in.
    pub(super) outer_rooms: Vec<Vec<usize>>,
    pub(super) has_nested_rooms: bool,
    portal_bounds: Aabb,
    /// Few are ever needed.
    volumes: Vec<OnceLock<f32>>,
    /// Each id with its index, in the order of the ids.
    room_of_id: Vec<(Id, usize)>,
}

/// A portal in world space, with its ends resolved to zones.
#[derive(Debug)]
pub(super) struct ResolvedPortal {
    pub polygon: Polygon,
    /// None if an end is missing or unset, or both are the same room.
    pub zones: Option<[usize; 2]>,
    /// The portal that is traversed for it: itself, unless the same opening was declared before from the other room.
    pub canonical: usize,
}

impl Level {
    /// Prepares a layout for views. An id that names no room counts as a missing room.
    pub fn new(layout: Layout, contents: Arc<Contents>) -> Self {
        Self::with_solids(layout, contents, |_| None)
    }

    /// Makes it the level of another layout or other contents. It is quicker than [`new`](Self::new), since the bounds
    /// that are as before are not worked out again.
    pub fn update(&mut self, layout: Layout, contents: Arc<Contents>) {
        let mut solids: Vec<_> = std::mem::take(&mut self.solids).into_iter().map(Some).collect();
        *self = Self::with_solids(layout, contents, |room| {
            let before = self.find_room(room.id)?;
            let is_same = room.bound != Bound::Derived && room.bound == self.layout.rooms[before].bound;
            solids[before].take().filter(|_| is_same)
        });
    }

    /// `known` may give a room's solid.
    fn with_solids(layout: Layout, contents: Arc<Contents>, mut known: impl FnMut(&Room) -> Option<Convex>) -> Self {
        let solid =
            |room: &Room| known(room).or_else(|| room.bound.solid()).unwrap_or_else(|| contents.hull_of(room.id));
        let solids: Vec<_> = layout.rooms.iter().map(solid).collect();
        let mut level = Self {
            tree: AabbTree::new(solids.iter().map(|solid| solid.bounds)),
            volumes: vec![OnceLock::new(); solids.len()],
            room_of_id: layout.rooms.iter().enumerate().map(|(index, room)| (room.id, index)).collect(),
            portals: Vec::with_capacity(layout.portals.len()),
            portal_bounds: Aabb::EMPTY,
            zones: Vec::new(),
            object_rooms: ObjectRooms::default(),
            has_overlap_rooms: false,
            outer_rooms: Vec::new(),
            has_nested_rooms: false,
            zone_of_room: Vec::new(),
            solids,
            layout,
            contents,
        };
        level.room_of_id.sort_unstable();
        level.outer_rooms = (0..level.solids.len()).map(|room| level.find_outer_rooms(room)).collect();
        level.has_nested_rooms = level.outer_rooms.iter().any(|outer| !outer.is_empty());
        level.link_rooms();
        for portal in 0..level.layout.portals.len() {
            level.resolve_portal(portal);
        }
        level.assign_objects();
        level
    }

    /// Its rooms and portals.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Its objects.
    pub fn contents(&self) -> &Arc<Contents> {
        &self.contents
    }

    /// The index of a room in the layout's list.
    pub fn find_room(&self, id: Id) -> Option<usize> {
        self.room_of_id.binary_search_by_key(&id, |&(id, _)| id).ok().map(|found| self.room_of_id[found].1)
    }

    /// The room that a camera is in; none outside.
    ///
    /// Of nested rooms it is the innermost, and among other authored bounds the first that holds the camera. Among
    /// derived ones, which overlap freely, it is the one that owns the nearest surface below, or else the smallest.
    pub fn room_at(&self, point: Vec3) -> Option<usize> {
        let mut count = 0;
        let mut last = None;
        self.visit_holding(point, |room| {
            count += 1;
            last = Some(room);
        });
        if count < 2 {
            return last;
        }
        let rooms = self.rooms_holding(point);
        let owner_toward = |direction: Vec3| {
            let hit = self.contents.tlas().raycast(point, direction, f32::MAX)?;
            self.find_room(self.contents.objects()[hit.object].parent?).filter(|owner| rooms.contains(owner))
        };
        let Some(authored) = rooms.iter().copied().find(|&room| !self.is_derived(room)) else {
            return owner_toward(Vec3::NEG_Y).or_else(|| self.smallest(&rooms));
        };
        // The hull of a building may take in a corner of the yard, so only its own floor or roof counts.
        let is_building = |&room: &usize| self.is_nested(room, authored);
        if !rooms.iter().any(is_building) {
            return Some(authored);
        }
        [Vec3::NEG_Y, Vec3::Y].into_iter().filter_map(owner_toward).find(is_building).or(Some(authored))
    }

    /// A room's bound in world space, whether it is authored or derived.
    pub fn solid(&self, room: usize) -> &Convex {
        &self.solids[room]
    }

    /// The rooms that are drawn as one with a room, itself included.
    pub fn linked_rooms(&self, room: usize) -> &[usize] {
        &self.zones[self.zone_of_room[room]].rooms
    }

    /// A portal's outline in world space.
    pub fn portal_polygon(&self, portal: usize) -> &Polygon {
        &self.portals[portal].polygon
    }

    /// 1 if the first end of a portal lies in front of it, and −1 if behind. Where the bounds leave that open, the
    /// middles of its rooms decide. It is zero if the portal joins nothing.
    pub fn likely_side(&self, portal: usize) -> f32 {
        let [Some(first), Some(second)] = self.layout.portals[portal].ends.each_ref().map(|end| self.room_at_end(end))
        else {
            return 0.0;
        };
        let opening = &self.portals[portal].polygon;
        let side = self.side_of_first(opening, [first, second]);
        let height = |room: Option<usize>| room.map_or(0.0, |room| opening.plane.distance(self.solids[room].centre()));
        if side == 0.0 { 1.0_f32.copysign(height(first) - height(second)) } else { side }
    }

    /// The box around every room, portal and object.
    pub fn bounds(&self) -> Aabb {
        self.tree.bounds().union(self.portal_bounds).union(self.contents.tlas().bounds())
    }

    /// What lies to each side of an opening, by position alone. A side with no room is unset.
    pub fn ends_around(&self, opening: &Polygon) -> [End; 2] {
        let at = |distance: f32| {
            [distance, -distance].map(|offset| self.room_at(opening.centre() + opening.plane.normal * offset))
        };
        let found = PROBE_DISTANCES.map(at);
        let two = found.iter().find(|[front, back]| front.is_some() && back.is_some() && front != back);
        let one = found.iter().find(|[front, back]| front != back).or(found.first());
        let mut rooms = two.or(one).copied().unwrap_or_default();
        if rooms[0].is_none() || rooms[0] == rooms[1] {
            rooms = [rooms[1], None];
        }
        rooms.map(|room| room.map_or(End::Unset, |room| End::Room(self.layout.rooms[room].id)))
    }

    /// The innermost rooms whose bounds hold `point`, in the order of the layout.
    pub(super) fn rooms_holding(&self, point: Vec3) -> Vec<usize> {
        let mut rooms = Vec::new();
        self.find_rooms_holding(point, &mut rooms);
        rooms
    }

    /// Fills `rooms` with what [`rooms_holding`](Self::rooms_holding) gives.
    pub(super) fn find_rooms_holding(&self, point: Vec3, rooms: &mut Vec<usize>) {
        rooms.clear();
        self.visit_holding(point, |room| rooms.push(room));
        rooms.sort_unstable();
        self.keep_innermost(rooms);
    }

    fn visit_holding(&self, point: Vec3, mut visit: impl FnMut(usize)) {
        self.tree.visit_overlapping(Aabb { min: point, max: point }.grown(BOUND_EPSILON * 2.0), |room| {
            if self.solids[room].contains(point, BOUND_EPSILON) {
                visit(room);
            }
        });
    }

    /// The rooms whose boxes touch `bounds`, in the order of the layout.
    pub(super) fn rooms_near(&self, bounds: Aabb) -> Vec<usize> {
        let mut rooms = Vec::new();
        self.tree.visit_overlapping(bounds, |room| rooms.push(room));
        rooms.sort_unstable();
        rooms
    }

    pub(super) fn smallest(&self, rooms: &[usize]) -> Option<usize> {
        rooms.iter().copied().min_by(|&a, &b| self.volume(a).total_cmp(&self.volume(b)))
    }

    pub(super) fn volume(&self, room: usize) -> f32 {
        *self.volumes[room].get_or_init(|| self.solids[room].volume())
    }

    pub(super) fn is_derived(&self, room: usize) -> bool {
        self.layout.rooms[room].bound == Bound::Derived
    }

    pub(super) fn outside(&self) -> usize {
        self.zones.len() - 1
    }

    pub(super) fn zone(&self, room: Option<usize>) -> usize {
        room.map_or(self.outside(), |room| self.zone_of_room[room])
    }

    /// The room at an end, or `Some(None)` for the outside.
    pub(super) fn room_at_end(&self, end: &End) -> Option<Option<usize>> {
        match end {
            End::Room(id) => self.find_room(*id).map(Some),
            End::Outside => Some(None),
            End::Missing(_) | End::Unset => None,
        }
    }

    fn link_rooms(&mut self) {
        let links = self.layout.rooms.iter().enumerate().flat_map(|(index, room)| {
            let level = &*self;
            room.links.iter().filter_map(move |&link| Some([index, level.find_room(link)?]))
        });
        let groups = connected_groups(self.solids.len(), links);
        self.zone_of_room = vec![0; self.solids.len()];
        for (zone, rooms) in groups.into_iter().chain([Vec::new()]).enumerate() {
            for &room in &rooms {
                self.zone_of_room[room] = zone;
            }
            self.zones.push(Zone { rooms, ..Zone::default() });
        }
    }

    fn resolve_portal(&mut self, portal: usize) {
        let source = &self.layout.portals[portal];
        let mut resolved = ResolvedPortal { polygon: source.polygon(), zones: None, canonical: portal };
        if let [Some(first), Some(second)] = source.ends.each_ref().map(|end| self.room_at_end(end))
            && first != second
        {
            let [near, far] = *resolved.zones.insert([first, second].map(|room| self.zone(room)));
            let side = self.side_of_first(&resolved.polygon, [first, second]);
            let directions = [(near, far, side), (far, near, -side)];
            let direction_count = if source.two_way { 2 } else { 1 };
            for (from, to, side) in directions.into_iter().take(direction_count).filter(|_| near != far) {
                let covers =
                    |exit: &&Exit| exit.to == to && is_within(&resolved.polygon, self.portals.get(exit.portal));
                match self.zones[from].exits.iter().find(covers) {
                    Some(twin) => resolved.canonical = twin.portal,
                    None => self.zones[from].exits.push(Exit { portal, to, side }),
                }
            }
        }
        self.portal_bounds = self.portal_bounds.union(Aabb::around(resolved.polygon.corners.iter().copied()));
        self.portals.push(resolved);
    }

    /// Which side of an opening the first of two rooms lies on, or zero if that cannot be told. A room of None is the
    /// outside.
    fn side_of_first(&self, opening: &Polygon, rooms: [Option<usize>; 2]) -> f32 {
        let centre = opening.centre();
        let probe = |offset: f32| self.room_at(centre + opening.plane.normal * offset);
        let probed = PROBE_DISTANCES
            .into_iter()
            .flat_map(|offset| [offset, -offset])
            .find(|&offset| probe(offset) == rooms[0] && probe(-offset) == rooms[1]);
        if let Some(offset) = probed {
            return offset.signum();
        }
        // A derived hull need not be the room's shape, so only an authored one is trusted to say.
        let side_of = |room: Option<usize>| {
            room.filter(|&room| !self.is_derived(room)).map(|room| opening.plane.distance(self.solids[room].centre()))
        };
        match (side_of(rooms[0]), side_of(rooms[1])) {
            (Some(first), Some(second)) if first * second < 0.0 => first.signum(),
            (Some(first), None) if rooms[1].is_none() => first.signum(),
            (None, Some(second)) if rooms[0].is_none() => -second.signum(),
            _ => 0.0,
        }
    }
}

fn is_within(opening: &Polygon, other: Option<&ResolvedPortal>) -> bool {
    let near = |ResolvedPortal { polygon, .. }: &ResolvedPortal, corner: Vec3| {
        polygon.plane.distance(corner).abs() <= BOUND_EPSILON * 5.0 && polygon.covers(corner, BOUND_EPSILON)
    };
    other.is_some_and(|other| opening.corners.iter().all(|&corner| near(other, corner)))
}

/// The connected components of the indices below `count`, as joined by `pairs`. Each group is sorted, as are the
/// groups.
pub(super) fn connected_groups(count: usize, pairs: impl Iterator<Item = [usize; 2]>) -> Vec<Vec<usize>> {
    let mut sets = UnionFind::new(count);
    for [a, b] in pairs {
        sets.union(a as u32, b as u32);
    }
    let mut groups = vec![Vec::new(); count];
    for member in 0..count {
        groups[sets.find(member as u32) as usize].push(member);
    }
    groups.retain(|group| !group.is_empty());
    groups
}

//! A layout and its contents, made ready for views.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3;

use super::membership::Homes;
use super::view::Batch;
use super::{Bound, Contents, End, Id, Layout, ON_BOUND};
use crate::geometry::{Aabb, BoxTree, Convex, Polygon, UnionFind};

/// How far to each side of a portal its rooms are looked for, nearest first.
const PROBES: [f32; 4] = [0.02, 0.1, 0.25, 0.5];

/// Answers what is drawn from where. Rooms, portals and objects are named by their places in their lists.
#[derive(Debug)]
pub struct Level {
    pub(super) layout: Layout,
    pub(super) contents: Arc<Contents>,
    pub(super) solids: Vec<Convex>,
    pub(super) tree: BoxTree,
    pub(super) gates: Vec<Gate>,
    /// The outside is the last.
    pub(super) zones: Vec<Zone>,
    pub(super) homes: Homes,
    zone_of_room: Vec<usize>,
    volumes: Vec<f32>,
    room_of_id: BTreeMap<Id, usize>,
}

/// What is drawn as one: a room with all that are linked to it, or the outside.
#[derive(Debug, Default)]
pub(super) struct Zone {
    pub rooms: Vec<usize>,
    pub exits: Vec<Exit>,
    pub objects: Vec<Batch>,
}

/// A portal, as seen from one of its zones.
#[derive(Clone, Copy, Debug)]
pub(super) struct Exit {
    pub portal: usize,
    pub to: usize,
    /// The side of the portal's plane that it is looked through from, or zero if that cannot be told.
    pub side: f32,
}

#[derive(Debug)]
pub(super) struct Gate {
    pub polygon: Polygon,
    /// None if an end is no place, or both are the same room.
    pub zones: Option<[usize; 2]>,
    /// The portal that does its work: itself, unless the same opening was declared before from the other room.
    pub acting: usize,
}

impl Level {
    /// An id that names no room counts as a missing room.
    pub fn new(layout: Layout, contents: Arc<Contents>) -> Self {
        let solid = |room: &super::Room| room.bound.solid().unwrap_or_else(|| contents.hull_of(room.id));
        let solids: Vec<_> = layout.rooms.iter().map(solid).collect();
        let mut level = Self {
            tree: BoxTree::new(solids.iter().map(|solid| solid.bounds)),
            volumes: solids.iter().map(Convex::volume).collect(),
            room_of_id: layout.rooms.iter().enumerate().map(|(place, room)| (room.id, place)).collect(),
            gates: Vec::new(),
            zones: Vec::new(),
            homes: Homes::default(),
            zone_of_room: Vec::new(),
            solids,
            layout,
            contents,
        };
        level.link_rooms();
        (0..level.layout.portals.len()).for_each(|portal| level.open_portal(portal));
        level.house_objects();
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

    /// The place of a room in the layout's list.
    pub fn find_room(&self, id: Id) -> Option<usize> {
        self.room_of_id.get(&id).copied()
    }

    /// The room that a camera is in; none outside.
    ///
    /// Of authored bounds, the first that holds it. Of derived ones, which overlap freely, the one that owns the
    /// nearest surface below it, or else the smallest.
    pub fn room_at(&self, point: Vec3) -> Option<usize> {
        let rooms = self.rooms_holding(point);
        let authored = rooms.iter().copied().find(|&room| !self.is_derived(room));
        if authored.is_some() || rooms.len() < 2 {
            return authored.or(rooms.first().copied());
        }
        let below = self.contents.scenery().touch(point, Vec3::NEG_Y, f32::MAX);
        let owner = below.and_then(|strike| self.find_room(self.contents.objects()[strike.object].parent?));
        owner.filter(|owner| rooms.contains(owner)).or_else(|| self.smallest(&rooms))
    }

    #[doc(hidden)]
    pub fn solid(&self, room: usize) -> &Convex {
        &self.solids[room]
    }

    #[doc(hidden)]
    pub fn opening(&self, portal: usize) -> &Polygon {
        &self.gates[portal].polygon
    }

    /// The box around every room, portal and object.
    pub fn bounds(&self) -> Aabb {
        let portals = Aabb::around(self.gates.iter().flat_map(|gate| gate.polygon.corners.iter().copied()));
        self.tree.bounds().union(portals).union(self.contents.scenery().bounds())
    }

    /// What lies to each side of an opening, by position alone. A side with no room is unset.
    #[doc(hidden)]
    pub fn ends_around(&self, opening: &Polygon) -> [End; 2] {
        let at = |reach: f32| [reach, -reach].map(|by| self.room_at(opening.centre() + opening.plane.normal * by));
        let found = PROBES.map(at);
        let two = found.iter().find(|[front, back]| front.is_some() && back.is_some() && front != back);
        let one = found.iter().find(|[front, back]| front != back).or(found.first());
        let mut rooms = two.or(one).copied().unwrap_or_default();
        if rooms[0].is_none() || rooms[0] == rooms[1] {
            rooms = [rooms[1], None];
        }
        rooms.map(|room| room.map_or(End::Unset, |room| End::Room(self.layout.rooms[room].id)))
    }

    /// In the order of the layout.
    pub(super) fn rooms_holding(&self, point: Vec3) -> Vec<usize> {
        let mut rooms = self.rooms_near(Aabb::around([point]).grown(ON_BOUND * 2.0));
        rooms.retain(|&room| self.solids[room].distance(point) <= ON_BOUND);
        rooms
    }

    /// The rooms whose boxes touch `bounds`, in the order of the layout.
    pub(super) fn rooms_near(&self, bounds: Aabb) -> Vec<usize> {
        let mut rooms = Vec::new();
        self.tree.touching(bounds, |room| rooms.push(room));
        rooms.sort_unstable();
        rooms
    }

    pub(super) fn smallest(&self, rooms: &[usize]) -> Option<usize> {
        rooms.iter().copied().min_by(|&a, &b| self.volumes[a].total_cmp(&self.volumes[b]))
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
    pub(super) fn place_of(&self, end: &End) -> Option<Option<usize>> {
        match end {
            End::Room(id) => self.find_room(*id).map(Some),
            End::Outside => Some(None),
            End::Missing(_) | End::Unset => None,
        }
    }

    fn link_rooms(&mut self) {
        let links = self.layout.rooms.iter().enumerate().flat_map(|(place, room)| {
            let level = &*self;
            room.links.iter().filter_map(move |&link| Some([place, level.find_room(link)?]))
        });
        let groups = groups(self.solids.len(), links);
        self.zone_of_room = vec![0; self.solids.len()];
        for (zone, rooms) in groups.into_iter().chain([Vec::new()]).enumerate() {
            rooms.iter().for_each(|&room| self.zone_of_room[room] = zone);
            self.zones.push(Zone { rooms, ..Zone::default() });
        }
    }

    fn open_portal(&mut self, portal: usize) {
        let source = &self.layout.portals[portal];
        let mut gate = Gate { polygon: source.polygon(), zones: None, acting: portal };
        if let [Some(first), Some(second)] = source.ends.each_ref().map(|end| self.place_of(end))
            && first != second
        {
            let [near, far] = *gate.zones.insert([first, second].map(|room| self.zone(room)));
            let side = self.side_of_first(&gate.polygon, [first, second]);
            let ways = [(near, far, side), (far, near, -side)];
            for (from, to, side) in ways.into_iter().take(1 + usize::from(source.two_way)).filter(|_| near != far) {
                let covers = |exit: &&Exit| exit.to == to && is_within(&gate.polygon, self.gates.get(exit.portal));
                match self.zones[from].exits.iter().find(covers) {
                    Some(twin) => gate.acting = twin.portal,
                    None => self.zones[from].exits.push(Exit { portal, to, side }),
                }
            }
        }
        self.gates.push(gate);
    }

    /// Which side of an opening the first of two places lies on, or zero if that cannot be told.
    fn side_of_first(&self, opening: &Polygon, places: [Option<usize>; 2]) -> f32 {
        let probe = |by: f32| self.room_at(opening.centre() + opening.plane.normal * by);
        let probed = PROBES.into_iter().flat_map(|by| [by, -by]).find(|&by| [probe(by), probe(-by)] == places);
        // A derived hull need not be the room's shape, so only an authored one is trusted to say.
        let lean = |room: Option<usize>| {
            room.filter(|&room| !self.is_derived(room)).map(|room| opening.plane.distance(self.solids[room].centre()))
        };
        match (probed, lean(places[0]), lean(places[1])) {
            (Some(by), ..) => by.signum(),
            (_, Some(first), Some(second)) if first * second < 0.0 => first.signum(),
            (_, Some(first), None) if places[1].is_none() => first.signum(),
            (_, None, Some(second)) if places[0].is_none() => -second.signum(),
            _ => 0.0,
        }
    }
}

fn is_within(opening: &Polygon, other: Option<&Gate>) -> bool {
    let near = |Gate { polygon, .. }: &Gate, corner: Vec3| {
        polygon.plane.distance(corner).abs() <= ON_BOUND * 5.0 && polygon.covers(corner, ON_BOUND)
    };
    other.is_some_and(|other| opening.corners.iter().all(|&corner| near(other, corner)))
}

/// The numbers below `count`, gathered by which are joined through `pairs`. Each group is sorted, as are the groups.
pub(super) fn groups(count: usize, pairs: impl Iterator<Item = [usize; 2]>) -> Vec<Vec<usize>> {
    let mut sets = UnionFind::new(count);
    pairs.for_each(|[one, other]| sets.join(one as u32, other as u32));
    let mut groups = vec![Vec::new(); count];
    (0..count).for_each(|member| groups[sets.find(member as u32) as usize].push(member));
    groups.retain(|group| !group.is_empty());
    groups
}

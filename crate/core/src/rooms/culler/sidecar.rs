//! The file that a level is baked into. The manual's page on the run-time library gives its layout.
//!
//! Every release must read what earlier ones wrote, so a change to a type here needs a new version.

use std::collections::BTreeMap;

use fixedbitset::FixedBitSet;
use glam::{Affine3A, Mat3, Vec3};
use serde::{Deserialize, Serialize};

use super::doors::Door;
use super::objects::{Entry, Objects, State};
use super::shadows::{EVERYWHERE, Receivers};
use super::{Culler, Graph};
use crate::geometry::{Aabb, AabbTree, Plane, Polygon};
use crate::rooms::beams::{Beams, MAX_BEAMS};
use crate::rooms::zone::{Exit, Zone};
use crate::rooms::{BOUND_EPSILON, Level};

const MAGIC: &[u8; 7] = b"CULLERY";
/// The version of the sidecars that are written. Those of every earlier one are read too.
pub const SIDECAR_VERSION: u8 = 1;

/// A culler has room for this many beams for each way through a portal, on top of one for each zone.
const BEAMS_PER_EXIT: usize = 32;
/// The corners that clipping a near face by a room may need.
const WINDOW_CAPACITY: usize = 256;

/// Why bytes cannot be read as a sidecar.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum BadSidecar {
    /// They do not begin as one.
    #[error("This is not a sidecar. Write one with: cullery rooms LEVEL --sidecar FILE")]
    OtherFormat,
    /// They are of this version, which is newer than [`SIDECAR_VERSION`].
    #[error("This sidecar is of version {0}, and needs a newer release of Cullery.")]
    Newer(u8),
    /// They are cut short, or contradict themselves.
    #[error("This sidecar is damaged. Write it again.")]
    Damaged,
}

/// A room of a [`Culler`].
#[derive(Clone, Debug)]
pub struct CullerRoom {
    /// The name that the user knows it by.
    pub name: String,
    /// The box around it. It is empty if the room has no shape.
    pub bounds: Aabb,
    pub(super) planes: Vec<Plane>,
    pub(super) volume: f32,
    pub(super) is_derived: bool,
    pub(super) zone: usize,
    pub(super) outer_rooms: Vec<usize>,
    pub(super) has_inner_rooms: bool,
}

impl CullerRoom {
    pub(super) fn holds(&self, bounds: Aabb) -> bool {
        let half = bounds.size() / 2.0;
        self.planes.iter().all(|plane| plane.distance(bounds.centre()) + plane.normal.abs().dot(half) <= BOUND_EPSILON)
    }
}

type StoredBox = [f32; 6];
type StoredPlane = [f32; 4];

#[derive(Serialize, Deserialize)]
pub(super) struct Baked {
    rooms: Vec<BakedRoom>,
    portals: Vec<BakedPortal>,
    /// The last is the outside.
    zones: Vec<BakedZone>,
    /// The distinct boxes of objects in their own spaces.
    shapes: Vec<StoredBox>,
    objects: Vec<BakedObject>,
}

#[derive(Serialize, Deserialize)]
struct BakedRoom {
    name: String,
    bounds: StoredBox,
    planes: Vec<StoredPlane>,
    volume: f32,
    is_derived: bool,
    zone: usize,
    outer_rooms: Vec<usize>,
}

#[derive(Serialize, Deserialize)]
struct BakedPortal {
    name: String,
    rooms: Option<[Option<usize>; 2]>,
    plane: StoredPlane,
    corners: Vec<[f32; 3]>,
    canonical: usize,
}

#[derive(Serialize, Deserialize)]
struct BakedZone {
    /// Each is a portal, the zone beyond it, and the side that it is looked through from.
    exits: Vec<(usize, usize, i8)>,
    /// Each is the difference from the index before, or from zero.
    objects: Vec<usize>,
}

#[derive(Serialize, Deserialize)]
struct BakedObject {
    id: u32,
    shape: usize,
    bounds: StoredBox,
}

fn store_box(Aabb { min, max }: Aabb) -> StoredBox {
    [min.x, min.y, min.z, max.x, max.y, max.z]
}

fn load_box(numbers: StoredBox) -> Aabb {
    Aabb { min: Vec3::from_slice(&numbers), max: Vec3::from_slice(&numbers[3..]) }
}

fn store_plane(plane: Plane) -> StoredPlane {
    plane.normal.extend(plane.offset).into()
}

fn load_plane([x, y, z, offset]: StoredPlane) -> Plane {
    Plane { normal: Vec3::new(x, y, z), offset }
}

impl Level {
    /// The level as a file for [`Culler::from_sidecar`]. For each object, `describe` gives an id of the game's own, and
    /// the rotation and scale of the transform that [`Culler::move_object`] will replace.
    pub fn to_sidecar(&self, describe: impl Fn(usize) -> (u32, Mat3)) -> Vec<u8> {
        let header = [&MAGIC[..], &[SIDECAR_VERSION]].concat();
        postcard::to_extend(&self.bake(describe), header).unwrap_or_default()
    }

    pub(super) fn bake(&self, describe: impl Fn(usize) -> (u32, Mat3)) -> Baked {
        let rooms = self.layout.rooms.iter().enumerate().map(|(index, room)| BakedRoom {
            name: room.name.clone(),
            bounds: store_box(self.solids[index].bounds),
            planes: self.solids[index].planes().map(store_plane).collect(),
            volume: self.volume(index),
            is_derived: self.is_derived(index),
            zone: self.zone(Some(index)),
            outer_rooms: self.outer_rooms[index].clone(),
        });
        let portals = self.layout.portals.iter().zip(&self.portals).map(|(portal, resolved)| BakedPortal {
            name: portal.name.clone(),
            rooms: resolved.zones.map(|_| portal.ends.each_ref().map(|end| self.room_at_end(end).flatten())),
            plane: store_plane(resolved.polygon.plane),
            corners: resolved.polygon.corners.iter().map(|corner| corner.to_array()).collect(),
            canonical: resolved.canonical,
        });
        let zones = self.zones.iter().map(|zone| {
            let mut members: Vec<_> = zone.members().collect();
            members.dedup();
            BakedZone {
                exits: zone.exits.iter().map(|exit| (exit.portal, exit.to, exit.side as i8)).collect(),
                objects: members
                    .iter()
                    .zip([0].iter().chain(&members))
                    .map(|(object, before)| object - before)
                    .collect(),
            }
        });
        let mut shapes = Vec::new();
        let mut known_shapes = BTreeMap::new();
        let objects = self.contents.objects().iter().enumerate().map(|(index, object)| {
            let (id, basis) = describe(index);
            let shape = store_box(self.shape_of(index, Affine3A::from_mat3_translation(basis, object.pivot)));
            let shape = *known_shapes.entry(shape.map(f32::to_bits)).or_insert_with(|| {
                shapes.push(shape);
                shapes.len() - 1
            });
            BakedObject { id, shape, bounds: store_box(object.bounds) }
        });
        let objects = objects.collect();
        Baked { rooms: rooms.collect(), portals: portals.collect(), zones: zones.collect(), shapes, objects }
    }

    /// The box of an object in the space of its `transform`.
    fn shape_of(&self, object: usize, transform: Affine3A) -> Aabb {
        let inverse = transform.inverse();
        let boxes = self.contents.instances_of(object).iter().map(|instance| {
            let is_own_space = instance.transform == transform || !inverse.is_finite();
            let local = instance.local_bounds();
            if is_own_space { local } else { local.transformed(inverse * instance.transform) }
        });
        boxes.collect()
    }
}

impl Baked {
    /// Whether every index is in range, and every number is one.
    fn is_valid(&self) -> bool {
        let is_box = |numbers: &StoredBox| load_box(*numbers) == Aabb::EMPTY || are_finite(numbers);
        let is_room = |room: &usize| *room < self.rooms.len();
        let is_valid_room = |room: &BakedRoom| {
            is_box(&room.bounds)
                && are_finite(room.planes.as_flattened())
                && room.zone < self.zones.len() - 1
                && room.outer_rooms.iter().all(is_room)
        };
        let is_valid_portal = |portal: &BakedPortal| {
            portal.rooms.iter().flatten().flatten().all(is_room)
                && are_finite(&portal.plane)
                && are_finite(portal.corners.as_flattened())
                && portal.canonical < self.portals.len()
        };
        let is_valid_zone = |zone: &BakedZone| {
            let last = zone.objects.iter().fold(0, |index: usize, &step| index.saturating_add(step));
            zone.exits.iter().all(|&(portal, to, _)| portal < self.portals.len() && to < self.zones.len())
                && (zone.objects.is_empty() || last < self.objects.len())
        };
        !self.zones.is_empty()
            && self.rooms.iter().all(is_valid_room)
            && self.portals.iter().all(is_valid_portal)
            && self.zones.iter().all(is_valid_zone)
            && self.shapes.iter().all(is_box)
            && self.objects.iter().all(|object| object.shape < self.shapes.len() && is_box(&object.bounds))
    }
}

fn are_finite(numbers: &[f32]) -> bool {
    numbers.iter().all(|number| number.is_finite())
}

impl Culler {
    /// Reads a sidecar. Every portal is open, and every object is where it was baked.
    // Loading is cold, so that it is compiled for size.
    #[cold]
    pub fn from_sidecar(bytes: &[u8]) -> Result<Self, BadSidecar> {
        match bytes.strip_prefix(MAGIC).ok_or(BadSidecar::OtherFormat)? {
            [SIDECAR_VERSION, body @ ..] => {
                let baked = postcard::from_bytes(body).ok().filter(Baked::is_valid);
                baked.map(Self::from_baked).ok_or(BadSidecar::Damaged)
            }
            &[version, ..] if version > SIDECAR_VERSION => Err(BadSidecar::Newer(version)),
            _ => Err(BadSidecar::Damaged),
        }
    }

    #[cold]
    pub(super) fn from_baked(Baked { rooms, portals, zones, shapes, objects }: Baked) -> Self {
        let entry = |object: BakedObject| Entry {
            state: State::Baked,
            id: Some(object.id),
            shape: load_box(shapes[object.shape]),
            bounds: load_box(object.bounds),
        };
        let entries: Vec<_> = objects.into_iter().map(entry).collect();
        let graph = Graph::from_baked(rooms, portals, zones, &entries);
        let exits: usize = graph.zones.iter().map(|zone| zone.exits.len()).sum();
        let max_beams = graph.zones.len() + (exits * BEAMS_PER_EXIT).min(MAX_BEAMS);
        Self {
            beams: Beams::with_capacity(max_beams),
            max_beams,
            last_beam_in: vec![None; graph.zones.len()],
            beam_before: Vec::with_capacity(max_beams),
            beam_bounds: Vec::with_capacity(max_beams),
            recesses: Vec::with_capacity(max_beams),
            receivers: Receivers::new(),
            visible_rooms: FixedBitSet::with_capacity(graph.rooms.len()),
            found: FixedBitSet::with_capacity(entries.len()),
            results: Vec::with_capacity(entries.len()),
            window: Vec::with_capacity(WINDOW_CAPACITY),
            objects: Objects::of_baked(entries),
            graph,
        }
    }
}

impl Graph {
    #[cold]
    fn from_baked(rooms: Vec<BakedRoom>, portals: Vec<BakedPortal>, zones: Vec<BakedZone>, entries: &[Entry]) -> Self {
        let mut outer_rooms = FixedBitSet::with_capacity(rooms.len());
        outer_rooms.extend(rooms.iter().flat_map(|room| room.outer_rooms.iter().copied()));
        let room = |(index, room): (usize, BakedRoom)| CullerRoom {
            name: room.name,
            bounds: load_box(room.bounds),
            planes: room.planes.into_iter().map(load_plane).collect(),
            volume: room.volume,
            is_derived: room.is_derived,
            zone: room.zone,
            outer_rooms: room.outer_rooms,
            has_inner_rooms: outer_rooms.contains(index),
        };
        let door = |BakedPortal { name, rooms, plane, corners, canonical }| {
            let corners = corners.into_iter().map(Vec3::from).collect();
            Door::new(name, rooms, Polygon { plane: load_plane(plane), corners }, canonical)
        };
        let zone = |BakedZone { exits, mut objects }| {
            let exits = exits.into_iter().map(|(portal, to, side)| Exit { portal, to, side: side.into() }).collect();
            for index in 1..objects.len() {
                objects[index] += objects[index - 1];
            }
            let mut zone = Zone { exits, ..Zone::default() };
            zone.set_objects(objects, |object| entries[object].bounds);
            zone
        };

        let rooms: Vec<_> = rooms.into_iter().enumerate().map(room).collect();
        let mut zones: Vec<_> = zones.into_iter().map(zone).collect();
        let mut room_bounds = vec![Aabb::EMPTY; zones.len() - 1];
        for (index, room) in rooms.iter().enumerate() {
            zones[room.zone].rooms.push(index);
            room_bounds[room.zone] = room_bounds[room.zone].union(room.bounds);
        }
        room_bounds.push(EVERYWHERE);
        Self {
            tree: AabbTree::new(rooms.iter().map(|room| room.bounds)),
            doors: portals.into_iter().map(door).collect(),
            object_bounds: zones
                .iter()
                .map(|zone| zone.members().map(|object| entries[object].bounds).collect())
                .collect(),
            rooms,
            zones,
            room_bounds,
        }
    }
}

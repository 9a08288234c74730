//! Merges cells into zones, each of which is drawn as one.
//!
//! A portal is worth having by what it hides. Neighbours that see most of each other through theirs are merged, the most
//! open pair first.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;

use super::Scale;
use super::openings::OpenFace;
use super::partition::{Cell, Cells};
use super::sight_lines::{Segment, spread_over};
use crate::geometry::{Aabb, AabbTree, Polygon, Ray, polygon};
use crate::rooms::Id;
use crate::rooms::leaf::Leaf;
use crate::rooms::level::connected_groups;

/// Two zones stay apart if at least this share of the lines between them miss their portals.
const MIN_HIDDEN: f32 = 0.18;
/// A zone from which more of the horizon is seen, on average, is open land.
const MAX_HORIZON: f32 = 0.4;
const SAMPLES: usize = 24;
/// An opening of this many times a door's area is not that door's.
const MAX_DOORWAY_AREA: f32 = 4.0;

/// What has become of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Owner {
    /// No sight gets there.
    Solid,
    /// It is in no room, but can be seen.
    Outside,
    Locked(Id),
    Zone(usize),
}

pub(super) struct Zones {
    /// The owner of each cell.
    pub owners: Vec<Owner>,
}

impl Zones {
    pub fn owner(&self, cell: Option<usize>) -> Owner {
        cell.map_or(Owner::Outside, |cell| self.owners[cell])
    }

    /// How closely the portals of a face follow its openings. Those to the outside hide little, and so can be few.
    pub fn coarseness(&self, face: &OpenFace, walker: f32) -> f32 {
        walker * if face.cells.iter().any(|&cell| self.owner(cell) == Owner::Outside) { 6.0 } else { 1.0 }
    }

    /// The cells of each zone.
    pub fn cells(&self) -> Vec<Vec<usize>> {
        let mut cells = BTreeMap::<Owner, Vec<usize>>::new();
        for (cell, &owner) in self.owners.iter().enumerate().filter(|(_, owner)| matches!(owner, Owner::Zone(_))) {
            cells.entry(owner).or_default().push(cell);
        }
        cells.into_values().collect()
    }

    pub fn reassign(&mut self, from: Owner, to: Owner) {
        self.owners.iter_mut().filter(|owner| **owner == from).for_each(|owner| *owner = to);
    }
}

/// A zone while it grows.
#[derive(Default)]
struct Group {
    cells: Vec<usize>,
    floor: f32,
    /// How many segments lie in it.
    weight: usize,
    /// Points in its air.
    samples: Vec<Vec3>,
    neighbours: BTreeSet<usize>,
}

/// All the openings between two groups.
#[derive(Default)]
struct Joint {
    portals: Vec<Polygon>,
    has_door: bool,
    /// Its key in the queue.
    hidden: u32,
}

struct Merger {
    groups: Vec<Group>,
    joints: BTreeMap<[usize; 2], Joint>,
    /// The joints that may be merged, by the bits of the share that they hide.
    queue: BTreeSet<(u32, [usize; 2])>,
    smallest_room: f32,
}

/// Whether each face has a portal that a door can shut.
pub(super) fn find_door_faces(faces: &[OpenFace], leaves: &[Leaf]) -> Vec<bool> {
    let leaf_tree = AabbTree::new(leaves.iter().map(|leaf| Aabb::around([leaf.centre]).grown(leaf.height / 2.0)));
    let has_door = |portal: &Polygon| {
        let mut has_door = false;
        leaf_tree.visit_overlapping(Aabb::around(portal.corners.iter().copied()), |leaf| {
            let leaf = &leaves[leaf];
            has_door |= leaf.is_near(portal.plane)
                && portal.covers(leaf.centre, 0.0)
                && polygon::area(&portal.corners) < leaf.width * leaf.height * MAX_DOORWAY_AREA;
        });
        has_door
    };
    faces.iter().map(|face| face.outlines.iter().any(has_door)).collect()
}

/// Two zones with one of the `door_faces` between them are never merged.
pub(super) fn merge(cells: &Cells, faces: &[OpenFace], door_faces: &[bool], scale: Scale) -> Zones {
    let mut owners = classify(&cells.list, faces);
    let is_room = |&cell: &usize| matches!(owners[cell], Owner::Zone(_));
    let groups = cells.list.iter().enumerate().map(|(index, cell)| Group::of_cell(index, cell)).collect();
    let mut merger =
        Merger { groups, joints: BTreeMap::new(), queue: BTreeSet::new(), smallest_room: scale.smallest_room };

    for (face, &has_door) in faces.iter().zip(door_faces) {
        let [Some(a), Some(b)] = face.cells.map(|cell| cell.filter(is_room)) else { continue };
        merger.connect([a, b], Joint { portals: face.outlines.clone(), has_door, hidden: 0 });
    }
    for pair in Vec::from_iter(merger.joints.keys().copied()) {
        merger.enqueue(pair);
    }
    while let Some((_, pair)) = merger.queue.pop_first() {
        merger.merge(pair);
    }

    let zones: Vec<_> = merger.groups.iter().filter(|group| group.cells.first().is_some_and(is_room)).collect();
    let to_outside = faces.iter().filter(|face| face.cells.iter().any(|cell| cell.is_none_or(|cell| !is_room(&cell))));
    let with_windows: BTreeSet<_> = to_outside.flat_map(|face| face.cells).flatten().collect();
    for (zone, group) in zones.into_iter().enumerate() {
        let eyes = || group.cells.iter().flat_map(|&cell| &cells.list[cell].eyes);
        let is_open_land = eyes().map(|eye| eye.horizon * eye.floor).sum::<f32>() > group.floor * MAX_HORIZON;
        // With no way in and only back faces around, it is the inside of a block.
        let is_hollow = group.cells.iter().any(|cell| with_windows.contains(cell)) || eyes().any(|eye| eye.sees_fronts);
        let is_kept =
            !is_open_land && (!group.neighbours.is_empty() || is_hollow && group.floor >= scale.smallest_room);
        for &cell in &group.cells {
            owners[cell] = if is_kept { Owner::Zone(zone) } else { Owner::Outside };
        }
    }
    Zones { owners }
}

/// Makes each cell that a player can see into a zone of its own, unless it is outdoors and opens to the outside.
fn classify(cells: &[Cell], faces: &[OpenFace]) -> Vec<Owner> {
    let outside = cells.len();
    let pairs = || faces.iter().map(|face| face.cells.map(|cell| cell.unwrap_or(outside)));
    let is_spare = |&cell: &usize| cells.get(cell).is_none_or(|cell| cell.is_outdoors() && cell.locked.is_none());
    let mut owners = vec![Owner::Solid; outside + 1];
    let has_lines = (0..outside).filter(|&cell| !cells[cell].segments.is_empty());
    for cell in pairs().flatten().chain(has_lines) {
        owners[cell] = Owner::Zone(cell);
    }
    let spare_groups = connected_groups(outside + 1, pairs().filter(|pair| pair.iter().all(is_spare)));
    for cell in spare_groups.into_iter().filter(|group| group.last() == Some(&outside)).flatten() {
        owners[cell] = Owner::Outside;
    }
    cells.iter().zip(owners).map(|(cell, owner)| cell.locked.map_or(owner, Owner::Locked)).collect()
}

impl Group {
    fn of_cell(index: usize, cell: &Cell) -> Self {
        let eyes = spread_over(&cell.eyes, SAMPLES / 2).map(|eye| eye.position);
        let toward_walls = |segment: &Segment| segment.from.lerp(segment.to, 0.9);
        let mut samples: Vec<_> = eyes.chain(spread_over(&cell.segments, SAMPLES / 2).map(toward_walls)).collect();
        if samples.is_empty() {
            samples.push(cell.solid.centre());
        }
        let weight = cell.segments.len() + 1;
        Self { cells: vec![index], floor: cell.floor(), weight, samples, neighbours: BTreeSet::new() }
    }

    fn absorb(&mut self, other: Self) {
        let own_share = (SAMPLES * self.weight).div_ceil(self.weight + other.weight);
        let samples = spread_over(&self.samples, own_share).chain(spread_over(&other.samples, SAMPLES - own_share));
        self.samples = samples.copied().collect();
        self.cells.extend(other.cells);
        self.floor += other.floor;
        self.weight += other.weight;
    }
}

impl Merger {
    fn connect(&mut self, [a, b]: [usize; 2], added: Joint) {
        let joint = self.joints.entry([a.min(b), a.max(b)]).or_default();
        joint.portals.extend(added.portals);
        joint.has_door |= added.has_door;
        self.groups[a].neighbours.insert(b);
        self.groups[b].neighbours.insert(a);
    }

    fn disconnect(&mut self, [a, b]: [usize; 2]) -> Joint {
        let pair = [a.min(b), a.max(b)];
        let joint = self.joints.remove(&pair).unwrap_or_default();
        self.queue.remove(&(joint.hidden, pair));
        self.groups[a].neighbours.remove(&b);
        self.groups[b].neighbours.remove(&a);
        joint
    }

    /// Works out what a joint hides, and queues it if that is too little, or if one of its groups is too small.
    fn enqueue(&mut self, pair: [usize; 2]) {
        let Some(joint) = self.joints.get_mut(&pair) else { return };
        self.queue.remove(&(joint.hidden, pair));
        let [a, b] = pair.map(|group| &self.groups[group]);
        let lines = a
            .samples
            .iter()
            .flat_map(|&origin| b.samples.iter().map(move |&to| Ray { origin, direction: to - origin }));
        let passes =
            |ray: Ray, portal: &Polygon| portal.intersect_ray(ray, 0.0).is_some_and(|at| (0.0..=1.0).contains(&at));
        let missed = lines.filter(|&ray| !joint.portals.iter().any(|portal| passes(ray, portal))).count();
        let hidden = missed as f32 / (a.samples.len() * b.samples.len()) as f32;
        joint.hidden = hidden.to_bits();
        if !joint.has_door && (hidden < MIN_HIDDEN || a.floor.min(b.floor) < self.smallest_room) {
            self.queue.insert((joint.hidden, pair));
        }
    }

    fn merge(&mut self, [kept, gone]: [usize; 2]) {
        self.disconnect([kept, gone]);
        for neighbour in self.groups[gone].neighbours.clone() {
            let joint = self.disconnect([gone, neighbour]);
            self.connect([kept, neighbour], joint);
        }
        let absorbed = std::mem::take(&mut self.groups[gone]);
        self.groups[kept].absorb(absorbed);
        for neighbour in self.groups[kept].neighbours.clone() {
            self.enqueue([kept.min(neighbour), kept.max(neighbour)]);
        }
    }
}

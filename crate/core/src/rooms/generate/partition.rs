//! A binary space partition of the level into convex cells, which neither overlap nor leave gaps.

use glam::Vec3;

use super::Scale;
use super::cuts::{MARGIN, align_with_faces, depth_beyond, find_cuts, find_roofline, find_trim};
use super::eyes::Eye;
use super::occluders::Occluders;
use super::sight_lines::{Segment, spread_over};
use crate::geometry::{Convex, Plane};
use crate::rooms::leaf::Leaf;
use crate::rooms::{Id, Level, TOLERANCE};

/// A cut that leaks less than this is a wall between two spaces, and is always made.
const WALL_LEAK: f32 = 0.12;
/// One that leaks more than this separates nothing.
const MAX_LEAK: f32 = 0.75;
/// A cell is cut further while over this share of the lines through its air are blocked.
const MAX_BLOCKED: f32 = 0.06;
/// That is so only for a cell with the floor of this many of the smallest rooms.
const MIN_ROOMS_PER_CUT: f32 = 2.5;
const MAX_TRIMS: usize = 12;
/// Fewer eyes than this, among many that are outdoors, are in a nook and not in a room.
const MIN_INDOOR_EYES: usize = 6;

#[derive(Clone, Debug)]
pub(super) struct Cell {
    pub solid: Convex,
    pub eyes: Vec<Eye>,
    pub segments: Vec<Segment>,
    /// Whether it was cut off as the sky, or as the space behind a wall.
    pub is_offcut: bool,
    /// The locked room that it is a part of.
    pub locked: Option<Id>,
}

pub(super) struct Cells {
    pub root: Convex,
    pub list: Vec<Cell>,
}

impl Cell {
    pub fn floor(&self) -> f32 {
        self.eyes.iter().map(|eye| eye.floor).sum()
    }

    /// Whether it is the sky, open land or a roof, or else what lies behind a wall.
    pub fn is_outdoors(&self) -> bool {
        let indoors = self.eyes.iter().filter(|eye| !eye.is_outdoors()).count();
        if self.eyes.is_empty() { self.is_offcut } else { indoors * 50 < self.eyes.len() && indoors < MIN_INDOOR_EYES }
    }

    /// Cuts off what is outside a plane, and returns it. None if the plane misses the cell.
    fn split_off(&mut self, plane: Plane) -> Option<Self> {
        let plane = Plane::through(plane.project(self.solid.centre()), align_with_faces(plane.normal, &self.solid));
        if [plane, plane.flipped()].iter().any(|&side| depth_beyond(&self.solid, side) < TOLERANCE / 2.0) {
            return None;
        }
        let outer = self.solid.cut([plane.flipped()], 0.0)?;
        self.solid = self.solid.cut([plane], 0.0)?;
        let eyes = self.eyes.extract_if(.., |eye| plane.distance(eye.position) > 0.0).collect();
        let mut segments = Vec::new();
        self.segments.retain_mut(|segment| {
            let [inside, outside] = segment.split(plane, MARGIN);
            segments.extend(outside);
            inside.map(|inside| *segment = inside).is_some()
        });
        self.segments.shrink_to_fit();
        Some(Self { solid: outer, eyes, segments, ..*self })
    }

    /// None if it is one open space.
    fn choose_cut(&self, occluders: &Occluders, scale: Scale) -> Option<Plane> {
        if self.is_outdoors() {
            return None;
        }
        let outdoors = self.eyes.iter().filter(|eye| eye.is_outdoors()).count();
        let indoors = self.eyes.iter().filter(|eye| eye.is_indoors()).count();
        let has_hidden_parts = outdoors > 0 && indoors >= MIN_INDOOR_EYES
            || self.floor() > scale.smallest_room * MIN_ROOMS_PER_CUT && self.blocked_share(occluders) > MAX_BLOCKED;
        let max_leak = if has_hidden_parts { MAX_LEAK } else { WALL_LEAK };
        let cuts = find_cuts(occluders, &self.solid, &self.segments, scale.walker);
        cuts.iter().find(|cut| cut.leak < max_leak || cut.is_seam).map(|cut| cut.plane)
    }

    /// The share of pairs of points in its air that do not see each other.
    fn blocked_share(&self, occluders: &Occluders) -> f32 {
        let points: Vec<Vec3> = spread_over(&self.segments, 32).map(|each| each.from.midpoint(each.to)).collect();
        let pairs =
            points.iter().enumerate().flat_map(|(index, &from)| points[..index].iter().map(move |&to| (from, to)));
        pairs.clone().filter(|&(from, to)| !occluders.is_clear(from, to)).count() as f32 / pairs.count().max(1) as f32
    }
}

/// Cuts `root` until each cell holds one open space, and then trims each to its walls.
pub(super) fn partition(
    occluders: &Occluders,
    root: Convex,
    eyes: &[Eye],
    lines: &[Segment],
    scale: Scale,
    progress: &mut dyn FnMut(f32),
) -> Cells {
    let mut whole =
        Cell { solid: root.clone(), eyes: eyes.into(), segments: lines.into(), is_offcut: false, locked: None };
    let sky = find_roofline(&root, lines, scale.walker).and_then(|plane| whole.split_off(plane));
    let mut pending = Vec::from_iter(sky.map(|sky| Cell { is_offcut: true, ..sky }));
    pending.push(whole);

    let mut list = Vec::new();
    let mut eyes_done = 0;
    while let Some(mut cell) = pending.pop() {
        if let Some(other) = cell.choose_cut(occluders, scale).and_then(|plane| cell.split_off(plane)) {
            pending.extend([other, cell]);
            continue;
        }
        for _ in 0..MAX_TRIMS {
            let trim = find_trim(&cell.solid, &cell.segments, scale.walker);
            let Some(offcut) = trim.and_then(|plane| cell.split_off(plane)) else { break };
            list.push(Cell { is_offcut: true, ..offcut });
        }
        eyes_done += cell.eyes.len();
        progress(eyes_done as f32 / eyes.len().max(1) as f32);
        list.push(cell);
    }
    Cells { root, list }
}

impl Cells {
    /// Gives each door a face to put its portal on.
    pub fn cut_at_doors(&mut self, leaves: &[Leaf], scale: Scale) {
        for leaf in leaves {
            let holds = |cell: &&mut Cell| {
                cell.solid.bounds.contains(leaf.centre) && cell.solid.distance(leaf.centre) < -scale.smallest_opening
            };
            let cell =
                self.list.iter_mut().find(holds).filter(|cell| !cell.solid.planes().any(|face| leaf.is_near(face)));
            let beyond = cell.and_then(|cell| cell.split_off(leaf.plane));
            self.list.extend(beyond);
        }
    }

    /// Cuts the cells so that each lies wholly inside a locked room, or wholly outside all of them.
    pub fn carve_locked_rooms(&mut self, level: &Level) {
        for (index, room) in level.layout().rooms.iter().enumerate().filter(|(_, room)| room.is_locked) {
            let solid = level.solid(index);
            let overlaps = |cell: &&mut Cell| {
                cell.locked.is_none()
                    && cell.solid.bounds.overlaps(solid.bounds)
                    && cell.solid.cut(solid.planes(), -TOLERANCE / 4.0).is_some()
            };
            let mut outside = Vec::new();
            for cell in self.list.iter_mut().filter(overlaps) {
                outside.extend(solid.planes().filter_map(|plane| cell.split_off(plane)));
                cell.locked = Some(room.id);
            }
            self.list.extend(outside);
        }
    }
}

//! The cross-section of the occluders with a face, and the regions into which it divides that face.
//!
//! No surface passes through a region, so it is either all in the open or all inside something. The face is scanned in
//! rows, each of which is exact along its length, and runs of neighbouring rows are joined as in Rosenfeld and Pfaltz,
//! "Sequential operations in digital picture processing" (1966).

use std::ops::Range;

use glam::{Vec2, Vec3, vec2};

use super::occluders::Occluders;
use crate::geometry::{Aabb, Plane, Polygon, UnionFind, polygon};

/// A surface this close to a face lies in it. It is within the centimetre that makes it a member of both rooms.
const SLAB: f32 = 0.005;
/// Surfaces that miss each other by twice this still meet.
const WELD: f32 = 0.001;
/// A face that is taller than this many rows has taller rows.
const MAX_ROWS: f32 = 20_000.0;

/// Coordinates in a plane. The X axis is horizontal.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub plane: Plane,
    pub axes: [Vec3; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Rect {
    pub min: Vec2,
    pub max: Vec2,
}

/// A stretch of one row that no surface touches.
#[derive(Clone, Copy, Debug)]
struct Run {
    row: usize,
    start: f32,
    end: f32,
    region: usize,
}

pub(super) struct Region {
    /// From the bottom up.
    pub rects: Vec<Rect>,
    /// Whether it reaches the edge of the face, so that it may go on beyond.
    pub is_at_edge: bool,
}

pub(super) struct Section {
    pub regions: Vec<Region>,
    rows: Rows,
    /// In the order of their rows, and then from left to right.
    runs: Vec<Run>,
}

#[derive(Clone, Copy)]
struct Rows {
    bottom: f32,
    height: f32,
    count: usize,
}

impl Frame {
    /// In a horizontal plane, the X axis is `level_axis`.
    pub fn new(plane: Plane, level_axis: Vec3) -> Self {
        let right = Some(Vec3::Y.cross(plane.normal)).filter(|right| right.length() > 0.01);
        let right = right.unwrap_or_else(|| level_axis.reject_from(plane.normal)).normalize();
        Self { plane, axes: [right, plane.normal.cross(right)] }
    }

    pub fn flatten(&self, point: Vec3) -> Vec2 {
        self.axes.map(|axis| axis.dot(point)).into()
    }

    pub fn lift(&self, point: Vec2) -> Vec3 {
        self.axes[0] * point.x + self.axes[1] * point.y + self.plane.normal * self.plane.offset
    }
}

impl Rect {
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub fn area(self) -> f32 {
        self.size().element_product()
    }

    /// Counter-clockwise.
    pub fn corners(self) -> [Vec2; 4] {
        [self.min, vec2(self.max.x, self.min.y), self.max, vec2(self.min.x, self.max.y)]
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// None if they share no area.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let shared = Self { min: self.min.max(other.min), max: self.max.min(other.max) };
        shared.min.cmplt(shared.max).all().then_some(shared)
    }
}

impl Rows {
    fn floor_of(self, row: usize) -> f32 {
        self.bottom + row as f32 * self.height
    }

    fn index(self, y: f32) -> f32 {
        ((y - self.bottom) / self.height).floor()
    }

    /// The rows that a flat, convex polygon touches.
    fn touched_by(self, corners: &[Vec3]) -> Range<usize> {
        let bounds = Aabb::around(corners.iter().copied()).grown(WELD);
        self.index(bounds.min.y) as usize..self.count.min((self.index(bounds.max.y) + 1.0) as usize)
    }

    /// The interval of a row that such a polygon touches.
    fn interval(self, row: usize, corners: &[Vec3]) -> Option<[f32; 2]> {
        let low = self.floor_of(row) - WELD;
        let high = self.floor_of(row + 1) + WELD;
        let in_row = polygon::edges(corners).filter(|[from, to]| from.y.max(to.y) >= low && from.y.min(to.y) <= high);
        let ends = in_row.flat_map(|[from, to]| {
            [from, to].map(|end| match end.y.clamp(low, high) {
                y if y == end.y => end.x,
                y => from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y),
            })
        });
        ends.map(|x| [x, x]).reduce(|[start, end], [x, _]| [start.min(x), end.max(x)])
    }
}

impl Section {
    /// What lies in a row that a surface touches counts as covered, so a region may be up to a row too small.
    pub fn new(occluders: &Occluders, face: &Polygon, frame: &Frame, row_height: f32) -> Self {
        let flatten = |corner: Vec3| frame.flatten(corner).extend(0.0);
        let outline: Vec<_> = face.corners.iter().copied().map(flatten).collect();
        let bounds = Aabb::around(outline.iter().copied());
        let count = (bounds.size().y / row_height).ceil().clamp(1.0, MAX_ROWS);
        let rows = Rows { bottom: bounds.min.y, height: bounds.size().y / count, count: count as usize };

        let mut covered = vec![Vec::new(); rows.count];
        let mut slice = Vec::new();
        occluders.visit_overlapping(Aabb::around(face.corners.iter().copied()).grown(SLAB), |triangle| {
            slice.clear();
            slice.extend(triangle);
            frame.plane.grown(SLAB).clip(&mut slice);
            frame.plane.flipped().grown(SLAB).clip(&mut slice);
            slice.iter_mut().for_each(|corner| *corner = flatten(*corner));
            if !slice.is_empty() {
                for row in rows.touched_by(&slice) {
                    covered[row].extend(rows.interval(row, &slice));
                }
            }
        });

        let mut runs = Vec::new();
        let mut at_edge = Vec::new();
        for (row, mut intervals) in covered.into_iter().enumerate() {
            let Some([left, right]) = rows.interval(row, &outline) else { continue };
            intervals.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
            let mut start = left;
            for [from, to] in intervals.into_iter().chain([[f32::INFINITY; 2]]) {
                let end = (from - WELD).min(right);
                if end > start + WELD {
                    runs.push(Run { row, start, end, region: 0 });
                    at_edge.push(start == left || end == right || row == 0 || row == rows.count - 1);
                }
                start = start.max(to + WELD);
            }
        }
        let mut section = Self { regions: Vec::new(), rows, runs };
        section.join_runs(&at_edge);
        section
    }

    fn join_runs(&mut self, at_edge: &[bool]) {
        let mut sets = UnionFind::new(self.runs.len());
        let mut first_below = 0;
        for (index, run) in self.runs.iter().enumerate() {
            let is_passed = |other: &Run| other.row + 1 < run.row || other.row + 1 == run.row && other.end <= run.start;
            while is_passed(&self.runs[first_below]) {
                first_below += 1;
            }
            let touches = |&other: &usize| self.runs[other].row < run.row && self.runs[other].start < run.end;
            for other in (first_below..index).take_while(touches) {
                sets.union(index as u32, other as u32);
            }
        }
        for (index, &is_at_edge) in at_edge.iter().enumerate() {
            let root = sets.find(index as u32) as usize;
            if root == index {
                self.regions.push(Region { rects: Vec::new(), is_at_edge: false });
            }
            self.runs[index].region = if root == index { self.regions.len() - 1 } else { self.runs[root].region };
            let Run { row, start, end, region } = self.runs[index];
            let rect = Rect { min: vec2(start, self.rows.floor_of(row)), max: vec2(end, self.rows.floor_of(row + 1)) };
            self.regions[region].add(rect, is_at_edge);
        }
    }

    pub fn row_height(&self) -> f32 {
        self.rows.height
    }

    /// The index of the region at a point. None on a surface, or off the face.
    pub fn region_at(&self, point: Vec2) -> Option<usize> {
        let row = Some(self.rows.index(point.y)).filter(|&row| row >= 0.0)? as usize;
        let run = self.runs.get(self.runs.partition_point(|run| (run.row, run.end) < (row, point.x)))?;
        (run.row == row && run.start <= point.x).then_some(run.region)
    }
}

impl Region {
    /// A run that is as wide as the one under it makes that taller.
    fn add(&mut self, rect: Rect, is_at_edge: bool) {
        self.is_at_edge |= is_at_edge;
        let continues = |other: &&mut Rect| {
            other.max.y == rect.min.y && (other.min.x - rect.min.x).abs() + (other.max.x - rect.max.x).abs() < WELD
        };
        match self.rects.iter_mut().rev().take(8).find(continues) {
            Some(other) => other.max.y = rect.max.y,
            None => self.rects.push(rect),
        }
    }
}

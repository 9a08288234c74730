//! Finds the parts of the faces between cells that sight can pass through.

use std::collections::BTreeSet;

use glam::{Vec2, Vec3};

use super::cuts::MARGIN;
use super::occluders::{Occluders, sphere_direction};
use super::partition::{Cell, Cells};
use super::portals::cover;
use super::section::{Frame, Rect, Region, Section};
use super::sight_lines::{Segment, spread_over};
use super::{Scale, canonical_normal};
use crate::geometry::{Aabb, AabbTree, Plane, Polygon, Ray, polygon, r2_point};
use crate::rooms::TOLERANCE;

/// The points of a region that are looked around from.
const SURVEY_POINTS: usize = 5;
/// The lines from each cell that are aimed at a region which no sight line has crossed.
const AIMED_LINES: usize = 8;
/// In walker heights: a line that gets no farther than this past a face may have ended inside a wall.
const MIN_PASSAGE: f32 = 0.25;
/// In walker heights: how wide and how deep a groove may be.
const MAX_NOTCH_WIDTH: f32 = 0.12;
const NOTCH_RAYS: usize = 64;
/// The rows of a section are at most this tall, in walker heights.
const MAX_ROW_HEIGHT: f32 = 0.006;

/// A face that two cells share, and that has an opening.
pub(super) struct OpenFace {
    /// None is what lies around all the cells.
    pub cells: [Option<usize>; 2],
    pub polygon: Polygon,
    /// Faces in one plane have the same frame.
    pub frame: Frame,
    /// They cover all that is open.
    pub rects: Vec<Rect>,
    /// The portals that it would have on its own.
    pub outlines: Vec<Polygon>,
}

impl OpenFace {
    /// Its cells behind its frame's plane, and in front of it.
    pub fn sides(&self) -> [Option<usize>; 2] {
        let [first, second] = self.cells;
        // The polygon points out of the first cell, or out of the only one.
        let points_along_frame = self.polygon.plane.normal.dot(self.frame.plane.normal) > 0.0;
        if points_along_frame == first.is_some() { [first, second] } else { [second, first] }
    }
}

struct Search<'a> {
    occluders: &'a Occluders,
    cells: &'a Cells,
    lines: &'a [Segment],
    scale: Scale,
    tree: AabbTree,
}

/// The open faces of all the cells that sight gets to, from an eye or from around the level.
pub(super) fn find(
    occluders: &Occluders,
    cells: &Cells,
    lines: &[Segment],
    scale: Scale,
    progress: &mut dyn FnMut(f32),
) -> Vec<OpenFace> {
    let tree = AabbTree::new(cells.list.iter().map(|cell| cell.solid.bounds));
    let search = Search { occluders, cells, lines, scale, tree };
    let is_start = |cell: &Cell| !cell.segments.is_empty() || cell.locked.is_some();
    let starts = (0..cells.list.len()).filter(|&cell| is_start(&cells.list[cell])).map(Some);
    let mut pending: Vec<_> = starts.chain([None]).collect();
    let mut reached: BTreeSet<_> = pending.iter().copied().collect();
    let mut done = BTreeSet::new();
    let mut faces = Vec::new();
    while let Some(cell) = pending.pop() {
        progress(done.len() as f32 / (cells.list.len() + 1) as f32);
        done.insert(cell);
        for (other, polygon) in search.shared_faces(cell).into_iter().filter(|(other, _)| !done.contains(other)) {
            let Some(face) = search.open_face([cell, other], polygon) else { continue };
            faces.push(face);
            if reached.insert(other) {
                pending.push(other);
            }
        }
    }
    faces
}

impl Search<'_> {
    /// The neighbours of a cell, each with the polygon that the two share.
    fn shared_faces(&self, cell: Option<usize>) -> Vec<(Option<usize>, Polygon)> {
        let Cells { root, list } = self.cells;
        let lies_in = |face: &Polygon, plane: Plane| {
            face.plane.normal.distance(plane.normal) < 0.003 && plane.distance(face.centre()).abs() < TOLERANCE
        };
        let is_outermost = |face: &&Polygon| root.planes().any(|plane| lies_in(face, plane));
        let Some(cell) = cell else {
            let faces = list.iter().enumerate().flat_map(|(index, cell)| {
                cell.solid.faces.iter().filter(is_outermost).map(move |face| (Some(index), face.clone()))
            });
            return faces.collect();
        };
        let mut shared = Vec::new();
        for face in &list[cell].solid.faces {
            if is_outermost(&face) {
                shared.push((None, face.clone()));
                continue;
            }
            self.tree.visit_overlapping(Aabb::around(face.corners.iter().copied()).grown(TOLERANCE), |other| {
                let solid = &list[other].solid;
                let Some(back) = solid.planes().find(|plane| lies_in(face, plane.flipped())) else { return };
                let mut corners = face.corners.clone();
                solid.planes().filter(|&plane| plane != back).for_each(|plane| plane.clip(&mut corners));
                if other != cell && corners.len() >= 3 {
                    shared.push((Some(other), Polygon { plane: face.plane, corners }));
                }
            });
        }
        shared
    }

    fn open_face(&self, cells: [Option<usize>; 2], polygon: Polygon) -> Option<OpenFace> {
        let perimeter: f32 = polygon::edges(&polygon.corners).map(|[from, to]| from.distance(to)).sum();
        if polygon::area(&polygon.corners) < perimeter * MARGIN {
            return None;
        }
        let is_flipped = canonical_normal(polygon.plane.normal) != polygon.plane.normal;
        let plane = if is_flipped { polygon.plane.flipped() } else { polygon.plane };
        let frame = Frame::new(plane, self.cells.root.faces[0].plane.normal);
        let Scale { walker, smallest_opening, .. } = self.scale;
        let row_height = (smallest_opening / 2.0).min(walker * MAX_ROW_HEIGHT);
        let section = Section::new(self.occluders, &polygon, &frame, row_height);

        let is_crack = |region: &Region| {
            let width = region.rects.iter().map(|rect| rect.size().x).fold(0.0, f32::max);
            let height = region.rects.iter().copied().reduce(Rect::union).map_or(0.0, |rect| rect.size().y);
            !region.is_at_edge && width.min(height + section.row_height() * 2.0) < smallest_opening
        };
        let is_open = |region: &Region| {
            self.points_in(region, &frame).any(|point| self.occluders.is_in_the_open(point))
                && !self.is_notch(cells, region, &frame)
        };
        let verdict = |region: &Region| if is_crack(region) { Some(false) } else { is_open(region).then_some(true) };
        let mut verdicts: Vec<_> = section.regions.iter().map(verdict).collect();
        // Where faces point the wrong way, only a sight line shows that a region is open.
        if let Some(cell) = cells[0].or(cells[1]).filter(|_| verdicts.contains(&None)) {
            for (point, line) in self.crossings(cell, plane) {
                let Some(region) = section.region_at(frame.flatten(point)) else { continue };
                let gets_past = !line.ends_on_a_surface() || point.distance(line.to) > walker * MIN_PASSAGE;
                if verdicts[region].is_none() && gets_past && self.sees_through(line.from, point, &frame) {
                    verdicts[region] = Some(true);
                }
            }
        }
        let segments =
            cells.into_iter().flatten().flat_map(|cell| spread_over(&self.cells.list[cell].segments, AIMED_LINES));
        let origins: Vec<_> = segments.map(|segment| segment.from.midpoint(segment.to)).collect();
        let is_seen = |region: &Region| {
            let mut points = self.points_in(region, &frame);
            points.any(|point| origins.iter().any(|&origin| self.sees_through(origin, point, &frame)))
        };

        let open =
            section.regions.iter().zip(verdicts).filter(|(region, verdict)| verdict.unwrap_or_else(|| is_seen(region)));
        let margin = Vec2::splat(section.row_height() + MARGIN);
        let rects = open.flat_map(|(region, _)| &region.rects);
        let rects: Vec<_> = rects.map(|rect| Rect { min: rect.min - margin, max: rect.max + margin }).collect();
        let outlines = cover(&rects, &frame, walker).into_iter().map(|outline| outline.polygon).collect();
        (!rects.is_empty()).then_some(OpenFace { cells, polygon, frame, rects, outlines })
    }

    /// Whether a region at the rim of a room only leads into a groove in the far side of its walls.
    fn is_notch(&self, cells: [Option<usize>; 2], region: &Region, frame: &Frame) -> bool {
        let width = self.scale.walker * MAX_NOTCH_WIDTH;
        let mut in_sight =
            cells.into_iter().flatten().map(|cell| &self.cells.list[cell]).filter(|cell| !cell.segments.is_empty());
        let (Some(room), None) = (in_sight.next(), in_sight.next()) else { return false };
        let size = region.rects.iter().copied().reduce(Rect::union).map_or(Vec2::ZERO, Rect::size);
        let is_narrow = region.rects.iter().map(|rect| rect.area()).sum::<f32>() < size.max_element() * width;
        let gets_inside = |origin: Vec3, direction: Vec3| {
            let Some(span) = room.solid.ray_interval(Ray { origin, direction }) else { return false };
            let length = self.occluders.raycast(origin, direction, span.end).map_or(span.end, |hit| hit.distance);
            [0.5, 1.0].into_iter().any(|along| room.solid.distance(origin + direction * length * along) < -width)
        };
        let around = (0..NOTCH_RAYS).map(|index| sphere_direction(r2_point(index)));
        let directions = [frame.plane.normal, -frame.plane.normal].into_iter().chain(around);
        is_narrow
            && room.solid.distance(room.solid.centre()) < -width * 3.0
            && !self
                .points_in(region, frame)
                .any(|point| directions.clone().any(|direction| gets_inside(point, direction)))
    }

    /// A few points, spread over a region's area.
    fn points_in(&self, region: &Region, frame: &Frame) -> impl Iterator<Item = Vec3> {
        let area: f32 = region.rects.iter().map(|rect| rect.area()).sum();
        let count = if area > (self.scale.walker * 0.1).powi(2) { SURVEY_POINTS } else { 1 };
        (0..count).map(move |sample| {
            let mut left = area * (sample as f32 + 0.5) / count as f32;
            let holds = |rect: &&Rect| {
                left -= rect.area();
                left <= 0.0
            };
            let rect = region.rects.iter().find(holds).unwrap_or(&region.rects[0]);
            frame.lift(rect.min + rect.size() * (r2_point(sample) * 0.6 + 0.2))
        })
    }

    /// Where sight lines enter or leave a cell through a plane.
    fn crossings(&self, cell: usize, plane: Plane) -> impl Iterator<Item = (Vec3, &Segment)> {
        let ends = self.cells.list[cell].segments.iter().flat_map(|segment| {
            let line = &self.lines[segment.line as usize];
            [(segment.from, line), (segment.to, line)]
        });
        ends.filter(move |&(point, _)| plane.distance(point).abs() <= MARGIN)
    }

    /// Whether sight from `origin` gets well past a face at `point`, and through more than a crack.
    fn sees_through(&self, origin: Vec3, point: Vec3, frame: &Frame) -> bool {
        let beyond = point + (point - origin).normalize_or_zero() * self.scale.walker * MIN_PASSAGE;
        let is_clear = |offset: Vec3| self.occluders.is_clear(origin + offset, beyond + offset);
        let sides = frame.axes.map(|axis| axis * self.scale.smallest_opening);
        is_clear(Vec3::ZERO) && sides.into_iter().all(|side| is_clear(side) || is_clear(-side))
    }
}

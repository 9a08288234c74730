//! Describes each zone by as few convex bounds as will do.
//!
//! Cells are replaced by their hull wherever that takes in nothing but solid matter, or more of their own zone.

use glam::{Quat, Vec3};

use super::cuts::{align_with_faces, depth_beyond};
use super::occluders::Occluders;
use super::openings::OpenFace;
use super::partition::Cells;
use super::zones::{Owner, Zones};
use crate::geometry::{AabbTree, Convex, Plane, Polygon, polygon};
use crate::rooms::bound::dominant_yaw;
use crate::rooms::{Bound, TOLERANCE};

/// A part stops growing once this many others could not be joined to it. Trying all pairs would take quadratic time.
const MAX_REFUSALS: usize = 24;
const MAX_TIGHTENING_CUTS: usize = 10;
/// In walker heights: the least that is worth one more face, and how far behind a surface that face lies.
const MIN_TIGHTENING: f32 = 0.3;
const TIGHTENING_MARGIN: f32 = 0.02;

/// A convex part of a zone.
#[derive(Clone)]
pub(super) struct Part {
    pub cells: Vec<usize>,
    pub solid: Convex,
}

impl Part {
    pub fn bound(&self) -> Bound {
        Bound::around(&self.solid.corners().collect::<Vec<_>>(), self.rotation())
    }

    fn rotation(&self) -> Quat {
        let walls = self.solid.faces.iter().filter(|face| face.plane.normal.y.abs() < 0.01);
        dominant_yaw(walls.map(|face| (face.plane.normal, polygon::area(&face.corners))), std::f32::consts::FRAC_PI_2)
    }

    fn hull(parts: &[&Part]) -> Self {
        let corners: Vec<Vec3> = parts.iter().flat_map(|part| part.solid.corners()).collect();
        let cells = parts.iter().flat_map(|part| part.cells.iter().copied()).collect();
        Self { cells, solid: Convex::around(&corners, parts[0].rotation()) }
    }
}

/// The parts of each zone, largest first.
pub(super) fn simplify(
    occluders: &Occluders,
    cells: &Cells,
    faces: &[OpenFace],
    zones: &Zones,
    walker: f32,
) -> Vec<Vec<Part>> {
    let mut rims = vec![Vec::new(); cells.list.len()];
    for face in faces {
        for cell in face.cells.into_iter().flatten() {
            rims[cell].extend(&face.outlines);
        }
    }
    let part = |cell: usize| {
        let solid = tighten(&cells.list[cell].solid, &rims[cell], occluders, walker);
        Part { cells: vec![cell], solid }
    };
    // What no hull may reach into comes after the zones.
    let is_taken = |&cell: &usize| matches!(zones.owners[cell], Owner::Outside | Owner::Locked(_));
    let mut all: Vec<Vec<_>> = zones.cells().into_iter().map(|cells| cells.into_iter().map(part).collect()).collect();
    let zone_count = all.len();
    all.extend((0..cells.list.len()).filter(is_taken).map(|cell| vec![part(cell)]));
    let tree = AabbTree::new(all.iter().map(|parts| parts.iter().map(|part| part.solid.bounds).collect()));

    for zone in 0..zone_count {
        let parts = std::mem::take(&mut all[zone]);
        let is_free = |hull: &Part| {
            let mut is_free = true;
            tree.visit_overlapping(hull.solid.bounds, |other| {
                is_free = is_free && !all[other].iter().any(|part| overlaps(&hull.solid, &part.solid));
            });
            is_free
        };
        all[zone] = join(parts, is_free);
    }
    all.truncate(zone_count);
    all
}

/// Cuts a cell back toward the hull of its surfaces and its openings. All of its air lies between those.
fn tighten(cell: &Convex, openings: &[&Polygon], occluders: &Occluders, walker: f32) -> Convex {
    let mut points: Vec<_> = openings.iter().flat_map(|opening| cell.clip(&opening.corners, TOLERANCE)).collect();
    occluders
        .visit_overlapping(cell.bounds.grown(TOLERANCE), |triangle| points.extend(cell.clip(&triangle, TOLERANCE)));
    let hull = Convex::around(&points, Quat::IDENTITY);
    let mut solid = cell.clone();
    for _ in 0..MAX_TIGHTENING_CUTS {
        let planes = hull.planes().map(|plane| align_with_faces(plane.normal, &solid)).filter_map(|normal| {
            let offset = hull.corners().map(|corner| normal.dot(corner)).reduce(f32::max)?;
            let plane = Plane { normal, offset: offset + walker * TIGHTENING_MARGIN };
            Some((depth_beyond(&solid, plane), plane))
        });
        let deepest = planes.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|&(depth, _)| depth > walker * MIN_TIGHTENING);
        let Some(cut) = deepest.and_then(|(_, plane)| solid.cut([plane], 0.0)) else { break };
        solid = cut;
    }
    solid
}

fn overlaps(a: &Convex, b: &Convex) -> bool {
    let margin = TOLERANCE / 8.0;
    let separates = |a: &Convex, b: &Convex| a.planes().any(|plane| b.corners().all(|at| plane.distance(at) > -margin));
    a.bounds.overlaps(b.bounds) && !separates(a, b) && !separates(b, a) && a.cut(b.planes(), -margin).is_some()
}

fn join(mut parts: Vec<Part>, is_free: impl Fn(&Part) -> bool) -> Vec<Part> {
    if parts.len() > 2
        && let whole = Part::hull(&Vec::from_iter(&parts))
        && is_free(&whole)
    {
        return vec![whole];
    }
    parts.sort_by(|a, b| b.solid.volume().total_cmp(&a.solid.volume()));
    let mut joined = Vec::new();
    while !parts.is_empty() {
        let mut grown = parts.remove(0);
        // A hull only grows, so a part that could not be joined need not be tried again.
        let mut refused = Vec::new();
        let touches = |grown: &Part, other: &Part| grown.solid.bounds.grown(TOLERANCE).overlaps(other.solid.bounds);
        while let Some(next) = parts.iter().position(|other| touches(&grown, other))
            && refused.len() < MAX_REFUSALS
        {
            let other = parts.remove(next);
            match Part::hull(&[&grown, &other]) {
                hull if is_free(&hull) => grown = hull,
                _ => refused.push(other),
            }
        }
        parts.splice(0..0, refused);
        joined.push(grown);
    }
    joined
}

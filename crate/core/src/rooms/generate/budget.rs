//! Keeps the cost of culling itself in bounds.
//!
//! On an open plan, every portal is seen through many others, and the paths multiply. So views are traversed as a game
//! would, and the zones between which the costly ones spend the most beams are merged.

use std::collections::{BTreeMap, BTreeSet};
use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::openings::OpenFace;
use super::partition::Cells;
use super::portals::cover;
use super::zones::{Owner, Zones};
use crate::geometry::{Camera, Polygon, r2_point};
use crate::rooms::beams::Beams;
use crate::rooms::zone::{Exit, Zone};

/// A view that takes more beams than this is costly.
const MAX_BEAMS: usize = 1000;
/// One view in this many may be.
const VIEWS_PER_COSTLY_VIEW: usize = 20;
const EYES_PER_VIEW: usize = 12;
/// So many are enough to tell where the traffic is.
const MAX_COSTLY_VIEWS: usize = 16;
const MAX_ROUNDS: usize = 24;

/// `doors` says which faces have a door, and so must keep their portal.
pub(super) fn enforce(zones: &mut Zones, cells: &Cells, faces: &[OpenFace], doors: &[bool], walker: f32) {
    let outlines_of = |face: &OpenFace| {
        let outlines = cover(&face.rects, &face.frame, zones.coarseness(face, walker));
        outlines.into_iter().map(|outline| outline.polygon).collect()
    };
    let outlines: Vec<_> = faces.iter().map(outlines_of).collect();
    for _ in 0..MAX_ROUNDS {
        let owners_of = |face: &OpenFace| sorted(face.cells.map(|cell| zones.owner(cell)));
        let with_doors = faces.iter().zip(doors).filter(|(_, has_door)| **has_door);
        let with_doors: BTreeSet<_> = with_doors.map(|(face, _)| owners_of(face)).collect();
        let mut traffic = measure_traffic(zones, cells, faces, &outlines);
        traffic.retain(|pair, _| !with_doors.contains(pair) && matches!(pair, [Owner::Zone(_), Owner::Zone(_)]));
        let Some(&most) = traffic.values().max() else { return };

        let mut busiest: Vec<_> = traffic.into_iter().filter(|&(_, beams)| beams * 2 > most).collect();
        busiest.sort_by_key(|&(_, beams)| std::cmp::Reverse(beams));
        // Each zone is merged once a round, since that changes the traffic of all its portals.
        let mut merged = BTreeSet::new();
        for (pair, _) in busiest {
            if !pair.iter().any(|owner| merged.contains(owner)) {
                merged.extend(pair);
                zones.reassign(pair[1], pair[0]);
            }
        }
    }
}

fn sorted([a, b]: [Owner; 2]) -> [Owner; 2] {
    [a.min(b), a.max(b)]
}

/// The beams that costly views send between each two owners. It is empty if few views are costly.
fn measure_traffic(
    zones: &Zones,
    cells: &Cells,
    faces: &[OpenFace],
    outlines: &[Vec<Polygon>],
) -> BTreeMap<[Owner; 2], usize> {
    let owners = Vec::from_iter(BTreeSet::from_iter(zones.owners.iter().copied().chain([Owner::Outside])));
    let index_of = |cell: Option<usize>| owners.partition_point(|&owner| owner < zones.owner(cell));
    let mut graph: Vec<_> = owners.iter().map(|_| Zone::default()).collect();
    let mut portals = Vec::<&Polygon>::new();
    for (face, outlines) in faces.iter().zip(outlines) {
        let [behind, ahead] = face.sides().map(index_of);
        for outline in outlines.iter().filter(|_| behind != ahead) {
            graph[behind].exits.push(Exit { portal: portals.len(), to: ahead, side: -1.0 });
            graph[ahead].exits.push(Exit { portal: portals.len(), to: behind, side: 1.0 });
            portals.push(outline);
        }
    }

    let eyes = cells.list.iter().enumerate().flat_map(|(index, cell)| cell.eyes.iter().map(move |eye| (index, eye)));
    let mut beams = Beams::default();
    let mut traffic = BTreeMap::new();
    let mut views = 0;
    let mut costly_views = 0;
    let eyes: Vec<_> = eyes.collect();
    while views < eyes.len() / EYES_PER_VIEW && costly_views < MAX_COSTLY_VIEWS {
        let (cell, eye) = eyes[(r2_point(views).y * eyes.len() as f32) as usize % eyes.len()];
        let heading = Vec2::from_angle(r2_point(views).x * TAU);
        beams.reset(&(&Camera::looking(eye.position, Vec3::new(heading.x, 0.0, heading.y))).into());
        beams.start_in(index_of(Some(cell)));
        views += 1;
        if beams.traverse(&graph, |portal| (portals[portal], true), MAX_BEAMS) {
            continue;
        }
        costly_views += 1;
        for beam in beams.iter() {
            let Some((parent, _)) = beam.parent else { continue };
            *traffic.entry(sorted([beams[parent].zone, beam.zone].map(|zone| owners[zone]))).or_default() += 1;
        }
    }
    if costly_views * VIEWS_PER_COSTLY_VIEW > views { traffic } else { BTreeMap::new() }
}

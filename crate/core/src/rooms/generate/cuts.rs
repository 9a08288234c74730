//! Chooses the plane at which to cut a cell.
//!
//! The best has the lowest ratio cut (Wei and Cheng, 1989): few sight lines cross it, and many lie on each side. No line
//! crosses a wall, so that is a wall with few openings.

use std::cmp::Reverse;
use std::f32::consts::PI;

use glam::{Quat, Vec3};

use super::canonical_normal;
use super::occluders::Occluders;
use super::sight_lines::{Segment, spread_over};
use crate::geometry::{Convex, Plane};
use crate::rooms::viewpoints::MIN_FLOOR_NORMAL_Y;

/// The segments that the directions are compared by, unless a cell has over eight times as many.
const SAMPLES: usize = 6000;
/// The most common normals of walls that are tried as directions.
const WALL_DIRECTIONS: usize = 16;
/// The horizontal directions that are tried besides, for caves.
const FIXED_DIRECTIONS: usize = 8;
/// The directions whose best planes are moved onto their walls, and compared exactly.
const FINALISTS: usize = 4;
/// The triangles of floors whose edges are tried as cuts.
const MAX_SEAMS: usize = 24;
/// A cut through every mesh costs this much more than one through none, since each is then drawn with both cells.
const SLICING_PENALTY: f32 = 15.0;
const HORIZONTAL_PENALTY: f32 = 4.0;
const SLANT_PENALTY: f32 = 8.0;
const BINS_PER_WALKER: f32 = 8.0;
const MAX_BINS: usize = 4096;
/// Fewer segments than this on one side are noise.
const MIN_SIDE: usize = 6;
/// A segment that ends this close to a plane does not cross it.
pub(super) const MARGIN: f32 = 0.002;
/// In walker heights: the thickest wall whose middle is looked for, and how far behind a wall a trim goes.
const MAX_WALL_THICKNESS: f32 = 0.75;
const BEHIND_SURFACE: f32 = 0.06;
/// In walker heights: no cut leaves a thinner cell.
const MIN_THICKNESS: f32 = 0.02;
/// Normals whose dot product is at least this are those of one wall.
const SAME_WALL: f32 = 0.999;

pub(super) struct Cut {
    pub plane: Plane,
    /// The segments that cross it, as a share of those on its emptier side.
    pub leak: f32,
    /// Whether it runs where meshes meet, and through none.
    pub is_seam: bool,
    cost: f32,
}

/// The best plane along one direction, to the nearest bin.
#[derive(Clone, Copy)]
struct Candidate {
    plane: Plane,
    bin_width: f32,
    ratio: f32,
    leak: f32,
}

/// The cuts that are worth considering, best first. There are none if `segments` are too few.
pub(super) fn find_cuts(occluders: &Occluders, solid: &Convex, segments: &[Segment], walker: f32) -> Vec<Cut> {
    let mut samples: Vec<_> = spread_over(segments, SAMPLES.max(segments.len() / 8)).copied().collect();
    let directions = choose_directions(solid, &samples);
    let sweeps: Vec<_> = directions.into_iter().filter_map(|direction| sweep(&samples, direction, walker)).collect();
    let mut balanced: Vec<_> = sweeps.iter().map(|&[balanced, _]| balanced).collect();
    balanced.sort_by(|a, b| (a.ratio * slant_penalty(a.plane)).total_cmp(&(b.ratio * slant_penalty(b.plane))));
    let tightest = sweeps.iter().map(|[_, tight]| tight).min_by(|a, b| a.leak.total_cmp(&b.leak));
    let on_walls = balanced.iter().take(FINALISTS).chain(tightest).map(|each| snap_to_wall(each, segments, walker));
    let planes: Vec<_> = on_walls
        .map(|plane| (plane, false))
        .chain(find_seams(occluders, &samples).map(|plane| (plane, true)))
        .collect();

    samples.sort_by_key(|segment| segment.ends_on_a_surface().then(|| occluders.owner(segment.triangle)));
    let is_deep = |side: Plane| depth_beyond(solid, side) > walker * MIN_THICKNESS;
    let planes = planes.into_iter().filter(|&(plane, _)| is_deep(plane) && is_deep(plane.flipped()));
    let mut cuts: Vec<_> = planes.filter_map(|(plane, is_edge)| judge(occluders, &samples, plane, is_edge)).collect();
    cuts.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    cuts
}

fn choose_directions(solid: &Convex, samples: &[Segment]) -> Vec<Vec3> {
    let walls = common_normals(samples);
    let across_walls = walls.iter().take(4).filter_map(|normal| normal.cross(Vec3::Y).try_normalize());
    let first = walls.iter().find_map(|normal| normal.with_y(0.0).try_normalize()).unwrap_or(Vec3::X);
    let turn = |step: usize| Quat::from_rotation_y(PI * step as f32 / FIXED_DIRECTIONS as f32) * first;
    let mut directions = Vec::<Vec3>::new();
    for direction in walls.iter().copied().chain([Vec3::Y]).chain(across_walls).chain((1..FIXED_DIRECTIONS).map(turn)) {
        if directions.iter().all(|other| other.dot(direction).abs() < 0.99999) {
            directions.push(align_with_faces(direction, solid));
        }
    }
    directions
}

/// The upright planes through edges at which the meshes of floors end. A cut there leaves each mesh in one cell.
fn find_seams(occluders: &Occluders, samples: &[Segment]) -> impl Iterator<Item = Plane> {
    let on_floors = samples.iter().filter(|segment| segment.normal.y > MIN_FLOOR_NORMAL_Y);
    let mut triangles: Vec<_> = on_floors.map(|segment| segment.triangle).collect();
    triangles.sort_unstable();
    triangles.dedup();
    let edges = spread_over(&triangles, MAX_SEAMS).flat_map(|&triangle| occluders.open_edges(triangle));
    let mut seams = Vec::<Plane>::new();
    for [from, to] in edges {
        let is_new = seams.iter().all(|seam| [from, to].iter().any(|&end| seam.distance(end).abs() > MARGIN));
        if let Some(normal) = (to - from).cross(Vec3::Y).try_normalize().filter(|_| is_new) {
            seams.push(Plane::through(from, normal));
        }
    }
    seams.into_iter()
}

/// `samples` must be in the order of the objects that they end on.
fn judge(occluders: &Occluders, samples: &[Segment], plane: Plane, is_edge: bool) -> Option<Cut> {
    let mut crossing = 0;
    let mut inside = 0;
    let mut hits = 0;
    let mut sliced_hits = 0;
    let owner = |segment: &Segment| segment.ends_on_a_surface().then(|| occluders.owner(segment.triangle));
    for group in samples.chunk_by(|a, b| owner(a) == owner(b)) {
        let mut sides = [false; 2];
        for segment in group {
            let [from, to] = [segment.from, segment.to].map(|end| plane.distance(end));
            crossing += usize::from(from * to < 0.0 && from.abs().min(to.abs()) > MARGIN);
            inside += usize::from(from + to < 0.0);
            sides[usize::from(to > 0.0)] |= to.abs() > MARGIN;
        }
        if group[0].ends_on_a_surface() {
            hits += group.len();
            sliced_hits += if sides == [true; 2] { group.len() } else { 0 };
        }
    }
    let outside = samples.len() - inside;
    let ratio = (crossing + 1) as f32 * (1.0 / inside as f32 + 1.0 / outside as f32);
    (inside.min(outside) >= MIN_SIDE).then(|| Cut {
        plane,
        leak: crossing as f32 / inside.min(outside) as f32,
        is_seam: is_edge && sliced_hits == 0,
        cost: ratio * slant_penalty(plane) * (1.0 + SLICING_PENALTY * sliced_hits as f32 / hits.max(1) as f32),
    })
}

/// Designers expect portals to stand upright, and a cut that does not tends to slice other rooms.
fn slant_penalty(plane: Plane) -> f32 {
    match plane.normal.y.abs() {
        ..0.01 => 1.0,
        0.9999.. => HORIZONTAL_PENALTY,
        _ => SLANT_PENALTY,
    }
}

/// The plane just behind a wall that cuts off the most of what no sight line gets to.
pub(super) fn find_trim(solid: &Convex, segments: &[Segment], walker: f32) -> Option<Plane> {
    let normals = common_normals(segments).into_iter().map(|normal| align_with_faces(normal, solid));
    let trims = normals.flat_map(|normal| [normal, -normal]).filter_map(|outward| {
        let reach = |segment: &Segment| outward.dot(segment.from).max(outward.dot(segment.to));
        let plane = Plane { normal: outward, offset: segments.iter().map(reach).reduce(f32::max)? };
        let is_on_the_wall = |segment: &Segment| {
            segment.normal.dot(outward) < -SAME_WALL && plane.distance(segment.to) > -walker * BEHIND_SURFACE
        };
        let depth = depth_beyond(solid, plane);
        let is_worthwhile = depth > walker * MIN_THICKNESS * 2.0
            && segments.iter().filter(|&segment| is_on_the_wall(segment)).nth(segments.len() / 100).is_some();
        is_worthwhile.then(|| (depth, plane.grown((depth / 2.0).min(walker * BEHIND_SURFACE))))
    });
    trims.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, plane)| plane)
}

/// In a level that is open to the sky: the horizontal plane just under the tops of most walls.
///
/// Without it, one tall tower would give every wall a portal above it.
pub(super) fn find_roofline(solid: &Convex, segments: &[Segment], walker: f32) -> Option<Plane> {
    let hits = || segments.iter().filter(|segment| segment.ends_on_a_surface());
    let mut heights: Vec<_> = hits().filter(|hit| hit.normal.y.abs() < 0.5).map(|hit| hit.to.y).collect();
    let ceilings = hits().filter(|hit| hit.normal.y < -0.5).count();
    let is_open = hits().count() * 100 < segments.len() * 97 && ceilings * 20 < heights.len();
    heights.sort_by(f32::total_cmp);
    let plane = Plane { normal: Vec3::Y, offset: *heights.get(heights.len() * 99 / 100)? };
    let is_above = |segment: &&Segment| plane.distance(segment.from) > 0.0;
    let is_over_the_eyes = segments.iter().filter(is_above).count() * 10 < segments.len();
    (is_open && is_over_the_eyes && depth_beyond(solid, plane) > walker * MIN_THICKNESS).then_some(plane)
}

/// How far a solid reaches outside a plane.
pub(super) fn depth_beyond(solid: &Convex, plane: Plane) -> f32 {
    solid.corners().map(|corner| plane.distance(corner)).fold(f32::NEG_INFINITY, f32::max)
}

/// A solid cannot have two faces that are nearly parallel, so such a direction is made exactly that of its face.
pub(super) fn align_with_faces(direction: Vec3, solid: &Convex) -> Vec3 {
    let mut normals = solid.planes().flat_map(|plane| [plane.normal, -plane.normal]);
    normals.find(|normal| normal.distance(direction) < 0.002).unwrap_or(direction)
}

/// The normals that the most segments end on, without regard to their sign.
fn common_normals(segments: &[Segment]) -> Vec<Vec3> {
    let hits = spread_over(segments, SAMPLES).filter(|segment| segment.ends_on_a_surface());
    let normals = hits.map(|segment| canonical_normal(segment.normal));
    let mut keyed: Vec<_> = normals.map(|normal| ((normal * 500.0).round().as_ivec3().to_array(), normal)).collect();
    keyed.sort_by_key(|&(key, _)| key);
    let mut groups: Vec<_> = keyed.chunk_by(|a, b| a.0 == b.0).collect();
    groups.sort_by_key(|group| Reverse(group.len()));
    groups.into_iter().take(WALL_DIRECTIONS).map(|group| group[group.len() / 2].1).collect()
}

/// The span of a segment along a direction, lowest first.
fn span(segment: &Segment, direction: Vec3) -> [f32; 2] {
    let [from, to] = [segment.from, segment.to].map(|end| direction.dot(end));
    [from.min(to), from.max(to)]
}

/// The planes along a direction with the lowest ratio, and with the lowest leak.
///
/// Only the segments that span a whole bin count as crossing it, so a wall with no thickness shows too.
fn sweep(segments: &[Segment], direction: Vec3, walker: f32) -> Option<[Candidate; 2]> {
    let spans: Vec<_> = segments.iter().map(|segment| span(segment, direction)).collect();
    let start = spans.iter().map(|span| span[0]).reduce(f32::min)?;
    let extent = spans.iter().map(|span| span[1]).reduce(f32::max)? - start;
    let bin_width = (walker / BINS_PER_WALKER).max(extent / MAX_BINS as f32);
    let bin_of = |offset: f32| ((offset - start) / bin_width) as usize;
    let bins = bin_of(start + extent) + 2;

    let mut changes = vec![0; bins];
    let mut middles = vec![0; bins];
    for &[low, high] in &spans {
        middles[bin_of(low.midpoint(high))] += 1;
        if bin_of(low) < bin_of(high) {
            changes[bin_of(low) + 1] += 1;
            changes[bin_of(high)] -= 1;
        }
    }
    let mut crossing = 0;
    let mut before = 0;
    let mut best = None::<[Candidate; 2]>;
    for bin in 0..bins {
        crossing += changes[bin];
        let after = spans.len() - before - middles[bin];
        if before.min(after) >= MIN_SIDE {
            let here = Candidate {
                plane: Plane { normal: direction, offset: start + (bin as f32 + 0.5) * bin_width },
                bin_width,
                ratio: (crossing + 1) as f32 * (1.0 / before as f32 + 1.0 / after as f32),
                leak: crossing as f32 / before.min(after) as f32,
            };
            let [balanced, tight] = best.get_or_insert([here; 2]);
            if here.ratio < balanced.ratio {
                *balanced = here;
            }
            if here.leak < tight.leak {
                *tight = here;
            }
        }
        before += middles[bin];
    }
    best
}

/// Moves a candidate onto the wall that it has found: onto a thin one, or to the middle of a thick one.
fn snap_to_wall(candidate: &Candidate, segments: &[Segment], walker: f32) -> Plane {
    let Candidate { plane: Plane { normal, offset }, bin_width, .. } = *candidate;
    let reach = bin_width * 1.5 + walker * MAX_WALL_THICKNESS;
    let is_near = |[low, high]: [f32; 2]| low < offset + reach && high > offset - reach;
    let near: Vec<_> = segments.iter().filter(|segment| is_near(span(segment, normal))).collect();
    let spans = near.iter().map(|segment| span(segment, normal)).filter(|[low, high]| low + MARGIN < high - MARGIN);
    let (mut starts, mut ends): (Vec<_>, Vec<_>) = spans.map(|[low, high]| (low + MARGIN, high - MARGIN)).unzip();
    starts.sort_by(f32::total_cmp);
    ends.sort_by(f32::total_cmp);
    let count_crossing =
        |at: f32| starts.partition_point(|&start| start <= at) - ends.partition_point(|&end| end <= at);

    let in_bin = ends.iter().copied().filter(|end| (end - offset).abs() <= bin_width);
    let least = in_bin.chain([offset]).min_by_key(|&at| count_crossing(at)).unwrap_or(offset);
    // The distance from there to the nearest surface that is seen from `side`.
    let to_surface = |side: f32| {
        let facing = near.iter().filter(|segment| segment.normal.dot(normal) * side > SAME_WALL);
        let distances = facing.map(|segment| (normal.dot(segment.to) - least) * side);
        distances.filter(|distance| (-MARGIN * 2.0..walker * MAX_WALL_THICKNESS).contains(distance)).reduce(f32::min)
    };
    let snapped = match [to_surface(-1.0), to_surface(1.0)] {
        [Some(back), Some(ahead)] => least + (ahead - back) / 2.0,
        [Some(back), None] => least - back,
        [None, Some(ahead)] => least + ahead,
        [None, None] => least,
    };
    let is_as_good = count_crossing(snapped) <= count_crossing(least) * 3 / 2 + 2;
    Plane { normal, offset: if is_as_good { snapped } else { least } }
}

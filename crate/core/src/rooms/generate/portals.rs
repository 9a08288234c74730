//! Covers the open parts of a plane with a few convex outlines.

use glam::{Vec2, vec2};

use super::section::{Frame, Rect};
use crate::geometry::{Polygon, polygon};

/// An outline is cut in two if that saves this share of its area, and a square this wide for each metre of coarseness.
const MIN_SAVING: f32 = 0.2;
const MIN_SAVED_SIDE: f32 = 0.3;
const MAX_DEPTH: usize = 5;
/// The rectangles at whose edges a cut is tried: the largest, and some from all over.
const LARGEST_TRIED: usize = 4;
const OTHERS_TRIED: usize = 8;
/// An outline has one corner fewer wherever that adds less than this share to its area.
const MAX_GROWTH: f32 = 0.02;
const MAX_CORNERS: usize = 8;

/// A convex polygon, and the rectangle around what it was made to cover.
pub(super) struct Outline {
    pub polygon: Polygon,
    pub bounds: Rect,
}

/// Outlines that hold all of `rects`, and little else. `coarseness` is usually the height of the walker.
pub(super) fn cover(rects: &[Rect], frame: &Frame, coarseness: f32) -> Vec<Outline> {
    let mut outlines = Vec::new();
    let mut pending = vec![(rects.to_vec(), 0)];
    while let Some((rects, depth)) = pending.pop() {
        let Some(bounds) = rects.iter().copied().reduce(Rect::union) else { continue };
        let area = octagon_area(rects.iter().copied());
        let max_area = area - (area * MIN_SAVING).max((coarseness * MIN_SAVED_SIDE).powi(2));
        let best = (depth < MAX_DEPTH && max_area > 0.0).then(|| best_halves(&rects, bounds)).flatten();
        if let Some((_, halves)) = best.filter(|&(area, _)| area < max_area) {
            pending.extend(halves.map(|half| (within(&rects, half).collect(), depth + 1)));
        } else {
            let corners = simple_hull(&rects, bounds).into_iter().map(|corner| frame.lift(corner)).collect();
            outlines.push(Outline { polygon: Polygon { plane: frame.plane, corners }, bounds });
        }
    }
    outlines
}

pub(super) fn within(rects: &[Rect], bounds: Rect) -> impl Iterator<Item = Rect> {
    rects.iter().filter_map(move |rect| rect.intersection(bounds))
}

/// The two halves of `bounds` whose outlines have the least area, and that area.
fn best_halves(rects: &[Rect], bounds: Rect) -> Option<(f32, [Rect; 2])> {
    let mut largest = rects.to_vec();
    largest.sort_by(|a, b| b.area().total_cmp(&a.area()));
    let others = rects.iter().step_by(rects.len().div_ceil(OTHERS_TRIED));
    let corners = largest.iter().take(LARGEST_TRIED).chain(others).flat_map(|rect| [rect.min, rect.max]);
    let halves = corners.flat_map(|at| {
        let Rect { min, max } = bounds;
        [
            [Rect { min, max: max.with_x(at.x) }, Rect { min: min.with_x(at.x), max }],
            [Rect { min, max: max.with_y(at.y) }, Rect { min: min.with_y(at.y), max }],
        ]
    });
    let area = |halves: [Rect; 2]| halves.map(|half| octagon_area(within(rects, half))).iter().sum::<f32>();
    halves.map(|halves| (area(halves), halves)).min_by(|a, b| a.0.total_cmp(&b.0))
}

/// A quick estimate of the hull's area: that of the bounds, less their corners as far as they can be cut off at 45°.
fn octagon_area(rects: impl Iterator<Item = Rect>) -> f32 {
    let with_diagonals = rects.map(|rect @ Rect { min, max }| {
        (rect, Rect { min: vec2(min.x + min.y, min.x - max.y), max: vec2(max.x + max.y, max.x - min.y) })
    });
    let Some((bounds, diagonals)) = with_diagonals.reduce(|a, b| (a.0.union(b.0), a.1.union(b.1))) else { return 0.0 };
    let Rect { min, max } = bounds;
    let Rect { min: low, max: high } = diagonals;
    let chamfers = [low.x - min.x - min.y, max.x - min.y - high.y, max.x + max.y - high.x, low.y - min.x + max.y];
    bounds.area() - chamfers.iter().map(|side| side * side / 2.0).sum::<f32>()
}

/// A convex polygon of few corners around `rects`. It is `bounds` if that is hardly larger.
fn simple_hull(rects: &[Rect], bounds: Rect) -> Vec<Vec2> {
    let mut hull = polygon::convex_hull_2d(rects.iter().flat_map(|rect| rect.corners()).collect());
    let area = polygon::fan(&hull).map(|[a, b, c]| (b - a).perp_dot(c - a) / 2.0).sum::<f32>();
    if hull.len() < 3 || bounds.area() < area * (1.0 + MAX_GROWTH * 4.0) {
        return bounds.corners().into();
    }
    // An edge goes by lengthening the two next to it until they meet.
    let removal = |hull: &[Vec2], index: usize| {
        let [a, b, c, d] = [hull.len() - 1, 0, 1, 2].map(|step| hull[(index + step) % hull.len()]);
        let turn = Some((b - a).perp_dot(d - c)).filter(|&turn| turn > 0.0)?;
        let apex = b + (b - a) * (c - b).perp_dot(d - c) / turn;
        Some(((apex - b).perp_dot(c - b) / 2.0, index, apex))
    };
    while let Some((growth, index, apex)) =
        (0..hull.len()).filter_map(|index| removal(&hull, index)).min_by(|a, b| a.0.total_cmp(&b.0))
        && (growth < area * MAX_GROWTH || hull.len() > MAX_CORNERS)
    {
        hull[index] = apex;
        hull.remove((index + 1) % hull.len());
    }
    hull
}

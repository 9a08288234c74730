//! Ground that is kept clear of every plant and of grass: roads, plots and the like.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::geometry::{Aabb, AabbTree};
use crate::landscape::Area;
use crate::math::smoothstep;

/// A line or a polygon, in metres along x and z.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Clearing {
    /// The paths of a line, or the rings of a polygon and of its holes. A path of one point is a spot.
    pub paths: Vec<Vec<Vec2>>,
    /// Whether the paths are rings, and what they enclose is clear too.
    pub is_polygon: bool,
    /// Nothing stands within half of this of a path.
    pub width: f32,
    /// Beyond that, plants come back over this distance.
    pub soft_edge: f32,
}

/// Clearings that are ready for queries.
#[derive(Debug)]
pub struct Clearings {
    clearings: Vec<Clearing>,
    /// Each with the index of its clearing, in that order.
    edges: Vec<(usize, [Vec2; 2])>,
    /// Over the edges, each grown by as far as it reaches.
    edge_tree: AabbTree,
    /// Over the clearings.
    tree: AabbTree,
}

impl Default for Clearing {
    /// A line as wide as a farm track, with no point yet.
    fn default() -> Self {
        Self { paths: Vec::new(), is_polygon: false, width: 4.0, soft_edge: 2.0 }
    }
}

impl Clearing {
    /// The ground that it affects.
    pub fn area(&self) -> Area {
        let points = self.paths.iter().flatten();
        points.fold(Area::EMPTY, |all, &point| all.union(Area::from_point(point))).grown(self.reach())
    }

    fn reach(&self) -> f32 {
        self.width / 2.0 + self.soft_edge
    }

    fn edges(&self) -> impl Iterator<Item = [Vec2; 2]> {
        self.paths.iter().flat_map(|path| {
            let last = path.len().saturating_sub(1);
            let end = if self.is_polygon { 0 } else { last };
            (0..path.len()).map(move |index| [path[index], path[if index < last { index + 1 } else { end }]])
        })
    }
}

impl Default for Clearings {
    fn default() -> Self {
        Self::new(Vec::new())
    }
}

impl Clearings {
    /// Every number must be finite.
    pub fn new(clearings: Vec<Clearing>) -> Self {
        let edges_of = |(index, clearing)| Clearing::edges(clearing).map(move |edge| (index, edge));
        let edges: Vec<_> = clearings.iter().enumerate().flat_map(edges_of).collect();
        let reached = |&(clearing, [from, to]): &(usize, [Vec2; 2])| {
            flat_box(Area::from_point(from).union(Area::from_point(to)).grown(clearings[clearing].reach()))
        };
        let edge_tree = AabbTree::new(edges.iter().map(reached));
        let tree = AabbTree::new(clearings.iter().map(|clearing| flat_box(clearing.area())));
        Self { clearings, edges, edge_tree, tree }
    }

    /// What it was made from.
    pub fn list(&self) -> &[Clearing] {
        &self.clearings
    }

    /// How much may grow at a point: 0 in a clearing, and 1 beyond every soft edge.
    #[inline]
    pub fn weight(&self, at: Vec2) -> f32 {
        if self.clearings.is_empty() { 1.0 } else { self.search(at) }
    }

    /// The ground on which the two may give different weights.
    pub(super) fn changed_area(&self, other: &Self) -> Area {
        let same = self.clearings.iter().zip(&other.clearings).take_while(|(ours, theirs)| ours == theirs).count();
        let changed = self.clearings[same..].iter().chain(&other.clearings[same..]);
        changed.fold(Area::EMPTY, |all, clearing| all.union(clearing.area()))
    }

    fn search(&self, at: Vec2) -> f32 {
        let here = flat_box(Area::from_point(at));
        let mut weight = 1.0_f32;
        self.edge_tree.visit_overlapping(here, |edge| {
            let (clearing, [from, to]) = self.edges[edge];
            let Clearing { width, soft_edge, .. } = self.clearings[clearing];
            let along = to - from;
            let nearest = along * ((at - from).dot(along) / along.length_squared().max(1e-12)).clamp(0.0, 1.0);
            let beyond = (at - from).distance(nearest) - width / 2.0;
            weight = weight.min(if beyond <= 0.0 { 0.0 } else { smoothstep(0.0, soft_edge.max(1e-6), beyond) });
        });
        self.tree.visit_overlapping(here, |clearing| {
            if weight > 0.0 && self.clearings[clearing].is_polygon && self.encloses(clearing, at) {
                weight = 0.0;
            }
        });
        weight
    }

    /// By the even-odd rule, along a ray to the east.
    fn encloses(&self, polygon: usize, at: Vec2) -> bool {
        let mut is_inside = false;
        self.edge_tree.visit_overlapping(flat_box(Area { min: at, max: at.with_x(f32::MAX / 4.0) }), |edge| {
            let (clearing, [from, to]) = self.edges[edge];
            let straddles = (from.y > at.y) != (to.y > at.y);
            is_inside ^= clearing == polygon && straddles && ((to - from).perp_dot(at - from) > 0.0) == (to.y > from.y);
        });
        is_inside
    }
}

fn flat_box(Area { min, max }: Area) -> Aabb {
    Aabb { min: Vec3::new(min.x, -1.0, min.y), max: Vec3::new(max.x, 1.0, max.y) }
}

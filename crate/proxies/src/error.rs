//! The geometric error of a proxy, by measurement and not by a simplifier's own estimate.
//!
//! It is the Hausdorff distance, found by branch and bound: a triangle is split only while some point of it may be
//! farther from the other surface than the farthest point so far.

use cullery_core::geometry::{Bvh, squared_distances_to_triangle};
use cullery_core::scene::Mesh;
use glam::Vec3;

/// A piece of a triangle is small below this fraction of its surface's size.
const SMALL_PIECE: f32 = 1.0 / 48.0;
/// A small piece is split so many more times, if it comes near the farthest distance.
const SMALL_SPLITS: u32 = 3;
const NEAR_FARTHEST: f32 = 0.6;

/// The farthest that a point of either mesh is from the other, in their units. It is zero if one has no triangles.
pub fn geometric_error(a: &Mesh, b: &Mesh) -> f32 {
    let mut gauge = Gauge::new(f32::INFINITY);
    gauge.compare(&Surface::of(a), &Surface::of(b));
    gauge.error
}

/// The farthest that `from` is from `to`. It suits an HLOD proxy, which is not meant to be near what it encloses.
pub fn one_sided_error(from: &Mesh, to: &Mesh) -> f32 {
    let mut gauge = Gauge::new(f32::INFINITY);
    Search::run(&mut gauge, &Surface::of(from), &Surface::of(to), Side::Proxy);
    gauge.error
}

pub struct Surface {
    positions: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
    bvh: Bvh,
}

impl Surface {
    pub fn new(positions: &[Vec3], triangles: &[[u32; 3]]) -> Self {
        Self { positions: positions.into(), triangles: triangles.into(), bvh: Bvh::new(positions, triangles) }
    }

    fn of(mesh: &Mesh) -> Self {
        Self::new(&mesh.positions, &mesh.triangles)
    }

    fn corners(&self, triangle: usize) -> [Vec3; 3] {
        self.triangles[triangle].map(|vertex| self.positions[vertex as usize])
    }

    /// The vertices of a triangle, from the nearest to `point` on.
    fn vertices_near(&self, triangle: usize, point: Vec3) -> [u32; 3] {
        let distance = |vertex: &u32| self.positions[*vertex as usize].distance_squared(point);
        let mut vertices = self.triangles[triangle];
        vertices.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        vertices
    }
}

/// A place where two surfaces are farther apart than is allowed.
pub struct Miss {
    pub distance: f32,
    /// The original's triangle there, from its nearest vertex on.
    pub vertices: [u32; 3],
}

/// The error over any number of comparisons.
pub struct Gauge {
    limit: f32,
    /// Once it is past the limit, it may be less than the true error.
    pub error: f32,
    pub misses: Vec<Miss>,
}

impl Gauge {
    pub fn new(limit: f32) -> Self {
        Self { limit, error: 0.0, misses: Vec::new() }
    }

    pub fn compare(&mut self, original: &Surface, proxy: &Surface) {
        Search::run(self, original, proxy, Side::Original);
        Search::run(self, proxy, original, Side::Proxy);
    }

    /// A point that is no farther than this changes nothing.
    fn bound(&self) -> f32 {
        self.error.min(self.limit)
    }
}

/// The surface that is being walked.
#[derive(Clone, Copy, PartialEq)]
enum Side {
    Original,
    Proxy,
}

struct Search<'a> {
    gauge: &'a mut Gauge,
    from: &'a Surface,
    to: &'a Surface,
    side: Side,
    small_radius: f32,
    /// The triangle of `from` that is being walked.
    triangle: usize,
    /// The triangle of `to` that was nearest last, which mostly settles the next point too.
    hint: usize,
}

impl<'a> Search<'a> {
    fn run(gauge: &'a mut Gauge, from: &'a Surface, to: &'a Surface, side: Side) {
        if to.triangles.is_empty() {
            return;
        }
        let small_radius = from.bvh.bounds().size().max_element() * SMALL_PIECE;
        let mut search = Self { gauge, from, to, side, small_radius, triangle: 0, hint: 0 };
        let mut is_visited = vec![false; from.positions.len()];
        for (triangle, vertices) in from.triangles.iter().enumerate() {
            search.triangle = triangle;
            for &vertex in vertices {
                let point = from.positions[vertex as usize];
                if !std::mem::replace(&mut is_visited[vertex as usize], true) {
                    search.measure(point, search.hint_distances([point; 4])[0], search.gauge.bound());
                }
            }
        }
        // The vertices of the finer surface stand for its small triangles.
        let is_finer = side == Side::Original && from.triangles.len() > to.triangles.len();
        for triangle in 0..from.triangles.len() {
            search.triangle = triangle;
            if !is_finer || circumscribe(from.corners(triangle)).1 > small_radius {
                search.descend(from.corners(triangle), SMALL_SPLITS);
            }
        }
    }

    fn hint_distances(&self, points: [Vec3; 4]) -> [f32; 4] {
        squared_distances_to_triangle(self.to.corners(self.hint), points).to_array().map(f32::sqrt)
    }

    /// The distance of a point that is `hinted` from the hint. Where it is within `near_enough`, it may be overstated.
    fn measure(&mut self, point: Vec3, hinted: f32, near_enough: f32) -> f32 {
        if hinted <= near_enough {
            return hinted;
        }
        let (nearest, distance) =
            self.to.bvh.nearest_triangle(point, hinted, near_enough).unwrap_or((self.hint, hinted));
        self.hint = nearest;
        self.gauge.error = self.gauge.error.max(distance);
        if distance > self.gauge.limit {
            let vertices = match self.side {
                Side::Original => self.from.vertices_near(self.triangle, point),
                Side::Proxy => self.to.vertices_near(nearest, point),
            };
            self.gauge.misses.push(Miss { distance, vertices });
        }
        distance
    }

    fn descend(&mut self, corners: [Vec3; 3], small_splits: u32) {
        let (centre, radius) = circumscribe(corners);
        let [at_corners @ .., hinted] = self.hint_distances([corners[0], corners[1], corners[2], centre]);
        // The distance to one triangle is convex, so the corners settle all that lies between them.
        if !radius.is_finite() || at_corners.iter().all(|&distance| distance <= self.gauge.bound()) {
            return;
        }
        // A piece whose centre is no farther than this needs no closer look.
        let is_small = radius <= self.small_radius;
        let settling_distance = |bound: f32| match (is_small, small_splits) {
            (false, _) => (bound - radius).max(0.0),
            (true, 0) => bound,
            (true, _) => (bound - radius).max(bound * NEAR_FARTHEST),
        };
        let distance = self.measure(centre, hinted, settling_distance(self.gauge.bound()));
        let is_settled =
            (is_small || radius <= self.gauge.bound()) && distance <= settling_distance(self.gauge.bound());
        if is_settled || distance > self.gauge.limit {
            return;
        }
        let length = |edge: &usize| corners[*edge].distance_squared(corners[(edge + 1) % 3]);
        let longest = (0..3).max_by(|a, b| length(a).total_cmp(&length(b))).unwrap_or(0);
        let [a, b, c] = [0, 1, 2].map(|corner| corners[(longest + corner) % 3]);
        let middle = a.midpoint(b);
        // Far from the origin, a piece may be too small to split.
        if middle != a && middle != b {
            for half in [[a, middle, c], [middle, b, c]] {
                self.descend(half, small_splits - u32::from(is_small));
            }
        }
    }
}

/// A triangle's centroid, and how far its corners reach from there.
fn circumscribe(corners: [Vec3; 3]) -> (Vec3, f32) {
    let centre = corners.iter().sum::<Vec3>() / 3.0;
    (centre, corners.iter().map(|corner| corner.distance_squared(centre)).fold(0.0, f32::max).sqrt())
}

//! Quickhull, after Barber, Dobkin and Huhdanpaa (1996).
//!
//! Nearly all the vertices of a room lie in a few planes, which is where floating point makes hulls
//! fold over. So the points are snapped to a grid on which every orientation test is exact.

use std::collections::BTreeSet;

use glam::Vec3;

use super::Aabb;

/// A determinant of three differences on this grid fits an `i64`.
const GRID: f32 = (1 << 19) as f32;
/// The farthest points are taken first, so those left over stand out very little.
const MAX_CORNERS: usize = 160;

type Point = [i64; 3];

struct Facet {
    corners: [usize; 3],
    normal: Point,
    offset: i64,
    /// Points that are above this facet, and are no other's.
    above: Vec<usize>,
    /// The height and the number of the highest of them.
    peak: Option<(f64, usize)>,
}

impl Facet {
    fn new(points: &[Point], corners: [usize; 3]) -> Self {
        let [a, b, c] = corners.map(|corner| points[corner]);
        let u: Point = std::array::from_fn(|i| b[i] - a[i]);
        let v: Point = std::array::from_fn(|i| c[i] - a[i]);
        let normal = [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];
        Self { corners, normal, offset: dot(normal, a), above: Vec::new(), peak: None }
    }

    fn rise(&self, point: Point) -> i64 {
        dot(self.normal, point) - self.offset
    }

    fn length(&self) -> f64 {
        self.normal.iter().map(|&part| part as f64 * part as f64).sum::<f64>().sqrt()
    }
}

fn dot(a: Point, b: Point) -> i64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// The hull's triangles, counter-clockwise from outside. Points in one plane give two that are back to back.
pub fn hull(positions: &[Vec3]) -> Vec<[Vec3; 3]> {
    let bounds = Aabb::around(positions.iter().copied());
    let scale = GRID / bounds.size().max_element();
    let snapped = |&position: &Vec3| ((position - bounds.min) * scale).round().to_array().map(|part| part as i64);
    let points: Vec<Point> = positions.iter().map(snapped).collect();

    let Some([a, b, c]) = first_triangle(&points) else { return Vec::new() };
    let mut facets = vec![Facet::new(&points, [a, b, c]), Facet::new(&points, [a, c, b])];
    share_out(&points, 0..points.len(), &mut facets);
    for _ in 3..MAX_CORNERS {
        let Some((_, apex)) = facets.iter().filter_map(|facet| facet.peak).max_by(|a, b| a.0.total_cmp(&b.0)) else {
            break;
        };
        let lit: Vec<_> = facets.extract_if(.., |facet| facet.rise(points[apex]) > 0).collect();
        let edges: BTreeSet<_> =
            lit.iter().flat_map(|&Facet { corners: [a, b, c], .. }| [(a, b), (b, c), (c, a)]).collect();
        let horizon = edges.iter().filter(|&&(from, to)| !edges.contains(&(to, from)));
        let mut cone: Vec<_> = horizon.map(|&(from, to)| Facet::new(&points, [from, to, apex])).collect();
        // Points in the plane of the first triangle are above neither of its sides, and wait for the first cone.
        match facets.len() {
            1 if lit.len() == 1 => {
                let under = &facets[0];
                share_out(&points, (0..points.len()).filter(|&point| under.rise(points[point]) <= 0), &mut cone)
            }
            _ => share_out(&points, lit.into_iter().flat_map(|facet| facet.above), &mut cone),
        }
        facets.extend(cone);
    }
    facets.iter().map(|facet| facet.corners.map(|corner| positions[corner])).collect()
}

fn first_triangle(points: &[Point]) -> Option<[usize; 3]> {
    let a = (0..points.len()).min_by_key(|&point| points[point])?;
    let b = (0..points.len()).max_by_key(|&point| points[point])?;
    let size = |c: usize| Facet::new(points, [a, b, c]).length();
    let c = (0..points.len()).max_by(|&one, &other| size(one).total_cmp(&size(other)))?;
    (size(c) > 0.0).then_some([a, b, c])
}

fn share_out(points: &[Point], loose: impl Iterator<Item = usize>, facets: &mut [Facet]) {
    for point in loose {
        if let Some(facet) = facets.iter_mut().find(|facet| facet.rise(points[point]) > 0) {
            facet.above.push(point);
        }
    }
    for facet in facets {
        let highest = facet.above.iter().max_by_key(|&&point| facet.rise(points[point]));
        facet.peak = highest.map(|&point| (facet.rise(points[point]) as f64 / facet.length(), point));
    }
}

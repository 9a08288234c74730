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
    /// The points above this facet that no other facet has claimed.
    outside: Vec<usize>,
    /// The height and the index of the farthest outside point.
    farthest: Option<(f64, usize)>,
}

impl Facet {
    fn new(points: &[Point], corners: [usize; 3]) -> Self {
        let [a, b, c] = corners.map(|corner| points[corner]);
        let u: Point = std::array::from_fn(|i| b[i] - a[i]);
        let v: Point = std::array::from_fn(|i| c[i] - a[i]);
        let normal = [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];
        Self { corners, normal, offset: dot(normal, a), outside: Vec::new(), farthest: None }
    }

    fn height_above(&self, point: Point) -> i64 {
        dot(self.normal, point) - self.offset
    }

    fn normal_length(&self) -> f64 {
        self.normal.iter().map(|&part| part as f64 * part as f64).sum::<f64>().sqrt()
    }
}

fn dot(a: Point, b: Point) -> i64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// The hull's triangles, counter-clockwise from outside. Points in one plane give two that are back to back.
pub fn quickhull(positions: &[Vec3]) -> Vec<[Vec3; 3]> {
    let bounds = Aabb::around(positions.iter().copied());
    let scale = GRID / bounds.size().max_element();
    let snapped = |&position: &Vec3| ((position - bounds.min) * scale).round().to_array().map(|part| part as i64);
    let points: Vec<Point> = positions.iter().map(snapped).collect();

    let Some([a, b, c]) = first_triangle(&points) else { return Vec::new() };
    let mut facets = vec![Facet::new(&points, [a, b, c]), Facet::new(&points, [a, c, b])];
    assign_outside_points(&points, 0..points.len(), &mut facets);
    for _ in 3..MAX_CORNERS {
        let Some((_, apex)) = facets.iter().filter_map(|facet| facet.farthest).max_by(|a, b| a.0.total_cmp(&b.0))
        else {
            break;
        };
        let visible: Vec<_> = facets.extract_if(.., |facet| facet.height_above(points[apex]) > 0).collect();
        let edges: BTreeSet<_> =
            visible.iter().flat_map(|&Facet { corners: [a, b, c], .. }| [(a, b), (b, c), (c, a)]).collect();
        let horizon = edges.iter().filter(|&&(from, to)| !edges.contains(&(to, from)));
        let mut cone: Vec<_> = horizon.map(|&(from, to)| Facet::new(&points, [from, to, apex])).collect();
        // Points in the plane of the first triangle are above neither of its sides, and wait for the first cone.
        match facets.len() {
            1 if visible.len() == 1 => {
                let under = &facets[0];
                assign_outside_points(
                    &points,
                    (0..points.len()).filter(|&point| under.height_above(points[point]) <= 0),
                    &mut cone,
                )
            }
            _ => assign_outside_points(&points, visible.into_iter().flat_map(|facet| facet.outside), &mut cone),
        }
        facets.extend(cone);
    }
    facets.iter().map(|facet| facet.corners.map(|corner| positions[corner])).collect()
}

fn first_triangle(points: &[Point]) -> Option<[usize; 3]> {
    let a = (0..points.len()).min_by_key(|&point| points[point])?;
    let b = (0..points.len()).max_by_key(|&point| points[point])?;
    let size = |c: usize| Facet::new(points, [a, b, c]).normal_length();
    let c = (0..points.len()).max_by(|&one, &other| size(one).total_cmp(&size(other)))?;
    (size(c) > 0.0).then_some([a, b, c])
}

fn assign_outside_points(points: &[Point], candidates: impl Iterator<Item = usize>, facets: &mut [Facet]) {
    for point in candidates {
        if let Some(facet) = facets.iter_mut().find(|facet| facet.height_above(points[point]) > 0) {
            facet.outside.push(point);
        }
    }
    for facet in facets {
        let highest = facet.outside.iter().max_by_key(|&&point| facet.height_above(points[point]));
        facet.farthest =
            highest.map(|&point| (facet.height_above(points[point]) as f64 / facet.normal_length(), point));
    }
}

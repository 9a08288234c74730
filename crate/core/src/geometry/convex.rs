//! Convex solids.

use std::ops::Range;

use glam::{Quat, Vec3};

use super::hull::hull;
use super::polygon::{self, Plane, Polygon};
use super::{Aabb, Ray};

/// Normals that agree as well as this, to a twelfth of a degree, are of one face.
const SAME_FACE: f32 = 0.999_999;
/// A rounder solid keeps its largest faces, and so comes out a little larger.
const MAX_FACES: usize = 64;

/// A convex solid, which may be flat or empty.
#[derive(Clone, Debug)]
pub struct Convex {
    pub faces: Vec<Polygon>,
    pub bounds: Aabb,
}

impl Convex {
    /// A solid that holds every point: their hull, or their box in the axes of `rotation` if they lie in a plane.
    pub fn around(points: &[Vec3], rotation: Quat) -> Self {
        let mut normals: Vec<_> = hull(points).into_iter().map(|[a, b, c]| (b - a).cross(c - a)).collect();
        normals.sort_by(|a, b| b.length_squared().total_cmp(&a.length_squared()));
        let mut distinct = Vec::<Vec3>::new();
        let mut add = |normal: Vec3, most: usize| {
            if distinct.len() < most && distinct.iter().all(|other| other.dot(normal) < SAME_FACE) {
                distinct.push(normal);
            }
        };
        normals.into_iter().filter_map(Vec3::try_normalize).for_each(|normal| add(normal, MAX_FACES));
        axes(rotation).for_each(|axis| add(axis, usize::MAX));
        Self::touching(points, distinct)
    }

    /// One unit a side, about the origin.
    pub fn cube() -> Self {
        Self::box_around(&[Vec3::splat(-0.5), Vec3::splat(0.5)], Quat::IDENTITY)
    }

    /// The box in the axes of `rotation` that holds every point.
    pub fn box_around(points: &[Vec3], rotation: Quat) -> Self {
        Self::touching(points, axes(rotation))
    }

    fn touching(points: &[Vec3], normals: impl IntoIterator<Item = Vec3>) -> Self {
        let support = |normal: Vec3| {
            Some(Plane { normal, offset: points.iter().map(|point| point.dot(normal)).reduce(f32::max)? })
        };
        let planes: Vec<_> = normals.into_iter().filter_map(support).collect();
        Self::within(&planes, Aabb::around(points.iter().copied()))
    }

    /// What all the planes enclose, which must lie about `region`.
    fn within(planes: &[Plane], region: Aabb) -> Self {
        let face = |(place, &plane): (usize, &Plane)| {
            let across = plane.normal.any_orthonormal_vector();
            let centre = plane.project(region.centre());
            let [u, v] = [across, plane.normal.cross(across)].map(|axis| axis * region.radius() * 2.0);
            let mut corners = vec![centre - u - v, centre + u - v, centre + u + v, centre - u + v];
            // The back of a flat solid must not cut its front away.
            let cuts = |&(other, by): &(usize, &Plane)| other != place && by.normal.dot(plane.normal) > -SAME_FACE;
            planes.iter().enumerate().filter(cuts).for_each(|(_, by)| by.clip(&mut corners));
            corners.dedup_by(|a, b| a.distance(*b) < region.radius() * 1e-5);
            Polygon { plane, corners }
        };
        let mut faces: Vec<_> = planes.iter().enumerate().map(face).collect();
        let is_real = |face: &Polygon| polygon::area(&face.corners) > (region.radius() * 1e-4).powi(2);
        // Planes that only touch an edge add nothing, unless the solid is too flat to have other sides.
        if faces.iter().filter(|face| is_real(face)).count() >= 4 {
            faces.retain(is_real);
        }
        let corners = faces.iter().flat_map(|face| face.corners.iter().copied());
        Self { bounds: Aabb::around(corners), faces }
    }

    /// Each as often as it has faces.
    pub fn corners(&self) -> impl Iterator<Item = Vec3> {
        self.faces.iter().flat_map(|face| face.corners.iter().copied())
    }

    pub fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.faces.iter().flat_map(|face| polygon::fan(&face.corners))
    }

    pub fn planes(&self) -> impl Iterator<Item = Plane> + Clone {
        self.faces.iter().map(|face| face.plane)
    }

    pub fn centre(&self) -> Vec3 {
        polygon::mean(&self.corners().collect::<Vec<_>>())
    }

    pub fn volume(&self) -> f32 {
        let centre = self.centre();
        self.faces.iter().map(|face| polygon::area(&face.corners) * -face.plane.distance(centre) / 3.0).sum()
    }

    /// How far `point` is beyond the face that it is farthest beyond. Negative inside.
    pub fn distance(&self, point: Vec3) -> f32 {
        self.planes().map(|plane| plane.distance(point)).reduce(f32::max).unwrap_or(f32::INFINITY)
    }

    /// The face that `point` is farthest beyond, or nearest to from inside.
    pub fn face_at(&self, point: Vec3) -> Option<&Polygon> {
        self.faces.iter().max_by(|a, b| a.plane.distance(point).total_cmp(&b.plane.distance(point)))
    }

    /// The stretch of the line of `ray` that is inside.
    pub fn span(&self, ray: Ray) -> Option<Range<f32>> {
        let mut span = f32::NEG_INFINITY..f32::INFINITY;
        for plane in self.planes() {
            match plane.normal.dot(ray.direction) {
                slope if slope > 1e-6 => span.end = span.end.min(plane.crossing(ray)),
                slope if slope < -1e-6 => span.start = span.start.max(plane.crossing(ray)),
                _ if plane.distance(ray.origin) > 0.0 => return None,
                _ => {}
            }
        }
        (span.start <= span.end && span.end.is_finite()).then_some(span)
    }

    /// The part of a convex polygon that is inside, or within `margin`.
    pub fn clip(&self, corners: &[Vec3], margin: f32) -> Vec<Vec3> {
        let mut corners = if self.faces.is_empty() { Vec::new() } else { corners.to_vec() };
        self.planes().for_each(|plane| plane.grown(margin).clip(&mut corners));
        corners
    }

    /// What is also inside all of `planes`, with every face then moved outward by `margin`. None if nothing is.
    pub fn cut(&self, planes: impl IntoIterator<Item = Plane>, margin: f32) -> Option<Self> {
        let mut all: Vec<_> = self.planes().collect();
        for plane in planes {
            match all.iter_mut().find(|other| other.normal.dot(plane.normal) >= SAME_FACE) {
                Some(other) if plane.distance(other.project(self.bounds.centre())) > 0.0 => *other = plane,
                Some(_) => {}
                None => all.push(plane),
            }
        }
        all.iter_mut().for_each(|plane| *plane = plane.grown(margin));
        let cut = Self::within(&all, self.bounds.grown(margin.max(0.0)));
        let centre = cut.centre();
        (!cut.bounds.is_empty() && all.iter().all(|plane| plane.distance(centre) <= 0.0)).then_some(cut)
    }
}

fn axes(rotation: Quat) -> impl Iterator<Item = Vec3> {
    Vec3::AXES.into_iter().flat_map(move |axis| [rotation * axis, rotation * -axis])
}

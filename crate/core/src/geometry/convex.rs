//! Convex solids.

use std::ops::Range;

use glam::{Mat3, Quat, Vec3};

use super::hull::quickhull;
use super::polygon::{self, Plane, Polygon};
use super::{Aabb, Ray};

/// Normals whose dot product is at least this, a twelfth of a degree apart, belong to one face.
const SAME_FACE: f32 = 0.999_999;
/// A rounder solid keeps its largest faces, and so comes out a little larger.
const MAX_FACES: usize = 64;
/// The faces of a box toward +x, −x, +y and so on, as indices into [`Aabb::corners`].
const BOX_FACES: [[usize; 4]; 6] = [[1, 3, 7, 5], [0, 4, 6, 2], [2, 6, 7, 3], [0, 1, 5, 4], [4, 5, 7, 6], [0, 2, 3, 1]];

/// A convex solid, which may be flat or empty.
#[derive(Clone, Debug)]
pub struct Convex {
    /// Its faces, whose normals point outward.
    pub faces: Vec<Polygon>,
    /// The box around it.
    pub bounds: Aabb,
}

impl Convex {
    /// A solid that holds every point: their hull, or their box in the axes of `rotation` if they lie in a plane.
    pub fn around(points: &[Vec3], rotation: Quat) -> Self {
        let mut normals: Vec<_> = quickhull(points).into_iter().map(|[a, b, c]| (b - a).cross(c - a)).collect();
        normals.sort_by(|a, b| b.length_squared().total_cmp(&a.length_squared()));
        let mut distinct = Vec::<Vec3>::new();
        let mut add = |normal: Vec3, max_faces: usize| {
            if distinct.len() < max_faces && distinct.iter().all(|other| other.dot(normal) < SAME_FACE) {
                distinct.push(normal);
            }
        };
        for normal in normals.into_iter().filter_map(Vec3::try_normalize) {
            add(normal, MAX_FACES);
        }
        for axis in axes(rotation) {
            add(axis, usize::MAX);
        }
        Self::from_support_planes(points, distinct)
    }

    /// The unit cube, centred on the origin.
    pub fn cube() -> Self {
        Self::box_around(&[Vec3::splat(-0.5), Vec3::splat(0.5)], Quat::IDENTITY)
    }

    /// The box in the axes of `rotation` that holds every point.
    pub fn box_around(points: &[Vec3], rotation: Quat) -> Self {
        let to_local = Mat3::from_quat(rotation).transpose();
        let local = Aabb::around(points.iter().map(|&point| to_local * point));
        if local.is_empty() {
            return Self { faces: Vec::new(), bounds: Aabb::EMPTY };
        }
        let corners = local.corners().map(|corner| rotation * corner);
        let face = |(normal, indices): (Vec3, [usize; 4])| Polygon {
            plane: Plane::through(corners[indices[0]], normal),
            corners: indices.map(|index| corners[index]).into(),
        };
        Self { faces: axes(rotation).zip(BOX_FACES).map(face).collect(), bounds: Aabb::around(corners) }
    }

    fn from_support_planes(points: &[Vec3], normals: impl IntoIterator<Item = Vec3>) -> Self {
        let support = |normal: Vec3| {
            Some(Plane { normal, offset: points.iter().map(|point| point.dot(normal)).reduce(f32::max)? })
        };
        let planes: Vec<_> = normals.into_iter().filter_map(support).collect();
        Self::from_planes(&planes, Aabb::around(points.iter().copied()))
    }

    /// The intersection of the planes' half-spaces, which must lie roughly within `region`.
    fn from_planes(planes: &[Plane], region: Aabb) -> Self {
        let face = |(index, &plane): (usize, &Plane)| {
            let across = plane.normal.any_orthonormal_vector();
            let centre = plane.project(region.centre());
            let [u, v] = [across, plane.normal.cross(across)].map(|axis| axis * region.radius() * 2.0);
            let mut corners = vec![centre - u - v, centre + u - v, centre + u + v, centre - u + v];
            // The back of a flat solid must not cut its front away.
            let cuts =
                |&(other, cutter): &(usize, &Plane)| other != index && cutter.normal.dot(plane.normal) > -SAME_FACE;
            for (_, cutter) in planes.iter().enumerate().filter(cuts) {
                cutter.clip(&mut corners);
            }
            // A plane that only touches an edge may, by rounding, cut it somewhere along its length.
            polygon::remove_needless_corners(&mut corners, region.radius() * 1e-5);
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

    /// The corners of all faces. A corner comes once for each face that has it.
    pub fn corners(&self) -> impl Iterator<Item = Vec3> {
        self.faces.iter().flat_map(|face| face.corners.iter().copied())
    }

    /// The faces as triangles, counter-clockwise from outside.
    pub fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.faces.iter().flat_map(|face| polygon::fan(&face.corners))
    }

    /// The plane of each face.
    pub fn planes(&self) -> impl Iterator<Item = Plane> + Clone {
        self.faces.iter().map(|face| face.plane)
    }

    /// The mean of the faces' corners.
    pub(crate) fn centre(&self) -> Vec3 {
        let count: usize = self.faces.iter().map(|face| face.corners.len()).sum();
        self.corners().sum::<Vec3>() / count.max(1) as f32
    }

    /// The enclosed volume.
    pub fn volume(&self) -> f32 {
        let centre = self.centre();
        self.faces.iter().map(|face| polygon::area(&face.corners) * -face.plane.distance(centre) / 3.0).sum()
    }

    /// The largest signed distance from `point` to the plane of a face. It is negative inside.
    pub fn distance(&self, point: Vec3) -> f32 {
        self.planes().map(|plane| plane.distance(point)).reduce(f32::max).unwrap_or(f32::INFINITY)
    }

    /// Whether `point` is inside, or within `margin`.
    pub(crate) fn contains(&self, point: Vec3, margin: f32) -> bool {
        !self.faces.is_empty() && self.planes().all(|plane| plane.distance(point) <= margin)
    }

    /// The face that `point` is farthest beyond, or nearest to from inside.
    pub(crate) fn face_at(&self, point: Vec3) -> Option<&Polygon> {
        self.faces.iter().max_by(|a, b| a.plane.distance(point).total_cmp(&b.plane.distance(point)))
    }

    /// The distances at which the infinite line of `ray` enters and leaves the solid.
    pub fn ray_interval(&self, ray: Ray) -> Option<Range<f32>> {
        let mut interval = f32::NEG_INFINITY..f32::INFINITY;
        for plane in self.planes() {
            match plane.normal.dot(ray.direction) {
                slope if slope > 1e-6 => interval.end = interval.end.min(plane.intersect_ray(ray)),
                slope if slope < -1e-6 => interval.start = interval.start.max(plane.intersect_ray(ray)),
                _ if plane.distance(ray.origin) > 0.0 => return None,
                _ => {}
            }
        }
        (interval.start <= interval.end && interval.end.is_finite()).then_some(interval)
    }

    /// The part of a convex polygon that is inside, or within `margin`.
    pub(crate) fn clip(&self, corners: &[Vec3], margin: f32) -> Vec<Vec3> {
        let mut corners = if self.faces.is_empty() { Vec::new() } else { corners.to_vec() };
        for plane in self.planes() {
            plane.grown(margin).clip(&mut corners);
        }
        corners
    }

    /// Intersects the solid with `planes`, and moves every face outward by `margin`. None if nothing is left.
    pub fn cut(&self, planes: impl IntoIterator<Item = Plane>, margin: f32) -> Option<Self> {
        let mut all: Vec<_> = self.planes().collect();
        for plane in planes {
            match all.iter_mut().find(|other| other.normal.dot(plane.normal) >= SAME_FACE) {
                Some(other) if plane.distance(other.project(self.bounds.centre())) > 0.0 => *other = plane,
                Some(_) => {}
                None => all.push(plane),
            }
        }
        for plane in &mut all {
            *plane = plane.grown(margin);
        }
        let cut = Self::from_planes(&all, self.bounds.grown(margin.max(0.0)));
        let centre = cut.centre();
        (!cut.bounds.is_empty() && all.iter().all(|plane| plane.distance(centre) <= 0.0)).then_some(cut)
    }
}

fn axes(rotation: Quat) -> impl Iterator<Item = Vec3> {
    Vec3::AXES.into_iter().flat_map(move |axis| [rotation * axis, rotation * -axis])
}

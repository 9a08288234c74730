//! Planes, and the flat convex polygons that they cut.

use glam::{Vec2, Vec3};

use super::{Aabb, Ray};

/// The boundary of a half-space, whose normal points out of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    /// The unit normal, which points outside.
    pub normal: Vec3,
    /// The signed distance from the origin to the plane, along the normal.
    pub offset: f32,
}

impl Plane {
    /// The plane through `point` with the unit normal `normal`.
    pub fn through(point: Vec3, normal: Vec3) -> Self {
        Self { normal, offset: normal.dot(point) }
    }

    /// The signed distance to `point`. It is negative inside.
    pub fn distance(self, point: Vec3) -> f32 {
        self.normal.dot(point) - self.offset
    }

    /// The plane moved outward by `margin`.
    pub fn grown(self, margin: f32) -> Self {
        Self { offset: self.offset + margin, ..self }
    }

    pub(crate) fn flipped(self) -> Self {
        Self { normal: -self.normal, offset: -self.offset }
    }

    pub(crate) fn project(self, point: Vec3) -> Vec3 {
        point - self.normal * self.distance(point)
    }

    /// The distance along the infinite line of `ray` to the plane. It is not finite if the two are parallel.
    pub fn intersect_ray(self, ray: Ray) -> f32 {
        -self.distance(ray.origin) / self.normal.dot(ray.direction)
    }

    /// Whether all of a box is outside.
    pub(crate) fn excludes(self, bounds: Aabb) -> bool {
        self.distance(bounds.centre()) > self.normal.abs().dot(bounds.size() / 2.0)
    }

    /// Cuts away what is outside from a convex polygon, after Sutherland and Hodgman (1974).
    pub fn clip(self, corners: &mut Vec<Vec3>) {
        let count = corners.len();
        if corners.iter().all(|&corner| self.distance(corner) <= 0.0) {
            return;
        }
        for index in 0..count {
            let from = corners[index];
            let to = corners[(index + 1) % count];
            let from_distance = self.distance(from);
            let to_distance = self.distance(to);
            if from_distance <= 0.0 {
                corners.push(from);
            }
            if from_distance * to_distance < 0.0 {
                corners.push(from.lerp(to, from_distance / (from_distance - to_distance)));
            }
        }
        corners.drain(..count);
    }
}

/// A flat, convex polygon.
#[derive(Clone, Debug)]
pub struct Polygon {
    /// The plane that it lies in.
    pub plane: Plane,
    /// Its corners, counter-clockwise about the plane's normal.
    pub corners: Vec<Vec3>,
}

impl Polygon {
    /// The mean of its corners.
    pub fn centre(&self) -> Vec3 {
        mean(&self.corners)
    }

    /// Whether `point` is over the polygon, or within `margin` of its edges.
    pub(crate) fn covers(&self, point: Vec3, margin: f32) -> bool {
        let outward = |from: Vec3, to: Vec3| (to - from).cross(self.plane.normal).normalize_or_zero();
        edges(&self.corners).all(|[from, to]| outward(from, to).dot(point - from) <= margin)
    }

    /// The distance along the infinite line of `ray` to the polygon, if the line passes through it or within `margin`
    /// of its edges.
    pub fn intersect_ray(&self, ray: Ray, margin: f32) -> Option<f32> {
        Some(self.plane.intersect_ray(ray))
            .filter(|&distance| distance.is_finite() && self.covers(ray.at(distance), margin))
    }
}

/// The edges of a polygon, each as its two ends.
pub fn edges(corners: &[Vec3]) -> impl Iterator<Item = [Vec3; 2]> + Clone {
    (0..corners.len()).map(|index| [corners[index], corners[(index + 1) % corners.len()]])
}

/// The triangles of a convex polygon.
pub fn fan<T: Copy>(corners: &[T]) -> impl Iterator<Item = [T; 3]> + Clone {
    (2..corners.len()).map(|index| [corners[0], corners[index - 1], corners[index]])
}

/// The area of a flat, convex polygon.
pub fn area(corners: &[Vec3]) -> f32 {
    fan(corners).map(|[a, b, c]| (b - a).cross(c - a)).sum::<Vec3>().length() / 2.0
}

/// Takes the intersection of the half-spaces of `planes` out of some convex polygons. What is left is convex polygons too.
pub(crate) fn subtract(polygons: &mut Vec<Vec<Vec3>>, planes: impl Iterator<Item = Plane> + Clone) {
    const MIN_AREA: f32 = 1e-7;
    let is_touched = |corners: &mut Vec<Vec3>| {
        let mut inside = corners.clone();
        planes.clone().for_each(|plane| plane.clip(&mut inside));
        !inside.is_empty()
    };
    for mut rest in Vec::from_iter(polygons.extract_if(.., is_touched)) {
        for plane in planes.clone() {
            let mut beyond = rest.clone();
            plane.flipped().clip(&mut beyond);
            plane.clip(&mut rest);
            polygons.extend(Some(beyond).filter(|beyond| area(beyond) > MIN_AREA));
        }
    }
}

/// Removes each corner that lies within `tolerance` of the segment between its neighbours.
pub(super) fn remove_needless_corners(corners: &mut Vec<Vec3>, tolerance: f32) {
    for index in (0..corners.len()).rev() {
        let [before, corner, after] = [corners.len() - 1, 0, 1].map(|step| corners[(index + step) % corners.len()]);
        let edge = after - before;
        let along = ((corner - before).dot(edge) / edge.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
        if corners.len() > 1 && corner.distance(before + edge * along) < tolerance {
            corners.remove(index);
        }
    }
}

/// The mean of the points, or the origin if there are none.
pub fn mean(points: &[Vec3]) -> Vec3 {
    points.iter().sum::<Vec3>() / points.len().max(1) as f32
}

/// The convex hull, counter-clockwise and without corners that lie on its edges. Andrew's monotone chain (1979).
pub fn convex_hull_2d(mut points: Vec<Vec2>) -> Vec<Vec2> {
    points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let chain = |points: &mut dyn Iterator<Item = &Vec2>| {
        let mut kept = Vec::<Vec2>::new();
        for &point in points {
            while matches!(kept[..], [.., a, b] if (b - a).perp_dot(point - b) <= 0.0) {
                kept.pop();
            }
            kept.push(point);
        }
        kept.pop();
        kept
    };
    let mut hull = [chain(&mut points.iter()), chain(&mut points.iter().rev())].concat();
    // Rounding leaves corners that hardly stand out.
    let tolerance = hull.iter().map(|corner| corner.distance(hull[0])).fold(0.0, f32::max) * 1e-4;
    let is_flat = |hull: &[Vec2], index: usize| {
        let [a, b, c] = [0, 1, 2].map(|step| hull[(index + step) % hull.len()]);
        (b - a).perp_dot(c - a) <= tolerance * a.distance(c)
    };
    while let Some(index) = (0..hull.len()).find(|&index| is_flat(&hull, index)) {
        hull.remove((index + 1) % hull.len());
    }
    hull
}

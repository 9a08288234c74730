//! Planes, and the flat convex polygons that they cut.

use glam::{Vec2, Vec3};

use super::{Aabb, Ray};

/// The boundary of a half-space, whose normal points out of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    /// Of unit length.
    pub normal: Vec3,
    pub offset: f32,
}

impl Plane {
    pub fn through(point: Vec3, normal: Vec3) -> Self {
        Self { normal, offset: normal.dot(point) }
    }

    /// Negative inside.
    pub fn distance(self, point: Vec3) -> f32 {
        self.normal.dot(point) - self.offset
    }

    /// Moved outward.
    pub fn grown(self, margin: f32) -> Self {
        Self { offset: self.offset + margin, ..self }
    }

    pub fn flipped(self) -> Self {
        Self { normal: -self.normal, offset: -self.offset }
    }

    pub fn project(self, point: Vec3) -> Vec3 {
        point - self.normal * self.distance(point)
    }

    /// How far along the line of `ray` it lies. Not finite if the two are parallel.
    pub fn crossing(self, ray: Ray) -> f32 {
        -self.distance(ray.origin) / self.normal.dot(ray.direction)
    }

    /// Whether all of a box is outside.
    pub fn excludes(self, bounds: Aabb) -> bool {
        self.distance(bounds.centre()) > self.normal.abs().dot(bounds.size() / 2.0)
    }

    /// Cuts away what is outside from a convex polygon, after Sutherland and Hodgman (1974).
    pub fn clip(self, corners: &mut Vec<Vec3>) {
        let count = corners.len();
        if corners.iter().all(|&corner| self.distance(corner) <= 0.0) {
            return;
        }
        for at in 0..count {
            let from = corners[at];
            let to = corners[(at + 1) % count];
            let here = self.distance(from);
            let there = self.distance(to);
            if here <= 0.0 {
                corners.push(from);
            }
            if here * there < 0.0 {
                corners.push(from.lerp(to, here / (here - there)));
            }
        }
        corners.drain(..count);
    }
}

/// Flat and convex.
#[derive(Clone, Debug)]
pub struct Polygon {
    pub plane: Plane,
    /// Counter-clockwise about the plane's normal.
    pub corners: Vec<Vec3>,
}

impl Polygon {
    pub fn centre(&self) -> Vec3 {
        mean(&self.corners)
    }

    /// Whether `point` is over the polygon, or within `margin` of its edges.
    pub fn covers(&self, point: Vec3, margin: f32) -> bool {
        let outward = |from: Vec3, to: Vec3| (to - from).cross(self.plane.normal).normalize_or_zero();
        edges(&self.corners).all(|[from, to]| outward(from, to).dot(point - from) <= margin)
    }

    /// How far along the line of `ray` it passes through, or within `margin` of the edges.
    pub fn crossing(&self, ray: Ray, margin: f32) -> Option<f32> {
        Some(self.plane.crossing(ray)).filter(|&along| along.is_finite() && self.covers(ray.at(along), margin))
    }
}

/// Each corner with the next.
pub fn edges(corners: &[Vec3]) -> impl Iterator<Item = [Vec3; 2]> + Clone {
    (0..corners.len()).map(|at| [corners[at], corners[(at + 1) % corners.len()]])
}

/// The triangles of a convex polygon.
pub fn fan<T: Copy>(corners: &[T]) -> impl Iterator<Item = [T; 3]> + Clone {
    (2..corners.len()).map(|at| [corners[0], corners[at - 1], corners[at]])
}

pub fn area(corners: &[Vec3]) -> f32 {
    fan(corners).map(|[a, b, c]| (b - a).cross(c - a)).sum::<Vec3>().length() / 2.0
}

pub fn mean(points: &[Vec3]) -> Vec3 {
    points.iter().sum::<Vec3>() / points.len().max(1) as f32
}

/// The convex hull, counter-clockwise and without corners that lie on its edges. Andrew's monotone chain (1979).
pub fn outline(mut points: Vec<Vec2>) -> Vec<Vec2> {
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
    let least = hull.iter().map(|corner| corner.distance(hull[0])).fold(0.0, f32::max) * 1e-4;
    let is_flat = |hull: &[Vec2], at: usize| {
        let [a, b, c] = [0, 1, 2].map(|step| hull[(at + step) % hull.len()]);
        (b - a).perp_dot(c - a) <= least * a.distance(c)
    };
    while let Some(at) = (0..hull.len()).find(|&at| is_flat(&hull, at)) {
        hull.remove((at + 1) % hull.len());
    }
    hull
}

//! Solids described as tables: lofts for silhouettes, and strokes of clay added to them or carved away.

use glam::{Vec3, Vec4, vec3};

use super::field::{ellipsoid, intersection, union};

/// Elliptical cross-sections stacked along y and joined by a Catmull–Rom spline.
pub struct Loft {
    /// Each is `[y, centre x, centre z, radius x, radius z]`, by rising y.
    pub sections: &'static [[f32; 5]],
    /// The height of the domes that close the bottom and the top.
    pub caps: [f32; 2],
}

impl Loft {
    /// The signed distance, overestimated where the profile is steep.
    pub fn distance(&self, point: Vec3) -> f32 {
        let bottom = self.sections[0][0];
        let top = self.sections[self.sections.len() - 1][0];
        let y = point.y.clamp(bottom, top);
        let [x, z, width, depth] = self.section(y).to_array();
        ellipsoid(point - vec3(x, y, z), vec3(width, self.caps[usize::from(point.y > top)], depth))
    }

    fn section(&self, y: f32) -> Vec4 {
        let last = self.sections.len() - 1;
        let height = |index: usize| self.sections[index][0];
        let shape = |index: usize| Vec4::from_slice(&self.sections[index][1..]);
        // The profile is upright at both ends, so that the domes join it without a crease.
        let slope = |index: usize| match index % last {
            0 => Vec4::ZERO,
            _ => (shape(index + 1) - shape(index - 1)) / (height(index + 1) - height(index - 1)),
        };
        let upper = (1..last).find(|&index| height(index) > y).unwrap_or(last);
        let lower = upper - 1;
        let span = height(upper) - height(lower);
        let t = (y - height(lower)) / span;
        let bend = (slope(lower) * (1.0 - t) - slope(upper) * t) * (t * (1.0 - t) * span);
        shape(lower).lerp(shape(upper), t * t * (3.0 - 2.0 * t)) + bend
    }
}

/// A lump of clay.
pub enum Shape {
    /// An ellipsoid: its centre and radii.
    Egg([f32; 3], [f32; 3]),
    /// A tapered capsule between two balls, each `[x, y, z, radius]`.
    Rod([f32; 4], [f32; 4]),
}

impl Shape {
    /// The signed distance.
    pub fn distance(&self, point: Vec3) -> f32 {
        match *self {
            Self::Egg(centre, radii) => ellipsoid(point - Vec3::from(centre), radii.into()),
            Self::Rod(from, to) => {
                let from = Vec4::from(from);
                let to = Vec4::from(to);
                let axis = (to - from).truncate();
                let ball = from.lerp(to, ((point - from.truncate()).dot(axis) / axis.length_squared()).clamp(0.0, 1.0));
                point.distance(ball.truncate()) - ball.w
            }
        }
    }
}

/// One step of a sculpture, with the width of its blend.
pub enum Stroke {
    /// Presses the shape on.
    Add(Shape, f32),
    /// Scoops the shape out.
    Carve(Shape, f32),
}

/// Applies `strokes` in order to a solid whose distance from `point` is `base`.
pub fn sculpt(base: f32, strokes: &[Stroke], point: Vec3) -> f32 {
    strokes.iter().fold(base, |distance, stroke| match stroke {
        Stroke::Add(shape, blend) => union(distance, shape.distance(point), *blend),
        Stroke::Carve(shape, blend) => intersection(distance, -shape.distance(point), *blend),
    })
}

/// Stands in for a `solid` that lies within a box wherever `point` is too far from the box for its shape to matter.
pub fn bounded(point: Vec3, [low, high]: [[f32; 3]; 2], solid: impl FnOnce() -> f32) -> f32 {
    /// More than the thickest outfit plus the widest blend.
    const REACH: f32 = 0.07;
    let distance = point.distance(point.clamp(low.into(), high.into()));
    if distance > REACH { distance } else { solid() }
}

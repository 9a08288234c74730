//! Operations on signed distances, after Quilez (iquilezles.org/articles/distfunctions and /smin).

use glam::{Vec2, Vec3, vec3};

/// The union of two solids, filleted where their distances differ by less than `blend`.
pub fn union(a: f32, b: f32, blend: f32) -> f32 {
    let overlap = (1.0 - (a - b).abs() / blend).max(0.0);
    a.min(b) - overlap * overlap * overlap * blend / 6.0
}

/// What two solids share, rounded as [`union`] is.
pub fn intersection(a: f32, b: f32, blend: f32) -> f32 {
    -union(-a, -b, blend)
}

/// Negative where `value` lies between `low` and `high`.
pub fn between(value: f32, low: f32, high: f32) -> f32 {
    (low - value).max(value - high)
}

/// Eases from 0 where `value` is `from` to 1 where it is `to`. Either may be the greater.
pub fn ramp(value: f32, from: f32, to: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// Eases from 1 where `value` is `centre` to 0 at `reach` on either side.
pub fn bump(value: f32, centre: f32, reach: f32) -> f32 {
    ramp((value - centre).abs(), reach, 0.0)
}

/// Eases from 1 at the centre of an ellipsoid to 0 on its surface.
pub fn spot(point: Vec3, centre: Vec3, radii: Vec3) -> f32 {
    ramp(((point - centre) / radii).length(), 1.0, 0.0)
}

/// `point` or its mirror image, whichever has x ≥ 0.
pub fn leftward(point: Vec3) -> Vec3 {
    point.with_x(point.x.abs())
}

/// Folds `point` onto x > 0 with a rounded crease, so that mirrored shapes meet smoothly.
pub fn fold(point: Vec3, radius: f32) -> Vec3 {
    point.with_x(Vec2::new(point.x, radius).length())
}

/// The distance to an ellipsoid about the origin, exact to first order near its surface.
pub fn ellipsoid(point: Vec3, radii: Vec3) -> f32 {
    let scaled = point / radii;
    let level = scaled.length();
    let slope = (scaled / radii).length();
    // `max` also discards the NaN at the very centre.
    (level * (level - 1.0) / slope).max(-radii.min_element())
}

/// The distance to a simple polygon.
pub fn polygon(point: Vec2, corners: &[[f32; 2]]) -> f32 {
    let mut nearest = f32::MAX;
    let mut inside = false;
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let edge = Vec2::from(to) - Vec2::from(from);
        let offset = point - Vec2::from(from);
        let along = (offset.dot(edge) / edge.length_squared()).clamp(0.0, 1.0);
        nearest = nearest.min(offset.distance_squared(edge * along));
        inside ^= (from[1] > point.y) != (to[1] > point.y) && (edge.perp_dot(offset) > 0.0) == (edge.y > 0.0);
    }
    if inside { -nearest.sqrt() } else { nearest.sqrt() }
}

/// The value and gradient of `field`, from the corners of a tetrahedron `step` across.
pub fn probe(field: &dyn Fn(Vec3) -> f32, point: Vec3, step: f32) -> (f32, Vec3) {
    const CORNERS: [Vec3; 4] = [vec3(1.0, -1.0, -1.0), vec3(-1.0, -1.0, 1.0), vec3(-1.0, 1.0, -1.0), Vec3::ONE];
    CORNERS.iter().fold((0.0, Vec3::ZERO), |(value, gradient), &corner| {
        let sample = field(leftward(point + corner * (step / 2.0)));
        (value + sample / 4.0, gradient + corner * (sample / (2.0 * step)))
    })
}

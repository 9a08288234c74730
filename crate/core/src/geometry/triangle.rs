use glam::{Vec3, Vec3A};

/// The normal of a triangle, as long as its area is large.
pub(crate) fn area_vector([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a) / 2.0
}

/// The point of a triangle that is closest to `point`. A triangle without area acts as its edges.
pub fn closest_point(corners: [Vec3; 3], point: Vec3) -> Vec3 {
    let [a, b, c] = corners.map(Vec3A::from);
    let point = Vec3A::from(point);
    let normal = (b - a).cross(c - a);
    let edges = [(a, b), (b, c), (c, a)];
    if edges.iter().all(|&(from, to)| (to - from).cross(point - from).dot(normal) > 0.0) {
        let unit = normal.normalize_or_zero();
        return (point - unit * (point - a).dot(unit)).into();
    }
    let [first, second, third] = edges.map(|(from, to)| {
        let along = (point - from).dot(to - from) / from.distance_squared(to).max(f32::MIN_POSITIVE);
        from.lerp(to, along.clamp(0.0, 1.0))
    });
    let closer = |p: Vec3A, q: Vec3A| if p.distance_squared(point) <= q.distance_squared(point) { p } else { q };
    closer(closer(first, second), third).into()
}

#[cfg(test)]
mod tests {
    use glam::vec3;

    use super::*;

    #[test]
    fn finds_the_face_an_edge_or_a_corner() {
        let triangle = [Vec3::ZERO, Vec3::X * 2.0, Vec3::Y * 2.0];
        assert_eq!(closest_point(triangle, vec3(0.5, 0.5, 3.0)), vec3(0.5, 0.5, 0.0));
        assert_eq!(closest_point(triangle, vec3(2.0, 2.0, 1.0)), vec3(1.0, 1.0, 0.0));
        assert_eq!(closest_point(triangle, vec3(-1.0, -1.0, 0.0)), Vec3::ZERO);
    }

    #[test]
    fn a_collapsed_triangle_is_a_segment_or_a_point() {
        assert_eq!(closest_point([Vec3::ZERO, Vec3::X, Vec3::X], vec3(0.5, 1.0, 0.0)), vec3(0.5, 0.0, 0.0));
        assert_eq!(closest_point([Vec3::Y; 3], Vec3::ZERO), Vec3::Y);
    }
}

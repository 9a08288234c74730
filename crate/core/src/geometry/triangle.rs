use std::array::from_fn;

use glam::{Vec3, Vec3A, Vec4};

/// The normal of a triangle, as long as its area is large.
pub(crate) fn area_vector([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a) / 2.0
}

/// The point of a triangle that is closest to `point`. A triangle without area acts as its edges.
pub(crate) fn closest_point(corners: [Vec3; 3], point: Vec3) -> Vec3 {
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

/// The squared distance from each of four points to one triangle. A triangle without area acts as its edges.
pub fn squared_distances_to_triangle(corners: [Vec3; 3], points: [Vec3; 4]) -> Vec4 {
    let splat = |corner: Vec3| corner.to_array().map(Vec4::splat);
    squared_distances(&corners.map(splat), from_fn(|axis| points.map(|point| point[axis]).into()))
}

/// The squared distance from a point to a triangle in each SIMD lane. Each vector is given as its x, y and z.
#[inline(always)]
pub(super) fn squared_distances(corners: &[[Vec4; 3]; 3], point: [Vec4; 3]) -> Vec4 {
    let sub = |a: [Vec4; 3], b: [Vec4; 3]| [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
    let dot = |a: [Vec4; 3], b: [Vec4; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    let cross =
        |a: [Vec4; 3], b: [Vec4; 3]| [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
    let normal = cross(sub(corners[1], corners[0]), sub(corners[2], corners[0]));
    let mut to_edges = Vec4::INFINITY;
    let mut is_over_face = dot(normal, normal).cmpgt(Vec4::splat(f32::MIN_POSITIVE));
    for corner in 0..3 {
        let edge = sub(corners[(corner + 1) % 3], corners[corner]);
        let offset = sub(point, corners[corner]);
        is_over_face &= dot(cross(edge, offset), normal).cmpgt(Vec4::ZERO);
        let along = dot(offset, edge) / dot(edge, edge).max(Vec4::splat(f32::MIN_POSITIVE));
        let along = along.max(Vec4::ZERO).min(Vec4::ONE);
        let gap = sub(offset, [edge[0] * along, edge[1] * along, edge[2] * along]);
        to_edges = to_edges.min(dot(gap, gap));
    }
    let height = dot(sub(point, corners[0]), normal);
    Vec4::select(is_over_face, height * height / dot(normal, normal), to_edges)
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
    fn four_distances_at_once_are_those_to_the_closest_points() {
        let point = |index: usize| super::super::r2_point(index).extend(super::super::r2_point(index * index).x);
        for first in (0..700).step_by(7) {
            let [a, b, c] = from_fn(|corner| point(first + corner));
            let points = from_fn(|lane| point(first + 3 + lane) * 2.0 - 0.5);
            for corners in [[a, b, c], [a, b, b], [a, a, a]] {
                let expected = points.map(|point| closest_point(corners, point).distance_squared(point));
                assert!(squared_distances_to_triangle(corners, points).abs_diff_eq(expected.into(), 1e-4));
            }
        }
    }

    #[test]
    fn a_collapsed_triangle_is_a_segment_or_a_point() {
        assert_eq!(closest_point([Vec3::ZERO, Vec3::X, Vec3::X], vec3(0.5, 1.0, 0.0)), vec3(0.5, 0.0, 0.0));
        assert_eq!(closest_point([Vec3::Y; 3], Vec3::ZERO), Vec3::Y);
    }
}

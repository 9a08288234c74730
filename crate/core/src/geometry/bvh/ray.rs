//! Watertight ray casts, after Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection" (2013).
//!
//! Garments are often offset copies of the body, so a ray aimed exactly at a vertex or an edge is
//! the usual case here. Triangles that share a corner compute the same bits for it, and so the same
//! edge function with opposite signs: no ray can pass between them.

use std::array::from_fn;

use glam::{Affine3A, Vec3, Vec3A, Vec4};

use super::{Bvh, Packet, Query, Vec3x4, lanes};

/// Boxes are widened by this fraction of the coordinates' size, to cover the rounding of both tests.
const BOX_EPSILON: f32 = 8.0 * f32::EPSILON;

/// A half line.
#[derive(Clone, Copy, Debug)]
pub struct Ray {
    /// Where it starts.
    pub origin: Vec3,
    /// Distances along the ray are multiples of this vector's length. A zero direction hits nothing.
    pub direction: Vec3,
}

impl Ray {
    /// The point at `distance` along the ray.
    pub fn at(self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }

    /// The ray in another space. The direction is not normalised, so distances along the ray stay the same.
    #[inline]
    pub fn transformed(self, transform: &Affine3A) -> Self {
        Self { origin: transform.transform_point3(self.origin), direction: transform.transform_vector3(self.direction) }
    }
}

/// Where a ray meets a triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// The triangle's index in the list that the hierarchy was built from.
    pub triangle: usize,
    /// The distance along the ray.
    pub distance: f32,
    /// Whether the ray met the counter-clockwise side.
    pub front: bool,
}

impl Bvh {
    /// The nearest hit within `max_distance` that `accept` agrees to. Both sides of a triangle are hit.
    pub fn first_hit(&self, ray: Ray, max_distance: f32, mut accept: impl FnMut(Hit) -> bool) -> Option<Hit> {
        let mut first = None;
        self.cast(ray, max_distance, |hit, max_distance| {
            if accept(hit) {
                first = Some(hit);
                *max_distance = hit.distance;
            }
        });
        first
    }

    /// Whether there is any hit within `max_distance` that `accept` agrees to.
    pub fn any_hit(&self, ray: Ray, max_distance: f32, mut accept: impl FnMut(Hit) -> bool) -> bool {
        let mut found = false;
        self.cast(ray, max_distance, |hit, max_distance| {
            if accept(hit) {
                found = true;
                *max_distance = -1.0;
            }
        });
        found
    }

    pub(super) fn slabs(&self, ray: Ray) -> Slabs {
        let origin = Vec3A::from(ray.origin);
        let direction = Vec3A::from(ray.direction);
        let size = Vec3A::from(self.bounds.min).abs().max(Vec3A::from(self.bounds.max).abs()) + origin.abs();
        let epsilon = Vec3A::splat(size.max_element() * BOX_EPSILON).copysign(direction);
        Slabs {
            entry_origin: splat(origin + epsilon),
            exit_origin: splat(origin - epsilon),
            // Finite, so that a box whose face holds the origin gives 0 and not NaN.
            inverse: splat(direction.recip().clamp(Vec3A::MIN, Vec3A::MAX)),
            backward: from_fn(|axis| direction[axis].is_sign_negative()),
        }
    }

    fn cast(&self, ray: Ray, max_distance: f32, report: impl FnMut(Hit, &mut f32)) {
        let Ray { origin, direction } = ray;
        let slabs = self.slabs(ray);
        let z = direction.abs().max_position();
        let x = (z + 1) % 3;
        let y = (z + 2) % 3;
        let axes = if direction[z] < 0.0 { [y, x, z] } else { [x, y, z] };
        let shear = [direction[axes[0]], direction[axes[1]], 1.0].map(|part| part * slabs.inverse[z]);

        self.run_query(RayQuery {
            slabs,
            axes,
            origin: axes.map(|axis| Vec4::splat(origin[axis])),
            shear,
            max_distance: if direction[z] == 0.0 { -1.0 } else { max_distance.min(f32::MAX) },
            report,
        });
    }
}

fn splat(point: Vec3A) -> Vec3x4 {
    point.to_array().map(Vec4::splat)
}

/// A ray, made ready to be tested against boxes.
pub(super) struct Slabs {
    entry_origin: Vec3x4,
    exit_origin: Vec3x4,
    inverse: Vec3x4,
    backward: [bool; 3],
}

impl Slabs {
    #[inline(always)]
    pub fn distances(&self, boxes: &[Vec3x4; 2]) -> Vec4 {
        let mut entry = Vec4::ZERO;
        let mut exit = Vec4::MAX;
        for (axis, &backward) in self.backward.iter().enumerate() {
            entry = entry.max((boxes[usize::from(backward)][axis] - self.entry_origin[axis]) * self.inverse[axis]);
            exit = exit.min((boxes[usize::from(!backward)][axis] - self.exit_origin[axis]) * self.inverse[axis]);
        }
        Vec4::select(entry.cmple(exit), entry, Vec4::INFINITY)
    }
}

struct RayQuery<Report> {
    slabs: Slabs,
    /// The world axes that serve as x, y and z in ray space, where the ray runs along z.
    axes: [usize; 3],
    origin: Vec3x4,
    shear: Vec3x4,
    max_distance: f32,
    report: Report,
}

impl<Report: FnMut(Hit, &mut f32)> Query for RayQuery<Report> {
    #[inline(always)]
    fn distances(&self, boxes: &[Vec3x4; 2]) -> Vec4 {
        self.slabs.distances(boxes)
    }

    fn max_distance(&self) -> f32 {
        self.max_distance
    }

    #[inline(always)]
    fn visit(&mut self, packet: &Packet) {
        let in_ray_space = |corner: &Vec3x4| {
            let z = corner[self.axes[2]] - self.origin[2];
            let across = |i: usize| corner[self.axes[i]] - self.origin[i] - self.shear[i] * z;
            [across(0), across(1), self.shear[2] * z]
        };
        let [a, b, c] = &packet.corners;
        let a = in_ray_space(a);
        let b = in_ray_space(b);
        let c = in_ray_space(c);
        let edge = |from: Vec3x4, to: Vec3x4| to[0] * from[1] - to[1] * from[0];
        let u = edge(b, c);
        let v = edge(c, a);
        let w = edge(a, b);

        // A zero counts as inside for both neighbours, which spares the paper's double-precision retry.
        let within = u.min(v).min(w).cmpge(Vec4::ZERO) | u.max(v).max(w).cmple(Vec4::ZERO);
        let crossed = within.bitmask() & packet.lanes;
        if crossed == 0 {
            return;
        }
        let area = u + v + w;
        // A triangle seen edge-on gives 0 / 0, which fails the comparison.
        let distances = (u * a[2] + v * b[2] + w * c[2]) / area;
        for lane in lanes(crossed & distances.cmpge(Vec4::ZERO).bitmask()) {
            if distances[lane] <= self.max_distance {
                let triangle = packet.triangles[lane] as usize;
                (self.report)(
                    Hit { triangle, distance: distances[lane], front: area[lane] > 0.0 },
                    &mut self.max_distance,
                );
            }
        }
    }
}

//! Lines from the eyes to what they see.

use glam::Vec3;

use super::eyes::Eye;
use super::occluders::{Occluders, sphere_direction};
use crate::geometry::{Convex, Plane, Ray, r2_point};

/// Each eye gets as many rays as share this total, within the two limits.
const TOTAL_RAYS: usize = 4_000_000;
const MIN_RAYS_PER_EYE: usize = 16;
const MAX_RAYS_PER_EYE: usize = 48;
/// Players look along the floor more than up or down, so directions are flattened by this.
const FLATTENING: f32 = 0.6;

/// A sight line, or the part of it that lies in one cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Segment {
    /// The end that is nearer to the eye.
    pub from: Vec3,
    pub to: Vec3,
    /// The normal of the surface at `to`, on the eye's side. It is zero if the segment ends in the air.
    pub normal: Vec3,
    /// The occluder at `to`, if there is one.
    pub triangle: u32,
    /// The index of the whole line.
    pub line: u32,
}

impl Segment {
    pub fn ends_on_a_surface(&self) -> bool {
        self.normal != Vec3::ZERO
    }

    /// The parts that are inside and outside a plane. An end within `margin` of the plane does not cross it.
    pub fn split(self, plane: Plane, margin: f32) -> [Option<Self>; 2] {
        let start = plane.distance(self.from);
        let end = plane.distance(self.to);
        if start * end >= 0.0 || start.abs().min(end.abs()) <= margin {
            return if start + end < 0.0 { [Some(self), None] } else { [None, Some(self)] };
        }
        let crossing = self.from.lerp(self.to, start / (start - end));
        let near = Some(Self { to: crossing, normal: Vec3::ZERO, ..self });
        let far = Some(Self { from: crossing, ..self });
        if start < 0.0 { [near, far] } else { [far, near] }
    }
}

/// Looks around from each eye. A line that hits nothing ends where it leaves `root`.
pub(super) fn cast(occluders: &Occluders, root: &Convex, eyes: &[Eye], progress: &mut dyn FnMut(f32)) -> Vec<Segment> {
    let rays = (TOTAL_RAYS / eyes.len().max(1)).clamp(MIN_RAYS_PER_EYE, MAX_RAYS_PER_EYE);
    let mut lines = Vec::with_capacity(eyes.len() * rays);
    for (index, &Eye { position, .. }) in eyes.iter().enumerate() {
        if index % 1024 == 0 {
            progress(index as f32 / eyes.len() as f32);
        }
        for sample in index * rays..(index + 1) * rays {
            let direction = (sphere_direction(r2_point(sample)) * Vec3::new(1.0, FLATTENING, 1.0)).normalize();
            let ray = Ray { origin: position, direction };
            let hit = occluders.raycast(position, direction, f32::MAX);
            let to_root = || root.ray_interval(ray).map_or(0.0, |inside| inside.end);
            lines.push(Segment {
                from: position,
                to: ray.at(hit.map_or_else(to_root, |hit| hit.distance)),
                normal: hit.map_or(Vec3::ZERO, |hit| occluders.normal(hit)),
                triangle: hit.map_or(0, |hit| hit.triangle as u32),
                line: lines.len() as u32,
            });
        }
    }
    lines
}

/// Up to `count` of the items, evenly spaced.
pub(super) fn spread_over<T>(items: &[T], count: usize) -> impl Iterator<Item = &T> + Clone {
    let count = count.min(items.len());
    (0..count).map(move |index| &items[((index * 2 + 1) as u64 * items.len() as u64 / (count * 2) as u64) as usize])
}

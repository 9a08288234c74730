//! What a view walks: zones, the ways out of them, and the boxes of their objects.

use std::array::from_fn;

use glam::{Vec3, Vec4};

use super::BOUND_EPSILON;
use crate::geometry::{Aabb, Plane};

/// What is drawn as one: a room with all that are linked to it, or the outside.
#[derive(Debug, Default)]
pub(super) struct Zone {
    pub rooms: Vec<usize>,
    pub exits: Vec<Exit>,
    pub objects: Vec<AabbBatch>,
}

/// A portal, as seen from one of its zones.
#[derive(Clone, Copy, Debug)]
pub(super) struct Exit {
    pub portal: usize,
    pub to: usize,
    /// The side of the portal's plane that it is looked through from, or zero if that cannot be told.
    pub side: f32,
}

/// The boxes of four objects, one per SIMD lane.
#[derive(Debug)]
pub(super) struct AabbBatch {
    centres: [Vec4; 3],
    halves: [Vec4; 3],
    /// With fewer than four, the last fills the rest.
    pub objects: [u32; 4],
}

impl Zone {
    /// An object whose box is empty is left out.
    pub fn set_objects(&mut self, mut members: Vec<usize>, bounds_of: impl Fn(usize) -> Aabb) {
        members.dedup();
        members.retain(|&object| !bounds_of(object).is_empty());
        self.objects = members.chunks(4).map(|four| AabbBatch::new(four, &bounds_of)).collect();
    }

    /// The last may come more than once.
    pub fn members(&self) -> impl Iterator<Item = usize> {
        self.objects.iter().flat_map(|batch| batch.objects).map(|object| object as usize)
    }
}

impl AabbBatch {
    fn new(members: &[usize], bounds_of: impl Fn(usize) -> Aabb) -> Self {
        let objects: [_; 4] = from_fn(|lane| members[lane.min(members.len() - 1)]);
        let boxes = objects.map(bounds_of);
        let to_soa = |points: [Vec3; 4]| from_fn(|axis| points.map(|point| point[axis]).into());
        Self {
            centres: to_soa(boxes.map(Aabb::centre)),
            halves: to_soa(boxes.map(|bounds| bounds.size() / 2.0 + BOUND_EPSILON)),
            objects: objects.map(|object| object as u32),
        }
    }

    /// One bit for each box that no plane excludes.
    pub fn visible_lanes(&self, planes: &[Plane], eye: Vec3) -> u32 {
        let [x, y, z]: [_; 3] = from_fn(|axis| self.centres[axis] - eye[axis]);
        let [half_x, half_y, half_z] = self.halves;
        let mut lanes = 0b1111;
        for Plane { normal, offset } in planes {
            let radius = half_x * normal.x.abs() + half_y * normal.y.abs() + half_z * normal.z.abs();
            lanes &= (x * normal.x + y * normal.y + z * normal.z).cmple(radius + *offset).bitmask();
            if lanes == 0 {
                break;
            }
        }
        lanes
    }
}

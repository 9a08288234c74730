//! Placed plants.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Quat, Vec3};

use crate::geometry::Aabb;

/// The most meshes that one species may have.
pub const MAX_VARIANTS: usize = 8;

/// The transform of one plant, laid out as two texels for a GPU.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Plant {
    /// The position of its foot.
    pub position: Vec3,
    /// Its uniform scale.
    pub scale: f32,
    /// A quaternion: a yaw about the vertical, and then a lean.
    pub rotation: [f32; 4],
}

/// The plants of one species on one tile.
#[derive(Debug, PartialEq)]
pub struct Stand {
    /// The plants, grouped by variant.
    pub plants: Box<[Plant]>,
    /// The box around their positions.
    pub(crate) bounds: Aabb,
    starts: [u32; MAX_VARIANTS + 1],
}

impl Plant {
    /// From its model's space to the world's.
    pub fn transform(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(
            Vec3::splat(self.scale),
            Quat::from_array(self.rotation),
            self.position,
        )
    }

    /// Its yaw in radians, counter-clockwise from above.
    pub fn yaw(&self) -> f32 {
        2.0 * libm::atan2f(self.rotation[1], self.rotation[3])
    }
}

impl Stand {
    pub(crate) fn new(by_variant: &[Vec<Plant>]) -> Self {
        let plants: Box<[Plant]> = by_variant.concat().into();
        let starts =
            std::array::from_fn(|variant| by_variant.iter().take(variant).map(|plants| plants.len() as u32).sum());
        Self { bounds: Aabb::around(plants.iter().map(|plant| plant.position)), plants, starts }
    }

    /// Each variant that has plants, with their range in `plants`.
    pub fn variants(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        self.starts
            .windows(2)
            .map(|ends| ends[0] as usize..ends[1] as usize)
            .enumerate()
            .filter(|(_, range)| !range.is_empty())
    }
}

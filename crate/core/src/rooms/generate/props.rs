//! Tells props from the building.
//!
//! A game may move or break a crate, so nothing is culled behind one. Nor should rooms be cut around it.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};

use crate::geometry::{Aabb, Ray};
use crate::rooms::Contents;

/// In walker heights: the largest prop, the largest that may be as thin as a wall, and the air that it has above it.
const MAX_SIZE: f32 = 2.5;
const MAX_THIN_SIZE: f32 = 0.5;
const HEADROOM: f32 = 0.1;
/// A prop is at least this share as deep as it is wide.
const MIN_DEPTH: f32 = 0.3;
const DIRECTIONS: usize = 8;

/// The objects that stand on something, carry no wall, and are lower than the walls around them.
pub(super) fn find(contents: &Contents, walker: f32) -> impl Iterator<Item = usize> {
    (0..contents.objects().len()).filter(move |&object| {
        let bounds = contents.objects()[object].bounds;
        let hits_other = |origin: Vec3, direction: Vec3, max_distance: f32| {
            contents.tlas().first_hit(Ray { origin, direction }, max_distance, |hit| hit.object != object).is_some()
        };
        let gap = walker * HEADROOM;
        let top = bounds.centre().with_y(bounds.max.y);
        let around = (0..DIRECTIONS).map(|step| Quat::from_rotation_y(TAU * step as f32 / DIRECTIONS as f32) * Vec3::X);
        let walls = around.filter(|&direction| hits_other(top + Vec3::Y * gap, direction, f32::MAX));
        has_the_shape(contents, object, bounds, walker)
            && hits_other(bounds.centre().with_y(bounds.min.y + gap), Vec3::NEG_Y, gap * 2.0)
            && !hits_other(top - Vec3::Y * gap / 2.0, Vec3::Y, gap * 1.5)
            && walls.count() * 4 >= DIRECTIONS * 3
    })
}

fn has_the_shape(contents: &Contents, object: usize, bounds: Aabb, walker: f32) -> bool {
    let size = bounds.size();
    let [instance] = contents.instances_of(object) else { return false };
    // The world box of a wall that stands at an angle is as deep as it is wide.
    let own_size = instance.local_bounds().size();
    let is_flat = size.y < size.max_element() * MIN_DEPTH;
    let is_stout = own_size.min_element() >= own_size.max_element() * MIN_DEPTH;
    size.max_element() < walker * if is_stout && !is_flat { MAX_SIZE } else { MAX_THIN_SIZE }
}

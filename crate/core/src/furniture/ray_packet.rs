//! Four rays from one eye, one in each lane. They meet the same cells as a [`VoxelWalk`](super::voxel_walk::VoxelWalk).
//!
//! A walk's distances need 64 bits. Here each pair of axes has one error term instead, as in Bresenham's lines, whose
//! sign tells which of the two reaches its next face first. Those fit 32 bits.

use glam::{IVec3, Vec3};
use wide::bytemuck::cast;
use wide::{f32x4, i32x4};

use super::Occluders;
use super::occluders::MAX_SEE_THROUGH;
use super::voxel_walk::FRACTION_BITS;

const BITS: i32 = FRACTION_BITS as i32;
/// The most cells that a ray may span along one axis. Beyond it an error term would overflow.
const MAX_SPAN: i32 = 254;
const MANTISSA_BITS: i32 = 23;
/// So many cells along an axis have fixed-point coordinates that fit a float's mantissa.
const MAX_SIZE: i32 = 1 << (MANTISSA_BITS - BITS);
/// Asking whether all four rays have ended costs more than a step or two past their ends.
const STEPS_PER_ROUND: usize = 3;
/// The sum of what a ray has met, from which it goes no farther.
const BLOCKED: i32 = MAX_SEE_THROUGH as i32 + 1;

impl Occluders {
    /// What [`is_clear`](Self::is_clear) says of the ray from `eye` to each target, several times as fast if the rays
    /// are alike in length.
    #[inline]
    pub fn are_clear(&self, eye: Vec3, targets: [Vec3; 4], sixth_is_clear: bool) -> [bool; 4] {
        match self.sum_blocks(eye, targets) {
            Some(sums) => sums.map(|sum| sum < BLOCKED || sixth_is_clear && sum == BLOCKED),
            None => targets.map(|target| self.is_clear(eye, target, sixth_is_clear)),
        }
    }

    /// The sum of the [`Block`](super::Block)s that each ray meets until it ends. None if a ray is too long, or leaves the box.
    ///
    /// A mask is −1 where it holds, and so is what a shift by 31 makes of a negative number.
    #[inline(always)]
    fn sum_blocks(&self, eye: Vec3, targets: [Vec3; 4]) -> Option<[i32; 4]> {
        let splat = i32x4::splat;
        let lanes = |of: IVec3| i32x4::from(of.extend(1).to_array());
        let min = (self.min.as_vec3() * (1 << BITS) as f32).extend(0.0).to_array();
        let limit = (lanes(self.size).min(splat(MAX_SIZE)) << BITS).round_float();
        let (origin, mut is_valid) = to_fixed_point(eye.extend(0.0).to_array().into(), min.into(), limit);

        let strides = self.strides();
        let mut index = splat(0);
        let mut remaining = splat(-1);
        let [[face_x, x, step_x], [face_y, y, step_y], [face_z, z, step_z]] = [0, 1, 2].map(|axis| {
            let from = splat(origin.to_array()[axis]);
            let ends = targets.map(|target| target[axis]).into();
            let (to, is_inside) = to_fixed_point(ends, min[axis].into(), limit.to_array()[axis].into());
            let first: i32x4 = from >> BITS;
            let last: i32x4 = to >> BITS;
            let is_backward: i32x4 = (to - from) >> 31;
            let span = (last - first).abs();
            is_valid &= is_inside & span.simd_lt(splat(MAX_SPAN + 1));
            index += first * splat(strides[axis]);
            remaining += span;
            let to_face = ((!(from ^ is_backward) & splat((1 << BITS) - 1)) << 1) + splat(1);
            [to_face, (to - from).abs(), (splat(strides[axis]) ^ is_backward) - is_backward]
        });
        if !is_valid.all() {
            return None;
        }

        let mut xy: i32x4 = face_x * y - face_y * x;
        let mut xz: i32x4 = face_x * z - face_z * x;
        let mut yz: i32x4 = face_y * z - face_z * y;
        let [x, y, z] = [x, y, z].map(|extent| extent << (BITS + 1));
        let cells = &self.cells[..];
        let is_open = |sum: i32x4| sum.simd_lt(splat(BLOCKED));
        let mut sum = splat(0);
        loop {
            // The next cell does not depend on what a ray has met, so the loads need not wait for each other.
            for _ in 0..STEPS_PER_ROUND {
                let x_leads: i32x4 = (xy & xz) >> 31;
                let y_leads: i32x4 = (!xy & yz) >> 31;
                let z_leads: i32x4 = !(xz | yz) >> 31;
                xy += (y & x_leads) - (x & y_leads);
                xz += (z & x_leads) - (x & z_leads);
                yz += (z & y_leads) - (y & z_leads);
                let is_under_way = remaining.simd_gt(splat(0));
                index += ((step_x & x_leads) | (step_y & y_leads) | (step_z & z_leads)) & is_under_way;
                let blocks = i32x4::from(index.to_array().map(|index| cells[index as usize] as i32));
                sum += blocks & is_under_way & is_open(sum);
                remaining += is_under_way;
            }
            if !(remaining.simd_gt(splat(0)) & is_open(sum)).any() {
                return Some(sum.to_array());
            }
        }
    }
}

/// Coordinates in 2048ths of a block from `min`, and whether each lies from there to `limit`. Both are in that unit.
#[inline(always)]
fn to_fixed_point(coordinates: f32x4, min: f32x4, limit: f32x4) -> (i32x4, i32x4) {
    let local = (coordinates * (1 << BITS) as f32).floor() - min;
    // Adding 2²³ to a whole number below it leaves that number in the low bits. WebAssembly's conversion takes longer.
    let bits: i32x4 = cast(local + (1 << MANTISSA_BITS) as f32);
    (bits & i32x4::splat((1 << MANTISSA_BITS) - 1), cast(local.simd_ge(f32x4::ZERO) & local.simd_lt(limit)))
}

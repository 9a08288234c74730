//! Four rays at once, one in each lane. They meet the same cells as a [`VoxelWalk`](super::voxel_walk::VoxelWalk) does.
//!
//! A walk's distances need 64 bits. Here each pair of axes has one error term instead, as in Bresenham's lines, whose
//! sign tells which of the two reaches its next face first. Those fit 32 bits.

use glam::Vec3;
use wide::{f32x4, i32x4};

use super::occluders::MAX_SEE_THROUGH;
use super::voxel_walk::{FRACTION_BITS, MAX_COORDINATE};
use super::{Block, Occluders};

/// The most cells that a ray may span along one axis. Beyond it an error term would overflow.
const MAX_SPAN: i32 = 254;

impl Occluders {
    /// What [`is_clear`](Self::is_clear) says of each pair of points, in about half the time if the rays are alike in
    /// length.
    #[inline]
    pub fn are_clear(&self, rays: [[Vec3; 2]; 4], sixth_is_clear: bool) -> [bool; 4] {
        let sixth = MAX_SEE_THROUGH as i32 + 1;
        match self.sum_blocks(rays) {
            Some(sums) => sums.map(|sum| sum < sixth || sixth_is_clear && sum == sixth),
            None => rays.map(|[from, to]| self.is_clear(from, to, sixth_is_clear)),
        }
    }

    /// The sum of the [`Block`]s that each ray meets until it ends. None if a ray is too long, or leaves the box.
    #[inline(always)]
    fn sum_blocks(&self, rays: [[Vec3; 2]; 4]) -> Option<[i32; 4]> {
        let splat = i32x4::splat;
        let strides = self.strides();
        let bits = FRACTION_BITS as i32;
        let fixed = |end: usize, axis: usize| {
            let part = f32x4::from(rays.map(|ray| ray[end][axis]))
                .fast_max((-MAX_COORDINATE).into())
                .fast_min(MAX_COORDINATE.into());
            (part * (1 << bits) as f32).floor().fast_trunc_int() - splat(self.min[axis] << bits)
        };
        // A mask is −1 where it holds, and so is what a shift by 31 makes of a negative number.
        let mut index = splat(0);
        let mut remaining = splat(-1);
        let mut out_of_range = splat(0);
        let [[face_x, x, step_x], [face_y, y, step_y], [face_z, z, step_z]] = [0, 1, 2].map(|axis| {
            let from = fixed(0, axis);
            let to = fixed(1, axis);
            let first: i32x4 = from >> bits;
            let last: i32x4 = to >> bits;
            let is_backward: i32x4 = (to - from) >> 31;
            let span = (last - first).abs();
            out_of_range |= first | last | (splat(self.size[axis] - 1) - first.max(last)) | (splat(MAX_SPAN) - span);
            index += first * splat(strides[axis]);
            remaining += span;
            let to_face = ((!(from ^ is_backward) & splat((1 << bits) - 1)) << 1) + splat(1);
            [to_face, (to - from).abs(), (splat(strides[axis]) ^ is_backward) - is_backward]
        });
        if out_of_range.any() {
            return None;
        }

        let mut xy: i32x4 = face_x * y - face_y * x;
        let mut xz: i32x4 = face_x * z - face_z * x;
        let mut yz: i32x4 = face_y * z - face_z * y;
        let [x, y, z] = [x, y, z].map(|extent| extent << (bits + 1));
        let cells = &self.cells[..];
        let mut sum = splat(0);
        loop {
            let is_active = remaining.simd_gt(splat(0)) & sum.simd_lt(splat(Block::Occluding as i32 - 1));
            if !is_active.any() {
                return Some(sum.to_array());
            }
            let x_leads: i32x4 = (xy & xz) >> 31;
            let y_leads: i32x4 = (!xy & yz) >> 31;
            let z_leads = !(x_leads | y_leads);
            xy += (y & x_leads) - (x & y_leads);
            xz += (z & x_leads) - (x & z_leads);
            yz += (z & y_leads) - (y & z_leads);
            index += ((step_x & x_leads) | (step_y & y_leads) | (step_z & z_leads)) & is_active;
            sum += i32x4::from(index.to_array().map(|index| cells[index as usize] as i32)) & is_active;
            remaining += is_active;
        }
    }
}

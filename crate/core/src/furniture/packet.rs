//! Four rays at once, one in each lane. They meet the same cells as [`Walk`](super::walk::Walk)s do.
//!
//! A walk's distances need 64 bits. Here each pair of axes has one error term instead, as in Bresenham's lines, whose
//! sign tells which of the two reaches its next face first. Those fit 32 bits.

use glam::Vec3;
use wide::{f32x4, i32x4};

use super::walk::{FRACTION_BITS, MAX_COORDINATE};
use super::{Block, MAX_SEE_THROUGH, Occluders};

/// In cells along one axis. Beyond it an error term would overflow.
const LONGEST: i32 = 254;

impl Occluders {
    /// What [`is_clear`](Self::is_clear) says of each pair of points, in about half the time if the rays are alike in
    /// length.
    #[inline]
    #[doc(hidden)]
    pub fn are_clear(&self, rays: [[Vec3; 2]; 4], sixth_is_clear: bool) -> [bool; 4] {
        let sixth = MAX_SEE_THROUGH as i32 + 1;
        match self.loads(rays) {
            Some(loads) => loads.map(|load| load < sixth || sixth_is_clear && load == sixth),
            None => rays.map(|[from, to]| self.is_clear(from, to, sixth_is_clear)),
        }
    }

    /// The sum of the [`Block`]s that each ray meets until it ends. None if a ray is too long, or leaves the box.
    #[inline(always)]
    fn loads(&self, rays: [[Vec3; 2]; 4]) -> Option<[i32; 4]> {
        let all = i32x4::splat;
        let strides = self.strides();
        let bits = FRACTION_BITS as i32;
        let fixed = |end: usize, axis: usize| {
            let part = f32x4::from(rays.map(|ray| ray[end][axis]))
                .fast_max((-MAX_COORDINATE).into())
                .fast_min(MAX_COORDINATE.into());
            (part * (1 << bits) as f32).floor().fast_trunc_int() - all(self.min[axis] << bits)
        };
        // A mask is −1 where it holds, and so is what a shift by 31 makes of a negative number.
        let mut index = all(0);
        let mut left = all(-1);
        let mut unfit = all(0);
        let [[face_x, x, step_x], [face_y, y, step_y], [face_z, z, step_z]] = [0, 1, 2].map(|axis| {
            let from = fixed(0, axis);
            let to = fixed(1, axis);
            let first: i32x4 = from >> bits;
            let last: i32x4 = to >> bits;
            let is_backward: i32x4 = (to - from) >> 31;
            let span = (last - first).abs();
            unfit |= first | last | (all(self.size[axis] - 1) - first.max(last)) | (all(LONGEST) - span);
            index += first * all(strides[axis]);
            left += span;
            let to_face = ((!(from ^ is_backward) & all((1 << bits) - 1)) << 1) + all(1);
            [to_face, (to - from).abs(), (all(strides[axis]) ^ is_backward) - is_backward]
        });
        if unfit.any() {
            return None;
        }

        let mut xy: i32x4 = face_x * y - face_y * x;
        let mut xz: i32x4 = face_x * z - face_z * x;
        let mut yz: i32x4 = face_y * z - face_z * y;
        let [x, y, z] = [x, y, z].map(|extent| extent << (bits + 1));
        let cells = &self.cells[..];
        let mut load = all(0);
        loop {
            let is_going = left.simd_gt(all(0)) & load.simd_lt(all(Block::Occluding as i32 - 1));
            if !is_going.any() {
                return Some(load.to_array());
            }
            let x_leads: i32x4 = (xy & xz) >> 31;
            let y_leads: i32x4 = (!xy & yz) >> 31;
            let z_leads = !(x_leads | y_leads);
            xy += (y & x_leads) - (x & y_leads);
            xz += (z & x_leads) - (x & z_leads);
            yz += (z & y_leads) - (y & z_leads);
            index += ((step_x & x_leads) | (step_y & y_leads) | (step_z & z_leads)) & is_going;
            load += i32x4::from(index.to_array().map(|index| cells[index as usize] as i32)) & is_going;
            left += is_going;
        }
    }
}

//! The cells that a segment passes through, after Amanatides and Woo, "A Fast Voxel Traversal Algorithm" (1987).
//!
//! It is done in integers, so that no rounding can lead a ray past the cell that it ends in. Each end is moved to the
//! middle of a 2048th of a block, and so never lies on a face. A ray that meets an edge or a corner exactly steps along
//! z, then y, then x, and so cannot slip between two blocks that touch only there.

use glam::{IVec3, Vec3, Vec3A};

pub(super) const FRACTION_BITS: u32 = 11;
/// The product of a segment's three extents must fit 64 bits, so one of over 256 blocks gives up some of its fraction.
const EXTENT_BITS: u32 = 19;
/// Ends that lie farther out are moved in to this.
const MAX_COORDINATE: f32 = 200_000.0;

#[derive(Clone, Debug)]
pub(super) struct VoxelWalk {
    first: IVec3,
    /// How many faces lie between the first cell and the last.
    steps: u32,
    /// The direction along each axis: 1 or −1.
    heading: IVec3,
    /// How far along the segment the next face of each axis is. The product of the extents stands for all the way.
    next: [u64; 3],
    /// The distance from one face to the next along each axis, in the same measure as `next`.
    stride: [u64; 3],
}

impl VoxelWalk {
    #[inline(always)]
    pub fn new(from: Vec3, to: Vec3) -> Self {
        let limit = Vec3A::splat(MAX_COORDINATE);
        let fixed =
            |end: Vec3| (Vec3A::from(end).clamp(-limit, limit) * (1 << FRACTION_BITS) as f32).floor().as_ivec3();
        let from = fixed(from);
        let to = fixed(to);
        let first = from >> FRACTION_BITS;
        let last = to >> FRACTION_BITS;
        let span = (last - first).abs();
        let bits = FRACTION_BITS.min(EXTENT_BITS - (u32::BITS - span.max_element().leading_zeros()));
        let from = from >> (FRACTION_BITS - bits);
        let to = to >> (FRACTION_BITS - bits);

        // These are in halves of the fraction. An axis with no extent is given one that is too short to reach a face.
        let cell = 2 << bits;
        let is_backward = to.cmplt(from);
        let extent = ((to - from).abs() * 2).max(IVec3::ONE).to_array().map(|part| part as u64);
        let within = (from & (cell / 2 - 1)) * 2 + 1;
        let to_face = IVec3::select(is_backward, within, cell - within);
        let others = [extent[1] * extent[2], extent[0] * extent[2], extent[0] * extent[1]];
        Self {
            first,
            steps: span.element_sum() as u32,
            heading: IVec3::select(is_backward, IVec3::NEG_ONE, IVec3::ONE),
            next: [0, 1, 2].map(|axis| to_face[axis] as u64 * others[axis]),
            stride: others.map(|product| cell as u64 * product),
        }
    }

    /// Crosses the next face, and returns the one of `choices` that goes with its axis. It has no branch, since which
    /// axis comes next cannot be predicted.
    #[inline(always)]
    fn step<T: Copy>(&mut self, choices: [T; 3]) -> T {
        use std::hint::select_unpredictable as select;
        let [x, y, z] = self.next;
        let [past_x, past_y, past_z] = [0, 1, 2].map(|axis| self.next[axis] + self.stride[axis]);
        let y_leads = y < z;
        let x_leads = x < select(y_leads, y, z);
        self.next = [
            select(x_leads, past_x, x),
            select(x_leads, y, select(y_leads, past_y, y)),
            select(x_leads, z, select(y_leads, z, past_z)),
        ];
        select(x_leads, choices[0], select(y_leads, choices[1], choices[2]))
    }

    /// The cells from the first to the last, both included.
    pub fn cells(mut self) -> impl Iterator<Item = IVec3> {
        let mut cell = self.first;
        let moves = IVec3::AXES.map(|axis| axis * self.heading);
        (0..=self.steps).map(move |_| {
            let next = cell + self.step(moves);
            std::mem::replace(&mut cell, next)
        })
    }

    /// The cells between the first and the last, both excluded.
    pub fn between(self) -> impl Iterator<Item = IVec3> {
        let steps = self.steps as usize;
        self.cells().take(steps).skip(1)
    }
}

//! What the server's rays know of the blocks.

use glam::{IVec3, Vec3};

use super::voxel_walk::VoxelWalk;

/// How many see-through blocks a ray passes.
pub(crate) const MAX_SEE_THROUGH: usize = 5;

/// What a block does to a ray.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Block {
    /// A ray passes it freely.
    #[default]
    Air,
    /// Glass, leaves, slabs and all else that is no full opaque cube. A ray passes five of these, and ends at the
    /// sixth.
    SeeThrough,
    /// A full opaque cube, which stops a ray.
    // Its value outweighs six see-through blocks, so that a ray need only add up what it meets.
    Occluding = MAX_SEE_THROUGH as isize + 2,
}

/// A box of blocks, at a byte each. All around it is air.
#[derive(Clone, Debug)]
pub struct Occluders {
    pub(super) min: IVec3,
    pub(super) size: IVec3,
    pub(super) cells: Vec<Block>,
}

/// All that one ray met.
#[derive(Clone, Debug, PartialEq)]
pub struct Trace {
    /// Whether the ray got to its target.
    pub is_clear: bool,
    /// The see-through blocks that it passed, in order.
    pub passed: Vec<IVec3>,
    /// The block that occludes, or the sixth see-through one.
    pub ended_at: Option<IVec3>,
}

impl Occluders {
    /// `size` cells of air from the cell `min` on. It must have fewer than 2³¹ of them.
    pub fn new(min: IVec3, size: IVec3) -> Self {
        let size = size.max(IVec3::ZERO);
        Self { min, size, cells: vec![Block::Air; size.element_product() as usize] }
    }

    /// A cell outside the box stays air.
    pub fn set(&mut self, cell: IVec3, block: Block) {
        if let Some(index) = self.index(cell) {
            self.cells[index] = block;
        }
    }

    /// The block that fills the space from `cell` to `cell + 1`.
    #[inline]
    pub fn get(&self, cell: IVec3) -> Block {
        self.index(cell).map_or(Block::Air, |index| self.cells[index])
    }

    /// Whether a ray gets from one point to another. The cells that the two lie in are ignored, and each is taken to a
    /// 2048th of a block. With `sixth_is_clear`, one that ends at a sixth see-through block counts as getting there.
    pub fn is_clear(&self, from: Vec3, to: Vec3, sixth_is_clear: bool) -> bool {
        let mut passed = 0;
        for cell in VoxelWalk::new(from, to).between() {
            match self.get(cell) {
                Block::Air => {}
                Block::Occluding => return false,
                Block::SeeThrough if passed == MAX_SEE_THROUGH => return sixth_is_clear,
                Block::SeeThrough => passed += 1,
            }
        }
        true
    }

    /// Casts a ray as [`is_clear`](Self::is_clear) does, and records the blocks that it meets.
    pub fn trace(&self, from: Vec3, to: Vec3, sixth_is_clear: bool) -> Trace {
        let mut passed = Vec::new();
        for cell in VoxelWalk::new(from, to).between() {
            match self.get(cell) {
                Block::Air => {}
                Block::SeeThrough if passed.len() < MAX_SEE_THROUGH => passed.push(cell),
                block => {
                    let is_clear = block == Block::SeeThrough && sixth_is_clear;
                    return Trace { is_clear, passed, ended_at: Some(cell) };
                }
            }
        }
        Trace { is_clear: true, passed, ended_at: None }
    }

    pub(super) fn strides(&self) -> IVec3 {
        IVec3::new(1, self.size.x * self.size.z, self.size.x)
    }

    #[inline]
    pub(super) fn index(&self, cell: IVec3) -> Option<usize> {
        let local = cell.wrapping_sub(self.min);
        local.as_uvec3().cmplt(self.size.as_uvec3()).all().then(|| local.dot(self.strides()) as usize)
    }
}

//! What an eye really sees among blocks, by their true shapes.

use glam::{Affine3A, IVec3, Vec3};

use super::voxel_walk::VoxelWalk;
use super::{Block, BlockKind, Blocks, Occluders};
use crate::geometry::{Aabb, Ray};

/// An eye sees through the gaps in this many blocks of leaves, and no more.
const MAX_LEAVES: usize = 3;

/// Where a ray hits a block.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BlockHit {
    /// The block's cell.
    pub cell: IVec3,
    /// The point on the block's shape.
    pub point: Vec3,
    /// The normal of the face that was hit.
    pub normal: IVec3,
}

/// The distance at which a ray enters a box, and the axis of that face. The distance is negative if the ray starts
/// inside.
pub fn ray_box_entry(ray: Ray, bounds: Aabb) -> Option<(f32, usize)> {
    let [low, high] = [bounds.min, bounds.max].map(|corner| (corner - ray.origin) / ray.direction);
    let near = low.min(high);
    let far = low.max(high).min_element();
    (near.max_element() <= far && far > 0.0).then(|| (near.max_element(), near.max_position()))
}

/// The faces of the cube from 0 to 1 once it is transformed, each as a corner and its two edges. Unless the transform
/// mirrors, their cross product points out.
pub fn cuboid_faces(cuboid: Affine3A) -> [[Vec3; 3]; 6] {
    std::array::from_fn(|face| {
        let [out, u, v] = [0, 1, 2].map(|offset| Vec3::from(cuboid.matrix3.col((face + offset) % 3)));
        let corner = Vec3::from(cuboid.translation);
        if face < 3 { [corner + out, u, v] } else { [corner, v, u] }
    })
}

impl BlockKind {
    fn ray_entry(&self, cell: IVec3, ray: Ray) -> Option<(f32, usize)> {
        let local = Ray { origin: ray.origin - cell.as_vec3(), ..ray };
        self.boxes.iter().filter_map(|&aabb| ray_box_entry(local, aabb)).min_by(|a, b| a.0.total_cmp(&b.0))
    }
}

impl Blocks {
    /// The first block below `ceiling` whose shape a ray meets from outside.
    pub fn pick(&self, ray: Ray, ceiling: i32) -> Option<BlockHit> {
        let bounds = self.bounds().grown(0.5);
        let start = ray_box_entry(ray, bounds)?.0.max(0.0);
        let cells = VoxelWalk::new(ray.at(start), ray.at(start + bounds.radius() * 2.0)).cells();
        cells.filter(|cell| cell.y < ceiling).find_map(|cell| {
            let (distance, axis) = self.at(cell).ray_entry(cell, ray).filter(|&(distance, _)| distance > 0.0)?;
            Some(BlockHit {
                cell,
                point: ray.at(distance),
                normal: IVec3::AXES[axis] * -ray.direction[axis].signum() as i32,
            })
        })
    }

    /// The first cell in which something opaque lies between two points. Glass hides nothing, however much of it there
    /// is.
    pub(super) fn first_blocker(&self, occluders: &Occluders, eye: Vec3, point: Vec3) -> Option<IVec3> {
        let ray = Ray { origin: eye, direction: point - eye };
        let mut leaves = 0;
        VoxelWalk::new(eye, point).cells().skip(1).find(|&cell| match occluders.get(cell) {
            Block::Air => false,
            Block::Occluding => true,
            Block::SeeThrough => {
                let kind = self.at(cell);
                if kind.name().ends_with("leaves") {
                    leaves += 1;
                }
                leaves > MAX_LEAVES
                    || kind.is_opaque && kind.ray_entry(cell, ray).is_some_and(|(distance, _)| distance < 1.0)
            }
        })
    }
}

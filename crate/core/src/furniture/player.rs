//! Where a player fits among blocks. The ground is solid at height 0, as the plain that a build stands on.

use glam::{IVec3, Vec2, Vec3};

use super::{Block, Blocks, cells_in, standing_box};
use crate::geometry::Aabb;

/// The height of a standing player, in blocks.
pub const PLAYER_HEIGHT: f32 = 1.8;
/// The height of a standing player's eye, in blocks.
pub const EYE_HEIGHT: f32 = 1.62;
const PLAYER_WIDTH: f32 = 0.6;

/// The box of a player at `foot`, slightly shrunk, so that touching a block is not overlapping it.
pub fn player_box(foot: Vec3) -> Aabb {
    standing_box(foot, Vec2::new(PLAYER_WIDTH, PLAYER_HEIGHT)).grown(-0.002)
}

impl Blocks {
    /// The solid boxes that overlap a space.
    pub fn solids_in(&self, space: Aabb) -> impl Iterator<Item = Aabb> {
        let [min, max] = [space.min, space.max + 1.0].map(|corner| corner.floor().as_ivec3().clamp(self.min, self.max));
        let boxes = cells_in(min, max).flat_map(|cell| {
            let kind = self.at(cell);
            let corner = cell.as_vec3();
            let solid = kind.boxes.iter().filter(|_| kind.is_solid);
            solid.map(move |aabb| Aabb { min: aabb.min + corner, max: aabb.max + corner })
        });
        boxes.filter(move |aabb| aabb.overlaps(space))
    }

    /// The middle of the top of a block, if a player can stand there.
    pub fn foothold(&self, cell: IVec3) -> Option<Vec3> {
        // Most blocks lie under a full one, which is the quicker test.
        let kind =
            Some(self.at(cell)).filter(|_| cell.y >= -1 && self.at(cell + IVec3::Y).to_rays != Block::Occluding)?;
        let tops = kind.boxes.iter().filter(|_| kind.is_solid).map(|aabb| aabb.max.y);
        let foot = cell.as_vec3() + Vec3::new(0.5, tops.chain((cell.y == -1).then_some(1.0)).reduce(f32::max)?, 0.5);
        self.solids_in(player_box(foot)).next().is_none().then_some(foot)
    }

    /// Every foothold on a block, and on the bare ground within the build.
    pub fn standing_places(&self) -> Vec<Vec3> {
        let ground = cells_in(self.min.with_y(-1), self.max.with_y(0));
        self.filled().map(|(cell, _)| cell).chain(ground).filter_map(|cell| self.foothold(cell)).collect()
    }
}

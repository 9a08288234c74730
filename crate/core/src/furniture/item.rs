use std::sync::Arc;

use glam::{Affine3A, Quat, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::geometry::Aabb;

/// A kind of furniture, with the default properties already applied.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Item {
    /// Whether it may be hidden. None leaves that to `force_culling`.
    pub cullable: Option<bool>,
    /// The width of the box that rays are cast at. At zero, the hitbox gives it.
    pub display_width: f32,
    /// The height of the box that rays are cast at. At zero, the hitbox gives it.
    pub display_height: f32,
    /// The view range that is restored when it is shown again.
    pub view_range: f32,
    /// The box around all its hitboxes, from the bottom centre of a piece at yaw 0. Empty if it has none.
    pub hitbox: Aabb,
}

/// One placed item.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Piece {
    /// Identifies the piece. No two pieces may have the same id.
    pub id: Arc<str>,
    /// An index into the list of items. A piece with none, or with one past the end, is invalid.
    pub item: Option<usize>,
    /// The position of its bottom centre.
    pub position: Vec3,
    /// Its yaw in degrees: 0 faces +z, and 90 faces −x.
    pub yaw: f32,
    /// Its world. It is checked only for players in the same one.
    pub world: u32,
}

impl Default for Item {
    fn default() -> Self {
        Self { cullable: None, display_width: 0.0, display_height: 0.0, view_range: 1.0, hitbox: Aabb::EMPTY }
    }
}

impl Item {
    /// The width and the height of its box at a yaw, before padding.
    pub fn size(&self, yaw: f32) -> Vec2 {
        let rotated = self.hitbox.transformed(Affine3A::from_quat(yaw_rotation(yaw))).size();
        // A quarter turn must not leave a block 0.9999999 wide, which an `ignore_width` of 1 would catch.
        let hitbox_size = (Vec2::new(rotated.x.max(rotated.z), rotated.y) * 1e4).round() / 1e4;
        let given = Vec2::new(self.display_width, self.display_height);
        Vec2::select(given.cmpgt(Vec2::ZERO), given, hitbox_size)
    }
}

impl Piece {
    /// A piece at yaw 0 in world 0.
    pub fn new(id: &str, item: usize, position: Vec3) -> Self {
        Self { id: id.into(), item: Some(item), position, yaw: 0.0, world: 0 }
    }

    /// From its item's space to the world.
    pub fn transform(&self) -> Affine3A {
        Affine3A::from_rotation_translation(yaw_rotation(self.yaw), self.position)
    }
}

/// The rotation for a Minecraft yaw in degrees, which runs clockwise from above.
pub fn yaw_rotation(yaw: f32) -> Quat {
    Quat::from_rotation_y(-yaw.to_radians())
}

/// The square box of a width and a height that stands on a point.
pub fn standing_box(foot: Vec3, size: Vec2) -> Aabb {
    let half = Vec3::new(size.x, 0.0, size.x) / 2.0;
    Aabb { min: foot - half, max: foot + half + Vec3::Y * size.y }
}

//! The floor plan. X runs east and Z south. Bounds meet in the middle of walls and floors, and each room owns its half.

use cullery_core::geometry::Aabb;
use glam::{Vec3, vec3};

/// Half a wall, or half a floor. Also the height of one course of stone, of which every height is a multiple.
pub const HALF: f32 = 0.3;
pub const UPSTAIRS: f32 = 4.2;
pub const YARD: &str = "yard";
pub const SHRINE: &str = "shrine";
pub const HALLWAY: &str = "hallway";

pub struct Chamber {
    pub name: &'static str,
    x: [f32; 2],
    z: [f32; 2],
    pub floor: f32,
    pub ceiling: f32,
}

const fn chamber(name: &'static str, x: [f32; 2], z: [f32; 2], floor: f32, height: f32) -> Chamber {
    Chamber { name, x, z, floor, ceiling: floor + height }
}

/// The hallway is built in bays, which the correct layout makes one room.
pub const CHAMBERS: [Chamber; 19] = [
    chamber("entrance", [0.0, 6.0], [-1.8, 6.0], 0.0, 3.6),
    chamber("hallway 1", [6.0, 10.0], [1.2, 4.8], 0.0, 3.6),
    chamber("hallway 2", [10.0, 14.0], [1.2, 4.8], 0.0, 3.6),
    chamber("hallway 3", [14.0, 18.0], [1.2, 4.8], 0.0, 3.6),
    chamber("hallway 4", [18.0, 22.0], [1.2, 4.8], 0.0, 3.6),
    chamber("hallway 5", [22.0, 26.0], [1.2, 4.8], 0.0, 3.6),
    chamber("hallway 6", [26.0, 30.0], [1.2, 4.8], 0.0, 3.6),
    chamber("guardroom", [6.0, 14.0], [-5.8, 1.2], 0.0, 3.6),
    chamber("armoury", [14.0, 22.0], [-5.8, 1.2], 0.0, 3.6),
    chamber("library", [22.0, 30.0], [-5.8, 1.2], 0.0, 3.6),
    chamber("kitchen", [6.0, 14.0], [4.8, 11.8], 0.0, 3.6),
    chamber("store", [14.0, 22.0], [4.8, 11.8], 0.0, 3.6),
    chamber("stairs", [22.0, 30.0], [4.8, 11.8], 0.0, 7.8),
    chamber("great hall", [30.0, 42.0], [-3.0, 9.0], 0.0, 7.8),
    chamber(SHRINE, [42.0, 45.0], [0.9, 5.1], 0.0, 4.8),
    chamber("crypt", [30.0, 42.0], [9.0, 16.0], 0.0, 3.6),
    chamber("gallery", [22.0, 30.0], [1.2, 4.8], UPSTAIRS, 3.6),
    chamber("bedchamber", [22.0, 30.0], [-5.8, 1.2], UPSTAIRS, 3.6),
    chamber(YARD, [-8.0, 0.0], [-4.3, 3.7], 0.0, 4.8),
];

pub struct Doorway {
    pub between: [&'static str; 2],
    /// The middle of its sill.
    foot: Vec3,
    /// Its extent, which is zero along the way through.
    pub size: Vec3,
}

const fn eastward(between: [&'static str; 2], foot: Vec3, width: f32, height: f32) -> Doorway {
    Doorway { between, foot, size: vec3(0.0, height, width) }
}

const fn southward(between: [&'static str; 2], foot: Vec3, width: f32) -> Doorway {
    Doorway { between, foot, size: vec3(width, 2.4, 0.0) }
}

pub const DOORWAYS: [Doorway; 20] = [
    eastward(["entrance", YARD], vec3(0.0, 0.0, -0.3), 1.8, 2.7),
    eastward(["entrance", "hallway 1"], vec3(6.0, 0.0, 3.0), 2.0, 2.7),
    eastward(["hallway 1", "hallway 2"], vec3(10.0, 0.0, 3.0), 2.6, 3.0),
    eastward(["hallway 2", "hallway 3"], vec3(14.0, 0.0, 3.0), 2.6, 3.0),
    eastward(["hallway 3", "hallway 4"], vec3(18.0, 0.0, 3.0), 2.6, 3.0),
    eastward(["hallway 4", "hallway 5"], vec3(22.0, 0.0, 3.0), 2.6, 3.0),
    eastward(["hallway 5", "hallway 6"], vec3(26.0, 0.0, 3.0), 2.6, 3.0),
    eastward(["hallway 6", "great hall"], vec3(30.0, 0.0, 3.0), 2.2, 3.0),
    southward(["hallway 1", "guardroom"], vec3(8.0, 0.0, 1.2), 1.4),
    eastward(["armoury", "library"], vec3(22.0, 0.0, -0.6), 1.4, 2.4),
    southward(["hallway 6", "library"], vec3(28.0, 0.0, 1.2), 1.4),
    southward(["hallway 2", "kitchen"], vec3(12.0, 0.0, 4.8), 1.4),
    southward(["hallway 5", "stairs"], vec3(23.6, 0.0, 4.8), 1.4),
    eastward(["guardroom", "armoury"], vec3(14.0, 0.0, -1.2), 1.4, 2.4),
    eastward(["kitchen", "store"], vec3(14.0, 0.0, 10.0), 1.4, 2.4),
    southward(["great hall", "crypt"], vec3(32.5, 0.0, 9.0), 1.8),
    eastward(["great hall", SHRINE], vec3(42.0, 0.0, 3.0), 3.0, 4.2),
    southward(["stairs", "gallery"], vec3(28.6, UPSTAIRS, 4.8), 1.4),
    southward(["gallery", "bedchamber"], vec3(24.0, UPSTAIRS, 1.2), 1.4),
    eastward(["gallery", "great hall"], vec3(30.0, UPSTAIRS, 3.0), 2.6, 2.7),
];

impl Chamber {
    pub fn bounds(&self) -> Aabb {
        Aabb {
            min: vec3(self.x[0], self.floor - HALF, self.z[0]),
            max: vec3(self.x[1], self.ceiling + HALF, self.z[1]),
        }
    }
}

impl Doorway {
    pub fn bounds(&self) -> Aabb {
        let min = self.foot - self.size.with_y(0.0) / 2.0;
        Aabb { min, max: min + self.size }
    }
}

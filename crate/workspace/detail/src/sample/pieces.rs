//! What buildings are made of. A wall stands on the origin, with its outer side toward +Z.

use cullery_rooms::sample::carving::{Finish, Object};
use cullery_rooms::sample::furniture::{DARK_OAK, IRON, OAK};
use glam::{Affine3A, Vec2, Vec3, vec2, vec3};

use super::builder::BuildFn;
use super::masonry::Masonry;

/// The width and the height of a wall, and half the depth of a house.
pub const BAY: f32 = 3.2;
pub const THICK: f32 = 0.3;
pub const DOOR: Vec2 = vec2(1.3, 2.3);
pub const RIDGE: f32 = 2.9;
pub const RAMPART_LENGTH: f32 = 8.0;
pub const TOWER_HEIGHT: f32 = 10.0;

const PLASTER: Masonry = Masonry { color: vec3(0.72, 0.64, 0.5), size: vec2(0.8, 0.4), bump: 0.015, variety: 0.04 };
const RUBBLE: Masonry = Masonry { color: vec3(0.38, 0.34, 0.28), size: vec2(0.7, 0.32), bump: 0.03, variety: 0.2 };
const ASHLAR: Masonry = Masonry { color: vec3(0.36, 0.345, 0.32), size: vec2(1.1, 0.5), bump: 0.05, variety: 0.17 };
const TILES: Masonry = Masonry { color: vec3(0.4, 0.12, 0.055), size: vec2(0.5, 0.3), bump: 0.04, variety: 0.2 };
const SLATES: Masonry = Masonry { color: vec3(0.1, 0.125, 0.17), ..TILES };
const THATCH: Masonry = Masonry { color: vec3(0.4, 0.28, 0.1), size: vec2(0.4, 0.5), bump: 0.06, variety: 0.13 };
const PLANKS: Masonry = Masonry { color: vec3(0.3, 0.19, 0.1), size: vec2(1.6, 0.27), bump: 0.003, variety: 0.16 };
const GLASS: Vec3 = vec3(0.03, 0.05, 0.08);
const SHUTTER: Vec3 = vec3(0.07, 0.17, 0.16);

pub type Model = (&'static str, BuildFn);

/// A wall, a wall with a door, and a gable.
pub const TIMBER: [Model; 3] = [
    ("Wall_Timber", |object| wall(object, PLASTER)),
    ("Wall_Timber_Door", |object| doorway(object, PLASTER)),
    ("Wall_Timber_Gable", |object| gable(object, PLASTER)),
];
pub const STONE: [Model; 3] = [
    ("Wall_Stone", |object| wall(object, RUBBLE)),
    ("Wall_Stone_Door", |object| doorway(object, RUBBLE)),
    ("Wall_Stone_Gable", |object| gable(object, RUBBLE)),
];
pub const ROOFS: [Model; 3] = [
    ("Roof_Tile", |object| roof(object, TILES)),
    ("Roof_Slate", |object| roof(object, SLATES)),
    ("Roof_Thatch", |object| roof(object, THATCH)),
];
pub const FLOOR: Model = ("Floor", |object| PLANKS.build(object, [-BAY / 2.0, -0.1, -BAY], [BAY / 2.0, 0.06, BAY]));
pub const CHIMNEY: Model = ("Chimney", |object| {
    Masonry { size: vec2(0.4, 0.25), ..RUBBLE }.build(object, [-0.35, 0.0, -0.35], [0.35, 2.0, 0.35]);
    object.block([0.0, 2.0, 0.0], [0.85, 0.12, 0.85], IRON * 1.5);
});
pub const RAMPART: Model = ("Rampart", |object| battlement(object, 0.0, 5.0));
pub const GATE: Model = ("Gate", gate);
pub const TOWER: Model = ("Wall_Tower", |object| {
    ASHLAR.turn(
        object,
        32,
        &[
            [3.3, -0.5],
            [2.9, 2.0],
            [2.8, TOWER_HEIGHT - 2.0],
            [3.3, TOWER_HEIGHT - 1.4],
            [3.3, TOWER_HEIGHT],
            [0.0, TOWER_HEIGHT],
        ],
    );
    for quarter in 0..4 {
        object.frame = Affine3A::from_rotation_y(quarter as f32 * std::f32::consts::FRAC_PI_2);
        object.block([0.0, 5.8, 2.8], [0.25, 1.2, 0.25], GLASS);
    }
});
pub const SPIRE: Model = ("Roof_Tower", |object| {
    Masonry { size: vec2(0.6, 0.35), ..SLATES }.turn(object, 32, &[[3.2, 0.0], [3.75, 0.0], [2.3, 1.7], [0.0, 5.8]])
});

fn wall(object: &mut Object, masonry: Masonry) {
    masonry.build(object, [-BAY / 2.0, 0.0, -THICK], [BAY / 2.0, BAY, 0.0]);
    object.block([0.0, 1.15, -THICK / 2.0], [1.0, 1.15, THICK + 0.1], DARK_OAK);
    for (x, y) in [(-0.22, 1.23), (0.22, 1.23), (-0.22, 1.75), (0.22, 1.75)] {
        object.block([x, y, -THICK / 2.0], [0.38, 0.46, THICK + 0.12], GLASS);
    }
    for x in [-0.73, 0.73] {
        object.block([x, 1.17, 0.04], [0.42, 1.1, 0.06], SHUTTER);
    }
    frame(object, masonry);
}

fn doorway(object: &mut Object, masonry: Masonry) {
    let half = BAY / 2.0;
    let jamb = DOOR.x / 2.0;
    masonry.build(object, [-half, 0.0, -THICK], [-jamb, BAY, 0.0]);
    masonry.build(object, [jamb, 0.0, -THICK], [half, BAY, 0.0]);
    masonry.build(object, [-jamb, DOOR.y, -THICK], [jamb, BAY, 0.0]);
    for x in [-jamb, jamb] {
        object.block([x, 0.0, -THICK / 2.0], [0.16, DOOR.y, THICK + 0.12], OAK);
    }
    object.block([0.0, DOOR.y - 0.04, -THICK / 2.0], [DOOR.x + 0.4, 0.2, THICK + 0.14], OAK);
    frame(object, masonry);
}

/// The timbers of a plastered wall.
fn frame(object: &mut Object, masonry: Masonry) {
    if masonry.color == PLASTER.color {
        for side in [-1.0, 1.0] {
            object.block([side * (BAY / 2.0 - 0.07), 0.0, -THICK / 2.0], [0.2, BAY, THICK + 0.08], DARK_OAK);
        }
        for y in [2.55, BAY - 0.2] {
            object.block([0.0, y, -THICK / 2.0], [BAY, 0.17, THICK + 0.06], DARK_OAK);
        }
        for x in [-0.55, 0.55] {
            object.block([x, 2.6, 0.0], [0.12, 0.45, 0.05], DARK_OAK);
        }
    }
}

/// A gable that is two bays wide.
fn gable(object: &mut Object, masonry: Masonry) {
    masonry.build(object, [-BAY, 0.0, -THICK], [BAY, RIDGE, 0.0]);
    for corner in object.faces.iter_mut().flat_map(|face| &mut face.corners) {
        corner.x *= 1.0 - corner.y / RIDGE;
    }
    object.block([0.0, 0.7, 0.0], [0.6, 0.8, 0.14], GLASS);
    object.block([0.0, 0.6, 0.0], [0.8, 0.1, 0.2], DARK_OAK);
}

/// One bay of one slope, with the ridge over the origin and the eaves toward +Z.
fn roof(object: &mut Object, masonry: Masonry) {
    let eave = vec3(0.0, -0.35, BAY + 0.55);
    let half = Vec3::X * (BAY / 2.0 + 0.25);
    let rise = Vec3::Y * (RIDGE + 0.15) - eave;
    let under = Vec3::NEG_Y * 0.14;
    masonry.lay(object, eave - half, [half * 2.0, rise]);
    Masonry { size: vec2(1.8, 0.8), ..PLANKS }.lay(object, eave + half + under, [half * -2.0, rise]);
    let edge = [eave + rise - half, eave - half, eave + half, eave + rise + half];
    for ends in edge.windows(2) {
        object.face([ends[0] + under, ends[1] + under, ends[1], ends[0]], Finish::Matt(DARK_OAK));
    }
    object.block([0.0, RIDGE + 0.05, 0.04], [half.x * 2.0, 0.2, 0.2], masonry.color * 0.7);
}

/// A length of the town's wall between two heights, with its merlons.
fn battlement(object: &mut Object, from: f32, to: f32) {
    let half = RAMPART_LENGTH / 2.0;
    ASHLAR.build(object, [-half, from, -0.9], [half, to, 0.9]);
    for x in (0..4).map(|merlon| merlon as f32 * 2.0 - half + 0.4) {
        ASHLAR.build(object, [x, to, 0.35], [x + 1.2, to + 1.0, 0.9]);
    }
}

fn gate(object: &mut Object) {
    battlement(object, 4.2, 7.0);
    for x in [-4.0, 2.0] {
        ASHLAR.build(object, [x, 0.0, -0.9], [x + 2.0, 4.2, 0.9]);
    }
    for bar in 0..9 {
        object.block([bar as f32 * 0.45 - 1.8, 2.7, 0.3], [0.1, 1.5, 0.1], IRON);
    }
    for y in [3.1, 3.7] {
        object.block([0.0, y, 0.3], [4.0, 0.1, 0.12], IRON);
    }
}

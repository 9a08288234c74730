//! Each piece stands on the origin and faces +Z. One that hangs has the wall at Z = 0.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Affine3A, Quat, Vec3, vec2, vec3};

use super::carving::Finish::{Matt, Plain};
use super::carving::{Object, luck};
use super::masonry::STONE;
use super::plan::UPSTAIRS;

pub const OAK: Vec3 = vec3(0.36, 0.2, 0.09);
pub const DARK_OAK: Vec3 = vec3(0.18, 0.1, 0.05);
pub const IRON: Vec3 = vec3(0.09, 0.09, 0.1);
pub const STEEL: Vec3 = vec3(0.55, 0.58, 0.63);
pub const GOLD: Vec3 = vec3(0.9, 0.6, 0.12);
pub const RED: Vec3 = vec3(0.45, 0.04, 0.04);
pub const BLUE: Vec3 = vec3(0.05, 0.13, 0.42);
pub const LINEN: Vec3 = vec3(0.75, 0.68, 0.55);
const MARBLE: Vec3 = vec3(0.62, 0.62, 0.6);
pub const FIRELIGHT: Vec3 = vec3(1.0, 0.64, 0.33);
const SPIRITLIGHT: Vec3 = vec3(0.3, 0.8, 1.0);

pub fn flame(object: &mut Object, foot: [f32; 3], size: f32, color: Vec3) {
    let profile = [[0.3, 0.0], [0.42, 0.35], [0.2, 0.85], [0.0, 1.4]].map(|point| point.map(|part| part * size));
    object.lathe(foot, 5, &profile[..2], Plain(color.powf(0.5) * vec3(1.0, 1.0, color.z)));
    object.lathe(foot, 5, &profile[1..], Plain(color * color.powf(0.6)));
}

fn legs(object: &mut Object, [x, z]: [f32; 2], height: f32) {
    for (x, z) in [(x, z), (-x, z), (x, -z), (-x, -z)] {
        object.block([x, 0.0, z], [0.09, height, 0.09], DARK_OAK);
    }
}

pub fn torch(object: &mut Object) {
    object.block([0.0, 1.95, 0.08], [0.07, 0.07, 0.16], IRON);
    object.lathe(
        [0.0, 1.8, 0.16],
        6,
        &[[0.0, 0.0], [0.025, 0.0], [0.035, 0.35], [0.07, 0.42], [0.0, 0.42]],
        Matt(DARK_OAK),
    );
    flame(object, [0.0, 2.22, 0.16], 0.17, FIRELIGHT);
    object.lamp(vec3(0.0, 2.5, 0.6), FIRELIGHT * 2.4);
}

fn fire_bowl(object: &mut Object, color: Vec3) {
    object.lathe([0.0; 3], 8, &[[0.28, 0.0], [0.08, 0.15], [0.07, 0.7], [0.38, 0.95], [0.0, 0.92]], Matt(IRON * 1.6));
    flame(object, [0.0, 0.93, 0.0], 0.42, color);
    object.lamp(vec3(0.0, 1.75, 0.0), color * 4.5);
}

pub fn brazier(object: &mut Object) {
    fire_bowl(object, FIRELIGHT);
}

pub fn cold_fire(object: &mut Object) {
    fire_bowl(object, SPIRITLIGHT);
}

pub fn chandelier(object: &mut Object) {
    object.lathe([0.0, 5.0, 0.0], 12, &[[1.1, 0.0], [1.2, 0.0], [1.2, 0.1], [1.1, 0.1], [1.1, 0.0]], Matt(IRON));
    object.block([0.0, 5.0, 0.0], [0.05, 2.8, 0.05], IRON);
    object.block([0.0, 5.0, 0.0], [2.3, 0.05, 0.05], IRON);
    for candle in 0..8 {
        let at = Quat::from_rotation_y(TAU * candle as f32 / 8.0) * vec3(1.15, 5.1, 0.0);
        object.block(at.into(), [0.06, 0.2, 0.06], LINEN);
        flame(object, (at + Vec3::Y * 0.2).into(), 0.11, FIRELIGHT);
    }
    object.lamp(vec3(0.0, 4.6, 0.0), FIRELIGHT * 11.0);
}

pub fn hearth(object: &mut Object) {
    for x in [-0.9, 0.9] {
        object.block([x, 0.0, 0.35], [0.3, 1.3, 0.7], STONE);
    }
    object.block([0.0, 1.3, 0.4], [2.3, 0.25, 0.8], STONE);
    object.block([0.0, 1.55, 0.25], [1.5, 2.05, 0.5], STONE);
    object.block([0.0, 0.0, 0.3], [1.0, 0.14, 0.3], DARK_OAK);
    for (x, size) in [(-0.25, 0.35), (0.0, 0.52), (0.28, 0.3)] {
        flame(object, [x, 0.14, 0.3], size, FIRELIGHT);
    }
    object.lamp(vec3(0.0, 0.8, 1.0), FIRELIGHT * 3.5);
}

pub fn barrel(object: &mut Object) {
    object.lathe(
        [0.0; 3],
        10,
        &[[0.3, 0.0], [0.38, 0.3], [0.38, 0.62], [0.3, 0.92], [0.27, 0.92], [0.27, 0.89], [0.0, 0.89]],
        Matt(OAK),
    );
    for height in [0.27, 0.6] {
        object.lathe([0.0, height, 0.0], 10, &[[0.387, 0.0], [0.387, 0.05]], Matt(IRON));
    }
}

pub fn crates(object: &mut Object) {
    for (foot, side) in [([-0.45, 0.0, 0.0], 0.85), ([0.42, 0.0, 0.05], 0.7), ([-0.35, 0.85, 0.0], 0.6)] {
        object.block(foot, [side - 0.04, side - 0.01, side - 0.04], OAK * 1.3);
        for height in [0.0, side - 0.1] {
            object.block([foot[0], foot[1] + height, foot[2]], [side, 0.08, side], DARK_OAK * 1.4);
        }
    }
}

pub fn chest(object: &mut Object) {
    object.block([0.0; 3], [1.0, 0.55, 0.55], OAK * 0.8);
    for x in [-0.32, 0.32] {
        object.block([x, 0.0, 0.0], [0.07, 0.565, 0.57], IRON);
    }
    object.block([0.0, 0.3, 0.28], [0.1, 0.13, 0.03], GOLD);
}

pub fn table(object: &mut Object) {
    legs(object, [1.05, 0.35], 0.72);
    object.block([0.0, 0.72, 0.0], [2.4, 0.07, 0.95], OAK);
    for z in [-0.78, 0.78] {
        object.block([0.0, 0.38, z], [2.2, 0.06, 0.3], OAK);
        for x in [-0.9, 0.9] {
            object.block([x, 0.0, z], [0.08, 0.38, 0.26], DARK_OAK);
        }
    }
    for (x, z) in [(-0.7, 0.22), (0.1, -0.24), (0.75, 0.2)] {
        object.lathe([x, 0.79, z], 8, &[[0.09, 0.0], [0.14, 0.04], [0.0, 0.02]], Matt(STEEL));
        object.lathe([x + 0.25, 0.79, z], 6, &[[0.04, 0.0], [0.05, 0.12], [0.0, 0.1]], Matt(GOLD));
    }
}

pub fn bed(object: &mut Object) {
    legs(object, [0.5, 1.0], 0.6);
    object.block([0.0, 0.22, 0.0], [1.05, 0.22, 2.0], LINEN);
    object.block([0.0, 0.2, 0.3], [1.09, 0.28, 1.35], BLUE);
    object.block([0.0, 0.44, -0.72], [0.65, 0.1, 0.35], LINEN * 1.1);
    object.block([0.0, 0.3, -1.0], [1.05, 0.65, 0.06], OAK);
}

pub fn bookcase(object: &mut Object) {
    object.block([0.0, 0.0, 0.03], [1.8, 2.3, 0.04], DARK_OAK);
    for x in [-0.9, 0.9] {
        object.block([x, 0.0, 0.2], [0.06, 2.3, 0.38], OAK);
    }
    for height in (0..5).map(|shelf| 0.05 + shelf as f32 * 0.55) {
        object.block([0.0, height, 0.2], [1.8, 0.05, 0.36], OAK);
        for book in (0..9).filter(|_| height < 2.0) {
            let random = luck(book as f32 * 3.1 + height * 17.0 + object.frame.translation.element_sum());
            let color = [RED, BLUE, vec3(0.08, 0.26, 0.1), LINEN * 0.7, OAK][(random.y * 5.0) as usize];
            object.block(
                [book as f32 * 0.185 - 0.74, height + 0.05, 0.22],
                [0.16, 0.27 + random.x * 0.16, 0.26],
                color,
            );
        }
    }
}

pub fn rack(object: &mut Object) {
    for height in [0.25, 1.25] {
        object.block([0.0, height, 0.08], [1.7, 0.08, 0.14], OAK);
    }
    for x in [-0.6, -0.2, 0.2, 0.6] {
        object.block([x, 0.0, 0.18], [0.04, 1.85, 0.04], OAK * 1.3);
        object.lathe([x, 1.85, 0.18], 4, &[[0.02, 0.0], [0.07, 0.1], [0.0, 0.4]], Matt(STEEL));
    }
}

fn figure(object: &mut Object, base: f32, scale: f32, color: Vec3) {
    let body = [[0.3, 0.0], [0.17, 0.9], [0.27, 1.35], [0.07, 1.47], [0.13, 1.55], [0.12, 1.7], [0.0, 1.78]];
    object.lathe([0.0, base, 0.0], 8, &body.map(|point| point.map(|part| part * scale)), Matt(color));
    object.block([0.0, base + 0.2 * scale, 0.3 * scale], [0.06 * scale, scale, 0.03], color);
    object.block([0.0, base + scale, 0.27 * scale], [0.36 * scale, 0.06 * scale, 0.12 * scale], color);
}

pub fn armour(object: &mut Object) {
    object.block([0.0; 3], [0.7, 0.12, 0.7], DARK_OAK);
    figure(object, 0.12, 1.0, STEEL);
}

pub fn statue(object: &mut Object) {
    object.block([0.0; 3], [1.3, 0.7, 1.3], MARBLE);
    figure(object, 0.7, 1.6, GOLD);
    object.lamp(vec3(0.6, 3.2, 1.3), Vec3::splat(3.0));
}

pub fn throne(object: &mut Object) {
    object.block([0.0; 3], [2.4, 0.2, 2.0], STONE);
    object.block([0.0, 0.2, 0.0], [0.8, 0.5, 0.7], RED);
    object.block([0.0, 0.2, -0.4], [0.9, 1.9, 0.14], GOLD * 0.7);
    for x in [-0.46, 0.46] {
        object.block([x, 0.2, 0.0], [0.12, 0.75, 0.72], GOLD * 0.7);
    }
}

pub fn banner(object: &mut Object) {
    object.block([0.0, 3.1, 0.05], [1.1, 0.05, 0.08], DARK_OAK);
    object.tile(vec3(-0.45, 1.2, 0.05), [Vec3::X * 0.9, Vec3::Y * 1.9], vec2(0.9, 0.4), 0.0, RED);
    object.face([[0.0, 1.9], [0.25, 2.3], [0.0, 2.7], [-0.25, 2.3]].map(|[x, y]| vec3(x, y, 0.06)), Matt(GOLD));
}

pub fn rug(object: &mut Object) {
    object.tile(vec3(-1.7, 0.008, 0.85), [Vec3::X * 3.4, Vec3::NEG_Z * 1.7], vec2(0.6, 0.45), 0.0, GOLD * 0.45);
    object.tile(vec3(-1.6, 0.014, 0.75), [Vec3::X * 3.2, Vec3::NEG_Z * 1.5], vec2(0.6, 0.5), 0.0, RED * 0.8);
    object.pivot = Some(object.frame.transform_point3(Vec3::Y * 0.3));
}

pub fn coins(object: &mut Object) {
    for (x, z, height) in [(0.0, 0.0, 0.09), (0.17, 0.06, 0.05), (-0.1, 0.16, 0.03)] {
        object.lathe([x, 0.0, z], 8, &[[0.08, 0.0], [0.08, height], [0.0, height]], Matt(GOLD));
    }
}

pub fn pillar(object: &mut Object) {
    let shaft = (0..=9).map(|ring| [0.4, 0.5 + ring as f32 * 0.75]);
    let profile: Vec<_> = [[0.6, 0.0], [0.6, 0.35]].into_iter().chain(shaft).chain([[0.65, 7.8]]).collect();
    object.lathe([0.0; 3], 10, &profile, Matt(STONE * 1.1));
    // A lid in each drum, for a view that cuts through it.
    for &[radius, height] in &profile[2..12] {
        object.lathe([0.0, height, 0.0], 10, &[[radius, 0.0], [0.0, 0.0]], Plain(STONE / 5.0));
    }
}

/// Its pivot is at its base, as a standing one has it.
pub fn fallen_column(object: &mut Object) {
    object.frame *= Affine3A::from_translation(Vec3::Y * 0.42) * Affine3A::from_rotation_x(FRAC_PI_2);
    object.pivot = Some(object.frame.translation.into());
    object.lathe(
        [0.0; 3],
        10,
        &[[0.0, 0.0], [0.42, 0.0], [0.4, 1.2], [0.38, 2.4], [0.36, 3.4], [0.0, 3.6]],
        Matt(MARBLE),
    );
}

pub fn tomb(object: &mut Object) {
    object.block([0.0; 3], [1.0, 0.75, 2.2], STONE);
    object.block([0.0, 0.75, 0.0], [1.14, 0.14, 2.34], MARBLE);
    object.block([0.0, 0.89, 0.0], [0.12, 0.04, 1.5], MARBLE * 0.7);
    object.block([0.0, 0.89, -0.35], [0.6, 0.035, 0.12], MARBLE * 0.7);
}

/// It is raised, so that a player passes under it.
pub fn portcullis(object: &mut Object) {
    for bar in 0..7 {
        object.block([bar as f32 * 0.26 - 0.78, 1.88, 0.0], [0.05, 0.52, 0.16], STEEL * 0.5);
    }
    object.block([0.0, 2.12, 0.0], [1.8, 0.06, 0.18], STEEL * 0.5);
}

pub fn railing(object: &mut Object) {
    for post in 0..9 {
        object.block([post as f32 * 0.3 - 1.2, 0.0, 0.0], [0.08, 1.0, 0.08], OAK);
    }
    object.block([0.0, 1.0, 0.0], [2.6, 0.08, 0.14], DARK_OAK);
}

/// Two flights around a landing. The first rises toward +Z, and the second comes back five metres along +X.
pub fn staircase(object: &mut Object) {
    const STEPS: usize = 10;
    let rise = UPSTAIRS / (STEPS * 2) as f32;
    let going = 0.3;
    for (step, shade) in (0..STEPS).map(|step| (step as f32, STONE * (0.9 + 0.15 * (step % 2) as f32))) {
        object.block([0.0, 0.0, (step + 0.5) * going], [2.6, (step + 1.0) * rise, going], shade);
        object.block([5.0, 0.0, 3.0 - (step + 0.5) * going], [2.2, (step + 11.0) * rise, going], shade);
    }
    for part in 0..8 {
        object.block([(part as f32 + 0.5) * 0.925 - 1.3, 0.0, 3.85], [0.925, UPSTAIRS / 2.0, 1.7], STONE);
    }
    object.block([5.0, 0.0, -0.85], [2.2, UPSTAIRS, 1.7], STONE);
}

pub fn tree(object: &mut Object) {
    object.lathe([0.0; 3], 6, &[[0.2, 0.0], [0.12, 1.2]], Matt(DARK_OAK));
    for (height, radius) in [(0.9, 1.05), (1.7, 0.85), (2.5, 0.6)] {
        object.lathe([0.0, height, 0.0], 8, &[[0.0, 0.1], [radius, 0.0], [0.0, 1.4]], Matt(vec3(0.05, 0.2, 0.08)));
    }
}

pub fn well(object: &mut Object) {
    object.lathe([0.0; 3], 10, &[[0.75, 0.0], [0.75, 0.8], [0.55, 0.8], [0.55, 0.5]], Matt(STONE));
    object.lathe([0.0; 3], 10, &[[0.55, 0.5], [0.0, 0.5]], Matt(BLUE));
    for x in [-0.65, 0.65] {
        object.block([x, 0.8, 0.0], [0.1, 1.2, 0.1], OAK);
    }
    object.lathe([0.0, 2.0, 0.0], 4, &[[0.0, 0.0], [1.2, 0.0], [0.0, 0.6]], Matt(RED * 0.7));
}

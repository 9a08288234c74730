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

pub fn flame(it: &mut Object, foot: [f32; 3], size: f32, color: Vec3) {
    let profile = [[0.3, 0.0], [0.42, 0.35], [0.2, 0.85], [0.0, 1.4]].map(|point| point.map(|part| part * size));
    it.lathe(foot, 5, &profile[..2], Plain(color.powf(0.5) * vec3(1.0, 1.0, color.z)));
    it.lathe(foot, 5, &profile[1..], Plain(color * color.powf(0.6)));
}

fn legs(it: &mut Object, [x, z]: [f32; 2], height: f32) {
    for (x, z) in [(x, z), (-x, z), (x, -z), (-x, -z)] {
        it.block([x, 0.0, z], [0.09, height, 0.09], DARK_OAK);
    }
}

pub fn torch(it: &mut Object) {
    it.block([0.0, 1.95, 0.08], [0.07, 0.07, 0.16], IRON);
    it.lathe(
        [0.0, 1.8, 0.16],
        6,
        &[[0.0, 0.0], [0.025, 0.0], [0.035, 0.35], [0.07, 0.42], [0.0, 0.42]],
        Matt(DARK_OAK),
    );
    flame(it, [0.0, 2.22, 0.16], 0.17, FIRELIGHT);
    it.lamp(vec3(0.0, 2.5, 0.6), FIRELIGHT * 2.4);
}

fn fire_bowl(it: &mut Object, color: Vec3) {
    it.lathe([0.0; 3], 8, &[[0.28, 0.0], [0.08, 0.15], [0.07, 0.7], [0.38, 0.95], [0.0, 0.92]], Matt(IRON * 1.6));
    flame(it, [0.0, 0.93, 0.0], 0.42, color);
    it.lamp(vec3(0.0, 1.75, 0.0), color * 4.5);
}

pub fn brazier(it: &mut Object) {
    fire_bowl(it, FIRELIGHT);
}

pub fn cold_fire(it: &mut Object) {
    fire_bowl(it, SPIRITLIGHT);
}

pub fn chandelier(it: &mut Object) {
    it.lathe([0.0, 5.0, 0.0], 12, &[[1.1, 0.0], [1.2, 0.0], [1.2, 0.1], [1.1, 0.1], [1.1, 0.0]], Matt(IRON));
    it.block([0.0, 5.0, 0.0], [0.05, 2.8, 0.05], IRON);
    it.block([0.0, 5.0, 0.0], [2.3, 0.05, 0.05], IRON);
    for candle in 0..8 {
        let at = Quat::from_rotation_y(TAU * candle as f32 / 8.0) * vec3(1.15, 5.1, 0.0);
        it.block(at.into(), [0.06, 0.2, 0.06], LINEN);
        flame(it, (at + Vec3::Y * 0.2).into(), 0.11, FIRELIGHT);
    }
    it.lamp(vec3(0.0, 4.6, 0.0), FIRELIGHT * 11.0);
}

pub fn hearth(it: &mut Object) {
    for x in [-0.9, 0.9] {
        it.block([x, 0.0, 0.35], [0.3, 1.3, 0.7], STONE);
    }
    it.block([0.0, 1.3, 0.4], [2.3, 0.25, 0.8], STONE);
    it.block([0.0, 1.55, 0.25], [1.5, 2.05, 0.5], STONE);
    it.block([0.0, 0.0, 0.3], [1.0, 0.14, 0.3], DARK_OAK);
    for (x, size) in [(-0.25, 0.35), (0.0, 0.52), (0.28, 0.3)] {
        flame(it, [x, 0.14, 0.3], size, FIRELIGHT);
    }
    it.lamp(vec3(0.0, 0.8, 1.0), FIRELIGHT * 3.5);
}

pub fn barrel(it: &mut Object) {
    it.lathe(
        [0.0; 3],
        10,
        &[[0.3, 0.0], [0.38, 0.3], [0.38, 0.62], [0.3, 0.92], [0.27, 0.92], [0.27, 0.89], [0.0, 0.89]],
        Matt(OAK),
    );
    for height in [0.27, 0.6] {
        it.lathe([0.0, height, 0.0], 10, &[[0.387, 0.0], [0.387, 0.05]], Matt(IRON));
    }
}

pub fn crates(it: &mut Object) {
    for (foot, side) in [([-0.45, 0.0, 0.0], 0.85), ([0.42, 0.0, 0.05], 0.7), ([-0.35, 0.85, 0.0], 0.6)] {
        it.block(foot, [side - 0.04, side - 0.01, side - 0.04], OAK * 1.3);
        for height in [0.0, side - 0.1] {
            it.block([foot[0], foot[1] + height, foot[2]], [side, 0.08, side], DARK_OAK * 1.4);
        }
    }
}

pub fn chest(it: &mut Object) {
    it.block([0.0; 3], [1.0, 0.55, 0.55], OAK * 0.8);
    for x in [-0.32, 0.32] {
        it.block([x, 0.0, 0.0], [0.07, 0.565, 0.57], IRON);
    }
    it.block([0.0, 0.3, 0.28], [0.1, 0.13, 0.03], GOLD);
}

pub fn table(it: &mut Object) {
    legs(it, [1.05, 0.35], 0.72);
    it.block([0.0, 0.72, 0.0], [2.4, 0.07, 0.95], OAK);
    for z in [-0.78, 0.78] {
        it.block([0.0, 0.38, z], [2.2, 0.06, 0.3], OAK);
        [-0.9, 0.9].into_iter().for_each(|x| it.block([x, 0.0, z], [0.08, 0.38, 0.26], DARK_OAK));
    }
    for (x, z) in [(-0.7, 0.22), (0.1, -0.24), (0.75, 0.2)] {
        it.lathe([x, 0.79, z], 8, &[[0.09, 0.0], [0.14, 0.04], [0.0, 0.02]], Matt(STEEL));
        it.lathe([x + 0.25, 0.79, z], 6, &[[0.04, 0.0], [0.05, 0.12], [0.0, 0.1]], Matt(GOLD));
    }
}

pub fn bed(it: &mut Object) {
    legs(it, [0.5, 1.0], 0.6);
    it.block([0.0, 0.22, 0.0], [1.05, 0.22, 2.0], LINEN);
    it.block([0.0, 0.2, 0.3], [1.09, 0.28, 1.35], BLUE);
    it.block([0.0, 0.44, -0.72], [0.65, 0.1, 0.35], LINEN * 1.1);
    it.block([0.0, 0.3, -1.0], [1.05, 0.65, 0.06], OAK);
}

pub fn bookcase(it: &mut Object) {
    it.block([0.0, 0.0, 0.03], [1.8, 2.3, 0.04], DARK_OAK);
    [-0.9, 0.9].into_iter().for_each(|x| it.block([x, 0.0, 0.2], [0.06, 2.3, 0.38], OAK));
    for height in (0..5).map(|shelf| 0.05 + shelf as f32 * 0.55) {
        it.block([0.0, height, 0.2], [1.8, 0.05, 0.36], OAK);
        for book in (0..9).filter(|_| height < 2.0) {
            let chance = luck(book as f32 * 3.1 + height * 17.0 + it.frame.translation.element_sum());
            let color = [RED, BLUE, vec3(0.08, 0.26, 0.1), LINEN * 0.7, OAK][(chance.y * 5.0) as usize];
            it.block([book as f32 * 0.185 - 0.74, height + 0.05, 0.22], [0.16, 0.27 + chance.x * 0.16, 0.26], color);
        }
    }
}

pub fn rack(it: &mut Object) {
    [0.25, 1.25].into_iter().for_each(|height| it.block([0.0, height, 0.08], [1.7, 0.08, 0.14], OAK));
    for x in [-0.6, -0.2, 0.2, 0.6] {
        it.block([x, 0.0, 0.18], [0.04, 1.85, 0.04], OAK * 1.3);
        it.lathe([x, 1.85, 0.18], 4, &[[0.02, 0.0], [0.07, 0.1], [0.0, 0.4]], Matt(STEEL));
    }
}

fn figure(it: &mut Object, base: f32, scale: f32, color: Vec3) {
    let body = [[0.3, 0.0], [0.17, 0.9], [0.27, 1.35], [0.07, 1.47], [0.13, 1.55], [0.12, 1.7], [0.0, 1.78]];
    it.lathe([0.0, base, 0.0], 8, &body.map(|point| point.map(|part| part * scale)), Matt(color));
    it.block([0.0, base + 0.2 * scale, 0.3 * scale], [0.06 * scale, scale, 0.03], color);
    it.block([0.0, base + scale, 0.27 * scale], [0.36 * scale, 0.06 * scale, 0.12 * scale], color);
}

pub fn armour(it: &mut Object) {
    it.block([0.0; 3], [0.7, 0.12, 0.7], DARK_OAK);
    figure(it, 0.12, 1.0, STEEL);
}

pub fn statue(it: &mut Object) {
    it.block([0.0; 3], [1.3, 0.7, 1.3], MARBLE);
    figure(it, 0.7, 1.6, GOLD);
    it.lamp(vec3(0.6, 3.2, 1.3), Vec3::splat(3.0));
}

pub fn throne(it: &mut Object) {
    it.block([0.0; 3], [2.4, 0.2, 2.0], STONE);
    it.block([0.0, 0.2, 0.0], [0.8, 0.5, 0.7], RED);
    it.block([0.0, 0.2, -0.4], [0.9, 1.9, 0.14], GOLD * 0.7);
    [-0.46, 0.46].into_iter().for_each(|x| it.block([x, 0.2, 0.0], [0.12, 0.75, 0.72], GOLD * 0.7));
}

pub fn banner(it: &mut Object) {
    it.block([0.0, 3.1, 0.05], [1.1, 0.05, 0.08], DARK_OAK);
    it.tile(vec3(-0.45, 1.2, 0.05), [Vec3::X * 0.9, Vec3::Y * 1.9], vec2(0.9, 0.4), 0.0, RED);
    it.face([[0.0, 1.9], [0.25, 2.3], [0.0, 2.7], [-0.25, 2.3]].map(|[x, y]| vec3(x, y, 0.06)), Matt(GOLD));
}

pub fn rug(it: &mut Object) {
    it.tile(vec3(-1.7, 0.008, 0.85), [Vec3::X * 3.4, Vec3::NEG_Z * 1.7], vec2(0.6, 0.45), 0.0, GOLD * 0.45);
    it.tile(vec3(-1.6, 0.014, 0.75), [Vec3::X * 3.2, Vec3::NEG_Z * 1.5], vec2(0.6, 0.5), 0.0, RED * 0.8);
    it.pivot = Some(it.frame.transform_point3(Vec3::Y * 0.3));
}

pub fn coins(it: &mut Object) {
    for (x, z, height) in [(0.0, 0.0, 0.09), (0.17, 0.06, 0.05), (-0.1, 0.16, 0.03)] {
        it.lathe([x, 0.0, z], 8, &[[0.08, 0.0], [0.08, height], [0.0, height]], Matt(GOLD));
    }
}

pub fn pillar(it: &mut Object) {
    let shaft = (0..=9).map(|ring| [0.4, 0.5 + ring as f32 * 0.75]);
    let profile: Vec<_> = [[0.6, 0.0], [0.6, 0.35]].into_iter().chain(shaft).chain([[0.65, 7.8]]).collect();
    it.lathe([0.0; 3], 10, &profile, Matt(STONE * 1.1));
    // A lid in each drum, for a view that cuts through it.
    profile[2..12].iter().for_each(|&[radius, height]| {
        it.lathe([0.0, height, 0.0], 10, &[[radius, 0.0], [0.0, 0.0]], Plain(STONE / 5.0))
    });
}

/// Its pivot is at its base, as a standing one has it.
pub fn fallen_column(it: &mut Object) {
    it.frame *= Affine3A::from_translation(Vec3::Y * 0.42) * Affine3A::from_rotation_x(FRAC_PI_2);
    it.pivot = Some(it.frame.translation.into());
    it.lathe([0.0; 3], 10, &[[0.0, 0.0], [0.42, 0.0], [0.4, 1.2], [0.38, 2.4], [0.36, 3.4], [0.0, 3.6]], Matt(MARBLE));
}

pub fn tomb(it: &mut Object) {
    it.block([0.0; 3], [1.0, 0.75, 2.2], STONE);
    it.block([0.0, 0.75, 0.0], [1.14, 0.14, 2.34], MARBLE);
    it.block([0.0, 0.89, 0.0], [0.12, 0.04, 1.5], MARBLE * 0.7);
    it.block([0.0, 0.89, -0.35], [0.6, 0.035, 0.12], MARBLE * 0.7);
}

/// Raised, so that a player passes under it.
pub fn portcullis(it: &mut Object) {
    (0..7).for_each(|bar| it.block([bar as f32 * 0.26 - 0.78, 1.88, 0.0], [0.05, 0.52, 0.16], STEEL * 0.5));
    it.block([0.0, 2.12, 0.0], [1.8, 0.06, 0.18], STEEL * 0.5);
}

pub fn railing(it: &mut Object) {
    (0..9).for_each(|post| it.block([post as f32 * 0.3 - 1.2, 0.0, 0.0], [0.08, 1.0, 0.08], OAK));
    it.block([0.0, 1.0, 0.0], [2.6, 0.08, 0.14], DARK_OAK);
}

/// Two flights around a landing. The first rises toward +Z, and the second comes back five metres along +X.
pub fn staircase(it: &mut Object) {
    const STEPS: usize = 10;
    let rise = UPSTAIRS / (STEPS * 2) as f32;
    let going = 0.3;
    for (step, shade) in (0..STEPS).map(|step| (step as f32, STONE * (0.9 + 0.15 * (step % 2) as f32))) {
        it.block([0.0, 0.0, (step + 0.5) * going], [2.6, (step + 1.0) * rise, going], shade);
        it.block([5.0, 0.0, 3.0 - (step + 0.5) * going], [2.2, (step + 11.0) * rise, going], shade);
    }
    (0..8)
        .for_each(|part| it.block([(part as f32 + 0.5) * 0.925 - 1.3, 0.0, 3.85], [0.925, UPSTAIRS / 2.0, 1.7], STONE));
    it.block([5.0, 0.0, -0.85], [2.2, UPSTAIRS, 1.7], STONE);
}

pub fn tree(it: &mut Object) {
    it.lathe([0.0; 3], 6, &[[0.2, 0.0], [0.12, 1.2]], Matt(DARK_OAK));
    for (height, radius) in [(0.9, 1.05), (1.7, 0.85), (2.5, 0.6)] {
        it.lathe([0.0, height, 0.0], 8, &[[0.0, 0.1], [radius, 0.0], [0.0, 1.4]], Matt(vec3(0.05, 0.2, 0.08)));
    }
}

pub fn well(it: &mut Object) {
    it.lathe([0.0; 3], 10, &[[0.75, 0.0], [0.75, 0.8], [0.55, 0.8], [0.55, 0.5]], Matt(STONE));
    it.lathe([0.0; 3], 10, &[[0.55, 0.5], [0.0, 0.5]], Matt(BLUE));
    [-0.65, 0.65].into_iter().for_each(|x| it.block([x, 0.8, 0.0], [0.1, 1.2, 0.1], OAK));
    it.lathe([0.0, 2.0, 0.0], 4, &[[0.0, 0.0], [1.2, 0.0], [0.0, 0.6]], Matt(RED * 0.7));
}

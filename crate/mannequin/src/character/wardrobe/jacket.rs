//! A cutaway jacket with lapels, a standing collar and turned-back cuffs.

use glam::{Vec3, Vec3Swizzles, vec3};

use super::shirt::{self, NECKLINE, above_neck};
use super::{Finish, Hem, Misfit, Panel, armour, armward, folds, hem_and_sleeve};
use crate::character::anatomy::{NECK, arm_space, from_arm_space, skin, trunk_space};
use crate::modelling::field::{between, bump, intersection, polygon, ramp, union};
use crate::modelling::sculpt::{Loft, bounded};

/// Over the shirt.
const EASE: f32 = 0.008;
/// Over the bare neck.
const COLLAR_EASE: f32 = 0.021;
/// Above the base of the neck.
const COLLAR: [f32; 2] = [-0.02, 0.034];
/// Down the arm from the shoulder.
const CUFF: [f32; 2] = [0.335, 0.39];

/// Nipped in at the waist and flared over the hips.
const SKIRT: Loft = Loft {
    sections: &[
        [0.78, 0.0, -0.008, 0.168, 0.13],
        [0.92, 0.0, -0.010, 0.16, 0.13],
        [1.02, 0.0, -0.003, 0.144, 0.121],
        [1.12, 0.0, 0.008, 0.120, 0.108],
    ],
    caps: [0.05, 0.1],
};
/// The open front, seen from ahead.
const OPENING: &[[f32; 2]] = &[
    [-0.1, 1.6],
    [0.072, 1.6],
    [0.07, 1.48],
    [0.03, 1.3],
    [0.03, 1.16],
    [0.056, 1.03],
    [0.125, 0.88],
    [0.16, 0.7],
    [-0.1, 0.7],
];
/// Notched, and seen from ahead too.
const LAPEL: &[[f32; 2]] = &[
    [0.036, 1.29],
    [0.046, 1.29],
    [0.102, 1.41],
    [0.086, 1.428],
    [0.102, 1.446],
    [0.092, 1.486],
    [0.08, 1.49],
    [0.073, 1.478],
];

/// The shirt shares this flaw, so that skin shows through both sleeves.
pub(super) const TIGHT_SLEEVE: Misfit =
    Misfit { centre: vec3(-0.33, 1.262, 0.04), radii: Vec3::splat(0.085), beneath: skin };

const FACING: Panel = Panel {
    surface: |point| fitted(point) - 0.0035,
    outline: |point| (polygon(point.xy(), LAPEL) - 0.004).max(-point.z),
    edge_length: 0.014,
    outer_hems: None,
    finish: Finish::Facing,
    hem: Some((Hem::Turned(0.004), Finish::Facing)),
    misfits: &[],
};
const PIPING: (Hem, Finish) = (Hem::Bound { width: 0.006, depth: 0.012 }, Finish::Brass);

pub(super) const PANELS: &[Panel] = &[
    Panel {
        surface,
        outline,
        edge_length: 0.022,
        outer_hems: Some(armour::outline),
        finish: Finish::Wool,
        hem: Some((Hem::Bound { width: 0.01, depth: 0.013 }, Finish::Facing)),
        misfits: &[
            TIGHT_SLEEVE,
            Misfit {
                centre: from_arm_space(vec3(0.035, -0.235, 0.03)),
                radii: Vec3::splat(0.07),
                beneath: shirt::surface,
            },
        ],
    },
    Panel { outer_hems: Some(armour::outline), ..FACING },
    Panel { surface: cuff, outline: cuff_outline, edge_length: 0.016, hem: Some(PIPING), ..FACING },
    Panel { surface: collar, outline: collar_outline, hem: Some(PIPING), ..FACING },
];

/// The jacket without its folds.
pub(super) fn fitted(point: Vec3) -> f32 {
    let skirt = bounded(point, [[0.0, 0.73, -0.16], [0.22, 1.22, 0.14]], || SKIRT.distance(trunk_space(point)));
    union(shirt::fitted(point) - EASE, skirt, 0.025)
}

fn surface(point: Vec3) -> f32 {
    let down_arm = -arm_space(point).y;
    let creases = bump(down_arm, 0.27, 0.12) * ramp(armward(point), 0.0, 0.03);
    fitted(point) - if creases > 0.0 { 0.004 * creases * folds(point, down_arm, 0.065) } else { 0.0 }
}

pub(super) fn outline(point: Vec3) -> f32 {
    let hem = 0.882 + 0.16 * point.z;
    let front = (-polygon(point.xy(), OPENING)).min(point.z);
    intersection(hem_and_sleeve(point, hem, CUFF[1] - 0.004).max(above_neck(point) - NECKLINE), front, 0.03)
}

fn cuff(point: Vec3) -> f32 {
    fitted(point) - 0.005 - 0.006 * ramp(-arm_space(point).y, CUFF[1], CUFF[0] - 0.02)
}

fn cuff_outline(point: Vec3) -> f32 {
    between(-arm_space(point).y, CUFF[0], CUFF[1]).max(-armward(point))
}

fn collar(point: Vec3) -> f32 {
    NECK.distance(point) - COLLAR_EASE
}

fn collar_outline(point: Vec3) -> f32 {
    let height = above_neck(point);
    let front = point.z - 0.016 + 0.1 * height;
    intersection(between(height, COLLAR[0], COLLAR[1]), front, 0.02)
}

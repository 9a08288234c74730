//! A cutaway jacket with lapels, a high collar and turned-back cuffs.

use glam::{Vec3, Vec3Swizzles, vec2, vec3};

use super::{Finish, Hem, Misfit, Panel, armward, folds, hem_and_sleeve, shirt};
use crate::character::anatomy::{arm_space, from_arm_space, skin, trunk_space};
use crate::modelling::field::{between, bump, intersection, polygon, ramp, union};
use crate::modelling::sculpt::{Loft, bounded};

/// Over the shirt.
const EASE: f32 = 0.008;
/// Down the arm from the shoulder.
const CUFF: [f32; 2] = [0.335, 0.39];

/// Nipped in at the waist and flared over the hips.
const SKIRT: Loft = Loft {
    sections: &[
        [0.78, 0.0, -0.012, 0.182, 0.146],
        [0.92, 0.0, -0.014, 0.166, 0.138],
        [1.02, 0.0, -0.003, 0.144, 0.121],
        [1.12, 0.0, 0.008, 0.120, 0.108],
    ],
    caps: [0.05, 0.1],
};
/// The open front, seen from ahead.
const OPENING: &[[f32; 2]] = &[
    [-0.1, 1.6],
    [0.066, 1.6],
    [0.066, 1.48],
    [0.03, 1.3],
    [0.03, 1.16],
    [0.056, 1.03],
    [0.125, 0.88],
    [0.16, 0.7],
    [-0.1, 0.7],
];
const LAPEL: &[[f32; 2]] = &[[0.034, 1.27], [0.112, 1.415], [0.09, 1.432], [0.112, 1.452], [0.08, 1.5], [0.068, 1.48]];

/// The shirt shares this flaw, so that skin shows through both sleeves.
pub(super) const TIGHT_SLEEVE: Misfit =
    Misfit { centre: vec3(-0.335, 1.275, 0.04), radii: Vec3::splat(0.075), beneath: skin };

const FACING: Panel = Panel {
    surface: |point| fitted(point) - 0.0035,
    outline: |point| (polygon(point.xy(), LAPEL) - 0.003).max(-point.z),
    edge_length: 0.014,
    finish: Finish::Facing,
    hem: (Hem::Turned(0.004), Finish::Facing),
    misfits: &[],
};
const PIPING: (Hem, Finish) = (Hem::Bound { width: 0.006, depth: 0.007 }, Finish::Brass);

pub(super) const PANELS: &[Panel] = &[
    Panel {
        surface,
        outline,
        edge_length: 0.02,
        finish: Finish::Wool,
        hem: (Hem::Bound { width: 0.01, depth: 0.006 }, Finish::Facing),
        misfits: &[
            TIGHT_SLEEVE,
            Misfit {
                centre: from_arm_space(vec3(0.03, -0.24, -0.04)),
                radii: Vec3::splat(0.07),
                beneath: shirt::surface,
            },
        ],
    },
    FACING,
    Panel { surface: cuff, outline: cuff_outline, edge_length: 0.016, hem: PIPING, ..FACING },
    Panel { surface: collar, outline: collar_outline, hem: PIPING, ..FACING },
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

fn outline(point: Vec3) -> f32 {
    let hem = 0.865 + 0.25 * point.z;
    let front = (-polygon(point.xy(), OPENING)).min(point.z);
    intersection(hem_and_sleeve(point, hem, CUFF[1] - 0.01), front, 0.03)
        .max(above_neck(point).min(0.01 - collar(point)))
}

fn cuff(point: Vec3) -> f32 {
    fitted(point) - 0.005 - 0.006 * ramp(-arm_space(point).y, CUFF[1], CUFF[0] - 0.02)
}

fn cuff_outline(point: Vec3) -> f32 {
    between(-arm_space(point).y, CUFF[0], CUFF[1]).max(-armward(point))
}

fn above_neck(point: Vec3) -> f32 {
    0.95 * (point.y - 1.5) + 0.3 * (point.z + 0.02)
}

fn collar(point: Vec3) -> f32 {
    vec2(point.x, point.z + 0.022).length() - 0.082 - 0.012 * ramp(above_neck(point), 0.02, 0.09)
}

fn collar_outline(point: Vec3) -> f32 {
    intersection(between(above_neck(point), -0.015, 0.062), point.z - 0.03 + 0.3 * above_neck(point), 0.02)
}

//! A linen shirt, tucked in, with a standing collar, a buttoned placket and sleeves that blouse over their cuffs.

use glam::{Vec3, vec2, vec3};

use super::{Finish, Hem, Misfit, Panel, armward, folds, hem_and_sleeve, jacket};
use crate::character::anatomy::{arm_space, figure, from_arm_space, skin, trunk_space};
use crate::modelling::field::{between, bump, intersection, ramp, union};
use crate::modelling::sculpt::{Loft, bounded};

const EASE: f32 = 0.0065;
const TAIL: f32 = 1.005;
/// Down the arm from the shoulder.
const CUFF: [f32; 2] = [0.485, 0.525];
const BUTTON_SPACING: f32 = 0.07;

/// Cloth spans the hollows of the chest and back.
const DRAPE: Loft = Loft {
    sections: &[
        [1.06, 0.0, 0.006, 0.105, 0.09],
        [1.13, 0.0, 0.010, 0.113, 0.102],
        [1.25, 0.0, 0.006, 0.126, 0.116],
        [1.34, 0.0, 0.000, 0.130, 0.121],
    ],
    caps: [0.05, 0.15],
};

const LINEN: Panel = Panel {
    surface,
    outline: |point| hem_and_sleeve(point, TAIL, CUFF[0] + 0.01).max(neckline(point)),
    edge_length: 0.021,
    finish: Finish::Linen,
    hem: (Hem::Turned(0.005), Finish::Linen),
    misfits: &[],
};

pub(super) const PANELS: &[Panel] = &[
    Panel {
        misfits: &[
            Misfit { radii: Vec3::splat(0.1), ..jacket::TIGHT_SLEEVE },
            Misfit { centre: from_arm_space(vec3(0.025, -0.425, 0.04)), radii: Vec3::splat(0.001), beneath: skin },
        ],
        ..LINEN
    },
    Panel {
        surface: |point| figure(point) - 0.0105,
        outline: cuff,
        edge_length: 0.014,
        hem: (Hem::Turned(0.009), Finish::Linen),
        ..LINEN
    },
    Panel { surface: collar, outline: collar_outline, edge_length: 0.012, ..LINEN },
    Panel {
        surface: |point| fitted(point) - 0.003,
        outline: button,
        edge_length: 0.006,
        finish: Finish::Leather,
        hem: (Hem::Turned(0.003), Finish::Leather),
        ..LINEN
    },
];

/// The shirt without its folds.
pub(super) fn fitted(point: Vec3) -> f32 {
    let drape = bounded(point, [[0.0, 1.0, -0.13], [0.17, 1.5, 0.13]], || DRAPE.distance(trunk_space(point)));
    union(figure(point) - EASE, drape, 0.012)
}

pub(super) fn surface(point: Vec3) -> f32 {
    let down_arm = -arm_space(point).y;
    let blousing =
        bump(down_arm, 0.45, 0.09) * ramp(down_arm, CUFF[0] + 0.005, CUFF[0] - 0.025) * ramp(armward(point), 0.0, 0.05);
    fitted(point) - if blousing > 0.0 { blousing * (0.007 + 0.005 * folds(point, down_arm, 0.06)) } else { 0.0 }
}

/// Height above a plane through the base of the neck, which dips to the front.
fn above_neck(point: Vec3) -> f32 {
    0.92 * (point.y - 1.512) + 0.39 * (point.z + 0.015)
}

/// The open throat.
fn throat(point: Vec3) -> f32 {
    (0.33 * (point.y - 1.445) - 0.94 * point.x).min(point.z)
}

fn neckline(point: Vec3) -> f32 {
    above_neck(point).max(throat(point))
}

fn collar(point: Vec3) -> f32 {
    vec2(point.x, 0.97 * (point.z + 0.018 - 0.1 * (point.y - 1.51))).length() - 0.069
}

fn collar_outline(point: Vec3) -> f32 {
    intersection(between(above_neck(point), -0.014, 0.034), throat(point), 0.01)
}

fn cuff(point: Vec3) -> f32 {
    between(-arm_space(point).y, CUFF[0], CUFF[1]).max(-armward(point))
}

fn button(point: Vec3) -> f32 {
    const LOWEST: f32 = 1.08;
    let row = ((point.y - LOWEST) / BUTTON_SPACING).round().clamp(0.0, 5.0);
    (vec2(point.x, point.y - LOWEST - row * BUTTON_SPACING).length() - 0.005).max(-point.z)
}

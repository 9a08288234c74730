//! A linen shirt, tucked in, with a standing collar, buttons and sleeves that blouse over their cuffs.

use glam::{Vec3, vec2};

use super::{Finish, Hem, Misfit, Panel, armward, folds, hem_and_sleeve, jacket};
use crate::character::anatomy::{NECK, arm_space, figure, trunk_space};
use crate::modelling::field::{between, bump, fold, intersection, ramp, union};
use crate::modelling::sculpt::{Loft, bounded};

const EASE: f32 = 0.0065;
/// The height at which it ends inside the trousers.
const TAIL: f32 = 1.005;
/// Down the arm from the shoulder.
const CUFF: [f32; 2] = [0.485, 0.525];
const CUFF_EASE: f32 = 0.0105;
const COLLAR_EASE: f32 = 0.01;
/// Above the base of the neck.
const COLLAR: [f32; 2] = [-0.016, 0.048];
/// Where the body of a top ends, hidden inside its collar.
pub(super) const NECKLINE: f32 = 0.022;
const BUTTONS: f32 = 6.0;
const BUTTON_SPACING: f32 = 0.068;

/// Cloth spans the hollows of the chest and back.
const DRAPE: Loft = Loft {
    sections: &[
        [1.07, 0.0, 0.006, 0.108, 0.094],
        [1.13, 0.0, 0.009, 0.115, 0.103],
        [1.24, 0.0, 0.004, 0.131, 0.115],
        [1.34, 0.0, -0.001, 0.142, 0.121],
    ],
    caps: [0.05, 0.15],
};

const LINEN: Panel = Panel {
    surface,
    outline: |point| hem_and_sleeve(point, TAIL, CUFF[0] + 0.01).max(neckline(point)),
    edge_length: 0.023,
    outer_hems: None,
    finish: Finish::Linen,
    hem: Some((Hem::Turned(0.008), Finish::Linen)),
    misfits: &[],
};

pub(super) const PANELS: &[Panel] = &[
    Panel {
        outer_hems: Some(jacket::outline),
        misfits: &[Misfit { radii: Vec3::splat(0.11), ..jacket::TIGHT_SLEEVE }],
        ..LINEN
    },
    Panel {
        surface: |point| figure(point) - CUFF_EASE,
        outline: cuff,
        edge_length: 0.014,
        hem: Some((Hem::Turned(0.009), Finish::Linen)),
        ..LINEN
    },
    Panel {
        surface: collar,
        outline: collar_outline,
        edge_length: 0.0075,
        hem: Some((Hem::Turned(COLLAR_EASE), Finish::Linen)),
        ..LINEN
    },
    Panel {
        surface: |point| fitted(point) - 0.003,
        outline: button,
        edge_length: 0.006,
        finish: Finish::Leather,
        hem: Some((Hem::Turned(0.003), Finish::Leather)),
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
pub(super) fn above_neck(point: Vec3) -> f32 {
    0.92 * (point.y - 1.512) + 0.39 * (point.z + 0.015)
}

/// The open throat.
fn throat(point: Vec3) -> f32 {
    (0.4 * (point.y - 1.385) - 0.92 * fold(point, 0.032).x).min(point.z)
}

fn neckline(point: Vec3) -> f32 {
    intersection(above_neck(point) - NECKLINE, throat(point), 0.02)
}

fn collar(point: Vec3) -> f32 {
    NECK.distance(point) - COLLAR_EASE
}

fn collar_outline(point: Vec3) -> f32 {
    intersection(between(above_neck(point), COLLAR[0], COLLAR[1]), throat(point) - 0.001, 0.012)
}

fn cuff(point: Vec3) -> f32 {
    between(-arm_space(point).y, CUFF[0], CUFF[1]).max(-armward(point))
}

fn button(point: Vec3) -> f32 {
    const LOWEST: f32 = 1.08;
    let row = ((point.y - LOWEST) / BUTTON_SPACING).round().clamp(0.0, BUTTONS - 1.0);
    (vec2(point.x, point.y - LOWEST - row * BUTTON_SPACING).length() - 0.005).max(-point.z)
}

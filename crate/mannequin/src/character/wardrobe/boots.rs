//! Riding boots with turned-down tops, ankle straps and welted soles.

use glam::{Vec3, vec3};

use super::{Finish, Hem, Misfit, Panel, folds, trousers};
use crate::character::anatomy::{LEG, foot_space};
use crate::modelling::field::{between, bump, intersection, ramp, union};
use crate::modelling::sculpt::Shape::{Egg, Rod};
use crate::modelling::sculpt::Stroke::{self, Add};
use crate::modelling::sculpt::sculpt;

/// Over the bare leg.
const EASE: f32 = 0.013;
const TOP: [f32; 2] = [0.355, 0.415];
const WELT: f32 = 0.022;

/// The form that the shoe is built on, in foot space.
const LAST: &[Stroke] = &[
    Add(Egg([0.0, 0.03, -0.012], [0.041, 0.07, 0.056]), 0.02),
    Add(Rod([0.0, 0.07, 0.012, 0.038], [-0.002, 0.022, 0.14, 0.032]), 0.03),
    Add(Egg([0.0, 0.014, 0.125], [0.055, 0.04, 0.102]), 0.03),
];

const LEATHER: Panel = Panel {
    surface: upper,
    outline: |point| (WELT - 0.006 - point.y).max(above_top(point) + 0.02),
    edge_length: 0.018,
    outer_hems: None,
    finish: Finish::Leather,
    hem: None,
    misfits: &[],
};

pub(super) const PANELS: &[Panel] = &[
    Panel {
        misfits: &[Misfit {
            centre: vec3(0.165, 0.28, 0.015),
            radii: vec3(0.062, 0.075, 0.062),
            beneath: trousers::surface,
        }],
        ..LEATHER
    },
    Panel {
        surface: |point| LEG.distance(point) - EASE - 0.004 - 0.008 * ramp(point.y, TOP[0], TOP[1] + 0.03),
        outline: |point| between(above_top(point), TOP[0] - TOP[1], 0.0),
        finish: Finish::DarkLeather,
        hem: Some((Hem::Bound { width: 0.006, depth: 0.014 }, Finish::Leather)),
        ..LEATHER
    },
    Panel {
        surface: sole,
        outline: |point| point.y - WELT,
        edge_length: 0.013,
        finish: Finish::DarkLeather,
        hem: Some((Hem::Turned(0.007), Finish::DarkLeather)),
        ..LEATHER
    },
];

/// The tops are cut higher at the knee than at the calf.
pub(super) fn above_top(point: Vec3) -> f32 {
    point.y - 0.16 * (point.z + 0.02) - TOP[1]
}

fn upper(point: Vec3) -> f32 {
    let slouch = bump(point.y, 0.16, 0.09);
    let shaft = LEG.distance(point) - EASE - 0.004 * slouch * folds(point, point.y, 0.05);
    union(shaft, sculpt(f32::MAX, LAST, foot_space(point)), 0.025)
}

fn sole(point: Vec3) -> f32 {
    intersection(upper(point.with_y(WELT)) - 0.004, -point.y, 0.01)
}

//! Belted breeches that gather at the knee and tuck into the boots.

use glam::{Vec2, Vec3, vec2, vec3};

use super::{Finish, Hem, Misfit, Panel, armward, boots, folds, jacket};
use crate::character::anatomy::{figure, skin};
use crate::modelling::field::{between, bump, ramp};

const ANKLE_OPENING: f32 = 0.2;
const WAIST: f32 = 1.055;
const BELT: [f32; 2] = [1.008, 1.044];
const BELT_THICKNESS: f32 = 0.004;

const LEATHER: Panel = Panel {
    surface: |point| surface(point) - BELT_THICKNESS,
    outline: |point| between(point.y, BELT[0], BELT[1]).max(armward(point)),
    edge_length: 0.018,
    outer_hems: None,
    finish: Finish::Leather,
    hem: Some((Hem::Turned(BELT_THICKNESS), Finish::DarkLeather)),
    misfits: &[],
};

pub(super) const PANELS: &[Panel] = &[
    Panel {
        surface,
        outline: |point| between(point.y, ANKLE_OPENING, WAIST).max(armward(point)),
        edge_length: 0.021,
        outer_hems: Some(|point| jacket::outline(point).min(boots::above_top(point))),
        finish: Finish::Twill,
        hem: Some((Hem::Turned(0.006), Finish::Twill)),
        misfits: &[
            Misfit { centre: vec3(0.135, 0.675, 0.085), radii: vec3(0.085, 0.13, 0.085), beneath: skin },
            Misfit { centre: vec3(-0.108, 0.53, 0.068), radii: vec3(0.08, 0.095, 0.07), beneath: skin },
            Misfit { centre: vec3(-0.135, 0.68, -0.06), radii: vec3(0.07, 0.11, 0.07), beneath: skin },
        ],
    },
    Panel { outer_hems: Some(jacket::outline), ..LEATHER },
    Panel {
        surface: |point| surface(point) - BELT_THICKNESS - 0.002,
        outline: buckle,
        edge_length: 0.01,
        hem: Some((Hem::Bound { width: 0.007, depth: 0.005 }, Finish::Brass)),
        ..LEATHER
    },
];

pub(super) fn surface(point: Vec3) -> f32 {
    let tucked = ramp(point.y, 0.45, 0.4);
    let gathers = bump(point.y, 0.47, 0.16) * (1.0 - tucked);
    let smoothstep = 0.012 - 0.0055 * tucked + 0.005 * bump(point.y, 0.58, 0.2) * (1.0 - tucked);
    figure(point) - smoothstep - if gathers > 0.0 { 0.0045 * gathers * folds(point, point.y, 0.07) } else { 0.0 }
}

fn buckle(point: Vec3) -> f32 {
    const ROUNDING: f32 = 0.007;
    let beyond = vec2(point.x, point.y - BELT[0].midpoint(BELT[1])).abs() - vec2(0.02, 0.013);
    (beyond.max(Vec2::ZERO).length() - ROUNDING).max(-point.z)
}

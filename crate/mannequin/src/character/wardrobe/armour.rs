//! A short cuirass on leather straps, and pauldrons of three lames.

use glam::{Vec3, vec2, vec3};

use super::{Finish, Hem, Misfit, Panel, armward, jacket};
use crate::character::anatomy::{arm_space, trunk, trunk_space};
use crate::modelling::field::{between, fold, intersection, ramp, union};
use crate::modelling::sculpt::{Loft, Shape};

/// The least room between skin and plate: enough for a shirt, a jacket and a strap.
const CLEARANCE: f32 = 0.024;
const CUIRASS: Loft = Loft {
    sections: &[
        [1.10, 0.0, 0.009, 0.134, 0.118],
        [1.16, 0.0, 0.009, 0.137, 0.124],
        [1.25, 0.0, 0.005, 0.152, 0.135],
        [1.335, 0.0, 0.000, 0.162, 0.141],
    ],
    caps: [0.1, 0.175],
};
/// In arm space.
const PAULDRON: Shape = Shape::Egg([0.008, -0.03, 0.0], [0.08, 0.095, 0.086]);
/// The top and bottom of each plate of a pauldron, as [`lame_height`] measures them.
const LAMES: [[f32; 2]; 3] = [[-0.034, 0.065], [0.05, 0.105], [0.092, 0.142]];

const PLATE: Panel = Panel {
    surface: cuirass,
    outline: cuirass_outline,
    edge_length: 0.018,
    outer_hems: None,
    finish: Finish::Steel,
    hem: Some((Hem::Bound { width: 0.008, depth: 0.012 }, Finish::Brass)),
    misfits: &[],
};

pub(super) const PANELS: &[Panel] = &[
    Panel {
        misfits: &[Misfit {
            centre: vec3(0.088, 1.235, 0.12),
            radii: vec3(0.06, 0.075, 0.07),
            beneath: jacket::fitted,
        }],
        ..PLATE
    },
    Panel { surface: pauldron, outline: |point| lame_outline(point, LAMES[0]), edge_length: 0.014, ..PLATE },
    Panel { surface: |point| lame(point, LAMES[1][1]), outline: |point| lame_outline(point, LAMES[1]), ..PLATE },
    Panel { surface: |point| lame(point, LAMES[2][1]), outline: |point| lame_outline(point, LAMES[2]), ..PLATE },
    Panel {
        surface: |point| jacket::fitted(point) - 0.0055,
        outline: strap,
        edge_length: 0.013,
        finish: Finish::Leather,
        hem: Some((Hem::Turned(0.006), Finish::DarkLeather)),
        ..PLATE
    },
];

/// Negative under the cuirass and pauldrons.
pub(super) fn outline(point: Vec3) -> f32 {
    cuirass_outline(point).max(armward(point)).min(strap(point)).min(lame_outline(point, [LAMES[0][0], LAMES[2][1]]))
}

fn cuirass(point: Vec3) -> f32 {
    let centrality = (1.0 - fold(point, 0.006).x / 0.09).max(0.0);
    let keel = 0.009 * centrality * centrality * ramp(point.z, 0.0, 0.1);
    union(CUIRASS.distance(trunk_space(point)) - keel, trunk(point) - CLEARANCE, 0.01)
}

fn cuirass_outline(point: Vec3) -> f32 {
    let x = fold(point, 0.01).x;
    let front = ramp(point.z, -0.05, 0.05);
    let waist = 1.165 - 0.05 * front * (1.0 - x / 0.16) - point.y;
    let neck = point.y - 1.41 + 0.04 * front * ramp(x, 0.13, -0.03);
    let armhole = 0.115 - vec2(point.x - 0.235, 0.8 * (point.y - 1.36)).length();
    intersection(intersection(neck, armhole, 0.02), waist, 0.02)
}

fn strap(point: Vec3) -> f32 {
    between(point.x, 0.094, 0.11).max(1.395 - point.y)
}

fn pauldron(point: Vec3) -> f32 {
    union(PAULDRON.distance(arm_space(point)), jacket::fitted(point) - 0.008, 0.015)
}

/// A plate that flares towards its lower edge, `end` metres down the arm, to lap over the next.
fn lame(point: Vec3, end: f32) -> f32 {
    jacket::fitted(point) - 0.004 - 0.008 * ramp(lame_height(point), end - 0.07, end + 0.02)
}

/// How far down the arm a point is, measured so that the plates hang lowest on the outside.
fn lame_height(point: Vec3) -> f32 {
    let local = arm_space(point);
    -local.y + 0.4 * (0.07 - local.x)
}

fn lame_outline(point: Vec3, [top, bottom]: [f32; 2]) -> f32 {
    intersection(between(lame_height(point), top, bottom), -0.004 - arm_space(point).x, 0.025)
        .max(-0.04 - armward(point))
}

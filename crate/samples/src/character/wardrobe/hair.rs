//! Hair swept back into a knot, with eyebrows and lashes.

use glam::{Vec3, Vec3Swizzles, vec2, vec3};

use super::{Finish, Hem, Panel};
use crate::character::head::{self, CRANIUM};
use crate::modelling::field::{polygon, ramp, union};
use crate::modelling::sculpt::Shape::Egg;
use crate::modelling::sculpt::Stroke::{self, Add};
use crate::modelling::sculpt::sculpt;

/// All of these are in head space.
const KNOT: Vec3 = vec3(0.0, 0.088, -0.108);
const VOLUME: &[Stroke] = &[Add(Egg([0.0, 0.088, 0.03], [0.056, 0.04, 0.064]), 0.025)];
/// Where hair grows, seen from the side as (z, y).
const SCALP: &[[f32; 2]] = &[
    [0.16, 0.08],
    [0.066, 0.064],
    [0.05, 0.04],
    [0.034, 0.018],
    [0.026, -0.016],
    [0.016, -0.016],
    [0.008, 0.022],
    [-0.022, 0.022],
    [-0.04, -0.02],
    [-0.07, -0.045],
    [-0.22, -0.045],
    [-0.22, 0.2],
    [0.16, 0.2],
];
const LOCKS: f32 = 11.0;

const STRANDS: Panel = Panel {
    surface,
    outline: hairline,
    edge_length: 0.0068,
    finish: Finish::Hair,
    hem: (Hem::Turned(0.005), Finish::Hair),
    misfits: &[],
};

pub(super) const PANELS: &[Panel] = &[
    STRANDS,
    Panel {
        surface: |point| head::distance(point) - 0.0012,
        outline: eyebrow,
        edge_length: 0.003,
        hem: (Hem::Turned(0.002), Finish::Hair),
        ..STRANDS
    },
];

fn surface(point: Vec3) -> f32 {
    let local = head::space(point);
    let thickness = ramp(hairline(point), 0.004, -0.02);
    let mass = sculpt(CRANIUM.distance(local) - 0.004 - 0.006 * thickness, VOLUME, local);
    let knot = local.distance(KNOT) - 0.03;
    // Locks are meridians about the line from the brow to the knot.
    let from_knot = local - KNOT;
    let across = vec2(from_knot.x, 0.92 * from_knot.y + 0.39 * from_knot.z);
    let meridian = libm::atan2f(across.x, across.y);
    let ridge = vec2(libm::cosf(LOCKS * meridian + 0.8 * libm::sinf(5.0 * meridian)), 0.25).length();
    union(mass, knot, 0.006) - 0.004 * (ridge - 0.4) * ramp(across.length(), 0.01, 0.07) * thickness
}

fn hairline(point: Vec3) -> f32 {
    polygon(head::space(point).zy(), SCALP) - 0.002
}

fn eyebrow(point: Vec3) -> f32 {
    let local = head::space(point);
    let brow = &[[0.013, 0.0165], [0.04, 0.0215], [0.054, 0.016], [0.041, 0.0235], [0.014, 0.0195]];
    (polygon(local.xy(), brow) - 0.0008).max(0.03 - local.z)
}

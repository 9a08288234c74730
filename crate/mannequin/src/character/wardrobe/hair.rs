//! Hair swept back into a knot, with the brows and eyes drawn in the same colour.

use glam::{Vec3, Vec3Swizzles, vec2, vec3};

use super::{Finish, Hem, Panel};
use crate::character::head::{self, CRANIUM};
use crate::modelling::field::{polygon, ramp, union};
use crate::modelling::sculpt::Shape::Egg;
use crate::modelling::sculpt::Stroke::{self, Add};
use crate::modelling::sculpt::sculpt;

/// In head space, like every place in this file.
const KNOT: Vec3 = vec3(0.0, 0.088, -0.108);
const VOLUME: &[Stroke] = &[Add(Egg([0.0, 0.082, 0.024], [0.058, 0.04, 0.064]), 0.025)];
/// Where hair grows, seen from the side as (z, y).
const SCALP: &[[f32; 2]] = &[
    [0.16, 0.06],
    [0.08, 0.061],
    [0.062, 0.061],
    [0.051, 0.052],
    [0.047, 0.034],
    [0.034, 0.016],
    [0.026, -0.016],
    [0.016, -0.016],
    [0.011, 0.01],
    [0.0, 0.021],
    [-0.016, 0.021],
    [-0.028, 0.008],
    [-0.04, -0.02],
    [-0.07, -0.045],
    [-0.22, -0.045],
    [-0.22, 0.2],
    [0.16, 0.2],
];
/// Seen from ahead, as (x, y).
const BROW: &[[f32; 2]] = &[[0.013, 0.016], [0.039, 0.0195], [0.053, 0.0145], [0.04, 0.0228], [0.014, 0.0202]];
const LASHES: &[[f32; 2]] =
    &[[0.017, -0.002], [0.024, 0.0025], [0.037, 0.003], [0.047, -0.001], [0.038, 0.0045], [0.025, 0.004]];
/// On each side of the head.
const LOCKS: f32 = 8.0;

const STRANDS: Panel = Panel {
    surface,
    outline: hairline,
    edge_length: 0.0062,
    outer_hems: None,
    finish: Finish::Hair,
    hem: Some((Hem::Turned(0.005), Finish::Hair)),
    misfits: &[],
};

pub(super) const PANELS: &[Panel] = &[
    STRANDS,
    Panel {
        surface: |point| head::distance(point) - 0.0008,
        outline: brow_and_eye,
        edge_length: 0.003,
        hem: None,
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
    let ridge = vec2(libm::cosf(LOCKS * meridian + 0.6 * libm::sinf(3.0 * meridian)), 0.35).length();
    union(mass - 0.006 * (ridge - 0.6) * ramp(across.length(), 0.01, 0.07) * thickness, knot, 0.01)
}

fn hairline(point: Vec3) -> f32 {
    polygon(head::space(point).zy(), SCALP) - 0.002
}

fn brow_and_eye(point: Vec3) -> f32 {
    let local = head::space(point);
    let [brow, lashes] = [BROW, LASHES].map(|shape| polygon(local.xy(), shape) - 0.0012);
    let iris = (local.xy().distance(vec2(0.031, 0.0005)) - 0.0058).max(local.y - 0.003);
    brow.min(lashes).min(iris).max(0.03 - local.z)
}

//! Close-fitting shorts with a waistband.

use glam::Vec3;

use super::{Finish, Hem, Panel, armward};
use crate::character::anatomy::figure;
use crate::modelling::field::between;

const EASE: f32 = 0.003;
const LEG_OPENING: f32 = 0.785;
const WAIST: f32 = 0.99;

pub(super) const PANELS: &[Panel] = &[Panel {
    surface,
    outline: |point| between(point.y, LEG_OPENING, WAIST).max(armward(point)),
    edge_length: 0.02,
    outer_hems: None,
    finish: Finish::Jersey,
    hem: Some((Hem::Bound { width: 0.012, depth: EASE }, Finish::Linen)),
    misfits: &[],
}];

fn surface(point: Vec3) -> f32 {
    figure(point) - EASE
}

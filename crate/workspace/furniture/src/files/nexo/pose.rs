//! Where a model ends up, once Nexo has placed its item display and the client has drawn it.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Affine3A, Quat, Vec3};

use super::model::Model;
use super::scope::{Scope, parse_numbers};

/// The properties that place a model.
pub const PROPERTY_KEYS: [&str; 5] = ["display_transform", "scale", "translation", "left_rotation", "right_rotation"];
const DISPLAY_CONTEXTS: [&str; 9] = [
    "none",
    "fixed",
    "head",
    "ground",
    "gui",
    "firstperson_lefthand",
    "firstperson_righthand",
    "thirdperson_lefthand",
    "thirdperson_righthand",
];
/// From the middle of a block to just short of its side.
const TO_SIDE: f32 = 0.49;

/// Which of a model's display transforms is used.
pub fn display_context(properties: &Scope) -> &'static str {
    let context =
        properties.child("display_transform").parsed("NONE, FIXED, HEAD or another place of display", |text| {
            DISPLAY_CONTEXTS.into_iter().find(|context| context.eq_ignore_ascii_case(text))
        });
    context.unwrap_or(DISPLAY_CONTEXTS[0])
}

/// From the model's space to that of a piece at yaw 0.
pub fn placement(furniture: &Scope, properties: &Scope, model: &Model) -> Affine3A {
    let context = display_context(properties);
    let is_fixed = context == "fixed";
    let scale = vector(&properties.child("scale"), 1.0).unwrap_or(Vec3::splat(if is_fixed { 0.5 } else { 1.0 }));
    let shift = vector(&properties.child("translation"), 0.0).unwrap_or_default();
    let left = rotation(&properties.child("left_rotation"));
    let right = rotation(&properties.child("right_rotation"));

    let limits = furniture.child("limited_placing");
    let surface =
        ["floor", "wall", "roof"].into_iter().find(|key| limits.is_map() && limits.child(key).flag() != Some(false));
    let (entity, pitch) = match surface {
        _ if !is_fixed => (Vec3::Y * 0.5, 0.0),
        Some("floor") => (Vec3::ZERO, -FRAC_PI_2),
        Some("wall") => (Vec3::new(0.0, 0.5, -TO_SIDE * scale.y * 2.0), 0.0),
        Some(_) => (Vec3::Y * (0.5 + TO_SIDE), FRAC_PI_2),
        None => (Vec3::ZERO, 0.0),
    };
    // The client turns an item display half way round.
    Affine3A::from_rotation_translation(Quat::from_rotation_x(pitch), entity)
        * Affine3A::from_scale_rotation_translation(scale, left, shift)
        * Affine3A::from_quat(right * Quat::from_rotation_y(PI))
        * model.display_transform(context)
}

fn rotation(scope: &Scope) -> Quat {
    let unit = scope.parsed("a quaternion as x,y,z,w", |text| glam::Vec4::from(parse_numbers(text)?).try_normalize());
    unit.map_or(Quat::IDENTITY, Quat::from_vec4)
}

/// Reads `x,y,z`, one number for all three, or a section with those keys.
fn vector(scope: &Scope, default: f32) -> Option<Vec3> {
    if scope.is_map() {
        return Some(["x", "y", "z"].map(|axis| scope.child(axis).number(-1000.0..=1000.0).unwrap_or(default)).into());
    }
    scope.parsed("three numbers as x,y,z", |text| {
        parse_numbers(text).map(Vec3::from).or(parse_numbers(text).map(|[all]| Vec3::splat(all)))
    })
}

//! Damage models, made by breaking the whole ones.

use cullery_core::geometry::Aabb;
use cullery_core::math::Rng;
use cullery_rooms::sample::carving::{Finish, Object};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::builder::{TownBuilder, mesh_of, object_of};
use super::pieces::{GATE, Model, RAMPART, ROOFS, STONE, TIMBER, TOWER};
use super::props::BARREL;

/// The word in a model's name, and how much of its height is gone at the worst place.
type Stage = (&'static str, f32);

const STAGES: [Stage; 3] = [("Cracked", 0.2), ("Broken", 0.55), ("Ruined", 0.85)];

/// Walls have three damage models, roofs two and a barrel one.
pub fn add_damage_models(builder: &mut TownBuilder) {
    let mut add_to_library = |(name, build): Model, (word, severity): Stage, damage: fn(&mut Object, f32)| {
        let mut object = object_of(build);
        damage(&mut object, severity);
        scorch(&mut object, severity);
        builder.add_to_library(None, &format!("{name}_{word}"), mesh_of(&object));
    };
    for wall in [RAMPART, TOWER, TIMBER[0], STONE[0]] {
        for stage in STAGES {
            add_to_library(wall, stage, crumble);
        }
    }
    for roof in ROOFS {
        for &stage in &STAGES[..2] {
            add_to_library(roof, stage, hole);
        }
    }
    add_to_library(GATE, STAGES[0], crumble);
    add_to_library(BARREL, STAGES[1], crumble);
    for whole in [RAMPART, GATE, TOWER, ("Wall", STONE[0].1), BARREL] {
        add_to_library(whole, ("Destroyed", 1.0), heap);
    }
}

fn bounds_of(object: &Object) -> Aabb {
    Aabb::around(object.faces.iter().flat_map(|face| face.corners))
}

/// `change` is given a corner, and its share of the way across the box.
fn warp(object: &mut Object, change: impl Fn(Vec3, Vec3, Aabb) -> Vec3) {
    let bounds = bounds_of(object);
    for at in object.faces.iter_mut().flat_map(|face| &mut face.corners) {
        *at = change(*at, (*at - bounds.min) / bounds.size(), bounds);
    }
}

/// Takes a ragged bite out of the top.
fn crumble(object: &mut Object, severity: f32) {
    warp(object, |at, share, bounds| {
        let bite = (1.0 - (share.x - 0.55).abs() / (0.25 + 0.4 * severity)).max(0.0).sqrt();
        let ragged = 0.7 + 0.6 * Rng(3).noise(share.xz() * Vec2::new(9.0, 1.5));
        at.with_y(at.y.min(bounds.max.y - bounds.size().y * (severity * bite * ragged).min(0.92)))
    });
}

fn hole(object: &mut Object, severity: f32) {
    let bounds = bounds_of(object);
    object.faces.retain(|face| {
        let share = ((face.corners[0].midpoint(face.corners[2]) - bounds.min) / bounds.size()).xz();
        share.distance(Vec2::new(0.45, 0.5)) > severity * (0.45 + 0.6 * Rng(4).noise(share * 6.0))
    });
}

/// Turns an object into rubble: it slumps, and spreads where it is thin.
fn heap(object: &mut Object, _: f32) {
    warp(object, |at, share, bounds| {
        let lumps = Rng(5).fbm((share.xz() + share.y) * 7.0, 2, 0.6);
        let size = bounds.size();
        let spread = (share.z - 0.5) * (1.0 - share.y) * size.y * 0.45 * (1.0 - size.z / size.x).max(0.0);
        let height = size.y * 0.3 * share.y.sqrt() * lumps * (0.4 + 3.0 * share.x * (1.0 - share.x));
        Vec3::new(at.x, height, at.z + spread * (0.6 + lumps))
    });
}

fn scorch(object: &mut Object, severity: f32) {
    let bounds = bounds_of(object);
    for face in &mut object.faces {
        let share = (face.corners[0] - bounds.min) / bounds.size();
        let soot =
            (Rng(6).noise(Vec2::new(share.x, share.y + share.z) * 4.0) * (0.8 + severity) - 0.3).clamp(0.0, 0.4) * 1.8;
        if let Finish::Matt(color) = &mut face.finish {
            *color *= 1.0 - soot;
        }
    }
}

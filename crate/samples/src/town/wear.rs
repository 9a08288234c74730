//! Damage models, made by breaking the whole ones.

use cullery_core::geometry::Aabb;
use cullery_core::vegetation::rng::Rng;
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::goods::BARREL;
use super::pieces::{GATE, Model, RAMPART, ROOFS, STONE, TIMBER, TOWER};
use super::yard::{Yard, carved, mesh_of};
use crate::dungeon::carving::{Finish, Object};

/// The word in a model's name, and how much of its height is gone at the worst place.
type Stage = (&'static str, f32);

const STAGES: [Stage; 3] = [("Cracked", 0.2), ("Broken", 0.55), ("Ruined", 0.85)];

/// Walls have three damage models, roofs two and a barrel one.
pub fn keep_models(yard: &mut Yard) {
    let mut keep = |(name, carve): Model, (word, harm): Stage, spoil: fn(&mut Object, f32)| {
        let mut object = carved(carve);
        spoil(&mut object, harm);
        scorch(&mut object, harm);
        yard.keep(None, &format!("{name}_{word}"), mesh_of(&object));
    };
    for wall in [RAMPART, TOWER, TIMBER[0], STONE[0]] {
        STAGES.into_iter().for_each(|stage| keep(wall, stage, crumble));
    }
    ROOFS.into_iter().for_each(|roof| STAGES[..2].iter().for_each(|&stage| keep(roof, stage, hole)));
    keep(GATE, STAGES[0], crumble);
    keep(BARREL, STAGES[1], crumble);
    for whole in [RAMPART, GATE, TOWER, ("Wall", STONE[0].1), BARREL] {
        keep(whole, ("Destroyed", 1.0), heap);
    }
}

fn bounds_of(it: &Object) -> Aabb {
    Aabb::around(it.faces.iter().flat_map(|face| face.corners))
}

/// `change` is given a corner, and its share of the way across the box.
fn warp(it: &mut Object, change: impl Fn(Vec3, Vec3, Aabb) -> Vec3) {
    let bounds = bounds_of(it);
    it.faces
        .iter_mut()
        .flat_map(|face| &mut face.corners)
        .for_each(|at| *at = change(*at, (*at - bounds.min) / bounds.size(), bounds));
}

/// Takes a ragged bite out of the top.
fn crumble(it: &mut Object, harm: f32) {
    warp(it, |at, share, bounds| {
        let bite = (1.0 - (share.x - 0.55).abs() / (0.25 + 0.4 * harm)).max(0.0).sqrt();
        let ragged = 0.7 + 0.6 * Rng(3).noise(share.xz() * Vec2::new(9.0, 1.5));
        at.with_y(at.y.min(bounds.max.y - bounds.size().y * (harm * bite * ragged).min(0.92)))
    });
}

fn hole(it: &mut Object, harm: f32) {
    let bounds = bounds_of(it);
    it.faces.retain(|face| {
        let share = ((face.corners[0].midpoint(face.corners[2]) - bounds.min) / bounds.size()).xz();
        share.distance(Vec2::new(0.45, 0.5)) > harm * (0.45 + 0.6 * Rng(4).noise(share * 6.0))
    });
}

/// Lets it slump, and spread where it is thin.
fn heap(it: &mut Object, _: f32) {
    warp(it, |at, share, bounds| {
        let lumps = Rng(5).fractal((share.xz() + share.y) * 7.0, 2, 0.6);
        let size = bounds.size();
        let spread = (share.z - 0.5) * (1.0 - share.y) * size.y * 0.45 * (1.0 - size.z / size.x).max(0.0);
        let height = size.y * 0.3 * share.y.sqrt() * lumps * (0.4 + 3.0 * share.x * (1.0 - share.x));
        Vec3::new(at.x, height, at.z + spread * (0.6 + lumps))
    });
}

fn scorch(it: &mut Object, harm: f32) {
    let bounds = bounds_of(it);
    for face in &mut it.faces {
        let share = (face.corners[0] - bounds.min) / bounds.size();
        let soot =
            (Rng(6).noise(Vec2::new(share.x, share.y + share.z) * 4.0) * (0.8 + harm) - 0.3).clamp(0.0, 0.4) * 1.8;
        if let Finish::Matt(color) = &mut face.finish {
            *color *= 1.0 - soot;
        }
    }
}

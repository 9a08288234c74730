//! A player's body among blocks and hitboxes.

use cullery_core::furniture::{Blocks, EYE_HEIGHT, PLAYER_HEIGHT, player_box};
use cullery_core::geometry::Aabb;
use cullery_editor::player::Footing;
use glam::Vec3;

/// There is no key to jump, so a whole block is a step.
const BLOCK_STEP: f32 = 1.05;
const HITBOX_STEP: f32 = 0.6;

pub struct Obstacles<'a> {
    pub blocks: &'a Blocks,
    /// The solid hitboxes nearby, of hidden pieces too.
    pub hitboxes: Vec<Aabb>,
}

impl Obstacles<'_> {
    pub fn is_free(&self, foot: Vec3) -> bool {
        self.within(player_box(foot)).next().is_none()
    }

    /// The obstacles in a box, each with how high a step up onto it may be.
    fn within(&self, space: Aabb) -> impl Iterator<Item = (Aabb, f32)> {
        let hitboxes = self.hitboxes.iter().filter(move |each| each.overlaps(space)).map(|&each| (each, HITBOX_STEP));
        self.blocks.solids_in(space).map(|each| (each, BLOCK_STEP)).chain(hitboxes)
    }

    fn along_one_axis(&self, foot: Vec3, by: Vec3) -> Vec3 {
        let met = |to: Vec3| self.within(player_box(to)).filter(|(each, _)| !each.overlaps(player_box(foot)));
        let climb = |top: f32, (each, step): (Aabb, f32)| (each.max.y <= foot.y + step).then_some(top.max(each.max.y));
        let to = met(foot + by).try_fold(foot.y, climb).map(|top| (foot + by).with_y(top));
        to.filter(|&to| met(to).next().is_none()).unwrap_or(foot)
    }
}

impl Footing for Obstacles<'_> {
    fn player_height(&self) -> f32 {
        PLAYER_HEIGHT
    }

    fn longest_step(&self) -> f32 {
        0.1
    }

    fn stepped(&self, head: Vec3, by: Vec3) -> Vec3 {
        let foot = head - Vec3::Y * EYE_HEIGHT;
        [Vec3::X, Vec3::Z].into_iter().fold(foot, |foot, axis| self.along_one_axis(foot, by * axis))
            + Vec3::Y * EYE_HEIGHT
    }

    fn height_over_floor(&self, head: Vec3) -> Option<f32> {
        let foot = head - Vec3::Y * EYE_HEIGHT;
        let body = player_box(foot);
        let below = Aabb { min: body.min.with_y(-1.0), max: body.max.with_y(body.min.y) };
        let tops = self.within(below).map(|(each, _)| each.max.y).filter(|&top| top <= body.min.y);
        Some(foot.y - tops.fold(0.0, f32::max))
    }
}

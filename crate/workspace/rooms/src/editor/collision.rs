//! A player's body among the triangles of a level.

use cullery_core::rooms::PlayerSize;
use cullery_core::scene::Tlas;
use cullery_editor::player::{Footing, Player, STEP};
use glam::Vec3;

/// Collides a player of a `size` with a level's triangles.
pub struct LevelCollider<'a> {
    pub tlas: &'a Tlas,
    pub size: PlayerSize,
}

impl LevelCollider<'_> {
    /// Where the camera is. In third person it hangs back, as far as the walls let it.
    pub fn eye_of(&self, player: &Player) -> Vec3 {
        if !player.third_person {
            return player.head;
        }
        let PlayerSize { boom, radius, .. } = self.size;
        let back = (Vec3::Y * 0.18 - player.forward()).normalize();
        let wall = self.tlas.raycast(player.head, back, boom + radius / 2.0).filter(|_| player.collides);
        player.head + back * wall.map_or(boom, |wall| (wall.distance - radius / 2.0).max(0.0))
    }

    /// The vector from the nearest wall to the centre of the sphere that it cuts, if any. The body is a stack of spheres
    /// from the knees up.
    fn contact(&self, head: Vec3) -> Option<Vec3> {
        let PlayerSize { height, eye, radius, .. } = self.size;
        let lowest = height * STEP + radius - eye;
        let highest = height - radius - eye;
        let spheres = [lowest, lowest.midpoint(highest), highest].map(|height| head + Vec3::Y * height);
        let gaps = spheres.into_iter().filter_map(|centre| Some(centre - self.tlas.nearest(centre, radius * 0.99)?));
        gaps.min_by(|a, b| a.length().total_cmp(&b.length()))
    }
}

impl Footing for LevelCollider<'_> {
    fn player_height(&self) -> f32 {
        self.size.height
    }

    fn longest_step(&self) -> f32 {
        self.size.radius / 2.0
    }

    fn stepped(&self, from: Vec3, by: Vec3) -> Vec3 {
        let mut head = from + by;
        let radius = self.size.radius;
        for _ in 0..4 {
            let Some(gap) = self.contact(head) else { break };
            let clear = (radius.powi(2) - gap.y.powi(2)).sqrt();
            head += gap.with_y(0.0).normalize_or_zero() * (clear - gap.with_y(0.0).length()).min(radius / 2.0);
        }
        if self.contact(head).is_some() && self.contact(from).is_none() { from } else { head }
    }

    fn height_over_floor(&self, head: Vec3) -> Option<f32> {
        let PlayerSize { height, eye, radius, .. } = self.size;
        let knee = head - Vec3::Y * (eye - height * STEP);
        let under = |toe: Vec3| Some(self.tlas.raycast(knee + toe * radius / 3.0, Vec3::NEG_Y, f32::MAX)?.distance);
        // The foot bridges a crack between two floors, but does not hang over an edge.
        let bridges = [Vec3::X, Vec3::Z].into_iter().filter_map(|axis| Some(under(axis)?.max(under(-axis)?)));
        bridges.chain(under(Vec3::ZERO)).reduce(f32::min).map(|drop| drop - height * STEP)
    }
}

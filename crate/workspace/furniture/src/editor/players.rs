//! The players: where each is, and where a new one is put.

use cullery_core::furniture::{Block, EYE_HEIGHT, cells_in};
use cullery_core::geometry::{Aabb, Ray};
use cullery_document::Invalid;
use cullery_editor::player::Player;
use glam::{IVec3, Quat, Vec3};

use super::Furniture;
use super::collision::Obstacles;

const MAX_PLAYERS: usize = 8;
/// Hitboxes are looked for on the pieces within this many blocks.
const COLLISION_RADIUS: f32 = 24.0;
/// A standing position is looked for this many blocks to each side.
const SEARCH_RADIUS: i32 = 6;
/// A recorded walk has a point each time that the eye has gone this far.
const WALK_STEP: f32 = 0.35;

#[derive(Clone)]
pub struct ServerPlayer {
    pub number: u32,
    /// The name of the player's world. It is empty for the build's own.
    pub world: String,
    pub controller: Player,
}

impl ServerPlayer {
    pub fn foot(&self) -> Vec3 {
        self.controller.head - Vec3::Y * EYE_HEIGHT
    }
}

impl Furniture {
    /// The player whose verdicts are shown.
    pub(super) fn player(&self) -> &ServerPlayer {
        &self.players[self.active_player]
    }

    pub(super) fn world(&self) -> u32 {
        self.resolved.world(&self.player().world)
    }

    /// The indices of the pieces in the active player's world.
    pub(super) fn pieces_in_world(&self) -> impl Iterator<Item = usize> {
        let world = self.world();
        (0..self.resolved.pieces.len()).filter(move |&index| self.resolved.pieces[index].world == world)
    }

    pub(super) fn add_player(&mut self) -> Result<(), Invalid> {
        if self.players.len() == MAX_PLAYERS {
            return Err(Invalid::Refused("There can be up to 8 players."));
        }
        let number = self.players.iter().map(|player| player.number).max().unwrap_or(0) + 1;
        self.players.push(ServerPlayer { number, ..self.player().clone() });
        self.active_player = self.server.join(self.player().controller.head, self.world());
        self.stand_near(self.player().foot());
        Ok(())
    }

    pub(super) fn remove_player(&mut self) {
        if self.players.len() > 1 {
            self.server.leave(self.active_player);
            self.players.remove(self.active_player);
            self.active_player = self.active_player.saturating_sub(1);
        }
    }

    /// Returns whether the player is falling.
    pub(super) fn walk(&mut self, velocity: Vec3, seconds: f32) -> bool {
        let mut player = self.player().controller.clone();
        let before = self.player().foot();
        let is_falling = player.advance(velocity, seconds, &self.obstacles(before));
        if let Some(walk) = &mut self.recording
            && walk.last().is_none_or(|last| last.distance(player.head) > WALK_STEP)
        {
            walk.push(player.head);
        }
        self.players[self.active_player].controller = player;
        if storey_of(before) != storey_of(self.player().foot()) {
            self.follow_player();
        }
        is_falling
    }

    pub(super) fn put_player(&mut self, foot: Vec3, toward: Vec3) {
        self.players[self.active_player].controller.put(foot + Vec3::Y * EYE_HEIGHT, toward);
        self.follow_player();
    }

    pub(super) fn follow_player(&mut self) {
        if self.voxels.slice().is_some() {
            self.slice_over(self.player().foot());
        }
    }

    /// Slices above a standing player, and below the ceiling if that is low.
    pub(super) fn slice_over(&mut self, foot: Vec3) {
        let lintel = foot.floor().as_ivec3().with_y(storey_of(foot) + 2);
        let slice = if self.voxels.blocks.at(lintel).is_opaque { lintel.y } else { lintel.y + 1 };
        self.voxels.set_slice(Some(slice));
    }

    /// Puts the player among the pieces, or else in the middle of the build. The roof comes off if there is furniture under it.
    pub(super) fn go_to_start(&mut self) {
        let blocks = &self.voxels.blocks;
        let positions = self.pieces_in_world().map(|index| self.resolved.pieces[index].position);
        let positions: Vec<_> = positions.collect();
        let median = |axis: usize| {
            let mut values: Vec<_> = positions.iter().map(|position| position[axis]).collect();
            values.sort_by(f32::total_cmp);
            values.get(values.len() / 2).copied()
        };
        let mut middle = blocks.bounds().centre().with_y(0.0);
        // A schematic begins at its ground floor, and an area of a world begins in the rock.
        if self.assets.world_corner.is_some() {
            let mut column = (0..blocks.max.y).rev().map(|y| middle.floor().as_ivec3().with_y(y));
            let ground = column.find(|&cell| blocks.at(cell).to_rays == Block::Occluding);
            middle.y = ground.map_or(0.0, |cell| cell.y as f32 + 1.0);
        }
        self.stand_near(Vec3::from([0, 1, 2].map(|axis| median(axis).unwrap_or(middle[axis]))));
        let up = Ray { origin: self.player().controller.head, direction: Vec3::Y };
        if !positions.is_empty() && self.voxels.blocks.pick(up, i32::MAX).is_some() {
            self.slice_over(self.player().foot());
        }
    }

    /// Puts the player at the nearest free position, facing the longest view.
    fn stand_near(&mut self, wanted: Vec3) {
        let blocks = &self.voxels.blocks;
        let obstacles = self.obstacles(wanted);
        let cell = wanted.floor().as_ivec3();
        let column =
            cells_in((cell - SEARCH_RADIUS).with_y(-1), (cell + SEARCH_RADIUS + IVec3::ONE).with_y(blocks.max.y));
        let others = self.players.iter().take(self.active_player);
        let is_free =
            |&foot: &Vec3| obstacles.is_free(foot) && others.clone().all(|other| other.foot().distance(foot) > 1.5);
        // A storey up is farther than it looks.
        let cost = |foot: &Vec3| ((foot - wanted) * Vec3::new(1.0, 3.0, 1.0)).length();
        let feet = column.filter_map(|cell| blocks.foothold(cell)).filter(is_free);
        let foot = feet.min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or(wanted);

        let origin = foot + Vec3::Y * EYE_HEIGHT;
        let view_distance = |&direction: &Vec3| {
            blocks.pick(Ray { origin, direction }, i32::MAX).map_or(f32::MAX, |wall| wall.point.distance(origin))
        };
        let headings =
            (0..8).map(|eighth| Quat::from_rotation_y(eighth as f32 * std::f32::consts::FRAC_PI_4) * Vec3::Z);
        self.put_player(
            foot,
            headings.max_by(|a, b| view_distance(a).total_cmp(&view_distance(b))).unwrap_or(Vec3::Z) - Vec3::Y * 0.12,
        );
    }

    fn obstacles(&self, around: Vec3) -> Obstacles<'_> {
        let near = self
            .pieces_in_world()
            .filter(|&index| self.resolved.pieces[index].position.distance(around) < COLLISION_RADIUS);
        let solid = near.flat_map(|index| self.hitboxes_of(index)).filter(|&(_, is_solid)| is_solid);
        Obstacles { blocks: &self.voxels.blocks, hitboxes: solid.map(|(bounds, _)| bounds).collect() }
    }

    /// The hitboxes of a piece, each with whether it is solid. They orbit as the piece turns, and stay axis-aligned.
    pub(super) fn hitboxes_of(&self, index: usize) -> impl Iterator<Item = (Aabb, bool)> {
        let piece = &self.resolved.pieces[index];
        piece.item.into_iter().flat_map(|item| &self.assets.catalogue.items[item].hitboxes).map(|hitbox| {
            let centre = piece.transform().transform_point3(hitbox.bounds.centre());
            let half = hitbox.bounds.size() / 2.0;
            (Aabb { min: centre - half, max: centre + half }, hitbox.is_solid)
        })
    }
}

/// A slab counts with the floor that it lies on.
fn storey_of(foot: Vec3) -> i32 {
    (foot.y + 0.3).floor() as i32
}

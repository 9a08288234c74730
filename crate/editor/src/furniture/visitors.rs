//! The players: where each is, and where a new one is put.

use cullery_core::furniture::{EYE_HEIGHT, cells_in};
use cullery_core::geometry::{Aabb, Ray};
use cullery_document::Invalid;
use glam::{IVec3, Quat, Vec3};

use super::Furniture;
use super::footing::Obstacles;
use crate::player::Player;

const MAX_PLAYERS: usize = 8;
/// Hitboxes are looked for on the pieces within this many blocks.
const NEARBY: f32 = 24.0;
/// A place to stand is looked for this far to each side.
const SEARCH: i32 = 6;
/// A recorded walk has a point each time that the eye has gone this far.
const WALK_STEP: f32 = 0.35;

#[derive(Clone)]
pub struct Visitor {
    pub number: u32,
    /// Empty for the build's own.
    pub world: String,
    pub player: Player,
}

impl Visitor {
    pub fn foot(&self) -> Vec3 {
        self.player.head - Vec3::Y * EYE_HEIGHT
    }
}

impl Furniture {
    /// The one whose verdicts are shown.
    pub(super) fn visitor(&self) -> &Visitor {
        &self.visitors[self.active]
    }

    pub(super) fn world(&self) -> u32 {
        self.furnishing.world(&self.visitor().world)
    }

    /// The places of the pieces in that player's world.
    pub(super) fn here(&self) -> impl Iterator<Item = usize> {
        let world = self.world();
        (0..self.furnishing.pieces.len()).filter(move |&place| self.furnishing.pieces[place].world == world)
    }

    pub(super) fn add_visitor(&mut self) -> Result<(), Invalid> {
        if self.visitors.len() == MAX_PLAYERS {
            return Err(Invalid::Refused("There can be up to 8 players."));
        }
        let number = self.visitors.iter().map(|visitor| visitor.number).max().unwrap_or(0) + 1;
        self.visitors.push(Visitor { number, ..self.visitor().clone() });
        self.active = self.server.join(self.visitor().player.head, self.world());
        self.stand_near(self.visitor().foot());
        Ok(())
    }

    pub(super) fn remove_visitor(&mut self) {
        if self.visitors.len() > 1 {
            self.server.leave(self.active);
            self.visitors.remove(self.active);
            self.active = self.active.saturating_sub(1);
        }
    }

    /// Returns whether the player is falling.
    pub(super) fn walk(&mut self, velocity: Vec3, seconds: f32) -> bool {
        let mut player = self.visitor().player.clone();
        let before = self.visitor().foot();
        let is_falling = player.advance(velocity, seconds, &self.obstacles(before));
        if let Some(walk) = &mut self.recording
            && walk.last().is_none_or(|last| last.distance(player.head) > WALK_STEP)
        {
            walk.push(player.head);
        }
        self.visitors[self.active].player = player;
        if storey_of(before) != storey_of(self.visitor().foot()) {
            self.follow_player();
        }
        is_falling
    }

    pub(super) fn put_player(&mut self, foot: Vec3, toward: Vec3) {
        self.visitors[self.active].player.put(foot + Vec3::Y * EYE_HEIGHT, toward);
        self.follow_player();
    }

    pub(super) fn follow_player(&mut self) {
        if self.grounds.slice().is_some() {
            self.slice_over(self.visitor().foot());
        }
    }

    /// Below the ceiling, if that is low.
    pub(super) fn slice_over(&mut self, foot: Vec3) {
        let lintel = foot.floor().as_ivec3().with_y(storey_of(foot) + 2);
        self.grounds.set_slice(Some(lintel.y + i32::from(!self.grounds.blocks.at(lintel).is_opaque)));
    }

    /// Among the pieces, or else in the middle of the build. The roof comes off if there is furniture under it.
    pub(super) fn go_to_start(&mut self) {
        let blocks = &self.grounds.blocks;
        let positions = self.here().map(|place| self.furnishing.pieces[place].position);
        let positions: Vec<_> = positions.collect();
        let median = |axis: usize| {
            let mut values: Vec<_> = positions.iter().map(|position| position[axis]).collect();
            values.sort_by(f32::total_cmp);
            values.get(values.len() / 2).copied()
        };
        let middle = blocks.bounds().centre().with_y(0.0);
        self.stand_near(Vec3::from([0, 1, 2].map(|axis| median(axis).unwrap_or(middle[axis]))));
        let up = Ray { origin: self.visitor().player.head, direction: Vec3::Y };
        if !positions.is_empty() && self.grounds.blocks.pick(up, i32::MAX).is_some() {
            self.slice_over(self.visitor().foot());
        }
    }

    /// At the nearest place that is free, facing the longest view.
    fn stand_near(&mut self, wanted: Vec3) {
        let blocks = &self.grounds.blocks;
        let obstacles = self.obstacles(wanted);
        let cell = wanted.floor().as_ivec3();
        let column = cells_in((cell - SEARCH).with_y(-1), (cell + SEARCH + IVec3::ONE).with_y(blocks.max.y));
        let others = self.visitors.iter().take(self.active);
        let is_free =
            |&foot: &Vec3| obstacles.is_free(foot) && others.clone().all(|other| other.foot().distance(foot) > 1.5);
        // A storey up is farther than it looks.
        let cost = |foot: &Vec3| ((foot - wanted) * Vec3::new(1.0, 3.0, 1.0)).length();
        let feet = column.filter_map(|cell| blocks.foothold(cell)).filter(is_free);
        let foot = feet.min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or(wanted);

        let origin = foot + Vec3::Y * EYE_HEIGHT;
        let sight = |&direction: &Vec3| {
            blocks.pick(Ray { origin, direction }, i32::MAX).map_or(f32::MAX, |wall| wall.point.distance(origin))
        };
        let headings =
            (0..8).map(|eighth| Quat::from_rotation_y(eighth as f32 * std::f32::consts::FRAC_PI_4) * Vec3::Z);
        self.put_player(
            foot,
            headings.max_by(|a, b| sight(a).total_cmp(&sight(b))).unwrap_or(Vec3::Z) - Vec3::Y * 0.12,
        );
    }

    fn obstacles(&self, around: Vec3) -> Obstacles<'_> {
        let near = self.here().filter(|&place| self.furnishing.pieces[place].position.distance(around) < NEARBY);
        let solid = near.flat_map(|place| self.hitboxes_of(place)).filter(|&(_, is_solid)| is_solid);
        Obstacles { blocks: &self.grounds.blocks, hitboxes: solid.map(|(bounds, _)| bounds).collect() }
    }

    /// A hitbox goes round with its piece, but stays square to the axes.
    pub(super) fn hitboxes_of(&self, place: usize) -> impl Iterator<Item = (Aabb, bool)> {
        let piece = &self.furnishing.pieces[place];
        piece.item.into_iter().flat_map(|item| &self.venue.catalogue.items[item].hitboxes).map(|hitbox| {
            let centre = piece.placement().transform_point3(hitbox.bounds.centre());
            let half = hitbox.bounds.size() / 2.0;
            (Aabb { min: centre - half, max: centre + half }, hitbox.is_solid)
        })
    }
}

/// A slab counts with the floor that it lies on.
fn storey_of(foot: Vec3) -> i32 {
    (foot.y + 0.3).floor() as i32
}

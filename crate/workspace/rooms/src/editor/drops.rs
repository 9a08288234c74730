//! Objects that the player drops, to see whether they stay in sight. They are no part of the work.

use cullery_core::geometry::Aabb;
use cullery_core::rooms::{Object, Subject, View, Visibility};
use cullery_document::Invalid;
use cullery_editor::player::GRAVITY;
use glam::Vec3;

use super::Rooms;

const MAX_DROPS: usize = 100;
/// The side of a dropped cube, in walker heights.
const DROP_SIZE: f32 = 0.11;
/// How far from the player it is dropped, in walker heights.
const DROP_DISTANCE: f32 = 1.7;
/// Ahead and a little to the right, where the player's own back does not hide it.
const DROP_DIRECTION: Vec3 = Vec3::new(0.28, 0.0, -0.96);

pub struct Dropped {
    /// Its pivot is at its base.
    pub object: Object,
    floor: f32,
    speed: f32,
}

impl Rooms {
    /// The object at an index. The dropped ones follow the level's own.
    pub(super) fn object(&self, object: usize) -> Option<&Object> {
        let own = self.level.contents().objects();
        own.get(object).or_else(|| Some(&self.dropped.get(object - own.len())?.object))
    }

    pub(super) fn rooms_of(&self, object: usize) -> Vec<usize> {
        match self.object(object) {
            Some(dropped) if object >= self.original.objects().len() => self.level.rooms_for(dropped),
            Some(_) => self.level.rooms_of(object).into(),
            None => Vec::new(),
        }
    }

    /// Each dropped object with its index, and whether it is drawn.
    pub(super) fn drops(&self, view: &View) -> impl Iterator<Item = (usize, &Object, bool)> {
        (self.original.objects().len()..).zip(&self.dropped).map(|(index, Dropped { object, .. })| {
            (
                index,
                object,
                matches!(
                    self.level.explain_visibility(view, &self.rooms_of(index), object.bounds),
                    Visibility::Drawn { .. }
                ),
            )
        })
    }

    /// Drops an object far enough ahead to land in view, if no wall is in the way. It is selected, so that its verdict
    /// shows.
    pub(super) fn drop_object(&mut self) -> Result<(), Invalid> {
        if self.dropped.len() == MAX_DROPS {
            return Err(Invalid::Refused("A hundred objects lie about already. Clear them first."));
        }
        let tlas = self.level.contents().tlas();
        let height = self.player_size.height;
        let hand = self.player.head - Vec3::Y * height * 0.2;
        let ahead = self.player.facing() * DROP_DIRECTION;
        let side = height * DROP_SIZE;
        let reach = tlas
            .raycast(hand, ahead, height * DROP_DISTANCE + side)
            .map_or(height * DROP_DISTANCE, |wall| (wall.distance - side).max(0.0));
        let landing = |pivot: Vec3| Some((pivot, pivot.y - tlas.raycast(pivot, Vec3::NEG_Y, f32::MAX)?.distance));
        let (pivot, floor) = landing(hand + ahead * reach)
            .or(landing(hand))
            .ok_or(Invalid::Refused("There is no floor to drop it on."))?;
        let object =
            Object::new(&format!("Dropped object {}", self.dropped.len() + 1), pivot, standing_on(pivot, side));
        self.dropped.push(Dropped { object, floor, speed: 0.0 });
        self.selection = vec![Subject::Object(self.original.objects().len() + self.dropped.len() - 1)];
        Ok(())
    }

    pub(super) fn clear_drops(&mut self) {
        self.dropped.clear();
        self.selection.retain(|&subject| self.level.name_of(subject).is_some());
    }

    /// Returns whether any is still falling.
    pub(super) fn advance_drops(&mut self, seconds: f32) -> bool {
        for Dropped { object, floor, speed } in self.dropped.iter_mut().filter(|each| each.object.pivot.y > each.floor)
        {
            *speed += GRAVITY * self.player_size.height * seconds;
            object.pivot.y = (object.pivot.y - *speed * seconds).max(*floor);
            object.bounds = standing_on(object.pivot, object.bounds.size().x);
        }
        self.dropped.iter().any(|each| each.object.pivot.y > each.floor)
    }
}

fn standing_on(pivot: Vec3, side: f32) -> Aabb {
    Aabb::around([pivot + Vec3::Y * side / 2.0]).grown(side / 2.0)
}

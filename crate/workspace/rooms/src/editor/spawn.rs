//! Where the player is put.

use cullery_core::geometry::Ray;
use glam::Vec3;

use super::Rooms;

/// A longer sight line than this, in walker heights, makes no better first view.
const MAX_SIGHT_LINE: f32 = 6.0;

impl Rooms {
    pub(super) fn put_player(&mut self, head: Vec3, toward: Vec3) {
        self.player.put(head, toward);
        self.follow_player();
    }

    /// Takes the cutaway to the player's storey.
    pub(super) fn follow_player(&mut self) {
        let floor = self.level.contents().tlas().raycast(self.player.head, Vec3::NEG_Y, self.player_size.height);
        self.storey = self.player.head.y
            - floor.filter(|_| self.original.has_surfaces).map_or(self.player_size.eye, |floor| floor.distance);
    }

    /// Puts the player on the main storey, or in any room that has a place to stand, or else near the middle of the level.
    pub(super) fn go_to_start(&mut self) {
        let mut rooms = self.level.main_room(self.player_size).into_iter().chain(0..self.work.layout.rooms.len());
        if rooms.any(|room| self.go_to(room)) {
            return;
        }
        let contents = self.level.contents();
        let middle = self.level.bounds().centre();
        let down = Ray { origin: middle.with_y(self.level.bounds().max.y + 1.0), direction: Vec3::NEG_Y };
        let floor =
            contents.tlas().all_hits(down, f32::MAX).into_iter().rfind(|floor| floor.front && contents.has_surfaces);
        let pivots = contents.objects().iter().map(|object| object.pivot);
        let central = pivots.clone().min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)));
        let foot = floor.map(|floor| down.at(floor.distance)).or(central).unwrap_or(middle);
        let toward = pivots.map(|pivot| (pivot - foot).with_y(0.0).normalize_or_zero()).sum::<Vec3>();
        self.put_player(foot + Vec3::Y * self.player_size.eye, toward);
    }

    /// Puts the player where a room has the most portals in a clear view, or else in its middle. Returns false if there
    /// is nowhere to stand.
    pub(super) fn go_to(&mut self, room: usize) -> bool {
        let feet = self.level.footholds(room, self.player_size);
        let sight_line = self.player_size.height * MAX_SIGHT_LINE;
        let heads = feet.iter().take(feet.len().div_ceil(2)).map(|&foot| foot + Vec3::Y * self.player_size.eye);
        let views = heads.map(|origin| {
            let (direction, portals) =
                self.level.busiest_heading(origin, &self.work.settings).unwrap_or((Vec3::NEG_Z, 0));
            let wall = self.level.contents().tlas().raycast_opaque(Ray { origin, direction }, sight_line);
            (origin, direction, portals as f32 * wall.map_or(sight_line, |wall| wall.distance))
        });
        let Some((head, toward, _)) = views.rev().max_by(|a, b| a.2.total_cmp(&b.2)) else { return false };
        self.put_player(head, toward);
        true
    }
}

//! The player's size, and the places where a player can be.

use glam::{Quat, Vec2, Vec3};

use super::{Level, ON_BOUND};
use crate::geometry::{Aabb, Ray};

crate::settings! {
    /// The player, and how much a view may cost.
    #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
    pub struct RoomSettings {
        /// How tall the player is. The eye is a little lower.
        walker_height: f32 = 1.8, "Walker height", 0.1 to 10.0 by 0.05 "m";
        /// Shrink the player, if need be, to 0.8 of the lowest portal's height.
        fit_walker: bool = true, "Fit to the lowest portal";
        /// How far the third-person camera hangs back, where no wall is in the way. It shrinks with the player.
        camera_distance: f32 = 2.5, "Third-person distance", 0.0 to 20.0 by 0.1 "m";
        /// The height of the player's view. Problems, Check and the heat map take it to be 16:9.
        field_of_view: f32 = 60.0, "Field of view", 20.0 to 120.0 by 1.0 "°";
        /// The most portals that one view may see through.
        portal_budget: u32 = 8, "Portal budget", 1 to 100 by 1 "";
    }
}

/// A surface whose normal has this much height can be stood on: up to 50°.
const WALKABLE: f32 = 0.64;
/// This far in from a portal is past a door that hangs in it.
const INDOORS: f32 = 0.3;
/// A portal that is lower than this share of its rooms says nothing of the player's size.
const VENT: f32 = 0.25;

/// The player's measures.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(hidden)]
pub struct PlayerSize {
    pub height: f32,
    pub eye: f32,
    pub radius: f32,
    /// From the eye to the third-person camera.
    pub boom: f32,
}

/// A place to look from.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stand {
    pub eye: Vec3,
    /// None in mid-air, in a room that has no floor.
    pub foot: Option<Vec3>,
}

/// Which surfaces count as floors. Blockouts often have their normals any way round, or no floor at all.
#[derive(Clone, Copy, PartialEq)]
enum Footing {
    Fronts,
    EitherSide,
    None,
}

impl Level {
    #[doc(hidden)]
    pub fn build(&self, settings: &RoomSettings) -> PlayerSize {
        let heights = (0..self.gates.len()).filter(|_| settings.fit_walker).filter_map(|gate| self.door_height(gate));
        let height = heights.map(|door| door * 0.8).fold(settings.walker_height, f32::min).max(0.1);
        let boom = settings.camera_distance * height / settings.walker_height;
        PlayerSize { height, eye: height * 0.92, radius: height * 0.16, boom }
    }

    /// None for a hatch or a vent.
    fn door_height(&self, portal: usize) -> Option<f32> {
        let opening = self.opening(portal);
        let ends = &self.layout.portals[portal].ends;
        let height = Aabb::around(opening.corners.iter().copied()).size().y;
        let rooms = ends.iter().filter_map(|end| self.place_of(end).flatten());
        let lowest = rooms.map(|room| self.solids[room].bounds.size().y).reduce(f32::min).unwrap_or(height);
        (opening.plane.normal.y.abs() < 0.5 && height >= lowest * VENT).then_some(height)
    }

    /// Where a player's feet can be in a room, nearest to its middle first.
    #[doc(hidden)]
    pub fn footholds(&self, room: usize, build: PlayerSize) -> Vec<Vec3> {
        let stands = self.stands(room, self.spacing(room, 150, build), build);
        let mut feet: Vec<_> =
            stands.iter().map(|stand| stand.foot.unwrap_or(stand.eye - Vec3::Y * build.eye)).collect();
        let bounds = self.solids[room].bounds;
        // Height weighs more, which prefers the floor to a table.
        let remoteness =
            |foot: &Vec3| ((*foot - bounds.centre().with_y(bounds.min.y)) * Vec3::new(1.0, 8.0, 1.0)).length();
        feet.sort_by(|a, b| remoteness(a).total_cmp(&remoteness(b)));
        feet
    }

    /// The spacing that gives a room about `most` columns, unless that would be needlessly fine.
    pub(super) fn spacing(&self, room: usize, most: usize, build: PlayerSize) -> f32 {
        let size = self.solids[room].bounds.size();
        (size.x * size.z / most as f32).sqrt().max(size.x.max(size.z) / most as f32).max(build.height / 4.0)
    }

    /// The cells of a level grid over a room: their middles, and their one size.
    pub(super) fn grid(&self, room: usize, spacing: f32) -> (impl Iterator<Item = Vec3> + use<>, Vec2) {
        let bounds = self.solids[room].bounds;
        let counts = (bounds.size() / spacing).round().max(Vec3::ONE);
        let cell = bounds.size() / counts;
        let cells = (0..counts.x as usize).flat_map(move |x| (0..counts.z as usize).map(move |z| (x, z)));
        (
            cells.map(move |(x, z)| bounds.min + Vec3::new(x as f32 + 0.5, 0.0, z as f32 + 0.5) * cell),
            Vec2::new(cell.x, cell.z),
        )
    }

    /// The places on a grid where a player fits, with the eye in `room`.
    pub(super) fn stands(&self, room: usize, spacing: f32, build: PlayerSize) -> Vec<Stand> {
        let on = |footing| self.grid(room, spacing).0.flat_map(|at| self.column(room, at, build, footing)).collect();
        let footings = [Footing::Fronts, Footing::EitherSide, Footing::None];
        let footings = footings.into_iter().filter(|&footing| self.contents.has_surfaces || footing == Footing::None);
        self.reachable(room, footings.map(on).find(|stands: &Vec<_>| !stands.is_empty()).unwrap_or_default())
    }

    /// Those that a chain of sight lines joins to the room's portals, or else to its middle. A generous bound also
    /// takes in roofs and the ground behind walls, where no player gets to.
    fn reachable(&self, room: usize, stands: Vec<Stand>) -> Vec<Stand> {
        let solid = &self.solids[room];
        let openings =
            self.zones[self.zone(Some(room))].exits.iter().map(|exit| (self.opening(exit.portal), exit.side));
        let doors = openings.map(|(opening, side)| opening.centre() + opening.plane.normal * side * INDOORS);
        let middle = solid.centre().with_y(solid.bounds.min.y);
        let central =
            stands.iter().map(|stand| stand.eye).min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)));

        let mut unseen: Vec<_> = (0..stands.len()).collect();
        for mut pending in [doors.filter(|&door| solid.distance(door) < 0.0).collect(), Vec::from_iter(central)] {
            while let Some(origin) = pending.pop() {
                let is_seen = |stand: &mut usize| {
                    self.contents.scenery().sight(Ray { origin, direction: stands[*stand].eye - origin }, 1.0).is_none()
                };
                pending.extend(unseen.extract_if(.., is_seen).map(|stand| stands[stand].eye));
            }
            if unseen.len() < stands.len() {
                break;
            }
        }
        stands
            .into_iter()
            .enumerate()
            .filter(|(place, _)| unseen.binary_search(place).is_err())
            .map(|(_, stand)| stand)
            .collect()
    }

    /// The places on the ground before each portal to the outside, from which that portal is in sight.
    pub(super) fn stands_outdoors(&self, build: PlayerSize) -> impl Iterator<Item = Stand> {
        let fan = [1.0, 3.0, 6.0].into_iter().flat_map(|reach| [-1.1, -0.5, 0.0, 0.5, 1.1].map(|turn| (reach, turn)));
        self.zones[self.outside()].exits.iter().flat_map(move |exit| {
            let opening = self.opening(exit.portal);
            fan.clone().filter_map(move |(reach, turn)| {
                let way = Quat::from_rotation_y(turn) * opening.plane.normal * exit.side * reach * build.height;
                let is_clear = self.contents.scenery().touch(opening.centre(), way, 1.0).is_none();
                let eye = self.eye_over(opening.centre() + way, build)?;
                (is_clear && self.room_at(eye).is_none())
                    .then_some(Stand { eye, foot: Some(eye - Vec3::Y * build.eye) })
            })
        })
    }

    /// The eye of a player who stands on the floor under `point`, wherever that is.
    pub(super) fn eye_over(&self, point: Vec3, build: PlayerSize) -> Option<Vec3> {
        let floor = self.contents.scenery().touch(point, Vec3::NEG_Y, build.height * 2.0)?;
        let foot = point - Vec3::Y * floor.distance;
        self.fits(foot, build, floor.front).then_some(foot + Vec3::Y * build.eye)
    }

    fn column(&self, room: usize, at: Vec3, build: PlayerSize, footing: Footing) -> Vec<Stand> {
        let Some(span) = self.solids[room].span(Ray { origin: at, direction: Vec3::Y }) else { return Vec::new() };
        let scenery = self.contents.scenery();
        let depth = span.end - span.start;
        let mut stands = Vec::new();
        if footing == Footing::None {
            let eye = at + Vec3::Y * (span.start + build.eye.min(depth / 2.0));
            let is_free =
                self.room_at(eye) == Some(room) && (!self.contents.has_surfaces || self.has_room(eye, build, true));
            stands.extend(is_free.then_some(Stand { eye, foot: None }));
        } else {
            let down = Ray { origin: at + Vec3::Y * span.end, direction: Vec3::NEG_Y };
            let floors = scenery.all(down, depth + build.eye).into_iter().filter(|&floor| {
                (floor.front || footing == Footing::EitherSide)
                    && floor.distance >= build.eye
                    && scenery.normal(floor).y.abs() >= WALKABLE
            });
            let mut feet: Vec<_> = floors.map(|floor| down.at(floor.distance)).collect();
            feet.dedup_by(|a, b| a.y - b.y > -ON_BOUND);
            let feet = feet.into_iter().filter(|&foot| {
                self.room_at(foot + Vec3::Y * build.eye) == Some(room)
                    && self.fits(foot, build, footing == Footing::Fronts)
            });
            stands.extend(feet.map(|foot| Stand { eye: foot + Vec3::Y * build.eye, foot: Some(foot) }));
            stands.dedup_by(|a, b| a.eye.distance(b.eye) < build.radius);
        }
        stands
    }

    fn fits(&self, foot: Vec3, build: PlayerSize, trusts_normals: bool) -> bool {
        let above = self.contents.scenery().touch(foot + Vec3::Y * ON_BOUND * 2.0, Vec3::Y, build.height);
        above.is_none() && self.has_room(foot + Vec3::Y * build.eye, build, trusts_normals)
    }

    /// Whether an eye is clear of the walls, and not inside one.
    fn has_room(&self, eye: Vec3, build: PlayerSize, trusts_normals: bool) -> bool {
        let reach = if trusts_normals { build.height * 4.0 } else { build.radius };
        let strikes =
            [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z].map(|way| self.contents.scenery().touch(eye, way, reach));
        let strikes = || strikes.iter().flatten();
        strikes().all(|strike| strike.distance > build.radius) && strikes().filter(|strike| !strike.front).count() < 3
    }
}

//! The player's size, and the viewpoints that a player can reach.

use glam::{Quat, Vec2, Vec3};

use super::zone::Zone;
use super::{BOUND_EPSILON, Level};
use crate::geometry::{Aabb, Ray};

/// About how many places of a room are tried as footholds.
const FOOTHOLD_COLUMNS: usize = 150;
/// If the lowest door would suit a player who is so many times as tall, the level is not in metres.
const MAX_DOOR_HEIGHT: f32 = 20.0;

crate::settings! {
    /// The player, and how much a view may cost.
    #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
    pub struct RoomSettings {
        /// How tall the player is. The eye is a little lower.
        walker_height: f32 = 1.8, "Player height", 0.1 to 10.0 by 0.05 "m";
        /// Make the player 0.8 of the lowest portal's height, if that is too low or far too high. Generating rooms fits the player to the walls.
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
pub(super) const MIN_FLOOR_NORMAL_Y: f32 = 0.64;
/// This far in from a portal is past a door that hangs in it.
const DOOR_CLEARANCE: f32 = 0.3;
/// A portal that is lower than this fraction of its rooms says nothing of the player's size.
const MIN_DOOR_HEIGHT: f32 = 0.25;
/// The other rooms that are looked at to learn about one.
const MAX_COMPARED_ROOMS: usize = 16;

/// The player's size, in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlayerSize {
    /// The height of the top of the head.
    pub height: f32,
    /// The height of the eye.
    pub eye: f32,
    /// The radius of the body.
    pub radius: f32,
    /// The distance from the eye to the third-person camera.
    pub boom: f32,
}

/// A position to look from.
#[derive(Clone, Copy, Debug)]
pub(super) struct Viewpoint {
    pub eye: Vec3,
    /// The point on the floor under the eye. None in mid-air, in a room that has no floor.
    pub foot: Option<Vec3>,
    /// Whether the faces around it point toward it, as they do in a level whose normals are right.
    pub sees_fronts: bool,
}

/// Which surfaces count as floors. Blockouts often have their normals any way round, or no floor at all.
#[derive(Clone, Copy, PartialEq)]
enum FloorRule {
    Fronts,
    EitherSide,
    None,
}

impl Level {
    /// The player's size under `settings`, or fitted to the lowest door if they ask for that, and it is too low or far
    /// too high.
    pub fn player_size(&self, settings: &RoomSettings) -> PlayerSize {
        let portals = (0..self.portals.len()).filter(|_| settings.fit_walker);
        let mut heights: Vec<_> = portals.map(|portal| (portal, self.height_of(portal))).collect();
        heights.sort_by(|a, b| a.1.total_cmp(&b.1));
        let lowest = heights.into_iter().find(|&(portal, height)| self.is_doorway(portal, height));
        let suits = settings.walker_height..settings.walker_height * MAX_DOOR_HEIGHT;
        let fitted = lowest.map(|(_, door)| door * 0.8).filter(|height| !suits.contains(height));
        let height = fitted.unwrap_or(settings.walker_height).max(0.1);
        let boom = settings.camera_distance * height / settings.walker_height;
        PlayerSize { height, eye: height * 0.92, radius: height * 0.16, boom }
    }

    fn height_of(&self, portal: usize) -> f32 {
        Aabb::around(self.portal_polygon(portal).corners.iter().copied()).size().y
    }

    /// A hatch, a vent, a window or one of several portals in an opening says nothing of the player's size.
    fn is_doorway(&self, portal: usize, height: f32) -> bool {
        let opening = self.portal_polygon(portal);
        let rooms = self.layout.portals[portal].ends.iter().filter_map(|end| self.room_at_end(end).flatten());
        let tallest_linked = |room: usize| {
            let linked = self.linked_rooms(room).iter().take(MAX_COMPARED_ROOMS);
            linked.chain([&room]).map(|&room| self.solids[room].bounds.size().y).fold(0.0, f32::max)
        };
        let lowest_room = rooms.map(tallest_linked).reduce(f32::min).unwrap_or(height);
        let distance = |offset: f32, direction: Vec3| {
            let origin = opening.centre() + opening.plane.normal * offset * height;
            self.contents.tlas().raycast(origin, direction, f32::MAX).map(|hit| hit.distance)
        };
        let is_near = |distance: f32| distance < height * 0.75;
        let fills_its_opening = || {
            [0.5, -0.5].into_iter().all(|side| distance(side, Vec3::NEG_Y).is_none_or(is_near))
                && [0.02, -0.02].into_iter().any(|side| distance(side, Vec3::Y).is_none_or(is_near))
        };
        opening.plane.normal.y.abs() < 0.5
            && height >= lowest_room * MIN_DOOR_HEIGHT
            && (!self.contents.has_surfaces || fills_its_opening())
    }

    /// Where a player's feet can be in a room, nearest to its middle first.
    pub fn footholds(&self, room: usize, player: PlayerSize) -> Vec<Vec3> {
        let viewpoints = self.viewpoints(room, self.spacing(room, FOOTHOLD_COLUMNS, player), player);
        let mut feet: Vec<_> =
            viewpoints.iter().map(|viewpoint| viewpoint.foot.unwrap_or(viewpoint.eye - Vec3::Y * player.eye)).collect();
        let bounds = self.solids[room].bounds;
        // Height weighs more, which prefers the floor to a table.
        let cost = |foot: &Vec3| ((*foot - bounds.centre().with_y(bounds.min.y)) * Vec3::new(1.0, 8.0, 1.0)).length();
        feet.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
        feet
    }

    /// The first room on a storey with at least half the floor of the largest, as judged by some of the rooms.
    pub fn main_room(&self, player: PlayerSize) -> Option<usize> {
        const MAX_ROOMS: usize = 48;
        let count = self.solids.len();
        let floor_of = |room: usize| {
            let feet = self.footholds(room, player);
            let spacing = self.spacing(room, FOOTHOLD_COLUMNS, player);
            Some((room, feet.first()?.y, feet.len() as f32 * spacing * spacing))
        };
        let floors: Vec<_> = (0..count).step_by(count.div_ceil(MAX_ROOMS).max(1)).filter_map(floor_of).collect();
        let area_near = |height: f32| -> f32 {
            floors.iter().filter(|floor| (floor.1 - height).abs() < player.height).map(|floor| floor.2).sum()
        };
        let most = floors.iter().map(|floor| area_near(floor.1)).fold(0.0, f32::max);
        // Storeys that are about alike keep their order, which usually begins at the entrance.
        floors.iter().find(|floor| area_near(floor.1) >= most / 2.0).map(|floor| floor.0)
    }

    /// The spacing that gives a room about `max_columns` columns, unless that would be needlessly fine.
    pub(super) fn spacing(&self, room: usize, max_columns: usize, player: PlayerSize) -> f32 {
        let size = self.solids[room].bounds.size();
        (size.x * size.z / max_columns as f32)
            .sqrt()
            .max(size.x.max(size.z) / max_columns as f32)
            .max(player.height / 4.0)
    }

    /// The cells of a horizontal grid over a room: their centres, and their common size.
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

    /// The viewpoints on a grid where a player fits, with the eye in `room`.
    pub(super) fn viewpoints(&self, room: usize, spacing: f32, player: PlayerSize) -> Vec<Viewpoint> {
        let on = |room: usize, rule: FloorRule| {
            self.grid(room, spacing).0.flat_map(move |at| self.viewpoints_in_column(room, at, player, rule))
        };
        let rules = [FloorRule::Fronts, FloorRule::EitherSide, FloorRule::None];
        let mut rules = rules.into_iter().filter(|&rule| self.contents.has_surfaces || rule == FloorRule::None);
        // A room that only adds a corner to those it is linked to need have no floor of its own.
        let linked = self.linked_rooms(room).iter().take(MAX_COMPARED_ROOMS);
        let rule =
            rules.find(|&rule| [&room].into_iter().chain(linked.clone()).any(|&room| on(room, rule).next().is_some()));
        let Some(rule) = rule else { return Vec::new() };
        let mut viewpoints: Vec<_> = on(room, rule).collect();
        if rule != FloorRule::Fronts && self.has_proper_floors(player) {
            viewpoints.retain(|viewpoint| !self.is_behind_the_scenes(viewpoint));
        }
        self.reachable(room, viewpoints, rule)
    }

    /// Whether a place sees back faces, and is not closed in as a room that is inside out would be.
    fn is_behind_the_scenes(&self, &Viewpoint { eye, foot, .. }: &Viewpoint) -> bool {
        let directions = Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
        let hits: Vec<_> =
            directions.filter_map(|toward| self.contents.tlas().raycast(eye, toward, f32::MAX)).collect();
        hits.iter().any(|hit| !hit.front) && (foot.is_none() || hits.len() < 6)
    }

    /// Whether most rooms have a floor that faces up.
    fn has_proper_floors(&self, player: PlayerSize) -> bool {
        let has_floor = |zone: &&Zone| {
            zone.rooms.first().is_some_and(|&room| {
                let mut columns = self.grid(room, self.spacing(room, 9, player)).0;
                columns.any(|at| !self.viewpoints_in_column(room, at, player, FloorRule::Fronts).is_empty())
            })
        };
        let zones = self.zones[..self.outside()].iter().step_by(self.outside().div_ceil(MAX_COMPARED_ROOMS));
        self.contents.has_surfaces && zones.clone().filter(has_floor).count() * 2 > zones.count()
    }

    /// Keeps the viewpoints that a chain of sight lines joins to the room's portals, or else to its middle. A generous
    /// bound also takes in roofs and the ground behind walls, where no player gets to.
    fn reachable(&self, room: usize, viewpoints: Vec<Viewpoint>, rule: FloorRule) -> Vec<Viewpoint> {
        let solid = &self.solids[room];
        let openings =
            self.zones[self.zone(Some(room))].exits.iter().map(|exit| (self.portal_polygon(exit.portal), exit.side));
        let doors = openings.map(|(opening, side)| opening.centre() + opening.plane.normal * side * DOOR_CLEARANCE);
        let middle = solid.centre().with_y(solid.bounds.min.y);
        let central = viewpoints
            .iter()
            .map(|viewpoint| viewpoint.eye)
            .min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)));

        let mut unseen: Vec<_> = (0..viewpoints.len()).collect();
        let doors: Vec<_> = doors.filter(|&door| solid.distance(door) < 0.0).collect();
        // A place that has no proper floor, and that no portal sees, is inside something.
        let central = central.filter(|_| rule == FloorRule::Fronts || doors.is_empty());
        for mut pending in [doors, Vec::from_iter(central)] {
            while let Some(origin) = pending.pop() {
                let is_seen = |viewpoint: &mut usize| {
                    self.contents
                        .tlas()
                        .raycast_opaque(Ray { origin, direction: viewpoints[*viewpoint].eye - origin }, 1.0)
                        .is_none()
                };
                pending.extend(unseen.extract_if(.., is_seen).map(|viewpoint| viewpoints[viewpoint].eye));
            }
            if unseen.len() < viewpoints.len() {
                break;
            }
        }
        viewpoints
            .into_iter()
            .enumerate()
            .filter(|(index, _)| unseen.binary_search(index).is_err())
            .map(|(_, viewpoint)| viewpoint)
            .collect()
    }

    /// The viewpoints on the ground before each portal to the outside, from which that portal is in sight.
    pub(super) fn outdoor_viewpoints(&self, player: PlayerSize) -> impl Iterator<Item = Viewpoint> {
        let fan =
            [1.0, 3.0, 6.0].into_iter().flat_map(|distance| [-1.1, -0.5, 0.0, 0.5, 1.1].map(|yaw| (distance, yaw)));
        self.zones[self.outside()].exits.iter().flat_map(move |exit| {
            let opening = self.portal_polygon(exit.portal);
            fan.clone().filter_map(move |(distance, yaw)| {
                let offset = Quat::from_rotation_y(yaw) * opening.plane.normal * exit.side * distance * player.height;
                let is_clear = self.contents.tlas().raycast(opening.centre(), offset, 1.0).is_none();
                let eye = self.eye_over(opening.centre() + offset, player)?;
                (is_clear && self.room_at(eye).is_none()).then_some(Viewpoint {
                    eye,
                    foot: Some(eye - Vec3::Y * player.eye),
                    sees_fronts: false,
                })
            })
        })
    }

    /// The eye of a player who stands on the floor under `point`, wherever that is.
    pub(super) fn eye_over(&self, point: Vec3, player: PlayerSize) -> Option<Vec3> {
        let floor = self.contents.tlas().raycast(point, Vec3::NEG_Y, player.height * 2.0)?;
        let foot = point - Vec3::Y * floor.distance;
        self.fits(foot, player, floor.front).then_some(foot + Vec3::Y * player.eye)
    }

    fn viewpoints_in_column(&self, room: usize, at: Vec3, player: PlayerSize, rule: FloorRule) -> Vec<Viewpoint> {
        let Some(span) = self.solids[room].ray_interval(Ray { origin: at, direction: Vec3::Y }) else {
            return Vec::new();
        };
        let tlas = self.contents.tlas();
        let depth = span.end - span.start;
        let mut viewpoints = Vec::new();
        if rule == FloorRule::None {
            let eye = at + Vec3::Y * (span.start + player.eye.min(depth / 2.0));
            let is_clear = || tlas.nearest(eye, player.radius).is_none() && self.has_clearance(eye, player, true);
            let is_free = self.room_at(eye) == Some(room) && (!self.contents.has_surfaces || is_clear());
            if is_free {
                viewpoints.push(Viewpoint { eye, foot: None, sees_fronts: false });
            }
        } else {
            let down = Ray { origin: at + Vec3::Y * span.end, direction: Vec3::NEG_Y };
            let floors = tlas.all_hits(down, depth + player.eye).into_iter().filter(|&floor| {
                (floor.front || rule == FloorRule::EitherSide)
                    && floor.distance >= player.eye
                    && tlas.normal(floor).y.abs() >= MIN_FLOOR_NORMAL_Y
            });
            let mut feet: Vec<_> = floors.map(|floor| down.at(floor.distance)).collect();
            feet.dedup_by(|a, b| a.y - b.y > -BOUND_EPSILON);
            let feet = feet.into_iter().filter(|&foot| {
                self.room_at(foot + Vec3::Y * player.eye) == Some(room)
                    && self.fits(foot, player, rule == FloorRule::Fronts)
            });
            viewpoints.extend(feet.map(|foot| Viewpoint {
                eye: foot + Vec3::Y * player.eye,
                foot: Some(foot),
                sees_fronts: rule == FloorRule::Fronts,
            }));
            viewpoints.dedup_by(|a, b| a.eye.distance(b.eye) < player.radius);
        }
        viewpoints
    }

    fn fits(&self, foot: Vec3, player: PlayerSize, trusts_normals: bool) -> bool {
        let above = self.contents.tlas().raycast(foot + Vec3::Y * BOUND_EPSILON * 2.0, Vec3::Y, player.height);
        above.is_none() && self.has_clearance(foot + Vec3::Y * player.eye, player, trusts_normals)
    }

    /// Whether an eye is clear of the walls, and not inside one.
    fn has_clearance(&self, eye: Vec3, player: PlayerSize, trusts_normals: bool) -> bool {
        let hits = [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z]
            .map(|direction| self.contents.tlas().raycast(eye, direction, f32::MAX));
        let above = self.contents.tlas().raycast(eye, Vec3::Y, f32::MAX);
        let backs = || hits.iter().flatten().filter(|hit| !hit.front);
        let is_inside_something = if trusts_normals {
            backs().count() + usize::from(above.is_some_and(|hit| !hit.front)) >= 4
                || backs().filter(|hit| hit.distance < player.height * 4.0).count() >= 3
        } else {
            // Back faces with the open sky between them are the far side of a one-sided level.
            (2..4).contains(&backs().count()) && backs().count() == hits.iter().flatten().count()
        };
        !is_inside_something && hits.iter().flatten().all(|hit| hit.distance > player.radius)
    }
}

//! Finds the shape of a doorway or a room by feeling for its walls.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec2, Vec3};

use super::standing::PlayerSize;
use super::{Bound, COUNTS, Level, Portal};
use crate::geometry::{Aabb, Plane, Ray, upright};

/// The farthest that a jamb or a wall is looked for.
const DOORWAY_REACH: f32 = 12.0;
const ROOM_REACH: f32 = 100.0;
/// No wall or floor is taken to be thicker.
const THICKEST: f32 = 1.0;
/// How far a bound goes below a floor that has no thickness.
pub(super) const UNDER_FLOOR: f32 = 0.1;
const SPOKES: usize = 24;

impl Level {
    /// The portal for the doorway that `ray` points at or through, linked by position. What it first meets is `reach` away.
    #[doc(hidden)]
    pub fn portal_toward(&self, ray: Ray, reach: f32, build: PlayerSize) -> Option<Portal> {
        let lifted = ray.at(reach - COUNTS * 2.0);
        let floor = self.contents.scenery().touch(lifted, Vec3::NEG_Y, build.height / 2.0);
        let middle = floor.map_or(lifted, |floor| lifted + Vec3::Y * (build.height / 2.0 - floor.distance));
        let beside = || {
            let rooms = self.rooms_near(Aabb::around([middle]).grown(build.height / 2.0)).into_iter();
            let walls = rooms.flat_map(|room| &self.solids[room].faces).filter(|face| face.plane.normal.y.abs() < 0.5);
            let near =
                walls.filter(|face| face.plane.distance(middle).abs() < build.height / 2.0 && face.covers(middle, 0.0));
            near.min_by(|a, b| a.plane.distance(middle).abs().total_cmp(&b.plane.distance(middle).abs()))
                .and_then(|face| self.portal_through(face.plane, &[middle]))
        };
        let through = || {
            let solid = &self.solids[self.room_at(ray.origin)?];
            let exit = ray.at(Some(solid.span(ray)?.end).filter(|&exit| exit < reach)?);
            self.portal_through(solid.face_at(exit)?.plane, &[exit])
        };
        let across = || self.portal_through(Plane::through(middle, self.narrowest(middle)?.cross(Vec3::Y)), &[middle]);
        beside().or_else(through).or_else(across)
    }

    /// The rectangle in `plane` that covers the openings around `seeds`. None if no seed is in an opening.
    pub(super) fn portal_through(&self, plane: Plane, seeds: &[Vec3]) -> Option<Portal> {
        let rotation = upright(plane.normal);
        let seeds = seeds.iter().map(|&seed| plane.project(seed)).filter(|&seed| self.is_open(seed, plane.normal));
        let mut rim = Vec::new();
        for mut hub in seeds {
            // The second round starts from the middle that the first one found, and so reaches the corners.
            for _ in 0..2 {
                let spokes = (0..SPOKES)
                    .map(|spoke| rotation * Vec2::from_angle(TAU * spoke as f32 / SPOKES as f32).extend(0.0));
                let ends: Vec<_> =
                    spokes.map(|way| hub + way * (self.opening_reach(hub, way, plane.normal) + COUNTS)).collect();
                hub = Some(super::bound::frame_around(&ends, rotation).translation)
                    .filter(|&middle| self.is_open(middle, plane.normal))
                    .unwrap_or(hub);
                rim.extend(ends);
            }
        }
        let frame = Some(super::bound::frame_around(&rim, rotation))
            .filter(|frame| frame.scale.truncate().min_element() > COUNTS * 4.0)?;
        let portal = Portal::new(
            "",
            crate::scene::Transform { scale: frame.scale.with_z(1.0), ..frame },
            [super::End::Unset, super::End::Unset],
        );
        Some(Portal { ends: self.ends_around(&portal.polygon()), ..portal })
    }

    /// The box of the room that a player at `foot` is in, out to the middle of its walls and its floor.
    /// It meets the bounds next to it, with no gap and no overlap.
    #[doc(hidden)]
    pub fn bound_around(&self, foot: Vec3, build: PlayerSize) -> Bound {
        let scenery = self.contents.scenery();
        let head = foot + Vec3::Y * build.height / 2.0;
        // Just under the ceiling there is neither furniture nor a doorway. With no ceiling, the walls give the height.
        let ceiling = scenery.touch(head, Vec3::Y, ROOM_REACH).map(|strike| strike.distance - build.radius);
        let hub = head + Vec3::Y * ceiling.unwrap_or(build.height * 0.55).max(0.0);
        let rotation = self.wall_axes(hub);
        let mut corners = vec![foot];
        let mut top = hub.y;
        for way in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].map(|axis| rotation * axis) {
            let starts = [-2.0, -1.0, 0.0, 1.0, 2.0].map(|step| hub + way.cross(Vec3::Y) * step * build.radius);
            let mut walls: Vec<_> =
                starts.into_iter().chain([head]).filter_map(|start| self.middle_of_wall(start, way)).collect();
            walls.sort_by(|a, b| a.0.total_cmp(&b.0));
            let wall = walls.get(walls.len() / 2);
            corners.push(hub + way * wall.map_or(build.height, |wall| wall.0));
            top = top.max(wall.map_or(top, |wall| self.contents.objects()[wall.1].bounds.max.y));
        }
        let under = self.middle_of_wall(head, Vec3::NEG_Y).map_or(0.0, |floor| floor.0 - build.height / 2.0);
        corners.push(foot - Vec3::Y * if under > COUNTS { under } else { UNDER_FLOOR });
        corners.push(
            self.middle_of_wall(head, Vec3::Y).map_or(hub.with_y(top), |roof| head + Vec3::Y * (roof.0 + COUNTS / 2.0)),
        );
        self.met_with_neighbours(Bound::boxed(&corners, rotation), head)
    }

    /// Moves each face of a box onto the facing side of an authored bound that it nearly meets, or overlaps.
    fn met_with_neighbours(&self, mut bound: Bound, inside: Vec3) -> Bound {
        let near = bound.solid().map_or(Vec::new(), |solid| self.rooms_near(solid.bounds.grown(THICKEST / 2.0)));
        for room in near.into_iter().filter(|&room| !self.is_derived(room)) {
            let Some(face) = self.solids[room].face_at(inside).filter(|face| face.plane.distance(inside) > 0.0) else {
                continue;
            };
            let reaching = bound.grown_to([face.plane.project(inside)]);
            let shares_a_wall = |bound: &Bound| {
                let others = self.solids[room].planes().filter(|&plane| plane != face.plane);
                let beside = others.map(|plane| plane.grown(-THICKEST / 4.0)).chain([face.plane.grown(THICKEST / 2.0)]);
                bound.solid().and_then(|solid| solid.cut(beside, 0.0)).is_some()
            };
            if let Some(met) =
                reaching.filter(|_| shares_a_wall(&bound)).and_then(|bound| bound.cut_by(face.plane.flipped()))
            {
                bound = met;
            }
        }
        bound
    }

    /// How far it is to halfway through the first wall, and which object that is.
    fn middle_of_wall(&self, origin: Vec3, direction: Vec3) -> Option<(f32, usize)> {
        let scenery = self.contents.scenery();
        let face = scenery.touch(origin, direction, ROOM_REACH)?;
        let strikes = scenery.all(Ray { origin, direction }, face.distance + THICKEST);
        // The wall ends at the first back that has no other surface right behind it.
        let is_far_side = |strike: &&crate::geometry::TlasHit| {
            !strike.front
                && !strikes.iter().any(|other| other.front && (other.distance - strike.distance).abs() < COUNTS)
        };
        Some((
            strikes.iter().find(is_far_side).map_or(face.distance, |back| face.distance.midpoint(back.distance)),
            face.object,
        ))
    }

    /// The turn about Y that most of the walls around a point agree on.
    fn wall_axes(&self, hub: Vec3) -> Quat {
        let scenery = self.contents.scenery();
        let normals = level_ways(TAU).filter_map(|way| Some(scenery.normal(scenery.touch(hub, way, ROOM_REACH)?)));
        let turns: Vec<_> = normals
            .map(|normal| libm::atan2f(normal.x, normal.z))
            .map(|turn| turn - (turn / (PI / 2.0)).round() * PI / 2.0)
            .collect();
        let agreeing = |turn: &&f32| turns.iter().filter(|other| (*other - *turn).abs() < 0.005).count();
        Quat::from_rotation_y(turns.iter().max_by_key(agreeing).copied().unwrap_or_default())
    }

    /// The level direction in which the walls to both sides of a point are closest.
    fn narrowest(&self, point: Vec3) -> Option<Vec3> {
        let wall = |way: Vec3| self.contents.scenery().touch(point, way, DOORWAY_REACH);
        let widths = level_ways(PI).filter_map(|way| Some((wall(way)?.distance + wall(-way)?.distance, wall(way)?)));
        let (_, jamb) = widths.min_by(|a, b| a.0.total_cmp(&b.0))?;
        self.contents.scenery().normal(jamb).with_y(0.0).try_normalize()
    }

    /// Whether sight passes through a plane at `point`.
    fn is_open(&self, point: Vec3, normal: Vec3) -> bool {
        const DEPTH: f32 = 0.03;
        let scenery = self.contents.scenery();
        let is_in_a_wall = [normal, -normal].iter().all(|&direction| {
            scenery.sight(Ray { origin: point, direction }, THICKEST).is_some_and(|strike| !strike.front)
        });
        !self.contents.has_surfaces
            || !is_in_a_wall
                && scenery.sight(Ray { origin: point - normal * DEPTH, direction: normal }, DEPTH * 2.0).is_none()
    }

    /// How far an opening goes from `hub`: to a jamb, to a wall with no thickness, or to the end of its rooms.
    fn opening_reach(&self, hub: Vec3, way: Vec3, normal: Vec3) -> f32 {
        const STEP: f32 = 0.05;
        let sides = [normal, -normal].map(|side| Ray { origin: hub + side * COUNTS * 2.0, direction: way });
        let jambs = sides.iter().filter_map(|&ray| Some(self.contents.scenery().sight(ray, DOORWAY_REACH)?.distance));
        let edges = sides.iter().filter_map(|&ray| Some(self.solids[self.room_at(ray.origin)?].span(ray)?.end));
        let most = jambs.chain(edges).fold(DOORWAY_REACH, f32::min);
        let mut steps = (1..).map(|step| step as f32 * STEP).take_while(|&along| along < most);
        steps.find(|&along| !self.is_open(hub + way * along, normal)).unwrap_or(most)
    }
}

/// Level directions through an angle.
fn level_ways(angle: f32) -> impl Iterator<Item = Vec3> {
    (0..SPOKES).map(move |spoke| Quat::from_rotation_y(angle * spoke as f32 / SPOKES as f32) * Vec3::X)
}

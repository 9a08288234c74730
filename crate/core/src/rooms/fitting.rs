//! Fits a portal to a doorway, or a bound to a room, by casting rays at the walls.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec2, Vec3};

use super::leaf::Slab;
use super::viewpoints::PlayerSize;
use super::{Bound, End, Level, Portal, TOLERANCE};
use crate::geometry::{Aabb, Plane, Ray, upright_rotation};
use crate::scene::Transform;

/// The farthest that a jamb or a wall is looked for.
const MAX_DOORWAY_DISTANCE: f32 = 12.0;
pub(super) const MAX_WALL_DISTANCE: f32 = 100.0;
/// No wall or floor is taken to be thicker.
const MAX_WALL_THICKNESS: f32 = 1.0;
/// How far a bound goes below a floor that has no thickness.
pub(super) const FLOOR_MARGIN: f32 = 0.1;
const RAY_COUNT: usize = 24;

impl Level {
    /// Fits a portal to the doorway that `ray` points at or through, and links it by position. `hit_distance` is how
    /// far the ray gets.
    pub fn fit_portal(&self, ray: Ray, hit_distance: f32, player: PlayerSize) -> Option<Portal> {
        let lifted = ray.at(hit_distance - TOLERANCE * 2.0);
        let floor = self.contents.tlas().raycast(lifted, Vec3::NEG_Y, player.height / 2.0);
        let middle = floor.map_or(lifted, |floor| lifted + Vec3::Y * (player.height / 2.0 - floor.distance));
        let beside = || {
            let rooms = self.rooms_near(Aabb::around([middle]).grown(player.height / 2.0)).into_iter();
            let walls = rooms.flat_map(|room| &self.solids[room].faces).filter(|face| face.plane.normal.y.abs() < 0.5);
            let near = walls
                .filter(|face| face.plane.distance(middle).abs() < player.height / 2.0 && face.covers(middle, 0.0));
            near.min_by(|a, b| a.plane.distance(middle).abs().total_cmp(&b.plane.distance(middle).abs()))
                .and_then(|face| self.fit_portal_in_plane(face.plane, &[middle]))
        };
        let through = || {
            let solid = &self.solids[self.room_at(ray.origin)?];
            let exit = ray.at(Some(solid.ray_interval(ray)?.end).filter(|&exit| exit < hit_distance)?);
            self.fit_portal_in_plane(solid.face_at(exit)?.plane, &[exit])
        };
        let across = || {
            self.fit_portal_in_plane(
                Plane::through(middle, self.narrowest_direction(middle)?.cross(Vec3::Y)),
                &[middle],
            )
        };
        self.fit_portal_to_door(lifted, middle, player).or_else(beside).or_else(through).or_else(across)
    }

    /// The portal of a shut door that is pointed at, or that stands by `middle`. It lies on a bound if one is near.
    fn fit_portal_to_door(&self, pointed: Vec3, middle: Vec3, player: PlayerSize) -> Option<Portal> {
        let mut leaves = Vec::new();
        let tlas = self.contents.tlas();
        tlas.visit_overlapping(Aabb::around([pointed, middle]).grown(player.radius * 2.0), |instance| {
            let door = Slab::of_door(&self.contents, &tlas.instances()[instance], player.height, false);
            leaves.extend(door.and_then(|door| door.leaf()).filter(|_| self.contents.has_surfaces));
        });
        let leaf = leaves.iter().min_by(|a, b| a.centre.distance(middle).total_cmp(&b.centre.distance(middle)))?;

        let rooms = self.rooms_near(Aabb::around([leaf.centre]).grown(leaf.height)).into_iter();
        let mut faces = rooms.filter(|&room| !self.is_derived(room)).flat_map(|room| &self.solids[room].faces);
        let face = faces.find(|face| leaf.is_near(face.plane) && face.covers(leaf.centre, 0.0));
        let plane = face.map_or(leaf.plane, |face| face.plane);
        let rotation = upright_rotation(plane.normal);
        // A double door has a second leaf beside the first.
        let corners = leaves.iter().filter(|other| other.is_near(plane)).flat_map(|each| {
            let half = rotation * Vec3::new(each.width / 2.0 + TOLERANCE, each.height / 2.0 + TOLERANCE, 0.0);
            [half, -half].map(|offset| plane.project(each.centre) + offset)
        });
        Some(self.rectangle_portal(super::bound::box_transform(&Vec::from_iter(corners), rotation)))
    }

    /// A portal that fills the XY plane of a box, and is linked by position.
    fn rectangle_portal(&self, frame: Transform) -> Portal {
        let portal = Portal::new("", Transform { scale: frame.scale.with_z(1.0), ..frame }, [End::Unset, End::Unset]);
        Portal { ends: self.ends_around(&portal.polygon()), ..portal }
    }

    /// The rectangle in `plane` that covers the openings around `seeds`. None if no seed is in an opening.
    pub(super) fn fit_portal_in_plane(&self, plane: Plane, seeds: &[Vec3]) -> Option<Portal> {
        let rotation = upright_rotation(plane.normal);
        let seeds = seeds.iter().map(|&seed| plane.project(seed)).filter(|&seed| self.is_open(seed, plane.normal));
        let mut rim = Vec::new();
        for mut centre in seeds {
            // The second round starts from the middle that the first one found, and so reaches the corners.
            for _ in 0..2 {
                let spokes = (0..RAY_COUNT)
                    .map(|spoke| rotation * Vec2::from_angle(TAU * spoke as f32 / RAY_COUNT as f32).extend(0.0));
                let ends: Vec<_> = spokes
                    .map(|direction| {
                        centre + direction * (self.opening_extent(centre, direction, plane.normal) + TOLERANCE)
                    })
                    .collect();
                centre = Some(super::bound::box_transform(&ends, rotation).translation)
                    .filter(|&middle| self.is_open(middle, plane.normal))
                    .unwrap_or(centre);
                rim.extend(ends);
            }
        }
        let frame = Some(super::bound::box_transform(&rim, rotation))
            .filter(|frame| frame.scale.truncate().min_element() > TOLERANCE * 4.0)?;
        Some(self.rectangle_portal(frame))
    }

    /// Fits a box to the room that a player at `foot` is in, out to the middle of its walls and its floor. It meets the
    /// bounds next to it, with no gap and no overlap.
    pub fn fit_bound(&self, foot: Vec3, player: PlayerSize) -> Bound {
        let head = foot + Vec3::Y * player.height / 2.0;
        let centre = self.lookout(foot, player);
        let rotation = self.wall_rotation(centre);
        let mut corners = vec![foot];
        let mut top = centre.y;
        for direction in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].map(|axis| rotation * axis) {
            let starts =
                [-2.0, -1.0, 0.0, 1.0, 2.0].map(|step| centre + direction.cross(Vec3::Y) * step * player.radius);
            let mut walls: Vec<_> =
                starts.into_iter().chain([head]).filter_map(|start| self.middle_of_wall(start, direction)).collect();
            walls.sort_by(|a, b| a.0.total_cmp(&b.0));
            let wall = walls.get(walls.len() / 2);
            corners.push(centre + direction * wall.map_or(player.height, |wall| wall.0));
            top = top.max(wall.map_or(top, |wall| self.contents.objects()[wall.1].bounds.max.y));
        }
        let under = self.middle_of_wall(head, Vec3::NEG_Y).map_or(0.0, |floor| floor.0 - player.height / 2.0);
        corners.push(foot - Vec3::Y * if under > TOLERANCE { under } else { FLOOR_MARGIN });
        corners.push(
            self.middle_of_wall(head, Vec3::Y)
                .map_or(centre.with_y(top), |roof| head + Vec3::Y * (roof.0 + TOLERANCE / 2.0)),
        );
        self.snap_to_neighbours(Bound::boxed(&corners, rotation), head)
    }

    /// Where to look for walls from. Just under the ceiling there is neither furniture nor a doorway.
    pub(super) fn lookout(&self, foot: Vec3, player: PlayerSize) -> Vec3 {
        let head = foot + Vec3::Y * player.height / 2.0;
        let ceiling = self.contents.tlas().raycast(head, Vec3::Y, MAX_WALL_DISTANCE);
        head + Vec3::Y * ceiling.map_or(player.height * 0.55, |hit| hit.distance - player.radius).max(0.0)
    }

    /// Moves each face of a bound onto the facing side of an authored bound that it nearly meets, or overlaps.
    pub(super) fn snap_to_neighbours(&self, mut bound: Bound, inside: Vec3) -> Bound {
        let near =
            bound.solid().map_or(Vec::new(), |solid| self.rooms_near(solid.bounds.grown(MAX_WALL_THICKNESS / 2.0)));
        for room in near.into_iter().filter(|&room| !self.is_derived(room)) {
            let Some(face) = self.solids[room].face_at(inside).filter(|face| face.plane.distance(inside) > 0.0) else {
                continue;
            };
            let reaching = bound.grown_to([face.plane.project(inside)]);
            let shares_a_wall = |bound: &Bound| {
                let others = self.solids[room].planes().filter(|&plane| plane != face.plane);
                let beside = others
                    .map(|plane| plane.grown(-MAX_WALL_THICKNESS / 4.0))
                    .chain([face.plane.grown(MAX_WALL_THICKNESS / 2.0)]);
                bound.solid().and_then(|solid| solid.cut(beside, 0.0)).is_some()
            };
            if let Some(snapped) =
                reaching.filter(|_| shares_a_wall(&bound)).and_then(|bound| bound.cut_by(face.plane.flipped()))
            {
                bound = snapped;
            }
        }
        bound
    }

    /// How far it is to halfway through the first wall, and which object that is.
    pub(super) fn middle_of_wall(&self, origin: Vec3, direction: Vec3) -> Option<(f32, usize)> {
        let tlas = self.contents.tlas();
        let face = tlas.raycast(origin, direction, MAX_WALL_DISTANCE)?;
        let hits = tlas.all_hits(Ray { origin, direction }, face.distance + MAX_WALL_THICKNESS);
        // The wall ends at the first back that has no other surface right behind it.
        let is_far_side = |hit: &&crate::scene::TlasHit| {
            !hit.front && !hits.iter().any(|other| other.front && (other.distance - hit.distance).abs() < TOLERANCE)
        };
        Some((
            hits.iter().find(is_far_side).map_or(face.distance, |back| face.distance.midpoint(back.distance)),
            face.object,
        ))
    }

    /// The rotation about Y that most of the walls around a point agree on.
    fn wall_rotation(&self, centre: Vec3) -> Quat {
        let tlas = self.contents.tlas();
        let normals = horizontal_directions(TAU)
            .filter_map(|direction| Some(tlas.normal(tlas.raycast(centre, direction, MAX_WALL_DISTANCE)?)));
        let yaws: Vec<_> = normals
            .map(|normal| libm::atan2f(normal.x, normal.z))
            .map(|yaw| yaw - (yaw / (PI / 2.0)).round() * PI / 2.0)
            .collect();
        let agreeing = |yaw: &&f32| yaws.iter().filter(|other| (*other - *yaw).abs() < 0.005).count();
        Quat::from_rotation_y(yaws.iter().max_by_key(agreeing).copied().unwrap_or_default())
    }

    /// The horizontal direction in which the walls to both sides of a point are closest.
    fn narrowest_direction(&self, point: Vec3) -> Option<Vec3> {
        let wall = |direction: Vec3| self.contents.tlas().raycast(point, direction, MAX_DOORWAY_DISTANCE);
        let widths = horizontal_directions(PI)
            .filter_map(|direction| Some((wall(direction)?.distance + wall(-direction)?.distance, wall(direction)?)));
        let (_, jamb) = widths.min_by(|a, b| a.0.total_cmp(&b.0))?;
        self.contents.tlas().normal(jamb).with_y(0.0).try_normalize()
    }

    /// Whether sight passes through a plane at `point`.
    fn is_open(&self, point: Vec3, normal: Vec3) -> bool {
        const DEPTH: f32 = 0.03;
        let tlas = self.contents.tlas();
        let is_in_a_wall = [normal, -normal].iter().all(|&direction| {
            tlas.raycast_opaque(Ray { origin: point, direction }, MAX_WALL_THICKNESS).is_some_and(|hit| !hit.front)
        });
        !self.contents.has_surfaces
            || !is_in_a_wall
                && tlas.raycast_opaque(Ray { origin: point - normal * DEPTH, direction: normal }, DEPTH * 2.0).is_none()
    }

    /// How far an opening goes from `centre`: to a jamb, to a wall with no thickness, or to the end of its rooms.
    fn opening_extent(&self, centre: Vec3, direction: Vec3, normal: Vec3) -> f32 {
        const STEP: f32 = 0.05;
        let sides = [normal, -normal].map(|side| Ray { origin: centre + side * TOLERANCE * 2.0, direction });
        let jambs = sides
            .iter()
            .filter_map(|&ray| Some(self.contents.tlas().raycast_opaque(ray, MAX_DOORWAY_DISTANCE)?.distance));
        let edges = sides.iter().filter_map(|&ray| Some(self.solids[self.room_at(ray.origin)?].ray_interval(ray)?.end));
        let max_distance = jambs.chain(edges).fold(MAX_DOORWAY_DISTANCE, f32::min);
        let mut steps = (1..).map(|step| step as f32 * STEP).take_while(|&along| along < max_distance);
        steps.find(|&along| !self.is_open(centre + direction * along, normal)).unwrap_or(max_distance)
    }
}

/// Horizontal directions, spread evenly through an angle.
fn horizontal_directions(angle: f32) -> impl Iterator<Item = Vec3> {
    (0..RAY_COUNT).map(move |spoke| Quat::from_rotation_y(angle * spoke as f32 / RAY_COUNT as f32) * Vec3::X)
}

//! Casts rays from every room, and records each line of sight that ends on something which is not drawn.

use std::collections::BTreeMap;

use glam::Vec3;

use super::{Analysis, Fix, LevelProblem, Subject};
use crate::geometry::{Plane, Polygon, Ray, r2_point};
use crate::problem::Severity::{Error, Warning};
use crate::rooms::viewpoints::Viewpoint;
use crate::rooms::{End, Portal, SampleBudget, TOLERANCE};
use crate::scene::TlasHit;

const RAYS: SampleBudget = SampleBudget { total: 500_000, min: 500, max: 12_000 };
/// Openings are mostly in walls, so floors and ceilings get this fraction of the rays that their area would.
const HORIZONTAL_WEIGHT: f32 = 0.25;
const MAX_CROSSINGS: usize = 12;
/// A missing portal this close to a portal that already has a problem is put down to that portal.
const SAME_CAUSE_DISTANCE: f32 = 0.6;

/// A point, and an eye that sees it.
#[derive(Clone, Copy)]
pub(super) struct SightLine {
    pub eye: Vec3,
    pub point: Vec3,
}

#[derive(Default)]
pub(super) struct SightResults {
    /// Objects that are seen from a room with which they are not drawn, by object and then that room.
    pub missing_objects: BTreeMap<(usize, usize), SightLine>,
    /// Where sight passes between two rooms through no portal.
    missing_portals: BTreeMap<[usize; 2], Vec<SightLine>>,
    /// Where a third-person camera gets to from a room.
    escapes: BTreeMap<usize, Vec<SightLine>>,
}

impl Analysis<'_> {
    pub(super) fn trace_sight_lines(&self) -> SightResults {
        let mut results = SightResults::default();
        let count = RAYS.per_room(self.viewpoints.len());
        for (room, viewpoints) in self.viewpoints.iter().enumerate().filter(|(_, viewpoints)| !viewpoints.is_empty()) {
            for (index, target) in self.targets(room, count).enumerate() {
                // A stride that is prime, so that neighbouring targets are seen from far apart.
                let Viewpoint { eye: origin, sees_fronts, .. } = viewpoints[index * 7919 % viewpoints.len()];
                let ray = Ray { origin, direction: (target - origin).normalize_or(Vec3::Y) };
                let hit = self.level.contents.tlas().raycast_opaque(ray, f32::MAX);
                self.test_camera_boom(room, ray, hit, &mut results);
                // A game draws no back face, with a portal or without.
                if let Some(hit) = hit.filter(|hit| hit.front || !sees_fronts) {
                    self.record_hit(room, ray, hit, &mut results);
                }
            }
        }
        results
    }

    /// About `count` points, spread evenly over a room's bound.
    fn targets(&self, room: usize, count: usize) -> impl Iterator<Item = Vec3> {
        let weight = |[a, b, c]: [Vec3; 3]| {
            let normal = (b - a).cross(c - a);
            normal.with_y(normal.y * HORIZONTAL_WEIGHT).length()
        };
        let solid = &self.level.solids[room];
        let density = count as f32 / solid.triangles().map(weight).sum::<f32>();
        solid.triangles().flat_map(move |triangle @ [a, b, c]| {
            let folded = (0..(weight(triangle) * density).round() as usize).map(r2_point);
            folded
                .map(|at| if at.element_sum() > 1.0 { 1.0 - at } else { at })
                .map(move |at| a + (b - a) * at.x + (c - a) * at.y)
        })
    }

    /// Whether what a ray from `room` hits is not drawn for that room, and no drawn surface lies right behind it.
    pub(super) fn is_missing(&self, room: usize, ray: Ray, hit: TlasHit) -> bool {
        let level = self.level;
        let home = self.level.zone(Some(room));
        if level.zones_of(hit.object).any(|zone| zone == home) {
            return false;
        }
        let reached = level.zones_along(home, ray, hit.distance, TOLERANCE);
        let is_drawn = |object: usize| level.zones_of(object).any(|zone| reached.contains(&zone));
        let behind = || {
            level
                .contents
                .tlas()
                .first_hit(ray, hit.distance + TOLERANCE, |other| other.opaque && is_drawn(other.object))
        };
        !is_drawn(hit.object) && behind().is_none()
    }

    /// Whether a ray got through more than a crack between two pieces.
    fn is_wide(&self, ray: Ray, max_distance: f32) -> bool {
        let (across, up) = ray.direction.any_orthonormal_pair();
        let is_clear = |offset: Vec3| {
            self.level
                .contents
                .tlas()
                .raycast_opaque(Ray { origin: ray.origin + offset * TOLERANCE, ..ray }, max_distance)
                .is_none()
        };
        [across, up].into_iter().all(|side| is_clear(side) || is_clear(-side))
    }

    fn record_hit(&self, room: usize, ray: Ray, hit: TlasHit, results: &mut SightResults) {
        if !self.is_missing(room, ray, hit) {
            return;
        }
        let level = self.level;
        let home = self.level.zone(Some(room));
        let sight_line = SightLine { eye: ray.origin, point: ray.at(hit.distance) };
        let owner = level.rooms_of(hit.object).first();
        let exit = self.find_zone_exit(home, ray, hit.distance - TOLERANCE);
        let is_in_a_slit = |along: f32| level.contents.tlas().nearest(ray.at(along), TOLERANCE).is_some();
        // What lies beyond a portal is judged from the room that it leads to, which has the better view.
        if exit.is_some_and(|(along, _)| self.is_through_portal(ray, along) || is_in_a_slit(along))
            || !self.is_wide(ray, hit.distance - TOLERANCE * 3.0)
        {
            return;
        }
        match (exit, owner) {
            (Some((along, beyond)), Some(&owner)) => {
                let from = level.room_at(ray.at(along - TOLERANCE)).unwrap_or(room);
                let crossings = results.missing_portals.entry(sorted([from, beyond.unwrap_or(owner)])).or_default();
                if crossings.len() < MAX_CROSSINGS {
                    crossings.push(SightLine { point: ray.at(along), ..sight_line });
                }
            }
            _ => {
                results.missing_objects.entry((hit.object, room)).or_insert(sight_line);
            }
        }
    }

    /// Where a ray first leaves a zone, if it does within `max_distance`, and the room that it comes into.
    fn find_zone_exit(&self, zone: usize, ray: Ray, max_distance: f32) -> Option<(f32, Option<usize>)> {
        const STEPS: usize = 8;
        let is_out = |along: &f32| self.level.zone(self.level.room_at(ray.at(*along))) != zone;
        let mut beyond = (1..=STEPS).map(|step| max_distance * step as f32 / STEPS as f32).find(is_out)?;
        let mut within = beyond - max_distance / STEPS as f32;
        while beyond - within > (TOLERANCE / 4.0).max(beyond * 1e-6) {
            let middle = within.midpoint(beyond);
            if is_out(&middle) {
                beyond = middle;
            } else {
                within = middle;
            }
        }
        Some((beyond, self.level.room_at(ray.at(beyond))))
    }

    fn is_through_portal(&self, ray: Ray, along: f32) -> bool {
        let zone = self.level.zone(self.level.room_at(ray.origin));
        self.level.zones_along(zone, ray, along + SAME_CAUSE_DISTANCE, TOLERANCE).len() > 1
    }

    fn test_camera_boom(&self, room: usize, ray: Ray, hit: Option<TlasHit>, results: &mut SightResults) {
        let level = self.level;
        let boom = hit.map_or(self.player.boom, |hit| self.player.boom.min(hit.distance - self.player.radius / 2.0));
        let point = ray.at(boom.max(0.0));
        if level.is_derived(room) || level.solids[room].distance(point) < TOLERANCE || level.room_at(point).is_some() {
            return;
        }
        if !self.is_through_portal(ray, boom) && self.is_wide(ray, boom) {
            results.escapes.entry(room).or_default().push(SightLine { eye: ray.origin, point });
        }
    }

    /// Drops the results that merely follow from a `known` problem in a portal or a floor, or from a missing portal.
    pub(super) fn drop_explained(&self, results: &mut SightResults, known: &[LevelProblem]) {
        let level = self.level;
        let causes = || known.iter().filter_map(|entry| Some((entry.problem.code.as_str(), *entry.subjects.first()?)));
        let broken: Vec<_> = (causes())
            .filter_map(|(_, subject)| if let Subject::Portal(id) = subject { level.layout.portal(id) } else { None })
            .map(Portal::polygon)
            .collect();
        let is_by_broken = |&SightLine { point, .. }: &SightLine| {
            broken.iter().any(|polygon| {
                polygon.plane.distance(point).abs() < SAME_CAUSE_DISTANCE && polygon.covers(point, SAME_CAUSE_DISTANCE)
            })
        };
        let is_under_short_bound = |sight_line: &SightLine| {
            let above = level.room_at(sight_line.point + Vec3::Y * self.player.eye);
            above.is_some_and(|room| causes().any(|cause| cause == ("bound-above-floor", self.subject(room))))
        };
        let SightResults { missing_objects, missing_portals, escapes } = results;
        missing_objects.retain(|&(object, room), sight_line| {
            level
                .rooms_of(object)
                .first()
                .is_none_or(|&home| !is_by_broken(sight_line) && !missing_portals.contains_key(&sorted([home, room])))
        });
        for crossings in missing_portals.values_mut() {
            crossings.retain(|line| !is_by_broken(line));
        }
        for points in escapes.values_mut() {
            points.retain(|line| !is_by_broken(line) && !is_under_short_bound(line));
        }
    }

    pub(super) fn sight_problems(
        &self,
        SightResults { missing_portals, escapes, .. }: &SightResults,
    ) -> impl Iterator<Item = LevelProblem> {
        let missing_portals =
            missing_portals.iter().filter_map(|(&rooms, crossings)| self.missing_portal_problem(rooms, crossings));
        missing_portals.chain(escapes.iter().filter_map(|(&room, escapes)| self.escape_problem(room, escapes)))
    }

    fn missing_portal_problem(&self, rooms: [usize; 2], crossings: &[SightLine]) -> Option<LevelProblem> {
        let level = self.level;
        let first = crossings.first()?;
        let faces = rooms.into_iter().flat_map(|room| level.solids[room].face_at(first.point)).map(|face| face.plane);
        let lies_in = |plane: Plane, point: Vec3| plane.distance(point).abs() < TOLERANCE;
        let plane = faces.into_iter().find(|&plane| lies_in(plane, first.point));
        let portal = plane.and_then(|plane| {
            let seeds: Vec<_> =
                crossings.iter().map(|line| line.point).filter(|&point| lies_in(plane, point)).collect();
            level.fit_portal_in_plane(plane, &seeds)
        });
        let ends = rooms.map(|room| End::Room(self.room(room).id));
        let portal = portal.filter(|portal| ends.iter().all(|end| portal.ends.contains(end)));
        let corners = portal.as_ref().map_or(vec![first.point], |portal| portal.polygon().corners);
        let alignment =
            |line: &&SightLine| plane.map_or(0.0, |plane| (line.point - line.eye).normalize().dot(plane.normal).abs());
        let eye = crossings.iter().max_by(|a, b| alignment(a).total_cmp(&alignment(b))).map(|line| line.eye);

        let [one, other] = rooms.map(|room| &self.room(room).name);
        let id = self.new_portal_id();
        let in_it = |old: &&Portal| {
            let is_in = |new: Polygon| {
                new.plane.distance(old.transform.translation).abs() < SAME_CAUSE_DISTANCE
                    && new.covers(old.transform.translation, 0.0)
            };
            ends.iter().all(|end| old.ends.contains(end)) && portal.as_ref().map(Portal::polygon).is_some_and(is_in)
        };
        let is_misplaced = |old: &&Portal| {
            ends.iter().all(|end| old.ends.contains(end))
                && !rooms.iter().all(|&room| self.touches(&old.polygon(), room))
        };
        let refit = |label: &str, old: &Portal| {
            let Portal { transform, outline, .. } = portal.clone()?;
            Some(Fix::set_portal(label, Portal { transform, outline, ..old.clone() }))
        };
        let (cause, fix) =
            match (level.layout.portals.iter().find(in_it), level.layout.portals.iter().find(is_misplaced)) {
                (Some(old), _) if !old.two_way => {
                    (format!("has only the one-way {}", level.layout.portal_label(old)), None)
                }
                (Some(old), _) => {
                    (format!("is larger than {}", level.layout.portal_label(old)), refit("Fit the portal to it", old))
                }
                (None, Some(old)) => {
                    (format!("is not where {} is", level.layout.portal_label(old)), refit("Move the portal to it", old))
                }
                (None, None) => {
                    let named = |portal| Portal { id, name: format!("{other}*{id}-portal"), ends, ..portal };
                    ("has no portal".into(), portal.map(|portal| Fix::set_portal("Add a portal", named(portal))))
                }
            };
        let message = format!("An opening between {one} and {other} {cause}, so the player looks into the void there.");
        Some(
            self.problem(Error, "missing-portal", rooms.map(|room| self.subject(room)).into(), message)
                .at(corners)
                .seen_from(eye)
                .fixed_by(fix),
        )
    }

    fn escape_problem(&self, room: usize, escapes: &[SightLine]) -> Option<LevelProblem> {
        let solid = &self.level.solids[room];
        let boom = self.player.boom;
        let farthest = escapes.iter().max_by(|a, b| solid.distance(a.point).total_cmp(&solid.distance(b.point)))?;
        // No camera gets farther than the next wall, or than its boom from the bound.
        let limits = escapes.iter().filter_map(|&SightLine { point, .. }| {
            let plane = solid.face_at(point)?.plane;
            let max_distance = boom - plane.distance(point);
            let wall =
                self.level.contents.tlas().raycast_opaque(Ray { origin: point, direction: plane.normal }, max_distance);
            Some(point + plane.normal * wall.map_or(max_distance, |wall| wall.distance))
        });
        let fix = self.with_bound(room, self.room(room).bound.grown_to(limits));
        let name = &self.room(room).name;
        let message =
            format!("A third-person camera can swing out of the bound of {name}, and the room then vanishes.");
        let problem = self.problem(Warning, "camera-escapes", vec![self.subject(room)], message);
        Some(
            problem
                .at([farthest.eye])
                .seen_from(Some(farthest.point))
                .fixed_by(fix.map(|room| Fix::set_rooms("Grow the bound", vec![room]))),
        )
    }
}

fn sorted([a, b]: [usize; 2]) -> [usize; 2] {
    [a.min(b), a.max(b)]
}

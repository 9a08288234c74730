//! Looks around from every room, and notes each line of sight that ends on something which is not drawn.

use std::collections::BTreeMap;

use glam::Vec3;

use super::{Fault, Fix, Subject, Survey};
use crate::geometry::{Plane, Polygon, Ray, TlasHit, scattered};
use crate::problem::Severity::{Error, Warning};
use crate::rooms::{COUNTS, End, Portal, Ration};

const RAYS: Ration = Ration { total: 500_000, fewest: 500, most: 12_000 };
/// Openings are mostly in walls, so floors and ceilings get this share of the rays that their area would.
const LEVEL_FACES: f32 = 0.25;
const MAX_CROSSINGS: usize = 12;
/// A void this close to a portal that is at fault already is put down to that portal.
const BLAMED_WITHIN: f32 = 0.6;

/// A point, and an eye that sees it.
#[derive(Clone, Copy)]
pub(super) struct Glimpse {
    pub eye: Vec3,
    pub point: Vec3,
}

#[derive(Default)]
pub(super) struct Evidence {
    /// Objects that are seen from a room with which they are not drawn, by object and then that room.
    pub strays: BTreeMap<(usize, usize), Glimpse>,
    /// Where sight passes between two rooms through no portal.
    voids: BTreeMap<[usize; 2], Vec<Glimpse>>,
    /// Where a third-person camera gets to from a room.
    escapes: BTreeMap<usize, Vec<Glimpse>>,
}

impl Survey<'_> {
    pub(super) fn look_around(&self) -> Evidence {
        let mut evidence = Evidence::default();
        let count = RAYS.each_of(self.stands.len());
        for (room, stands) in self.stands.iter().enumerate().filter(|(_, stands)| !stands.is_empty()) {
            for (number, target) in self.targets(room, count).enumerate() {
                // A stride that is prime, so that neighbouring targets are seen from far apart.
                let origin = stands[number * 7919 % stands.len()].eye;
                let ray = Ray { origin, direction: (target - origin).normalize_or(Vec3::Y) };
                let strike = self.level.contents.scenery().sight(ray, f32::MAX);
                self.swing_camera(room, ray, strike, &mut evidence);
                strike.into_iter().for_each(|strike| self.judge(room, ray, strike, &mut evidence));
            }
        }
        evidence
    }

    /// About `count` points, spread evenly over a room's bound.
    fn targets(&self, room: usize, count: usize) -> impl Iterator<Item = Vec3> {
        let weight = |[a, b, c]: [Vec3; 3]| {
            let normal = (b - a).cross(c - a);
            normal.with_y(normal.y * LEVEL_FACES).length()
        };
        let solid = &self.level.solids[room];
        let density = count as f32 / solid.triangles().map(weight).sum::<f32>();
        solid.triangles().flat_map(move |triangle @ [a, b, c]| {
            let folded = (0..(weight(triangle) * density).round() as usize).map(scattered);
            folded
                .map(|at| if at.element_sum() > 1.0 { 1.0 - at } else { at })
                .map(move |at| a + (b - a) * at.x + (c - a) * at.y)
        })
    }

    /// Whether what a ray from `room` strikes is not drawn for it, and no drawn surface lies right behind.
    pub(super) fn is_missing(&self, room: usize, ray: Ray, strike: TlasHit) -> bool {
        let level = self.level;
        let home = self.level.zone(Some(room));
        if level.zones_of(strike.object).any(|zone| zone == home) {
            return false;
        }
        let reached = level.zones_along(home, ray, strike.distance, COUNTS);
        let is_drawn = |object: usize| level.zones_of(object).any(|zone| reached.contains(&zone));
        let behind = || {
            level
                .contents
                .scenery()
                .first(ray, strike.distance + COUNTS, |other| other.opaque && is_drawn(other.object))
        };
        !is_drawn(strike.object) && behind().is_none()
    }

    /// Whether a ray got through more than a crack between two pieces.
    fn is_wide(&self, ray: Ray, reach: f32) -> bool {
        let (across, up) = ray.direction.any_orthonormal_pair();
        let is_clear = |offset: Vec3| {
            self.level.contents.scenery().sight(Ray { origin: ray.origin + offset * COUNTS, ..ray }, reach).is_none()
        };
        [across, up].into_iter().all(|side| is_clear(side) || is_clear(-side))
    }

    fn judge(&self, room: usize, ray: Ray, strike: TlasHit, evidence: &mut Evidence) {
        if !self.is_missing(room, ray, strike) {
            return;
        }
        let level = self.level;
        let home = self.level.zone(Some(room));
        let glimpse = Glimpse { eye: ray.origin, point: ray.at(strike.distance) };
        let owner = level.rooms_of(strike.object).first();
        let left = self.leaving(home, ray, strike.distance - COUNTS);
        // What lies beyond a portal is judged from the room that it leads to, which has the better view.
        if left.is_some_and(|(along, _)| self.is_through_portal(ray, along))
            || !self.is_wide(ray, strike.distance - COUNTS * 3.0)
        {
            return;
        }
        match (left, owner) {
            (Some((along, beyond)), Some(&owner)) => {
                let from = level.room_at(ray.at(along - COUNTS)).unwrap_or(room);
                let crossings = evidence.voids.entry(sorted([from, beyond.unwrap_or(owner)])).or_default();
                crossings
                    .extend((crossings.len() < MAX_CROSSINGS).then_some(Glimpse { point: ray.at(along), ..glimpse }));
            }
            _ => _ = evidence.strays.entry((strike.object, room)).or_insert(glimpse),
        }
    }

    /// Where a ray first leaves a zone, if it does within `reach`, and the room that it comes into.
    fn leaving(&self, zone: usize, ray: Ray, reach: f32) -> Option<(f32, Option<usize>)> {
        const STEPS: usize = 8;
        let is_out = |along: &f32| self.level.zone(self.level.room_at(ray.at(*along))) != zone;
        let mut beyond = (1..=STEPS).map(|step| reach * step as f32 / STEPS as f32).find(is_out)?;
        let mut within = beyond - reach / STEPS as f32;
        while beyond - within > (COUNTS / 4.0).max(beyond * 1e-6) {
            let middle = within.midpoint(beyond);
            *if is_out(&middle) { &mut beyond } else { &mut within } = middle;
        }
        Some((beyond, self.level.room_at(ray.at(beyond))))
    }

    fn is_through_portal(&self, ray: Ray, along: f32) -> bool {
        let zone = self.level.zone(self.level.room_at(ray.origin));
        self.level.zones_along(zone, ray, along + BLAMED_WITHIN, COUNTS).len() > 1
    }

    fn swing_camera(&self, room: usize, ray: Ray, strike: Option<TlasHit>, evidence: &mut Evidence) {
        let level = self.level;
        let boom =
            strike.map_or(self.build.boom, |strike| self.build.boom.min(strike.distance - self.build.radius / 2.0));
        let point = ray.at(boom.max(0.0));
        if level.is_derived(room) || level.solids[room].distance(point) < COUNTS || level.room_at(point).is_some() {
            return;
        }
        if !self.is_through_portal(ray, boom) && self.is_wide(ray, boom) {
            evidence.escapes.entry(room).or_default().push(Glimpse { eye: ray.origin, point });
        }
    }

    /// Drops what merely follows from a `known` fault in a portal or a floor, or from a void.
    pub(super) fn explain_away(&self, evidence: &mut Evidence, known: &[Fault]) {
        let level = self.level;
        let blamed = || known.iter().filter_map(|fault| Some((fault.problem.code.as_str(), *fault.subjects.first()?)));
        let broken: Vec<_> = (blamed())
            .filter_map(|(_, subject)| if let Subject::Portal(id) = subject { level.layout.portal(id) } else { None })
            .map(Portal::polygon)
            .collect();
        let is_by_broken = |&Glimpse { point, .. }: &Glimpse| {
            broken
                .iter()
                .any(|each| each.plane.distance(point).abs() < BLAMED_WITHIN && each.covers(point, BLAMED_WITHIN))
        };
        let is_under_short = |glimpse: &Glimpse| {
            let above = level.room_at(glimpse.point + Vec3::Y * self.build.eye);
            above.is_some_and(|room| blamed().any(|each| each == ("bound-above-floor", self.subject(room))))
        };
        let Evidence { strays, voids, escapes } = evidence;
        strays.retain(|&(object, room), glimpse| {
            level
                .rooms_of(object)
                .first()
                .is_none_or(|&home| !is_by_broken(glimpse) && !voids.contains_key(&sorted([home, room])))
        });
        voids.values_mut().for_each(|crossings| crossings.retain(|each| !is_by_broken(each)));
        escapes.values_mut().for_each(|points| points.retain(|each| !is_by_broken(each) && !is_under_short(each)));
    }

    pub(super) fn sight_faults(&self, Evidence { voids, escapes, .. }: &Evidence) -> impl Iterator<Item = Fault> {
        let voids = voids.iter().filter_map(|(&rooms, crossings)| self.missing_portal(rooms, crossings));
        voids.chain(escapes.iter().filter_map(|(&room, escapes)| self.camera_escapes(room, escapes)))
    }

    fn missing_portal(&self, rooms: [usize; 2], crossings: &[Glimpse]) -> Option<Fault> {
        let level = self.level;
        let first = crossings.first()?;
        let faces = rooms.into_iter().flat_map(|room| level.solids[room].face_at(first.point)).map(|face| face.plane);
        let lies_in = |plane: Plane, point: Vec3| plane.distance(point).abs() < COUNTS;
        let plane = faces.into_iter().find(|&plane| lies_in(plane, first.point));
        let portal = plane.and_then(|plane| {
            let seeds: Vec<_> =
                crossings.iter().map(|each| each.point).filter(|&point| lies_in(plane, point)).collect();
            level.portal_through(plane, &seeds)
        });
        let ends = rooms.map(|room| End::Room(self.room(room).id));
        let portal = portal.filter(|portal| ends.iter().all(|end| portal.ends.contains(end)));
        let place = portal.as_ref().map_or(vec![first.point], |portal| portal.polygon().corners);
        let squareness =
            |each: &&Glimpse| plane.map_or(0.0, |plane| (each.point - each.eye).normalize().dot(plane.normal).abs());
        let eye = crossings.iter().max_by(|a, b| squareness(a).total_cmp(&squareness(b))).map(|each| each.eye);

        let [one, other] = rooms.map(|room| &self.room(room).name);
        let id = self.new_portal_id();
        let in_it = |old: &&Portal| {
            let is_in = |new: Polygon| {
                new.plane.distance(old.transform.translation).abs() < BLAMED_WITHIN
                    && new.covers(old.transform.translation, 0.0)
            };
            ends.iter().all(|end| old.ends.contains(end)) && portal.as_ref().map(Portal::polygon).is_some_and(is_in)
        };
        let is_astray = |old: &&Portal| {
            ends.iter().all(|end| old.ends.contains(end))
                && !rooms.iter().all(|&room| self.touches(&old.polygon(), room))
        };
        let refit = |label: &str, old: &Portal| {
            let Portal { transform, outline, .. } = portal.clone()?;
            Some(Fix::of_portal(label, Portal { transform, outline, ..old.clone() }))
        };
        let (cause, fix) = match (level.layout.portals.iter().find(in_it), level.layout.portals.iter().find(is_astray))
        {
            (Some(old), _) if !old.two_way => (format!("has only the one-way {}", old.name), None),
            (Some(old), _) => (format!("is larger than {}", old.name), refit("Fit the portal to it", old)),
            (None, Some(old)) => (format!("is not where {} is", old.name), refit("Move the portal to it", old)),
            (None, None) => {
                let named = |portal| Portal { id, name: format!("{other}*{id}-portal"), ends, ..portal };
                ("has no portal".into(), portal.map(|portal| Fix::of_portal("Add a portal", named(portal))))
            }
        };
        let message = format!("An opening between {one} and {other} {cause}, so the player looks into the void there.");
        Some(
            self.fault(Error, "missing-portal", rooms.map(|room| self.subject(room)).into(), message)
                .at(place)
                .seen_from(eye)
                .fixed_by(fix),
        )
    }

    fn camera_escapes(&self, room: usize, escapes: &[Glimpse]) -> Option<Fault> {
        let solid = &self.level.solids[room];
        let boom = self.build.boom;
        let farthest = escapes.iter().max_by(|a, b| solid.distance(a.point).total_cmp(&solid.distance(b.point)))?;
        // No camera gets farther than the next wall, or than its boom from the bound.
        let limits = escapes.iter().filter_map(|&Glimpse { point, .. }| {
            let plane = solid.face_at(point)?.plane;
            let most = boom - plane.distance(point);
            let wall = self.level.contents.scenery().sight(Ray { origin: point, direction: plane.normal }, most);
            Some(point + plane.normal * wall.map_or(most, |wall| wall.distance))
        });
        let fix = self.rebound(room, self.room(room).bound.grown_to(limits));
        let name = &self.room(room).name;
        let message =
            format!("A third-person camera can swing out of the bound of {name}, and the room then vanishes.");
        let fault = self.fault(Warning, "camera-escapes", vec![self.subject(room)], message);
        Some(
            fault
                .at([farthest.eye])
                .seen_from(Some(farthest.point))
                .fixed_by(fix.map(|room| Fix::of_rooms("Grow the bound", vec![room]))),
        )
    }
}

fn sorted([a, b]: [usize; 2]) -> [usize; 2] {
    [a.min(b), a.max(b)]
}

//! Objects that are not drawn with a room in which they show.

use std::collections::BTreeMap;

use glam::Vec3;

use super::sight::{Evidence, Glimpse};
use super::{Fault, Fix, Subject, Survey, length};
use crate::geometry::{Ray, polygon};
use crate::problem::Severity::{Error, Warning};
use crate::rooms::{COUNTS, End, ON_BOUND, Portal};

/// An object is looked for at this many of its points, from this many viewpoints.
const POINTS: usize = 12;
const EYES: usize = 12;
/// In walker heights: how near to a room an object outside is aimed at, and how far a fix grows a bound.
const NEARBY: f32 = 2.0;

impl Survey<'_> {
    pub(super) fn object_faults(&self, evidence: Evidence) -> Vec<Fault> {
        let level = self.level;
        let mut shown: BTreeMap<_, _> =
            evidence.strays.into_iter().map(|(key, glimpse)| (key, Some(glimpse))).collect();
        // With no way outside, what belongs there is never drawn, so it need not be seen to be wrong.
        let has_outside = level.layout.portals.iter().any(|portal| portal.ends.contains(&End::Outside));
        for (place, object) in level.contents.objects().iter().enumerate() {
            let is_homeless = level.rooms_of(place).is_empty();
            let around = object.bounds.grown(if is_homeless {
                self.build.height * NEARBY
            } else {
                -COUNTS.min(object.bounds.size().min_element() / 2.0)
            });
            for room in level.rooms_near(around) {
                if level.zones_of(place).any(|zone| zone == level.zone(Some(room)))
                    || shown.contains_key(&(place, room))
                {
                    continue;
                }
                let parts: Vec<_> = level.reach(place, room).collect();
                let glimpse =
                    level.contents.has_surfaces.then(|| self.glimpse(place, room, &parts, is_homeless)).flatten();
                if glimpse.is_some()
                    || !parts.is_empty() && (!level.contents.has_surfaces || is_homeless && !has_outside)
                {
                    shown.insert((place, room), glimpse);
                }
            }
        }

        let shown: Vec<_> = shown.into_iter().collect();
        let faults = shown.chunk_by(|a, b| a.0.0 == b.0.0).filter_map(|sightings| {
            let ((object, room), glimpse) = sightings[0];
            match level.rooms_of(object).first() {
                Some(&home) => Some(self.spans(object, home, room, glimpse)),
                None => self.homeless(object, room, glimpse),
            }
        });
        faults.collect()
    }

    /// A place in `room` that sees the `parts` of an object which reach in or, if it is outside, any of it.
    fn glimpse(&self, object: usize, room: usize, parts: &[Vec<Vec3>], is_homeless: bool) -> Option<Glimpse> {
        let scenery = self.level.contents.scenery();
        let bounds = self.level.contents.objects()[object].bounds;
        let whole = [bounds.centre(), bounds.centre().with_y(bounds.max.y - ON_BOUND)];
        let points = parts.iter().step_by(parts.len().div_ceil(POINTS).max(1)).map(|part| polygon::mean(part));
        let points = points.chain(whole.into_iter().filter(|_| is_homeless));
        let mut lines = points.flat_map(|point| self.eyes(room, EYES).map(move |eye| Glimpse { eye, point }));
        lines.find(|&Glimpse { eye, point }| {
            let ray = Ray { origin: eye, direction: (point - eye).normalize_or(Vec3::Y) };
            let strike =
                scenery.first(ray, eye.distance(point) + COUNTS, |strike| strike.opaque || strike.object == object);
            strike.is_some_and(|strike| strike.object == object && self.is_missing(room, ray, strike))
        })
    }

    fn object_fault(&self, fault: Fault, object: usize, glimpse: Option<Glimpse>) -> Fault {
        let bounds = self.level.contents.objects()[object].bounds;
        fault
            .at(glimpse.map_or(bounds.corners().to_vec(), |glimpse| vec![glimpse.point]))
            .seen_from(glimpse.map(|glimpse| glimpse.eye))
    }

    fn spans(&self, object: usize, home: usize, room: usize, glimpse: Option<Glimpse>) -> Fault {
        let name = &self.level.contents.objects()[object].name;
        let [owner, other] = [home, room].map(|room| &self.room(room).name);
        let how = if self.level.contents.has_surfaces {
            format!("{name} shows in")
        } else {
            format!("The box of {name} reaches into")
        };
        let message = format!("{how} {other}, but it belongs to {owner}. It vanishes whenever {owner} is not drawn.");
        let subjects = vec![Subject::Object(object), self.subject(home), self.subject(room)];
        self.object_fault(self.fault(Warning, "spans-rooms", subjects, message), object, glimpse)
    }

    fn homeless(&self, object: usize, seen_from: usize, glimpse: Option<Glimpse>) -> Option<Fault> {
        let level = self.level;
        let source = &self.level.contents.objects()[object];
        let reached =
            level.rooms_near(source.bounds).into_iter().find(|&room| level.reach(object, room).next().is_some());
        let room = level.contents.is_whole.then_some(reached.unwrap_or(seen_from))?;
        let name = &source.name;
        let room_name = &self.room(room).name;
        let solid = &level.solids[room];
        let (code, message) = match reached {
            Some(_) => {
                let beyond = length(solid.distance(source.pivot).max(COUNTS));
                (
                    "pivot-outside",
                    format!(
                        "{name} reaches into {room_name}, but its pivot is {beyond} outside, so it is not drawn there."
                    ),
                )
            }
            None => (
                "left-out",
                format!("{name} can be seen from {room_name}, but lies outside every bound, so it is not drawn there."),
            ),
        };
        // What is wholly left out is taken in whole, if it fits. A large thing that only reaches in gives just its pivot.
        let face =
            solid.face_at(source.pivot).filter(|face| face.plane.distance(source.pivot) <= self.build.height * NEARBY);
        let grown = face.and_then(|face| {
            let pivots = [COUNTS * 5.0, 0.0].map(|margin| vec![source.pivot + face.plane.normal * margin]);
            let is_small = reached.is_none() && source.bounds.radius() < solid.bounds.radius();
            let whole = is_small.then(|| [&source.bounds.corners()[..], &[source.pivot]].concat());
            whole
                .into_iter()
                .chain(pivots)
                .find_map(|points| self.rebound(room, self.room(room).bound.grown_to(points)))
        });
        let fault = self.fault(Error, code, vec![Subject::Object(object), self.subject(room)], message);
        let grown = grown.map(|room| Fix::of_rooms("Grow the bound to hold it", vec![room]));
        let fix = grown.or_else(|| self.way_out(room, glimpse.filter(|_| reached.is_none())?));
        Some(self.object_fault(fault, object, glimpse).fixed_by(fix))
    }

    /// A portal for the door or the window through which something outside is glimpsed.
    fn way_out(&self, room: usize, Glimpse { eye, point }: Glimpse) -> Option<Fix> {
        let solid = &self.level.solids[room];
        let ray = Ray { origin: eye, direction: (point - eye).normalize() };
        let exit = ray.at(solid.span(ray)?.end);
        let face = solid.face_at(exit)?;
        let id = self.new_portal_id();
        let portal = self.level.portal_through(face.plane, &[exit]).filter(|portal| portal.ends[1] == End::Unset)?;
        let is_framed = polygon::area(&portal.polygon().corners) < polygon::area(&face.corners) / 2.0;
        let name = format!("outside*{id}-portal");
        let ends = [End::Room(self.room(room).id), End::Outside];
        is_framed.then(|| Fix::of_portal("Add a portal to the outside", Portal { id, name, ends, ..portal }))
    }
}

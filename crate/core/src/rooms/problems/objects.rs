//! Objects that are not drawn with a room in which they show.

use std::collections::BTreeMap;

use glam::Vec3;

use super::sight::{SightLine, SightResults};
use super::{Analysis, Fix, LevelProblem, Subject, format_length};
use crate::geometry::{Ray, polygon};
use crate::problem::Severity::{Error, Warning};
use crate::rooms::{BOUND_EPSILON, End, Portal, TOLERANCE};

/// An object is looked for at this many of its points.
const POINTS: usize = 12;
/// An object is looked for from this many viewpoints.
const EYES: usize = 12;
/// In walker heights: how near to a room an object outside is aimed at, and how far a fix grows a bound.
const NEARBY_HEIGHTS: f32 = 2.0;

impl Analysis<'_> {
    pub(super) fn object_problems(&self, results: SightResults) -> Vec<LevelProblem> {
        let level = self.level;
        let mut shown: BTreeMap<_, _> =
            results.missing_objects.into_iter().map(|(key, sight_line)| (key, Some(sight_line))).collect();
        // With no way outside, what belongs there is never drawn, so it need not be seen to be wrong.
        let has_outside = level.layout.portals.iter().any(|portal| portal.ends.contains(&End::Outside));
        for (index, object) in level.contents.objects().iter().enumerate() {
            let is_roomless = level.rooms_of(index).is_empty();
            let around = object.bounds.grown(if is_roomless {
                self.player.height * NEARBY_HEIGHTS
            } else {
                -TOLERANCE.min(object.bounds.size().min_element() / 2.0)
            });
            for room in level.rooms_near(around) {
                if level.zones_of(index).any(|zone| zone == level.zone(Some(room)))
                    || shown.contains_key(&(index, room))
                {
                    continue;
                }
                let parts: Vec<_> = level.parts_inside(index, room).collect();
                let sight_line = level
                    .contents
                    .has_surfaces
                    .then(|| self.find_sight_line(index, room, &parts, is_roomless))
                    .flatten();
                if sight_line.is_some()
                    || !parts.is_empty() && (!level.contents.has_surfaces || is_roomless && !has_outside)
                {
                    shown.insert((index, room), sight_line);
                }
            }
        }

        let shown: Vec<_> = shown.into_iter().collect();
        let problems = shown.chunk_by(|a, b| a.0.0 == b.0.0).filter_map(|views| {
            let ((object, room), sight_line) = views[0];
            match level.rooms_of(object).first() {
                Some(&home) => Some(self.spanning_problem(object, home, room, sight_line)),
                None => self.roomless_problem(object, room, sight_line),
            }
        });
        problems.collect()
    }

    /// A sight line from `room` to the `parts` of an object that reach into it or, if the object is in no room, to any
    /// of it.
    fn find_sight_line(&self, object: usize, room: usize, parts: &[Vec<Vec3>], is_roomless: bool) -> Option<SightLine> {
        let tlas = self.level.contents.tlas();
        let bounds = self.level.contents.objects()[object].bounds;
        let whole = [bounds.centre(), bounds.centre().with_y(bounds.max.y - BOUND_EPSILON)];
        let points = parts.iter().step_by(parts.len().div_ceil(POINTS).max(1)).map(|part| polygon::mean(part));
        let points = points.chain(whole.into_iter().filter(|_| is_roomless));
        let mut lines = points.flat_map(|point| self.eyes(room, EYES).map(move |eye| SightLine { eye, point }));
        lines.find(|&SightLine { eye, point }| {
            let ray = Ray { origin: eye, direction: (point - eye).normalize_or(Vec3::Y) };
            let hit = tlas.first_hit(ray, eye.distance(point) + TOLERANCE, |hit| hit.opaque || hit.object == object);
            hit.is_some_and(|hit| hit.object == object && self.is_missing(room, ray, hit))
        })
    }

    fn locate_on_object(&self, problem: LevelProblem, object: usize, sight_line: Option<SightLine>) -> LevelProblem {
        let bounds = self.level.contents.objects()[object].bounds;
        problem
            .at(sight_line.map_or(bounds.corners().to_vec(), |sight_line| vec![sight_line.point]))
            .seen_from(sight_line.map(|sight_line| sight_line.eye))
    }

    fn spanning_problem(&self, object: usize, home: usize, room: usize, sight_line: Option<SightLine>) -> LevelProblem {
        let name = &self.level.contents.objects()[object].name;
        let [owner, other] = [home, room].map(|room| &self.room(room).name);
        let how = if self.level.contents.has_surfaces {
            format!("{name} shows in")
        } else {
            format!("The box of {name} reaches into")
        };
        let message = format!("{how} {other}, but it belongs to {owner}. It vanishes whenever {owner} is not drawn.");
        let subjects = vec![Subject::Object(object), self.subject(home), self.subject(room)];
        self.locate_on_object(self.problem(Warning, "spans-rooms", subjects, message), object, sight_line)
    }

    fn roomless_problem(&self, object: usize, seen_from: usize, sight_line: Option<SightLine>) -> Option<LevelProblem> {
        let level = self.level;
        let source = &self.level.contents.objects()[object];
        let reached =
            level.rooms_near(source.bounds).into_iter().find(|&room| level.parts_inside(object, room).next().is_some());
        let room = level.contents.is_complete.then_some(reached.unwrap_or(seen_from))?;
        let name = &source.name;
        let room_name = &self.room(room).name;
        let solid = &level.solids[room];
        let (code, message) = match reached {
            Some(_) => {
                let beyond = format_length(solid.distance(source.pivot).max(TOLERANCE));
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
        // What is wholly left out is taken in whole, if it fits. A large thing that only reaches in gives just its
        // pivot.
        let face = solid
            .face_at(source.pivot)
            .filter(|face| face.plane.distance(source.pivot) <= self.player.height * NEARBY_HEIGHTS);
        let grown = face.and_then(|face| {
            let pivots = [TOLERANCE * 5.0, 0.0].map(|margin| vec![source.pivot + face.plane.normal * margin]);
            let is_small = reached.is_none() && source.bounds.radius() < solid.bounds.radius();
            let whole = is_small.then(|| [&source.bounds.corners()[..], &[source.pivot]].concat());
            whole
                .into_iter()
                .chain(pivots)
                .find_map(|points| self.with_bound(room, self.room(room).bound.grown_to(points)))
        });
        let problem = self.problem(Error, code, vec![Subject::Object(object), self.subject(room)], message);
        let grown = grown.map(|room| Fix::set_rooms("Grow the bound to hold it", vec![room]));
        let fix = grown.or_else(|| self.outside_portal_fix(room, sight_line.filter(|_| reached.is_none())?));
        Some(self.locate_on_object(problem, object, sight_line).fixed_by(fix))
    }

    /// A portal for the door or the window through which something outside is seen.
    fn outside_portal_fix(&self, room: usize, SightLine { eye, point }: SightLine) -> Option<Fix> {
        let solid = &self.level.solids[room];
        let ray = Ray { origin: eye, direction: (point - eye).normalize() };
        let exit = ray.at(solid.ray_interval(ray)?.end);
        let face = solid.face_at(exit)?;
        let id = self.new_portal_id();
        let portal =
            self.level.fit_portal_in_plane(face.plane, &[exit]).filter(|portal| portal.ends[1] == End::Unset)?;
        let is_framed = polygon::area(&portal.polygon().corners) < polygon::area(&face.corners) / 2.0;
        let name = format!("outside*{id}-portal");
        let ends = [End::Room(self.room(room).id), End::Outside];
        is_framed.then(|| Fix::set_portal("Add a portal to the outside", Portal { id, name, ends, ..portal }))
    }
}

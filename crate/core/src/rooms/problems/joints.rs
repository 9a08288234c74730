//! Problems in how bounds and portals meet.

use std::collections::BTreeSet;

use glam::Vec3;

use super::{Analysis, Fix, LevelProblem, Subject, format_length};
use crate::geometry::{Plane, Polygon, Ray, polygon};
use crate::problem::Severity::{Error, Warning};
use crate::rooms::zone::Exit;
use crate::rooms::{End, Portal};
use crate::scene::Transform;

/// Linked rooms that are farther apart than this, or that a wall separates, are not meant to meet.
const MAX_SEAM_WIDTH: f32 = 2.0;
/// Where walls are unknown, only a seam this narrow is sure to have none.
const NARROW_SEAM: f32 = 0.5;
/// The most gaps and overlaps listed between one room and later ones. A heap of copies would otherwise list every pair.
const MAX_PROBLEMS_PER_ROOM: usize = 8;

/// Where one line leaves a room and enters the next. With an overlap, it enters first.
#[derive(Clone, Copy)]
struct Seam {
    ray: Ray,
    leaves: f32,
    enters: f32,
}

impl Seam {
    fn plane_at(self, along: f32) -> Plane {
        Plane::through(self.ray.at(along), self.ray.direction)
    }

    fn middle(self) -> f32 {
        self.leaves.midpoint(self.enters)
    }

    /// Where the two rooms should meet: at the start of the line if that is within the seam.
    fn meeting(self) -> f32 {
        0f32.clamp(self.leaves.min(self.enters), self.leaves.max(self.enters))
    }
}

impl Analysis<'_> {
    pub(super) fn joint_problems(&self) -> Vec<LevelProblem> {
        let mut problems = Vec::new();
        let mut gapped = BTreeSet::new();
        for (portal, resolved) in self.level.portals.iter().enumerate() {
            if resolved.zones.is_none() {
                problems.extend(self.check_linked(portal));
            }
            problems.extend(self.check_attached(portal));
            if let [Some(a), Some(b)] = self.rooms_of_portal(portal) {
                problems
                    .extend(self.check_gap([a, b], &resolved.polygon).filter(|_| gapped.insert([a.min(b), a.max(b)])));
            }
        }
        for (a, solid) in self.level.solids.iter().enumerate() {
            let later = self.level.rooms_near(solid.bounds.grown(MAX_SEAM_WIDTH)).into_iter().filter(|&b| b > a);
            let conflicts = later.filter_map(|b| {
                if self.level.zone(Some(a)) == self.level.zone(Some(b)) {
                    self.check_linked_gap([a, b]).filter(|_| !gapped.contains(&[a, b]))
                } else {
                    self.check_overlap([a, b])
                }
            });
            problems.extend(conflicts.take(MAX_PROBLEMS_PER_ROOM));
        }
        problems
    }

    fn rooms_of_portal(&self, portal: usize) -> [Option<usize>; 2] {
        self.level.layout.portals[portal].ends.each_ref().map(|end| self.level.room_at_end(end).flatten())
    }

    fn portal_problem(&self, code: &str, portal: usize, rooms: &[usize], message: String) -> LevelProblem {
        let opening = self.level.portal_polygon(portal);
        let id = self.level.layout.portals[portal].id;
        let subjects = [Subject::Portal(id)].into_iter().chain(rooms.iter().map(|&room| self.subject(room))).collect();
        self.problem(Error, code, subjects, message)
            .at(opening.corners.iter().copied())
            .seen_from(self.eye_facing(opening, rooms))
    }

    /// The viewpoint in the first of `rooms` that best faces an opening, from a few steps back.
    fn eye_facing(&self, opening: &Polygon, rooms: &[usize]) -> Option<Vec3> {
        let cost = |eye: &Vec3| {
            (opening.plane.distance(*eye).abs() - self.player.height * 2.0).abs()
                + opening.plane.project(*eye).distance(opening.centre()) * 2.0
        };
        self.eyes(*rooms.first()?, usize::MAX).min_by(|a, b| cost(a).total_cmp(&cost(b)))
    }

    fn check_linked(&self, index: usize) -> Option<LevelProblem> {
        let portal = &self.level.layout.portals[index];
        let rooms: Vec<_> =
            BTreeSet::from_iter(self.rooms_of_portal(index).into_iter().flatten()).into_iter().collect();
        let missing = portal.ends.iter().find_map(|end| if let End::Missing(name) = end { Some(name) } else { None });
        let cause = match (missing, &rooms[..]) {
            (Some(_), _) if !self.level.contents.is_complete => return None,
            (Some(name), _) => format!("leads to {name}, but there is no such room"),
            (None, [room]) => format!("has only one room, {}", self.room(*room).name),
            (None, _) => "joins no rooms".into(),
        };
        let name = |id| self.level.name_of(Subject::Room(id)).unwrap_or_default();
        let relinked = |ends| Portal { ends, ..portal.clone() };
        let fix = match self.level.ends_around(self.level.portal_polygon(index)) {
            ends @ [End::Room(a), End::Room(b)] => {
                Some(Fix::set_portal(format!("Link {} and {}", name(a), name(b)), relinked(ends)))
            }
            // A room that is named and absent was more likely lost than meant as the outside.
            [room @ End::Room(_), _] if missing.is_none() && self.opens_outward(index) => {
                Some(Fix::set_portal("Lead it outside", relinked([room, End::Outside])))
            }
            _ => None,
        };
        let message = format!("{} {cause}, so nothing is seen through it.", self.level.layout.portal_label(portal));
        Some(self.portal_problem("portal-unlinked", index, &rooms, message).fixed_by(fix))
    }

    fn opens_outward(&self, portal: usize) -> bool {
        let opening = self.level.portal_polygon(portal);
        [self.tolerance, -self.tolerance]
            .iter()
            .any(|&offset| self.level.room_at(opening.centre() + opening.plane.normal * offset).is_none())
    }

    /// Whether more than the rim of an opening is on a room's bound, or within it.
    pub(super) fn touches(&self, opening: &Polygon, room: usize) -> bool {
        let centre = opening.centre();
        let inner: Vec<_> =
            opening.corners.iter().map(|corner| corner.move_towards(centre, self.tolerance * 3.0)).collect();
        !self.level.solids[room].clip(&inner, self.tolerance).is_empty()
    }

    /// The room that a portal fails to meet, and a phrase that says how.
    fn detachment(&self, index: usize, seam: Option<Seam>) -> Option<(usize, String)> {
        let level = self.level;
        let opening = self.level.portal_polygon(index);
        let portal = &self.level.layout.portals[index];
        let rooms = self.rooms_of_portal(index);
        let centre = opening.centre();
        Some(match rooms.into_iter().flatten().find(|&room| !self.touches(opening, room)) {
            // Derived hulls are no exact shapes, so a portal may lie inside one as long as the two meet.
            Some(_)
                if rooms.iter().flatten().all(|&room| level.is_derived(room))
                    && seam.is_some_and(|seam| seam.enters - seam.leaves < self.tolerance)
                    && rooms.iter().flatten().any(|&room| self.touches(opening, room)) =>
            {
                return None;
            }
            Some(room) if level.solids[room].faces.is_empty() => {
                (room, format!("leads to {}, which has no bound and no meshes", self.room(room).name))
            }
            Some(room) => (
                room,
                format!(
                    "stops {} short of {}",
                    format_length(level.solids[room].distance(centre)),
                    self.room(room).name
                ),
            ),
            None => {
                let room = rooms[0]
                    .or(rooms[1])
                    .filter(|&room| portal.ends.contains(&End::Outside) && !level.is_derived(room))?;
                let depth = Some(seam?.leaves.abs()).filter(|&depth| depth >= self.tolerance)?;
                (room, format!("lies {} inside {}, short of the outside", format_length(depth), self.room(room).name))
            }
        })
    }

    fn check_attached(&self, index: usize) -> Option<LevelProblem> {
        let level = self.level;
        let opening = self.level.portal_polygon(index);
        let portal = &self.level.layout.portals[index];
        let rooms = self.rooms_of_portal(index);
        let seam = self.find_seam(rooms, opening);
        let (room, cause) = self.detachment(index, seam)?;
        let moved = seam.filter(|seam| seam.enters - seam.leaves < self.tolerance).map(|seam| {
            let translation = portal.transform.translation + seam.ray.direction * seam.middle();
            Portal { transform: Transform { translation, ..portal.transform }, ..portal.clone() }
        });
        let fix = moved.map(|moved| Fix::set_portal("Move it to where they meet", moved));
        let other = rooms.into_iter().flatten().filter(|&other| other != room);
        let message = format!(
            "{} {cause}. The view blinks for a player who passes between the two.",
            self.level.layout.portal_label(portal)
        );
        let mut problem = self.portal_problem(
            "portal-detached",
            index,
            &[room].into_iter().chain(other).collect::<Vec<_>>(),
            message,
        );
        // Just past the portal, and not yet in the next room, is where it shows.
        if let Some(seam) = seam.filter(|seam| seam.middle().abs() > self.tolerance) {
            problem.eye = level.eye_over(seam.ray.at(seam.middle() * 0.7), self.player).or(problem.eye);
            problem.bounds = problem.bounds.map(|bounds| {
                bounds.transformed(glam::Affine3A::from_translation(
                    seam.ray.direction * seam.middle().signum() * self.player.height,
                ))
            });
        }
        Some(problem.fixed_by(fix))
    }

    /// The seam along the normal of an opening, from the first room toward the second. A room of None is the outside.
    fn find_seam(&self, rooms: [Option<usize>; 2], opening: &Polygon) -> Option<Seam> {
        let seams = [1.0, -1.0].into_iter().filter_map(|sign| {
            let ray = Ray { origin: opening.centre(), direction: opening.plane.normal * sign };
            let span = |room: usize| self.level.solids[room].ray_interval(ray);
            let (leaves, enters) = match rooms {
                [Some(a), Some(b)] => (span(a)?.end, span(b)?.start),
                [Some(room), None] | [None, Some(room)] => (span(room)?.end, span(room)?.end),
                [None, None] => return None,
            };
            Some(Seam { ray, leaves, enters })
        });
        seams.min_by(|a, b| (a.leaves.abs() + a.enters.abs()).total_cmp(&(b.leaves.abs() + b.enters.abs())))
    }

    fn check_gap(&self, rooms: [usize; 2], opening: &Polygon) -> Option<LevelProblem> {
        let seam =
            self.find_seam(rooms.map(Some), opening).filter(|seam| seam.enters - seam.leaves >= self.tolerance)?;
        let middle = Some(seam.ray.at(seam.middle())).filter(|&middle| self.level.room_at(middle).is_none())?;
        // A derived bound stays as it is, and the other comes all the way.
        let meeting = seam.plane_at(match rooms.map(|room| self.level.is_derived(room)) {
            [true, _] => seam.leaves,
            [_, true] => seam.enters,
            _ => seam.meeting(),
        });
        let grown = rooms.into_iter().filter(|&room| !self.level.is_derived(room)).map(|room| {
            let corners =
                self.level.solids[room].clip(&self.level.solids[room].face_at(middle)?.corners, self.tolerance);
            self.with_bound(
                room,
                self.room(room).bound.grown_to(corners.into_iter().map(|corner| meeting.project(corner))),
            )
        });
        let grown = grown.collect::<Option<Vec<_>>>().filter(|rooms| !rooms.is_empty());
        let [first, second] = rooms.map(|room| &self.room(room).name);
        let width = format_length(seam.enters - seam.leaves);
        let message =
            format!("{first} and {second} are {width} apart. A camera between them is in neither, and both vanish.");
        let problem = self.problem(Error, "room-gap", rooms.map(|room| self.subject(room)).into(), message);
        Some(
            self.at_seam(problem, seam, seam.middle())
                .fixed_by(grown.map(|rooms| Fix::set_rooms("Close the gap", rooms))),
        )
    }

    /// Puts the problem's camera in a seam, looking along it.
    fn at_seam(&self, problem: LevelProblem, seam: Seam, along: f32) -> LevelProblem {
        let point = seam.ray.at(along);
        let eye = self.level.eye_over(point, self.player).filter(|_| seam.ray.direction.y.abs() < 0.5).unwrap_or(point);
        problem.at([eye + seam.ray.direction * self.player.radius]).seen_from(Some(eye))
    }

    fn check_linked_gap(&self, [a, b]: [usize; 2]) -> Option<LevelProblem> {
        let level = self.level;
        let has_walls = self.level.contents.has_surfaces;
        let widths = [NARROW_SEAM].into_iter().chain(has_walls.then_some(MAX_SEAM_WIDTH));
        widths.flat_map(|width| level.solids[a].faces.iter().map(move |face| (width, face))).find_map(
            |(width, face)| {
                let Plane { normal, .. } = face.plane;
                let ahead: Vec<_> = face.corners.iter().map(|&corner| corner + normal * width).collect();
                let facing = level.solids[b].clip(&ahead, 0.0);
                if polygon::area(&facing) < (self.player.radius * 2.0).powi(2) {
                    return None;
                }
                let corners = facing.iter().map(|&corner| face.plane.project(corner)).collect();
                let opening = Polygon { plane: face.plane, corners };
                let across = Ray { origin: opening.centre() - normal * NARROW_SEAM, direction: normal };
                let is_walled =
                    has_walls && level.contents.tlas().raycast_opaque(across, width + NARROW_SEAM * 2.0).is_some();
                // Bounds may also face each other within a wall, or behind one.
                let is_in_sight = |origin: Vec3| {
                    let ray = Ray { origin, direction: opening.centre() - origin };
                    level.contents.tlas().raycast_opaque(ray, 1.0).is_none()
                };
                let is_reached = || !has_walls || self.eyes(a, usize::MAX).any(is_in_sight);
                let exits = &level.zones[level.zone(Some(a))].exits;
                let leads_outside = |exit: &Exit| {
                    let crossing = level.portal_polygon(exit.portal).intersect_ray(across, self.tolerance);
                    exit.to == level.outside()
                        && crossing.is_some_and(|along| (0.0..width + NARROW_SEAM).contains(&along))
                };
                self.check_gap([a, b], &opening)
                    .filter(|_| !is_walled && !exits.iter().any(leads_outside) && is_reached())
            },
        )
    }

    fn check_overlap(&self, [a, b]: [usize; 2]) -> Option<LevelProblem> {
        let level = self.level;
        let is_nested = level.is_nested(a, b) || level.is_nested(b, a);
        let shared = (!level.is_derived(a) && !level.is_derived(b) && !is_nested)
            .then(|| self.overlap(&level.solids[a], &level.solids[b]))??;
        let width = |plane: Plane| -shared.corners().map(|corner| plane.distance(corner)).fold(0.0, f32::min);
        let depth = shared.planes().map(width).fold(f32::INFINITY, f32::min) + self.tolerance;
        let [first, second] = [a, b].map(|room| &self.room(room).name);
        let message = format!(
            "{first} and {second} overlap by {}. A camera there is in {first} alone, so {second} can blink.",
            format_length(depth)
        );
        let problem = self.problem(Warning, "room-overlap", vec![self.subject(a), self.subject(b)], message);

        let joining = level.zones[level.zone(Some(a))].exits.iter().filter(|exit| exit.to == level.zone(Some(b)));
        let Some(seam) = joining
            .filter_map(|exit| self.find_seam([Some(a), Some(b)], level.portal_polygon(exit.portal)))
            .find(|seam| seam.leaves > seam.enters)
        else {
            return Some(problem.at(shared.corners()).fixed_by(Some(self.link_fix(a, b))));
        };
        let meeting = seam.plane_at(seam.meeting());
        let [near, far] = [(a, meeting), (b, meeting.flipped())]
            .map(|(room, plane)| self.with_bound(room, self.room(room).bound.cut_by(plane)));
        // Trimming more than the overlap would cut a piece off a room.
        let trim = near.zip(far).filter(|_| seam.leaves - seam.enters <= depth + self.tolerance);
        let fix = trim.map_or_else(
            || self.link_fix(a, b),
            |(near, far)| Fix::set_rooms("Trim both to the portal", vec![near, far]),
        );
        Some(self.at_seam(problem, seam, seam.leaves - self.tolerance / 2.0).fixed_by(Some(fix)))
    }
}

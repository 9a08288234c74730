//! What is wrong with a level. `joints` needs only the bounds and portals; the other checks cast rays.

mod budget;
mod floors;
mod joints;
mod objects;
mod sight;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::viewpoints::{PlayerSize, Viewpoint};
use super::{Bound, Id, Layout, Level, Portal, Room, RoomSettings, SampleBudget, TOLERANCE};
use crate::geometry::{Aabb, Convex};
use crate::problem::{Problem, Severity};

const VIEWPOINTS: SampleBudget = SampleBudget { total: 12_000, min: 9, max: 160 };
/// In a level that was exported in millimetres, a hundredth of a unit is only rounding. Its player is as much taller.
const MIN_TOLERANCE_IN_HEIGHTS: f32 = 1.0 / 1800.0;
/// The codes of the problems that are found by sight lines or floors.
const NEED_SURFACES: [&str; 4] = ["left-out", "bound-above-floor", "missing-portal", "camera-escapes"];

/// A problem, with where it is and what would fix it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LevelProblem {
    /// What to tell the user.
    pub problem: Problem,
    /// The things that it is about, the chief one first.
    pub subjects: Vec<Subject>,
    /// Where it is. None if it is about the whole level.
    pub bounds: Option<Aabb>,
    /// Where a camera that looks at the middle of `place` shows it.
    pub eye: Option<Vec3>,
    /// A change that fixes it. None if no change is sure to be what the designer means.
    pub fix: Option<Fix>,
}

/// One thing in a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub enum Subject {
    /// The room with this id.
    Room(u32),
    /// The portal with this id.
    Portal(u32),
    /// The object with this index among the contents.
    Object(usize),
}

/// A change to a layout that fixes one problem.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fix {
    /// What it does, for a button.
    pub label: String,
    rooms: Vec<Room>,
    portal: Option<Portal>,
}

impl Fix {
    /// Makes the change in the layout that the problem was found in.
    pub fn apply(&self, layout: &mut Layout) {
        for room in &self.rooms {
            if let Some(old) = layout.room_mut(room.id) {
                *old = room.clone();
            }
        }
        let Some(portal) = self.portal.clone() else { return };
        if let Some(old) = layout.portal_mut(portal.id) {
            *old = portal;
        } else {
            layout.add_portal(portal);
        }
    }

    fn set_rooms(label: impl Into<String>, rooms: Vec<Room>) -> Self {
        Self { label: label.into(), rooms, portal: None }
    }

    fn set_portal(label: impl Into<String>, portal: Portal) -> Self {
        Self { label: label.into(), rooms: Vec::new(), portal: Some(portal) }
    }
}

impl LevelProblem {
    fn at(self, points: impl IntoIterator<Item = Vec3>) -> Self {
        Self { bounds: Some(Aabb::around(points)), ..self }
    }

    fn seen_from(self, eye: Option<Vec3>) -> Self {
        Self { eye, ..self }
    }

    fn fixed_by(self, fix: Option<Fix>) -> Self {
        Self { fix, ..self }
    }
}

/// A level, and the viewpoints that it is checked from.
struct Analysis<'a> {
    level: &'a Level,
    settings: &'a RoomSettings,
    player: PlayerSize,
    /// How far bounds, portals and floors may be from meeting.
    tolerance: f32,
    /// The viewpoints of each room.
    viewpoints: Vec<Vec<Viewpoint>>,
}

impl Level {
    /// Every problem that can be found, errors first. A notice with the code `not-run` names the checks that were
    /// skipped.
    pub fn problems(&self, settings: &RoomSettings) -> Vec<LevelProblem> {
        let player = self.player_size(settings);
        let rooms = self.solids.len();
        let max_count = VIEWPOINTS.per_room(rooms);
        let viewpoints =
            (0..rooms).map(|room| self.viewpoints(room, self.spacing(room, max_count, player), player)).collect();
        let tolerance = TOLERANCE.max(player.height * MIN_TOLERANCE_IN_HEIGHTS);
        let analysis = Analysis { level: self, settings, player, tolerance, viewpoints };

        let mut problems = analysis.joint_problems();
        if rooms == 0 {
            let message = "No room was found, so nothing was checked and nothing is culled.".into();
            problems.insert(0, analysis.problem(Severity::Error, "no-rooms", Vec::new(), message));
        }
        let mut sight_results = sight::SightResults::default();
        if self.contents.has_surfaces {
            problems.extend(analysis.floor_problems());
            sight_results = analysis.trace_sight_lines();
            analysis.drop_explained(&mut sight_results, &problems);
            problems.extend(analysis.sight_problems(&sight_results));
        }
        problems.extend(analysis.object_problems(sight_results));
        problems.extend(analysis.budget_problems());
        problems.extend(analysis.list_skipped_checks());
        problems.extend(analysis.check_unentered_rooms());
        problems.sort_by_key(|entry| entry.problem.severity as u8);
        problems
    }

    /// What the user calls something.
    pub fn name_of(&self, subject: Subject) -> Option<&str> {
        match subject {
            Subject::Room(id) => self.find_room(id).map(|room| &self.layout.rooms[room].name),
            Subject::Portal(id) => self.layout.portal(id).map(|portal| &portal.name),
            Subject::Object(object) => self.contents.objects().get(object).map(|object| &object.name),
        }
        .map(String::as_str)
    }
}

impl Analysis<'_> {
    fn problem(&self, severity: Severity, code: &str, subjects: Vec<Subject>, message: String) -> LevelProblem {
        let names = subjects.iter().filter_map(|&subject| self.level.name_of(subject)).map(str::to_owned).collect();
        let problem = Problem::new(severity, code, None, message).with_subjects(names);
        LevelProblem { problem, subjects, bounds: None, eye: None, fix: None }
    }

    fn room(&self, room: usize) -> &Room {
        &self.level.layout.rooms[room]
    }

    fn subject(&self, room: usize) -> Subject {
        Subject::Room(self.room(room).id)
    }

    /// A few of a room's viewpoints, spread over it.
    fn eyes(&self, room: usize, max_count: usize) -> impl Iterator<Item = Vec3> + Clone {
        let viewpoints = &self.viewpoints[room];
        let count = viewpoints.len().min(max_count);
        (0..count).map(move |sample| viewpoints[(sample * 2 + 1) * viewpoints.len() / (count * 2)].eye)
    }

    /// What two solids share, if that is thick enough to count.
    fn overlap(&self, one: &Convex, other: &Convex) -> Option<Convex> {
        one.cut(other.planes(), -self.tolerance / 2.0)
    }

    /// The room with another bound, unless that would overlap a room which it does not overlap now. A derived
    /// hull takes in its own walls, so it may be overlapped by as much as no player fits into.
    fn with_bound(&self, room: usize, bound: Option<Bound>) -> Option<Room> {
        let level = self.level;
        let solid = bound.as_ref()?.solid()?;
        let is_newly_overlapped = |&other: &usize| {
            let allowed = if level.is_derived(other) { self.player.radius } else { self.tolerance / 2.0 };
            level.zone(Some(other)) != level.zone(Some(room))
                && solid.cut(level.solids[other].planes(), -allowed).is_some()
                && self.overlap(&level.solids[room], &level.solids[other]).is_none()
        };
        (!level.rooms_near(solid.bounds).iter().any(is_newly_overlapped))
            .then_some(Room { bound: bound?, ..self.room(room).clone() })
    }

    fn link_fix(&self, one: usize, other: usize) -> Fix {
        let mut room = self.room(one).clone();
        room.links.push(self.room(other).id);
        Fix::set_rooms("Link the two rooms", vec![room])
    }

    fn new_portal_id(&self) -> Id {
        self.level.layout.next_id()
    }

    /// Reports the rooms that no sight line was traced from.
    fn check_unentered_rooms(&self) -> Option<LevelProblem> {
        let zones = self.level.zones.iter().map(|zone| &zone.rooms);
        let rooms = zones.filter(|rooms| rooms.iter().all(|&room| self.viewpoints[room].is_empty())).flatten();
        let subjects: Vec<_> = rooms.map(|&room| self.subject(room)).collect();
        let first = self.level.name_of(*subjects.first().filter(|_| self.level.contents.has_surfaces)?)?;
        let others = if subjects.len() > 1 { format!(" and {} more", subjects.len() - 1) } else { String::new() };
        let message = format!("Nothing was looked at from {first}{others}, where the player has no place to stand.");
        let severity = if subjects.len() == self.viewpoints.len() { Severity::Error } else { Severity::Warning };
        Some(self.problem(severity, "no-standing-place", subjects, message))
    }

    fn list_skipped_checks(&self) -> Vec<LevelProblem> {
        let contents = &self.level.contents;
        let markers = contents.objects().iter().filter(|object| object.is_marker).count();
        let cases: [(bool, &[&str], String); 3] = [
            (!contents.has_surfaces, &NEED_SURFACES, "the file holds no meshes".into()),
            (
                markers > 0,
                &["pivot-outside", "spans-rooms"],
                format!("the size of {markers} of the objects is not known"),
            ),
            (
                !contents.is_complete,
                &["portal-unlinked", "pivot-outside"],
                "some rooms may be in a master that did not come with the file".into(),
            ),
        ];
        let notice = |(_, codes, cause): (bool, &[&str], String)| {
            let how = if codes == NEED_SURFACES { "Not run" } else { "Not run in full" };
            let mut entry = self.problem(
                Severity::Notice,
                "not-run",
                Vec::new(),
                format!("{how}, since {cause}: {}.", codes.join(", ")),
            );
            entry.problem.subjects = codes.iter().map(|&code| code.into()).collect();
            entry
        };
        cases.into_iter().filter(|(applies, ..)| *applies).map(notice).collect()
    }
}

/// A length as a designer would say it.
fn format_length(metres: f32) -> String {
    if metres < 0.995 { format!("{:.0} cm", metres * 100.0) } else { format!("{metres:.1} m") }
}

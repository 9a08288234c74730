//! What is wrong with a level. `joints` needs only the bounds and portals; the others look and measure.

mod budget;
mod floors;
mod joints;
mod objects;
mod sight;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::standing::{PlayerSize, Stand};
use super::{Bound, COUNTS, Id, Layout, Level, Portal, Ration, Room, RoomSettings};
use crate::geometry::{Aabb, Convex};
use crate::problem::{Problem, Severity};

const STANDS: Ration = Ration { total: 12_000, fewest: 9, most: 160 };
/// The faults that are found by sight lines or floors.
const NEED_SURFACES: [&str; 4] = ["left-out", "bound-above-floor", "missing-portal", "camera-escapes"];

/// A problem, with where it is and what would mend it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fault {
    /// What to tell the user.
    pub problem: Problem,
    /// The things that it is about, the chief one first.
    #[doc(hidden)]
    pub subjects: Vec<Subject>,
    /// Where it is. None if it is about the whole level.
    pub place: Option<Aabb>,
    /// Where a camera that looks at the middle of `place` shows it.
    #[doc(hidden)]
    pub eye: Option<Vec3>,
    /// None if no change is sure to be what the designer means.
    #[doc(hidden)]
    pub fix: Option<Fix>,
}

/// One thing in a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[doc(hidden)]
pub enum Subject {
    /// By its id.
    Room(u32),
    /// By its id.
    Portal(u32),
    /// By its place among the contents.
    Object(usize),
}

/// A change to a layout that mends one fault.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[doc(hidden)]
pub struct Fix {
    /// What it does, for a button.
    pub label: String,
    rooms: Vec<Room>,
    portal: Option<Portal>,
}

impl Fix {
    /// Makes the change in the layout that the fault was found in.
    pub fn apply(&self, layout: &mut Layout) {
        for room in &self.rooms {
            if let Some(old) = layout.room_mut(room.id) {
                *old = room.clone();
            }
        }
        match self.portal.clone().map(|portal| (layout.portal_mut(portal.id), portal)) {
            Some((Some(old), portal)) => *old = portal,
            Some((None, portal)) => _ = layout.add_portal(portal),
            None => {}
        }
    }

    fn of_rooms(label: impl Into<String>, rooms: Vec<Room>) -> Self {
        Self { label: label.into(), rooms, portal: None }
    }

    fn of_portal(label: impl Into<String>, portal: Portal) -> Self {
        Self { label: label.into(), rooms: Vec::new(), portal: Some(portal) }
    }
}

impl Fault {
    fn at(self, points: impl IntoIterator<Item = Vec3>) -> Self {
        Self { place: Some(Aabb::around(points)), ..self }
    }

    fn seen_from(self, eye: Option<Vec3>) -> Self {
        Self { eye, ..self }
    }

    fn fixed_by(self, fix: Option<Fix>) -> Self {
        Self { fix, ..self }
    }
}

/// A level, and the places that it is looked at from.
struct Survey<'a> {
    level: &'a Level,
    settings: &'a RoomSettings,
    build: PlayerSize,
    /// For each room.
    stands: Vec<Vec<Stand>>,
}

impl Level {
    /// Every fault that can be found, errors first. A notice with the code `not-run` names those that cannot.
    pub fn faults(&self, settings: &RoomSettings) -> Vec<Fault> {
        let build = self.build(settings);
        let rooms = self.solids.len();
        let most = STANDS.each_of(rooms);
        let stands = (0..rooms).map(|room| self.stands(room, self.spacing(room, most, build), build)).collect();
        let survey = Survey { level: self, settings, build, stands };

        let mut faults = survey.joint_faults();
        if rooms == 0 {
            let message = "No room was found, so nothing was checked and nothing is culled.".into();
            faults.insert(0, survey.fault(Severity::Error, "no-rooms", Vec::new(), message));
        }
        let mut evidence = sight::Evidence::default();
        if self.contents.has_surfaces {
            faults.extend(survey.floor_faults());
            evidence = survey.look_around();
            survey.explain_away(&mut evidence, &faults);
            faults.extend(survey.sight_faults(&evidence));
        }
        faults.extend(survey.object_faults(evidence));
        faults.extend(survey.budget_faults());
        faults.extend(survey.not_run());
        faults.extend(survey.not_entered());
        faults.sort_by_key(|fault| fault.problem.severity as u8);
        faults
    }

    /// What the user calls something.
    #[doc(hidden)]
    pub fn name_of(&self, subject: Subject) -> Option<&str> {
        match subject {
            Subject::Room(id) => self.find_room(id).map(|room| &self.layout.rooms[room].name),
            Subject::Portal(id) => self.layout.portal(id).map(|portal| &portal.name),
            Subject::Object(object) => self.contents.objects().get(object).map(|object| &object.name),
        }
        .map(String::as_str)
    }
}

impl Survey<'_> {
    fn fault(&self, severity: Severity, code: &str, subjects: Vec<Subject>, message: String) -> Fault {
        let names = subjects.iter().filter_map(|&subject| self.level.name_of(subject)).map(str::to_owned).collect();
        let problem = Problem::new(severity, code, None, message).about(names);
        Fault { problem, subjects, place: None, eye: None, fix: None }
    }

    fn room(&self, room: usize) -> &Room {
        &self.level.layout.rooms[room]
    }

    fn subject(&self, room: usize) -> Subject {
        Subject::Room(self.room(room).id)
    }

    /// A few of a room's viewpoints, spread over it.
    fn eyes(&self, room: usize, most: usize) -> impl Iterator<Item = Vec3> + Clone {
        let stands = &self.stands[room];
        let count = stands.len().min(most);
        (0..count).map(move |pick| stands[(pick * 2 + 1) * stands.len() / (count * 2)].eye)
    }

    /// What two solids share, if that is thick enough to count.
    fn overlap(one: &Convex, other: &Convex) -> Option<Convex> {
        one.cut(other.planes(), -COUNTS / 2.0)
    }

    /// The room with another bound, unless that would overlap a room which it does not overlap now. A derived
    /// hull takes in its own walls, so it may be overlapped by as much as no player fits into.
    fn rebound(&self, room: usize, bound: Option<Bound>) -> Option<Room> {
        let level = self.level;
        let solid = bound.as_ref()?.solid()?;
        let is_hurt = |&other: &usize| {
            let allowed = if level.is_derived(other) { self.build.radius } else { COUNTS / 2.0 };
            level.zone(Some(other)) != level.zone(Some(room))
                && solid.cut(level.solids[other].planes(), -allowed).is_some()
                && Self::overlap(&level.solids[room], &level.solids[other]).is_none()
        };
        (!level.rooms_near(solid.bounds).iter().any(is_hurt))
            .then_some(Room { bound: bound?, ..self.room(room).clone() })
    }

    fn link(&self, one: usize, other: usize) -> Fix {
        let mut room = self.room(one).clone();
        room.links.push(self.room(other).id);
        Fix::of_rooms("Link the two rooms", vec![room])
    }

    fn new_portal_id(&self) -> Id {
        self.level.layout.next_id()
    }

    /// The rooms that no sight line was traced from.
    fn not_entered(&self) -> Option<Fault> {
        let rooms = (0..self.stands.len()).filter(|&room| self.stands[room].is_empty());
        let subjects: Vec<_> = rooms.map(|room| self.subject(room)).collect();
        let first = self.level.name_of(*subjects.first().filter(|_| self.level.contents.has_surfaces)?)?;
        let others = if subjects.len() > 1 { format!(" and {} more", subjects.len() - 1) } else { String::new() };
        let message = format!("Nothing was looked at from {first}{others}, where the player has no place to stand.");
        let severity = if subjects.len() == self.stands.len() { Severity::Error } else { Severity::Warning };
        Some(self.fault(severity, "no-standing-place", subjects, message))
    }

    fn not_run(&self) -> Vec<Fault> {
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
                !contents.is_whole,
                &["portal-unlinked", "pivot-outside"],
                "some rooms may be in a master that did not come with the file".into(),
            ),
        ];
        let notice = |(_, codes, cause): (bool, &[&str], String)| {
            let how = if codes == NEED_SURFACES { "Not run" } else { "Not run in full" };
            let mut fault = self.fault(
                Severity::Notice,
                "not-run",
                Vec::new(),
                format!("{how}, since {cause}: {}.", codes.join(", ")),
            );
            fault.problem.subjects = codes.iter().map(|&code| code.into()).collect();
            fault
        };
        cases.into_iter().filter(|(applies, ..)| *applies).map(notice).collect()
    }
}

/// A length as a designer would say it.
fn length(metres: f32) -> String {
    if metres < 0.995 { format!("{:.0} cm", metres * 100.0) } else { format!("{metres:.1} m") }
}

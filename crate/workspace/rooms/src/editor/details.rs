//! What the inspector shows of the active subject, and why it is drawn or not.

use cullery_core::rooms::{Bound, End, Passage, Subject, View, Visibility};
use cullery_formats::plugin::Placement;
use serde::Serialize;
use tsify::Tsify;

use super::Rooms;
use crate::document::{LevelInfo, Mark};

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "lowercase", rename_all_fields = "camelCase")]
pub enum Details {
    Room {
        id: u32,
        name: String,
        shape: &'static str,
        /// None if it has no shape at all.
        placement: Option<Placement>,
        is_derived: bool,
        is_locked: bool,
        /// The ids of the rooms that it is linked to, whichever of the two lists the link.
        links: Vec<u32>,
        objects: usize,
        why: Why,
    },
    Portal {
        name: String,
        label: String,
        placement: Placement,
        ends: [End; 2],
        two_way: bool,
        passage: Passage,
    },
    Object {
        name: String,
        /// None if it cannot be moved.
        placement: Option<Placement>,
        /// The centre of its box, in metres.
        centre: [f32; 3],
        rooms: Vec<String>,
        assignment: Assignment,
        triangles: usize,
        /// None for an object that the player has dropped.
        mark: Option<Mark>,
        /// Whether it was taken for a door, if rooms have been generated.
        taken_for_door: Option<bool>,
        /// Whether an export would split it, unless it is kept whole.
        spans_rooms: bool,
        why: Why,
    },
}

/// Why an object belongs where it does.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Assignment {
    Pivot,
    Overlap,
    Assigned,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Why {
    pub cause: Cause,
    /// The room that the camera is in; none outside.
    pub from: Option<String>,
    pub path: Vec<Step>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Cause {
    Drawn,
    /// It is drawn, and rooms had no say.
    Unculled,
    OffScreen,
    OutsideFrusta,
    Blocked,
    NoRoute,
}

/// One portal on the way from the camera.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Step {
    pub id: u32,
    pub portal: String,
    pub passage: Passage,
}

impl Rooms {
    pub(super) fn details(&self, view: &View, info: &LevelInfo) -> Option<Details> {
        let active = *self.selection.last()?;
        let layout = &self.work.layout;
        let placement = self.transform_of(active).map(|transform| info.units().placement(transform));
        Some(match active {
            Subject::Room(id) => {
                let index = self.level.find_room(id)?;
                let room = layout.room(id)?;
                let linking =
                    layout.rooms.iter().filter(|other| other.links.contains(&id) || room.links.contains(&other.id));
                let members =
                    (0..self.original.objects().len()).filter(|&object| self.level.rooms_of(object).contains(&index));
                let shape = match room.bound {
                    Bound::Derived => "Derived from its meshes",
                    Bound::Box(_) => "Box",
                    _ => "Convex",
                };
                let mut why = self.why(view, &[index], active);
                // A room is drawn as soon as it is reached, wherever its bound lies.
                if view.by_rooms && view.rooms.contains(&index) {
                    why.cause = Cause::Drawn;
                }
                Details::Room {
                    is_derived: room.bound == Bound::Derived,
                    is_locked: room.is_locked,
                    id,
                    name: room.name.clone(),
                    shape,
                    placement,
                    links: linking.map(|other| other.id).collect(),
                    objects: members.count(),
                    why,
                }
            }
            Subject::Portal(id) => {
                let index = layout.portals.iter().position(|portal| portal.id == id)?;
                let portal = &layout.portals[index];
                let passage = self.level.passages(view)[index];
                Details::Portal {
                    name: portal.name.clone(),
                    label: layout.portal_label(portal),
                    placement: placement?,
                    ends: portal.ends.clone(),
                    two_way: portal.two_way,
                    passage,
                }
            }
            Subject::Object(number) => {
                let object = self.object(number)?;
                let rooms = self.rooms_of(number);
                let assignment = match rooms[..] {
                    [room] if object.assigned == Some(layout.rooms[room].id) => Assignment::Assigned,
                    _ if rooms.iter().any(|&room| self.level.uses_overlap(room)) => Assignment::Overlap,
                    _ => Assignment::Pivot,
                };
                Details::Object {
                    name: object.name.clone(),
                    centre: object.bounds.centre().into(),
                    rooms: rooms.iter().map(|&room| layout.rooms[room].name.clone()).collect(),
                    triangles: self.resources.triangles.get(number).copied().unwrap_or_default(),
                    mark: info.objects.get(number).map(|object| self.work.mark_of(object.node)),
                    taken_for_door: self.was_taken_for_door(number),
                    spans_rooms: number < info.objects.len() && self.level.spans_rooms(number),
                    why: self.why(view, &rooms, active),
                    placement,
                    assignment,
                }
            }
        })
    }

    fn why(&self, view: &View, rooms: &[usize], subject: Subject) -> Why {
        let (cause, path) = match self.level.explain_visibility(view, rooms, self.bounds_of(subject)) {
            Visibility::Drawn { path } => (if view.by_rooms { Cause::Drawn } else { Cause::Unculled }, path),
            Visibility::OffScreen => (Cause::OffScreen, Vec::new()),
            Visibility::OutsideFrusta { path } => (Cause::OutsideFrusta, path),
            Visibility::Blocked { path } => (Cause::Blocked, path),
            Visibility::NoRoute => (Cause::NoRoute, Vec::new()),
        };
        let layout = &self.work.layout;
        let passages = self.level.passages(view);
        let step = |portal: usize| Step {
            id: layout.portals[portal].id,
            portal: layout.portal_label(&layout.portals[portal]),
            passage: passages[portal],
        };
        Why {
            cause,
            from: view.room.map(|room| layout.rooms[room].name.clone()),
            path: path.into_iter().map(step).collect(),
        }
    }
}

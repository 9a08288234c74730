//! The rooms and portals that a designer places.

use glam::{Affine3A, Quat, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::Bound;
use super::bound::box_transform;
use crate::geometry::{Plane, Polygon, polygon};
use crate::scene::Transform;

/// Names one room or one portal for good, whatever else is added or removed.
pub type Id = u32;

/// The rooms and portals of a level.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Layout {
    /// Where authored bounds overlap, the camera is in the first.
    pub rooms: Vec<Room>,
    /// The portals, in any order.
    pub portals: Vec<Portal>,
    /// Which rooms an object belongs to.
    pub rule: Membership,
    next_id: Id,
}

/// A region that is drawn, or not, as one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Room {
    /// Given by [`Layout::add_room`].
    pub id: Id,
    /// The name that the user knows it by.
    pub name: String,
    /// Its shape.
    pub bound: Bound,
    /// The rooms that are drawn whenever it is. A link works both ways, whichever room lists it.
    pub links: Vec<Id>,
    /// Whether it is kept when rooms are generated.
    #[serde(default)]
    pub is_locked: bool,
}

/// An opening through which one room is seen from another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Portal {
    /// Given by [`Layout::add_portal`].
    pub id: Id,
    /// The name that the user knows it by.
    pub name: String,
    /// The portal lies in the XY plane of this transform, whose scale is its width and height.
    pub transform: Transform,
    /// Its corners, convex and counter-clockwise, in the unit square about the origin.
    pub outline: Vec<Vec2>,
    /// The two places that it joins.
    pub ends: [End; 2],
    /// If false, the second end is seen from the first, but not the other way round.
    pub two_way: bool,
}

/// One side of a portal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub enum End {
    /// A room of the layout.
    Room(u32),
    /// All that is in no room.
    Outside,
    /// A room of this name, which does not exist.
    Missing(String),
    /// The end is not linked to anything.
    Unset,
}

/// Which rooms an object belongs to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub enum Membership {
    /// Objects go by their pivot where bounds are authored, and by overlap where they are derived.
    #[default]
    ByBound,
    /// The room that holds its pivot.
    Pivot,
    /// Every room that it reaches into or lies against, its parent if that is derived, and the outside if it shows there.
    Overlap,
}

impl Layout {
    /// Adds a room that is linked to no other.
    pub fn add_room(&mut self, name: &str, bound: Bound) -> Id {
        let id = self.take_id();
        self.rooms.push(Room { id, name: name.into(), bound, links: Vec::new(), is_locked: false });
        id
    }

    /// Adds a room of several convex parts, which are linked. The first has the `name`, and the others are numbered.
    pub fn add_linked_rooms(&mut self, name: &str, bounds: impl IntoIterator<Item = Bound>) -> Vec<Id> {
        let mut ids = Vec::new();
        for bound in bounds {
            let name = if ids.is_empty() { name.into() } else { format!("{name} part {}", ids.len() + 1) };
            let id = self.take_id();
            self.rooms.push(Room { id, name, bound, links: Vec::from_iter(ids.first().copied()), is_locked: false });
            ids.push(id);
        }
        ids
    }

    /// What to call a portal. A name such as `store*14-portal` is for an engine, and becomes "Portal 14 (hall to store)".
    pub fn portal_label(&self, portal: &Portal) -> String {
        let Some((_, number)) = portal.name.strip_suffix("-portal").and_then(|stem| stem.rsplit_once('*')) else {
            return portal.name.clone();
        };
        let [from, to] = portal.ends.each_ref().map(|end| match end {
            End::Room(id) => self.room(*id).map_or("nothing", |room| &room.name),
            End::Missing(name) => name,
            End::Outside => "outside",
            End::Unset => "nothing",
        });
        format!("Portal {number} ({from} to {to})")
    }

    /// Links rooms so that they are drawn as one, and removes the portals between them.
    pub fn merge_rooms(&mut self, ids: &[Id]) {
        let Some((&first, others)) = ids.split_first() else { return };
        for room in self.rooms.iter_mut().filter(|room| others.contains(&room.id) && !room.links.contains(&first)) {
            room.links.push(first);
        }
        self.portals.retain(|portal| !portal.ends.iter().all(|end| matches!(end, End::Room(id) if ids.contains(id))));
    }

    /// Adds a portal under a new id.
    pub fn add_portal(&mut self, portal: Portal) -> Id {
        let id = self.take_id();
        self.portals.push(Portal { id, ..portal });
        id
    }

    /// Removes a room or a portal. The portals of a room stay, and name it as missing.
    pub fn remove(&mut self, id: Id) {
        self.portals.retain(|portal| portal.id != id);
        let Some(room) = self.rooms.extract_if(.., |room| room.id == id).next() else { return };
        for other in &mut self.rooms {
            other.links.retain(|&link| link != id);
        }
        let ends = self.portals.iter_mut().flat_map(|portal| &mut portal.ends);
        for end in ends.filter(|end| **end == End::Room(id)) {
            *end = End::Missing(room.name.clone());
        }
    }

    /// The room of this id.
    pub fn room(&self, id: Id) -> Option<&Room> {
        self.rooms.iter().find(|room| room.id == id)
    }

    /// The room of this id, to change.
    pub fn room_mut(&mut self, id: Id) -> Option<&mut Room> {
        self.rooms.iter_mut().find(|room| room.id == id)
    }

    /// The portal of this id.
    pub fn portal(&self, id: Id) -> Option<&Portal> {
        self.portals.iter().find(|portal| portal.id == id)
    }

    /// The portal of this id, to change.
    pub fn portal_mut(&mut self, id: Id) -> Option<&mut Portal> {
        self.portals.iter_mut().find(|portal| portal.id == id)
    }

    /// No room or portal has ever had this id, or a higher one.
    pub fn next_id(&self) -> Id {
        self.next_id
    }

    fn take_id(&mut self) -> Id {
        self.next_id += 1;
        self.next_id - 1
    }
}

impl Portal {
    /// A two-way rectangle.
    pub fn new(name: &str, transform: Transform, ends: [End; 2]) -> Self {
        let outline = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]].map(Vec2::from).into();
        Self { id: 0, name: name.into(), transform, outline, ends, two_way: true }
    }

    /// The convex outline of `points` in the XY plane of `rotation`, joining nothing. None if it has no area.
    pub fn around(name: &str, points: &[Vec3], rotation: Quat) -> Option<Self> {
        let frame = box_transform(points, rotation);
        let transform = Transform { scale: frame.scale.with_z(1.0), ..frame };
        let inverse = Affine3A::from(transform).inverse();
        let outline =
            polygon::convex_hull_2d(points.iter().map(|&point| inverse.transform_point3(point).truncate()).collect());
        let has_area = outline.len() >= 3 && transform.scale.min_element() > super::BOUND_EPSILON;
        has_area.then(|| Self { outline, ..Self::new(name, transform, [End::Unset, End::Unset]) })
    }

    /// Its outline in world space.
    pub fn polygon(&self) -> Polygon {
        let placement = Affine3A::from(self.transform);
        let corners = self.outline.iter().map(|corner| placement.transform_point3(corner.extend(0.0))).collect();
        Polygon { plane: Plane::through(self.transform.translation, self.transform.rotation * Vec3::Z), corners }
    }
}

//! What the outliner lists. It is large, so it is no part of the state.

use cullery_core::rooms::{End, Portal, Room};
use cullery_editor::search::{exact_first, matcher};
use serde::Serialize;
use tsify::Tsify;

use super::Rooms;

const MAX_OBJECTS: usize = 200;

/// Every room and portal.
#[derive(Serialize, Tsify)]
pub struct LayoutList {
    pub rooms: Vec<LayoutEntry>,
    pub portals: Vec<LayoutEntry>,
}

#[derive(Serialize, Tsify)]
pub struct LayoutEntry {
    pub id: u32,
    /// As the file has it.
    pub name: String,
    /// As the user reads it.
    pub label: String,
    /// For a portal: whether an end is unset, or names a missing room.
    pub broken: bool,
}

#[derive(Serialize, Tsify)]
pub struct ObjectList {
    /// The first of the matches, each as an index and a name.
    pub objects: Vec<(usize, String)>,
    pub count: usize,
}

pub(super) fn is_broken(portal: &Portal) -> bool {
    portal.ends.iter().any(|end| matches!(end, End::Missing(_) | End::Unset))
}

impl Rooms {
    pub fn list_layout(&self) -> LayoutList {
        let layout = &self.work.layout;
        let room =
            |room: &Room| LayoutEntry { id: room.id, name: room.name.clone(), label: room.name.clone(), broken: false };
        let portal = |portal: &Portal| LayoutEntry {
            id: portal.id,
            name: portal.name.clone(),
            label: layout.portal_label(portal),
            broken: is_broken(portal),
        };
        LayoutList {
            rooms: layout.rooms.iter().map(room).collect(),
            portals: layout.portals.iter().map(portal).collect(),
        }
    }

    pub fn list_objects(&self, search: &str) -> ObjectList {
        let mut all: Vec<_> = self.matching(search).collect();
        exact_first(&mut all, search, |&object| &self.original.objects()[object].name);
        ObjectList {
            objects: all
                .iter()
                .take(MAX_OBJECTS)
                .map(|&object| (object, self.original.objects()[object].name.clone()))
                .collect(),
            count: all.len(),
        }
    }

    pub(super) fn matching(&self, search: &str) -> impl Iterator<Item = usize> {
        let matches = matcher(search);
        let objects = self.original.objects();
        (0..objects.len()).filter(move |&object| matches(&objects[object].name))
    }
}

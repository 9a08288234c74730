//! The whole level, for the map and the outliner. It is large, so it is no part of the state.

use cullery_core::geometry::{Aabb, polygon};
use cullery_core::rooms::{End, Portal, Room};
use cullery_editor::search::{exact_first, matcher};
use glam::{Vec2, Vec3, Vec3Swizzles};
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

/// The rooms and portals around a point, from above.
#[derive(Serialize, Tsify)]
pub struct FloorPlan {
    pub rooms: Vec<Footprint>,
    pub portals: Vec<Footprint>,
}

#[derive(Serialize, Tsify)]
pub struct Footprint {
    pub id: u32,
    pub name: String,
    /// Its outline from above, in X and Z.
    pub outline: Vec<[f32; 2]>,
    /// Its lowest and its highest Y.
    pub heights: [f32; 2],
    /// For a portal: whether an end is unset, or names a missing room.
    pub broken: bool,
}

#[derive(Serialize, Tsify)]
pub struct ObjectList {
    /// The first of the matches, each as an index and a name.
    pub objects: Vec<(usize, String)>,
    pub count: usize,
}

impl Footprint {
    fn new(id: u32, name: &str, corners: Vec<Vec3>, broken: bool) -> Self {
        let bounds = Aabb::around(corners.iter().copied());
        let flat: Vec<_> = corners.iter().map(|corner| corner.xz()).collect();
        // An upright portal has no area from above.
        let outline = Some(polygon::convex_hull_2d(flat.clone())).filter(|outline| outline.len() > 2).unwrap_or(flat);
        let outline = outline.into_iter().map(Into::into).collect();
        Self { id, name: name.into(), outline, heights: [bounds.min.y, bounds.max.y], broken }
    }
}

fn is_broken(portal: &Portal) -> bool {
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

    /// All that comes within `reach` of `centre` along X and Z.
    pub fn floor_plan(&self, centre: Vec2, reach: f32) -> FloorPlan {
        let is_near =
            |bounds: Aabb| bounds.min.xz().cmplt(centre + reach).all() && bounds.max.xz().cmpgt(centre - reach).all();
        let layout = &self.work.layout;
        let rooms = layout.rooms.iter().enumerate().filter_map(|(index, room)| {
            let solid = self.level.solid(index);
            is_near(solid.bounds).then(|| Footprint::new(room.id, &room.name, solid.corners().collect(), false))
        });
        let portals = layout.portals.iter().enumerate().filter_map(|(index, portal)| {
            let corners = &self.level.portal_polygon(index).corners;
            is_near(Aabb::around(corners.iter().copied()))
                .then(|| Footprint::new(portal.id, &layout.portal_label(portal), corners.clone(), is_broken(portal)))
        });
        FloorPlan { rooms: rooms.collect(), portals: portals.collect() }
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

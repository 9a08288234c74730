//! The whole level, for the map and the outliner. It is large and changes only with the work, so it is no part of the state.

use cullery_core::geometry::{Aabb, polygon};
use cullery_core::rooms::End;
use cullery_editor::search::{exact_first, matcher};
use glam::{Vec3, Vec3Swizzles};
use serde::Serialize;
use tsify::Tsify;

use super::Rooms;

const MAX_OBJECTS: usize = 200;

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

impl Rooms {
    pub fn floor_plan(&self) -> FloorPlan {
        let footprint = |id: u32, name: &str, corners: Vec<Vec3>, broken: bool| {
            let bounds = Aabb::around(corners.iter().copied());
            let flat = corners.iter().map(|corner| corner.xz()).collect::<Vec<_>>();
            // An upright portal has no area from above.
            let outline =
                Some(polygon::convex_hull_2d(flat.clone())).filter(|outline| outline.len() > 2).unwrap_or(flat);
            let heights = [-0.5, 0.5].map(|side| bounds.centre().y + bounds.size().y * side);
            Footprint { id, name: name.into(), outline: outline.into_iter().map(Into::into).collect(), heights, broken }
        };
        let layout = &self.work.layout;
        let is_broken = |end: &End| matches!(end, End::Missing(_) | End::Unset);
        FloorPlan {
            rooms: layout
                .rooms
                .iter()
                .enumerate()
                .map(|(index, room)| footprint(room.id, &room.name, self.level.solid(index).corners().collect(), false))
                .collect(),
            portals: layout
                .portals
                .iter()
                .map(|each| footprint(each.id, &each.name, each.polygon().corners, each.ends.iter().any(is_broken)))
                .collect(),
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

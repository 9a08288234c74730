//! The level from above, for the map. It is large, so it is no part of the state.

use cullery_core::geometry::{Aabb, polygon};
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::Serialize;
use tsify::Tsify;

use super::Rooms;
use super::listing::is_broken;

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

impl Rooms {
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
}

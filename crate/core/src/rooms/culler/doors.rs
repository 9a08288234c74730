//! Portals that shut.
//!
//! The door that fills a shut portal may belong to the room beyond, and may stand some way behind the portal's plane.
//! It is told by its box, and is drawn together with the recess in front of it.

use glam::Vec3;

use crate::geometry::{Aabb, Polygon};

/// The longest side of a door's box is at least this share of its portal's size.
const MIN_LEAF_SIZE: f32 = 0.5;
/// Its middle is at most this far from the portal's plane.
const MAX_LEAF_OFFSET: f32 = 0.25;
/// It comes this close to the portal's middle, where two leaves may meet.
const MAX_LEAF_GAP: f32 = 0.05;

#[derive(Debug)]
pub(super) struct Door {
    pub name: String,
    pub rooms: Option<[Option<usize>; 2]>,
    pub polygon: Polygon,
    pub bounds: Aabb,
    /// The portal that holds the state of this opening.
    pub canonical: usize,
    pub is_open: bool,
    centre: Vec3,
}

impl Door {
    pub fn new(name: String, rooms: Option<[Option<usize>; 2]>, polygon: Polygon, canonical: usize) -> Self {
        let bounds = Aabb::around(polygon.corners.iter().copied());
        Self { name, rooms, centre: polygon.centre(), polygon, bounds, canonical, is_open: true }
    }

    /// The box in which the middle of any door of this portal lies.
    pub fn surroundings(&self) -> Aabb {
        self.bounds.grown(self.bounds.size().max_element() * MAX_LEAF_OFFSET)
    }

    /// If a box could be that of a door in this portal: how far in front of the portal's plane its middle is.
    pub fn leaf_offset(&self, bounds: Aabb) -> Option<f32> {
        let size = self.bounds.size().max_element();
        let plane = self.polygon.plane;
        let offset = plane.distance(bounds.centre());
        let is_leaf = offset.abs() <= size * MAX_LEAF_OFFSET
            && bounds.size().max_element() >= size * MIN_LEAF_SIZE
            // The box of a door that stands at an angle to the axes is as thick as the door is wide.
            && plane.normal.abs().dot(bounds.size()) <= self.bounds.size().length()
            && bounds.grown(size * MAX_LEAF_GAP).contains(self.centre + plane.normal * offset);
        is_leaf.then_some(offset)
    }
}

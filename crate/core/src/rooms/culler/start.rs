//! The zones that a view begins in.

use glam::Vec3;

use super::Culler;
use crate::geometry::{Aabb, NearFace, ViewVolume};
use crate::rooms::BOUND_EPSILON;

/// An eye that is over a portal and this close to it is in both its rooms, in case their bounds do not meet there.
const DOORWAY_DEPTH: f32 = 0.3;

/// Where the eye is taken to be.
#[derive(Clone, Copy)]
pub(super) enum EyeRoom {
    /// In every room that it could be in.
    Any,
    /// In this room, or outside.
    Given(Option<usize>),
}

impl Culler {
    /// Starts the beams of a view. Returns false if rooms cannot tell what it sees.
    pub(super) fn start(&mut self, volume: &ViewVolume, eye_room: EyeRoom) -> bool {
        self.beams.reset(volume);
        let is_eye_known = match eye_room {
            _ if volume.direction.is_some() => true,
            EyeRoom::Any => self.start_at_eye(volume.eye),
            EyeRoom::Given(room) => {
                self.beams.start_in(room.map_or(self.graph.outside(), |room| self.graph.rooms[room].zone));
                true
            }
        };
        let (is_known, origins) = match volume.near_face {
            NearFace::AtEye => (is_eye_known, Aabb::around([volume.eye])),
            NearFace::Corners(corners) => (self.start_at_face(corners), Aabb::around(corners)),
            NearFace::Unbounded => return false,
        };
        self.start_past_doors(origins);
        is_known
    }

    /// A line of sight that begins between a door and its shut portal has nothing in its way.
    fn start_past_doors(&mut self, origins: Aabb) {
        let Self { graph, objects, beams, .. } = self;
        for beam in 0..beams.len() {
            let zone = &graph.zones[beams[beam].zone];
            for exit in zone.exits.iter().filter(|exit| !graph.is_open(exit.portal)) {
                let door = &graph.doors[exit.portal];
                if !door.surroundings().overlaps(origins) {
                    continue;
                }
                let plane = door.polygon.plane;
                let is_behind = |offset: f32| {
                    let nearest = plane.distance(origins.centre()) * offset.signum()
                        - plane.normal.abs().dot(origins.size() / 2.0);
                    offset * exit.side >= 0.0 && nearest < offset.abs()
                };
                let baked = zone.members().filter_map(|object| objects.baked_bounds(object));
                let boxes = baked.chain(objects.movers.iter().map(|mover| mover.bounds));
                if boxes.filter_map(|bounds| door.leaf_offset(bounds)).any(is_behind) {
                    beams.start_in(exit.to);
                }
            }
        }
    }

    fn start_at_eye(&mut self, eye: Vec3) -> bool {
        let Self { graph, beams, .. } = self;
        let point = Aabb::around([eye]);
        graph.visit_innermost(point, |room| beams.start_in(graph.rooms[room].zone));
        let is_outside = beams.is_empty();
        graph.tree.visit_overlapping(point.grown(DOORWAY_DEPTH * 2.0), |room| {
            let zone = graph.rooms[room].zone;
            for exit in &graph.zones[zone].exits {
                let opening = &graph.doors[exit.portal].polygon;
                let is_in_doorway = opening.plane.distance(eye).abs() <= DOORWAY_DEPTH && opening.covers(eye, 0.0);
                let is_from_here = is_outside || beams.iter().any(|beam| beam.zone == zone);
                if is_in_doorway && is_from_here && (is_outside || graph.is_open(exit.portal)) {
                    beams.start_in(zone);
                    beams.start_in(exit.to);
                }
            }
        });
        // With no portal to the outside, the level was not made to be seen from there.
        let is_known = !beams.is_empty() || !graph.zones[graph.outside()].exits.is_empty();
        if is_outside {
            beams.start_in(graph.outside());
        }
        is_known
    }

    /// Returns false unless one room holds all of the face. The rest of it could see any room's walls from behind.
    fn start_at_face(&mut self, corners: [Vec3; 4]) -> bool {
        let Self { graph, beams, window, .. } = self;
        let mut is_held = false;
        graph.visit_innermost(Aabb::around(corners), |room| {
            let room = &graph.rooms[room];
            is_held |= corners.iter().all(|&corner| room.holds(Aabb::around([corner])));
            window.clear();
            window.extend(corners);
            for plane in &room.planes {
                plane.grown(BOUND_EPSILON).clip(window);
            }
            if !window.is_empty() {
                beams.start_in(room.zone);
            }
        });
        is_held
    }
}

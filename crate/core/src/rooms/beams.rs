//! Portal traversal, after Luebke and Georges, "Portals and Mirrors" (1995), with the frustum narrowed to each portal's
//! true outline and not to its box on screen.

use std::ops::{Deref, Range};

use glam::Vec3;

use super::BOUND_EPSILON;
use super::zone::{AabbBatch, Exit, Zone};
use crate::geometry::{Aabb, Plane, Polygon, ViewVolume, polygon};

/// An eye this close to a portal's plane would see it edge-on, so it passes through unclipped.
const DOORWAY_DISTANCE: f32 = 0.03;
/// Portals that overlap can multiply the paths without end. Past this many, the view is not culled by rooms.
pub(super) const MAX_BEAMS: usize = 20_000;
/// The planes that a traversal may use, for each beam that it may have.
const PLANES_PER_BEAM: usize = 12;
/// The room that clipping a portal needs, in corners.
const WINDOW_CAPACITY: usize = 1024;
/// Less of a portal than a square millimetre is nothing.
const MIN_AREA: f32 = 1e-6;
/// A view's planes from this index on are its far plane, if it has one.
const FAR_PLANE: usize = 5;

/// One frustum in one zone.
#[derive(Clone, Debug)]
pub(super) struct Beam {
    pub zone: usize,
    /// The beam that it is a part of, and the portal that it came through.
    pub parent: Option<(usize, usize)>,
    /// Whether that portal is shut, so that the beam ends there.
    pub is_stopped: bool,
    planes: Range<usize>,
    /// What is seen of that portal. It is empty if the beam was not narrowed.
    window: Range<usize>,
}

/// The beams of one view. The first are the camera's own frustum, in each zone that it starts in.
#[derive(Clone, Debug, Default)]
pub(super) struct Beams {
    pub eye: Vec3,
    /// How often a frustum was narrowed to a portal and something was left.
    pub frust_ops: usize,
    /// The direction of an orthographic view.
    direction: Option<Vec3>,
    beams: Vec<Beam>,
    /// The camera's planes, and then the beams'. They are relative to the eye, which keeps them exact far from the origin.
    planes: Vec<Plane>,
    camera_planes: usize,
    corners: Vec<Vec3>,
    window: Vec<Vec3>,
}

impl Deref for Beams {
    type Target = [Beam];

    fn deref(&self) -> &[Beam] {
        &self.beams
    }
}

impl Beams {
    /// With room for a traversal of up to `max_beams`, which then allocates nothing.
    pub fn with_capacity(max_beams: usize) -> Self {
        Self {
            beams: Vec::with_capacity(max_beams),
            planes: Vec::with_capacity(max_beams * PLANES_PER_BEAM),
            corners: Vec::with_capacity(max_beams * PLANES_PER_BEAM),
            window: Vec::with_capacity(WINDOW_CAPACITY),
            ..Self::default()
        }
    }

    /// Begins a view, with no beam.
    pub fn reset(&mut self, volume: &ViewVolume) {
        self.eye = volume.eye;
        self.direction = volume.direction;
        self.frust_ops = 0;
        self.beams.clear();
        self.corners.clear();
        self.planes.clear();
        self.planes.extend(volume.planes());
        self.camera_planes = self.planes.len();
    }

    /// Gives a zone the camera's whole frustum. Call it before [`traverse`](Self::traverse).
    pub fn start_in(&mut self, zone: usize) {
        if self.beams.iter().all(|beam| beam.zone != zone) {
            self.beams.push(Beam {
                zone,
                parent: None,
                is_stopped: false,
                planes: 0..self.camera_planes,
                window: 0..0,
            });
        }
    }

    /// Follows the portals, nearest first. `portal` gives one's outline, and whether it is open. Returns false if it
    /// gave up at `max_beams`.
    pub fn traverse<'a>(
        &mut self,
        zones: &[Zone],
        portal: impl Fn(usize) -> (&'a Polygon, bool),
        max_beams: usize,
    ) -> bool {
        let starts = self.beams.len();
        let mut next = 0;
        while let Some(beam) = self.beams.get(next) {
            let exits = if beam.is_stopped { &[][..] } else { &zones[beam.zone].exits };
            for exit in exits {
                let (opening, is_open) = portal(exit.portal);
                // Such a zone was entered with a frustum that holds all of this one.
                let is_covered = || self.path(next).chain(&self.beams[..starts]).any(|beam| beam.zone == exit.to);
                if !self.is_facing(exit, opening) || is_covered() {
                    continue;
                }
                let planes_needed = self.planes.len() + opening.corners.len() + self.beams[next].planes.len() + 2;
                if self.beams.len() >= max_beams || planes_needed > max_beams * PLANES_PER_BEAM {
                    return false;
                }
                self.narrow(next, exit, opening, is_open);
            }
            next += 1;
        }
        true
    }

    fn is_facing(&self, exit: &Exit, opening: &Polygon) -> bool {
        match self.direction {
            Some(_) => self.side_of(opening.plane) * exit.side >= 0.0,
            None => is_facing(exit, opening, self.eye),
        }
    }

    /// 1 if the camera sees a plane from the front, and −1 if from the back.
    pub fn side_of(&self, plane: Plane) -> f32 {
        self.direction.map_or(plane.distance(self.eye), |direction| -plane.normal.dot(direction)).signum()
    }

    /// The chain of beams from `beam` back to the camera's own.
    pub fn path(&self, beam: usize) -> impl Iterator<Item = &Beam> {
        std::iter::successors(Some(&self.beams[beam]), |beam| Some(&self.beams[beam.parent?.0]))
    }

    pub fn camera_planes(&self) -> &[Plane] {
        &self.planes[..self.camera_planes]
    }

    pub fn planes_of(&self, beam: &Beam) -> &[Plane] {
        &self.planes[beam.planes.clone()]
    }

    /// What a beam sees of its portal, relative to the eye.
    pub fn window_of(&self, beam: &Beam) -> &[Vec3] {
        &self.corners[beam.window.clone()]
    }

    pub fn intersects(&self, beam: usize, bounds: Aabb) -> bool {
        let relative = Aabb { min: bounds.min - self.eye, max: bounds.max - self.eye }.grown(BOUND_EPSILON);
        !bounds.is_empty() && !self.planes_of(&self.beams[beam]).iter().any(|plane| plane.excludes(relative))
    }

    /// Visits the objects of `batches` whose boxes meet a beam. One may be visited twice.
    pub fn visit_objects(&self, beam: &Beam, batches: &[AabbBatch], mut visit: impl FnMut(usize)) {
        for batch in batches {
            let mut lanes = batch.visible_lanes(self.planes_of(beam), self.eye);
            // A large box can pass every plane of a narrow beam, and yet miss the frustum that the beam is a part of.
            if lanes != 0 && beam.parent.is_some() {
                lanes &= batch.visible_lanes(self.camera_planes(), self.eye);
            }
            for lane in (0..4).filter(|lane| lanes >> lane & 1 == 1) {
                visit(batch.objects[lane] as usize);
            }
        }
    }

    /// Adds the beam that `opening` leaves of another, if it leaves any.
    fn narrow(&mut self, from: usize, exit: &Exit, opening: &Polygon, is_open: bool) {
        let planes = self.beams[from].planes.clone();
        let mut beam =
            Beam { zone: exit.to, parent: Some((from, exit.portal)), is_stopped: !is_open, planes, window: 0..0 };
        if self.direction.is_some() || !is_in_doorway(opening, self.eye) {
            let window = &mut self.window;
            window.clear();
            window.extend(opening.corners.iter().map(|&corner| corner - self.eye));
            let far = &self.planes[FAR_PLANE.min(self.camera_planes)..self.camera_planes];
            for plane in self.planes[beam.planes].iter().chain(far) {
                plane.clip(window);
            }
            let eye_height = opening.plane.distance(self.eye);
            // It is positive if the portal is seen from the front, and near zero if it is seen edge-on.
            let facing = self.direction.map_or(eye_height, |direction| -opening.plane.normal.dot(direction));
            if polygon::area(window) < MIN_AREA || facing.abs() < BOUND_EPSILON / 10.0 {
                return;
            }
            let sides = polygon::edges(window).filter_map(|[from, to]| {
                let sight = self.direction.unwrap_or(from);
                let normal = sight.cross(to - from) * facing.signum();
                // An edge too short to give a sure plane is left out, which only widens the beam.
                (normal.length_squared() > sight.length_squared().powi(2) * 1e-10).then(|| {
                    let normal = normal.normalize();
                    Plane { normal, offset: if self.direction.is_some() { normal.dot(from) } else { 0.0 } }
                })
            });
            let near = Plane { normal: opening.plane.normal * facing.signum(), offset: -eye_height * facing.signum() };
            let first_plane = self.planes.len();
            let first_corner = self.corners.len();
            self.planes.extend(sides.chain([near]));
            self.corners.extend(window.iter());
            beam.planes = first_plane..self.planes.len();
            beam.window = first_corner..self.corners.len();
            self.frust_ops += 1;
        }
        self.beams.push(beam);
    }
}

/// Whether an eye is on the side of a portal that an exit is looked through from.
pub(super) fn is_facing(exit: &Exit, opening: &Polygon, eye: Vec3) -> bool {
    opening.plane.distance(eye) * exit.side >= 0.0 || is_in_doorway(opening, eye)
}

pub(super) fn is_in_doorway(opening: &Polygon, eye: Vec3) -> bool {
    opening.plane.distance(eye).abs() <= DOORWAY_DISTANCE && opening.covers(eye, DOORWAY_DISTANCE)
}

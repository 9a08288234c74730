//! Portal traversal, after Luebke and Georges, "Portals and Mirrors" (1995), with the frustum narrowed to each portal's
//! true outline and not to its box on screen.

use std::array::from_fn;
use std::ops::Range;

use fixedbitset::FixedBitSet;
use glam::{Vec3, Vec4};

use super::level::Exit;
use super::{BOUND_EPSILON, Level, Object};
use crate::geometry::{Aabb, Camera, Plane, Ray, polygon};

/// An eye this close to a portal's plane would see it edge-on, so it passes through unclipped.
const DOORWAY_DISTANCE: f32 = 0.03;
/// Portals that overlap can multiply the paths without end. Past this many, the view is not culled by rooms.
const MAX_BEAMS: usize = 20_000;
/// Less of a portal than a square millimetre is nothing.
const MIN_AREA: f32 = 1e-6;

/// What is drawn for one camera.
#[derive(Clone, Debug, Default)]
pub struct View {
    /// The room that the camera is in; none outside.
    pub room: Option<usize>,
    /// The rooms that are drawn, in order.
    pub rooms: Vec<usize>,
    /// The objects that are drawn, in order.
    pub drawn: Vec<usize>,
    /// How often the frustum was narrowed to a portal and something was left.
    pub frust_ops: usize,
    /// Whether room culling was applied. It is not if it was not asked for, or if it took too many FrustOps.
    pub by_rooms: bool,
    pub(super) eye: Vec3,
    /// The first beam is the camera's own frustum.
    pub(super) beams: Vec<Beam>,
    /// The beams' planes, relative to the eye, which keeps them exact far from the origin.
    planes: Vec<Plane>,
    corners: Vec<Vec3>,
}

/// One frustum in one zone.
#[derive(Clone, Debug)]
pub(super) struct Beam {
    pub zone: usize,
    /// The beam that it is a part of, and the portal that it came through.
    pub parent: Option<(usize, usize)>,
    planes: Range<usize>,
    /// What is seen of that portal. It is empty if the beam was not narrowed.
    window: Range<usize>,
}

/// The boxes of four objects, one per SIMD lane.
#[derive(Debug)]
pub(super) struct AabbBatch {
    centres: [Vec4; 3],
    halves: [Vec4; 3],
    objects: [u32; 4],
}

impl AabbBatch {
    pub fn new(members: &[usize], all: &[Object]) -> Self {
        let objects: [_; 4] = from_fn(|lane| members[lane.min(members.len() - 1)]);
        let to_soa =
            |part: fn(Aabb) -> Vec3| from_fn(|axis| objects.map(|object| part(all[object].bounds)[axis]).into());
        let halves = to_soa(|bounds| bounds.size() / 2.0 + BOUND_EPSILON);
        Self { centres: to_soa(Aabb::centre), halves, objects: objects.map(|object| object as u32) }
    }

    /// One bit for each box that no plane excludes.
    fn visible_lanes(&self, planes: &[Plane], eye: Vec3) -> u32 {
        let [x, y, z]: [_; 3] = from_fn(|axis| self.centres[axis] - eye[axis]);
        let [half_x, half_y, half_z] = self.halves;
        let mut lanes = 0b1111;
        for Plane { normal, offset } in planes {
            let radius = half_x * normal.x.abs() + half_y * normal.y.abs() + half_z * normal.z.abs();
            lanes &= (x * normal.x + y * normal.y + z * normal.z).cmple(radius + *offset).bitmask();
            if lanes == 0 {
                break;
            }
        }
        lanes
    }
}

impl Level {
    /// What the portal system draws.
    pub fn view(&self, camera: &Camera) -> View {
        let mut view = self.traverse(camera.eye, camera.planes(), MAX_BEAMS);
        if !view.by_rooms {
            return View { frust_ops: view.frust_ops, ..self.view_without_rooms(camera) };
        }
        view.drawn = self.objects_in(&view, view.beams.iter().map(|beam| (beam.zone, beam)));
        view.rooms = view.beams.iter().flat_map(|beam| &self.zones[beam.zone].rooms).copied().collect();
        view.rooms.sort_unstable();
        view.rooms.dedup();
        view
    }

    /// What is drawn with the portal system off, as the console's MBC does it: all that is in the frustum.
    pub fn view_without_rooms(&self, camera: &Camera) -> View {
        let mut view = self.start_view(camera.eye, camera.planes());
        view.drawn = self.objects_in(&view, (0..self.zones.len()).map(|zone| (zone, &view.beams[0])));
        view.rooms = (0..self.solids.len()).filter(|&room| view.intersects(0, self.solids[room].bounds)).collect();
        view
    }

    /// Finds the beams alone, nearest first and up to about `max_beams`. With no planes, the eye looks all round.
    pub(super) fn traverse(&self, eye: Vec3, planes: Vec<Plane>, max_beams: usize) -> View {
        let mut view = self.start_view(eye, planes);
        let mut window = Vec::new();
        let mut next = 0;
        while next < view.beams.len() && view.beams.len() < max_beams {
            for exit in &self.zones[view.beams[next].zone].exits {
                // A zone further up the path was entered with a frustum that holds all of this one.
                if self.is_facing(exit, eye) && view.path(next).all(|beam| beam.zone != exit.to) {
                    view.narrow(next, exit, &self.portals[exit.portal].polygon, &mut window);
                }
            }
            next += 1;
        }
        View { by_rooms: next == view.beams.len(), ..view }
    }

    /// The zones that one line of sight reaches within `max_distance`, from an eye in `zone`.
    pub(super) fn zones_along(&self, zone: usize, ray: Ray, max_distance: f32, margin: f32) -> Vec<usize> {
        let mut reached = vec![(zone, 0.0)];
        let mut next = 0;
        while let Some(&(zone, entered)) = reached.get(next) {
            for exit in self.zones[zone].exits.iter().filter(|exit| self.is_facing(exit, ray.origin)) {
                let opening = &self.portals[exit.portal].polygon;
                let crossing =
                    if is_in_doorway(opening, ray.origin) { Some(entered) } else { opening.intersect_ray(ray, margin) };
                let crossing = crossing.filter(|along| (entered - margin..=max_distance + margin).contains(along));
                if let Some(along) = crossing.filter(|_| reached.iter().all(|&(other, _)| other != exit.to)) {
                    reached.push((exit.to, along));
                }
            }
            next += 1;
        }
        reached.into_iter().map(|(zone, _)| zone).collect()
    }

    pub(super) fn is_facing(&self, exit: &Exit, eye: Vec3) -> bool {
        let opening = &self.portals[exit.portal].polygon;
        opening.plane.distance(eye) * exit.side >= 0.0 || is_in_doorway(opening, eye)
    }

    fn start_view(&self, eye: Vec3, planes: Vec<Plane>) -> View {
        let room = self.room_at(eye);
        let beams = vec![Beam { zone: self.zone(room), parent: None, planes: 0..planes.len(), window: 0..0 }];
        View { room, eye, beams, planes, ..View::default() }
    }

    fn objects_in<'a>(&self, view: &View, beams: impl Iterator<Item = (usize, &'a Beam)>) -> Vec<usize> {
        let mut drawn = FixedBitSet::with_capacity(self.contents.objects().len());
        for (zone, beam) in beams {
            for batch in &self.zones[zone].objects {
                let mut lanes = batch.visible_lanes(view.planes_of(beam), view.eye);
                // A large box can pass every plane of a narrow beam, and yet miss the frustum that the beam is a part
                // of.
                if lanes != 0 && beam.parent.is_some() {
                    lanes &= batch.visible_lanes(view.planes_of(&view.beams[0]), view.eye);
                }
                for lane in (0..4).filter(|lane| lanes >> lane & 1 == 1) {
                    drawn.insert(batch.objects[lane] as usize);
                }
            }
        }
        drawn.ones().collect()
    }
}

fn is_in_doorway(opening: &polygon::Polygon, eye: Vec3) -> bool {
    opening.plane.distance(eye).abs() <= DOORWAY_DISTANCE && opening.covers(eye, DOORWAY_DISTANCE)
}

impl View {
    /// Whether an object is drawn.
    pub fn draws(&self, object: usize) -> bool {
        self.drawn.binary_search(&object).is_ok()
    }

    /// The portals that are seen through, in order.
    pub fn portals(&self) -> Vec<usize> {
        let mut portals: Vec<_> = self.beams.iter().filter_map(|beam| Some(beam.parent?.1)).collect();
        portals.sort_unstable();
        portals.dedup();
        portals
    }

    /// The chain of beams from `beam` back to the camera's own.
    pub(super) fn path(&self, beam: usize) -> impl Iterator<Item = &Beam> {
        std::iter::successors(Some(&self.beams[beam]), |beam| Some(&self.beams[beam.parent?.0]))
    }

    pub(super) fn planes_of(&self, beam: &Beam) -> &[Plane] {
        &self.planes[beam.planes.clone()]
    }

    /// What a beam sees of its portal, relative to the eye.
    pub(super) fn window_of(&self, beam: &Beam) -> &[Vec3] {
        &self.corners[beam.window.clone()]
    }

    pub(super) fn intersects(&self, beam: usize, bounds: Aabb) -> bool {
        let relative = Aabb { min: bounds.min - self.eye, max: bounds.max - self.eye }.grown(BOUND_EPSILON);
        !bounds.is_empty() && !self.planes_of(&self.beams[beam]).iter().any(|plane| plane.excludes(relative))
    }

    /// Adds the beam that `opening` leaves of another, if it leaves any. `window` is scratch space.
    fn narrow(&mut self, from: usize, exit: &Exit, opening: &polygon::Polygon, window: &mut Vec<Vec3>) {
        let mut beam =
            Beam { zone: exit.to, parent: Some((from, exit.portal)), window: 0..0, ..self.beams[from].clone() };
        if !is_in_doorway(opening, self.eye) {
            window.clear();
            window.extend(opening.corners.iter().map(|&corner| corner - self.eye));
            for plane in self.planes_of(&beam) {
                plane.clip(window);
            }
            let height = opening.plane.distance(self.eye);
            if polygon::area(window) < MIN_AREA || height.abs() < BOUND_EPSILON / 10.0 {
                return;
            }
            // An edge too short to give a sure plane is left out, which only widens the beam.
            let sides = polygon::edges(window).filter_map(|[from, to]| {
                let normal = from.cross(to - from) * height.signum();
                (normal.length_squared() > from.length_squared().powi(2) * 1e-10)
                    .then(|| Plane { normal: normal.normalize(), offset: 0.0 })
            });
            let near = Plane { normal: opening.plane.normal * height.signum(), offset: -height.abs() };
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

//! What a still level draws, as the game that it was made for would.

use fixedbitset::FixedBitSet;
use glam::Vec3;

use super::Level;
use super::beams::{self, Beam, Beams, MAX_BEAMS, is_in_doorway};
use super::zone::Exit;
use crate::geometry::{Camera, Ray, ViewVolume};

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
    /// The first is the camera's own frustum.
    pub(super) beams: Beams,
}

impl Level {
    /// What the portal system draws.
    pub fn view(&self, camera: &Camera) -> View {
        let mut view = self.traverse(&camera.into(), MAX_BEAMS);
        if !view.by_rooms {
            return View { frust_ops: view.frust_ops, ..self.view_without_rooms(camera) };
        }
        view.drawn = self.objects_in(&view.beams, view.beams.iter().map(|beam| (beam.zone, beam)));
        view.rooms = view.beams.iter().flat_map(|beam| &self.zones[beam.zone].rooms).copied().collect();
        view.rooms.sort_unstable();
        view.rooms.dedup();
        view
    }

    /// What is drawn with the portal system off, as the console's MBC does it: all that is in the frustum.
    pub fn view_without_rooms(&self, camera: &Camera) -> View {
        let mut view = self.start_view(&camera.into());
        let beams = &view.beams;
        view.drawn = self.objects_in(beams, (0..self.zones.len()).map(|zone| (zone, &beams[0])));
        view.rooms = (0..self.solids.len()).filter(|&room| beams.intersects(0, self.solids[room].bounds)).collect();
        view
    }

    /// Finds the beams alone, nearest first and up to `max_beams`.
    pub(super) fn traverse(&self, volume: &ViewVolume, max_beams: usize) -> View {
        let mut view = self.start_view(volume);
        view.by_rooms = view.beams.traverse(&self.zones, |portal| (self.portal_polygon(portal), true), max_beams);
        view.frust_ops = view.beams.frust_ops;
        view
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
        beams::is_facing(exit, self.portal_polygon(exit.portal), eye)
    }

    fn start_view(&self, volume: &ViewVolume) -> View {
        let mut view = View { room: self.room_at(volume.eye), ..View::default() };
        view.beams.reset(volume);
        view.beams.start_in(self.zone(view.room));
        view
    }

    fn objects_in<'a>(&self, beams: &Beams, zones: impl Iterator<Item = (usize, &'a Beam)>) -> Vec<usize> {
        let mut drawn = FixedBitSet::with_capacity(self.contents.objects().len());
        for (zone, beam) in zones {
            beams.visit_objects(beam, &self.zones[zone].objects, |object| drawn.insert(object));
        }
        drawn.ones().collect()
    }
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
}

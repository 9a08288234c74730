//! What a camera draws.

use super::Culler;
use super::objects::MoverZones;
use super::shadows::EVERYWHERE;
use super::start::EyeRoom;
use crate::geometry::{Aabb, Plane, ViewVolume};
use crate::rooms::TOLERANCE;

impl Culler {
    /// The objects that any of `views` draws, in order. Two eyes give one list.
    pub fn cull(&mut self, views: impl IntoIterator<Item = ViewVolume>) -> &[u32] {
        self.cull_views(views.into_iter().map(|volume| (volume, EyeRoom::Any)))
    }

    /// What [`cull`](Self::cull) gives if each eye is in exactly the room that comes with it, or outside for None. With
    /// the room of [`Level::room_at`](crate::rooms::Level::room_at), that is what the level itself draws. Panics if
    /// there is no such room.
    pub fn cull_from_rooms(&mut self, views: impl IntoIterator<Item = (ViewVolume, Option<usize>)>) -> &[u32] {
        self.cull_views(views.into_iter().map(|(volume, room)| (volume, EyeRoom::Given(room))))
    }

    fn cull_views(&mut self, views: impl Iterator<Item = (ViewVolume, EyeRoom)>) -> &[u32] {
        self.visible_rooms.clear();
        self.receivers.clear();
        for (volume, eye_room) in views {
            if self.start(&volume, eye_room) && self.traverse() {
                self.find_in_beams();
            } else {
                self.find_in_frustum(&volume);
            }
        }
        self.take_results()
    }

    fn traverse(&mut self) -> bool {
        let graph = &self.graph;
        self.beams.traverse(
            &graph.zones,
            |portal| (&graph.doors[portal].polygon, graph.is_open(portal)),
            self.max_beams,
        )
    }

    fn find_in_frustum(&mut self, volume: &ViewVolume) {
        let Self { graph, objects, beams, found, .. } = self;
        beams.reset(volume);
        beams.start_in(graph.outside());
        for (zone, &bounds) in graph.zones.iter().zip(&graph.object_bounds) {
            if beams.intersects(0, bounds) {
                beams.visit_objects(&beams[0], &zone.objects, |object| {
                    if objects.baked_bounds(object).is_some() {
                        found.insert(object);
                    }
                });
            }
        }
        found.extend(objects.movers.iter().filter(|mover| beams.intersects(0, mover.bounds)).map(|mover| mover.object));
        self.visible_rooms.extend((0..graph.rooms.len()).filter(|&room| beams.intersects(0, graph.rooms[room].bounds)));
        self.receivers.add(EVERYWHERE, beams, &beams[0]);
    }

    fn find_in_beams(&mut self) {
        self.find_baked();
        self.find_movers();
        self.find_doors();
        for (beam, &bounds) in self.beams.iter().zip(&self.beam_bounds) {
            self.last_beam_in[beam.zone] = None;
            self.receivers.add(bounds, &self.beams, beam);
        }
    }

    /// It also lists the beams of each zone.
    fn find_baked(&mut self) {
        let Self { graph, objects, beams, found, .. } = self;
        self.beam_before.clear();
        self.beam_bounds.clear();
        self.recesses.clear();
        for (index, beam) in beams.iter().enumerate() {
            if beam.is_stopped {
                self.recesses.push((index, 0.0));
                self.beam_before.push(None);
                self.beam_bounds.push(Aabb::EMPTY);
                continue;
            }
            let zone = &graph.zones[beam.zone];
            let mut seen = graph.room_bounds[beam.zone];
            beams.visit_objects(beam, &zone.objects, |object| {
                if let Some(bounds) = objects.baked_bounds(object) {
                    found.insert(object);
                    seen = seen.union(bounds);
                }
            });
            self.visible_rooms.extend(zone.rooms.iter().copied());
            self.beam_before.push(self.last_beam_in[beam.zone].replace(index as u32));
            self.beam_bounds.push(seen);
        }
    }

    fn find_movers(&mut self) {
        let Self { graph, beams, beam_before, last_beam_in, .. } = self;
        for mover in self.objects.movers.iter_mut().filter(|mover| beams.intersects(0, mover.bounds)) {
            let bounds = mover.bounds;
            let zones = mover.zones.get_or_insert_with(|| MoverZones::of(bounds, graph));
            let mut try_beam = |beam: usize| {
                if !beams[beam].is_stopped && beams.intersects(beam, bounds) {
                    self.found.insert(mover.object);
                    self.beam_bounds[beam] = self.beam_bounds[beam].union(bounds);
                }
            };
            match zones.list() {
                _ if !zones.is_in_a_room => try_beam(0),
                None => (0..beams.len()).for_each(try_beam),
                Some(zones) => {
                    for &zone in zones {
                        let own =
                            std::iter::successors(last_beam_in[zone as usize], |&beam| beam_before[beam as usize]);
                        own.for_each(|beam| try_beam(beam as usize));
                    }
                }
            }
            if zones.is_at_a_portal {
                for (beam, depth) in &mut self.recesses {
                    let Some((_, portal)) = beams[*beam].parent else { continue };
                    let door = &graph.doors[portal];
                    let away = -beams.side_of(door.polygon.plane);
                    *depth = door.leaf_offset(bounds).map_or(*depth, |offset| depth.max(offset * away));
                }
            }
        }
    }

    /// Finds the baked doors beyond each shut portal, and what lies between the portal and any door.
    fn find_doors(&mut self) {
        let Self { graph, objects, beams, found, .. } = self;
        for &(index, mut depth) in &self.recesses {
            let beam = &beams[index];
            let Some((parent, portal)) = beam.parent else { continue };
            let door = &graph.doors[portal];
            let zone = &graph.zones[beam.zone];
            let Plane { normal, offset } = door.polygon.plane;
            let away = -beams.side_of(door.polygon.plane);
            for object in zone.members() {
                let Some(bounds) = objects.baked_bounds(object) else { continue };
                if let Some(offset) = door.leaf_offset(bounds) {
                    depth = depth.max(offset * away);
                    if beams.intersects(0, bounds) {
                        found.insert(object);
                        self.beam_bounds[parent] = self.beam_bounds[parent].union(bounds);
                    }
                }
            }
            if depth > TOLERANCE {
                let leaf = Plane { normal: normal * away, offset: offset * away + depth };
                beams.visit_objects(beam, &zone.objects, |object| {
                    if objects.baked_bounds(object).is_some_and(|bounds| !leaf.excludes(bounds)) {
                        found.insert(object);
                    }
                });
                // The zones of a mover are known if it is in the frustum.
                let is_beyond =
                    |zones: MoverZones| zones.list().is_none_or(|zones| zones.contains(&(beam.zone as u32)));
                let movers = objects.movers.iter().filter(|mover| mover.zones.is_some_and(is_beyond));
                let in_recess =
                    movers.filter(|mover| !leaf.excludes(mover.bounds) && beams.intersects(index, mover.bounds));
                found.extend(in_recess.map(|mover| mover.object));
                self.beam_bounds[index] = door.bounds.grown(depth * 2.0);
            }
        }
    }
}

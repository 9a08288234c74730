//! The reasons behind a view.

use std::collections::VecDeque;

use glam::Vec3;
use serde::Serialize;

use super::{Level, View};
use crate::geometry::{Aabb, Convex, Plane};

/// What became of a portal in one view.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub enum Passage {
    SeenThrough,
    /// It misses every frustum of its room.
    OutOfView,
    /// The camera is behind it.
    FacesAway,
    /// It leads only toward the camera's side.
    OneWay,
    Unlinked,
    /// Its rooms are linked, so it has no work to do.
    Idle,
    /// Neither of its rooms is drawn.
    NotReached,
}

/// Why something is drawn, or is not. Each path lists portals, from the camera on.
#[derive(Clone, Debug, PartialEq)]
pub enum Sighting {
    Drawn {
        path: Vec<usize>,
    },
    /// It misses the camera's own frustum.
    OffScreen,
    /// Its room is drawn, but it misses what the portals leave of the frustum.
    OutsideFrusta {
        path: Vec<usize>,
    },
    /// The shortest way to its room stops at the last of these.
    Blocked {
        path: Vec<usize>,
    },
    /// No chain of portals leads to its room.
    NoRoute,
}

impl Level {
    /// For a box that belongs to `rooms`, or with none to the outside.
    #[doc(hidden)]
    pub fn sighting(&self, view: &View, rooms: &[usize], bounds: Aabb) -> Sighting {
        let holds = |zone: usize| match rooms {
            [] => zone == self.outside(),
            _ => rooms.iter().any(|&room| self.zone(Some(room)) == zone),
        };
        let path = |beam: usize| {
            let mut portals: Vec<_> = view.path(beam).filter_map(|beam| Some(beam.origin?.1)).collect();
            portals.reverse();
            portals
        };
        let beams = || (0..view.beams.len()).filter(|&beam| !view.by_rooms || holds(view.beams[beam].zone));
        if !view.meets(0, bounds) {
            return Sighting::OffScreen;
        }
        if let Some(beam) = beams().find(|&beam| view.meets(beam, bounds)) {
            return Sighting::Drawn { path: path(beam) };
        }
        match (beams().next(), self.way_on(view, holds)) {
            (Some(beam), _) => Sighting::OutsideFrusta { path: path(beam) },
            (None, Some((beam, portal))) => Sighting::Blocked { path: [path(beam), vec![portal]].concat() },
            (None, None) => Sighting::NoRoute,
        }
    }

    /// The beam and the closed portal at which the shortest way out of what is drawn, to a wanted zone, begins.
    fn way_on(&self, view: &View, is_wanted: impl Fn(usize) -> bool) -> Option<(usize, usize)> {
        let mut joins = vec![Vec::new(); self.zones.len()];
        for (portal, source) in self.layout.portals.iter().enumerate() {
            // A broken portal is followed to where it would lead, so that it can be named as the cause.
            let guess =
                || self.ends_around(&self.gates[portal].polygon).map(|end| self.zone(self.place_of(&end).flatten()));
            let [a, b] = self.gates[portal].zones.unwrap_or_else(guess);
            if self.gates[portal].acting == portal || !source.two_way {
                joins[a].push((b, portal));
                joins[b].push((a, portal));
            }
        }
        let mut seen = vec![false; self.zones.len()];
        let mut pending = VecDeque::new();
        for (place, beam) in view.beams.iter().enumerate() {
            if !std::mem::replace(&mut seen[beam.zone], true) {
                pending.push_back((beam.zone, place, None));
            }
        }
        while let Some((zone, beam, first)) = pending.pop_front() {
            if is_wanted(zone) {
                return Some((beam, first?));
            }
            let fresh = joins[zone].iter().filter(|&&(next, _)| !std::mem::replace(&mut seen[next], true));
            pending.extend(fresh.map(|&(next, portal)| (next, beam, first.or(Some(portal)))));
        }
        None
    }

    /// One for each portal.
    #[doc(hidden)]
    pub fn passages(&self, view: &View) -> Vec<Passage> {
        let open = view.portals();
        let mut is_drawn = vec![false; self.zones.len()];
        view.beams.iter().for_each(|beam| is_drawn[beam.zone] = view.by_rooms);
        let passage = |gate: &super::level::Gate| {
            let Some(zones) = gate.zones else { return Passage::Unlinked };
            let drawn = || zones.into_iter().filter(|&zone| is_drawn[zone]);
            let exits = || drawn().flat_map(|zone| &self.zones[zone].exits).filter(|exit| exit.portal == gate.acting);
            match exits().next() {
                _ if open.binary_search(&gate.acting).is_ok() => Passage::SeenThrough,
                _ if zones[0] == zones[1] => Passage::Idle,
                _ if drawn().next().is_none() => Passage::NotReached,
                None => Passage::OneWay,
                _ if exits().any(|exit| self.faces(exit, view.eye)) => Passage::OutOfView,
                _ => Passage::FacesAway,
            }
        };
        self.gates.iter().map(passage).collect()
    }

    /// The part of each room that each frustum covers, with how many portals it came through. Of the outside,
    /// what lies in `outside`.
    #[doc(hidden)]
    pub fn frusta<'a>(&'a self, view: &'a View, outside: &'a Convex) -> impl Iterator<Item = (usize, Convex)> {
        let in_world = |plane: &Plane| plane.grown(plane.normal.dot(view.eye));
        view.beams.iter().enumerate().flat_map(move |(place, beam)| {
            let rooms = &self.zones[beam.zone].rooms;
            let solids = rooms.iter().map(|&room| &self.solids[room]).chain(rooms.is_empty().then_some(outside));
            let parts = solids.filter_map(move |solid| solid.cut(view.planes_of(beam).iter().map(in_world), 0.0));
            parts.map(move |part| (view.path(place).count() - 1, part))
        })
    }

    /// What is seen of each portal, once for each way that it is seen.
    #[doc(hidden)]
    pub fn windows(&self, view: &View) -> impl Iterator<Item = Vec<Vec3>> {
        view.beams.iter().map(|beam| view.window_of(beam).iter().map(|&corner| corner + view.eye).collect())
    }
}

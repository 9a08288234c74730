//! Explains why a view draws what it does.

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
    /// The camera sees through it.
    SeenThrough,
    /// It misses every frustum of its room.
    OutOfView,
    /// The camera is behind it.
    FacesAway,
    /// It leads only toward the camera's side.
    OneWay,
    /// One of its ends is missing or unset.
    Unlinked,
    /// Its rooms are linked, so it has no work to do.
    Idle,
    /// Neither of its rooms is drawn.
    NotReached,
}

/// Why something is drawn, or is not. Each path lists portals, from the camera on.
#[derive(Clone, Debug, PartialEq)]
pub enum Visibility {
    /// It is drawn.
    Drawn {
        /// The portals that it is seen through.
        path: Vec<usize>,
    },
    /// It misses the camera's own frustum.
    OffScreen,
    /// Its room is drawn, but it misses what the portals leave of the frustum.
    OutsideFrusta {
        /// The portals that its room is seen through.
        path: Vec<usize>,
    },
    /// The shortest way to its room is blocked by a portal that is out of view.
    Blocked {
        /// The portals along that way. The last is the one that is out of view.
        path: Vec<usize>,
    },
    /// No chain of portals leads to its room.
    NoRoute,
}

impl Level {
    /// Why a view draws a box or does not. The box belongs to `rooms` or, if that is empty, to the outside.
    pub fn explain_visibility(&self, view: &View, rooms: &[usize], bounds: Aabb) -> Visibility {
        let holds = |zone: usize| match rooms {
            [] => zone == self.outside(),
            _ => rooms.iter().any(|&room| self.zone(Some(room)) == zone),
        };
        let path = |beam: usize| {
            let mut portals: Vec<_> = view.beams.path(beam).filter_map(|beam| Some(beam.parent?.1)).collect();
            portals.reverse();
            portals
        };
        let beams = || (0..view.beams.len()).filter(|&beam| !view.by_rooms || holds(view.beams[beam].zone));
        if !view.beams.intersects(0, bounds) {
            return Visibility::OffScreen;
        }
        if let Some(beam) = beams().find(|&beam| view.beams.intersects(beam, bounds)) {
            return Visibility::Drawn { path: path(beam) };
        }
        match (beams().next(), self.find_blocking_portal(view, holds)) {
            (Some(beam), _) => Visibility::OutsideFrusta { path: path(beam) },
            (None, Some((beam, portal))) => Visibility::Blocked { path: [path(beam), vec![portal]].concat() },
            (None, None) => Visibility::NoRoute,
        }
    }

    /// The beam and the unseen portal at which the shortest way from what is drawn to a wanted zone begins.
    fn find_blocking_portal(&self, view: &View, is_wanted: impl Fn(usize) -> bool) -> Option<(usize, usize)> {
        let mut joins = vec![Vec::new(); self.zones.len()];
        for (portal, source) in self.layout.portals.iter().enumerate() {
            // A broken portal is followed to where it would lead, so that it can be named as the cause.
            let guess = || {
                self.ends_around(&self.portals[portal].polygon).map(|end| self.zone(self.room_at_end(&end).flatten()))
            };
            let [a, b] = self.portals[portal].zones.unwrap_or_else(guess);
            if self.portals[portal].canonical == portal || !source.two_way {
                joins[a].push((b, portal));
                joins[b].push((a, portal));
            }
        }
        let mut seen = vec![false; self.zones.len()];
        let mut pending = VecDeque::new();
        for (index, beam) in view.beams.iter().enumerate() {
            if !std::mem::replace(&mut seen[beam.zone], true) {
                pending.push_back((beam.zone, index, None));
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

    /// What became of each portal in a view.
    pub fn passages(&self, view: &View) -> Vec<Passage> {
        let open = view.portals();
        let mut is_drawn = vec![false; self.zones.len()];
        for beam in view.beams.iter() {
            is_drawn[beam.zone] = view.by_rooms;
        }
        let passage = |resolved: &super::level::ResolvedPortal| {
            let Some(zones) = resolved.zones else { return Passage::Unlinked };
            let drawn = || zones.into_iter().filter(|&zone| is_drawn[zone]);
            let exits =
                || drawn().flat_map(|zone| &self.zones[zone].exits).filter(|exit| exit.portal == resolved.canonical);
            match exits().next() {
                _ if open.binary_search(&resolved.canonical).is_ok() => Passage::SeenThrough,
                _ if zones[0] == zones[1] => Passage::Idle,
                _ if drawn().next().is_none() => Passage::NotReached,
                None => Passage::OneWay,
                _ if exits().any(|exit| self.is_facing(exit, view.beams.eye)) => Passage::OutOfView,
                _ => Passage::FacesAway,
            }
        };
        self.portals.iter().map(passage).collect()
    }

    /// The part of each room that each frustum covers, with how many portals it came through. The outside is clipped to
    /// `outside`.
    pub fn frusta<'a>(&'a self, view: &'a View, outside: &'a Convex) -> impl Iterator<Item = (usize, Convex)> {
        let in_world = |plane: &Plane| plane.grown(plane.normal.dot(view.beams.eye));
        view.beams.iter().enumerate().flat_map(move |(index, beam)| {
            let rooms = &self.zones[beam.zone].rooms;
            let solids = rooms.iter().map(|&room| &self.solids[room]).chain(rooms.is_empty().then_some(outside));
            let parts = solids.filter_map(move |solid| solid.cut(view.beams.planes_of(beam).iter().map(in_world), 0.0));
            parts.map(move |part| (view.beams.path(index).count() - 1, part))
        })
    }

    /// What is seen of each portal, once for each way that it is seen.
    pub fn clipped_portals(&self, view: &View) -> impl Iterator<Item = Vec<Vec3>> {
        view.beams.iter().map(|beam| view.beams.window_of(beam).iter().map(|&corner| corner + view.beams.eye).collect())
    }
}

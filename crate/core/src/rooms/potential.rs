//! Which rooms can be seen from anywhere in a room.
//!
//! A line that passes through two portals stays between the planes that separate them, so each further portal is
//! clipped to those. This is the anti-penumbra of Teller (1992), as Quake's `vis` computes it.

use std::collections::BTreeSet;

use glam::Vec3;

use super::level::Exit;
use super::{Level, ON_BOUND};
use crate::geometry::{Plane, polygon};

/// Past this many steps from one portal, all that lies in front of it counts as seen.
const MAX_STEPS: usize = 20_000;
/// An eye in a doorway sees both ways, so a portal this far behind another still counts as ahead of it.
const BEHIND: f32 = 0.03;

/// A chain of portals, by what is left of its last.
struct Chain {
    zone: usize,
    pass: Vec<Vec3>,
    /// Beyond the last portal is inside this.
    ahead: Option<Plane>,
    zones: Vec<usize>,
}

impl Level {
    /// The places that can be seen from anywhere in a room, itself included. `None` is the outside.
    ///
    /// No view draws a room that is not listed, but a listed one may be hidden by walls in every view.
    pub fn potentially_visible(&self, from: Option<usize>) -> Vec<Option<usize>> {
        let home = self.zone(from);
        let mut seen = BTreeSet::from([home]);
        for exit in &self.zones[home].exits {
            if !self.flow(home, exit, &mut seen) {
                self.flood(exit, &mut seen);
            }
        }
        let outside = seen.contains(&self.outside()).then_some(None);
        let rooms: BTreeSet<_> = seen.into_iter().flat_map(|zone| &self.zones[zone].rooms).copied().map(Some).collect();
        rooms.into_iter().chain(outside).collect()
    }

    fn ahead_of(&self, exit: &Exit) -> Option<Plane> {
        let plane = self.gates[exit.portal].polygon.plane;
        (exit.side != 0.0).then(|| if exit.side > 0.0 { plane } else { plane.flipped() })
    }

    /// Returns false if it gave up.
    fn flow(&self, home: usize, first: &Exit, seen: &mut BTreeSet<usize>) -> bool {
        let source = &self.gates[first.portal].polygon.corners;
        let front = self.ahead_of(first);
        let mut pending = vec![Chain { zone: first.to, pass: Vec::new(), ahead: None, zones: vec![home, first.to] }];
        for _ in 0..MAX_STEPS {
            let Some(chain) = pending.pop() else { return true };
            seen.insert(chain.zone);
            let fences = front.zip(chain.ahead).map(|_| separators(source, &chain.pass)).unwrap_or_default();
            for exit in self.zones[chain.zone].exits.iter().filter(|exit| !chain.zones.contains(&exit.to)) {
                let mut pass = self.gates[exit.portal].polygon.corners.clone();
                let ahead = self.ahead_of(exit);
                let fronts = front.iter().chain(&chain.ahead).map(|plane| plane.grown(BEHIND));
                fronts.chain(fences.iter().copied()).for_each(|plane| plane.clip(&mut pass));
                let is_behind =
                    ahead.is_some_and(|plane| source.iter().all(|&corner| plane.distance(corner) < -BEHIND));
                if polygon::area(&pass) > 0.0 && !is_behind {
                    pending.push(Chain { zone: exit.to, pass, ahead, zones: [&chain.zones[..], &[exit.to]].concat() });
                }
            }
        }
        false
    }

    fn flood(&self, first: &Exit, seen: &mut BTreeSet<usize>) {
        let is_ahead = |exit: &&Exit| {
            let corners = &self.gates[exit.portal].polygon.corners;
            self.ahead_of(first).is_none_or(|plane| corners.iter().any(|&corner| plane.distance(corner) < BEHIND))
        };
        let mut reached = BTreeSet::from([first.to]);
        let mut pending = vec![first.to];
        while let Some(zone) = pending.pop() {
            pending.extend(
                self.zones[zone].exits.iter().filter(is_ahead).map(|exit| exit.to).filter(|&to| reached.insert(to)),
            );
        }
        seen.extend(reached);
    }
}

/// The planes through an edge of one polygon and a corner of the other that have `pass` inside and `source` outside.
fn separators(source: &[Vec3], pass: &[Vec3]) -> Vec<Plane> {
    let planes = [(source, pass), (pass, source)].into_iter().flat_map(|(edged, cornered)| {
        let pairs = polygon::edges(edged).flat_map(move |edge| cornered.iter().map(move |&corner| (edge, corner)));
        pairs.filter_map(|([from, to], corner)| {
            Some(Plane::through(from, (to - from).cross(corner - from).try_normalize()?))
        })
    });
    let separates = |plane: &Plane| {
        let [outer, inner] = [source, pass].map(|corners| corners.iter().map(|&corner| plane.distance(corner)));
        let slack = ON_BOUND / 10.0;
        outer.clone().all(|by| by >= -slack)
            && outer.clone().any(|by| by > ON_BOUND)
            && inner.clone().all(|by| by <= slack)
    };
    planes.flat_map(|plane| [plane, plane.flipped()]).filter(separates).map(|plane| plane.grown(ON_BOUND)).collect()
}

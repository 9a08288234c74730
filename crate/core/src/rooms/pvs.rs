//! The potentially visible set (PVS): which rooms and objects can be seen from anywhere in a room.
//!
//! A line that passes through two portals stays between the planes that separate them, so each further portal is
//! clipped to those. This is the anti-penumbra of Teller (1992), as Quake's `vis` computes it. Besides, what one flat wall
//! hides from all of the first portal is left out.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;

use super::zone::Exit;
use super::{BOUND_EPSILON, Level, Walls};
use crate::geometry::{Plane, polygon};

/// Past this many steps from one portal, all that lies in front of it counts as seen.
const MAX_STEPS: usize = 20_000;
/// An eye in a doorway sees both ways, so a portal this far behind another still counts as ahead of it.
const DOORWAY_MARGIN: f32 = 0.03;

/// A chain of portals, with what is still visible of the last.
struct Chain {
    zone: usize,
    pass: Vec<Vec3>,
    /// The half-space beyond the last portal.
    ahead: Option<Plane>,
    zones: Vec<usize>,
}

/// What can be seen from anywhere in a room. No view shows anything else, but some of it may be hidden in every view.
#[derive(Clone, Debug, PartialEq)]
pub struct VisibleSet {
    /// The rooms, the room itself included. `None` is the outside.
    pub rooms: Vec<Option<usize>>,
    /// The objects, in order.
    pub objects: Vec<usize>,
}

#[derive(Default)]
struct Seen {
    zones: BTreeSet<usize>,
    objects: BTreeSet<usize>,
}

impl Seen {
    fn add_whole(&mut self, level: &Level, zone: usize) {
        self.zones.insert(zone);
        self.objects.extend(level.zones[zone].members());
    }
}

impl Level {
    /// The rooms that a view from a room can draw, itself included. `None` is the outside.
    pub fn potentially_visible(&self, from: Option<usize>) -> Vec<Option<usize>> {
        self.visible_set(from, None).rooms
    }

    /// What can be seen from a room through its portals, and past the `walls` if there are any.
    pub fn visible_set(&self, from: Option<usize>, walls: Option<&Walls>) -> VisibleSet {
        let home = self.zone(from);
        let mut seen = Seen::default();
        seen.add_whole(self, home);
        for exit in &self.zones[home].exits {
            if !self.flow_through(home, exit, walls, &mut seen) {
                self.flood_ahead(exit, &mut seen);
            }
        }
        let outside = seen.zones.contains(&self.outside()).then_some(None);
        let rooms: BTreeSet<_> =
            seen.zones.iter().flat_map(|&zone| &self.zones[zone].rooms).copied().map(Some).collect();
        VisibleSet { rooms: rooms.into_iter().chain(outside).collect(), objects: seen.objects.into_iter().collect() }
    }

    fn ahead_of(&self, exit: &Exit) -> Option<Plane> {
        let plane = self.portals[exit.portal].polygon.plane;
        (exit.side != 0.0).then(|| if exit.side > 0.0 { plane } else { plane.flipped() })
    }

    /// Adds what can be seen through `first` to `seen`. Returns false if it gave up after [`MAX_STEPS`].
    fn flow_through(&self, home: usize, first: &Exit, walls: Option<&Walls>, seen: &mut Seen) -> bool {
        let source = &self.portals[first.portal].polygon.corners;
        let front = self.ahead_of(first);
        let is_walled_off = |corners: &[Vec3]| walls.is_some_and(|walls| walls.separate(source, corners));
        let mut walled_objects = BTreeSet::new();
        let mut walled_portals = BTreeMap::new();
        let mut pending = vec![Chain { zone: first.to, pass: Vec::new(), ahead: None, zones: vec![home, first.to] }];
        for _ in 0..MAX_STEPS {
            let Some(chain) = pending.pop() else { return true };
            seen.zones.insert(chain.zone);
            let separating = front.zip(chain.ahead).map(|_| separators(source, &chain.pass)).unwrap_or_default();
            for object in self.zones[chain.zone].members() {
                let bounds = self.contents.objects()[object].bounds;
                if seen.objects.contains(&object)
                    || walled_objects.contains(&object)
                    || separating.iter().any(|plane| plane.excludes(bounds))
                {
                    continue;
                }
                if is_walled_off(&bounds.corners()) {
                    walled_objects.insert(object);
                } else {
                    seen.objects.insert(object);
                }
            }
            for exit in self.zones[chain.zone].exits.iter().filter(|exit| !chain.zones.contains(&exit.to)) {
                let mut pass = self.portals[exit.portal].polygon.corners.clone();
                let ahead = self.ahead_of(exit);
                let fronts = front.iter().chain(&chain.ahead).map(|plane| plane.grown(DOORWAY_MARGIN));
                fronts.chain(separating.iter().copied()).for_each(|plane| plane.clip(&mut pass));
                let is_behind =
                    ahead.is_some_and(|plane| source.iter().all(|&corner| plane.distance(corner) < -DOORWAY_MARGIN));
                let whole = &self.portals[exit.portal].polygon.corners;
                if polygon::area(&pass) > 0.0
                    && !is_behind
                    && !*walled_portals.entry(exit.portal).or_insert_with(|| is_walled_off(whole))
                {
                    pending.push(Chain { zone: exit.to, pass, ahead, zones: [&chain.zones[..], &[exit.to]].concat() });
                }
            }
        }
        false
    }

    /// The conservative fallback: adds every zone that portals ahead of `first` lead to.
    fn flood_ahead(&self, first: &Exit, seen: &mut Seen) {
        let is_ahead = |exit: &&Exit| {
            let corners = &self.portals[exit.portal].polygon.corners;
            self.ahead_of(first)
                .is_none_or(|plane| corners.iter().any(|&corner| plane.distance(corner) < DOORWAY_MARGIN))
        };
        let mut reached = BTreeSet::from([first.to]);
        let mut pending = vec![first.to];
        while let Some(zone) = pending.pop() {
            pending.extend(
                self.zones[zone].exits.iter().filter(is_ahead).map(|exit| exit.to).filter(|&to| reached.insert(to)),
            );
        }
        reached.into_iter().for_each(|zone| seen.add_whole(self, zone));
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
        let epsilon = BOUND_EPSILON / 10.0;
        outer.clone().all(|distance| distance >= -epsilon)
            && outer.clone().any(|distance| distance > BOUND_EPSILON)
            && inner.clone().all(|distance| distance <= epsilon)
    };
    planes
        .flat_map(|plane| [plane, plane.flipped()])
        .filter(separates)
        .map(|plane| plane.grown(BOUND_EPSILON))
        .collect()
}

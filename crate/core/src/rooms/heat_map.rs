//! What views cost across a level's floors.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::{Level, RoomSettings, View};
use crate::geometry::{Camera, ViewVolume, polygon};

const HEADINGS: usize = 36;
/// On an open plan a view takes thousands of beams. The nearest tell the heading, and the rest would only add to a
/// count that is far over any budget.
const MAX_BEAMS_AROUND: usize = 96;
const MAX_BEAMS_AHEAD: usize = 250;
const MAX_CELLS: usize = 12_000;

/// One tile of the heat map.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct HeatCell {
    /// Its middle, on the floor.
    pub foot: Vec3,
    /// Its extent along X and Z.
    pub size: Vec2,
    /// The frustum operations (FrustOps) of the costliest horizontal view of a player who stands there.
    pub frust_ops: usize,
}

impl RoomSettings {
    pub(super) fn camera(&self, eye: Vec3, toward: Vec3) -> Camera {
        Camera::looking(eye, toward).with_field(self.field_of_view, 16.0 / 9.0)
    }
}

impl Level {
    /// Samples the FrustOps over every floor.
    pub fn heat_map(&self, settings: &RoomSettings) -> Vec<HeatCell> {
        let player = self.player_size(settings);
        let mut cells = Vec::new();
        for room in 0..self.solids.len() {
            let spacing = self.spacing(room, (MAX_CELLS / self.solids.len()).max(4), player);
            let size = self.grid(room, spacing).1;
            cells.extend(self.viewpoints(room, spacing, player).into_iter().map(|viewpoint| {
                let frust_ops = self.busiest_view(viewpoint.eye, settings, 0).map_or(0, |(_, view)| view.frust_ops);
                HeatCell { foot: viewpoint.foot.unwrap_or(viewpoint.eye - Vec3::Y * player.eye), size, frust_ops }
            }));
        }
        cells
    }

    /// The horizontal direction from `eye` with the most portals in view, and how many. None if no portal is in view.
    pub fn busiest_heading(&self, eye: Vec3, settings: &RoomSettings) -> Option<(Vec3, usize)> {
        self.busiest_view(eye, settings, 0).map(|(heading, view)| (heading, view.portals().len()))
    }

    /// The horizontal view from `eye` that has the most portals in it, without its objects. None if no view there can
    /// have more than `min_portals`.
    ///
    /// One traversal in all directions shows where the portals are, so that only the best heading has to be traversed.
    pub(super) fn busiest_view(&self, eye: Vec3, settings: &RoomSettings, min_portals: usize) -> Option<(Vec3, View)> {
        let around = self.traverse(&ViewVolume::all_around(eye), MAX_BEAMS_AROUND.max(min_portals * 4));
        if around.beams.len() <= min_portals + 1 {
            return None;
        }
        let bearings: Vec<_> = around
            .beams
            .iter()
            .filter_map(|beam| polygon::mean(around.beams.window_of(beam)).try_normalize())
            .collect();
        let min_cosine = 1.0 / settings.camera(eye, Vec3::Z).tan_half_fov.x.hypot(1.0);
        let headings = (0..HEADINGS).map(|step| Vec2::from_angle(TAU * step as f32 / HEADINGS as f32));
        // Among headings that hold as many portals, the one that has them nearest to its middle wins.
        let score = |heading: Vec3| -> f32 {
            bearings
                .iter()
                .map(|bearing| bearing.dot(heading))
                .filter(|&cosine| cosine >= min_cosine)
                .map(|cosine| 100.0 + cosine)
                .sum()
        };
        let scored =
            headings.map(|heading| Vec3::new(heading.x, 0.0, heading.y)).map(|heading| (score(heading), heading));
        let (_, heading) = scored.max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some((heading, self.traverse(&(&settings.camera(eye, heading)).into(), MAX_BEAMS_AHEAD)))
    }
}

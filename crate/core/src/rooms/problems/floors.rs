//! Bounds that stop short of their floors.

use glam::Vec3;

use super::{Analysis, Fix, LevelProblem, format_length};
use crate::geometry::Ray;
use crate::problem::Severity::Error;
use crate::rooms::fitting::FLOOR_MARGIN;

impl Analysis<'_> {
    pub(super) fn floor_problems(&self) -> Vec<LevelProblem> {
        (0..self.viewpoints.len())
            .filter(|&room| !self.level.is_derived(room))
            .filter_map(|room| self.check_floor(room))
            .collect()
    }

    fn check_floor(&self, room: usize) -> Option<LevelProblem> {
        let level = self.level;
        let solid = &self.level.solids[room];
        let shortfalls = self.viewpoints[room].iter().filter_map(|viewpoint| {
            let foot = viewpoint.foot?;
            let down = Ray { origin: viewpoint.eye, direction: Vec3::NEG_Y };
            let shortfall = Some(self.player.eye - solid.ray_interval(down)?.end)
                .filter(|&shortfall| shortfall >= self.tolerance)?;
            // On stairs the floor may be in the room below, and be seen through a portal.
            let reached = level.zones_along(level.zone(Some(room)), down, self.player.eye, self.tolerance);
            (!reached.contains(&level.zone(level.room_at(foot)))).then_some((shortfall, foot, viewpoint.eye))
        });
        let (shortfall, foot, eye) = shortfalls.max_by(|a, b| a.0.total_cmp(&b.0))?;

        let lowered = |under: f32| {
            let base = solid.corners().filter(|corner| corner.y <= solid.bounds.min.y + self.tolerance);
            self.with_bound(
                room,
                self.room(room)
                    .bound
                    .grown_to(base.chain([foot]).map(|corner| corner.with_y(corner.y.min(foot.y - under)))),
            )
        };
        let fix = [FLOOR_MARGIN, self.tolerance * 2.0, 0.0].into_iter().find_map(lowered);
        let name = &self.room(room).name;
        let message = format!(
            "The bound of {name} stops {} above its floor, so things dropped there vanish.",
            format_length(shortfall)
        );
        let ahead = (solid.centre() - foot).with_y(0.0).normalize_or(Vec3::X) * self.player.height;
        let problem = self.problem(Error, "bound-above-floor", vec![self.subject(room)], message).at([foot + ahead]);
        Some(
            problem
                .seen_from(Some(eye))
                .fixed_by(fix.map(|room| Fix::set_rooms("Extend it below the floor", vec![room]))),
        )
    }
}

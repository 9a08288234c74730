//! Bounds that stop short of their floors.

use glam::Vec3;

use super::{Fault, Fix, Survey, length};
use crate::geometry::Ray;
use crate::problem::Severity::Error;
use crate::rooms::COUNTS;
use crate::rooms::fitting::UNDER_FLOOR;

impl Survey<'_> {
    pub(super) fn floor_faults(&self) -> Vec<Fault> {
        (0..self.stands.len())
            .filter(|&room| !self.level.is_derived(room))
            .filter_map(|room| self.above_floor(room))
            .collect()
    }

    fn above_floor(&self, room: usize) -> Option<Fault> {
        let level = self.level;
        let solid = &self.level.solids[room];
        let shortfalls = self.stands[room].iter().filter_map(|stand| {
            let foot = stand.foot?;
            let down = Ray { origin: stand.eye, direction: Vec3::NEG_Y };
            let short = Some(self.build.eye - solid.span(down)?.end).filter(|&short| short >= COUNTS)?;
            // On stairs the floor may be in the room below, and be seen through a portal.
            let reached = level.zones_along(level.zone(Some(room)), down, self.build.eye, COUNTS);
            (!reached.contains(&level.zone(level.room_at(foot)))).then_some((short, foot, stand.eye))
        });
        let (short, foot, eye) = shortfalls.max_by(|a, b| a.0.total_cmp(&b.0))?;

        let lowered = |under: f32| {
            let base = solid.corners().filter(|corner| corner.y <= solid.bounds.min.y + COUNTS);
            self.rebound(
                room,
                self.room(room)
                    .bound
                    .grown_to(base.chain([foot]).map(|corner| corner.with_y(corner.y.min(foot.y - under)))),
            )
        };
        let fix = [UNDER_FLOOR, COUNTS * 2.0, 0.0].into_iter().find_map(lowered);
        let name = &self.room(room).name;
        let message =
            format!("The bound of {name} stops {} above its floor, so things dropped there vanish.", length(short));
        let ahead = (solid.centre() - foot).with_y(0.0).normalize_or(Vec3::X) * self.build.height;
        let fault = self.fault(Error, "bound-above-floor", vec![self.subject(room)], message).at([foot + ahead]);
        Some(
            fault.seen_from(Some(eye)).fixed_by(fix.map(|room| Fix::of_rooms("Extend it below the floor", vec![room]))),
        )
    }
}

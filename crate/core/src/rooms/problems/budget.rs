//! Viewpoints that see through too many portals at once.

use std::cmp::Reverse;

use glam::Vec3;

use super::{Analysis, LevelProblem};
use crate::geometry::Ray;
use crate::problem::Severity::Warning;
use crate::rooms::SampleBudget;
use crate::rooms::level::connected_groups;

/// The viewpoints that are tried, besides those in line with a room's portals.
const EYES: SampleBudget = SampleBudget { total: 2_000, min: 2, max: 40 };
/// How many views over the budget are compared to find the worst. These are slow to traverse.
const PEAKS: SampleBudget = SampleBudget { total: 1_000, min: 1, max: 50 };

struct Peak {
    portals: usize,
    eye: Vec3,
    heading: Vec3,
}

impl Analysis<'_> {
    /// Rooms that are over the budget share one cause, and so one problem, if a portal or a link joins them, or if they
    /// open onto the outside.
    pub(super) fn budget_problems(&self) -> Vec<LevelProblem> {
        let level = self.level;
        let peaks: Vec<_> = (0..self.viewpoints.len()).map(|room| self.find_peak(room)).collect();
        let rooms_over = |zone: usize| level.zones[zone].rooms.iter().copied().filter(|&room| peaks[room].is_some());
        let is_over = |&zone: &usize| rooms_over(zone).next().is_some();
        let joins = |zone: &usize| *zone == level.outside() || is_over(zone);
        let joined = level.layout.portals.iter().filter_map(|portal| {
            let [a, b] = portal.ends.each_ref().map(|end| Some(level.zone(level.room_at_end(end)?)).filter(joins));
            Some([a?, b?])
        });
        let problems = connected_groups(level.zones.len(), joined).into_iter().filter_map(|mut zones| {
            zones.retain(is_over);
            let mut rooms: Vec<_> = zones.iter().flat_map(|&zone| rooms_over(zone)).collect();
            rooms.sort_by_key(|&room| (Reverse(peaks[room].as_ref().map(|peak| peak.portals)), room));
            let Peak { portals, eye, heading } = peaks[*rooms.first()?].as_ref()?;
            let name = &self.room(rooms[0]).name;
            let others = match zones.len() - 1 {
                0 => String::new(),
                1 => " So is one other room.".into(),
                more => format!(" So are {more} other rooms."),
            };
            let budget = self.settings.portal_budget;
            let message = format!(
                "{name} is over the budget of {budget}, with {portals} portals in one view.{others} Merge small rooms, block the sight line, or raise the budget."
            );
            let problem = self.problem(Warning, "portal-budget", rooms.iter().map(|&room| self.subject(room)).collect(), message);
            Some(problem.at([*eye + *heading * self.player.height]).seen_from(Some(*eye)))
        });
        problems.collect()
    }

    /// The view from a room that sees the most portals, if that is over the budget.
    fn find_peak(&self, room: usize) -> Option<Peak> {
        let level = self.level;
        let budget = self.settings.portal_budget as usize;
        // A row of doors lines up only from their common axis.
        let in_line = level.zones[level.zone(Some(room))].exits.iter().filter_map(|exit| {
            let opening = level.portal_polygon(exit.portal);
            let back = Ray { origin: opening.centre(), direction: opening.plane.normal * exit.side };
            Some(back.at(level.solids[room].ray_interval(back)?.end - self.player.radius * 2.0))
                .filter(|&eye| level.room_at(eye) == Some(room))
        });
        let eyes = in_line.chain(self.eyes(room, EYES.per_room(self.viewpoints.len())));
        let peaks = eyes.filter_map(|eye| {
            let (heading, view) = level.busiest_view(eye, self.settings, budget)?;
            Some(Peak { portals: view.portals().len(), eye, heading })
        });
        peaks
            .filter(|peak| peak.portals > budget)
            .take(PEAKS.per_room(self.viewpoints.len()))
            .max_by_key(|peak| peak.portals)
    }
}

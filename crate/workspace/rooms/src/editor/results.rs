//! What the worker finds: the problems and the heat map, which follow every edit, and the check.

use cullery_core::geometry::Aabb;
use cullery_core::rooms::{Fix, HeatCell, LevelCheck, LevelProblem, MisCull, Subject};
use cullery_editor::{EditorCamera, MAX_LISTED};
use glam::Vec3;
use serde::Serialize;
use tsify::Tsify;

use super::{Context, Rooms};
use crate::jobs::Analysis;

/// What the last check found.
pub struct Findings {
    version: u32,
    found: Vec<(MisCull, FindingState)>,
    shown: Option<usize>,
    viewpoints: usize,
    rooms: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct CheckState {
    /// The first of them, up to a limit.
    pub findings: Vec<FindingState>,
    pub count: usize,
    pub shown: Option<usize>,
    /// How many points the check looked from.
    pub viewpoints: usize,
    /// How many rooms hold a viewpoint.
    pub rooms: usize,
    /// Whether the work has changed since.
    pub stale: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct FindingState {
    /// The room that it is seen from. None is the outside.
    pub from: Option<String>,
    /// The room whose objects are culled. None is the outside.
    pub of: Option<String>,
    /// The name of the first of those objects.
    pub first: String,
    pub objects: usize,
    /// The largest share of the frame that is missing, from 0 to 1.
    pub share: f32,
}

impl Rooms {
    pub(super) fn take_check(&mut self, version: u32, LevelCheck { mis_culls, viewpoints, rooms }: LevelCheck) {
        let name = |room: Option<usize>| room.map(|room| self.work.layout.rooms[room].name.clone());
        let describe = |finding: MisCull| {
            let first = finding.objects.first().and_then(|&object| self.object(object));
            let state = FindingState {
                from: name(finding.camera_room),
                of: name(finding.object_room),
                first: first.map_or(String::new(), |object| object.name.clone()),
                objects: finding.objects.len(),
                share: finding.missing_fraction,
            };
            (finding, state)
        };
        let found = mis_culls.into_iter().map(describe).collect();
        self.findings = Some(Findings { version, found, shown: None, viewpoints, rooms });
    }

    /// The analysis of the work as it is now, if it has come.
    pub(super) fn current_analysis(&self, context: &Context) -> Option<&Analysis> {
        let (version, analysis) = self.analysis.as_ref()?;
        (*version == context.history.version()).then_some(analysis)
    }

    pub(super) fn problems(&self) -> &[LevelProblem] {
        self.analysis.as_ref().map_or(&[], |(_, analysis)| &analysis.problems)
    }

    pub(super) fn listed_problems(&self) -> &[LevelProblem] {
        &self.problems()[..self.problems().len().min(MAX_LISTED)]
    }

    /// A fix holds only for the version that it was found in.
    pub(super) fn fix_of(&self, problem: usize, context: &Context) -> Option<&Fix> {
        self.current_analysis(context)?.problems.get(problem)?.fix.as_ref()
    }

    pub(super) fn heat_map(&self) -> &[HeatCell] {
        self.analysis.as_ref().and_then(|(_, analysis)| analysis.heat_map.as_deref()).unwrap_or_default()
    }

    pub(super) fn max_frust_ops(&self) -> Option<usize> {
        self.heat_map().iter().map(|cell| cell.frust_ops).max()
    }

    pub(super) fn show_problem(&mut self, problem: usize, camera: &mut EditorCamera) {
        let Some(LevelProblem { subjects, bounds: Some(bounds), eye, .. }) = self.problems().get(problem).cloned()
        else {
            return;
        };
        self.select(subjects.first().copied(), false);
        self.problem_bounds = Some(bounds).filter(|bounds| bounds.radius() > 0.0);
        self.show(bounds, eye, camera);
    }

    pub(super) fn show_finding(&mut self, finding: usize, camera: &mut EditorCamera) {
        let Some(findings) = self.findings.as_mut().filter(|findings| finding < findings.found.len()) else { return };
        findings.shown = Some(finding);
        let MisCull { objects, eye, forward, .. } = findings.found[finding].0.clone();
        self.show(Aabb::around([eye + forward * self.player_size.height]), Some(eye), camera);
        let in_view = |&&object: &&usize| {
            (self.bounds_of(Subject::Object(object)).centre() - eye).normalize_or_zero().dot(forward) > 0.6
        };
        self.select(objects.iter().find(in_view).or(objects.first()).copied().map(Subject::Object), false);
    }

    /// Puts the player at the `eye` that sees `bounds`, and the other camera over both.
    pub(super) fn show(&mut self, bounds: Aabb, eye: Option<Vec3>, camera: &mut EditorCamera) {
        match eye {
            Some(eye) => {
                self.player.third_person = false;
                self.culling = true;
                self.put_player(eye, bounds.centre() - eye);
            }
            None => {
                self.frozen = true;
                self.reveal(bounds);
            }
        }
        camera.frame(bounds.union(Aabb::around(eye)).grown(self.player_size.height * 1.5));
    }

    pub(super) fn check_state(&self, context: &Context) -> Option<CheckState> {
        let Findings { version, found, shown, viewpoints, rooms } = self.findings.as_ref()?;
        let findings = found.iter().take(MAX_LISTED).map(|(_, state)| state.clone()).collect();
        Some(CheckState {
            findings,
            count: found.len(),
            shown: *shown,
            viewpoints: *viewpoints,
            rooms: *rooms,
            stale: *version != context.history.version(),
        })
    }
}

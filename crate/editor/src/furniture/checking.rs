//! The check, which runs in the worker.

use std::sync::Arc;

use cullery_core::furniture::{CheckSettings, Coverage, Findings, PADDINGS, Tally};
use cullery_document::furniture::{Furnishing, nothing_checked};
use cullery_document::{Document, Invalid};
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Furniture;
use super::issues::{Issue, ProblemView, Remedy};
use crate::state::MAX_LISTED;
use crate::workspace::Context;

/// All that a check needs beside the document.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CheckJob {
    version: u32,
    world: String,
    over_walk: bool,
    settings: CheckSettings,
}

pub struct Checked {
    job: CheckJob,
    state: CheckState,
    /// For each of its mis-culls.
    eyes: Vec<Vec3>,
    /// For each of its plans.
    pub remedies: Vec<Remedy>,
    issues: Vec<Issue>,
}

/// Its counts are of views: pairs of a place and a piece.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct CheckState {
    pub over_walk: bool,
    pub coverage: Coverage,
    /// Why nothing was checked, if nothing was.
    pub failure: Option<String>,
    pub now: Trial,
    pub curve: Vec<Trial>,
    pub plans: Vec<PlanState>,
    /// The worst of them.
    pub mis_culls: Vec<MisCullState>,
    /// How many pieces are mis-culled.
    pub count: usize,
    /// Whether the work has changed since.
    pub stale: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Trial {
    /// Its width and height.
    pub padding: [f32; 2],
    pub hidden: u32,
    pub mis_culls: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PlanState {
    pub padding: Option<[f32; 2]>,
    pub exempt: Vec<String>,
    pub hidden: u32,
    pub mis_culls: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct MisCullState {
    #[tsify(type = "string")]
    pub piece: Arc<str>,
    pub places: usize,
    /// Of its surface, at worst.
    pub share: f32,
}

impl CheckJob {
    /// The job itself.
    pub fn run(&self, document: &Document, progress: impl FnMut(f32)) -> Result<Findings, Invalid> {
        let (venue, section) = document.build()?;
        let furnishing = Furnishing::of(&venue.catalogue, section);
        let blocks = venue.blocks_after(section);
        let eyes = if self.over_walk { &section.walk[..] } else { &[] };
        Ok(furnishing.check(&blocks, furnishing.world(&self.world), eyes, self.settings, progress))
    }
}

impl Furniture {
    /// Over the recorded walk, if there is one and it is wanted.
    pub fn begin_check(&self, context: &Context, over_walk: bool) -> CheckJob {
        let version = context.history.version();
        let world = self.visitor().world.clone();
        CheckJob { version, world, over_walk: over_walk && !self.section.walk.is_empty(), settings: self.sight }
    }

    /// Returns false, and drops what was found, if the work has changed meanwhile.
    pub fn finish_check(&mut self, context: &Context, job: CheckJob, findings: &Findings) -> bool {
        if job.version != context.history.version() {
            return false;
        }
        let advice = findings.advice();
        let listed = findings.mis_culls.iter().take(MAX_LISTED);
        let trial = |padding, Tally { hidden, mis_culls }| Trial { padding, hidden, mis_culls };
        let plans = advice.plans.iter().map(|plan| PlanState {
            padding: plan.padding.map(Vec2::into),
            exempt: plan.exempt.iter().map(|&item| self.id_of(item)).collect(),
            hidden: plan.tally.hidden,
            mis_culls: plan.tally.mis_culls,
        });
        let mis_culls = listed.clone().map(|each| MisCullState {
            piece: self.furnishing.pieces[each.piece].id.clone(),
            places: each.places,
            share: each.share,
        });
        let issues = advice.culprits.iter().map(|culprit| {
            let never = Remedy::Settings { padding: None, exempt: vec![self.id_of(culprit.item)] };
            let worst = listed.clone().position(|each| self.furnishing.pieces[each.piece].item == Some(culprit.item));
            Issue {
                problem: self.venue.problem_of(culprit),
                sight: worst.map(ProblemView::MisCull),
                remedy: Some(culprit.size.map_or(never, |size| Remedy::Size(self.id_of(culprit.item), size))),
            }
        });
        let failure = nothing_checked(findings.coverage);
        let state = CheckState {
            over_walk: job.over_walk,
            coverage: findings.coverage,
            failure: failure.as_ref().map(|problem| problem.message.clone()),
            now: trial([self.section.settings.padding_width, self.section.settings.padding_height], advice.now),
            curve: PADDINGS
                .into_iter()
                .zip(&advice.curve)
                .map(|(padding, &tally)| trial(padding.into(), tally))
                .collect(),
            plans: plans.collect(),
            mis_culls: mis_culls.collect(),
            count: findings.mis_culls.len(),
            stale: false,
        };
        let remedies =
            state.plans.iter().map(|plan| Remedy::Settings { padding: plan.padding, exempt: plan.exempt.clone() });
        let issues = issues.chain(failure.map(|problem| Issue { problem, sight: None, remedy: None }));
        let issues = issues.collect();
        let remedies = remedies.collect();
        let eyes = listed.map(|each| each.eye).collect();
        self.checked = Some(Checked { job, state, eyes, remedies, issues });
        true
    }

    /// The problems that the check found, until the work changes.
    pub(super) fn found_issues(&self, context: &Context) -> &[Issue] {
        let current = self.checked.as_ref().filter(|checked| checked.job.version == context.history.version());
        current.map_or(&[], |checked| &checked.issues)
    }

    /// A mis-culled piece, and the eye that sees most of it.
    pub(super) fn mis_cull(&self, finding: usize) -> Option<(usize, Vec3)> {
        let Checked { state, eyes, .. } = self.checked.as_ref()?;
        Some((self.place_of(&state.mis_culls.get(finding)?.piece)?, eyes[finding]))
    }

    pub(super) fn check_state(&self, context: &Context) -> Option<CheckState> {
        let Checked { job, state, .. } = self.checked.as_ref()?;
        Some(CheckState {
            stale: job.version != context.history.version() || job.settings != self.sight,
            ..state.clone()
        })
    }
}

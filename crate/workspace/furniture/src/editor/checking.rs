//! The result of the check, as the panels show it.

use std::sync::Arc;

use cullery_core::furniture::{CheckReport, CheckSettings, Coverage, CullCounts, ItemChange, PADDINGS, Plan};
use cullery_editor::MAX_LISTED;
use glam::{Vec2, Vec3};
use serde::Serialize;
use tsify::Tsify;

use super::problems::{Fix, ListedProblem, ProblemView};
use super::{Context, Furniture};
use crate::document::{nothing_checked, sixth_block_notice};
use crate::jobs::Check;

pub struct Checked {
    /// The version of the work that was checked.
    version: u32,
    settings: CheckSettings,
    state: CheckState,
    /// For each listed mis-cull, the eye that sees the most of the piece.
    eyes: Vec<Vec3>,
    plans: Vec<Plan>,
    problems: Vec<ListedProblem>,
}

/// What a check found. `hidden` and `mis_culls` count views, each a pair of a viewpoint and a piece.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct CheckState {
    pub over_walk: bool,
    pub coverage: Coverage,
    /// Why nothing was checked, if nothing was.
    pub failure: Option<String>,
    /// How many of the mis-culls rest on the assumption about the sixth see-through block, in words, if a tenth or more do.
    pub sixth_block: Option<String>,
    pub now: Trial,
    pub curve: Vec<Trial>,
    pub plans: Vec<PlanState>,
    /// The worst mis-culls.
    pub mis_culls: Vec<MisCullState>,
    /// How many pieces are mis-culled.
    pub count: usize,
    /// Whether the work or the check's settings have changed since the check.
    pub stale: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Trial {
    /// The padding's width and height.
    pub padding: [f32; 2],
    pub hidden: u32,
    pub mis_culls: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PlanState {
    pub padding: Option<[f32; 2]>,
    pub items: Vec<ItemChangeState>,
    pub hidden: u32,
    pub mis_culls: u32,
    /// How many more pieces a player is sent, as a mean over the places.
    pub more_sent: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct ItemChangeState {
    pub item: String,
    /// Its display width and height. Without them, it is never culled.
    pub size: Option<[f32; 2]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct MisCullState {
    #[tsify(type = "string")]
    pub piece: Arc<str>,
    pub places: usize,
    /// The largest share of the piece's surface that is in sight while it is hidden.
    pub share: f32,
}

impl Furniture {
    /// Fills in the active player's world and the check's settings. It is over the walk only if one is recorded.
    pub(super) fn complete_check(&self, check: Check) -> Check {
        Check {
            over_walk: check.over_walk && !self.work.walk.is_empty(),
            world: self.player().world.clone(),
            settings: self.check_settings,
            takes_advice: false,
        }
    }

    pub(super) fn summarise_check(&self, job: Check, findings: &CheckReport, context: &Context) -> Checked {
        let advice = findings.advice();
        let listed = findings.mis_culls.iter().take(MAX_LISTED);
        let trial = |padding, CullCounts { hidden, mis_culls }| Trial { padding, hidden, mis_culls };
        let places = findings.coverage.places;
        let change_state = |&(item, change): &(usize, ItemChange)| ItemChangeState {
            item: self.item_id(item),
            size: if let ItemChange::Size(size) = change { Some(size.into()) } else { None },
        };
        let plans = advice.plans.iter().map(|plan| PlanState {
            padding: plan.padding.map(Vec2::into),
            items: plan.items.iter().map(change_state).collect(),
            more_sent: plan.counts.more_sent(advice.current, places),
            hidden: plan.counts.hidden,
            mis_culls: plan.counts.mis_culls,
        });
        let mis_culls = listed.clone().map(|each| MisCullState {
            piece: self.resolved.pieces[each.piece].id.clone(),
            places: each.viewpoints,
            share: each.visible_fraction,
        });
        let problems = advice.items.iter().map(|culprit| {
            let worst = listed.clone().position(|each| self.resolved.pieces[each.piece].item == Some(culprit.item));
            ListedProblem {
                problem: self.assets.mis_cull_problem(culprit, places),
                view: worst.map(ProblemView::MisCull),
                fix: Some(Fix(self.item_id(culprit.item), culprit.best.unwrap_or(culprit.complete).change)),
            }
        });
        let failure = nothing_checked(findings.coverage);
        let sixth_block = sixth_block_notice(findings, advice.current.mis_culls);
        let state = CheckState {
            sixth_block: sixth_block.map(|notice| notice.message),
            over_walk: job.over_walk,
            coverage: findings.coverage,
            failure: failure.as_ref().map(|problem| problem.message.clone()),
            now: trial([self.work.settings.padding_width, self.work.settings.padding_height], advice.current),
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
        let problems = problems.chain(failure.map(|problem| ListedProblem { problem, view: None, fix: None }));
        let problems = problems.collect();
        let eyes = listed.map(|each| each.eye).collect();
        Checked {
            version: context.history.version(),
            settings: job.settings,
            state,
            eyes,
            plans: advice.plans,
            problems,
        }
    }

    /// The problems that the check found, until the work changes.
    pub(super) fn check_problems(&self, context: &Context) -> &[ListedProblem] {
        let current = self.checked.as_ref().filter(|checked| checked.version == context.history.version());
        current.map_or(&[], |checked| &checked.problems)
    }

    /// One of the check's plans, until the work changes.
    pub(super) fn current_plan(&self, plan: usize, context: &Context) -> Option<&Plan> {
        self.checked.as_ref().filter(|checked| checked.version == context.history.version())?.plans.get(plan)
    }

    /// A mis-culled piece, and the eye that sees most of it.
    pub(super) fn mis_cull(&self, finding: usize) -> Option<(usize, Vec3)> {
        let Checked { state, eyes, .. } = self.checked.as_ref()?;
        Some((self.index_of(&state.mis_culls.get(finding)?.piece)?, eyes[finding]))
    }

    pub(super) fn check_state(&self, context: &Context) -> Option<CheckState> {
        let Checked { version, settings, state, .. } = self.checked.as_ref()?;
        Some(CheckState {
            stale: *version != context.history.version() || *settings != self.check_settings,
            ..state.clone()
        })
    }
}

//! The check, which runs in the worker, and the problems with their remedies.

use std::sync::Arc;

use cullery_core::furniture::{CheckSettings, EYE_HEIGHT, Findings, PADDINGS, Tally};
use cullery_core::problem::Problem;
use cullery_document::Document;
use cullery_document::furniture::{Concern, Cullable, Furnishing, FurnitureSection, tidy};
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Furniture;
use crate::camera::Camera;
use crate::workspace::Desk;

/// No one works through more at once.
const MOST_LISTED: usize = 200;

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

/// A problem, with where to look and what to do.
pub struct Issue {
    pub problem: Problem,
    pub sight: Option<Sight>,
    pub remedy: Option<Remedy>,
}

#[derive(Clone, Copy)]
pub enum Sight {
    Piece(usize),
    MisCull(usize),
}

/// Items are named by their ids, so that it outlasts a change of files.
pub enum Remedy {
    Size(String, Vec2),
    Settings { padding: Option<[f32; 2]>, exempt: Vec<String> },
}

/// Its counts are of views: pairs of a place and a piece.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct CheckState {
    pub over_walk: bool,
    /// How many were looked from, and how many there are.
    pub places: (usize, usize),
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
    /// The job itself. None if the document is no build.
    pub fn run(&self, document: &Document, progress: impl FnMut(f32)) -> Option<Findings> {
        let section = document.work.furniture.as_ref()?;
        let (furnishing, blocks) =
            (Furnishing::of(&document.venue.catalogue, section), document.venue.blocks_after(section));
        let eyes = if self.over_walk { &section.walk[..] } else { &[] };
        Some(furnishing.check(&blocks, furnishing.world(&self.world), eyes, self.settings, progress))
    }
}

impl Remedy {
    pub fn label(&self) -> String {
        match self {
            Self::Size(_, size) => format!("Set its size to {} × {}", tidy(size.x), tidy(size.y)),
            Self::Settings { .. } => "Never cull it".into(),
        }
    }

    pub fn apply(&self, FurnitureSection { settings, items, .. }: &mut FurnitureSection) {
        match self {
            Self::Size(item, size) => {
                let own = items.entry(item.clone()).or_default();
                (own.display_width, own.display_height) = (Some(size.x), Some(size.y));
            }
            Self::Settings { padding, exempt } => {
                padding.inspect(|&by| [settings.padding_width, settings.padding_height] = by);
                exempt.iter().for_each(|item| items.entry(item.clone()).or_default().cullable = Some(Cullable::False));
            }
        }
    }
}

impl Furniture {
    /// Over the recorded walk, if there is one and it is wanted.
    pub fn begin_check(&self, desk: &Desk, over_walk: bool) -> CheckJob {
        let (version, world) = (desk.history.version(), self.visitor().world.clone());
        CheckJob { version, world, over_walk: over_walk && !self.section.walk.is_empty(), settings: self.sight }
    }

    /// Returns false, and drops what was found, if the work has changed meanwhile.
    pub fn finish_check(&mut self, desk: &Desk, job: CheckJob, findings: &Findings) -> bool {
        if job.version != desk.history.version() {
            return false;
        }
        let (advice, listed) = (findings.advice(), findings.mis_culls.iter().take(MOST_LISTED));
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
                sight: worst.map(Sight::MisCull),
                remedy: Some(culprit.size.map_or(never, |size| Remedy::Size(self.id_of(culprit.item), size))),
            }
        });
        let state = CheckState {
            over_walk: job.over_walk,
            places: (findings.places, findings.offered),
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
        let (issues, remedies, eyes) = (issues.collect(), remedies.collect(), listed.map(|each| each.eye).collect());
        self.checked = Some(Checked { job, state, eyes, remedies, issues });
        true
    }

    pub(super) fn check_state(&self, desk: &Desk) -> Option<CheckState> {
        let Checked { job, state, .. } = self.checked.as_ref()?;
        Some(CheckState { stale: job.version != desk.history.version() || job.settings != self.sight, ..state.clone() })
    }

    pub(super) fn find_concerns(&self) -> Vec<Issue> {
        let issue = |Concern { problem, piece, fix }| Issue {
            problem,
            sight: piece.map(Sight::Piece),
            remedy: fix.map(|(item, size)| Remedy::Size(self.id_of(item), size)),
        };
        self.furnishing.concerns(&self.venue, &self.section).into_iter().map(issue).collect()
    }

    /// Those of the check are listed until the work changes.
    pub(super) fn issues(&self, desk: &Desk) -> impl Iterator<Item = &Issue> {
        let current = self.checked.as_ref().filter(|checked| checked.job.version == desk.history.version());
        current.into_iter().flat_map(|checked| &checked.issues).chain(&self.concerns).take(MOST_LISTED)
    }

    /// A mis-cull is shown from where most of the piece is in sight.
    pub(super) fn show(&mut self, sight: Sight, camera: &mut Camera) -> Option<()> {
        let (place, eye) = match sight {
            Sight::Piece(place) => (place, None),
            Sight::MisCull(finding) => {
                let Checked { state, eyes, .. } = self.checked.as_ref()?;
                (self.place_of(&state.mis_culls.get(finding)?.piece)?, Some(eyes[finding]))
            }
        };
        self.visitors[self.active].world = self.section.pieces[place].world.to_string();
        self.select(Some(place), false);
        match eye {
            Some(eye) => self.put_player(eye - Vec3::Y * EYE_HEIGHT, self.bounds_of(place).centre() - eye),
            None => self.walking = false,
        }
        self.reveal(place);
        self.tick();
        self.frame_selection(camera, eye);
        Some(())
    }

    fn id_of(&self, item: usize) -> String {
        self.venue.catalogue.items[item].id.clone()
    }
}

//! The check for changes at rest, holes and poke-through.

use std::collections::BTreeMap;

use cullery_core::body::{self, BeforeAfter, CheckCounts, Comparison, FindingKind, MaskProblem, Moment, MotionCheck};
use cullery_core::geometry::TriangleSet;
use cullery_core::scene::NodeId;
use cullery_core::shard::{Partial, Shard};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Document, Work, motion};

/// No one works through more, and the rest are smaller.
const MAX_LISTED: usize = 50;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CheckReport {
    at_rest: Comparison,
    /// The holes and the poke-through that are left, worst first.
    in_motion: Vec<MaskProblem>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct FindingsState {
    /// What changed at rest, and then the worst of the others.
    pub list: Vec<Finding>,
    pub count: usize,
    /// How many pixels of the rest pose were compared, and the shares of them that changed, and that changed because
    /// clipping was covered.
    pub compared: u32,
    pub changed: f32,
    pub fixed: f32,
    /// How many views in motion were searched for holes and poke-through.
    pub views: u16,
    /// The width and the height of the before and after image, if anything changed.
    pub image_size: Option<[u32; 2]>,
    /// The mean area on screen of all holes, and of all poke-through, in square metres.
    pub holes: f32,
    pub pokes: f32,
    /// The index of the one that the viewport shows.
    pub shown: Option<usize>,
    /// Whether the work has changed since.
    pub stale: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    pub kind: FindingKind,
    pub mesh: String,
    pub garment: Option<String>,
    /// At its worst, in square metres.
    pub area: f32,
    pub clip: Option<String>,
    pub time: f32,
    /// Whether fixing any of it would do more harm in other poses.
    pub is_trade_off: bool,
    /// Whether its triangles are all as fixing would leave them.
    pub is_fixed: bool,
}

pub fn check(document: &Document, progress: impl FnMut(f32)) -> CheckReport {
    CheckShard::new(document, Shard::WHOLE, progress).into_report(document)
}

/// What one core finds.
#[derive(Serialize, Deserialize)]
pub struct CheckShard {
    /// Only the first shard compares the rest pose.
    at_rest: Option<Comparison>,
    in_motion: CheckCounts,
}

impl Partial for CheckShard {
    fn merge(&mut self, other: Self) {
        self.at_rest = self.at_rest.take().or(other.at_rest);
        self.in_motion.merge(other.in_motion);
    }
}

fn motion_check(document: &Document) -> MotionCheck<'_> {
    MotionCheck::new(&document.assets.scene, motion(document), &document.work.outfit, &document.work.sweep)
}

fn compare_at_rest(document: &Document) -> Comparison {
    let Work { outfit, masks, sweep, .. } = &document.work;
    body::compare_at_rest(&document.assets.scene, motion(document), outfit, masks, sweep)
}

impl CheckShard {
    pub fn new(document: &Document, shard: Shard, progress: impl FnMut(f32)) -> Self {
        Self {
            at_rest: (shard.index == 0).then(|| compare_at_rest(document)),
            in_motion: motion_check(document).count(&document.work.masks, shard, progress),
        }
    }

    /// It must hold all shards, merged.
    pub fn into_report(self, document: &Document) -> CheckReport {
        let at_rest = self.at_rest.unwrap_or_else(|| compare_at_rest(document));
        let mut in_motion = motion_check(document).problems(&self.in_motion);
        let is_listed = |hole: &MaskProblem| {
            let mut changes = at_rest.problems.iter().filter(|change| change.target == hole.target);
            hole.moment == Moment::default()
                && changes.any(|change| hole.triangles.iter().any(|triangle| change.triangles.contains(triangle)))
        };
        in_motion.retain(|problem| problem.kind != FindingKind::Hole || !is_listed(problem));
        CheckReport { at_rest, in_motion }
    }
}

impl CheckReport {
    /// What changed at rest comes first.
    pub fn problems(&self) -> impl Iterator<Item = &MaskProblem> {
        self.at_rest.problems.iter().chain(&self.in_motion)
    }

    /// The largest change at rest, without the masks and with them.
    pub fn image(&self) -> Option<&BeforeAfter> {
        self.at_rest.image.as_ref()
    }

    /// What it found in the work that was `checked`, and how much of that is fixed in `document`.
    pub fn describe(&self, checked: &Work, Document { assets, work, .. }: &Document) -> FindingsState {
        let name = |node: NodeId| assets.scene.nodes[node].name.clone();
        let mut hidden_by_target = BTreeMap::<NodeId, TriangleSet>::new();
        let describe = |problem: &MaskProblem| {
            let hidden = hidden_by_target.entry(problem.target).or_insert_with(|| work.hidden(problem.target));
            let should_hide = problem.kind == FindingKind::Poke;
            let is_trade_off = problem.fixable.is_empty();
            Finding {
                kind: problem.kind,
                mesh: name(problem.target),
                garment: problem.garment.map(name),
                area: problem.worst_area,
                clip: problem.moment.clip.map(|clip| assets.clips()[clip].name.clone()),
                time: problem.moment.time,
                is_trade_off,
                is_fixed: !is_trade_off
                    && problem.fixable.iter().all(|triangle| hidden.contains(triangle) == should_hide),
            }
        };
        let total =
            |kind| self.problems().filter(|problem| problem.kind == kind).map(|problem| problem.mean_area).sum();
        let share = |pixels: u32| pixels as f32 / self.at_rest.pixels.max(1) as f32;
        FindingsState {
            list: self.problems().take(MAX_LISTED).map(describe).collect(),
            count: self.problems().count(),
            compared: self.at_rest.pixels,
            views: checked.sweep.looks,
            changed: share(self.at_rest.changed),
            fixed: share(self.at_rest.fixed),
            image_size: self.image().map(|image| [image.width, image.height]),
            holes: total(FindingKind::Hole),
            pokes: total(FindingKind::Poke),
            shown: None,
            stale: checked != work,
        }
    }
}

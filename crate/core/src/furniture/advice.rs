//! What to change, from what a check found.

use glam::Vec2;

use super::check::{MARGINS, Trials};
use super::{Findings, PADDINGS, Tally};

#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    /// Under the settings as they are.
    pub now: Tally,
    /// For each of [`PADDINGS`].
    pub curve: Vec<Tally>,
    /// Ways to be rid of every mis-cull: by the smallest padding that does it, by `cullable` alone, and by both if that
    /// hides more than either. There are none if there is no mis-cull.
    pub plans: Vec<Plan>,
    /// Worst first.
    pub culprits: Vec<Culprit>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    /// For width and height alike. None leaves both as they are.
    pub padding: Option<f32>,
    /// The items that are to be never culled.
    pub exempt: Vec<usize>,
    /// What is still hidden then.
    pub hidden: u32,
}

/// An item with mis-culls.
#[derive(Clone, Debug, PartialEq)]
pub struct Culprit {
    pub item: usize,
    pub mis_culls: u32,
    /// The smallest that mends them all, if one does.
    pub padding: Option<f32>,
    /// Likewise, of the display sizes that hold its model.
    pub size: Option<Vec2>,
}

impl Findings {
    pub fn advice(&self) -> Advice {
        let total = |trial: usize| self.items.iter().fold(Tally::default(), |sum, item| sum + item.tallies[trial]);
        let (now, curve): (_, Vec<_>) = (total(0), (1..=PADDINGS.len()).map(total).collect());
        let mut culprits: Vec<_> =
            self.items.iter().enumerate().filter_map(|(item, trials)| trials.culprit(item)).collect();
        culprits.sort_by_key(|culprit| std::cmp::Reverse(culprit.mis_culls));
        Advice { plans: if now.mis_culls > 0 { self.plans() } else { Vec::new() }, now, curve, culprits }
    }

    fn plans(&self) -> Vec<Plan> {
        let plan = |trial: usize| {
            let tallies = self.items.iter().map(|item| item.tallies[trial]).enumerate();
            let (exempt, kept): (Vec<_>, Vec<_>) = tallies.partition(|(_, tally)| tally.mis_culls > 0);
            Plan {
                padding: trial.checked_sub(1).map(|padding| PADDINGS[padding]),
                exempt: exempt.into_iter().map(|(item, _)| item).collect(),
                hidden: kept.into_iter().map(|(_, tally)| tally.hidden).sum(),
            }
        };
        let padded = || (1..=PADDINGS.len()).map(plan);
        let mut plans: Vec<_> = padded().find(|plan| plan.exempt.is_empty()).into_iter().chain([plan(0)]).collect();
        let best = padded().rev().max_by_key(|plan| plan.hidden);
        plans.extend(best.filter(|best| plans.iter().all(|plan| plan.hidden < best.hidden)));
        plans
    }
}

impl Trials {
    fn culprit(&self, item: usize) -> Option<Culprit> {
        let (padded, sized) = self.tallies[1..].split_at(PADDINGS.len());
        let first_sound = |tallies: &[Tally]| tallies.iter().position(|tally| tally.mis_culls == 0);
        (self.tallies[0].mis_culls > 0).then(|| Culprit {
            item,
            mis_culls: self.tallies[0].mis_culls,
            padding: first_sound(padded).map(|padding| PADDINGS[padding]),
            size: first_sound(sized).map(|margin| self.fitted + MARGINS[margin]),
        })
    }
}

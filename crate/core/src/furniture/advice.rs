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
    /// The smallest padding that leaves the fewest mis-culls, if that is fewer than now. Then the ways to be rid of all
    /// by `cullable`: alone, and with a padding if that hides more. There are none if there is no mis-cull.
    pub plans: Vec<Plan>,
    /// Worst first.
    pub culprits: Vec<Culprit>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    /// None leaves it as it is.
    pub padding: Option<Vec2>,
    /// The items that are to be never culled.
    pub exempt: Vec<usize>,
    /// What comes of it.
    pub tally: Tally,
}

/// An item with mis-culls.
#[derive(Clone, Debug, PartialEq)]
pub struct Culprit {
    pub item: usize,
    pub mis_culls: u32,
    /// The smallest that mends them all, if one does.
    pub padding: Option<Vec2>,
    /// Likewise, of the display sizes that hold its model.
    pub size: Option<Vec2>,
}

impl Findings {
    pub fn advice(&self) -> Advice {
        let total = |trial: usize| self.items.iter().fold(Tally::default(), |sum, item| sum + item.tallies[trial]);
        let now = total(0);
        let curve: Vec<_> = (1..=PADDINGS.len()).map(total).collect();
        let mut culprits: Vec<_> =
            self.items.iter().enumerate().filter_map(|(item, trials)| trials.culprit(item)).collect();
        culprits.sort_by_key(|culprit| std::cmp::Reverse(culprit.mis_culls));
        Advice { plans: if now.mis_culls > 0 { self.plans(now, &curve) } else { Vec::new() }, now, curve, culprits }
    }

    fn plans(&self, now: Tally, curve: &[Tally]) -> Vec<Plan> {
        let plan = |trial: usize| {
            let tallies = self.items.iter().map(|item| item.tallies[trial]).enumerate();
            let (exempt, kept): (Vec<_>, Vec<_>) = tallies.partition(|(_, tally)| tally.mis_culls > 0);
            Plan {
                padding: trial.checked_sub(1).map(|padding| PADDINGS[padding]),
                exempt: exempt.into_iter().map(|(item, _)| item).collect(),
                tally: kept.into_iter().fold(Tally::default(), |sum, (_, tally)| sum + tally),
            }
        };
        let fewest = PADDINGS.into_iter().zip(curve).min_by_key(|(_, tally)| tally.mis_culls);
        let by_padding = fewest.filter(|(_, tally)| tally.mis_culls < now.mis_culls);
        let by_padding = by_padding.map(|(padding, &tally)| Plan { padding: Some(padding), exempt: Vec::new(), tally });
        let mut plans: Vec<_> = by_padding.into_iter().chain([plan(0)]).collect();
        let sound = plans.iter().filter(|plan| plan.tally.mis_culls == 0).map(|plan| plan.tally.hidden).max();
        let by_both = (1..=PADDINGS.len()).rev().map(plan).max_by_key(|plan| plan.tally.hidden);
        // It asks for two changes, so it must do clearly better than one.
        let is_worth_it = |both: &Plan| sound.is_none_or(|sound| both.tally.hidden > sound + sound / 10);
        plans.extend(by_both.filter(|both| !both.exempt.is_empty() && is_worth_it(both)));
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

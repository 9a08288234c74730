//! Recommends settings from the result of a check.

use glam::Vec2;

use super::check::{MARGINS, Trials};
use super::{CheckReport, CullCounts, PADDINGS};

/// The changes that would remove mis-culls, and what they would cost.
#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    /// The counts under the current settings.
    pub current: CullCounts,
    /// The counts under each of [`PADDINGS`].
    pub curve: Vec<CullCounts>,
    /// First the smallest padding that leaves the fewest mis-culls, if that is fewer than now. Then the ways to remove
    /// them all through `cullable`: alone, and with a padding if that hides more. It is empty if there is no mis-cull.
    pub plans: Vec<Plan>,
    /// The items that have mis-culls, worst first.
    pub items: Vec<ItemAdvice>,
}

/// One change of the settings, and its effect.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    /// The new padding width and height. None leaves the padding as it is.
    pub padding: Option<Vec2>,
    /// The items that are to be never culled.
    pub exempt: Vec<usize>,
    /// The counts after the change.
    pub counts: CullCounts,
}

/// An item with mis-culls, and what would fix them.
#[derive(Clone, Debug, PartialEq)]
pub struct ItemAdvice {
    /// The index of the item.
    pub item: usize,
    /// How many mis-culls it has.
    pub mis_culls: u32,
    /// The smallest padding that fixes them all, if one does.
    pub padding: Option<Vec2>,
    /// The smallest display size that holds its model and fixes them all, if one does.
    pub size: Option<Vec2>,
}

impl CheckReport {
    /// Works out which changes would remove the mis-culls.
    pub fn advice(&self) -> Advice {
        let total = |trial: usize| self.items.iter().fold(CullCounts::default(), |sum, item| sum + item.counts[trial]);
        let current = total(0);
        let curve: Vec<_> = (1..=PADDINGS.len()).map(total).collect();
        let mut items: Vec<_> =
            self.items.iter().enumerate().filter_map(|(item, trials)| trials.advice(item)).collect();
        items.sort_by_key(|advice| std::cmp::Reverse(advice.mis_culls));
        Advice {
            plans: if current.mis_culls > 0 { self.plans(current, &curve) } else { Vec::new() },
            current,
            curve,
            items,
        }
    }

    fn plans(&self, current: CullCounts, curve: &[CullCounts]) -> Vec<Plan> {
        let plan = |trial: usize| {
            let counts = self.items.iter().map(|item| item.counts[trial]).enumerate();
            let (exempt, kept): (Vec<_>, Vec<_>) = counts.partition(|(_, counts)| counts.mis_culls > 0);
            Plan {
                padding: trial.checked_sub(1).map(|padding| PADDINGS[padding]),
                exempt: exempt.into_iter().map(|(item, _)| item).collect(),
                counts: kept.into_iter().fold(CullCounts::default(), |sum, (_, counts)| sum + counts),
            }
        };
        let best = PADDINGS.into_iter().zip(curve).min_by_key(|(_, counts)| counts.mis_culls);
        let by_padding = best.filter(|(_, counts)| counts.mis_culls < current.mis_culls);
        let by_padding =
            by_padding.map(|(padding, &counts)| Plan { padding: Some(padding), exempt: Vec::new(), counts });
        let mut plans: Vec<_> = by_padding.into_iter().chain([plan(0)]).collect();
        let best_hidden = plans.iter().filter(|plan| plan.counts.mis_culls == 0).map(|plan| plan.counts.hidden).max();
        let by_both = (1..=PADDINGS.len()).rev().map(plan).max_by_key(|plan| plan.counts.hidden);
        // It asks for two changes, so it must do clearly better than one.
        let is_worth_it =
            |both: &Plan| best_hidden.is_none_or(|best_hidden| both.counts.hidden > best_hidden + best_hidden / 10);
        plans.extend(by_both.filter(|both| !both.exempt.is_empty() && is_worth_it(both)));
        plans
    }
}

impl Trials {
    fn advice(&self, item: usize) -> Option<ItemAdvice> {
        let (padded, sized) = self.counts[1..].split_at(PADDINGS.len());
        let first_correct = |counts: &[CullCounts]| counts.iter().position(|counts| counts.mis_culls == 0);
        (self.counts[0].mis_culls > 0).then(|| ItemAdvice {
            item,
            mis_culls: self.counts[0].mis_culls,
            padding: first_correct(padded).map(|padding| PADDINGS[padding]),
            size: first_correct(sized).map(|margin| self.fitted + MARGINS[margin]),
        })
    }
}

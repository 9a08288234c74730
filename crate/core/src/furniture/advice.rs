//! Recommends settings from the result of a check, by weighing mis-culls against the pieces that are sent.

use glam::Vec2;

use super::check::{MARGINS, Trials};
use super::{CheckReport, CullCounts, PADDINGS};

/// A change is worth making if it sends at most this many hidden pieces for each mis-cull that it removes.
pub const PIECES_PER_MIS_CULL: i64 = 20;
/// A display size is at most this many blocks larger than the model. Paddings add to the size that an item has, so
/// without a limit each check would recommend a larger one than the last.
const MAX_EXCESS: f32 = 4.0;
/// Sizes are sums of rounded numbers.
const SIZE_TOLERANCE: f32 = 1e-3;

/// The changes that would remove mis-culls, and what they would cost.
#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    /// The counts under the current settings.
    pub current: CullCounts,
    /// The counts under each of [`PADDINGS`].
    pub curve: Vec<CullCounts>,
    /// In order, those that exist of: the changes to items that are worth making, the padding that is most worth
    /// setting, and the cheapest changes to items that leave no mis-cull. It is empty if there is no mis-cull.
    pub plans: Vec<Plan>,
    /// The items that have mis-culls, worst first.
    pub items: Vec<ItemAdvice>,
}

/// Some changes of the settings, and their effect.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    /// The new padding width and height. None leaves the padding as it is.
    pub padding: Option<Vec2>,
    /// The index of each item that changes, and how it does.
    pub items: Vec<(usize, ItemChange)>,
    /// The counts after the changes.
    pub counts: CullCounts,
}

/// A change to the properties of one item.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ItemChange {
    /// A display width and height. They hold the whole model, since the client culls by them too.
    Size(Vec2),
    /// `cullable: false`.
    NeverCull,
}

/// A change to one item, and that item's counts after it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Remedy {
    /// What changes.
    pub change: ItemChange,
    /// The item's counts after the change.
    pub counts: CullCounts,
}

/// An item with mis-culls, and what would fix them.
#[derive(Clone, Debug, PartialEq)]
pub struct ItemAdvice {
    /// The index of the item.
    pub item: usize,
    /// Its counts under the current settings.
    pub current: CullCounts,
    /// The change that is most worth making, if any is, by [`PIECES_PER_MIS_CULL`].
    pub best: Option<Remedy>,
    /// Of the changes that leave no mis-cull, the one that hides the most.
    pub complete: Remedy,
}

impl CullCounts {
    /// How many more pieces a player is sent than under the counts `before`, as a mean over `places`.
    pub fn more_sent(self, before: Self, places: usize) -> f32 {
        (f64::from(before.hidden) - f64::from(self.hidden)) as f32 / places.max(1) as f32
    }

    /// Lower is better.
    fn cost(self) -> i64 {
        i64::from(self.mis_culls) * PIECES_PER_MIS_CULL - i64::from(self.hidden)
    }

    fn improves_on(self, before: Self) -> bool {
        self.mis_culls < before.mis_culls && self.cost() < before.cost()
    }
}

impl CheckReport {
    /// Works out which changes would remove the mis-culls.
    pub fn advice(&self) -> Advice {
        let total = |trial: usize| self.items.iter().fold(CullCounts::default(), |sum, item| sum + item.counts[trial]);
        let current = total(0);
        let curve: Vec<_> = (1..=PADDINGS.len()).map(total).collect();
        let mut items: Vec<_> =
            self.items.iter().enumerate().filter_map(|(item, trials)| trials.advice(item)).collect();
        items.sort_by_key(|advice| std::cmp::Reverse(advice.current.mis_culls));

        let best = self.plan(items.iter().filter_map(|advice| Some((advice.item, advice.best?))));
        let complete = self.plan(items.iter().map(|advice| (advice.item, advice.complete)));
        let complete = complete.filter(|_| best.as_ref().is_none_or(|best| best.counts.mis_culls > 0));
        let paddings = PADDINGS.into_iter().zip(&curve).filter(|(_, counts)| counts.improves_on(current));
        let padded = paddings.min_by_key(|(_, counts)| counts.cost());
        let padded = padded.map(|(padding, &counts)| Plan { padding: Some(padding), items: Vec::new(), counts });
        Advice { plans: [best, padded, complete].into_iter().flatten().collect(), current, curve, items }
    }

    /// None if there is no remedy.
    fn plan(&self, remedies: impl Iterator<Item = (usize, Remedy)>) -> Option<Plan> {
        let mut counts: Vec<_> = self.items.iter().map(|item| item.counts[0]).collect();
        let mut items = Vec::new();
        for (item, remedy) in remedies {
            counts[item] = remedy.counts;
            items.push((item, remedy.change));
        }
        let counts = counts.into_iter().fold(CullCounts::default(), |sum, counts| sum + counts);
        (!items.is_empty()).then_some(Plan { padding: None, items, counts })
    }
}

impl Trials {
    fn advice(&self, item: usize) -> Option<ItemAdvice> {
        let current = Some(self.counts[0]).filter(|counts| counts.mis_culls > 0)?;
        let remedies = self.remedies();
        let cheapest = |is_allowed: &dyn Fn(CullCounts) -> bool| {
            remedies.iter().filter(|each| is_allowed(each.counts)).min_by_key(|each| each.counts.cost()).copied()
        };
        let best = cheapest(&|counts| counts.improves_on(current));
        Some(ItemAdvice { item, current, best, complete: cheapest(&|counts| counts.mis_culls == 0)? })
    }

    /// The smallest change comes first. A padding that was tried stands for the display size that gives the same box.
    fn remedies(&self) -> Vec<Remedy> {
        let (padded, fitted) = self.counts[1..].split_at(PADDINGS.len());
        let fitted = MARGINS.into_iter().map(|margin| self.fitted + margin).zip(fitted);
        let padded = self.unpadded.iter().flat_map(|&size| PADDINGS.map(|padding| size + padding)).zip(padded);
        let fits_model = |size: Vec2| {
            let excess = size - self.fitted;
            excess.min_element() >= -SIZE_TOLERANCE && excess.max_element() <= MAX_EXCESS + SIZE_TOLERANCE
        };
        let mut sizes: Vec<_> = fitted.chain(padded).filter(|&(size, _)| fits_model(size)).collect();
        sizes.sort_by(|(a, _), (b, _)| a.element_sum().total_cmp(&b.element_sum()));
        let sized = sizes.into_iter().map(|(size, &counts)| Remedy { change: ItemChange::Size(size), counts });
        sized.chain([Remedy { change: ItemChange::NeverCull, counts: CullCounts::default() }]).collect()
    }
}

//! Changes to whole masks: taking what Auto found, importing and clearing.

use cullery_core::body::{Mask, Masks, Outfit, Pair};
use cullery_core::geometry::TriangleSet;

use super::{Stamp, Work};

/// What Auto found, without the brushwork.
pub(crate) fn computed_part(masks: &Masks) -> Masks {
    let computed = |mask: &Mask| Mask { painted: TriangleSet::default(), kept: TriangleSet::default(), ..mask.clone() };
    masks.iter().map(computed).collect::<Vec<_>>().into()
}

/// The paint and the keep marks alone.
pub(crate) fn brushwork(masks: &Masks) -> Masks {
    let by_hand =
        |mask: &Mask| Mask { painted: mask.painted.clone(), kept: mask.kept.clone(), ..Mask::empty(mask.pair) };
    masks.iter().map(by_hand).collect::<Vec<_>>().into()
}

impl Work {
    /// Makes `found` the computed part of the masks, and returns the one before.
    pub(crate) fn replace_computed(&mut self, found: &Masks) -> Masks {
        let before = computed_part(&self.masks);
        for mask in before.iter().chain(found.iter()) {
            self.masks.toggle(mask);
        }
        before
    }

    /// Takes what Auto found. A new mask inherits the keep marks that its target has under the other garments.
    pub(crate) fn apply_auto(&mut self, found: &Masks) {
        let inherit = |mask: &Mask| {
            let mut kept = self.kept(mask.pair);
            if let Some(own) = self.masks.get(mask.pair) {
                kept.remove(&own.kept);
            }
            Mask { kept, ..Mask::empty(mask.pair) }
        };
        let inherited: Vec<_> = found.iter().map(inherit).collect();
        self.replace_computed(found);
        for mask in &inherited {
            self.masks.toggle(mask);
        }
        self.built_from = Some(Stamp::of(self));
        self.imported = None;
    }

    /// Makes the masks of `pairs` those in `masks`, and takes the `outfit` in which they apply.
    pub(crate) fn import_masks(&mut self, pairs: &[Pair], masks: &Masks, outfit: &Outfit) {
        if pairs.is_empty() {
            return;
        }
        let before = Stamp::of(self);
        self.outfit = outfit.clone();
        let stamp = Stamp::of(self);
        // The masks that this import leaves alone are no fresher for it.
        let is_stale = |&earlier: &Stamp| earlier != before && self.hides_outside(pairs);
        self.imported = Some(self.imported.or(self.built_from).filter(is_stale).unwrap_or(stamp));
        self.built_from = self.built_from.map(|_| stamp);
        self.replace_masks(pairs, masks);
    }

    pub(crate) fn clear_masks(&mut self, pairs: &[Pair]) {
        if !self.hides_outside(pairs) {
            self.imported = None;
        }
        self.replace_masks(pairs, &Masks::default());
    }

    /// Auto goes on counting as run only if some of what it found is left.
    fn replace_masks(&mut self, pairs: &[Pair], masks: &Masks) {
        let others = self.masks.iter().filter(|mask| !pairs.contains(&mask.pair));
        self.masks = others.chain(masks.iter()).cloned().collect::<Vec<_>>().into();
        if computed_part(&self.masks).iter().next().is_none() {
            self.built_from = None;
        }
    }

    /// Whether any mask outside `pairs` hides anything.
    fn hides_outside(&self, pairs: &[Pair]) -> bool {
        self.masks.iter().any(|mask| !pairs.contains(&mask.pair) && (!mask.auto.is_empty() || !mask.painted.is_empty()))
    }
}

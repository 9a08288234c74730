//! Which triangles flip for each way of changing a mask.

use std::collections::BTreeMap;

use cullery_core::body::{Item, Mask, Masks, Outfit, ProbeSettings};
use cullery_core::geometry::TriangleSet;
use cullery_document::{BodySection, Work};

use super::scope::Scope;
use crate::command::Command;

/// All that the result of Auto depends on. Brushwork and what is worn are not part of it.
#[derive(PartialEq)]
pub struct ProbeInputs(Outfit, ProbeSettings, BTreeMap<String, f32>);

impl ProbeInputs {
    pub fn of(Work { body, morphs }: &Work) -> Self {
        let items = body.outfit.items.iter().map(|&item| Item { worn: true, ..item }).collect();
        Self(Outfit { items, ..body.outfit }, body.probes, morphs.clone())
    }
}

pub fn replace_auto(masks: &Masks, found: &Masks) -> Command {
    let old_and_new = masks.iter().chain(found.iter());
    Command::Flip(
        old_and_new.map(|mask| Mask { auto: mask.auto.clone(), ..Mask::empty(mask.pair) }).collect::<Vec<_>>().into(),
    )
}

pub fn clear(section: &BodySection, scope: Scope) -> Command {
    let pairs = scope.targets(&section.outfit).flat_map(|target| scope.pairs(&section.outfit, target.node));
    Command::Flip(pairs.filter_map(|pair| section.masks.get(pair).cloned()).collect::<Vec<_>>().into())
}

/// The flips that make `mask` hide `triangles`.
pub fn paint(mask: &Mask, triangles: &TriangleSet) -> Mask {
    let (mut painted, mut kept) = (triangles.clone(), triangles.clone());
    painted.remove(&mask.painted);
    kept.retain(&mask.kept);
    Mask { painted, kept, ..Mask::empty(mask.pair) }
}

/// The flips that make `mask` show `triangles`. Those that Auto hid are marked as kept, so that the
/// next Auto leaves them be; erasing elsewhere leaves no mark that could surprise later.
pub fn erase(mask: &Mask, triangles: &TriangleSet) -> Mask {
    let (mut painted, mut kept) = (triangles.clone(), triangles.clone());
    painted.retain(&mask.painted);
    kept.retain(&mask.auto);
    kept.remove(&mask.kept);
    Mask { painted, kept, ..Mask::empty(mask.pair) }
}

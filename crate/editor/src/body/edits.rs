//! The commands for each way of changing masks.

use cullery_core::body::{Mask, Masks, Pair};
use cullery_core::geometry::TriangleSet;
use cullery_document::{BodySection, Stamp};

use crate::command::{Command, computed_part};

/// What is done to some triangles of a mask.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stroke {
    Paint,
    /// Takes paint away, and marks as kept what Auto hides. Erasing elsewhere leaves no mark that could surprise later.
    Erase,
    Keep,
    /// Takes keep marks away.
    Release,
}

/// The flips that make `stroke` on the mask of each pair.
pub fn stroke(
    section: &BodySection,
    stroke: Stroke,
    touched: impl IntoIterator<Item = (Pair, TriangleSet)>,
) -> Command {
    let flips = touched.into_iter().map(|(pair, triangles)| {
        let empty = Mask::empty(pair);
        let mask = section.masks.get(pair).unwrap_or(&empty);
        let mut painted = triangles.clone();
        let mut kept = triangles;
        match stroke {
            Stroke::Paint => painted.remove(&mask.painted),
            Stroke::Erase | Stroke::Keep => painted.retain(&mask.painted),
            Stroke::Release => painted = TriangleSet::default(),
        }
        match stroke {
            Stroke::Paint | Stroke::Release => kept.retain(&mask.kept),
            Stroke::Erase | Stroke::Keep => kept.remove(&mask.kept),
        }
        // Any garment's Auto will do: the next run may give the triangle to another.
        if stroke == Stroke::Erase {
            let mut found = TriangleSet::default();
            section.masks.on(pair.target).for_each(|mask| found.add(&mask.auto));
            kept.retain(&found);
        }
        Mask { painted, kept, ..empty.clone() }
    });
    Command::Flip(flips.collect::<Vec<_>>().into())
}

/// Gives each mask of `found` that is new the keep marks that its target has under the other garments.
pub fn inherit_keep_marks(section: &BodySection, found: &Masks) -> Command {
    let flips = found.iter().map(|mask| {
        let mut kept = section.kept(mask.pair);
        section.masks.get(mask.pair).into_iter().for_each(|own| kept.remove(&own.kept));
        Mask { kept, ..Mask::empty(mask.pair) }
    });
    Command::Flip(flips.collect::<Vec<_>>().into())
}

/// Whether any mask outside `pairs` hides anything.
pub fn hides_outside(section: &BodySection, pairs: &[Pair]) -> bool {
    section.masks.iter().any(|mask| !pairs.contains(&mask.pair) && (!mask.auto.is_empty() || !mask.painted.is_empty()))
}

/// Makes the masks of `pairs` those in `masks`. Auto goes on counting as run on `built_from`, if any of it is left.
pub fn replace(section: &BodySection, pairs: &[Pair], masks: &Masks, built_from: Option<Stamp>) -> Command {
    let (old, others): (Vec<_>, Vec<_>) = section.masks.iter().partition(|mask| pairs.contains(&mask.pair));
    let found = computed_part(&others.into_iter().chain(masks.iter()).cloned().collect::<Vec<_>>().into());
    let brushwork =
        |mask: &Mask| Mask { painted: mask.painted.clone(), kept: mask.kept.clone(), ..Mask::empty(mask.pair) };
    let flips = old.into_iter().chain(masks.iter()).map(brushwork).collect::<Vec<_>>().into();
    let built_from = built_from.filter(|_| found.iter().next().is_some());
    Command::All(vec![Command::Auto { found, built_from }, Command::Flip(flips)])
}

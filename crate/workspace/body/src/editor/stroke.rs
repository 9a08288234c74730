//! What a stroke of the brush does to masks.

use cullery_core::body::{Mask, Pair};
use cullery_core::geometry::TriangleSet;

use super::command::Command;
use crate::document::Work;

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
pub fn stroke_command(work: &Work, stroke: Stroke, touched: impl IntoIterator<Item = (Pair, TriangleSet)>) -> Command {
    let flips = touched.into_iter().map(|(pair, triangles)| {
        let empty = Mask::empty(pair);
        let mask = work.masks.get(pair).unwrap_or(&empty);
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
            for mask in work.masks.on(pair.target) {
                found.add(&mask.auto);
            }
            kept.retain(&found);
        }
        Mask { painted, kept, ..empty.clone() }
    });
    Command::Flip(flips.collect::<Vec<_>>().into())
}

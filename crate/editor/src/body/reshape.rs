//! Changes to a whole mask at once.

use std::collections::BTreeMap;

use cullery_core::body::{Masks, Pair};
use cullery_core::geometry::TriangleSet;
use cullery_core::scene::{NodeId, Surface};
use serde::Deserialize;
use tsify::Tsify;

use super::edits::{self, Stroke};
use super::{Masking, Viewport};
use crate::command::Command;
use crate::history::Edit;
use crate::posing::Pick;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Reshape {
    /// By a ring of triangles, around those that are kept.
    Grow,
    Shrink,
    Invert,
    /// Brushwork, keep marks and what Auto found.
    Clear,
}

impl Masking {
    pub(super) fn reshape(&self, how: Reshape, viewport: &Viewport) -> Edit {
        let section = &viewport.document.work.body;
        let change = |reshaped: fn(&Surface, &TriangleSet, &TriangleSet) -> TriangleSet| {
            let each = self.reach.targets.iter().map(|&target| {
                let (hidden, kept) = self.marks_on(target);
                self.make_hidden(target, reshaped(viewport.rest.surface(target), &hidden, &kept), viewport)
            });
            Command::All(each.collect())
        };
        match how {
            Reshape::Grow => (
                "growing",
                change(|surface, hidden, kept| {
                    surface.adjacency().grown(hidden).iter().filter(|&triangle| !kept.contains(triangle)).collect()
                }),
            ),
            Reshape::Shrink => ("shrinking", change(|surface, hidden, _| surface.adjacency().shrunk(hidden))),
            Reshape::Invert => (
                "inverting",
                change(|surface, hidden, _| {
                    (0..surface.mesh.triangles.len()).filter(|&triangle| !hidden.contains(triangle)).collect()
                }),
            ),
            Reshape::Clear => {
                let pairs = self
                    .reach
                    .targets
                    .iter()
                    .flat_map(|&target| self.reach.covers.iter().map(move |&garment| Pair { garment, target }));
                let pairs: Vec<_> = pairs.collect();
                let clear = edits::replace(section, &pairs, &Masks::default(), section.built_from);
                let imported = section.imported.filter(|_| edits::hides_outside(section, &pairs));
                ("clear", Command::All(vec![clear, Command::Imported(imported)]))
            }
        }
    }

    /// Hides, or brings back, all that is connected to `picks` up to the mask's edge. Keep marks stop the paint.
    pub(super) fn fill(&self, picks: &[Pick], hiding: bool, viewport: &Viewport) -> Command {
        let each = self.reach.targets.iter().map(|&target| {
            let (mut hidden, kept) = self.marks_on(target);
            for pick in picks.iter().filter(|pick| pick.node == target) {
                let is_open = |triangle| hidden.contains(triangle) != hiding && !kept.contains(triangle);
                if is_open(pick.triangle) {
                    let patch = viewport.rest.surface(target).adjacency().flood(pick.triangle, is_open);
                    hidden.toggle(&patch.into_iter().collect());
                }
            }
            self.make_hidden(target, hidden, viewport)
        });
        Command::All(each.collect())
    }

    /// What the masks in scope hide of a mesh, and what they keep.
    fn marks_on(&self, target: NodeId) -> (TriangleSet, TriangleSet) {
        self.marks.get(&target).map(|marks| (marks.in_scope.clone(), marks.kept.clone())).unwrap_or_default()
    }

    /// Paints and erases until the masks in scope hide just `wanted`.
    fn make_hidden(&self, target: NodeId, mut wanted: TriangleSet, viewport: &Viewport) -> Command {
        let section = &viewport.document.work.body;
        let hidden = self.marks_on(target).0;
        let mut unwanted = hidden.clone();
        unwanted.remove(&wanted);
        wanted.remove(&hidden);

        let mut painted = BTreeMap::<Pair, TriangleSet>::new();
        for triangle in wanted.iter() {
            if let Some(garment) = self.owner(viewport.rest.surface(target).centre(triangle), viewport.rest) {
                painted.entry(Pair { garment, target }).or_default().insert(triangle);
            }
        }
        let erased = self.reach.paintable.iter().map(|&garment| (Pair { garment, target }, unwanted.clone()));
        Command::All(vec![
            edits::stroke(section, Stroke::Paint, painted),
            edits::stroke(section, Stroke::Erase, erased),
        ])
    }
}

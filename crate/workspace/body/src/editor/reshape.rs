//! Changes to a whole mask at once.

use std::collections::BTreeMap;

use cullery_core::body::Pair;
use cullery_core::geometry::TriangleSet;
use cullery_core::scene::{NodeId, PickMesh};
use cullery_editor::posing::Pick;
use serde::Deserialize;
use tsify::Tsify;

use super::command::{Command, Edit};
use super::stroke::{Stroke, stroke_command};
use super::{Masking, Viewport};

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
        let work = &viewport.document.work;
        let change = |reshaped: fn(&PickMesh, &TriangleSet, &TriangleSet) -> TriangleSet| {
            let each = self.resolved.targets.iter().map(|&target| {
                let (hidden, kept) = self.marks_on(target);
                self.make_hidden(target, reshaped(viewport.rest.surface(target), &hidden, &kept), viewport)
            });
            Command::All(each.collect())
        };
        match how {
            Reshape::Grow => (
                "growing",
                change(|surface, hidden, kept| {
                    surface.adjacency().dilate(hidden).iter().filter(|&triangle| !kept.contains(triangle)).collect()
                }),
            ),
            Reshape::Shrink => ("shrinking", change(|surface, hidden, _| surface.adjacency().erode(hidden))),
            Reshape::Invert => (
                "inverting",
                change(|surface, hidden, _| {
                    (0..surface.mesh.triangles.len()).filter(|&triangle| !hidden.contains(triangle)).collect()
                }),
            ),
            Reshape::Clear => {
                let pairs = self
                    .resolved
                    .targets
                    .iter()
                    .flat_map(|&target| self.resolved.covers.iter().map(move |&garment| Pair { garment, target }));
                let pairs: Vec<_> = pairs.collect();
                ("clear", Command::All(Command::from_mask_change(work, |work| work.clear_masks(&pairs))))
            }
        }
    }

    /// Hides, or brings back, all that is connected to `picks` up to the mask's edge. Keep marks stop the paint.
    pub(super) fn fill(&self, picks: &[Pick], hiding: bool, viewport: &Viewport) -> Command {
        let each = self.resolved.targets.iter().map(|&target| {
            let (mut hidden, kept) = self.marks_on(target);
            for pick in picks.iter().filter(|pick| pick.node == target) {
                let is_open = |triangle| hidden.contains(triangle) != hiding && !kept.contains(triangle);
                if is_open(pick.triangle) {
                    let patch = viewport.rest.surface(target).adjacency().flood_fill(pick.triangle, is_open);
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
        let work = &viewport.document.work;
        let hidden = self.marks_on(target).0;
        let mut unwanted = hidden.clone();
        unwanted.remove(&wanted);
        wanted.remove(&hidden);

        let mut painted = BTreeMap::<Pair, TriangleSet>::new();
        for triangle in wanted.iter() {
            if let Some(garment) = self.owner(viewport.rest.surface(target).centroid(triangle), viewport.rest) {
                painted.entry(Pair { garment, target }).or_default().insert(triangle);
            }
        }
        let erased = self.resolved.paintable.iter().map(|&garment| (Pair { garment, target }, unwanted.clone()));
        Command::All(vec![stroke_command(work, Stroke::Paint, painted), stroke_command(work, Stroke::Erase, erased)])
    }
}

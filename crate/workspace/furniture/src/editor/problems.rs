//! The problems, with their fixes.

use cullery_core::furniture::{EYE_HEIGHT, ItemChange};
use cullery_core::problem::Problem;
use cullery_editor::{EditorCamera, MAX_LISTED};
use glam::Vec3;

use super::{Context, Furniture};
use crate::document::{BuildProblem, tidy};

/// A problem, with where to look at it and how to fix it.
pub struct ListedProblem {
    pub problem: Problem,
    pub view: Option<ProblemView>,
    pub fix: Option<Fix>,
}

/// What shows a problem: a piece or a listed mis-cull, by its index.
#[derive(Clone, Copy)]
pub enum ProblemView {
    Piece(usize),
    MisCull(usize),
}

/// A change to an item. It names the item by its id, so that it outlasts a change of files.
pub struct Fix(pub String, pub ItemChange);

impl Fix {
    pub fn label(&self) -> String {
        match self.1 {
            ItemChange::Size(size) => format!("Set its size to {} × {}", tidy(size.x), tidy(size.y)),
            ItemChange::NeverCull => "Never cull it".into(),
        }
    }
}

impl Furniture {
    pub(super) fn find_static_problems(&self) -> Vec<ListedProblem> {
        let listed = |BuildProblem { problem, piece, fix }| ListedProblem {
            problem,
            view: piece.map(ProblemView::Piece),
            fix: fix.map(|(item, size)| Fix(self.item_id(item), ItemChange::Size(size))),
        };
        self.resolved.find_problems(&self.assets, &self.work).into_iter().map(listed).collect()
    }

    pub(super) fn problems(&self, context: &Context) -> impl Iterator<Item = &ListedProblem> {
        self.check_problems(context).iter().chain(&self.static_problems).take(MAX_LISTED)
    }

    pub(super) fn unlisted(&self, context: &Context) -> usize {
        (self.check_problems(context).len() + self.static_problems.len()).saturating_sub(MAX_LISTED)
    }

    /// Selects and frames the piece of a problem. A mis-cull is shown from where most of the piece is in sight.
    pub(super) fn show(&mut self, view: ProblemView, camera: &mut EditorCamera) -> Option<()> {
        let (index, eye) = match view {
            ProblemView::Piece(index) => (index, None),
            ProblemView::MisCull(finding) => self.mis_cull(finding).map(|(index, eye)| (index, Some(eye)))?,
        };
        self.players[self.active_player].world = self.work.pieces[index].world.to_string();
        self.select(Some(index), false);
        match eye {
            Some(eye) => self.put_player(eye - Vec3::Y * EYE_HEIGHT, self.bounds_of(index).centre() - eye),
            None => self.walking = false,
        }
        self.reveal(index);
        self.tick();
        self.frame_selection(camera, eye);
        Some(())
    }

    pub(super) fn item_id(&self, item: usize) -> String {
        self.assets.catalogue.items[item].id.clone()
    }
}

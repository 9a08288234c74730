//! The problems, with their remedies.

use cullery_core::furniture::EYE_HEIGHT;
use cullery_core::problem::Problem;
use cullery_document::furniture::{BuildProblem, Cullable, FurnitureSection, tidy};
use glam::{Vec2, Vec3};

use super::Furniture;
use crate::camera::EditorCamera;
use crate::state::MAX_LISTED;
use crate::workspace::Context;

/// A problem, with where to look and what to do.
pub struct Issue {
    pub problem: Problem,
    pub sight: Option<ProblemView>,
    pub remedy: Option<Remedy>,
}

#[derive(Clone, Copy)]
pub enum ProblemView {
    Piece(usize),
    MisCull(usize),
}

/// Items are named by their ids, so that it outlasts a change of files.
pub enum Remedy {
    Size(String, Vec2),
    Settings { padding: Option<[f32; 2]>, exempt: Vec<String> },
}

impl Remedy {
    pub fn label(&self) -> String {
        match self {
            Self::Size(_, size) => format!("Set its size to {} × {}", tidy(size.x), tidy(size.y)),
            Self::Settings { .. } => "Never cull it".into(),
        }
    }

    pub fn apply(&self, FurnitureSection { settings, items, .. }: &mut FurnitureSection) {
        match self {
            Self::Size(item, size) => {
                let own = items.entry(item.clone()).or_default();
                own.display_width = Some(size.x);
                own.display_height = Some(size.y);
            }
            Self::Settings { padding, exempt } => {
                padding.inspect(|&by| [settings.padding_width, settings.padding_height] = by);
                exempt.iter().for_each(|item| items.entry(item.clone()).or_default().cullable = Some(Cullable::False));
            }
        }
    }
}

impl Furniture {
    pub(super) fn find_concerns(&self) -> Vec<Issue> {
        let issue = |BuildProblem { problem, piece, fix }| Issue {
            problem,
            sight: piece.map(ProblemView::Piece),
            remedy: fix.map(|(item, size)| Remedy::Size(self.id_of(item), size)),
        };
        self.furnishing.concerns(&self.venue, &self.section).into_iter().map(issue).collect()
    }

    pub(super) fn issues(&self, context: &Context) -> impl Iterator<Item = &Issue> {
        self.found_issues(context).iter().chain(&self.concerns).take(MAX_LISTED)
    }

    pub(super) fn unlisted(&self, context: &Context) -> usize {
        (self.found_issues(context).len() + self.concerns.len()).saturating_sub(MAX_LISTED)
    }

    /// A mis-cull is shown from where most of the piece is in sight.
    pub(super) fn show(&mut self, sight: ProblemView, camera: &mut EditorCamera) -> Option<()> {
        let (place, eye) = match sight {
            ProblemView::Piece(place) => (place, None),
            ProblemView::MisCull(finding) => self.mis_cull(finding).map(|(place, eye)| (place, Some(eye)))?,
        };
        self.visitors[self.active].world = self.section.pieces[place].world.to_string();
        self.select(Some(place), false);
        match eye {
            Some(eye) => self.put_player(eye - Vec3::Y * EYE_HEIGHT, self.bounds_of(place).centre() - eye),
            None => self.walking = false,
        }
        self.reveal(place);
        self.tick();
        self.frame_selection(camera, eye);
        Some(())
    }

    pub(super) fn id_of(&self, item: usize) -> String {
        self.venue.catalogue.items[item].id.clone()
    }
}

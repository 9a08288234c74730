use cullery_core::geometry::Aabb;
use cullery_document::{DocumentOf, Invalid, Workspace};
use glam::UVec2;

use crate::Replace;
use crate::camera::EditorCamera;
use crate::history::{Edit, History};
use crate::workspace::WorkspaceEditor;

/// What a workspace's editor is given: the document with its history, and the view on it.
pub struct Context<W: WorkspaceEditor> {
    pub document: DocumentOf<W>,
    pub history: History<W::Command>,
    pub camera: EditorCamera,
    /// The size of the viewport in the pixels that are drawn.
    pub pixels: UVec2,
    /// In seconds, as of the last call about a job.
    pub now: f64,
}

impl<W: WorkspaceEditor> Context<W> {
    pub fn new(document: DocumentOf<W>) -> Self {
        let camera = EditorCamera::new(Aabb::EMPTY, false);
        Self { document, history: History::default(), camera, pixels: UVec2::ONE, now: 0.0 }
    }

    /// Applies an edit as a part of the gesture that is under way.
    pub fn edit(&mut self, edit: Edit<W::Command>) -> Result<(), Invalid> {
        self.history.apply(&mut self.document, edit, W::validate)
    }

    /// Applies an edit as an undo step of its own, even in the middle of a gesture.
    pub fn whole_edit(&mut self, edit: Edit<W::Command>) -> Result<(), Invalid> {
        self.history.end_gesture();
        self.edit(edit)?;
        self.history.end_gesture();
        Ok(())
    }

    pub fn pixel_ratio(&self) -> f32 {
        self.pixels.y as f32 / self.camera.viewport.y
    }
}

impl<W: WorkspaceEditor<Command = Replace<<W as Workspace>::Assets, <W as Workspace>::Work>>> Context<W> {
    /// Replaces the work, as a part of the gesture that is under way.
    pub fn edit_work(&mut self, label: &'static str, work: W::Work) -> Result<(), Invalid> {
        self.edit((label, Replace::work(work)))
    }
}

//! Takes generated rooms, and shows what they gain.

use cullery_core::geometry::Aabb;
use cullery_document::Invalid;
use cullery_editor::{EditorCamera, Replace};
use glam::Vec3;
use serde::Serialize;
use tsify::Tsify;

use super::{Context, Rooms};
use crate::document::Work;
use crate::jobs::{Generation, GenerationReport};

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct GenerationState {
    pub report: GenerationReport,
    /// Whether the work has changed since.
    pub stale: bool,
}

impl Rooms {
    pub(super) fn take_generation(
        &mut self,
        work: Work,
        generation: Generation,
        context: &mut Context,
    ) -> Result<(), Invalid> {
        if work != self.work {
            context.whole_edit(("generating rooms", Replace::work(work.clone())))?;
            self.selection.clear();
        }
        self.generation = Some((work, generation));
        Ok(())
    }

    /// None once the generated rooms have been undone.
    pub(super) fn generation_state(&self) -> Option<GenerationState> {
        let (work, generation) = self.generation.as_ref()?;
        let is_undone = self.work.layout.next_id() < work.layout.next_id();
        (!is_undone).then(|| GenerationState { report: generation.report.clone(), stale: *work != self.work })
    }

    /// Whether an object was taken for a door when rooms were last generated.
    pub(super) fn was_taken_for_door(&self, object: usize) -> Option<bool> {
        self.generation.as_ref().map(|(_, generation)| generation.doors.binary_search(&object).is_ok())
    }

    pub(super) fn show_worst_view(&mut self, camera: &mut EditorCamera) {
        if let Some(worst) = self.generation.as_ref().map(|(_, generation)| &generation.report.worst) {
            self.show(Aabb::around([Vec3::from(worst.target)]), Some(worst.eye.into()), camera);
        }
    }
}

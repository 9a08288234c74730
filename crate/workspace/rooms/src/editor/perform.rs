//! Carries out the workspace's own actions.

use cullery_core::rooms::Subject;
use cullery_core::settings::Settings;
use cullery_document::Invalid;

use super::{Context, Rooms, RoomsAction};

impl Rooms {
    pub(super) fn perform(&mut self, action: RoomsAction, context: &mut Context) -> Result<(), Invalid> {
        match action {
            RoomsAction::SetFrozen { frozen } => self.frozen = frozen,
            RoomsAction::SetCulling { culling } => self.culling = culling,
            RoomsAction::SetCollision { collision: true } | RoomsAction::Drop if !self.original.has_surfaces => {
                return Err(Invalid::Refused("This file holds no meshes, so there is no floor."));
            }
            RoomsAction::SetCollision { collision } => self.player.collides = collision,
            RoomsAction::SetThirdPerson { third_person } => self.player.third_person = third_person,
            RoomsAction::Drop => self.drop_object()?,
            RoomsAction::ClearDrops => self.clear_drops(),
            RoomsAction::Console { line } => self.run_console(&line, context),
            RoomsAction::GoTo { room } => {
                if !self.level.find_room(room).is_some_and(|room| self.go_to(room)) {
                    return Err(Invalid::Refused("That room has no place for the player to stand."));
                }
            }
            RoomsAction::SetTool { tool } => self.tool = tool,
            RoomsAction::SetDisplay { settings } => self.display = settings.checked()?,
            RoomsAction::SetSnapping { settings } => self.snapping = settings.checked()?,
            RoomsAction::Select { subject, add } => {
                self.select(Some(subject), add);
                self.reveal(self.bounds_of(subject));
            }
            RoomsAction::SelectMatching { search } => {
                self.selection.retain(|subject| matches!(subject, Subject::Room(_)));
                self.selection.extend(self.matching(&search).map(Subject::Object).collect::<Vec<_>>());
            }
            RoomsAction::ShowProblem { problem } => self.show_problem(problem, &mut context.camera),
            RoomsAction::ShowFinding { finding } => self.show_finding(finding, &mut context.camera),
            RoomsAction::ShowWorstView => self.show_worst_view(&mut context.camera),
            RoomsAction::Edit { edit } => self.edit(edit, context)?,
        }
        Ok(())
    }
}

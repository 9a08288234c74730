//! What each of the workspace's own actions does.

use cullery_core::settings::Settings;
use cullery_document::{Invalid, is_in_range, require};
use cullery_editor::Replace;
use cullery_formats::builds::parse_block_kind;
use glam::Vec3;

use super::pointing::PointerState;
use super::problems::ProblemView;
use super::{Context, Furniture, FurnitureAction};
use crate::document::Work;

impl Furniture {
    fn hold_block(&mut self, state: &str) -> Result<(), Invalid> {
        let kind = parse_block_kind(&state.trim().replace(' ', "_"));
        if !kind.is_known && !self.unknown_blocks.iter().any(|name| name == kind.name()) {
            return Err(Invalid::Refused("There is no such block. Write its id, as glass or oak_slab[type=top]."));
        }
        self.held_block = kind.state;
        Ok(())
    }

    fn set_recording(&mut self, recording: bool, context: &mut Context) -> Result<(), Invalid> {
        if recording {
            self.walking = true;
        }
        match std::mem::replace(&mut self.recording, recording.then(Vec::new)) {
            Some(walk) if walk.len() < 2 => {
                Err(Invalid::Refused("The player did not move, so there is no walk to keep."))
            }
            Some(walk) => context.whole_edit(("recording a walk", Replace::work(Work { walk, ..self.work.clone() }))),
            None => Ok(()),
        }
    }

    pub(super) fn perform(&mut self, action: FurnitureAction, context: &mut Context) -> Result<(), Invalid> {
        match action {
            FurnitureAction::SetWalking { walking } => {
                self.walking = walking;
                self.pointer_state = PointerState::default();
            }
            FurnitureAction::SetFlying { flying } => self.players[self.active_player].controller.collides = !flying,
            FurnitureAction::SetSlice { slice } => self.voxels.set_slice(slice),
            FurnitureAction::SliceAtPlayer => self.slice_over(self.player().foot()),
            FurnitureAction::SetPaused { paused } => self.clock.paused = paused,
            FurnitureAction::Step => {
                self.clock.paused = true;
                self.tick();
            }
            FurnitureAction::SetRecording { recording } => self.set_recording(recording, context)?,
            FurnitureAction::AddPlayer => self.add_player()?,
            FurnitureAction::RemovePlayer => self.remove_player(),
            FurnitureAction::SetPlayer { player } => {
                self.active_player = player.min(self.players.len() - 1);
                self.follow_player();
            }
            FurnitureAction::SetWorld { world } => self.players[self.active_player].world = world,
            FurnitureAction::Teleport { to } => {
                require(is_in_range(to.into()), "A player must stay within 100,000 blocks.")?;
                self.put_player(to.into(), Vec3::ZERO);
            }
            FurnitureAction::SetTool { tool } => self.tool = tool,
            FurnitureAction::HoldItem { item } => {
                self.select(None, false);
                self.hold_item(item);
            }
            FurnitureAction::HoldBlock { state } => self.hold_block(&state)?,
            FurnitureAction::SetOverlays { settings } => self.overlays = settings,
            FurnitureAction::SetClient { settings } => self.client = settings.checked()?,
            FurnitureAction::SetCheckSettings { settings } => self.check_settings = settings.checked()?,
            FurnitureAction::SetScatter { settings } => self.scatter = settings.checked()?,
            FurnitureAction::Select { piece, add } => {
                self.select(self.index_of(&piece), add);
                if let Some(primary) = self.primary() {
                    self.reveal(primary);
                }
            }
            FurnitureAction::SelectSameItem => self.select_same_item(),
            FurnitureAction::ShowProblem { problem } => {
                let view = self.problems(context).nth(problem).and_then(|listed| listed.view);
                if let Some(view) = view {
                    self.show(view, &mut context.camera);
                }
            }
            FurnitureAction::ShowMisCull { finding } => {
                self.show(ProblemView::MisCull(finding), &mut context.camera)
                    .ok_or(Invalid::Refused("That piece is gone."))?;
            }
            FurnitureAction::Edit { edit } => self.edit(edit, context)?,
        }
        Ok(())
    }
}

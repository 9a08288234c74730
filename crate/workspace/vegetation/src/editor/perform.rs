//! The workspace's own actions.

use cullery_core::settings::Settings;
use cullery_document::Invalid;
use glam::{Vec2, Vec3Swizzles};

use super::{Context, Overlay, Rendering, Topic, Vegetation, VegetationAction};

impl Vegetation {
    pub(super) fn perform(&mut self, action: VegetationAction, context: &mut Context) -> Result<(), Invalid> {
        match action {
            VegetationAction::SetTool { tool } => self.set_tool(tool),
            VegetationAction::SetBrush { settings } => self.brush = settings.checked()?,
            VegetationAction::SetChannel { channel } => {
                self.channel = channel;
                self.is_cover_current = false;
            }
            VegetationAction::SetOverlay { overlay } => {
                self.overlay = overlay;
                self.is_cover_current = false;
            }
            VegetationAction::SetVerdicts { shown } => {
                self.shows_verdicts = shown;
                self.changes += 1;
            }
            VegetationAction::SetPlantsShown { shown } => self.show_plants(shown),
            VegetationAction::SetFrozen { frozen } => context.camera.set_frozen(&mut self.frozen, frozen),
            VegetationAction::Select { topic } => {
                self.topic = topic;
                if self.overlay == Overlay::Suitability {
                    self.is_cover_current = false;
                }
                self.keep_selection();
            }
            VegetationAction::Ask { at } => {
                self.asked_at = at.map(Vec2::from).filter(|&at| self.terrain().area.contains(at))
            }
            VegetationAction::GoClose => self.go_close(&mut context.camera),
            VegetationAction::SetWalking { walking } => self.set_walking(walking, &mut context.camera),
            VegetationAction::AddNpc => {
                self.animation.walkers.add_npc(self.asked_at.unwrap_or(context.camera.target().xz()))?
            }
            VegetationAction::RemoveNpcs => self.animation.walkers.npcs.clear(),
            VegetationAction::Step => self.animation.step(),
            VegetationAction::SetRendering { rendering } => self.render.set_rendering(rendering),
            VegetationAction::SetShading { shading } => self.render.set_shading(shading),
            VegetationAction::SetRenderSettings { settings } => self.render.set_settings(settings.checked()?),
            VegetationAction::Edit { edit } => self.edit(edit, context)?,
        }
        Ok(())
    }

    /// Selects the terrain if the selected species is gone.
    pub(super) fn keep_selection(&mut self) {
        if self.selected().is_some_and(|index| index >= self.work.biome.species.len()) {
            self.topic = Topic::Terrain;
        }
    }

    pub(super) fn set_playing(&mut self, playing: bool) {
        self.animation.playing = playing;
        if playing {
            self.render.set_rendering(Rendering::Raster);
        }
    }

    pub(super) fn show_plants(&mut self, shown: bool) {
        if self.shows_plants != shown {
            self.shows_plants = shown;
            self.is_cover_current = false;
        }
    }
}

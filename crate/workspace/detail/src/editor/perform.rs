//! Carries out the workspace's own actions.

use cullery_core::settings::Settings;
use cullery_document::Invalid;

use super::{Context, Detail, DetailAction, DetailTarget, DetailTopic};
use crate::document::Deployment;

impl Detail {
    /// Shows a topic in the inspector, or the player if that topic does not exist.
    pub(super) fn open_topic(&mut self, topic: DetailTopic) {
        let Deployment { districts, forces, .. } = &self.work.deployment;
        let exists = match &topic {
            DetailTopic::Area { index } => *index < districts.len(),
            DetailTopic::Force { index } => *index < forces.len(),
            DetailTopic::Model { name } => self.scene.model_index(name).is_some(),
            _ => true,
        };
        self.topic = if exists { topic } else { DetailTopic::Player };
    }

    pub(super) fn perform(&mut self, action: DetailAction, context: &mut Context) -> Result<(), Invalid> {
        match action {
            DetailAction::SetTool { tool } => {
                self.tool = tool;
                self.set_comparing(false, context);
            }
            DetailAction::SetSystems { systems } => {
                self.systems = systems;
                if let Some(backdrop) = &mut self.backdrop {
                    backdrop.show_plants(systems.vegetation);
                }
            }
            DetailAction::SetColours { shown } => self.shows_colours = shown,
            DetailAction::SetMarks { shown } => self.shows_marks = shown,
            DetailAction::SetFrozen { frozen } => {
                self.set_comparing(false, context);
                context.camera.set_frozen(&mut self.frozen, frozen);
                self.shows_marks = frozen;
            }
            DetailAction::SetComparing { comparing } => self.set_comparing(comparing, context),
            DetailAction::SetComparedItem { item } => self.set_compared_item(item, context),
            DetailAction::SetPlayer { player } => {
                self.set_comparing(false, context);
                self.set_player(player, context);
            }
            DetailAction::SetViewpoint { distance, height } => self.set_viewpoint(distance, height, context),
            DetailAction::SetLoad { settings, simulated } => {
                self.load.settings = settings.checked()?;
                self.load.is_simulated = simulated;
            }
            DetailAction::Open { topic } => {
                let keeps_selection = match (&topic, self.selected) {
                    (DetailTopic::Player | DetailTopic::Policy, _) => true,
                    (DetailTopic::Model { name }, Some(DetailTarget::Actor(actor))) => {
                        self.scene.name_of(self.world.actors[actor].prototype) == name
                    }
                    _ => false,
                };
                if self.gallery.is_some() || !keeps_selection {
                    self.selected = None;
                }
                self.open_topic(topic);
                self.update_gallery(context);
            }
            DetailAction::Select { target } => {
                self.select(Some(target));
                self.update_gallery(context);
            }
            DetailAction::SetPoints { points } => {
                if let Some(DetailTarget::Actor(actor)) = self.selected.filter(|_| points.is_finite()) {
                    self.hit(actor, self.siege.health[actor].points() - points);
                }
            }
            DetailAction::SetHitPoints { hit_points } => {
                if hit_points
                    .iter()
                    .any(|&(actor, points)| actor >= self.world.actors.len() || !(0.0..=100.0).contains(&points))
                {
                    return Err(Invalid::Refused("Hit points are from 0 to 100, of objects that are there."));
                }
                self.repair_all();
                for (actor, points) in hit_points {
                    self.hit(actor, 100.0 - points);
                }
            }
            DetailAction::RepairAll => self.repair_all(),
            DetailAction::ShowProblem { problem } => {
                if let Some(name) = self.problems.get(problem).and_then(|problem| problem.subjects.first()) {
                    self.selected = None;
                    self.open_topic(DetailTopic::Model { name: name.clone() });
                    self.set_comparing(self.topic != DetailTopic::Player, context);
                    self.update_gallery(context);
                }
            }
            DetailAction::Edit { edit } => self.edit(edit, context)?,
        }
        Ok(())
    }
}

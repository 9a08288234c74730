//! Changes to the policy, the models and the deployment.

use cullery_core::detail::{Conflict, Rank};
use cullery_document::Invalid;
use cullery_formats::names::unique;
use glam::{Vec2, Vec3Swizzles};

use super::{Context, Detail, DetailEdit, DetailTool, DetailTopic};
use crate::document::{District, Force, Side, Viewer, Work};

impl Detail {
    pub(super) fn edit(&mut self, edit: DetailEdit, context: &mut Context) -> Result<(), Invalid> {
        let mut work = self.work.clone();
        let camera = self.culling_camera(context);
        let Work { rules, replaces_lods, deployment, .. } = &mut work;
        let at = round_to_decimetre(camera.target().xz());
        let mut opened = None;
        let label = match edit {
            DetailEdit::Player { player } => {
                let name = player.name.trim().to_owned();
                // A link or an embed picks its player by name.
                let is_taken = deployment.players.iter().any(|other| other.name == name);
                if name != self.viewer().name.trim() && (is_taken || name.is_empty()) {
                    return Err(Invalid::Refused("A player needs a name that no other has."));
                }
                deployment.players[self.player] = Viewer { name, ..player };
                "changing a player"
            }
            DetailEdit::Preset { quality } => {
                deployment.players[self.player].client = self.viewer().client.at(quality);
                "choosing a preset"
            }
            DetailEdit::AddPlayer => {
                let name = unique("Player", &deployment.players, |each| &each.name);
                deployment.players.push(Viewer::new(&name, camera.eye(), camera.target()));
                opened = Some(DetailTopic::Player);
                "adding a player"
            }
            DetailEdit::KeepView => {
                let player = &mut deployment.players[self.player];
                player.eye = camera.eye();
                player.target = camera.target();
                "keeping the view"
            }
            DetailEdit::Area { index, area } => {
                if let Some(own) = deployment.districts.get_mut(index) {
                    *own = area;
                }
                "changing an area"
            }
            DetailEdit::AddArea => {
                let name = unique("Area", &deployment.districts, |each| &each.name);
                opened = Some(DetailTopic::Area { index: deployment.districts.len() });
                let radius = (deployment.settings.unit_height * 8.0).ceil();
                deployment.districts.push(District { name, at, radius, conflict: Conflict::Peace });
                "adding an area"
            }
            DetailEdit::Force { index, force } => {
                if let Some(own) = deployment.forces.get_mut(index) {
                    *own = force;
                }
                "changing a force"
            }
            DetailEdit::AddForce { rank } => {
                let name =
                    unique(["Individual", "Party", "Army"][rank as usize], &deployment.forces, |each| &each.name);
                let side = if rank == Rank::Individual { Side::Players } else { Side::Monsters };
                let model =
                    deployment.forces.iter().rfind(|other| other.side == side).and_then(|other| other.model.clone());
                opened = Some(DetailTopic::Force { index: deployment.forces.len() });
                deployment.forces.push(Force { model, ..Force::new(&name, rank, side, at) });
                "adding a force"
            }
            DetailEdit::Remove => {
                match self.topic {
                    DetailTopic::Player => _ = deployment.players.remove(self.player),
                    DetailTopic::Area { index } => _ = deployment.districts.remove(index),
                    DetailTopic::Force { index } => _ = deployment.forces.remove(index),
                    _ => {}
                }
                "removing"
            }
            DetailEdit::Attack { attacking } => {
                if attacking && deployment.forces.iter().all(|force| force.side != Side::Monsters) {
                    deployment.add_besiegers(&self.scene);
                }
                for force in deployment.forces.iter_mut().filter(|force| force.side == Side::Monsters) {
                    force.attacking = attacking;
                }
                if attacking { "staging the siege" } else { "lifting the siege" }
            }
            DetailEdit::Policy { policy } => {
                rules.policy = *policy;
                "changing the policy"
            }
            DetailEdit::Damage { settings } => {
                rules.damage = settings;
                "changing the damage thresholds"
            }
            DetailEdit::Chain { settings } => {
                rules.chain = settings;
                "changing the LODs"
            }
            DetailEdit::ReplaceLods { replaces } => {
                *replaces_lods = replaces;
                if replaces { "replacing the file's LODs" } else { "keeping the file's LODs" }
            }
            DetailEdit::Stage { settings } => {
                deployment.settings = settings;
                "changing the staging"
            }
            DetailEdit::Assign { assignment } => {
                rules.assign(assignment, &self.scene);
                "changing a model"
            }
        };
        let last_player = deployment.players.len().saturating_sub(1);
        context.edit_work(label, work)?;
        match opened {
            Some(DetailTopic::Player) => {
                self.topic = DetailTopic::Player;
                self.player = last_player;
            }
            Some(topic) => {
                self.topic = topic;
                self.tool = DetailTool::Place;
            }
            None => {}
        }
        Ok(())
    }

    /// Moves the area or the force that is open, or else the dead area.
    pub(super) fn move_to(&mut self, at: Vec2, context: &mut Context) -> Result<(), Invalid> {
        let mut work = self.work.clone();
        let position = match self.topic {
            DetailTopic::Area { index } => &mut work.deployment.districts[index].at,
            DetailTopic::Force { index } => &mut work.deployment.forces[index].at,
            _ => &mut work.deployment.dead_area,
        };
        *position = round_to_decimetre(at);
        context.edit_work("placing", work)
    }
}

fn round_to_decimetre(at: Vec2) -> Vec2 {
    (at * 10.0).round() / 10.0
}

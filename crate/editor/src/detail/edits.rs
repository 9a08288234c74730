//! Changes to the policy, the models and the deployment.

use cullery_core::detail::{Conflict, Rank};
use cullery_document::detail::{DetailSection, District, Force, Side, Viewer};
use cullery_document::{Invalid, unique};
use glam::{Vec2, Vec3Swizzles};

use super::{Detail, DetailEdit, DetailTool, DetailTopic};
use crate::command::Command;
use crate::workspace::Context;

impl Detail {
    pub(super) fn edit(&mut self, edit: DetailEdit, context: &mut Context) -> Result<(), Invalid> {
        let mut section = self.section.clone();
        let camera = self.judge_camera(context);
        let DetailSection { rules, deployment, .. } = &mut section;
        let at = tidy(camera.target().xz());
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
            DetailEdit::Area { place, area } => {
                deployment.districts.get_mut(place).into_iter().for_each(|own| *own = area.clone());
                "changing an area"
            }
            DetailEdit::AddArea => {
                let name = unique("Area", &deployment.districts, |each| &each.name);
                opened = Some(DetailTopic::Area { place: deployment.districts.len() });
                let radius = (deployment.settings.unit_height * 8.0).ceil();
                deployment.districts.push(District { name, at, radius, conflict: Conflict::Peace });
                "adding an area"
            }
            DetailEdit::Force { place, force } => {
                deployment.forces.get_mut(place).into_iter().for_each(|own| *own = force.clone());
                "changing a force"
            }
            DetailEdit::AddForce { rank } => {
                let name =
                    unique(["Individual", "Party", "Army"][rank as usize], &deployment.forces, |each| &each.name);
                let side = if rank == Rank::Individual { Side::Players } else { Side::Monsters };
                let model =
                    deployment.forces.iter().rfind(|other| other.side == side).and_then(|other| other.model.clone());
                opened = Some(DetailTopic::Force { place: deployment.forces.len() });
                deployment.forces.push(Force { model, ..Force::new(&name, rank, side, at) });
                "adding a force"
            }
            DetailEdit::Remove => {
                match self.topic {
                    DetailTopic::Player => _ = deployment.players.remove(self.player),
                    DetailTopic::Area { place } => _ = deployment.districts.remove(place),
                    DetailTopic::Force { place } => _ = deployment.forces.remove(place),
                    _ => {}
                }
                "removing"
            }
            DetailEdit::Attack { attacking } => {
                let mut monsters = deployment.forces.iter_mut().filter(|force| force.side == Side::Monsters).peekable();
                monsters.peek().ok_or(Invalid::Refused("There are no monsters to attack with. Add an army."))?;
                monsters.for_each(|force| force.attacking = attacking);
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
                "changing the levels"
            }
            DetailEdit::Stage { settings } => {
                deployment.settings = settings;
                "changing the staging"
            }
            DetailEdit::Assign { assignment } => {
                rules.assign(assignment, &self.settlement);
                "changing a model"
            }
        };
        let last_player = deployment.players.len().saturating_sub(1);
        context.edit((label, Command::Detail(Box::new(section))))?;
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

    /// The area or the force that is open, or else the dead area.
    pub(super) fn put_at(&mut self, at: Vec2, context: &mut Context) -> Result<(), Invalid> {
        let mut section = self.section.clone();
        *match self.topic {
            DetailTopic::Area { place } => &mut section.deployment.districts[place].at,
            DetailTopic::Force { place } => &mut section.deployment.forces[place].at,
            _ => &mut section.deployment.dead_area,
        } = tidy(at);
        context.edit(("placing", Command::Detail(Box::new(section))))
    }
}

fn tidy(at: Vec2) -> Vec2 {
    (at * 10.0).round() / 10.0
}

//! What the Detail workspace's panels show.

use std::collections::BTreeMap;

use cullery_core::detail::{
    Condition, Conflict, DamageSettings, DetailRole, LoadSettings, LodState, Policy, Quality, Steps,
};
use cullery_document::detail::{Assignment, Basis, ChainSettings, District, Force, Side, StageSettings, Viewer};
use serde::Serialize;
use tsify::Tsify;

use super::gallery::GalleryState;
use super::verdicts::{Cost, Ruling};
use super::{Detail, DetailTool, DetailTopic, DetailWhy, Mark, System, Systems};
use crate::workspace::Context;

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct DetailState {
    pub tool: DetailTool,
    pub topic: DetailTopic,
    pub systems: Systems,
    pub colours: bool,
    pub marks: bool,
    pub frozen: bool,
    pub gallery: Option<GalleryState>,

    pub players: Vec<Viewer>,
    pub player: usize,
    /// The preset that the player's options amount to.
    pub quality: Option<Quality>,
    /// The camera's distance along the ground, and its height.
    pub vantage: [f32; 2],
    /// How far the settlement reaches from its middle.
    pub reach: f32,
    /// What everything around the player starts from.
    pub steps: Steps,
    pub load: LoadSettings,
    pub simulated: bool,
    /// Each with the fighting that there is in it, and its crowd.
    pub areas: Vec<(District, Conflict, u32)>,
    pub forces: Vec<Force>,
    pub besieged: bool,
    pub stage: StageSettings,

    pub policy: Policy,
    pub default_policy: Policy,
    pub damage: DamageSettings,
    pub chain: ChainSettings,
    /// The model that is open: as it is, and as its file has it.
    pub model: Option<[Assignment; 2]>,
    /// Whether the proxies are of earlier work.
    pub needs_kit: bool,
    /// The side files that hold models.
    pub files: Vec<String>,

    pub selected: Option<Mark>,
    pub why: Option<DetailWhy>,
    pub objects: usize,
    /// Of those that no other system hides.
    pub guises: Vec<(LodState, usize)>,
    /// How many each system hides.
    pub hidden: Vec<(System, usize)>,
    pub damaged: usize,
    /// Each object that has been hit, by its number, with the points that it has left.
    pub hit_points: Vec<(usize, f32)>,
    pub drawn: Cost,
    /// By each system that has something to work on here.
    pub savings: Vec<(System, Cost)>,
    /// Goes up whenever a verdict changes.
    pub turnover: u32,
    pub hint: &'static str,
}

impl Detail {
    pub(super) fn state(&self, context: &Context) -> DetailState {
        let rules = &self.section.rules;
        let deployment = &self.section.deployment;
        let mut guises = BTreeMap::new();
        let mut hidden = [(System::Rooms, 0), (System::Furniture, 0)];
        for ruling in &self.verdicts.rulings {
            match *ruling {
                Ruling::Judged(guise) => *guises.entry(guise).or_default() += 1,
                Ruling::Hidden(system) => hidden[usize::from(system == System::Furniture)].1 += 1,
                _ => {}
            }
        }
        let model = match &self.topic {
            DetailTopic::Model { name } => self.settlement.place_of(name),
            _ => None,
        };
        let (drawn, savings) = self.budget();
        DetailState {
            tool: self.tool,
            topic: self.topic.clone(),
            systems: self.systems,
            colours: self.shows_colours,
            marks: self.shows_marks,
            frozen: self.frozen.is_some(),
            gallery: self.gallery_state(&context.camera),
            players: deployment.players.clone(),
            player: self.player,
            quality: self.viewer().client.quality(),
            vantage: self.vantage(context).map(|length| (length * 10.0).round() / 10.0),
            reach: self.extent.radius(),
            steps: self.steps_around(DetailRole::Scenery, self.judge_camera(context)),
            load: self.load.settings,
            simulated: self.load.is_simulated,
            areas: deployment
                .districts
                .iter()
                .zip(&self.situation.areas)
                .map(|(area, unrest)| (area.clone(), unrest.conflict, unrest.crowd))
                .collect(),
            forces: deployment.forces.clone(),
            besieged: deployment.forces.iter().any(|force| force.attacking && force.side == Side::Monsters),
            stage: deployment.settings,
            policy: rules.policy,
            default_policy: Policy::default(),
            damage: rules.damage,
            chain: rules.chain,
            model: model.map(|model| {
                [rules.assignments(&self.settlement)[model], &self.settlement.stated[model]].map(Clone::clone)
            }),
            needs_kit: self.kit.basis != Basis::of(&self.settlement, rules),
            files: self.section.files.clone(),
            selected: self.selected,
            why: self.why(context),
            objects: self.cast.actors.len(),
            guises: guises.into_iter().collect(),
            hidden: hidden.into(),
            damaged: self.siege.conditions.iter().filter(|&&condition| condition != Condition::Whole).count(),
            hit_points: self
                .siege
                .health
                .iter()
                .map(|health| health.points())
                .enumerate()
                .filter(|&(_, points)| points < 100.0)
                .collect(),
            drawn,
            savings,
            turnover: self.turnover,
            hint: self.hint(),
        }
    }

    /// Plants are instanced whatever their level, and so count for triangles alone.
    fn budget(&self) -> (Cost, Vec<(System, Cost)>) {
        let [drawn, full] = self
            .backdrop
            .as_ref()
            .map_or([0.0; 2], |backdrop| backdrop.triangles())
            .map(|triangles| Cost { triangles, draws: 0.0 });
        let present = [
            (System::Masks, self.cast.actors.iter().any(|actor| self.kit.chains[actor.design].unmasked.is_some())),
            (System::Rooms, self.occlusion.has_rooms()),
            (System::Furniture, self.occlusion.has_furniture()),
            (System::Vegetation, self.backdrop.is_some()),
            (System::Detail, true),
        ];
        let saving = |system: System| {
            if system == System::Vegetation { full - drawn } else { self.verdicts.saved[system as usize] }
        };
        (
            self.verdicts.drawn + drawn,
            present.into_iter().filter(|each| each.1).map(|(system, _)| (system, saving(system))).collect(),
        )
    }

    /// One line on what to try next.
    fn hint(&self) -> &'static str {
        let is_abstracted = |mark: Mark| !matches!(mark, Mark::Ground(_)) && !self.is_targetable(mark);
        match (self.tool, &self.topic) {
            _ if self.gallery.is_some() => {
                "Choose a model or a group on the left. Errors are in pixels, so they follow the zoom."
            }
            (DetailTool::Place, DetailTopic::Area { .. }) => "Click the ground to move the area there.",
            (DetailTool::Place, DetailTopic::Force { .. }) => "Click the ground to move the force there.",
            (DetailTool::Place, _) => {
                "Click the ground to move the dead area, or choose a force or an area on the left."
            }
            _ if self.pointed.is_some_and(is_abstracted) => "This player cannot target that. Click it to see why.",
            (DetailTool::Hit, _) => "Click something to damage it. Shift click repairs it.",
            _ if self.frozen.is_some() => "The player's view is frozen. Fly around what their client draws.",
            _ if self.siege.conditions.contains(&Condition::Respawning) => {
                "A dashed outline marks where something will respawn. R repairs everything."
            }
            _ if self.siege.playing => "Switch between the players on the left to see what each client draws.",
            _ => "Click anything for the inputs that set its level, or stage the siege.",
        }
    }
}

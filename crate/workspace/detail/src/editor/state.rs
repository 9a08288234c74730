//! What the Detail workspace's panels show.

use std::collections::BTreeMap;

use cullery_core::detail::{
    BiasTerms, Condition, Conflict, DamageSettings, DetailRole, LoadSettings, LodState, Policy, Quality,
};
use serde::Serialize;
use tsify::Tsify;

use super::gallery::GalleryState;
use super::verdicts::{Cost, Verdict};
use super::{Context, Detail, DetailTarget, DetailTool, DetailTopic, DetailWhy, System, Systems};
use crate::document::{ChainSettings, District, Force, ModelAssignment, Side, StageSettings, Viewer};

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
    pub viewpoint: [f32; 2],
    /// The radius of the scene, in metres.
    pub radius: f32,
    /// The LOD bias that everything around the player starts from.
    pub bias: BiasTerms,
    pub load: LoadSettings,
    pub simulated: bool,
    /// Each district, with its fighting and its crowd.
    pub areas: Vec<(District, Conflict, u32)>,
    pub forces: Vec<Force>,
    pub besieged: bool,
    pub stage: StageSettings,

    pub policy: Policy,
    pub default_policy: Policy,
    pub damage: DamageSettings,
    pub chain: ChainSettings,
    /// How many prototypes have LODs from their files.
    pub authored_chains: usize,
    pub replaces_lods: bool,
    /// The model that is open: as it is, and as its file has it.
    pub model: Option<[ModelAssignment; 2]>,
    /// The side files that hold models.
    pub files: Vec<String>,

    pub selected: Option<DetailTarget>,
    pub why: Option<DetailWhy>,
    pub objects: usize,
    /// How many objects are in each LOD state, of those that no other system hides.
    pub lod_states: Vec<(LodState, usize)>,
    /// How many each system hides.
    pub hidden: Vec<(System, usize)>,
    pub damaged: usize,
    /// Each object that has been hit, by its number, with the points that it has left.
    pub hit_points: Vec<(usize, f32)>,
    pub drawn: Cost,
    /// What each system saves, for those that have something to work on here.
    pub savings: Vec<(System, Cost)>,
    /// Goes up whenever a verdict changes.
    pub verdict_generation: u32,
    pub hint: &'static str,
}

impl Detail {
    pub(super) fn state(&self, context: &Context) -> DetailState {
        let rules = &self.work.rules;
        let deployment = &self.work.deployment;
        let mut lod_states = BTreeMap::new();
        let mut hidden = [(System::Rooms, 0), (System::Furniture, 0)];
        for verdict in &self.verdicts.per_actor {
            match *verdict {
                Verdict::Lod(lod_state) => *lod_states.entry(lod_state).or_default() += 1,
                Verdict::Hidden(system) => hidden[usize::from(system == System::Furniture)].1 += 1,
                _ => {}
            }
        }
        let model = match &self.topic {
            DetailTopic::Model { name } => self.scene.model_index(name),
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
            viewpoint: self.viewpoint(context).map(|length| (length * 10.0).round() / 10.0),
            radius: self.extent.radius(),
            bias: self.bias_around(DetailRole::Scenery, self.culling_camera(context)),
            load: self.load.settings,
            simulated: self.load.is_simulated,
            areas: deployment
                .districts
                .iter()
                .zip(&self.situation.areas)
                .map(|(area, activity)| (area.clone(), activity.conflict, activity.crowd))
                .collect(),
            forces: deployment.forces.clone(),
            besieged: deployment.forces.iter().any(|force| force.attacking && force.side == Side::Monsters),
            stage: deployment.settings,
            policy: rules.policy,
            default_policy: Policy::default(),
            damage: rules.damage,
            chain: rules.chain,
            authored_chains: self.scene.prototypes.iter().filter(|own| own.levels.iter().any(Option::is_some)).count(),
            replaces_lods: self.work.replaces_lods,
            model: model
                .map(|model| [rules.assignments(&self.scene)[model], &self.scene.authored[model]].map(Clone::clone)),
            files: self.work.files.clone(),
            selected: self.selected,
            why: self.why(context),
            objects: self.world.actors.len(),
            lod_states: lod_states.into_iter().collect(),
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
            verdict_generation: self.verdict_generation,
            hint: self.hint(),
        }
    }

    /// What is drawn, and what each system saves. Plants are instanced whatever their level, and so count for triangles alone.
    fn budget(&self) -> (Cost, Vec<(System, Cost)>) {
        let [drawn, full] = self
            .backdrop
            .as_ref()
            .map_or([0.0; 2], |backdrop| backdrop.triangles())
            .map(|triangles| Cost { triangles, draws: 0.0 });
        let present = [
            (
                System::Masks,
                self.world.actors.iter().any(|actor| self.lod_set.chains[actor.prototype].unmasked.is_some()),
            ),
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
        let is_abstracted =
            |target: DetailTarget| !matches!(target, DetailTarget::Ground(_)) && !self.is_targetable(target);
        match (self.tool, &self.topic) {
            _ if self.gallery.is_some() => {
                "Choose a model on the left. Click one of its LODs on the right to see it at its switch distance."
            }
            (DetailTool::Place, DetailTopic::Area { .. }) => "Click the ground to move the area there.",
            (DetailTool::Place, DetailTopic::Force { .. }) => "Click the ground to move the force there.",
            (DetailTool::Place, _) => {
                "Click the ground to move the dead area, or choose a force or an area on the left."
            }
            _ if self.hovered.is_some_and(is_abstracted) => "This player cannot target that. Click it to see why.",
            (DetailTool::Hit, _) => "Click something to damage it. Shift click repairs it.",
            _ if self.frozen.is_some() => "The player's view is frozen. Fly around what their client draws.",
            _ if self.siege.conditions.contains(&Condition::Respawning) => {
                "A dashed outline marks where something will respawn. Press R to repair everything."
            }
            _ if self.siege.playing => "Switch between the players on the left to see what each client draws.",
            _ => "Click anything to see why it has its LOD. Compare shows a model's LODs side by side.",
        }
    }
}

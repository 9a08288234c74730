//! Why one thing is drawn as it is, or not at all.

use cullery_core::detail::{Condition, Conflict, DetailRole, GroupKind, LodState, Steps, TextureDetail};
use serde::Serialize;
use tsify::Tsify;

use super::verdicts::{Cost, Ruling};
use super::{Detail, Mark, System};
use crate::camera::EditorCamera;
use crate::workspace::Context;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct DetailWhy {
    pub name: String,
    /// What becomes of it, in a few words.
    pub verdict: String,
    /// The system that hides it or reduces it.
    pub system: Option<System>,
    pub targetable: bool,
    /// What the other systems have to say.
    pub accounts: Vec<(System, String)>,
    /// None while adaptive detail is off.
    pub steps: Option<Steps>,
    /// At how many steps it takes each guise.
    pub rungs: Vec<(String, f32)>,
    pub textures: Option<TextureDetail>,
    /// Its name, its fighting and its crowd.
    pub area: (String, Conflict, u32),
    pub distance: f32,
    /// As it is drawn, and in full.
    pub triangles: Option<[f64; 2]>,
    pub model: Option<(String, DetailRole)>,
    pub band: Option<(String, Mark)>,
    pub health: Option<HealthState>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct HealthState {
    pub points: f32,
    pub condition: Condition,
    /// The name of the one that it has now, if it has any.
    pub model: Option<String>,
}

impl Detail {
    pub(super) fn why(&self, context: &Context) -> Option<DetailWhy> {
        let mark = self.selected?;
        let camera = self.judge_camera(context);
        let (area, why) = match mark {
            Mark::Actor(actor) => (self.cast.actors[actor].area, self.why_actor(actor)),
            Mark::Band(band) => (self.cast.bands[band].group.area, self.why_band(band)),
            Mark::Ground(at) => {
                let plant =
                    self.backdrop.as_ref()?.nearest_plant(at.into(), context).filter(|_| self.systems.vegetation);
                let accounts = vec![(System::Vegetation, plant.unwrap_or("No plant stands near here.".into()))];
                let verdict = "Its plants and grass thin out with these steps".into();
                let steps = Some(self.steps_around(DetailRole::Scenery, camera));
                (self.area_of(camera), DetailWhy { verdict, accounts, steps, ..DetailWhy::default() })
            }
        };
        let name = self.section.deployment.districts.get(area).map_or("No area", |district| &district.name);
        Some(DetailWhy {
            name: self.name_of(mark),
            targetable: self.is_targetable(mark),
            steps: why.steps.filter(|_| self.systems.detail),
            area: (name.into(), self.situation.areas[area].conflict, self.situation.areas[area].crowd),
            distance: (self.bounds_of(mark).centre().distance(camera.eye()) * 10.0).round() / 10.0,
            ..why
        })
    }

    pub(super) fn name_of(&self, mark: Mark) -> String {
        match mark {
            Mark::Actor(actor) => match self.cast.actors[actor].unit {
                Some([force, number]) => format!("{} {}", self.section.deployment.forces[force].name, number + 1),
                None => self.settlement.things[actor].name.clone(),
            },
            Mark::Band(band) => self.cast.bands[band].name.clone(),
            Mark::Ground(_) => "The ground".into(),
        }
    }

    /// The area of the point that a camera looks at.
    pub(super) fn area_of(&self, camera: &EditorCamera) -> usize {
        self.section.deployment.area_at(glam::Vec3Swizzles::xz(camera.target()))
    }

    /// Those of the plants, and of the weather.
    pub(super) fn steps_around(&self, role: DetailRole, camera: &EditorCamera) -> Steps {
        let steps = self.levels.steps_around(role, self.area_of(camera), &self.section.rules.policy, &self.situation);
        if self.systems.detail { steps } else { Steps::default() }
    }

    /// In a few words, with the system behind it.
    pub(super) fn verdict_on(&self, actor: usize) -> (String, Option<System>) {
        let band = self.levels.merged_in(actor).map(|band| &self.cast.bands[band]);
        let words = match self.verdicts.rulings[actor] {
            Ruling::Gone => return ("Destroyed, with no model and no bounds".into(), None),
            Ruling::OutOfView => return ("Out of view".into(), None),
            Ruling::Hidden(System::Rooms) => return ("Hidden by rooms".into(), Some(System::Rooms)),
            Ruling::Hidden(system) => return ("Hidden by furniture rays".into(), Some(system)),
            Ruling::Judged(LodState::Full) => return ("Drawn in full".into(), None),
            Ruling::Judged(LodState::Block) => "Drawn as a block".into(),
            Ruling::Judged(LodState::Dropped) => "Dropped by adaptive detail".into(),
            Ruling::Judged(LodState::Merged) => format!("Merged into {}", band.map_or("its group", |band| &band.name)),
            Ruling::Judged(level) => format!("Drawn at LOD {}", level as u8),
        };
        (words, Some(System::Detail))
    }

    fn why_actor(&self, place: usize) -> DetailWhy {
        let actor = &self.cast.actors[place];
        let policy = &self.section.rules.policy;
        let (guise, textures) = self.look_of(place);
        let (verdict, system) = self.verdict_on(place);
        let design = self.design_now(place);
        let triangles =
            |guise, is_masked| Cost::of(design.and_then(|design| self.kit.mesh(design, guise, is_masked))).triangles;
        let is_drawn = self.verdicts.rulings[place] == Ruling::Judged(guise);
        let masked = Some(triangles(guise, false) - triangles(guise, true)).filter(|&masked| masked != 0.0 && is_drawn);
        let accounts = [
            (System::Rooms, self.systems.rooms, self.occlusion.account_of_rooms(&self.cast, place)),
            (System::Furniture, self.systems.furniture, self.occlusion.account_of_rays(place)),
            (
                System::Masks,
                self.systems.masks,
                masked.map(|masked| format!("Its clothes hide {masked} triangles, which are left out.")),
            ),
        ];
        // What merges goes by the steps of its group.
        let (steps, rungs) = match self.levels.merged_in(place).filter(|_| guise == LodState::Merged) {
            Some(band) => (self.levels.steps_of_group(band, policy, &self.situation), self.rungs_of_band(band)),
            None => (self.levels.steps(place, policy, &self.situation), self.rungs_of_role(actor.role)),
        };
        DetailWhy {
            verdict,
            system,
            accounts: accounts
                .into_iter()
                .filter_map(|(system, is_on, words)| Some((system, words.filter(|_| is_on)?)))
                .collect(),
            steps: Some(steps),
            rungs,
            textures: (is_drawn && guise.is_targetable()).then_some(textures),
            triangles: Some([
                if is_drawn { triangles(guise, self.systems.masks) } else { 0.0 },
                triangles(LodState::Full, false),
            ]),
            model: Some((self.settlement.name_of(actor.design).into(), actor.role)),
            band: self
                .levels
                .merged_in(place)
                .or(actor.band)
                .map(|band| (self.cast.bands[band].name.clone(), Mark::Band(band))),
            health: Some(HealthState {
                points: self.siege.health[place].points(),
                condition: self.siege.conditions[place],
                model: design.map(|design| self.settlement.name_of(design).into()),
            }),
            ..DetailWhy::default()
        }
    }

    fn why_band(&self, place: usize) -> DetailWhy {
        let band = &self.cast.bands[place];
        let is_merged = self.systems.detail && self.levels.draws_proxy(place);
        let count = band.members.len();
        let becomes = becomes(band.group.kind).to_lowercase();
        let cost = |member: usize, guise| {
            Cost::of(self.design_now(member).and_then(|design| self.kit.mesh(design, guise, false))).triangles
        };
        let drawn = |member: usize| {
            if let Ruling::Judged(guise) = self.verdicts.rulings[member] { cost(member, guise) } else { 0.0 }
        };
        let total = |of: &dyn Fn(usize) -> f64| band.members.iter().map(|&member| of(member)).sum::<f64>();
        let proxy = Cost::of(is_merged.then_some(&band.proxy)).triangles;
        DetailWhy {
            verdict: if is_merged {
                format!("{count} objects, drawn as {becomes}")
            } else {
                format!("{count} objects, not merged")
            },
            system: is_merged.then_some(System::Detail),
            steps: Some(self.levels.steps_of_group(place, &self.section.rules.policy, &self.situation)),
            rungs: self.rungs_of_band(place),
            triangles: Some([proxy + total(&drawn), total(&|member| cost(member, LodState::Full))]),
            ..DetailWhy::default()
        }
    }

    fn rungs_of_role(&self, role: DetailRole) -> Vec<(String, f32)> {
        let ladder = self.section.rules.policy.ladders.of(role).for_client(role, &self.viewer().client);
        let rungs = ["LOD 1", "LOD 2", "LOD 3", "Block", "Dropped"].into_iter().zip(ladder.rungs());
        rungs.filter_map(|(label, rung)| Some((label.into(), rung?))).collect()
    }

    fn rungs_of_band(&self, band: usize) -> Vec<(String, f32)> {
        let kind = self.cast.bands[band].group.kind;
        let rung = (becomes(kind).into(), self.section.rules.policy.thresholds.of(kind));
        self.viewer().client.abstraction.then_some(rung).into_iter().collect()
    }
}

fn becomes(kind: GroupKind) -> &'static str {
    match kind {
        GroupKind::Pile => "One pile",
        GroupKind::Building => "A shell",
        GroupKind::Cave => "Part of the tunnels",
        _ => "One mesh",
    }
}

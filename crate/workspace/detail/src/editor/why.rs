//! Why one object is drawn as it is, or not at all.

use cullery_core::detail::{BiasTerms, Condition, Conflict, DetailRole, GroupKind, LodState, TextureDetail};
use cullery_editor::EditorCamera;
use glam::Vec3Swizzles;
use serde::Serialize;
use tsify::Tsify;

use super::verdicts::{Cost, Verdict};
use super::{Context, Detail, DetailTarget, System};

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
    pub explanations: Vec<(System, String)>,
    /// Its LOD bias. None while adaptive detail is off.
    pub bias: Option<BiasTerms>,
    /// The LOD bias at which it takes each LOD state.
    pub thresholds: Vec<(String, f32)>,
    pub textures: Option<TextureDetail>,
    /// The name, the fighting and the crowd of its area.
    pub area: (String, Conflict, u32),
    pub distance: f32,
    /// Its count as it is drawn, and at LOD 0.
    pub triangles: Option<[f64; 2]>,
    pub model: Option<(String, DetailRole)>,
    pub group: Option<(String, DetailTarget)>,
    pub health: Option<HealthState>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct HealthState {
    pub points: f32,
    pub condition: Condition,
    /// The model that it is drawn with now, if any.
    pub model: Option<String>,
}

impl Detail {
    pub(super) fn why(&self, context: &Context) -> Option<DetailWhy> {
        let target = self.selected?;
        let camera = self.culling_camera(context);
        let (area, why) = match target {
            DetailTarget::Actor(actor) => (self.world.actors[actor].area, self.why_actor(actor)),
            DetailTarget::Group(group) => (self.world.groups[group].lod_group.area, self.why_group(group)),
            DetailTarget::Ground(at) => {
                let plant = self
                    .backdrop
                    .as_ref()?
                    .nearest_plant(at.into(), &context.camera)
                    .filter(|_| self.systems.vegetation);
                let explanations = vec![(System::Vegetation, plant.unwrap_or("No plant stands near here.".into()))];
                let verdict = "Its plants and grass thin out as this LOD bias grows".into();
                let bias = Some(self.bias_around(DetailRole::Scenery, camera));
                (self.area_of(camera), DetailWhy { verdict, explanations, bias, ..DetailWhy::default() })
            }
        };
        let name = self.work.deployment.districts.get(area).map_or("No area", |district| &district.name);
        Some(DetailWhy {
            name: self.name_of(target),
            targetable: self.is_targetable(target),
            bias: why.bias.filter(|_| self.systems.detail),
            area: (name.into(), self.situation.areas[area].conflict, self.situation.areas[area].crowd),
            distance: (self.bounds_of(target).centre().distance(camera.eye()) * 10.0).round() / 10.0,
            ..why
        })
    }

    pub(super) fn name_of(&self, target: DetailTarget) -> String {
        match target {
            DetailTarget::Actor(actor) => match self.world.actors[actor].unit {
                Some([force, number]) => format!("{} {}", self.work.deployment.forces[force].name, number + 1),
                None => self.scene.instances[actor].name.clone(),
            },
            DetailTarget::Group(group) => self.world.groups[group].name.clone(),
            DetailTarget::Ground(_) => "The ground".into(),
        }
    }

    /// The area of the point that a camera looks at.
    pub(super) fn area_of(&self, camera: &EditorCamera) -> usize {
        self.work.deployment.area_at(camera.target().xz())
    }

    /// The LOD bias of the plants or the weather around a camera.
    pub(super) fn bias_around(&self, role: DetailRole, camera: &EditorCamera) -> BiasTerms {
        let bias = self.selector.area_bias(role, self.area_of(camera), &self.work.rules.policy, &self.situation);
        if self.systems.detail { bias } else { BiasTerms::default() }
    }

    /// An actor's verdict in a few words, with the system behind it.
    pub(super) fn verdict_on(&self, actor: usize) -> (String, Option<System>) {
        let group = self.selector.merged_in(actor).map(|group| &self.world.groups[group]);
        let words = match self.verdicts.per_actor[actor] {
            Verdict::Gone => return ("Destroyed, with no model and no bounds".into(), None),
            Verdict::OutOfView => return ("Out of view".into(), None),
            Verdict::Hidden(System::Rooms) => return ("Hidden by rooms".into(), Some(System::Rooms)),
            Verdict::Hidden(system) => return ("Hidden by furniture rays".into(), Some(system)),
            Verdict::Lod(LodState::Full) => return ("Drawn in full".into(), None),
            Verdict::Lod(LodState::Block) => "Drawn as a block".into(),
            Verdict::Lod(LodState::Dropped) => "Dropped by adaptive detail".into(),
            Verdict::Lod(LodState::Merged) => format!("Merged into {}", group.map_or("its group", |group| &group.name)),
            Verdict::Lod(level) => format!("Drawn at LOD {}", level as u8),
        };
        (words, Some(System::Detail))
    }

    fn why_actor(&self, index: usize) -> DetailWhy {
        let actor = &self.world.actors[index];
        let policy = &self.work.rules.policy;
        let (lod_state, textures) = self.lod_of(index);
        let (verdict, system) = self.verdict_on(index);
        let prototype = self.current_prototype(index);
        let triangles = |lod_state, is_masked| {
            Cost::of(prototype.and_then(|prototype| self.lod_set.mesh(prototype, lod_state, is_masked))).triangles
        };
        let is_drawn = self.verdicts.per_actor[index] == Verdict::Lod(lod_state);
        let masked =
            Some(triangles(lod_state, false) - triangles(lod_state, true)).filter(|&masked| masked != 0.0 && is_drawn);
        let explanations = [
            (System::Rooms, self.systems.rooms, self.occlusion.explain_rooms(&self.world, index)),
            (System::Furniture, self.systems.furniture, self.occlusion.explain_rays(index)),
            (
                System::Masks,
                self.systems.masks,
                masked.map(|masked| format!("Its clothes hide {masked} triangles, which are left out.")),
            ),
        ];
        // What merges goes by the LOD bias of its group.
        let (bias, thresholds) = match self.selector.merged_in(index).filter(|_| lod_state == LodState::Merged) {
            Some(group) => (self.selector.group_bias(group, policy, &self.situation), self.thresholds_of_group(group)),
            None => (self.selector.bias(index, policy, &self.situation), self.thresholds_of_role(actor.role)),
        };
        DetailWhy {
            verdict,
            system,
            explanations: explanations
                .into_iter()
                .filter_map(|(system, is_on, words)| Some((system, words.filter(|_| is_on)?)))
                .collect(),
            bias: Some(bias),
            thresholds,
            textures: (is_drawn && lod_state.is_targetable()).then_some(textures),
            triangles: Some([
                if is_drawn { triangles(lod_state, self.systems.masks) } else { 0.0 },
                triangles(LodState::Full, false),
            ]),
            model: Some((self.scene.name_of(actor.prototype).into(), actor.role)),
            group: self
                .selector
                .merged_in(index)
                .or(actor.group)
                .map(|group| (self.world.groups[group].name.clone(), DetailTarget::Group(group))),
            health: Some(HealthState {
                points: self.siege.health[index].points(),
                condition: self.siege.conditions[index],
                model: prototype.map(|prototype| self.scene.name_of(prototype).into()),
            }),
            ..DetailWhy::default()
        }
    }

    fn why_group(&self, index: usize) -> DetailWhy {
        let group = &self.world.groups[index];
        let is_merged = self.systems.detail && self.selector.draws_proxy(index);
        let count = group.members.len();
        let (initial, rest) = proxy_label(group.lod_group.kind).split_at(1);
        let label = initial.to_lowercase() + rest;
        let cost = |member: usize, lod_state| {
            Cost::of(
                self.current_prototype(member).and_then(|prototype| self.lod_set.mesh(prototype, lod_state, false)),
            )
            .triangles
        };
        let drawn = |member: usize| {
            if let Verdict::Lod(lod_state) = self.verdicts.per_actor[member] { cost(member, lod_state) } else { 0.0 }
        };
        let total = |of: &dyn Fn(usize) -> f64| group.members.iter().map(|&member| of(member)).sum::<f64>();
        let proxy = Cost::of(is_merged.then_some(&group.proxy)).triangles;
        DetailWhy {
            verdict: if is_merged {
                format!("{count} objects, drawn as {label}")
            } else {
                format!("{count} objects, not merged")
            },
            system: is_merged.then_some(System::Detail),
            bias: Some(self.selector.group_bias(index, &self.work.rules.policy, &self.situation)),
            thresholds: self.thresholds_of_group(index),
            triangles: Some([proxy + total(&drawn), total(&|member| cost(member, LodState::Full))]),
            ..DetailWhy::default()
        }
    }

    fn thresholds_of_role(&self, role: DetailRole) -> Vec<(String, f32)> {
        let lod_thresholds = self.work.rules.policy.ladders.of(role).for_client(role, &self.viewer().client);
        let thresholds = ["LOD 1", "LOD 2", "LOD 3", "Block", "Dropped"].into_iter().zip(lod_thresholds.to_array());
        thresholds.filter_map(|(label, threshold)| Some((label.into(), threshold?))).collect()
    }

    fn thresholds_of_group(&self, group: usize) -> Vec<(String, f32)> {
        let kind = self.world.groups[group].lod_group.kind;
        let threshold = (proxy_label(kind).into(), self.work.rules.policy.thresholds.of(kind));
        self.viewer().client.abstraction.then_some(threshold).into_iter().collect()
    }
}

fn proxy_label(kind: GroupKind) -> &'static str {
    match kind {
        GroupKind::Pile => "One pile",
        GroupKind::Building => "An HLOD proxy",
        GroupKind::Cave => "Part of the tunnels",
        _ => "One mesh",
    }
}

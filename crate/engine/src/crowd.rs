//! Adaptive detail for a game's own objects, for the headless API.

use cullery_core::detail::{
    AreaActivity, ClientOptions, Conflict, DetailRole, FrameRateController, Group, GroupKind, LodSelector, PlayMode,
    Policy, Rank, Situation, Subject, Timing,
};
use cullery_core::settings::Settings;
use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::shot::Shot;

#[wasm_bindgen]
pub struct Crowd {
    levels: LodSelector,
    policy: Policy,
    governor: FrameRateController,
    client: ClientOptions,
}

#[derive(Deserialize, Tsify)]
pub struct Muster {
    objects: Vec<Member>,
    /// Each lies around its members.
    #[serde(default)]
    groups: Vec<GroupKind>,
    #[serde(default)]
    policy: Policy,
}

#[derive(Deserialize, Tsify)]
struct Member {
    role: DetailRole,
    centre: [f32; 3],
    radius: f32,
    #[serde(default)]
    area: usize,
    #[serde(default)]
    rank: Rank,
    #[tsify(optional)]
    group: Option<usize>,
}

#[derive(Default, Deserialize, Tsify)]
#[serde(default)]
pub struct Circumstances {
    client: ClientOptions,
    rank: Rank,
    mode: PlayMode,
    ground: f32,
    areas: Vec<AreaState>,
}

#[derive(Default, Deserialize, Tsify)]
#[serde(default)]
struct AreaState {
    conflict: Conflict,
    crowd: u32,
}

#[wasm_bindgen]
impl Crowd {
    #[wasm_bindgen(constructor)]
    pub fn new(muster: Ts<Muster>) -> Result<Self, JsError> {
        let Muster { objects, groups, policy } = muster.to_rust()?;
        policy.check()?;
        let subject = |&Member { role, centre, radius, area, rank, group }: &Member| Subject {
            area,
            rank,
            group,
            ..Subject::new(role, centre.into(), radius)
        };
        let subjects: Vec<_> = objects.iter().map(subject).collect();
        let mut members = vec![Vec::new(); groups.len()];
        for (subject, place) in subjects.iter().filter_map(|subject| Some((subject, subject.group?))) {
            members.get_mut(place).ok_or_else(|| JsError::new(&format!("There is no group {place}.")))?.push(subject);
        }
        let groups = groups.into_iter().zip(members).map(|(kind, members)| Group::around(kind, members)).collect();
        let (governor, client) = Default::default();
        Ok(Self { levels: LodSelector::new(&subjects, groups), policy, governor, client })
    }

    #[wasm_bindgen(js_name = defaultPolicy)]
    pub fn default_policy() -> Result<Ts<Policy>, JsError> {
        Ok(Policy::default().into_ts()?)
    }

    /// Each object's guise, by its number.
    pub fn update(&mut self, shot: Ts<Shot>, circumstances: Ts<Circumstances>) -> Result<Vec<u8>, JsError> {
        let Circumstances { client, rank, mode, ground, areas } = circumstances.to_rust()?;
        self.client = client.checked()?;
        let areas = areas.into_iter().map(|AreaState { conflict, crowd }| AreaActivity { conflict, crowd }).collect();
        let strain = if client.automatic { self.governor.strain() } else { Default::default() };
        let situation = Situation { client, rank, mode, ground, strain, areas };
        self.levels.update(&self.policy, &situation, &shot.to_rust()?.lens());
        Ok(self.levels.guises().iter().map(|&guise| guise as u8).collect())
    }

    /// In milliseconds.
    pub fn observe(&mut self, interval: f32, work: f32, lag: f32) {
        self.governor.observe(Timing { interval, work, lag }, &self.client);
    }
}

//! detail-jobs.wasm: the Detail workspace's files and jobs, and LOD selection for a game's own objects.
#![no_main]

use cullery_bindings::{Progress, about, view_volume};
use cullery_core::detail::{
    AreaActivity, ClientOptions, Condition, Conflict, DamageSettings, DetailRole, Fate, FrameRateController, GroupKind,
    LiveObjects, PlayMode, Policy, Rank, Situation, Subject, Timing,
};
use cullery_core::settings::Settings;
use cullery_detail::Detail;
use cullery_detail::files::{self, ChainOptions, ChainedModel};
use cullery_formats::{ModelSummary, Sources, gltf};
use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

cullery_bindings::jobs_module!(Detail);
cullery_bindings::shard_bindings!(Detail);

/// A model with nothing in it, for files to stand beside.
#[wasm_bindgen(js_name = emptyModel, unchecked_return_type = "Uint8Array<ArrayBuffer>")]
pub fn empty_model() -> Vec<u8> {
    files::empty_model()
}

/// Throws if the model cannot be read.
#[wasm_bindgen(js_name = checkModel)]
pub fn check_model(sources: Ts<Sources>) -> Result<(), JsError> {
    let sources = sources.to_rust()?;
    gltf::read_model(&sources).map(drop).map_err(about(&sources.model.path))
}

#[wasm_bindgen]
pub fn summarise(document: &[u8]) -> Result<Ts<ModelSummary>, JsError> {
    let document = cullery_bindings::jobs::document_of::<Detail>(document)?;
    Ok(ModelSummary::of(&document.assets.gltf, document.notices).into_ts()?)
}

/// Any model as a GLB, with a LOD chain for each mesh node.
#[wasm_bindgen(js_name = writeChains)]
pub fn write_chains(
    sources: Ts<Sources>,
    options: Ts<ChainOptions>,
    progress: &Progress,
) -> Result<Ts<ChainedModel>, JsError> {
    let sources = sources.to_rust()?;
    let chained = files::write_chains(&sources, &options.to_rust()?, |_| None, progress.reporter());
    Ok(chained.map_err(about(&sources.model.path))?.into_ts()?)
}

/// Any model's blocks, piles and HLOD proxies as a GLB.
#[wasm_bindgen(js_name = writeProxies)]
pub fn write_proxies(sources: Ts<Sources>, compress: bool, progress: &Progress) -> Result<Ts<ChainedModel>, JsError> {
    let sources = sources.to_rust()?;
    let mut report = progress.reporter();
    let document = files::open(&sources, &[], &mut |done| report(0.5 * done)).map_err(about(&sources.model.path))?;
    let assets = &document.assets;
    let mut proxies =
        files::export_proxies(&assets.gltf, &assets.scene, &assets.lod_set, |done| report(0.5 + 0.5 * done));
    if compress {
        proxies.glb = gltf::compress(proxies.glb).map_err(about(&sources.model.path))?;
    }
    Ok(ChainedModel { problems: document.notices, ..proxies }.into_ts()?)
}

/// Adaptive detail for a game's own objects.
#[wasm_bindgen]
pub struct AdaptiveLod {
    objects: LiveObjects,
    policy: Policy,
    controller: FrameRateController,
    client: ClientOptions,
}

#[derive(Deserialize, Tsify)]
pub struct LodScene {
    /// The kind of each group. Its bounds are those of its members.
    #[serde(default)]
    groups: Vec<GroupKind>,
    #[serde(default)]
    policy: Policy,
    #[serde(default)]
    damage: DamageSettings,
}

#[derive(Deserialize, Tsify)]
pub struct LodObject {
    role: DetailRole,
    centre: [f32; 3],
    radius: f32,
    #[serde(default)]
    area: usize,
    #[serde(default)]
    rank: Rank,
    #[tsify(optional)]
    group: Option<usize>,
    #[serde(default)]
    fate: Fate,
}

/// All that LOD selection goes by in one frame, besides the camera.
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
impl AdaptiveLod {
    #[wasm_bindgen(constructor)]
    pub fn new(scene: Ts<LodScene>) -> Result<Self, JsError> {
        let LodScene { groups, policy, damage } = scene.to_rust()?;
        policy.check()?;
        Ok(Self {
            objects: LiveObjects::new(groups, damage.checked()?),
            policy,
            controller: FrameRateController::default(),
            client: ClientOptions::default(),
        })
    }

    #[wasm_bindgen(js_name = defaultPolicy)]
    pub fn default_policy() -> Result<Ts<Policy>, JsError> {
        Ok(Policy::default().into_ts()?)
    }

    /// Gives its index. Here and in the next methods, nothing or false comes back for an unknown group or index.
    pub fn add(&mut self, object: Ts<LodObject>) -> Result<Option<usize>, JsError> {
        let LodObject { role, centre, radius, area, rank, group, fate } = object.to_rust()?;
        Ok(self.objects.add(Subject { area, rank, group, ..Subject::new(role, centre.into(), radius) }, fate))
    }

    #[wasm_bindgen(js_name = moveTo)]
    pub fn move_to(&mut self, index: usize, x: f32, y: f32, z: f32, radius: Option<f32>) -> bool {
        self.objects.move_to(index, [x, y, z].into(), radius).is_some()
    }

    pub fn remove(&mut self, index: usize) -> bool {
        self.objects.remove(index).is_some()
    }

    pub fn hit(&mut self, index: usize, points: f32) -> bool {
        self.objects.hit(index, points).is_some()
    }

    pub fn condition(&self, index: usize) -> Result<Option<Ts<Condition>>, JsError> {
        Ok(self.objects.condition(index).as_ref().map(Tsify::into_ts).transpose()?)
    }

    pub fn advance(&mut self, seconds: f32) {
        self.objects.advance(seconds);
    }

    /// The LOD bias that the frame rate controller adds.
    pub fn bias(&self) -> f32 {
        self.controller.bias().total()
    }

    /// The LOD state of each object, as a number.
    pub fn update(&mut self, camera: &[f32], circumstances: Ts<Circumstances>) -> Result<Vec<u8>, JsError> {
        let Circumstances { client, rank, mode, ground, areas } = circumstances.to_rust()?;
        self.client = client.checked()?;
        let areas = areas.into_iter().map(|AreaState { conflict, crowd }| AreaActivity { conflict, crowd }).collect();
        let bias = if client.automatic { self.controller.bias() } else { Default::default() };
        let situation = Situation { client, rank, mode, ground, bias, areas };
        let lod_states = self.objects.update(&self.policy, &situation, view_volume(camera)?);
        Ok(lod_states.iter().map(|&state| state as u8).collect())
    }

    /// Tells the frame rate controller of one frame. All three are in milliseconds.
    pub fn observe(&mut self, interval: f32, work: f32, lag: f32) {
        self.controller.observe(Timing { interval, work, lag }, &self.client);
    }
}

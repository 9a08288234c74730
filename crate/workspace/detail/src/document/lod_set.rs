//! A scene's LOD chains and HLOD proxies. They are too slow to build in the page, so a job does it.

use std::collections::BTreeMap;
use std::sync::Arc;

use cullery_core::detail::{DetailRole, LodState};
use cullery_core::scene::Mesh;
use cullery_core::shard::{Partial, Shard};
use cullery_proxies::{Border, FlatMesh, LodTarget, Simplifier, build_lods, geometric_error, one_sided_error};
use glam::{Affine3A, Vec3};
use serde::{Deserialize, Serialize};

use super::clusters::{self, Cluster};
use super::{ChainSettings, DetailScene, Prototype, Work};

/// HLOD proxies are made from the finest LOD that has no more triangles than this.
const MAX_HLOD_SOURCE_TRIANGLES: usize = 4000;
/// The smallest cell of the grid that rays to furniture are cast through, in metres.
const MIN_CELL_SIZE: f32 = 0.5;
/// A large scene gets larger cells, so that the grid has no more than this.
const MAX_CELLS: f32 = 16e6;

/// The part of the work that a [`LodSet`] depends on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LodInputs {
    pub chain: ChainSettings,
    pub replaces_lods: bool,
    /// For each prototype.
    pub roles: Vec<DetailRole>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LodSet {
    pub inputs: LodInputs,
    /// For each prototype.
    pub chains: Vec<Chain>,
    /// Each comes after the one that it lies in.
    pub clusters: Vec<Cluster>,
    /// Clusters that are laid out alike share one.
    pub proxies: Vec<Proxy>,
    /// The side of a cell of the occlusion grid, in metres.
    pub cell: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Chain {
    /// The first is the prototype's own mesh.
    pub lods: [Proxy; 4],
    /// The four LODs with the triangles that body masks hide, if they hide any.
    pub unmasked: Option<[Arc<Mesh>; 4]>,
    pub block: Proxy,
    pub hlod: Proxy,
    /// The model in flat colours, which groups are merged from.
    pub flat: FlatMesh,
    /// Its block in flat colours, which piles are made of.
    pub flat_block: FlatMesh,
    /// Its HLOD proxy in flat colours, which forces are merged from.
    pub flat_hlod: FlatMesh,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Proxy {
    pub mesh: Arc<Mesh>,
    /// Its geometric error, in the mesh's units.
    pub error: f32,
}

impl LodInputs {
    pub fn of(scene: &DetailScene, work: &Work) -> Self {
        let assignments = work.rules.assignments(scene);
        Self {
            chain: work.rules.chain,
            replaces_lods: work.replaces_lods,
            roles: scene.prototypes.iter().map(|prototype| assignments[prototype.model].role).collect(),
        }
    }
}

/// The chains of some prototypes, by their indices.
#[derive(Serialize, Deserialize)]
pub struct ChainShard(BTreeMap<usize, Chain>);

impl ChainShard {
    pub fn new(scene: &DetailScene, inputs: &LodInputs, shard: Shard, mut progress: impl FnMut(f32)) -> Self {
        let chain = |(index, prototype): (usize, &Prototype)| {
            progress(0.7 * index as f32 / scene.prototypes.len() as f32);
            (index, Chain::new(prototype, inputs, scene))
        };
        Self(scene.prototypes.iter().enumerate().filter(|&(index, _)| shard.takes(index)).map(chain).collect())
    }

    /// It must hold all shards, merged.
    pub fn into_chains(self) -> Vec<Chain> {
        self.0.into_values().collect()
    }
}

impl Partial for ChainShard {
    fn merge(&mut self, other: Self) {
        self.0.extend(other.0);
    }
}

impl LodSet {
    /// Reuses the chains of `before`, a set for the same scene, if their settings have not changed.
    pub fn new(scene: &DetailScene, inputs: LodInputs, before: Option<&Self>, mut progress: impl FnMut(f32)) -> Self {
        let chains = match before.filter(|before| before.has_chains_for(&inputs)) {
            Some(before) => before.chains.clone(),
            None => ChainShard::new(scene, &inputs, Shard::WHOLE, &mut progress).into_chains(),
        };
        Self::from_chains(scene, inputs, chains, progress)
    }

    pub fn has_chains_for(&self, inputs: &LodInputs) -> bool {
        self.inputs.chain == inputs.chain && self.inputs.replaces_lods == inputs.replaces_lods
    }

    /// Adds the HLOD proxies.
    pub fn from_chains(
        scene: &DetailScene,
        inputs: LodInputs,
        chains: Vec<Chain>,
        mut progress: impl FnMut(f32),
    ) -> Self {
        let size = scene.bounds().size();
        let cell = libm::cbrtf(size.element_product() / MAX_CELLS).max(size.max_element() / 2000.0).max(MIN_CELL_SIZE);
        let mut lod_set = Self { inputs, chains, clusters: Vec::new(), proxies: Vec::new(), cell };
        clusters::add_clusters(&mut lod_set, scene, |done| progress(0.7 + 0.3 * done));
        lod_set
    }

    /// What a prototype is drawn as. A unit keeps a head and legs as a block.
    pub fn mesh(&self, prototype: usize, lod_state: LodState, is_masked: bool) -> Option<&Arc<Mesh>> {
        let chain = &self.chains[prototype];
        match (lod_state, &chain.unmasked) {
            (LodState::Merged | LodState::Dropped, _) => None,
            (LodState::Block, _) if self.inputs.roles[prototype] == DetailRole::Unit => Some(&chain.hlod.mesh),
            (LodState::Block, _) => Some(&chain.block.mesh),
            (level, Some(unmasked)) if !is_masked => Some(&unmasked[level as usize]),
            (level, _) => Some(&chain.lods[level as usize].mesh),
        }
    }
}

impl Chain {
    fn new(prototype: &Prototype, inputs: &LodInputs, scene: &DetailScene) -> Self {
        let mut lods = generate_lods(&prototype.mesh, inputs.chain);
        for (level, own) in (1..).zip(&prototype.levels).filter(|_| !inputs.replaces_lods) {
            if let Some(mesh) = own.clone() {
                lods[level] = Proxy { error: geometric_error(&prototype.mesh, &mesh), mesh };
            } else if lods[level].mesh.triangles.len() > lods[level - 1].mesh.triangles.len() {
                lods[level] = lods[level - 1].clone();
            }
        }
        let source = lods.iter().find(|lod| lod.mesh.triangles.len() <= MAX_HLOD_SOURCE_TRIANGLES).unwrap_or(&lods[3]);
        let flat = FlatMesh::from_mesh(&source.mesh, &scene.materials, &scene.swatches);
        let [block, hlod] =
            [FlatMesh::box_proxy, FlatMesh::hlod_proxy].map(|boxed| upright(&flat, prototype.rest_transform, boxed));
        let proxy = |flat: &FlatMesh| Proxy::new(flat, &source.mesh, scene);
        Self {
            unmasked: prototype.unmasked.as_ref().map(|whole| generate_lods(whole, inputs.chain).map(|lod| lod.mesh)),
            block: proxy(&block),
            hlod: proxy(&hlod),
            flat,
            flat_block: block,
            flat_hlod: hlod,
            lods,
        }
    }
}

/// A LOD that would gain nothing is the one before it again.
fn generate_lods(whole: &Arc<Mesh>, settings: ChainSettings) -> [Proxy; 4] {
    let simplifier = Simplifier::new(whole, &[], &Border::new(whole).tile_vertices());
    let target = |(share, level)| LodTarget::of_level(level, share, settings.limit(), simplifier.size());
    let lods = build_lods(&simplifier, &settings.shares().into_iter().zip(1..).map(target).collect::<Vec<_>>());
    let original = Proxy { mesh: whole.clone(), error: 0.0 };
    [&None, &lods[0], &lods[1], &lods[2]]
        .map(|lod| lod.as_ref().map_or(original.clone(), |lod| Proxy { mesh: lod.mesh.clone(), error: lod.error }))
}

impl Proxy {
    pub fn new(flat: &FlatMesh, original: &Mesh, scene: &DetailScene) -> Self {
        let mesh = Arc::new(flat.to_mesh(scene.proxy_material()));
        Self { error: one_sided_error(&mesh, original), mesh }
    }
}

/// Boxes slope upward, and a mesh may have any of its axes up.
fn upright(flat: &FlatMesh, rest_transform: Affine3A, boxed: fn(&FlatMesh) -> FlatMesh) -> FlatMesh {
    let turn = Affine3A::from_quat(glam::Quat::from_rotation_arc(up_axis(rest_transform), Vec3::Y));
    FlatMesh::merge([(&boxed(&FlatMesh::merge([(flat, turn)])), turn.inverse())])
}

/// The axis of a mesh that points most nearly up, where it is placed so.
pub fn up_axis(placement: Affine3A) -> Vec3 {
    let up = Vec3::from(placement.matrix3.row(1));
    Vec3::AXES[up.abs().max_position()] * up[up.abs().max_position()].signum()
}

//! All the proxies of a settlement, which are too slow to make in the page.

use std::sync::Arc;

use cullery_core::detail::{DetailRole, LodState};
use cullery_core::scene::Mesh;
use cullery_proxies::{Clay, deviation, distance, level_of};
use glam::{Affine3A, Vec3};
use serde::{Deserialize, Serialize};

use super::clusters::{self, Cluster};
use super::{ChainSettings, DetailScene, Prototype, Rules};

/// Shells are made from the finest level that has no more triangles than this.
const MAX_CLAY: usize = 4000;
/// The grid of the furniture's rays has cells of at least this many metres, and no more cells than this.
const FINEST_CELL: f32 = 0.5;
const MAX_CELLS: f32 = 16e6;

/// What a kit is made from, besides the settlement.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Basis {
    pub chain: ChainSettings,
    /// For each design.
    pub roles: Vec<DetailRole>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LodSet {
    pub basis: Basis,
    /// For each design.
    pub chains: Vec<Chain>,
    /// Each comes after the one that it lies in.
    pub clusters: Vec<Cluster>,
    /// Clusters that are laid out alike share one.
    pub proxies: Vec<Proxy>,
    /// The side of the cubes that clusters block, in metres.
    pub cell: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Chain {
    /// The first is the design's own mesh.
    pub lods: [Proxy; 4],
    /// The same without body masks, if it has any.
    pub unmasked: Option<[Arc<Mesh>; 4]>,
    pub block: Proxy,
    pub shell: Proxy,
    /// Of the design, of its block, and of its shell.
    pub clays: [Clay; 3],
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Proxy {
    pub mesh: Arc<Mesh>,
    /// How far it strays from what it stands for, in the mesh's units.
    pub error: f32,
}

impl Basis {
    pub fn of(settlement: &DetailScene, rules: &Rules) -> Self {
        let assignments = rules.assignments(settlement);
        Self {
            chain: rules.chain,
            roles: settlement.designs.iter().map(|design| assignments[design.kind].role).collect(),
        }
    }
}

impl LodSet {
    /// The chains of the kit `before` are taken over if they would come out the same.
    pub fn new(settlement: &DetailScene, basis: Basis, before: Option<Self>, mut progress: impl FnMut(f32)) -> Self {
        let chain = |(place, design): (usize, &Prototype)| {
            progress(0.7 * place as f32 / settlement.designs.len() as f32);
            Chain::new(design, basis.chain, settlement)
        };
        let chains = match before.filter(|before| before.basis.chain == basis.chain) {
            Some(before) => before.chains,
            None => settlement.designs.iter().enumerate().map(chain).collect(),
        };
        let size = settlement.bounds().size();
        let cell = libm::cbrtf(size.element_product() / MAX_CELLS).max(size.max_element() / 2000.0).max(FINEST_CELL);
        let mut kit = Self { basis, chains, clusters: Vec::new(), proxies: Vec::new(), cell };
        clusters::add(&mut kit, settlement, |done| progress(0.7 + 0.3 * done));
        kit
    }

    /// What a design is drawn as. A unit keeps a head and legs as a block.
    pub fn mesh(&self, design: usize, guise: LodState, is_masked: bool) -> Option<&Arc<Mesh>> {
        let chain = &self.chains[design];
        match (guise, &chain.unmasked) {
            (LodState::Merged | LodState::Dropped, _) => None,
            (LodState::Block, _) if self.basis.roles[design] == DetailRole::Unit => Some(&chain.shell.mesh),
            (LodState::Block, _) => Some(&chain.block.mesh),
            (level, Some(unmasked)) if !is_masked => Some(&unmasked[level as usize]),
            (level, _) => Some(&chain.lods[level as usize].mesh),
        }
    }
}

impl Chain {
    fn new(design: &Prototype, settings: ChainSettings, settlement: &DetailScene) -> Self {
        let levels = |whole: &Arc<Mesh>, given: &[Option<Arc<Mesh>>; 3]| {
            let mut levels = [(); 4].map(|()| whole.clone());
            for (level, share) in settings.shares().into_iter().enumerate() {
                let made = || level_of(whole, &levels[level], level + 1, share, settings.limit());
                levels[level + 1] = given[level].clone().unwrap_or_else(made);
            }
            levels
        };
        let lods = levels(&design.mesh, &design.levels).map(|mesh| Proxy {
            error: if Arc::ptr_eq(&mesh, &design.mesh) { 0.0 } else { deviation(&design.mesh, &mesh) },
            mesh,
        });
        let source = lods.iter().find(|lod| lod.mesh.triangles.len() <= MAX_CLAY).unwrap_or(&lods[3]);
        let clay = Clay::of(&source.mesh, &settlement.materials, &settlement.swatches);
        let [block, shell] = [Clay::block, Clay::shell].map(|boxed| upright(&clay, design.stance, boxed));
        let proxy = |clay: &Clay| Proxy::new(clay, &source.mesh, settlement);
        Self {
            unmasked: design.unmasked.as_ref().map(|whole| levels(whole, &Default::default())),
            block: proxy(&block),
            shell: proxy(&shell),
            clays: [clay, block, shell],
            lods,
        }
    }
}

impl Proxy {
    pub fn new(clay: &Clay, original: &Mesh, settlement: &DetailScene) -> Self {
        let mesh = Arc::new(clay.mesh(settlement.proxy_material()));
        Self { error: distance(&mesh, original), mesh }
    }
}

/// Boxes slope upward, and a mesh may have any of its axes up.
fn upright(clay: &Clay, stance: Affine3A, boxed: fn(&Clay) -> Clay) -> Clay {
    let rises = Vec3::from(stance.matrix3.row(1));
    let up = Vec3::AXES[rises.abs().max_position()] * rises[rises.abs().max_position()].signum();
    let turn = Affine3A::from_quat(glam::Quat::from_rotation_arc(up, Vec3::Y));
    Clay::joined([(&boxed(&Clay::joined([(clay, turn)])), turn.inverse())])
}

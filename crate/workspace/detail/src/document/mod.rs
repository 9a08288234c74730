//! A scene, the LODs and proxies that are built for it, and the siege that is staged in it.

mod assignments;
mod clusters;
mod deployment;
mod lod_set;
mod names;
mod problems;
mod read;
mod rules;
mod scene;
mod work;

pub use clusters::Cluster;
use cullery_core::scene::Scene;
use cullery_document::Asset;
use cullery_rooms::document::LevelInfo;
pub use deployment::{Deployment, District, Force, Side, StageSettings, Viewer};
pub(crate) use lod_set::up_axis;
pub use lod_set::{Chain, ChainShard, LodInputs, LodSet, Proxy};
pub(crate) use names::{DAMAGE_KEYS, fate_named, group_kind_named, role_named};
pub(crate) use problems::find_problems;
pub use rules::{ChainSettings, ModelAssignment, Rules};
pub use scene::{DetailScene, Instance, MAX_INSTANCES, MAX_PROTOTYPES, NamedGroup, Prototype};
use serde::{Deserialize, Serialize};
pub use work::Work;

pub type Document = cullery_document::Document<Assets, Work>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Assets {
    /// The model and the added files, as one glTF scene.
    pub gltf: Asset<Scene>,
    /// The prototypes and instances that were found in it.
    pub scene: Asset<DetailScene>,
    /// It follows the work by a job, and so may be that of earlier work.
    pub lod_set: Asset<LodSet>,
    /// Empty unless the files name rooms.
    pub level: Asset<LevelInfo>,
    /// The ground, if the scene stands on a terrain.
    pub terrain: Option<cullery_vegetation::document::Assets>,
}

impl Assets {
    /// Builds the LOD set that `work` asks for, which is slow. The work must be valid.
    pub fn new(gltf: Scene, scene: DetailScene, level: LevelInfo, work: &Work, progress: impl FnMut(f32)) -> Self {
        let lod_set = LodSet::new(&scene, LodInputs::of(&scene, work), None, progress);
        Self {
            gltf: Asset::new(gltf),
            scene: Asset::new(scene),
            lod_set: Asset::new(lod_set),
            level: Asset::new(level),
            terrain: None,
        }
    }

    /// Whether the LOD set is the one that `work` asks for.
    pub fn has_lods_for(&self, work: &Work) -> bool {
        self.lod_set.inputs == LodInputs::of(&self.scene, work)
    }

    /// The LOD set that `work` asks for. It is the present asset if that fits it.
    pub fn build_lods(&self, work: &Work, progress: impl FnMut(f32)) -> Asset<LodSet> {
        if self.has_lods_for(work) {
            return self.lod_set.clone();
        }
        Asset::new(LodSet::new(&self.scene, LodInputs::of(&self.scene, work), Some(&self.lod_set), progress))
    }
}

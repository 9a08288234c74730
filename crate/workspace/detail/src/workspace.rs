use cullery_core::problem::Problem;
use cullery_core::shard::Shard;
use cullery_document::{Asset, Exported, Invalid, Progress, Sharded, Workspace};
use cullery_formats::{Result, Sources};
use serde::{Deserialize, Serialize};

use crate::document::{Assets, ChainShard, Deployment, Document, LodInputs, LodSet, Rules, Work};
use crate::editor::Detail;
use crate::jobs::{self, DetailExport, DetailJob, DetailOpenOptions};
use crate::{files, sample};

#[derive(Serialize, Deserialize)]
pub struct Stored {
    work: StoredWork,
}

#[derive(Serialize, Deserialize)]
struct StoredWork {
    #[serde(default)]
    rooms: Option<cullery_rooms::document::Work>,
    #[serde(default)]
    vegetation: Option<cullery_vegetation::document::Work>,
    detail: StoredDetail,
}

#[derive(Serialize, Deserialize)]
struct StoredDetail {
    files: Vec<String>,
    terrain: Option<String>,
    rules: Rules,
    #[serde(default, rename = "replacesLods")]
    replaces_lods: bool,
    deployment: Deployment,
}

/// The sample has no parameters.
#[derive(Deserialize)]
pub struct SampleOptions {}

impl Workspace for Detail {
    const ID: &'static str = "detail";

    type Assets = Assets;
    type Work = Work;
    type Stored = Stored;
    type OpenOptions = DetailOpenOptions;
    type SampleOptions = SampleOptions;
    type Job = DetailJob;
    type Output = ();
    type Export = DetailExport;
    type ExportReport = Vec<Problem>;

    fn open(sources: &Sources, options: DetailOpenOptions, progress: Progress) -> Result<Document> {
        files::open(sources, &options.files, progress)
    }

    fn sample(_: SampleOptions) -> std::result::Result<Document, Invalid> {
        Ok(sample::town())
    }

    fn sample_sources(sample: &Document) -> Result<Sources> {
        files::sample_sources(sample)
    }

    fn validate(document: &Document) -> std::result::Result<(), Invalid> {
        document.work.validate(&document.assets.gltf)
    }

    fn store(document: &Document) -> Stored {
        let Work { files, terrain, rules, replaces_lods, deployment, rooms, vegetation } = document.work.clone();
        Stored {
            work: StoredWork {
                rooms,
                vegetation,
                detail: StoredDetail { files, terrain, rules, replaces_lods, deployment },
            },
        }
    }

    fn restore(stored: Stored, version: u32, sources: &Sources, progress: Progress) -> Result<Document> {
        let StoredWork { rooms, mut vegetation, detail } = stored.work;
        let StoredDetail { files, terrain, rules, replaces_lods, deployment } = detail;
        if let Some(vegetation) = &mut vegetation {
            vegetation.migrate(version);
        }
        files::reopen(sources, Work { files, terrain, rules, replaces_lods, deployment, rooms, vegetation }, progress)
    }

    fn prune(document: &mut Document, sources: &Sources) -> Result<Sources> {
        Ok(sources.retaining(&document.work.files))
    }

    fn run(job: &DetailJob, document: Document, sources: &Sources, progress: Progress) -> Result<(Document, ())> {
        Ok((jobs::run(job, document, sources, progress)?, ()))
    }

    fn export(
        kind: &DetailExport,
        document: &Document,
        sources: &Sources,
        progress: Progress,
    ) -> Result<Exported<Vec<Problem>>> {
        jobs::export(*kind, document, sources, progress)
    }
}

/// Simplifying this many triangles takes about as long as starting a worker.
const TRIANGLES_PER_SHARD: usize = 10_000;

impl Sharded for Detail {
    type Partial = ChainShard;

    fn max_shards(job: &DetailJob, Document { assets, work, .. }: &Document) -> usize {
        if *job != DetailJob::BuildLods || assets.lod_set.has_chains_for(&LodInputs::of(&assets.scene, work)) {
            return 1;
        }
        let prototypes = &assets.scene.prototypes;
        let triangles: usize = prototypes.iter().map(|prototype| prototype.mesh.triangles.len()).sum();
        prototypes.len().min(triangles / TRIANGLES_PER_SHARD)
    }

    fn run_shard(_: &DetailJob, document: &Document, shard: Shard, progress: Progress) -> Result<ChainShard> {
        let scene = &document.assets.scene;
        Ok(ChainShard::new(scene, &LodInputs::of(scene, &document.work), shard, progress))
    }

    fn join(_: &DetailJob, mut document: Document, merged: ChainShard) -> Result<(Document, ())> {
        let scene = &document.assets.scene;
        let lod_set = LodSet::from_chains(scene, LodInputs::of(scene, &document.work), merged.into_chains(), |_| {});
        document.assets.lod_set = Asset::new(lod_set);
        Ok((document, ()))
    }
}

use cullery_core::rooms::CheckShard;
use cullery_core::shard::Shard;
use cullery_document::{Exported, Invalid, Progress, Sharded, Workspace};
use cullery_formats::{Result, Sources, gltf};
use serde::{Deserialize, Serialize};

use crate::document::{Assets, Document, Work, build_level};
use crate::editor::Rooms;
use crate::jobs::{self, Output, RoomsExport, RoomsJob};
use crate::{files, sample};

#[derive(Serialize, Deserialize)]
pub struct Stored {
    work: StoredWork,
}

#[derive(Serialize, Deserialize)]
struct StoredWork {
    rooms: Work,
}

/// Opening a level takes no options, and neither does the sample. A plugin's cell is extracted before it is opened.
#[derive(Default, Deserialize)]
pub struct NoOptions {}

impl Workspace for Rooms {
    const ID: &'static str = "rooms";

    type Assets = Assets;
    type Work = Work;
    type Stored = Stored;
    type OpenOptions = NoOptions;
    type SampleOptions = NoOptions;
    type Job = RoomsJob;
    type Output = Output;
    type Export = RoomsExport;
    type ExportReport = ();

    fn open(sources: &Sources, _: NoOptions, progress: Progress) -> Result<Document> {
        files::open_level(sources, progress)
    }

    fn sample(_: NoOptions) -> std::result::Result<Document, Invalid> {
        Ok(sample::dungeon())
    }

    fn sample_sources(sample: &Document) -> Result<Sources> {
        Ok(Sources::single(&sample.model, gltf::write(&sample.assets.scene)))
    }

    fn validate(document: &Document) -> std::result::Result<(), Invalid> {
        document.work.validate(&document.assets.scene)
    }

    fn store(document: &Document) -> Stored {
        Stored { work: StoredWork { rooms: document.work.clone() } }
    }

    fn restore(stored: Stored, _version: u32, sources: &Sources, progress: Progress) -> Result<Document> {
        Ok(Document { work: stored.work.rooms, ..files::open_level(sources, progress)? })
    }

    fn prune(_: &mut Document, sources: &Sources) -> Result<Sources> {
        Ok(sources.retaining([]))
    }

    fn run(job: &RoomsJob, mut document: Document, _: &Sources, progress: Progress) -> Result<(Document, Output)> {
        let output = jobs::run(*job, &mut document, progress)?;
        Ok((document, output))
    }

    fn export(kind: &RoomsExport, document: &Document, sources: &Sources, progress: Progress) -> Result<Exported<()>> {
        Ok(Exported { bytes: jobs::export(*kind, document, sources, progress)?, report: () })
    }
}

/// Checking this many rooms takes about as long as starting a worker.
const ROOMS_PER_SHARD: usize = 5;

impl Sharded for Rooms {
    type Partial = CheckShard;

    fn max_shards(job: &RoomsJob, document: &Document) -> usize {
        if *job == RoomsJob::Check { document.work.layout.rooms.len() / ROOMS_PER_SHARD } else { 1 }
    }

    fn run_shard(_: &RoomsJob, document: &Document, shard: Shard, progress: Progress) -> Result<CheckShard> {
        Ok(jobs::check_shard(&build_level(document), &document.work.settings, shard, progress)?)
    }

    fn join(_: &RoomsJob, document: Document, merged: CheckShard) -> Result<(Document, Output)> {
        Ok((document, jobs::finish_check(merged)?))
    }
}

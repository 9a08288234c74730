use cullery_core::furniture::CheckReport;
use cullery_core::shard::Shard;
use cullery_document::{Exported, Invalid, Progress, Sharded, Workspace};
use cullery_formats::{Error, Result, Sources};
use serde::{Deserialize, Serialize};

use crate::document::{Assets, Document, Work};
use crate::editor::Furniture;
use crate::files::{self, nexo};
use crate::jobs::{Export, Job, Output};
use crate::sample;

/// Neither a build nor the sample has any option.
#[derive(Default, Deserialize)]
pub struct NoOptions {}

#[derive(Serialize, Deserialize)]
pub struct Stored {
    work: StoredWork,
}

#[derive(Serialize, Deserialize)]
struct StoredWork {
    furniture: Work,
}

impl Workspace for Furniture {
    const ID: &'static str = "furniture";

    type Assets = Assets;
    type Work = Work;
    type Stored = Stored;
    type OpenOptions = NoOptions;
    type SampleOptions = NoOptions;
    type Job = Job;
    type Output = Output;
    type Export = Export;
    type ExportReport = Option<String>;

    fn open(sources: &Sources, _: NoOptions, _: Progress) -> Result<Document> {
        files::open(&sources.model)
    }

    fn sample(_: NoOptions) -> std::result::Result<Document, Invalid> {
        Ok(sample::house())
    }

    fn sample_sources(sample: &Document) -> Result<Sources> {
        files::sample_sources(sample)
    }

    fn validate(document: &Document) -> std::result::Result<(), Invalid> {
        document.work.check(&document.assets)
    }

    fn store(document: &Document) -> Stored {
        Stored { work: StoredWork { furniture: document.work.clone() } }
    }

    fn restore(stored: Stored, _: u32, sources: &Sources, _: Progress) -> Result<Document> {
        files::restore(sources, stored.work.furniture)
    }

    /// Nexo's files may hold a server's keys, so only what Cullery reads of them is saved.
    fn prune(document: &mut Document, sources: &Sources) -> Result<Sources> {
        let side_files = nexo::redact_bundles(sources, &document.work.bundles)?;
        Ok(Sources { model: sources.model.clone(), side_files })
    }

    fn run(job: &Job, document: Document, sources: &Sources, progress: Progress) -> Result<(Document, Output)> {
        job.run(document, sources, progress)
    }

    fn export(kind: &Export, document: &Document, sources: &Sources, _: Progress) -> Result<Exported<Option<String>>> {
        kind.write(document, sources)
    }
}

/// Checking this many pieces takes about as long as starting a worker.
const PIECES_PER_SHARD: usize = 40;

impl Sharded for Furniture {
    type Partial = CheckReport;

    fn max_shards(job: &Job, document: &Document) -> usize {
        if matches!(job, Job::Check(_)) { document.work.pieces.len() / PIECES_PER_SHARD } else { 1 }
    }

    fn run_shard(job: &Job, document: &Document, shard: Shard, progress: Progress) -> Result<CheckReport> {
        Ok(check_of(job)?.run(document, shard, progress))
    }

    fn join(job: &Job, document: Document, merged: CheckReport) -> Result<(Document, Output)> {
        Ok(check_of(job)?.finish(document, merged))
    }
}

fn check_of(job: &Job) -> Result<&crate::jobs::Check> {
    let Job::Check(check) = job else { return Err(Error::Refused("That job has no shards.".into())) };
    Ok(check)
}

use cullery_document::{Exported, Invalid, Progress, Workspace};
use cullery_formats::{Result, Sources};

use crate::document::{Assets, Document, Stored, Work};
use crate::editor::Vegetation;
use crate::files::{self, OpenOptions};
use crate::jobs::{self, Export, ExportReport, Job};
use crate::sample::{self, SampleOptions};

impl Workspace for Vegetation {
    const ID: &'static str = "vegetation";

    type Assets = Assets;
    type Work = Work;
    type Stored = Stored;
    type OpenOptions = OpenOptions;
    type SampleOptions = SampleOptions;
    type Job = Job;
    type Output = ();
    type Export = Export;
    type ExportReport = ExportReport;

    fn open(sources: &Sources, options: OpenOptions, progress: Progress) -> Result<Document> {
        let skips_bake = options.skip_bake;
        let mut document = files::open(sources, options)?;
        if !skips_bake {
            document.assets.bake(&document.work.ground, progress);
        }
        Ok(document)
    }

    fn sample(options: SampleOptions) -> std::result::Result<Document, Invalid> {
        sample::valley(options.valley.unwrap_or_default())
    }

    fn sample_sources(sample: &Document) -> Result<Sources> {
        files::sample_sources(&sample.model, &sample.assets, &sample.work)
    }

    fn validate(document: &Document) -> std::result::Result<(), Invalid> {
        document.work.validate()
    }

    fn store(document: &Document) -> Stored {
        Stored::new(document.work.clone())
    }

    fn restore(stored: Stored, version: u32, sources: &Sources, progress: Progress) -> Result<Document> {
        let mut work = stored.into_work();
        work.migrate(version);
        let mut document = files::reopen(sources, &work)?;
        // Baking relies on the limits of the ground.
        work.validate().map_err(cullery_document::project::misfit)?;
        document.assets.bake(&work.ground, progress);
        Ok(document)
    }

    fn prune(document: &mut Document, sources: &Sources) -> Result<Sources> {
        let work = &mut document.work;
        work.models = work.models_in_use().cloned().collect();
        Ok(sources.retaining(work.paths()))
    }

    fn run(job: &Job, document: Document, sources: &Sources, progress: Progress) -> Result<(Document, ())> {
        Ok((jobs::run(job, document, sources, progress)?, ()))
    }

    fn export(kind: &Export, document: &Document, _: &Sources, progress: Progress) -> Result<Exported<ExportReport>> {
        jobs::export(document, kind, progress)
    }
}

use cullery_document::{Exported, Invalid, Progress, Workspace, project};
use cullery_formats::{Result, Sources, gltf};

use crate::document::{Assets, Attachments, Document, Stored, Work};
use crate::editor::Body;
use crate::files::masks::textures::Textures;
use crate::files::{self, OpenOptions};
use crate::jobs::{self, Export, Job, Output};
use crate::sample::{self, SampleOptions};

impl Workspace for Body {
    const ID: &'static str = "body";

    type Assets = Assets;
    type Work = Work;
    type Stored = Stored;
    type OpenOptions = OpenOptions;
    type SampleOptions = SampleOptions;
    type Job = Job;
    type Output = Output;
    type Export = Export;
    type ExportReport = Textures;

    fn open(sources: &Sources, _: OpenOptions, progress: Progress) -> Result<Document> {
        files::open(sources, Attachments::default(), progress)
    }

    fn sample(_: SampleOptions) -> std::result::Result<Document, Invalid> {
        Ok(sample::generate())
    }

    fn sample_sources(sample: &Document) -> Result<Sources> {
        Ok(Sources::single(&sample.model, gltf::write(&sample.assets.unsplit_scene())))
    }

    fn validate(document: &Document) -> std::result::Result<(), Invalid> {
        document.work.validate(&document.assets.scene)
    }

    fn store(document: &Document) -> Stored {
        Stored::of(document)
    }

    fn restore(stored: Stored, _version: u32, sources: &Sources, progress: Progress) -> Result<Document> {
        let fresh = files::open(sources, stored.attachments().clone(), progress)?;
        stored.restore_onto(fresh).map_err(project::misfit)
    }

    fn prune(document: &mut Document, sources: &Sources) -> Result<Sources> {
        Ok(sources.retaining(document.work.attachments.paths()))
    }

    fn run(job: &Job, document: Document, sources: &Sources, progress: Progress) -> Result<(Document, Output)> {
        jobs::run(job, document, sources, progress)
    }

    fn export(kind: &Export, document: &Document, sources: &Sources, _: Progress) -> Result<Exported<Textures>> {
        jobs::export(kind, document, sources)
    }
}

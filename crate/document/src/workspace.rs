use cullery_core::problem::Problem;
use cullery_formats::{Result, Sources};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Invalid;

/// Hears the share of a job that is done, from 0 to 1.
pub type Progress<'a> = &'a mut dyn FnMut(f32);

/// One open project.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Document<Assets, Work> {
    /// This comes first, so that a message's assets can be decoded without the rest of it.
    pub assets: Assets,
    /// The name of the file that it was opened from.
    pub model: String,
    /// What reading the files had to say.
    pub notices: Vec<Problem>,
    pub work: Work,
}

pub type DocumentOf<W> = Document<<W as Workspace>::Assets, <W as Workspace>::Work>;

/// A file for the user, and what there is to say about it.
#[derive(Serialize)]
pub struct Exported<Report> {
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
    pub report: Report,
}

/// A workspace without its editor: all that a worker, the command and the API need.
pub trait Workspace: Sized + 'static {
    /// Its name in routes, attributes and project files.
    const ID: &'static str;

    /// What its files say, and what jobs have derived from them. Each large part is an [`Asset`](crate::Asset), so
    /// this is cheap to clone and to send. It is never stored.
    type Assets: Clone + Serialize + DeserializeOwned;
    /// All that the user can change.
    type Work: Clone + PartialEq + Serialize + DeserializeOwned;
    /// Its fields of `project.json`. Whatever a release stored must open in every later one, so a change to this JSON
    /// needs a new format version, and a default for each new field or else a migration in [`restore`](Self::restore).
    type Stored: Serialize + DeserializeOwned;

    /// What the user says of a file that the file does not say itself.
    type OpenOptions: Default + DeserializeOwned;
    type SampleOptions: DeserializeOwned;
    /// A computation that is too slow for the page, or that reads files. It names files by their paths in the sources.
    type Job: Serialize + DeserializeOwned;
    /// What a job gives besides the document.
    type Output: Serialize + DeserializeOwned;
    type Export: DeserializeOwned;
    type ExportReport: Serialize;

    /// A new document on a user's files.
    fn open(sources: &Sources, options: Self::OpenOptions, progress: Progress) -> Result<DocumentOf<Self>>;

    fn sample(options: Self::SampleOptions) -> std::result::Result<DocumentOf<Self>, Invalid>;

    /// Files that open as the sample does, so that it is saved and exported like any other project.
    fn sample_sources(sample: &DocumentOf<Self>) -> Result<Sources>;

    /// Whether the work fits the assets.
    fn validate(document: &DocumentOf<Self>) -> std::result::Result<(), Invalid>;

    fn store(document: &DocumentOf<Self>) -> Self::Stored;

    /// Reads the files again, and puts work of a format `version` back on them.
    fn restore(stored: Self::Stored, version: u32, sources: &Sources, progress: Progress) -> Result<DocumentOf<Self>>;

    /// The files that a saved project holds: only those that the work refers to. It may first drop from the work what
    /// has no effect.
    fn prune(document: &mut DocumentOf<Self>, sources: &Sources) -> Result<Sources>;

    /// Gives the document as the job leaves it. `sources` are empty unless the job reads files.
    fn run(
        job: &Self::Job,
        document: DocumentOf<Self>,
        sources: &Sources,
        progress: Progress,
    ) -> Result<(DocumentOf<Self>, Self::Output)>;

    fn export(
        kind: &Self::Export,
        document: &DocumentOf<Self>,
        sources: &Sources,
        progress: Progress,
    ) -> Result<Exported<Self::ExportReport>>;
}

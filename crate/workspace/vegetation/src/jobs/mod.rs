//! What runs in the worker: baking, adding files, and exporting.

mod export;

use cullery_document::Progress;
use cullery_formats::{Result, Sources};
pub use export::{Export, ExportReport, Origin, SpeciesCount, Target, export, export_streaming};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::document::Document;
use crate::files::{self, Additions};

#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Job {
    /// Derives the terrain, its maps and its textures from the ground.
    Bake,
    /// Reads files into the project.
    Add { additions: Additions },
}

pub fn run(job: &Job, mut document: Document, sources: &Sources, progress: Progress) -> Result<Document> {
    match job {
        Job::Bake => {
            document.assets.bake(&document.work.ground, progress);
            Ok(document)
        }
        Job::Add { additions } => files::add(document, sources, additions),
    }
}

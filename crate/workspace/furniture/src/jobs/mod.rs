//! What the worker, the command and the API do with a build.

mod simulation;
mod summary;

use cullery_core::furniture::{CheckReport, CheckSettings};
use cullery_core::problem::Problem;
use cullery_core::shard::Shard;
use cullery_document::{Exported, Progress};
use cullery_formats::{Error, Result, Sources};
use serde::{Deserialize, Serialize};
pub use simulation::{BuildReport, Simulation};
pub use summary::BuildSummary;
use tsify::Tsify;

use crate::document::{Document, ResolvedWork};
use crate::files::{self, nexo, placements};

#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Job {
    Check(Check),
    AddFiles(AddFiles),
}

/// What a check found. Adding files gives none.
pub type Output = Option<CheckReport>;

/// Looks for pieces that are hidden while in sight. An editor fills in the world and the settings.
#[derive(Clone, Debug, Default, Serialize, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase")]
pub struct Check {
    /// Whether it looks from along the recorded walk, and not from every standing position.
    pub over_walk: bool,
    /// The name of the player's world. It is empty for the build's own.
    pub world: String,
    pub settings: CheckSettings,
    /// Whether the first of its recommendations is applied to the work.
    pub takes_advice: bool,
}

/// Adds Nexo's files to a build, and replaces its pieces if there are placements.
#[derive(Clone, Debug, Default, Serialize, Deserialize, Tsify)]
#[serde(default)]
pub struct AddFiles {
    /// The paths of the new bundles among the side files.
    pub bundles: Vec<String>,
    /// The path of a table among the side files.
    pub placements: Option<String>,
    /// The problems that came of making the bundles. They are listed first.
    pub problems: Vec<Problem>,
}

#[derive(Clone, Copy, Debug, Deserialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Export {
    /// Every piece, as CSV.
    Placements,
    /// What differs from Nexo's files, as YAML.
    Settings,
    /// A zip of the user's own YAML files, with those differences set in them.
    ChangedFiles,
}

impl Job {
    pub(crate) fn run(&self, document: Document, sources: &Sources, progress: Progress) -> Result<(Document, Output)> {
        match self {
            Self::Check(check) => {
                let findings = check.run(&document, Shard::WHOLE, progress);
                Ok(check.finish(document, findings))
            }
            Self::AddFiles(added) => Ok((added.run(document, sources)?, None)),
        }
    }
}

impl Check {
    pub fn run(&self, Document { assets, work, .. }: &Document, shard: Shard, progress: Progress) -> CheckReport {
        let resolved = ResolvedWork::new(&assets.catalogue, work);
        let eyes = if self.over_walk { work.walk.as_slice() } else { &[] };
        resolved.check(&assets.blocks_after(work), resolved.world(&self.world), eyes, self.settings, shard, progress)
    }

    pub fn finish(&self, mut document: Document, findings: CheckReport) -> (Document, Output) {
        if self.takes_advice
            && let Some(plan) = findings.advice().plans.first()
        {
            document.work.follow(plan, &document.assets.catalogue);
        }
        (document, Some(findings))
    }
}

impl AddFiles {
    fn run(&self, document: Document, sources: &Sources) -> Result<Document> {
        let table = self.placements.as_deref().map(|path| sources.file(path)).transpose()?;
        let mut document = files::add(document, sources, &self.bundles, table)?;
        document.notices.splice(..0, self.problems.iter().cloned());
        Ok(document)
    }
}

impl Export {
    /// The report is a warning, if the export is not all that was asked for.
    pub(crate) fn write(
        self,
        Document { assets, work, .. }: &Document,
        sources: &Sources,
    ) -> Result<Exported<Option<String>>> {
        let bytes = match self {
            Self::Placements => placements::write(&work.pieces).map_err(|cause| Error::Refused(cause.to_string()))?,
            Self::Settings => nexo::write_changes(&assets.catalogue, work).into_bytes(),
            Self::ChangedFiles => return nexo::write_changed_files(&assets.catalogue, work, sources),
        };
        Ok(Exported { bytes, report: None })
    }
}

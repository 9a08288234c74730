//! What a worker does for this workspace.

use cullery_core::problem::Problem;
use cullery_document::{Exported, Progress};
use cullery_formats::{Error, Result, Sources};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::document::Document;
use crate::files::{self, ChainOutput, ChainedModel};

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default)]
pub struct DetailOpenOptions {
    /// The paths of the side files whose models stand beside the model.
    pub files: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum DetailJob {
    /// Brings the LOD set up to date with the rules.
    BuildLods,
    /// Adds models and loads a policy. Both are paths among the side files.
    AddFiles {
        models: Vec<String>,
        #[tsify(optional)]
        policy: Option<String>,
    },
}

#[derive(Clone, Copy, Debug, Deserialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum DetailExport {
    /// The user's models as a GLB, with their LODs.
    Chains { output: ChainOutput },
    /// The same as a zip, with a GLB for each of their files.
    ChainsByFile { output: ChainOutput },
    /// The blocks, piles and HLOD proxies as a GLB.
    Proxies,
    /// The rules as JSON.
    Policy,
}

pub fn run(job: &DetailJob, mut document: Document, sources: &Sources, progress: Progress) -> Result<Document> {
    match job {
        DetailJob::BuildLods => {
            document.assets.lod_set = document.assets.build_lods(&document.work, progress);
            Ok(document)
        }
        DetailJob::AddFiles { models, policy } => {
            files::add_files(document, sources, models, policy.as_deref(), progress)
        }
    }
}

pub fn export(
    kind: DetailExport,
    document: &Document,
    sources: &Sources,
    progress: Progress,
) -> Result<Exported<Vec<Problem>>> {
    let Document { assets, work, .. } = document;
    let ChainedModel { glb, problems, .. } = match kind {
        DetailExport::Chains { output } => files::export_chains(&assets.scene, work, sources, output, progress)?,
        DetailExport::ChainsByFile { output } => {
            return files::export_chains_by_file(&assets.scene, work, sources, output, progress);
        }
        DetailExport::Proxies => {
            let lod_set = assets.build_lods(work, |done| progress(0.5 * done));
            files::export_proxies(&assets.gltf, &assets.scene, &lod_set, |done| progress(0.5 + 0.5 * done))
        }
        DetailExport::Policy => {
            let bytes =
                files::policy::write(&work.rules, &assets.scene).map_err(|cause| Error::Refused(cause.to_string()))?;
            return Ok(Exported { bytes, report: Vec::new() });
        }
    };
    Ok(Exported { bytes: glb, report: problems })
}

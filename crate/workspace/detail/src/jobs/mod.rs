//! What a worker does for this workspace.

use cullery_document::Progress;
use cullery_formats::{Error, Result, Sources};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::document::Document;
use crate::files;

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
    /// The user's models as a GLB, with `_LOD0` to `_LOD3` nodes.
    Chains,
    /// The blocks, piles and HLOD proxies as a GLB.
    Proxies,
    /// The rules as JSON.
    Policy,
}

pub fn run(job: &DetailJob, mut document: Document, sources: &Sources, progress: Progress) -> Result<Document> {
    match job {
        DetailJob::BuildLods => {
            document.assets.lod_set = document.assets.build_lods(&document.work.rules, progress);
            Ok(document)
        }
        DetailJob::AddFiles { models, policy } => {
            files::add_files(document, sources, models, policy.as_deref(), progress)
        }
    }
}

pub fn export(kind: DetailExport, document: &Document, sources: &Sources, progress: Progress) -> Result<Vec<u8>> {
    let Document { assets, work, .. } = document;
    match kind {
        DetailExport::Chains => Ok(files::export_chains(&assets.scene, work, sources, progress)?.glb),
        DetailExport::Proxies => Ok(files::export_proxies(&assets.scene, &assets.build_lods(&work.rules, progress))),
        DetailExport::Policy => {
            files::policy::write(&work.rules, &assets.scene).map_err(|cause| Error::Refused(cause.to_string()))
        }
    }
}

//! The JSON of a project or an autosave. Whatever a release stored must open in every later one.

use std::collections::{BTreeMap, BTreeSet};

use cullery_core::body::{Masks, Outfit, ProbeSettings, SweepSettings};
use cullery_core::scene::{NodeId, Part};
use cullery_document::Invalid;
use serde::{Deserialize, Serialize};

use super::character::with_parts;
use super::{Attachments, Document, Method, RebuildSettings, Stamp, Work};

#[derive(Serialize, Deserialize)]
pub struct Stored {
    work: StoredWork,
    #[serde(default)]
    parts: Option<StoredParts>,
}

#[derive(Serialize, Deserialize)]
struct StoredWork {
    morphs: BTreeMap<String, f32>,
    body: StoredMasking,
    #[serde(flatten)]
    attachments: Attachments,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct StoredMasking {
    outfit: Outfit,
    probes: ProbeSettings,
    masks: Masks,
    method: Method,
    sweep: SweepSettings,
    varied_morphs: BTreeSet<String>,
    rebuild: RebuildSettings,
    built_from: Option<Stamp>,
    #[serde(default)]
    imported: Option<Stamp>,
}

/// The parts that a character's meshes are split into.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct StoredParts {
    /// The number that the work knows the first by. It follows the garments' unmatched bones, of which another
    /// release may find more or fewer.
    first_node: NodeId,
    list: Vec<Part>,
}

impl Stored {
    pub(crate) fn of(Document { assets, work, .. }: &Document) -> Self {
        let Work {
            morphs,
            attachments,
            outfit,
            probes,
            masks,
            method,
            sweep,
            varied_morphs,
            rebuild,
            built_from,
            imported,
        } = work.clone();
        let body = StoredMasking { outfit, probes, masks, method, sweep, varied_morphs, rebuild, built_from, imported };
        let list: Vec<_> = assets.parts.iter().map(|(_, part)| part.clone()).collect();
        let parts = (!list.is_empty()).then(|| StoredParts { first_node: assets.parts.first_node(), list });
        Self { work: StoredWork { morphs, body, attachments }, parts }
    }

    pub(crate) fn attachments(&self) -> &Attachments {
        &self.work.attachments
    }

    /// Puts the work back on a new document of its model and attachments.
    pub(crate) fn restore_onto(self, fresh: Document) -> Result<Document, Invalid> {
        let StoredWork { morphs, body, attachments } = self.work;
        let StoredMasking { outfit, probes, masks, method, sweep, varied_morphs, rebuild, built_from, imported } = body;
        let mut work = Work {
            morphs,
            attachments,
            outfit,
            probes,
            masks,
            method,
            sweep,
            varied_morphs,
            rebuild,
            built_from,
            imported,
        };
        let first_node = self.parts.as_ref().map(|parts| parts.first_node);
        let assets = with_parts(fresh.assets, self.parts.map(|parts| parts.list).unwrap_or_default())?;
        if let Some(first_node) = first_node {
            work.shift_nodes(first_node, assets.parts.first_node());
        }
        Ok(Document { assets, work, model: fresh.model, notices: fresh.notices })
    }
}

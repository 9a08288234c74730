//! Exports a scene's LOD chains for an engine.

use std::collections::BTreeMap;

use cullery_formats::{Result, Sources, gltf};
use serde_json::json;

use super::chains::{ChainOptions, ChainOutput, ChainedModel, write_chains};
use crate::document::{DAMAGE_KEYS, DetailScene, ModelAssignment, Work};

/// The user's own file with its chains. Each object's extras state its role, its damage models and its fate.
pub fn export_chains(
    scene: &DetailScene,
    work: &Work,
    sources: &Sources,
    output: ChainOutput,
    progress: impl FnMut(f32),
) -> Result<ChainedModel> {
    let assignments = work.rules.assignments(scene);
    let placed = scene.instances.iter().map(|instance| (instance.node, scene.prototypes[instance.prototype].model));
    let model_by_node: BTreeMap<_, _> = scene
        .prototypes
        .iter()
        .filter_map(|prototype| Some((prototype.node?, prototype.model)))
        .chain(placed)
        .collect();
    let extras = |node| {
        let ModelAssignment { role, damage_models, fate, .. } = assignments[*model_by_node.get(&node)?];
        let mut extras = json!({ "role": role, "fate": fate });
        for (key, model) in DAMAGE_KEYS.iter().zip(damage_models) {
            extras[key] = model.as_deref().unwrap_or_default().into();
        }
        Some(extras)
    };
    let options = ChainOptions { replace: work.replaces_lods, output, ..work.rules.chain.into() };
    write_chains(&*gltf::gather(sources, &work.files)?, &options, extras, progress)
}

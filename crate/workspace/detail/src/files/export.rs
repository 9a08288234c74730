//! Exports a scene's LOD chains for an engine. Each object's extras state its role, its damage models and its fate.

use std::collections::BTreeMap;

use cullery_core::problem::{Problem, Severity};
use cullery_core::scene::NodeId;
use cullery_document::Exported;
use cullery_formats::names::{file_name, unique};
use cullery_formats::{Error, Result, Sources, archive, damaged, gltf};
use serde_json::{Value, json};

use super::chains::{ChainOptions, ChainOutput, ChainedModel, write_chains};
use crate::document::{DAMAGE_KEYS, DetailScene, ModelAssignment, Work};

/// The whole scene as one GLB, with its files side by side.
pub fn export_chains(
    scene: &DetailScene,
    work: &Work,
    sources: &Sources,
    output: ChainOutput,
    progress: impl FnMut(f32),
) -> Result<ChainedModel> {
    let extras = extras_by_node(scene, work);
    let gathered = gltf::gather(sources, &work.files)?;
    let mut model = write_chains(&gathered, &options(work, output), |node| extras.get(&node).cloned(), progress)?;
    model.problems.extend(work.files.iter().filter_map(|path| find_lost_clips(sources, path)));
    Ok(model)
}

/// A zip with a GLB for each of the scene's files, at its own origin and with its own animations.
pub fn export_chains_by_file(
    scene: &DetailScene,
    work: &Work,
    sources: &Sources,
    output: ChainOutput,
    mut progress: impl FnMut(f32),
) -> Result<Exported<Vec<Problem>>> {
    let extras = extras_by_node(scene, work);
    let firsts = gltf::first_gathered_nodes(sources, &work.files)?;
    // The model of a folder is empty, and only gives its files something to stand beside.
    let has_own_model = firsts.first().is_none_or(|&first| extras.range(..first).next().is_some());
    let own_model = has_own_model.then_some((None, 0));
    let files: Vec<_> = own_model.into_iter().chain(work.files.iter().map(Some).zip(firsts)).collect();
    let mut written: Vec<(String, Vec<u8>)> = Vec::new();
    let mut report = Vec::new();
    for (index, &(path, first_node)) in files.iter().enumerate() {
        let nested = path.map(|path| sources.nested(path)).transpose()?;
        let file = nested.as_ref().unwrap_or(sources);
        let own_extras = |node: NodeId| extras.get(&(first_node + node)).cloned();
        let own_progress = |done: f32| progress((index as f32 + done) / files.len() as f32);
        let ChainedModel { glb, problems, .. } = write_chains(file, &options(work, output), own_extras, own_progress)
            .map_err(Error::in_file(&file.model.path))?;
        let name = unique(&gltf::model_name(&file.model.path), &written, |(name, _)| name);
        report.extend(problems.into_iter().map(|mut problem| {
            problem.message = format!("{name}: {}", problem.message);
            problem
        }));
        written.push((name, glb));
    }
    let entries = written.iter().map(|(name, glb)| (format!("{name}.glb"), &glb[..]));
    Ok(Exported { bytes: archive::write(entries).map_err(|cause| damaged!("{cause}"))?, report })
}

fn options(work: &Work, output: ChainOutput) -> ChainOptions {
    ChainOptions { replace: work.replaces_lods, output, ..work.rules.chain.into() }
}

fn extras_by_node(scene: &DetailScene, work: &Work) -> BTreeMap<NodeId, Value> {
    let assignments = work.rules.assignments(scene);
    let of_model = |(node, model): (NodeId, usize)| {
        let ModelAssignment { role, damage_models, fate, .. } = assignments[model];
        let mut extras = json!({ "role": role, "fate": fate });
        for (key, model) in DAMAGE_KEYS.iter().zip(damage_models) {
            extras[key] = model.as_deref().unwrap_or_default().into();
        }
        (node, extras)
    };
    let prototypes = scene.prototypes.iter().filter_map(|prototype| Some((prototype.node?, prototype.model)));
    let placed = scene.instances.iter().map(|instance| (instance.node, scene.prototypes[instance.prototype].model));
    prototypes.chain(placed).map(of_model).collect()
}

/// A file that is set beside others brings no animation along.
fn find_lost_clips(sources: &Sources, path: &str) -> Option<Problem> {
    let json = gltf::json(&Sources::single(path, sources.side_file(path)?.into())).ok()?;
    json["animations"].get(0)?;
    let name = file_name(path);
    let message = format!("The animations of {name} are left out. Export a file for each model to keep them.");
    Some(Problem::new(Severity::Warning, "clips-left-out", Some(name), message))
}

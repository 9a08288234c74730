//! Exports a scene's LOD chains and HLOD proxies for an engine.

use std::collections::BTreeMap;
use std::sync::Arc;

use cullery_core::detail::GroupKind;
use cullery_core::scene::{Mesh, Node, Primitive, Scene, Transform};
use cullery_formats::{Result, Sources, gltf};
use cullery_proxies::FlatMesh;
use glam::Affine3A;
use serde_json::json;

use super::chain::{ChainOptions, ChainedModel, write_chains};
use crate::document::{DAMAGE_KEYS, DetailScene, LodSet, ModelAssignment, Proxy, Work};

/// The user's own file with its chains. Each object's extras state its role, its damage models and its fate.
pub fn export_chains(
    scene: &DetailScene,
    work: &Work,
    sources: &Sources,
    progress: impl FnMut(f32),
) -> Result<ChainedModel> {
    let assignments = work.rules.assignments(scene);
    let chain = work.rules.chain;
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
    let options = ChainOptions { ratios: chain.shares().into(), error_limit: chain.limit() };
    write_chains(&*gltf::gather(sources, &work.files)?, &options, extras, progress)
}

/// Each group's proxy where the group stands, and each model's block and HLOD proxy in the space of its mesh.
pub fn export_proxies(scene: &DetailScene, lod_set: &LodSet) -> Vec<u8> {
    let mut out = Scene { materials: vec![FlatMesh::material()], ..Scene::default() };
    let mut meshes = BTreeMap::new();
    let groups = lod_set.clusters.iter().map(|cluster| {
        let suffix = match cluster.kind {
            GroupKind::Pile => "Pile",
            GroupKind::Cave => "Merged",
            _ => "Shell",
        };
        (format!("{}_{suffix}", cluster.name), &lod_set.proxies[cluster.proxy], cluster.placement)
    });
    let models = lod_set
        .chains
        .iter()
        .enumerate()
        .filter(|&(prototype, _)| scene.prototypes[prototype].node.is_some())
        .flat_map(|(prototype, chain)| {
            [("Block", &chain.block), ("Shell", &chain.hlod)]
                .map(|(suffix, proxy)| (format!("{}_{suffix}", scene.name_of(prototype)), proxy, Affine3A::IDENTITY))
        });
    for (name, members) in [("Groups", groups.collect::<Vec<_>>()), ("Library", models.collect())] {
        let first = out.nodes.len();
        for (name, Proxy { mesh, .. }, placement) in
            members.into_iter().filter(|each| !each.1.mesh.triangles.is_empty())
        {
            let mesh = *meshes.entry(Arc::as_ptr(mesh)).or_insert_with(|| {
                let primitives = mesh.surfaces().map(|surface| Primitive { material: 0, ..surface.clone() }).collect();
                out.meshes.push(Arc::new(Mesh { primitives, ..Mesh::clone(mesh) }));
                out.meshes.len() - 1
            });
            let (scale, rotation, translation) = placement.to_scale_rotation_translation();
            out.nodes.push(Node {
                name,
                mesh: Some(mesh),
                transform: Transform { translation, rotation, scale },
                ..Node::default()
            });
        }
        out.roots.push(out.nodes.len());
        out.nodes.push(Node { name: name.into(), children: (first..out.nodes.len()).collect(), ..Node::default() });
    }
    gltf::write(&out)
}

//! A settlement's levels and proxies, as an engine is to have them.

use std::collections::BTreeMap;
use std::sync::Arc;

use cullery_core::detail::GroupKind;
use cullery_core::scene::{Mesh, Node, Primitive, Scene, Transform};
use cullery_document::detail::{Assignment, DAMAGE_KEYS, DetailScene, DetailSection, LodSet, Proxy};
use cullery_proxies::Clay;
use glam::Affine3A;
use serde_json::json;

use crate::gltf::{self, Chained, Chaining};
use crate::{Result, Sources};

/// The user's own file with its chains. Each object's extras state its role, its damage models and its fate.
pub fn levels(
    settlement: &DetailScene,
    section: &DetailSection,
    sources: &Sources,
    progress: impl FnMut(f32),
) -> Result<Chained> {
    let assignments = section.rules.assignments(settlement);
    let chain = section.rules.chain;
    let placed = settlement.things.iter().map(|thing| (thing.node, settlement.designs[thing.design].kind));
    let kinds: BTreeMap<_, _> =
        settlement.designs.iter().filter_map(|design| Some((design.node?, design.kind))).chain(placed).collect();
    let extras = |node| {
        let Assignment { role, damage_models, fate, .. } = assignments[*kinds.get(&node)?];
        let mut extras = json!({ "role": role, "fate": fate });
        DAMAGE_KEYS
            .iter()
            .zip(damage_models)
            .for_each(|(key, model)| extras[key] = model.as_deref().unwrap_or_default().into());
        Some(extras)
    };
    let chaining = Chaining { ratios: chain.shares().into(), error_limit: chain.limit() };
    gltf::chain(&*gltf::gather(sources, &section.files)?, &chaining, extras, progress)
}

/// Each group's proxy where the group stands, and each model's block and shell in the space of its mesh.
pub fn proxies(settlement: &DetailScene, kit: &LodSet) -> Vec<u8> {
    let mut scene = Scene { materials: vec![Clay::material()], ..Scene::default() };
    let mut meshes = BTreeMap::new();
    let groups = kit.clusters.iter().map(|cluster| {
        let suffix = match cluster.kind {
            GroupKind::Pile => "Pile",
            GroupKind::Cave => "Merged",
            _ => "Shell",
        };
        (format!("{}_{suffix}", cluster.name), &kit.proxies[cluster.proxy], cluster.placement)
    });
    let models =
        kit.chains.iter().enumerate().filter(|&(design, _)| settlement.designs[design].node.is_some()).flat_map(
            |(design, chain)| {
                [("Block", &chain.block), ("Shell", &chain.shell)].map(|(suffix, proxy)| {
                    (format!("{}_{suffix}", settlement.name_of(design)), proxy, Affine3A::IDENTITY)
                })
            },
        );
    for (name, members) in [("Groups", groups.collect::<Vec<_>>()), ("Library", models.collect())] {
        let first = scene.nodes.len();
        for (name, Proxy { mesh, .. }, placement) in
            members.into_iter().filter(|each| !each.1.mesh.triangles.is_empty())
        {
            let mesh = *meshes.entry(Arc::as_ptr(mesh)).or_insert_with(|| {
                let primitives = mesh.surfaces().map(|surface| Primitive { material: 0, ..surface.clone() }).collect();
                scene.meshes.push(Arc::new(Mesh { primitives, ..Mesh::clone(mesh) }));
                scene.meshes.len() - 1
            });
            let (scale, rotation, translation) = placement.to_scale_rotation_translation();
            scene.nodes.push(Node {
                name,
                mesh: Some(mesh),
                transform: Transform { translation, rotation, scale },
                ..Node::default()
            });
        }
        scene.roots.push(scene.nodes.len());
        scene.nodes.push(Node { name: name.into(), children: (first..scene.nodes.len()).collect(), ..Node::default() });
    }
    gltf::write(&scene)
}

//! The model, as an engine is to have it.

use std::collections::BTreeMap;

use cullery_core::body::{Item, Role};
use cullery_core::geometry::TriangleSet;
use cullery_core::scene::NodeId;
use cullery_formats::gltf::{self, Region, Removal};
use cullery_formats::{Result, Sources};
use serde_json::{Value, json};

use super::open::dress;
use crate::document::{Assets, Document};

const SWAP_TABLE_VERSION: u32 = 1;

/// As the Body workspace's Result shows it: hidden triangles and unworn items are gone.
pub fn write_culled(document: &Document, sources: &Sources) -> Result<Vec<u8>> {
    let Document { assets: Assets { parts, .. }, work, .. } = document;
    let mut removals = BTreeMap::<NodeId, Removal>::new();
    for (item, node) in meshes(document) {
        let gone = match parts.get(node) {
            _ if item.worn => parts.to_source(node, &work.hidden(node)),
            Some(part) => part.triangles.clone(),
            None => {
                removals.insert(node, Removal::everything());
                continue;
            }
        };
        removals.entry(parts.source(node)).or_default().triangles.add(&gone);
    }
    gltf::cull(&dress(sources, &work.attachments)?.0, &removals, None)
}

/// With every garment, and each mesh split by which garments hide it, for a game in which clothes are changed.
/// A garment that is part of a mesh moves to a child node, so that it can be taken off.
pub fn write_swappable(document: &Document, sources: &Sources) -> Result<Vec<u8>> {
    let Document { assets: Assets { scene, parts, .. }, work, .. } = document;
    let garments: Vec<_> = work.outfit.with_role(Role::Garment).collect();
    let name = |node: NodeId| scene.nodes[node].name.as_str();
    let mut removals = BTreeMap::<NodeId, Removal>::new();
    let mut table = Vec::new();
    let mut regions_of = |owner: NodeId, hiders: Hiders| {
        let region = |(hidden_by, triangles): (Vec<usize>, TriangleSet)| {
            let names: Vec<_> = hidden_by.iter().map(|&garment| name(garments[garment].node)).collect();
            let region = format!("{}_under_{}", name(owner), names.join("_"));
            table.push(json!({ "name": region, "partOf": name(owner), "hiddenBy": hidden_by }));
            let extras = json!({ "cullery": { "hiddenBy": hidden_by } });
            Region { name: region, triangles, extras: Some(extras), regions: Vec::new() }
        };
        hiders.regions().into_iter().map(region).collect::<Vec<_>>()
    };

    let mut left_in_source = BTreeMap::<NodeId, Hiders>::new();
    // For each garment that is a part: its source, and which of that one's regions it is.
    let mut moved = BTreeMap::new();
    for (item, node) in meshes(document) {
        let source = parts.source(node);
        let removal = removals.entry(source).or_default();
        match (parts.get(node), item.role == Role::Garment) {
            (None, false) if !item.worn => *removal = Removal::everything(),
            (Some(part), false) if !item.worn => removal.triangles.add(&part.triangles),
            (Some(part), true) => {
                let mut hiders = Hiders::default();
                hiders.add(document, &garments, node);
                moved.insert(node, (source, removal.regions.len()));
                let regions = regions_of(node, hiders);
                removal.regions.push(Region {
                    name: part.name.clone(),
                    triangles: part.triangles.clone(),
                    extras: None,
                    regions,
                });
            }
            _ => left_in_source.entry(source).or_default().add(document, &garments, node),
        }
    }
    for (source, hiders) in left_in_source {
        removals.entry(source).or_default().regions.extend(regions_of(source, hiders));
    }

    let describe = |added: &BTreeMap<NodeId, Vec<NodeId>>| {
        let written = |node: NodeId| moved.get(&node).map_or(node, |(source, region)| added[source][*region]);
        let garment = |item: &&Item| {
            let nodes: Vec<_> = item.nodes().map(written).collect();
            json!({ "name": name(item.node), "nodes": nodes, "slot": item.slot, "layer": item.layer, "worn": item.worn })
        };
        let garments: Vec<Value> = garments.iter().map(garment).collect();
        json!({ "version": SWAP_TABLE_VERSION, "garments": garments, "regions": table })
    };
    gltf::cull(&dress(sources, &work.attachments)?.0, &removals, Some(&describe))
}

fn meshes(document: &Document) -> impl Iterator<Item = (&Item, NodeId)> {
    document.work.outfit.items.iter().flat_map(|item| item.nodes().map(move |node| (item, node)))
}

/// For each hidden triangle of a file's mesh, the indices of all the garments that hide it.
#[derive(Default)]
struct Hiders(BTreeMap<usize, Vec<usize>>);

impl Hiders {
    fn add(&mut self, document: &Document, garments: &[&Item], node: NodeId) {
        for (index, garment) in garments.iter().enumerate() {
            let hidden = document.assets.parts.to_source(node, &document.work.hidden_by(garment, node));
            for triangle in hidden.iter() {
                self.0.entry(triangle).or_default().push(index);
            }
        }
    }

    /// The triangles that each set of garments hides.
    fn regions(self) -> BTreeMap<Vec<usize>, TriangleSet> {
        let mut regions = BTreeMap::<_, TriangleSet>::new();
        for (triangle, hiders) in self.0 {
            regions.entry(hiders).or_default().insert(triangle);
        }
        regions
    }
}

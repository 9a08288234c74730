//! The model, as an engine is to have it.

use std::collections::BTreeMap;

use cullery_core::body::{Item, Role};
use cullery_core::scene::NodeId;
use cullery_document::Document;
use serde_json::json;

use crate::gltf::{self, Region, Removal};
use crate::{Result, Sources};

const SWAP_TABLE_VERSION: u32 = 1;

/// As the Body workspace's Result shows it: hidden triangles and unworn items are gone.
pub fn culled_character(document: &Document, sources: &Sources) -> Result<Vec<u8>> {
    let section = &document.work.body;
    let removals = section.outfit.items.iter().flat_map(|item| {
        item.nodes()
            .map(|node| (node, if item.worn { Removal::Triangles(section.hidden(node)) } else { Removal::Everything }))
    });
    gltf::cull(&gltf::dress(sources, &document.work.wardrobe)?.0, &removals.collect::<Vec<_>>(), None)
}

/// With every garment, and each mesh split by which garments hide it, for a game in which clothes are changed.
pub fn swappable_character(document: &Document, sources: &Sources) -> Result<Vec<u8>> {
    let outfit = &document.work.body.outfit;
    let garments: Vec<_> = outfit.with_role(Role::Garment).collect();
    let name = |node: NodeId| document.scene.nodes[node].name.as_str();
    let (mut removals, mut table) = (Vec::new(), Vec::new());
    for (item, node) in outfit.items.iter().flat_map(|item| item.nodes().map(move |node| (item, node))) {
        if !item.worn && item.role != Role::Garment {
            removals.push((node, Removal::Everything));
            continue;
        }
        let regions = regions(document, &garments, node).into_iter().map(|(hiders, triangles)| {
            let names: Vec<_> = hiders.iter().map(|&garment| name(garments[garment].node)).collect();
            let region = format!("{}_under_{}", name(node), names.join("_"));
            table.push(json!({ "name": region, "partOf": name(node), "hiddenBy": hiders }));
            Region {
                name: region,
                triangles: triangles.into_iter().collect(),
                extras: json!({ "cullery": { "hiddenBy": hiders } }),
            }
        });
        removals.push((node, Removal::Regions(regions.collect())));
    }
    let describe = |item: &&Item| {
        let nodes: Vec<_> = item.nodes().collect();
        json!({ "name": name(item.node), "nodes": nodes, "slot": item.slot, "layer": item.layer, "worn": item.worn })
    };
    let garments: Vec<_> = garments.iter().map(describe).collect();
    let table = json!({ "version": SWAP_TABLE_VERSION, "garments": garments, "regions": table });
    gltf::cull(&gltf::dress(sources, &document.work.wardrobe)?.0, &removals, Some(table))
}

/// The triangles of `node` that any garment hides, by the places in `garments` of all that do.
fn regions(document: &Document, garments: &[&Item], node: NodeId) -> BTreeMap<Vec<usize>, Vec<usize>> {
    let mut hiders = BTreeMap::<usize, Vec<usize>>::new();
    for (place, garment) in garments.iter().enumerate() {
        let hidden = document.work.body.hidden_by(garment, node);
        hidden.iter().for_each(|triangle| hiders.entry(triangle).or_default().push(place));
    }
    let mut regions = BTreeMap::<_, Vec<_>>::new();
    hiders.into_iter().for_each(|(triangle, hiders)| regions.entry(hiders).or_default().push(triangle));
    regions
}

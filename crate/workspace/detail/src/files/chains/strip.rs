//! Takes out the LODs that are to be made again.

use std::collections::BTreeSet;

use cullery_core::scene::Scene;
use cullery_formats::Result;
use cullery_formats::gltf::asset::Asset;
use cullery_formats::gltf::lod_names::{level_in, split_level};
use cullery_formats::gltf::schema::set_extra;
use cullery_formats::gltf::{lods, prune};
use serde_json::json;

use super::layout::unlink;

/// The file without the LODs that Cullery made, or without any if it is to `replace` them. None if it has no such LOD.
pub fn strip_lods(asset: &Asset, scene: &Scene, replace: bool) -> Result<Option<Vec<u8>>> {
    let chains = lods::chains(asset.json(), scene);
    let goes = |&node: &usize| replace || lods::is_generated(asset.json(), node);
    if !chains.values().flat_map(|coarser| coarser.values()).any(goes) {
        return Ok(None);
    }
    let mut out = asset.package.clone();
    let mut pending = Vec::new();
    for (&finest, coarser) in &chains {
        let (gone, kept): (Vec<_>, Vec<_>) = coarser.values().partition(|node| goes(node));
        let json = &mut out.json["nodes"][finest];
        let name = &scene.nodes[finest].name;
        if kept.is_empty() {
            unlink(json);
            // The sibling layout gave it that name.
            if level_in(name).is_some() && gone.iter().all(|&node| lods::is_generated(asset.json(), node)) {
                json["name"] = split_level(name).0.concat().into();
            }
        } else if !gone.is_empty() && json["extensions"].get(lods::EXTENSION).is_some() {
            json["extensions"][lods::EXTENSION] = json!({ "ids": kept });
            set_extra(json, lods::COVERAGE, None);
        }
        pending.extend::<Vec<usize>>(gone);
    }
    let mut dead = BTreeSet::new();
    while let Some(node) = pending.pop() {
        if dead.insert(node) {
            pending.extend(&scene.nodes[node].children);
        }
    }
    prune::remove_nodes(&mut out.json, &dead);
    prune::remove_unused_data(asset, &mut out)?;
    Ok(Some(out.into_glb()))
}

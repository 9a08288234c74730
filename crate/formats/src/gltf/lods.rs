//! The LODs that a file has: by `MSFT_lod`, or as siblings that are named `Name_LODn`.

use std::collections::BTreeMap;

use cullery_core::scene::{NodeId, Scene};
use serde_json::Value;

use super::lod_names::{level_in, split_level};
use super::schema::{index, items};

pub const EXTENSION: &str = "MSFT_lod";
/// The extra beside it: for each LOD, the share of the screen below which it gives way.
pub const COVERAGE: &str = "MSFT_screencoverage";
/// Under a node's `cullery` extra, it says that Cullery made this LOD, and may make it again.
pub const GENERATED: &str = "generatedLod";

/// The nodes of each LOD 0 by `MSFT_lod`, from the finest down. What cannot be a LOD of it is left out.
pub fn linked(json: &Value) -> BTreeMap<NodeId, Vec<NodeId>> {
    let nodes = items(json, "nodes");
    let ids_of = |node: &Value| items(&node["extensions"][EXTENSION], "ids").iter().filter_map(index).collect();
    let mut chains: BTreeMap<_, Vec<_>> = nodes.iter().map(ids_of).enumerate().collect();
    let is_coarse: Vec<_> = chains.values().map(Vec::is_empty).collect();
    chains.retain(|_, ids| {
        ids.retain(|&id| is_coarse.get(id) == Some(&true));
        !ids.is_empty()
    });
    chains
}

/// The coarser nodes of each LOD 0 by their level, from [`linked`] or else from the names of its siblings.
pub fn chains(json: &Value, scene: &Scene) -> BTreeMap<NodeId, BTreeMap<usize, NodeId>> {
    let linked = linked(json);
    let mut is_linked = vec![false; scene.nodes.len()];
    for &node in linked.keys().chain(linked.values().flatten()) {
        is_linked[node] = true;
    }
    let parents = scene.parents();
    let scenes = items(json, "scenes").iter().enumerate();
    let scene_of: BTreeMap<_, _> = scenes
        .flat_map(|(own, json)| items(json, "nodes").iter().filter_map(move |root| Some((index(root)?, own))))
        .collect();

    // The n-th node of a name goes with the n-th of each of its LODs.
    let mut families = BTreeMap::<_, BTreeMap<usize, Vec<NodeId>>>::new();
    for node in (0..scene.nodes.len()).filter(|&node| !is_linked[node]) {
        let (name, level) = split_level(&scene.nodes[node].name);
        families.entry((parents[node], scene_of.get(&node), name)).or_default().entry(level).or_default().push(node);
    }
    let mut chains: BTreeMap<_, _> = linked.into_iter().map(|(node, ids)| (node, by_level(scene, ids))).collect();
    for mut family in families.into_values().filter(|family| family.len() > 1) {
        // Beside `Hero_LOD0`, a bare `Hero` is its skeleton.
        let is_named_so = |&node: &NodeId| level_in(&scene.nodes[node].name).is_some();
        let (named, bare): (Vec<_>, Vec<_>) = family.remove(&0).into_iter().flatten().partition(is_named_so);
        for (copy, finest) in if named.is_empty() { bare } else { named }.into_iter().enumerate() {
            let coarser = family.iter().filter_map(|(&level, nodes)| Some((level, *nodes.get(copy)?)));
            chains.insert(finest, coarser.collect());
        }
    }
    chains.retain(|_, coarser| !coarser.is_empty());
    chains
}

/// The levels are those in the names if they rise, and else those of the order.
fn by_level(scene: &Scene, ids: Vec<NodeId>) -> BTreeMap<usize, NodeId> {
    let named: Vec<_> = ids.iter().map(|&node| split_level(&scene.nodes[node].name).1).collect();
    if named[0] > 0 && named.is_sorted_by(|a, b| a < b) {
        named.into_iter().zip(ids).collect()
    } else {
        (1..).zip(ids).collect()
    }
}

pub fn is_generated(json: &Value, node: NodeId) -> bool {
    json["nodes"][node]["extras"]["cullery"][GENERATED] == true
}

/// Puts the nodes of `MSFT_lod` beside their LOD 0, under the names that siblings would have.
pub fn link_as_siblings(json: &Value, scene: &mut Scene) {
    let parents = scene.parents();
    let mut is_placed: Vec<_> = parents.iter().map(Option::is_some).collect();
    for &root in &scene.roots {
        is_placed[root] = true;
    }
    for (finest, ids) in linked(json) {
        let name = scene.nodes[finest].name.clone();
        let ([stem, copy], _) = split_level(&name);
        for (node, level) in ids.into_iter().zip(1..) {
            scene.nodes[node].name = format!("{stem}_LOD{level}{copy}");
            // A node with children may be an ancestor of its LOD 0, in a damaged file.
            let is_ancestor =
                std::iter::successors(parents[finest], |&above| parents[above]).any(|above| above == node);
            if is_placed[finest] && !is_ancestor && !std::mem::replace(&mut is_placed[node], true) {
                parents[finest].map_or(&mut scene.roots, |parent| &mut scene.nodes[parent].children).push(node);
            }
        }
    }
}

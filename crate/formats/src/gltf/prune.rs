//! Removes what nothing refers to.
//!
//! An extension that is not known here may refer to any entry by its index. With one in the file, only entries at the end
//! of a list go, so that no other is renumbered.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::asset::Asset;
use super::channels::target_of;
use super::package::Package;
use super::schema::{index, items, items_mut, remove_if_empty, retain, visit};
use super::sweep::{self, ACCESSOR_REFERENCES, VIEW_REFERENCES, referenced};
use crate::Result;

/// The starts of the names of the extensions whose references are all listed here.
const KNOWN_EXTENSIONS: [&str; 9] = [
    "KHR_materials_",
    "KHR_texture_",
    "EXT_texture_",
    "KHR_mesh_quantization",
    "KHR_lights_punctual",
    "KHR_node_visibility",
    "KHR_xmp",
    "EXT_mesh_gpu_instancing",
    "MSFT_lod",
];
const NODE_REFERENCES: &[&str] = &[
    "scenes/*/nodes/*",
    "nodes/*/children/*",
    "nodes/*/extensions/MSFT_lod/ids/*",
    "skins/*/joints/*",
    "skins/*/skeleton",
    "animations/*/channels/*/target/node",
];
/// Each list and where it is referred to, before the lists that it refers to itself.
const RESOURCES: [(&str, &[&str]); 5] = [
    ("meshes", &["nodes/*/mesh"]),
    (
        "materials",
        &[
            "meshes/*/primitives/*/material",
            "meshes/*/primitives/*/extensions/KHR_materials_variants/mappings/*/material",
            "materials/*/extensions/MSFT_lod/ids/*",
        ],
    ),
    (
        "textures",
        &["materials/*/*/index", "materials/*/pbrMetallicRoughness/*/index", "materials/*/extensions/*/*/index"],
    ),
    ("images", &["textures/*/source", "textures/*/extensions/*/source"]),
    ("samplers", &["textures/*/sampler"]),
];

/// Takes nodes out of a file, with their animation and with what only they used. Joints stay.
pub fn remove_nodes(json: &mut Value, nodes: &BTreeSet<usize>) {
    let used_before = RESOURCES.map(|(_, references)| referenced(json, references));
    let dead = nodes - &referenced(json, &["skins/*/joints/*", "skins/*/skeleton"]);
    detach(json, &dead);
    for animation in items_mut(json, "animations") {
        retain(animation, "channels", |channel| target_of(channel).is_none_or(|(node, _)| !dead.contains(&node)));
    }
    retain(json, "animations", |animation| !items(animation, "channels").is_empty());
    remove_if_empty(json, "animations");
    for &node in &dead {
        json["nodes"][node] = json!({});
    }
    remove_entries(json, "nodes", NODE_REFERENCES, |node| dead.contains(&node));
    for ((list, references), before) in RESOURCES.into_iter().zip(used_before) {
        let dead = &before - &referenced(json, references);
        remove_entries(json, list, references, |entry| dead.contains(&entry));
    }
}

/// Takes nodes out of their parents and their scenes.
pub fn detach(json: &mut Value, nodes: &BTreeSet<usize>) {
    for (list, key) in [("scenes", "nodes"), ("nodes", "children")] {
        for owner in items_mut(json, list) {
            retain(owner, key, |node| index(node).is_none_or(|node| !nodes.contains(&node)));
            remove_if_empty(owner, key);
        }
    }
}

/// Removes every mesh, material, texture, image and sampler that no node leads to.
pub fn remove_unused_resources(json: &mut Value) {
    if has_only_known_extensions(json) {
        for (list, references) in RESOURCES {
            let used = referenced(json, references);
            remove_entries(json, list, references, |entry| !used.contains(&entry));
        }
    }
}

/// Removes the accessors and the buffer views that `out`, an edited copy of `asset`, has no use for.
pub fn remove_unused_data(asset: &Asset, out: &mut Package) -> Result<()> {
    sweep::unused_data(asset, out)?;
    if has_only_known_extensions(&out.json) {
        let used = referenced(&mut out.json, ACCESSOR_REFERENCES);
        remove_entries(&mut out.json, "accessors", ACCESSOR_REFERENCES, |accessor| !used.contains(&accessor));
        let used = referenced(&mut out.json, VIEW_REFERENCES);
        let mut kept =
            remove_entries(&mut out.json, "bufferViews", VIEW_REFERENCES, |view| !used.contains(&view)).into_iter();
        out.views.retain(|_| kept.next().flatten().is_some());
    }
    Ok(())
}

fn has_only_known_extensions(json: &Value) -> bool {
    let is_known = |name: &str| KNOWN_EXTENSIONS.iter().any(|start| name.starts_with(start));
    items(json, "extensionsUsed").iter().all(|name| name.as_str().is_some_and(is_known))
}

/// Returns the new index of each entry.
fn remove_entries(
    json: &mut Value,
    list: &str,
    references: &[&str],
    is_dead: impl Fn(usize) -> bool,
) -> Vec<Option<usize>> {
    let count = items(json, list).len();
    let last_alive = (0..count).rfind(|&entry| !is_dead(entry));
    let may_renumber = has_only_known_extensions(json);
    let stays = |entry: usize| !is_dead(entry) || !may_renumber && Some(entry) < last_alive;
    let mut numbers = 0..;
    let new_indices: Vec<_> = (0..count).map(|entry| if stays(entry) { numbers.next() } else { None }).collect();

    let mut kept = new_indices.iter();
    retain(json, list, |_| kept.next().is_some_and(Option::is_some));
    remove_if_empty(json, list);
    visit(json, references, &mut |reference| {
        if let Some(new) = index(reference).and_then(|old| *new_indices.get(old)?) {
            *reference = new.into();
        }
    });
    new_indices
}

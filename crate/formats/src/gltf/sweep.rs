//! Drops the data that an edit left behind.
//!
//! Only what glTF itself used before, and uses no longer, is dead: anything else may belong to an
//! extension. New entries move into the dead ones' slots, so that no surviving entry is renumbered.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use crate::Result;
use crate::gltf::asset::Asset;
use crate::gltf::package::{Layout, Package};
use crate::gltf::schema::{index, items, items_mut, visit};

/// Where glTF refers to an accessor.
pub const ACCESSOR_REFERENCES: &[&str] = &[
    "meshes/*/primitives/*/attributes/*",
    "meshes/*/primitives/*/targets/*/*",
    "meshes/*/primitives/*/indices",
    "skins/*/inverseBindMatrices",
    "animations/*/samplers/*/input",
    "animations/*/samplers/*/output",
    "nodes/*/extensions/EXT_mesh_gpu_instancing/attributes/*",
];
pub const VIEW_REFERENCES: &[&str] =
    &["accessors/*/bufferView", "accessors/*/sparse/*/bufferView", "images/*/bufferView"];

pub fn unused_data(asset: &Asset, out: &mut Package) -> Result<()> {
    let mut before = asset.json().clone();
    let dead_accessors =
        &referenced(&mut before, ACCESSOR_REFERENCES) - &referenced(&mut out.json, ACCESSOR_REFERENCES);
    evacuate_shared_views(asset, out, &dead_accessors)?;
    let placeholder = json!({ "componentType": gltf::json::accessor::FLOAT, "type": "SCALAR", "count": 1 });
    recycle(&mut out.json, "accessors", ACCESSOR_REFERENCES, &dead_accessors, asset.root.accessors.len(), placeholder);

    let mut used_before = referenced(&mut before, VIEW_REFERENCES);
    used_before.extend(&asset.spent_views);
    let dead_views = &used_before - &referenced(&mut out.json, VIEW_REFERENCES);
    let origins = recycle(&mut out.json, "bufferViews", VIEW_REFERENCES, &dead_views, asset.own_views, json!({}));
    let bytes = origins.iter().map(|origin| origin.map_or(vec![0; 4], |old| std::mem::take(&mut out.views[old])));
    out.views = bytes.collect();
    Ok(())
}

/// A view lives as long as any accessor in it, so the living move out of views that hold the dead.
fn evacuate_shared_views(asset: &Asset, out: &mut Package, dead: &BTreeSet<usize>) -> Result<()> {
    let accessors = items(asset.json(), "accessors");
    let view_of = |accessor: &Value| index(&accessor["bufferView"]);
    let doomed: BTreeSet<_> = dead.iter().filter_map(|&accessor| view_of(accessors.get(accessor)?)).collect();
    let attributes = referenced(&mut out.json, &ACCESSOR_REFERENCES[..2]);
    for (slot, accessor) in accessors.iter().enumerate().filter(|(slot, _)| !dead.contains(slot)) {
        if let Some(view) = view_of(accessor).filter(|view| doomed.contains(view)) {
            let is_attribute = attributes.contains(&slot);
            let layout = if is_attribute { Layout::Vertices } else { Layout::like(&asset.json()["bufferViews"][view]) };
            out.json["accessors"][slot] = out.store(accessor.clone(), &asset.elements(slot)?, layout);
        }
    }
    Ok(())
}

/// Fills the `dead` slots of a list with the entries from `fixed` on that are in use, and pads what
/// holes remain. Returns where each entry of the new list stood before.
fn recycle(
    json: &mut Value,
    list: &str,
    references: &[&str],
    dead: &BTreeSet<usize>,
    fixed: usize,
    placeholder: Value,
) -> Vec<Option<usize>> {
    let mut old: Vec<_> = items_mut(json, list).map(Value::take).collect();
    let mut newcomers = referenced(json, references).split_off(&fixed).into_iter().filter(|&entry| entry < old.len());
    let mut origins: Vec<_> =
        (0..fixed).map(|slot| if dead.contains(&slot) { newcomers.next() } else { Some(slot) }).collect();
    origins.extend(newcomers.map(Some));
    while origins.last() == Some(&None) {
        origins.pop();
    }

    let new_indices: BTreeMap<_, _> =
        origins.iter().enumerate().filter_map(|(new, old)| Some(((*old)?, new))).collect();
    visit(json, references, &mut |reference| {
        if let Some(&slot) = index(reference).and_then(|old| new_indices.get(&old)) {
            *reference = slot.into();
        }
    });
    if !old.is_empty() {
        json[list] =
            origins.iter().map(|origin| origin.map_or_else(|| placeholder.clone(), |at| old[at].take())).collect();
    }
    origins
}

pub fn referenced(json: &mut Value, references: &[&str]) -> BTreeSet<usize> {
    let mut found = BTreeSet::new();
    visit(json, references, &mut |reference| found.extend(index(reference)));
    found
}

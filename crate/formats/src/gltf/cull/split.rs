//! Cuts a mesh into regions that an engine can show and hide one by one.

use cullery_core::geometry::TriangleSet;
use cullery_core::scene::NodeId;
use serde_json::{Value, json};

use super::{bind_vrm_0_copy, mesh};
use crate::Result;
use crate::gltf::asset::Asset;
use crate::gltf::package::Package;
use crate::gltf::schema::{index, items_mut, push, visit};

/// Some triangles of a node's mesh, which become a child of that node.
#[derive(Clone, Debug)]
pub struct Region {
    pub name: String,
    pub triangles: TriangleSet,
    pub extras: Value,
}

/// Adds the child, moved by all that moves `parent`. Its triangles are still to be taken from the parent.
pub fn add_region(asset: &Asset, out: &mut Package, parent: NodeId, original: usize, region: &Region) -> Result<()> {
    let Some(mut mesh) = mesh::trim(asset, out, original, |triangle| region.triangles.contains(triangle))? else {
        return Ok(());
    };
    mesh["name"] = region.name.as_str().into();
    let json = &mut out.json;
    let mesh = push(json, "meshes", mesh);
    let mut child = json!({ "name": region.name, "mesh": mesh, "extras": region.extras });
    for key in ["skin", "weights"] {
        if let Some(value) = json["nodes"][parent].get(key) {
            child[key] = value.clone();
        }
    }
    let child = push(json, "nodes", child);
    push(&mut json["nodes"][parent], "children", child.into());

    for animation in items_mut(json, "animations") {
        let drives = |channel: &Value| {
            index(&channel["target"]["node"]) == Some(parent) && channel["target"]["path"] == "weights"
        };
        repeat(&mut animation["channels"], drives, |channel| channel["target"]["node"] = child.into());
    }
    let binds =
        ["extensions/VRMC_vrm/expressions/*/*/morphTargetBinds", "extensions/VRMC_vrm/firstPerson/meshAnnotations"];
    visit(json, &binds, &mut |list| {
        repeat(list, |bind| index(&bind["node"]) == Some(parent), |bind| bind["node"] = child.into())
    });
    bind_vrm_0_copy(json, original, mesh);
    Ok(())
}

/// Appends a changed copy of each entry that is `wanted`.
pub fn repeat(list: &mut Value, wanted: impl Fn(&Value) -> bool, change: impl Fn(&mut Value)) {
    if let Some(entries) = list.as_array_mut() {
        let mut copies: Vec<_> = entries.iter().filter(|entry| wanted(entry)).cloned().collect();
        copies.iter_mut().for_each(change);
        entries.extend(copies);
    }
}

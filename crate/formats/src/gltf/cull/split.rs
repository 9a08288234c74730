//! Cuts a mesh into regions that an engine can show and hide one by one.

use cullery_core::geometry::TriangleSet;
use cullery_core::scene::NodeId;
use serde_json::{Value, json};

use super::bind_vrm_0_copy;
use super::mesh::SourceMesh;
use crate::Result;
use crate::gltf::package::Package;
use crate::gltf::schema::{index, items_mut, push, visit};

/// Some triangles of a node's mesh, which become a child of that node.
#[derive(Clone, Debug)]
pub struct Region {
    pub name: String,
    pub triangles: TriangleSet,
    pub extras: Option<Value>,
    /// Those of its triangles that move on to children of its own.
    pub regions: Vec<Region>,
}

/// Adds a region of the mesh at `source` under `parent`, and returns its node. Its triangles are still to be taken
/// from the source.
pub fn add_region(
    mesh: &mut SourceMesh,
    out: &mut Package,
    source: NodeId,
    parent: NodeId,
    region: &Region,
) -> Result<NodeId> {
    let child = push(&mut out.json, "nodes", json!({ "name": region.name }));
    push(&mut out.json["nodes"][parent], "children", child.into());
    if let Some(extras) = &region.extras {
        out.json["nodes"][child]["extras"] = extras.clone();
    }
    let mut own = region.triangles.clone();
    for inner in &region.regions {
        add_region(mesh, out, source, child, inner)?;
        own.remove(&inner.triangles);
    }
    if let Some(mut json) = mesh.trim(out, own.iter(), false)? {
        json["name"] = region.name.as_str().into();
        let copy = push(&mut out.json, "meshes", json);
        out.json["nodes"][child]["mesh"] = copy.into();
        move_alike(&mut out.json, source, child);
        bind_vrm_0_copy(&mut out.json, mesh.index, copy);
    }
    Ok(child)
}

/// Gives `child` the skin, the morph weights and the morph animation of `parent`.
fn move_alike(json: &mut Value, parent: NodeId, child: NodeId) {
    for key in ["skin", "weights"] {
        if let Some(value) = json["nodes"][parent].get(key).cloned() {
            json["nodes"][child][key] = value;
        }
    }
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
}

/// Appends a changed copy of each entry that is `wanted`.
pub fn repeat(list: &mut Value, wanted: impl Fn(&Value) -> bool, change: impl Fn(&mut Value)) {
    if let Some(entries) = list.as_array_mut() {
        let mut copies: Vec<_> = entries.iter().filter(|entry| wanted(entry)).cloned().collect();
        copies.iter_mut().for_each(change);
        entries.extend(copies);
    }
}

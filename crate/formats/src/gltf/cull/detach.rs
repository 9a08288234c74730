//! Takes the mesh off a node, with all that would be invalid without it.

use cullery_core::scene::NodeId;
use serde_json::Value;

use crate::gltf::schema::{index, items, items_mut, remove, remove_if_empty, retain, take_extension};

/// `orphan` is the mesh, if no other node draws it.
pub fn mesh_from(json: &mut Value, node: NodeId, orphan: Option<usize>) {
    for key in ["mesh", "skin", "weights"] {
        remove(&mut json["nodes"][node], key);
    }
    take_extension(&mut json["nodes"][node], "EXT_mesh_gpu_instancing");

    let pointer = format!("/nodes/{node}/weights");
    let drives_morphs = |target: &Value| {
        (index(&target["node"]) == Some(node) && target["path"] == "weights")
            || target["extensions"]["KHR_animation_pointer"]["pointer"]
                .as_str()
                .is_some_and(|p| p.starts_with(&pointer))
    };
    for animation in items_mut(json, "animations") {
        retain(animation, "channels", |channel| !drives_morphs(&channel["target"]));
    }
    retain(json, "animations", |animation| !items(animation, "channels").is_empty());
    remove_if_empty(json, "animations");

    if let Some(vrm) = json.pointer_mut("/extensions/VRMC_vrm") {
        unbind_vrm_1(vrm, node);
    }
    if let Some((vrm, mesh)) = json.pointer_mut("/extensions/VRM").zip(orphan) {
        unbind_vrm_0(vrm, mesh);
    }
}

fn unbind_vrm_1(vrm: &mut Value, node: NodeId) {
    let unbind = |owner: &mut Value, key: &str| {
        retain(owner, key, |bind| index(&bind["node"]) != Some(node));
        remove_if_empty(owner, key);
    };
    for kind in ["/expressions/preset", "/expressions/custom"] {
        let expressions = vrm.pointer_mut(kind).and_then(Value::as_object_mut).into_iter().flatten();
        expressions.for_each(|(_, expression)| unbind(expression, "morphTargetBinds"));
    }
    if let Some(first_person) = vrm.get_mut("firstPerson") {
        unbind(first_person, "meshAnnotations");
    }
}

fn unbind_vrm_0(vrm: &mut Value, mesh: usize) {
    let unbind = |owner: &mut Value, key: &str| retain(owner, key, |bind| index(&bind["mesh"]) != Some(mesh));
    if let Some(master) = vrm.get_mut("blendShapeMaster") {
        items_mut(master, "blendShapeGroups").for_each(|group| unbind(group, "binds"));
    }
    if let Some(first_person) = vrm.get_mut("firstPerson") {
        unbind(first_person, "meshAnnotations");
    }
}

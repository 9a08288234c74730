//! What the VRM extensions say of a skeleton, and what a garment's must bring along into an avatar.

use std::collections::BTreeMap;

use cullery_core::scene::{Humanoid, NodeId, Scene};
use serde_json::Value;

use super::schema::{index, items};

/// By the file's own table of bones if it has one, and else by their names and shape.
pub fn humanoid(json: &Value, scene: &Scene) -> Humanoid {
    let bones = |extension: &str| &json["extensions"][extension]["humanoid"]["humanBones"];
    let listed = items(&json["extensions"]["VRM"]["humanoid"], "humanBones").iter();
    let listed = listed.filter_map(|bone| Some((bone["bone"].as_str()?, bone)));
    let keyed = ["VRMC_vrm", "VRMC_vrm_animation"].into_iter().filter_map(|name| bones(name).as_object()).flatten();
    let entries = listed.chain(keyed.map(|(name, bone)| (name.as_str(), bone)));
    let table: BTreeMap<&str, NodeId> = entries
        .filter_map(|(name, bone)| Some((name, index(&bone["node"]).filter(|&node| node < scene.nodes.len())?)))
        .collect();
    if table.is_empty() { Humanoid::guess(scene) } else { Humanoid::from_vrm(&table, face(json, scene)) }
}

/// The nodes whose morphs the expressions for a blink and for an open mouth drive.
fn face(json: &Value, scene: &Scene) -> Vec<NodeId> {
    let presets = &json["extensions"]["VRMC_vrm"]["expressions"]["preset"];
    let binds = ["blink", "aa"].into_iter().flat_map(|name| items(&presets[name], "morphTargetBinds"));
    let nodes = binds.filter_map(|bind| index(&bind["node"]));

    let groups = items(&json["extensions"]["VRM"]["blendShapeMaster"], "blendShapeGroups").iter();
    let groups = groups.filter(|group| group["presetName"] == "blink" || group["presetName"] == "a");
    let meshes: Vec<_> =
        groups.flat_map(|group| items(group, "binds")).filter_map(|bind| index(&bind["mesh"])).collect();
    let has_one = |&node: &NodeId| scene.nodes[node].mesh.is_some_and(|mesh| meshes.contains(&mesh));
    nodes.chain((0..scene.nodes.len()).filter(has_one)).collect()
}

/// From whose camera a mesh is seen. Each version spells these its own way.
const FIRST_PERSON_FLAGS: [[&str; 2]; 4] = [
    ["Auto", "auto"],
    ["Both", "both"],
    ["ThirdPersonOnly", "thirdPersonOnly"],
    ["FirstPersonOnly", "firstPersonOnly"],
];

/// The first-person flag of the mesh at `node`, as VRM 0 and as VRM 1 spell it.
pub fn first_person_flag(json: &Value, node: NodeId) -> Option<[&'static str; 2]> {
    let annotations = |extension: &str| items(&json["extensions"][extension]["firstPerson"], "meshAnnotations").iter();
    let mesh = index(&json["nodes"][node]["mesh"]);
    let old = annotations("VRM").find(|entry| index(&entry["mesh"]) == mesh).map(|entry| &entry["firstPersonFlag"]);
    let new = annotations("VRMC_vrm").find(|entry| index(&entry["node"]) == Some(node)).map(|entry| &entry["type"]);
    let flag = new.or(old)?.as_str()?;
    FIRST_PERSON_FLAGS.into_iter().find(|spellings| spellings.contains(&flag))
}

/// Gives the mesh at `node` of an avatar a flag. A model that is no VRM has nowhere to keep one.
pub fn set_first_person_flag(json: &mut Value, node: NodeId, [old, new]: [&str; 2]) {
    let mesh = json["nodes"][node]["mesh"].clone();
    let entries = [
        ("/extensions/VRM", serde_json::json!({ "mesh": mesh, "firstPersonFlag": old })),
        ("/extensions/VRMC_vrm", serde_json::json!({ "node": node, "type": new })),
    ];
    for (pointer, entry) in entries {
        let Some(vrm) = json.pointer_mut(pointer).filter(|vrm| vrm.is_object()) else { continue };
        if !vrm["firstPerson"].is_object() {
            vrm["firstPerson"] = serde_json::json!({});
        }
        super::schema::push(&mut vrm["firstPerson"], "meshAnnotations", entry);
    }
}

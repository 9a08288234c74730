//! Copies one file's meshes into another, with all that they refer to.

use serde_json::{Value, json};

use crate::gltf::package::Package;
use crate::gltf::schema::{index, items, items_mut, push, retain, take_extension, visit};

/// Each list, and where the later ones refer to it.
const LISTS: [(&str, &[&str]); 7] = [
    ("bufferViews", &["accessors/*/bufferView", "accessors/*/sparse/*/bufferView", "images/*/bufferView"]),
    (
        "accessors",
        &["meshes/*/primitives/*/attributes/*", "meshes/*/primitives/*/targets/*/*", "meshes/*/primitives/*/indices"],
    ),
    ("images", &["textures/*/source", "textures/*/extensions/*/source"]),
    ("samplers", &["textures/*/sampler"]),
    (
        "textures",
        &["materials/*/*/index", "materials/*/pbrMetallicRoughness/*/index", "materials/*/extensions/*/*/index"],
    ),
    ("materials", &["meshes/*/primitives/*/material"]),
    ("meshes", &[]),
];

/// Returns the index of the first mesh. Clips, cameras, lights and avatar settings stay behind.
pub fn meshes(out: &mut Package, Package { mut json, mut views }: Package) -> usize {
    // Its mappings refer to a list that stays behind.
    visit(&mut json, &["meshes/*/primitives/*"], &mut |primitive| {
        _ = take_extension(primitive, "KHR_materials_variants")
    });
    let first_mesh = items(&out.json, "meshes").len();
    for (list, references) in LISTS.into_iter().rev().skip(1) {
        let (mut entries, mut kept) = (items_mut(&mut json, list).map(Value::take).collect::<Vec<_>>(), Vec::new());
        let (offset, mut places) = (items(&out.json, list).len(), vec![None; entries.len()]);
        visit(&mut json, references, &mut |reference| {
            if let Some(old) = index(reference).filter(|&old| old < places.len()) {
                let new = *places[old].get_or_insert_with(|| {
                    kept.push(old);
                    offset + kept.len() - 1
                });
                *reference = new.into();
            }
        });
        json[list] = kept.iter().map(|&old| entries[old].take()).collect();
        if list == "bufferViews" {
            out.views.extend(kept.iter().map(|&old| std::mem::take(&mut views[old])));
        }
    }
    // VRM 0 wants an entry here for every material.
    if let Some(vrm) = out.json.pointer_mut("/extensions/VRM").filter(|vrm| vrm["materialProperties"].is_array()) {
        for material in items(&json, "materials") {
            let name = material["name"].as_str().unwrap_or_default();
            push(vrm, "materialProperties", json!({ "name": name, "shader": "VRM_USE_GLTFSHADER" }));
        }
    }

    let mut copied = Vec::new();
    for (list, _) in LISTS {
        copied.push(json[list].to_string());
        items_mut(&mut json, list).for_each(|entry| _ = push(&mut out.json, list, entry.take()));
    }
    let is_needed =
        |name: &Value| name == "KHR_mesh_quantization" || copied.iter().any(|text| text.contains(&name.to_string()));
    for list in ["extensionsUsed", "extensionsRequired"] {
        retain(&mut json, list, |name| is_needed(name) && !items(&out.json, list).contains(name));
        items_mut(&mut json, list).for_each(|name| _ = push(&mut out.json, list, name.take()));
    }
    first_mesh
}

//! Copies one file's meshes into another, with all that they refer to.

use serde_json::Value;

use crate::gltf::mtoon;
use crate::gltf::package::Package;
use crate::gltf::schema::{index, items, items_mut, push, remove, retain, take_extension, visit};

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
        &[
            "materials/*/*/index",
            "materials/*/pbrMetallicRoughness/*/index",
            "materials/*/extensions/*/*/index",
            "materials/*/vrm0/textureProperties/*",
        ],
    ),
    ("materials", &["meshes/*/primitives/*/material"]),
    ("meshes", &[]),
];

/// Returns the index of the first mesh. Clips, cameras, lights and avatar settings other than MToon stay behind.
pub fn meshes(out: &mut Package, Package { mut json, mut views }: Package) -> usize {
    // Its mappings refer to a list that stays behind.
    visit(&mut json, &["meshes/*/primitives/*"], &mut |primitive| {
        _ = take_extension(primitive, "KHR_materials_variants")
    });
    // VRM 0 keeps MToon in a list beside the materials. Each entry travels in its material, and is renumbered with it.
    let vrm_0 = items(&json["extensions"]["VRM"], "materialProperties").to_vec();
    for (material, properties) in items_mut(&mut json, "materials").zip(vrm_0).filter(|(each, _)| each.is_object()) {
        material["vrm0"] = properties;
    }
    let first_mesh = items(&out.json, "meshes").len();
    for (list, references) in LISTS.into_iter().rev().skip(1) {
        let mut entries = items_mut(&mut json, list).map(Value::take).collect::<Vec<_>>();
        let mut kept = Vec::new();
        let offset = items(&out.json, list).len();
        let mut new_indices = vec![None; entries.len()];
        visit(&mut json, references, &mut |reference| {
            if let Some(old) = index(reference).filter(|&old| old < new_indices.len()) {
                let new = *new_indices[old].get_or_insert_with(|| {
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
    carry_mtoon(out, &mut json);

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

/// Puts the MToon of each material in `json` where the file `out` looks for it.
fn carry_mtoon(out: &mut Package, json: &mut Value) {
    let own_materials = items(&out.json, "materials").to_vec();
    for material in items_mut(json, "materials") {
        let properties = remove(material, "vrm0");
        if let Some(vrm) = out.json.pointer_mut("/extensions/VRM").filter(|vrm| vrm.is_object()) {
            // It wants an entry for every material, in their order.
            let listed = items(vrm, "materialProperties").len();
            for unlisted in own_materials.iter().skip(listed) {
                push(vrm, "materialProperties", mtoon::properties_from(unlisted));
            }
            push(vrm, "materialProperties", properties.unwrap_or_else(|| mtoon::properties_from(material)));
        } else if let Some(extension) = properties.as_ref().and_then(mtoon::extension_from) {
            if !material["extensions"].is_object() {
                material["extensions"] = Value::Object(Default::default());
            }
            material["extensions"][mtoon::EXTENSION] = extension;
            out.declare(mtoon::EXTENSION, false);
        }
    }
}

//! Undoes `KHR_mesh_quantization`, without which Godot cannot import a file.

use std::collections::BTreeMap;

use gltf::json::accessor::ComponentType;
use serde_json::Value;

use super::asset::Asset;
use super::compress::QUANTIZATION;
use super::elements::Elements;
use super::package::Layout;
use super::schema::{index, items, remove, remove_if_empty, retain, visit};
use super::{container, sweep};
use crate::{Result, Sources};

const ATTRIBUTE_SETS: &[&str] = &["meshes/*/primitives/*/attributes", "meshes/*/primitives/*/targets/*"];

/// Stores a GLB's positions, normals, tangents and UVs as floats of the same values, so no transform changes. A file
/// that is not quantised comes back as it is.
pub fn dequantize(glb: Vec<u8>) -> Result<Vec<u8>> {
    if !items(&container::split(&glb)?.0, "extensionsUsed").iter().any(|name| name == QUANTIZATION) {
        return Ok(glb);
    }
    let asset = Asset::unpack(&Sources::single("model.glb", glb))?;
    let mut out = asset.package.clone();
    let mut replacements = BTreeMap::new();
    visit_attributes(&mut out.json, |reference| replacements.extend(index(reference).map(|old| (old, old))));
    for (&old, new) in &mut replacements {
        let elements = asset.elements(old)?;
        if elements.component == ComponentType::F32 {
            continue;
        }
        let numbers = elements.floats().into_iter().map(f64::from);
        let floats = Elements::from_numbers(ComponentType::F32, elements.width, numbers);
        let mut accessor = asset.json()["accessors"][old].clone();
        let layout = if remove(&mut accessor, "bufferView").is_some() { Layout::Vertices } else { Layout::Sparse };
        remove(&mut accessor, "normalized");
        *new = out.add_accessor(accessor, &floats, layout);
    }
    visit_attributes(&mut out.json, |reference| *reference = index(reference).map(|old| replacements[&old]).into());
    sweep::unused_data(&asset, &mut out)?;
    for list in ["extensionsUsed", "extensionsRequired"] {
        retain(&mut out.json, list, |name| name != QUANTIZATION);
        remove_if_empty(&mut out.json, list);
    }
    Ok(out.into_glb())
}

/// Visits each reference to an accessor that the extension lets be of integers.
fn visit_attributes(json: &mut Value, mut found: impl FnMut(&mut Value)) {
    visit(json, ATTRIBUTE_SETS, &mut |attributes| {
        for (name, reference) in attributes.as_object_mut().into_iter().flatten() {
            if matches!(name.as_str(), "POSITION" | "NORMAL" | "TANGENT") || name.starts_with("TEXCOORD_") {
                found(reference);
            }
        }
    });
}

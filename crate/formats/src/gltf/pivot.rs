//! Moves a node's origin, and leaves its mesh and its children where they are.

use glam::{Mat4, Quat, Vec3};
use gltf::json::accessor::ComponentType;
use serde_json::{Value, json};

use super::asset::Asset;
use super::elements::Elements;
use super::package::{Layout, Package};
use super::schema::{index, items, items_mut, numbers, push};
use crate::Result;

/// `offset` is in the node's own space. `out` is a patched copy of `asset`'s package.
pub fn shift(out: &mut Package, asset: &Asset, node: usize, offset: Vec3) -> Result<()> {
    let own = out.json["nodes"][node].clone();
    let rotation = numbers(&own["rotation"]).map_or(Quat::IDENTITY, Quat::from_array);
    let scale = numbers(&own["scale"]).map_or(Vec3::ONE, Vec3::from);
    let in_parent = match numbers(&own["matrix"]) {
        Some(matrix) => Mat4::from_cols_array(&matrix).transform_vector3(offset),
        None => rotation * (scale * offset),
    };
    translate(&mut out.json["nodes"][node], in_parent);
    for child in items(&own, "children").iter().filter_map(index) {
        translate(&mut out.json["nodes"][child], -offset);
    }

    // A skinned mesh follows its joints, and not its node.
    let Some(mesh) = index(&own["mesh"]).filter(|_| own.get("skin").is_none()) else { return Ok(()) };
    // Other nodes may show the same mesh, so this one gets a copy.
    let mut copy = out.json["meshes"][mesh].clone();
    for primitive in items_mut(&mut copy, "primitives") {
        let Some(accessor) = index(&primitive["attributes"]["POSITION"]) else { continue };
        let coordinates = asset.elements(accessor)?.floats().into_iter().zip(offset.to_array().into_iter().cycle());
        let shifted = coordinates.map(|(coordinate, by)| f64::from(coordinate - by));
        let positions = Elements::from_numbers(ComponentType::F32, 3, shifted);
        let template = json!({ "type": "VEC3", "min": [], "max": [] });
        primitive["attributes"]["POSITION"] = out.add_accessor(template, &positions, Layout::Vertices).into();
    }
    out.json["nodes"][node]["mesh"] = push(&mut out.json, "meshes", copy).into();
    Ok(())
}

fn translate(node: &mut Value, by: Vec3) {
    match numbers(&node["matrix"]) {
        Some(matrix) => node["matrix"] = json!(Mat4::from_translation(by) * Mat4::from_cols_array(&matrix)),
        None => node["translation"] = json!(numbers(&node["translation"]).map_or(Vec3::ZERO, Vec3::from) + by),
    }
}

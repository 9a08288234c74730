//! Writes a generated scene as a GLB, which then serves as its source file. A project made on a
//! sample thus keeps its own copy, and still opens after the generator has changed.

use cullery_core::scene::{AlphaMode, Clip, Interpolation, Material, Mesh, Node, Property, Scene, Skin};
use glam::{Mat4, Vec3};
use gltf::json::accessor::ComponentType;
use serde_json::{Value, json};

use super::elements::Elements;
use super::package::{Layout, Package};
use super::schema::push;

const UNLIT: &str = "KHR_materials_unlit";

/// Nodes and triangles keep their numbers. Samples have no textures, lines, points or instances,
/// and those are not written.
pub fn write(scene: &Scene) -> Vec<u8> {
    let json = json!({
        "asset": { "version": "2.0", "generator": "Cullery" },
        "extensionsUsed": scene.materials.iter().any(|material| material.unlit).then_some([UNLIT]),
        "scene": 0,
        "scenes": [{ "nodes": scene.roots }],
        "nodes": scene.nodes.iter().map(node).collect::<Value>(),
        "materials": scene.materials.iter().map(material).collect::<Value>(),
    });
    let mut out = Package { json, views: Vec::new() };
    out.json["meshes"] = scene.meshes.iter().map(|each| mesh(&mut out, each)).collect();
    out.json["skins"] = scene.skins.iter().map(|each| skin(&mut out, each)).collect();
    out.json["animations"] = scene.clips.iter().map(|each| animation(&mut out, each)).collect();
    out.json = pruned(out.json);
    out.into_glb()
}

/// `object` without its null and empty fields.
fn pruned(mut object: Value) -> Value {
    if let Some(fields) = object.as_object_mut() {
        fields.retain(|_, value| !value.is_null() && *value != json!([]));
    }
    object
}

fn floats(width: usize, values: impl IntoIterator<Item = f32>) -> Elements {
    Elements::from_numbers(ComponentType::F32, width, values.into_iter().map(f64::from))
}

/// The template of an accessor that must state its range.
fn ranged(kind: &str) -> Value {
    json!({ "type": kind, "min": [], "max": [] })
}

fn node(node: &Node) -> Value {
    let moved = node.transform != Default::default();
    pruned(json!({
        "name": node.name,
        "children": node.children,
        "mesh": node.mesh,
        "skin": node.skin,
        "weights": node.morph_weights,
        "translation": moved.then_some(node.transform.translation),
        "rotation": moved.then_some(node.transform.rotation),
        "scale": moved.then_some(node.transform.scale),
    }))
}

fn material(material: &Material) -> Value {
    let (alpha_mode, cutoff) = match material.alpha_mode {
        AlphaMode::Opaque => ("OPAQUE", None),
        AlphaMode::Mask(cutoff) => ("MASK", Some(cutoff)),
        AlphaMode::Blend => ("BLEND", None),
    };
    pruned(json!({
        "name": material.name,
        "pbrMetallicRoughness": {
            "baseColorFactor": material.base_color,
            "metallicFactor": material.metallic,
            "roughnessFactor": material.roughness,
        },
        "emissiveFactor": material.emissive,
        "alphaMode": alpha_mode,
        "alphaCutoff": cutoff,
        "doubleSided": material.double_sided,
        "extensions": material.unlit.then(|| json!({ UNLIT: {} })),
    }))
}

pub(super) fn mesh(out: &mut Package, mesh: &Mesh) -> Value {
    let vectors = |list: &[Vec3]| floats(3, list.iter().flat_map(Vec3::to_array));
    let joints = mesh.influences.iter().flat_map(|each| each.joints).map(f64::from);
    let columns = [
        ("POSITION", ranged("VEC3"), vectors(&mesh.positions)),
        ("NORMAL", json!({ "type": "VEC3" }), vectors(&mesh.normals)),
        ("TEXCOORD_0", json!({ "type": "VEC2" }), floats(2, mesh.uvs[0].iter().flat_map(|uv| uv.to_array()))),
        ("COLOR_0", json!({ "type": "VEC4" }), floats(4, mesh.colors.iter().flat_map(|color| color.to_array()))),
        ("JOINTS_0", json!({ "type": "VEC4" }), Elements::from_numbers(ComponentType::U16, 4, joints)),
        ("WEIGHTS_0", json!({ "type": "VEC4" }), floats(4, mesh.influences.iter().flat_map(|each| each.weights))),
    ];
    let attributes: Value = (columns.into_iter().filter(|(.., elements)| elements.count() > 0))
        .map(|(name, template, elements)| (name, out.add_accessor(template, &elements, Layout::Vertices)))
        .collect();

    let targets: Value = (mesh.morphs.iter())
        .map(|morph| {
            let [mut positions, mut normals] = [(); 2].map(|()| vec![Vec3::ZERO; mesh.positions.len()]);
            for delta in &morph.deltas {
                (positions[delta.vertex as usize], normals[delta.vertex as usize]) = (delta.position, delta.normal);
            }
            json!({
                "POSITION": out.add_accessor(ranged("VEC3"), &vectors(&positions), Layout::Sparse),
                "NORMAL": out.add_accessor(json!({ "type": "VEC3" }), &vectors(&normals), Layout::Sparse),
            })
        })
        .collect();

    let primitives = mesh.surfaces().map(|surface| {
        let corners = Elements::from_indices(mesh.triangles[surface.range.clone()].as_flattened());
        let indices = out.add_accessor(json!({ "type": "SCALAR" }), &corners, Layout::Indices);
        pruned(
            json!({ "attributes": attributes, "targets": targets, "indices": indices, "material": surface.material }),
        )
    });
    let names: Vec<_> = mesh.morphs.iter().map(|morph| &morph.name).collect();
    let extras = (!names.is_empty()).then(|| json!({ "targetNames": names }));
    pruned(json!({ "primitives": primitives.collect::<Value>(), "extras": extras }))
}

fn skin(out: &mut Package, skin: &Skin) -> Value {
    let matrices = floats(16, skin.inverse_bind.iter().flat_map(|&bind| Mat4::from(bind).to_cols_array()));
    let matrices = out.add_accessor(json!({ "type": "MAT4" }), &matrices, Layout::Plain);
    json!({ "joints": skin.joints, "inverseBindMatrices": matrices })
}

fn animation(out: &mut Package, clip: &Clip) -> Value {
    let mut json = json!({ "name": clip.name });
    for channel in &clip.channels {
        let (path, kind, width) = match channel.property {
            Property::Translation => ("translation", "VEC3", 3),
            Property::Rotation => ("rotation", "VEC4", 4),
            Property::Scale => ("scale", "VEC3", 3),
            Property::MorphWeights => ("weights", "SCALAR", 1),
        };
        let sampler = json!({
            "input": out.add_accessor(ranged("SCALAR"), &floats(1, channel.times.clone()), Layout::Plain),
            "output": out.add_accessor(json!({ "type": kind }), &floats(width, channel.values.clone()), Layout::Plain),
            "interpolation": match channel.interpolation {
                Interpolation::Step => "STEP",
                Interpolation::Linear => "LINEAR",
                Interpolation::Cubic => "CUBICSPLINE",
            },
        });
        let sampler = push(&mut json, "samplers", sampler);
        push(&mut json, "channels", json!({ "sampler": sampler, "target": { "node": channel.node, "path": path } }));
    }
    json
}

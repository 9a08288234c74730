//! Writes a scene that has no file of its own as a GLB: a sample, plants, or what an FBX holds.

use cullery_core::scene::{Clip, Interpolation, Mesh, Node, Property, Scene, Skin, Transform};
use glam::{Mat4, Vec2, Vec3, Vec4};
use gltf::json::accessor::ComponentType;
use serde_json::{Value, json};

use super::elements::Elements;
use super::package::{Layout, Package};
use super::schema::{items_mut, push, set_extra};
use super::write_materials::materials;

const INSTANCING: &str = "EXT_mesh_gpu_instancing";

/// Nodes and triangles keep their numbers. Lines, points and the scene's own instances are not written.
pub fn write(scene: &Scene) -> Vec<u8> {
    Writer::new(scene).finish()
}

/// A scene that is written, and can still be added to.
pub struct Writer(Package);

impl Writer {
    pub fn new(scene: &Scene) -> Self {
        let json = json!({
            "asset": { "version": "2.0", "generator": "Cullery" },
            "scene": 0,
            "scenes": [pruned(json!({ "nodes": scene.roots }))],
            "nodes": scene.nodes.iter().map(node).collect::<Value>(),
        });
        let mut out = Package { json, views: Vec::new() };
        out.json["materials"] = materials(&mut out, scene);
        out.json["meshes"] = scene.meshes.iter().map(|each| mesh(&mut out, each)).collect();
        out.json["skins"] = scene.skins.iter().map(|each| skin(&mut out, each)).collect();
        out.json["animations"] = scene.clips.iter().map(|each| animation(&mut out, each)).collect();
        Self(out)
    }

    pub fn name_meshes(&mut self, names: Vec<String>) {
        items_mut(&mut self.0.json, "meshes").zip(names).for_each(|(mesh, name)| mesh["name"] = name.into());
    }

    /// Gives a mesh UV sets from the third on, and colour sets from the second on.
    pub fn add_sets(&mut self, mesh: usize, uvs: &[Vec<Vec2>], colors: &[Vec<Vec4>]) {
        let uvs = uvs
            .iter()
            .zip(2..)
            .map(|(set, n)| (format!("TEXCOORD_{n}"), floats(2, set.iter().flat_map(Vec2::to_array))));
        let colors = colors
            .iter()
            .zip(1..)
            .map(|(set, n)| (format!("COLOR_{n}"), floats(4, set.iter().flat_map(Vec4::to_array))));
        for (name, elements) in uvs.chain(colors) {
            let template = json!({ "type": format!("VEC{}", elements.width) });
            let accessor = self.0.add_accessor(template, &elements, Layout::Vertices);
            items_mut(&mut self.0.json["meshes"][mesh], "primitives")
                .for_each(|each| each["attributes"][&name] = accessor.into());
        }
    }

    /// Sets one of the extras of the object at a JSON pointer.
    pub fn annotate(&mut self, pointer: &str, key: &str, value: Value) {
        if let Some(owner) = self.0.json.pointer_mut(pointer) {
            set_extra(owner, key, Some(value));
        }
    }

    /// Draws a node's mesh once for each of `copies`.
    pub fn instance(&mut self, node: usize, copies: impl Iterator<Item = Transform> + Clone) {
        instance(&mut self.0, node, copies);
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.0.json = pruned(self.0.json);
        self.0.into_glb()
    }
}

pub(super) fn instance(out: &mut Package, node: usize, copies: impl Iterator<Item = Transform> + Clone) {
    let columns = [
        ("TRANSLATION", "VEC3", floats(3, copies.clone().flat_map(|copy| copy.translation.to_array()))),
        ("ROTATION", "VEC4", floats(4, copies.clone().flat_map(|copy| copy.rotation.to_array()))),
        ("SCALE", "VEC3", floats(3, copies.flat_map(|copy| copy.scale.to_array()))),
    ];
    let attributes = columns
        .map(|(name, kind, elements)| (name, out.add_accessor(json!({ "type": kind }), &elements, Layout::Plain)));
    out.json["nodes"][node]["extensions"][INSTANCING] = json!({ "attributes": Value::from_iter(attributes) });
    out.declare(INSTANCING, true);
}

/// `object` without its null and empty fields.
pub(super) fn pruned(mut object: Value) -> Value {
    if let Some(fields) = object.as_object_mut() {
        fields.retain(|_, value| !value.is_null() && *value != json!([]));
    }
    object
}

pub(super) fn floats(width: usize, values: impl IntoIterator<Item = f32>) -> Elements {
    Elements::from_numbers(ComponentType::F32, width, values.into_iter().map(f64::from))
}

/// The template of an accessor that must state its range.
pub(super) fn ranged(kind: &str) -> Value {
    json!({ "type": kind, "min": [], "max": [] })
}

pub(super) fn node(node: &Node) -> Value {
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

pub fn mesh(out: &mut Package, mesh: &Mesh) -> Value {
    let vectors = |list: &[Vec3]| floats(3, list.iter().flat_map(Vec3::to_array));
    let joints = mesh.influences.iter().flat_map(|each| each.joints).map(f64::from);
    let columns = [
        ("POSITION", ranged("VEC3"), vectors(&mesh.positions)),
        ("NORMAL", json!({ "type": "VEC3" }), vectors(&mesh.normals)),
        ("TEXCOORD_0", json!({ "type": "VEC2" }), floats(2, mesh.uvs[0].iter().flat_map(|uv| uv.to_array()))),
        ("TEXCOORD_1", json!({ "type": "VEC2" }), floats(2, mesh.uvs[1].iter().flat_map(|uv| uv.to_array()))),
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
                positions[delta.vertex as usize] = delta.position;
                normals[delta.vertex as usize] = delta.normal;
            }
            let positions = out.add_accessor(ranged("VEC3"), &vectors(&positions), Layout::Sparse);
            let normals = (!mesh.normals.is_empty())
                .then(|| out.add_accessor(json!({ "type": "VEC3" }), &vectors(&normals), Layout::Sparse));
            pruned(json!({ "POSITION": positions, "NORMAL": normals }))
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

/// Adds a mesh to a file, with the materials and the images of `scene`, and returns its index.
pub fn append_mesh(out: &mut Package, name: &str, own: &Mesh, scene: &Scene) -> usize {
    let mut added = materials(out, scene);
    let added = added.as_array_mut().into_iter().flatten();
    let indices: Vec<_> = added.map(|material| push(&mut out.json, "materials", material.take())).collect();
    let mut json = mesh(out, own);
    for (primitive, surface) in items_mut(&mut json, "primitives").zip(own.surfaces()) {
        primitive["material"] = indices[surface.material].into();
    }
    json["name"] = name.into();
    push(&mut out.json, "meshes", json)
}

pub(super) fn skin(out: &mut Package, skin: &Skin) -> Value {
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

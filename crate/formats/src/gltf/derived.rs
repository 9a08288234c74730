//! Writes a mesh whose vertices come from one of the file's own, with every attribute that those have.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, HashMap};

use cullery_core::scene::Mesh;
use glam::Vec3;
use optimesh::vcacheoptimizer::optimize_vertex_cache;
use serde_json::{Value, json};

use super::asset::Asset;
use super::elements::Elements;
use super::indices::VertexRange;
use super::package::{Layout, Package};
use super::schema::{index, items, push, remove};
use super::write::{floats, ranged};
use crate::{Result, ensure};

/// Vertex numbers are those of the original as it is read.
pub struct DerivedMesh<'a> {
    /// Its positions, normals and triangles are written as they are.
    pub mesh: &'a Mesh,
    /// For each vertex, the original's vertex that it moves with, and the one in its own primitive that it is textured as.
    pub origins: Vec<[u32; 2]>,
    /// For each of its primitives, the index of the original's.
    pub primitives: &'a [usize],
}

/// One mesh of a file, with its accessors decoded.
pub struct MeshSource<'a> {
    asset: &'a Asset,
    json: &'a Value,
    ranges: Vec<VertexRange>,
    /// For each of `ranges`, whether it is made of triangles.
    is_surface: Vec<bool>,
    accessors: BTreeMap<usize, Elements>,
}

impl<'a> MeshSource<'a> {
    pub fn new(asset: &'a Asset, mesh: usize) -> Result<Self> {
        let json = &asset.json()["meshes"][mesh];
        let ranges = asset.vertex_ranges(mesh)?;
        let mut accessors = BTreeMap::new();
        let mut is_surface = Vec::new();
        for range in &ranges {
            let primitive = &json["primitives"][range.primitive];
            is_surface.push(is_surface_mode(primitive));
            for (_, _, accessor) in columns(primitive) {
                if let Entry::Vacant(entry) = accessors.entry(accessor) {
                    entry.insert(asset.elements(accessor)?);
                }
                let found = accessors[&accessor].count();
                ensure!(found == range.count, "accessor {accessor} has {found} values for {} vertices", range.count);
            }
        }
        Ok(Self { asset, json, ranges, is_surface, accessors })
    }

    /// Adds a mesh that is like this one in all but its triangles, and returns its index. Lines and points stay whole.
    pub fn write(&self, out: &mut Package, name: &str, derived: &DerivedMesh) -> usize {
        let mut json = self.json.clone();
        json["name"] = name.into();
        remove(&mut json, "primitives");
        for (own, range) in self.ranges.iter().enumerate() {
            if let Some(surface) = derived.primitives.iter().position(|&source| source == own) {
                let triangles = &derived.mesh.triangles[derived.mesh.primitives[surface].range.clone()];
                push(&mut json, "primitives", self.write_surface(out, range, triangles, derived));
            } else if !self.is_surface[own] {
                push(&mut json, "primitives", self.json["primitives"][range.primitive].clone());
            }
        }
        push(&mut out.json, "meshes", json)
    }

    fn write_surface(
        &self,
        out: &mut Package,
        range: &VertexRange,
        triangles: &[[u32; 3]],
        derived: &DerivedMesh,
    ) -> Value {
        let source = &self.json["primitives"][range.primitive];
        let mut corners = triangles.as_flattened().to_vec();
        let mut vertices = renumber_by_first_use(&mut corners);
        // The order of blended triangles shows.
        let material = index(&source["material"]).map(|material| &self.asset.json()["materials"][material]);
        if material.is_none_or(|material| material["alphaMode"] != "BLEND") {
            let unordered = corners.clone();
            optimize_vertex_cache(&mut corners, &unordered, vertices.len());
            vertices =
                renumber_by_first_use(&mut corners).into_iter().map(|vertex| vertices[vertex as usize]).collect();
        }
        let vectors =
            |of: &dyn Fn(usize) -> Vec3| floats(3, vertices.iter().flat_map(|&at| of(at as usize).to_array()));

        let mut json = source.clone();
        remove(&mut json, "mode");
        json["indices"] =
            out.add_accessor(json!({ "type": "SCALAR" }), &Elements::from_indices(&corners), Layout::Indices).into();
        for (target, name, accessor) in columns(source) {
            let (template, elements) = match (target, name) {
                (None, "POSITION") => (ranged("VEC3"), vectors(&|at| derived.mesh.positions[at])),
                // glTF allows no normal of another length.
                (None, "NORMAL") => {
                    (json!({ "type": "VEC3" }), vectors(&|at| derived.mesh.normals[at].normalize_or(Vec3::Y)))
                }
                _ => {
                    let origins = vertices.iter().map(|&vertex| derived.origins[vertex as usize]);
                    (
                        self.asset.json()["accessors"][accessor].clone(),
                        self.gather(range, accessor, target, name, origins),
                    )
                }
            };
            let layout = if target.is_some() && elements.is_mostly_zero() { Layout::Sparse } else { Layout::Vertices };
            *column_mut(&mut json, target, name) = out.add_accessor(template, &elements, layout).into();
        }
        json
    }

    /// The values of one attribute. A corner that has crossed to another primitive brings its skin, its morphs and its
    /// colour along, if that primitive stores them alike.
    fn gather(
        &self,
        range: &VertexRange,
        accessor: usize,
        target: Option<usize>,
        name: &str,
        origins: impl Iterator<Item = [u32; 2]>,
    ) -> Elements {
        let own = &self.accessors[&accessor];
        let follows_texture = name.starts_with("TEXCOORD_") || name == "TANGENT";
        let holds = |range: &VertexRange, vertex: usize| (range.first..range.first + range.count).contains(&vertex);
        let foreign = |vertex: usize| {
            let other = self.ranges.iter().find(|other| holds(other, vertex))?;
            let primitive = &self.json["primitives"][other.primitive];
            let reference = &target.map_or(&primitive["attributes"], |target| &primitive["targets"][target])[name];
            let elements = self.accessors.get(&index(reference)?)?;
            let format = |each: &Elements| (each.component, each.width, each.normalized);
            (format(elements) == format(own)).then(|| elements.get(vertex - other.first))
        };
        let mut bytes = Vec::new();
        for [vertex, uv_vertex] in origins.map(|origin| origin.map(|vertex| vertex as usize)) {
            let vertex = if follows_texture { uv_vertex } else { vertex };
            let found = if holds(range, vertex) { Some(own.get(vertex - range.first)) } else { foreign(vertex) };
            bytes.extend(found.unwrap_or(own.get(uv_vertex - range.first)));
        }
        Elements { bytes, ..*own }
    }
}

/// Whether a primitive is made of triangles, in a list, a strip or a fan.
fn is_surface_mode(primitive: &Value) -> bool {
    index(&primitive["mode"]).is_none_or(|mode| mode >= gltf::json::mesh::TRIANGLES as usize)
}

/// Each attribute of a primitive and of its morph targets: the target, the name and the accessor.
pub(super) fn columns(primitive: &Value) -> impl Iterator<Item = (Option<usize>, &str, usize)> {
    let targets = items(primitive, "targets").iter().enumerate().map(|(target, json)| (Some(target), json));
    [(None, &primitive["attributes"])].into_iter().chain(targets).flat_map(|(target, json)| {
        let attributes = json.as_object().into_iter().flatten();
        attributes.filter_map(move |(name, accessor)| Some((target, name.as_str(), index(accessor)?)))
    })
}

pub(super) fn column_mut<'a>(primitive: &'a mut Value, target: Option<usize>, name: &str) -> &'a mut Value {
    match target {
        Some(target) => &mut primitive["targets"][target][name],
        None => &mut primitive["attributes"][name],
    }
}

/// Numbers the vertices in the order in which `corners` first use them, and returns the number that each had.
pub(super) fn renumber_by_first_use(corners: &mut [u32]) -> Vec<u32> {
    let mut vertices = Vec::new();
    let mut new_numbers = HashMap::new();
    for corner in corners {
        *corner = *new_numbers.entry(*corner).or_insert_with(|| {
            vertices.push(*corner);
            vertices.len() as u32 - 1
        });
    }
    vertices
}

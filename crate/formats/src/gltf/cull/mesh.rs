//! Cuts triangles out of a mesh. Every attribute is copied byte for byte, whatever its name or type.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use serde_json::Value;

use crate::Result;
use crate::ensure;
use crate::gltf::asset::Asset;
use crate::gltf::elements::Elements;
use crate::gltf::indices::Shapes;
use crate::gltf::package::{Layout, Package};
use crate::gltf::schema::{index, items_mut, remove};

/// A mesh that is decoded once, however many parts are cut from it.
pub struct SourceMesh<'a> {
    asset: &'a Asset,
    pub index: usize,
    primitives: Vec<Triangles>,
    /// The vertex data that has been read, by its accessor.
    elements: BTreeMap<usize, Elements>,
}

/// Some or all of the triangles of one primitive.
struct Triangles {
    primitive_index: usize,
    vertex_count: usize,
    triangles: Vec<[u32; 3]>,
}

impl<'a> SourceMesh<'a> {
    pub fn new(asset: &'a Asset, index: usize) -> Result<Self> {
        let mut primitives = Vec::new();
        for (primitive_index, primitive) in asset.root.meshes[index].primitives.iter().enumerate() {
            let Some(vertex_count) = asset.vertex_count(primitive)? else { continue };
            let Shapes::Triangles(triangles) = asset.shapes(primitive, vertex_count)? else { continue };
            primitives.push(Triangles { primitive_index, vertex_count, triangles });
        }
        Ok(Self { asset, index, primitives, elements: BTreeMap::new() })
    }

    pub fn triangle_count(&self) -> usize {
        self.primitives.iter().map(|primitive| primitive.triangles.len()).sum()
    }

    /// The mesh's JSON with only the `kept` triangles, which must be in order. Their new accessors are added to `out`.
    /// Lines and points stay if `keeps_lines`. `None` if no primitive is left.
    pub fn trim(
        &mut self,
        out: &mut Package,
        kept: impl Iterator<Item = usize>,
        keeps_lines: bool,
    ) -> Result<Option<Value>> {
        let mut json = self.asset.json()["meshes"][self.index].clone();
        let mut originals: Vec<_> = items_mut(&mut json, "primitives").map(Value::take).collect();
        let mut primitives = if keeps_lines { originals.clone() } else { vec![Value::Null; originals.len()] };

        // Primitives that share vertices, as is usual in VRM, are compacted together and go on sharing.
        let mut groups = BTreeMap::<String, Vec<Triangles>>::new();
        let mut kept = kept.peekable();
        let mut first = 0;
        for &Triangles { primitive_index, vertex_count, ref triangles } in &self.primitives {
            let numbers = std::iter::from_fn(|| kept.next_if(|&number| number < first + triangles.len()));
            let left: Vec<_> = numbers.map(|number| triangles[number - first]).collect();
            first += triangles.len();
            let primitive = &mut primitives[primitive_index];
            *primitive = if left.is_empty() { Value::Null } else { originals[primitive_index].take() };
            if !left.is_empty() {
                let vertices = format!("{}{}", primitive["attributes"], primitive["targets"]);
                groups.entry(vertices).or_default().push(Triangles { primitive_index, vertex_count, triangles: left });
            }
        }
        for group in groups.values() {
            self.compact(out, &mut primitives, group)?;
        }

        primitives.retain(|primitive| !primitive.is_null());
        let any_left = !primitives.is_empty();
        json["primitives"] = primitives.into();
        Ok(any_left.then_some(json))
    }

    fn compact(&mut self, out: &mut Package, primitives: &mut [Value], group: &[Triangles]) -> Result<()> {
        let asset = self.asset;
        let vertex_count = group[0].vertex_count;
        let mut kept: Vec<_> = group.iter().flat_map(|rest| rest.triangles.as_flattened()).copied().collect();
        kept.sort_unstable();
        kept.dedup();

        let mut model = primitives[group[0].primitive_index].clone();
        let mut gather = |attributes: &mut Value| {
            for reference in attributes.as_object_mut().into_iter().flat_map(|attributes| attributes.values_mut()) {
                let Some(accessor) = index(reference) else { continue };
                let elements = match self.elements.entry(accessor) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(slot) => slot.insert(asset.elements(accessor)?),
                };
                let template = &asset.json()["accessors"][accessor];
                ensure!(
                    elements.count() == vertex_count,
                    "accessor {accessor} does not have one value for each vertex"
                );
                let layout = if template.get("bufferView").is_some() { Layout::Vertices } else { Layout::Sparse };
                *reference = out.add_accessor(template.clone(), &elements.gather(&kept), layout).into();
            }
            Ok(())
        };
        gather(&mut model["attributes"])?;
        items_mut(&mut model, "targets").try_for_each(gather)?;

        for Triangles { primitive_index, triangles, .. } in group {
            let primitive = &mut primitives[*primitive_index];
            for key in ["attributes", "targets"] {
                if let Some(shared) = model.get(key) {
                    primitive[key] = shared.clone();
                }
            }
            let corners: Vec<_> = triangles
                .as_flattened()
                .iter()
                .map(|&vertex| kept.partition_point(|&other| other < vertex) as u32)
                .collect();
            let template = index(&primitive["indices"]).map(|accessor| asset.json()["accessors"][accessor].clone());
            let template = template.unwrap_or_else(|| serde_json::json!({ "type": "SCALAR" }));
            primitive["indices"] =
                out.add_accessor(template, &Elements::from_indices(&corners), Layout::Indices).into();
            // Strips and fans have become lists. Older VRM importers need the mode spelt out where it was.
            if remove(primitive, "mode").is_some() {
                primitive["mode"] = gltf::json::mesh::TRIANGLES.into();
            }
        }
        Ok(())
    }
}

//! Quantises a GLB's meshes, and compresses them and its clips with `EXT_meshopt_compression`.
//!
//! No node's transform changes, and neither does the order of any triangles.

mod quantize;
mod streams;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use cullery_core::geometry::Aabb;
use serde_json::{Value, json};

use self::quantize::{Column, position_step};
use self::streams::{Mode, Streams};
use super::asset::Asset;
use super::derived::{column_mut, columns, renumber_by_first_use};
use super::elements::Elements;
use super::indices::{Shapes, VertexRange};
use super::schema::{index, items, items_mut, remove};
use super::{container, draco, lods, meshopt, prune};
use crate::{Result, Sources, ensure};

pub(super) const QUANTIZATION: &str = "KHR_mesh_quantization";

/// Whether a file's meshes are compressed by meshopt or by Draco.
pub fn is_compressed(model: &[u8]) -> bool {
    let is_codec = |name: &Value| name == draco::EXTENSION || meshopt::EXTENSIONS.iter().any(|known| name == known);
    container::split(model).is_ok_and(|(json, _)| items(&json, "extensionsUsed").iter().any(is_codec))
}

/// Also drops the meshes, materials and images that no node uses.
pub fn compress(glb: Vec<u8>) -> Result<Vec<u8>> {
    let unpack = |glb| Asset::unpack(&Sources::single("model.glb", glb));
    let mut package = unpack(glb)?.package;
    prune::remove_unused_resources(&mut package.json);
    let asset = unpack(package.into_glb())?;

    let mut out = asset.package.clone();
    let mut streams = Streams::default();
    for (mesh, step) in position_steps(&asset)?.into_iter().enumerate() {
        let mut ranges = asset.vertex_ranges(mesh)?;
        ranges.sort_by_key(|range| range.first);
        for sharing in ranges.chunk_by(|a, b| (a.first, a.count) == (b.first, b.count)) {
            let source_of = |range: &VertexRange| &asset.json()["meshes"][mesh]["primitives"][range.primitive];
            let vertices = Vertices::quantize(&asset, source_of(&sharing[0]), sharing[0].count, step)?;
            for range in sharing {
                // Lines and points stay as they are.
                let shapes = asset.shapes(&asset.root.meshes[mesh].primitives[range.primitive], range.count)?;
                if let Shapes::Triangles(triangles) = shapes
                    && !triangles.is_empty()
                {
                    let json = vertices.write(&asset, source_of(range), &triangles, &mut streams, &mut out.json);
                    out.json["meshes"][mesh]["primitives"][range.primitive] = json;
                }
            }
        }
    }
    compress_clips(&asset, &mut streams, &mut out.json)?;
    // The streams have no views yet, so the accessors that they replace can go without disturbing them.
    prune::remove_unused_data(&asset, &mut out)?;
    if streams.finish(&mut out) {
        out.declare(meshopt::EXTENSION, true);
        out.declare(QUANTIZATION, true);
    }
    drop_defaults(&mut out.json);
    Ok(out.into_glb())
}

/// The grid that each mesh's positions are rounded to. The LODs of a mesh share its own, so that they meet exactly.
fn position_steps(asset: &Asset) -> Result<Vec<i32>> {
    let json = asset.json();
    let mut steps = Vec::new();
    for mesh in items(json, "meshes") {
        let positions = items(mesh, "primitives").iter().filter_map(|each| index(&each["attributes"]["POSITION"]));
        let mut bounds = Aabb::EMPTY;
        for accessor in positions.collect::<BTreeSet<_>>() {
            let points = asset.elements(accessor)?.floats();
            bounds = bounds.union(Aabb::around(points.as_chunks().0.iter().map(|&point| point.into())));
        }
        steps.push(position_step(bounds.size().max_element()));
    }
    let mesh_of = |node: usize| index(&json["nodes"][node]["mesh"]).filter(|&mesh| mesh < items(json, "meshes").len());
    for (finest, ids) in lods::linked(json) {
        let generated = ids.into_iter().filter(|&node| lods::is_generated(json, node));
        for (finest, coarse) in generated.filter_map(|node| mesh_of(finest).zip(mesh_of(node))) {
            steps[coarse] = steps[finest];
        }
    }
    Ok(steps)
}

/// The quantised attributes of the primitives that share one set of accessors.
struct Vertices {
    columns: Vec<Column>,
    /// For each vertex, the first that is now equal to it.
    welded: Vec<u32>,
}

impl Vertices {
    fn quantize(asset: &Asset, primitive: &Value, count: usize, step: i32) -> Result<Self> {
        let mut quantized = Vec::new();
        for (target, name, accessor) in columns(primitive) {
            let elements = asset.elements(accessor)?;
            let found = elements.count();
            ensure!(found == count, "accessor {accessor} has {found} values for {count} vertices");
            quantized.push(Column::quantize(elements, name, target.is_some(), step));
        }
        let mut rows = Vec::new();
        for vertex in 0..count {
            for column in &quantized {
                rows.extend_from_slice(column.encoded(vertex));
            }
        }
        let mut first_equal = HashMap::new();
        let rows = rows.chunks_exact(quantized.iter().map(|column| column.stride).sum::<usize>().max(1));
        let welded = rows.zip(0..).map(|(row, vertex)| *first_equal.entry(row).or_insert(vertex)).collect();
        Ok(Self { columns: quantized, welded })
    }

    /// Returns `source` with new accessors.
    fn write(
        &self,
        asset: &Asset,
        source: &Value,
        triangles: &[[u32; 3]],
        streams: &mut Streams,
        out: &mut Value,
    ) -> Value {
        let mut corners: Vec<_> = triangles.as_flattened().iter().map(|&vertex| self.welded[vertex as usize]).collect();
        let vertices = renumber_by_first_use(&mut corners);
        let mut json = source.clone();
        remove(&mut json, "mode");
        let indices = Column::plain(Elements::from_indices(&corners));
        json["indices"] = streams.add(out, Mode::Triangles, "", json!({ "type": "SCALAR" }), &indices).into();
        for ((target, name, accessor), column) in columns(source).zip(&self.columns) {
            let mut template = json!({ "type": asset.json()["accessors"][accessor]["type"] });
            if name == "POSITION" {
                template["min"] = json!([]);
            }
            *column_mut(&mut json, target, name) =
                streams.add(out, Mode::Vertices, name, template, &column.gather(&vertices)).into();
        }
        json
    }
}

fn compress_clips(asset: &Asset, streams: &mut Streams, out: &mut Value) -> Result<()> {
    let mut replaced = BTreeMap::new();
    for (clip, source) in items(asset.json(), "animations").iter().enumerate() {
        let channels = items(source, "channels").iter();
        let path_of: BTreeMap<_, _> = channels.map(|each| (index(&each["sampler"]), &each["target"]["path"])).collect();
        for (sampler, json) in items(source, "samplers").iter().enumerate() {
            // A cubic key's tangents are no unit quaternions.
            let is_rotation = path_of.get(&Some(sampler)).is_some_and(|&path| path == "rotation")
                && json["interpolation"] != "CUBICSPLINE";
            for (key, accessor) in ["input", "output"].into_iter().filter_map(|key| Some((key, index(&json[key])?))) {
                let elements = asset.elements(accessor)?;
                if elements.count() == 0 || !elements.size().is_multiple_of(4) {
                    continue;
                }
                let is_rotation = is_rotation && key == "output";
                // Clips repeat the same times and the same still values many times over.
                let content =
                    (key, is_rotation, elements.size(), elements.component.as_gl_enum(), elements.bytes.clone());
                let new = *replaced.entry(content).or_insert_with(|| {
                    let mut template = json!({ "type": asset.json()["accessors"][accessor]["type"] });
                    if key == "input" {
                        template["min"] = json!([]);
                    }
                    let column = if is_rotation { Column::rotations(elements) } else { Column::plain(elements) };
                    streams.add(out, Mode::Keyframes, key, template, &column)
                });
                out["animations"][clip]["samplers"][sampler][key] = new.into();
            }
        }
    }
    Ok(())
}

/// In a small file, the JSON is much of the size.
fn drop_defaults(json: &mut Value) {
    for sampler in items_mut(json, "animations").flat_map(|clip| items_mut(clip, "samplers")) {
        if sampler["interpolation"] == "LINEAR" {
            remove(sampler, "interpolation");
        }
    }
}

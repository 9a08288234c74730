//! Joins accessors of one kind into one compressed buffer view, since each view costs about 300 bytes.

use gltf::json::accessor::ComponentType;
use optimesh::indexcodec::{encode_index_buffer, encode_index_buffer_bound};
use optimesh::vertexcodec::{encode_vertex_buffer_bound, encode_vertex_buffer_level};
use serde_json::{Value, json};

use super::quantize::Column;
use crate::gltf::elements::Elements;
use crate::gltf::meshopt::EXTENSION;
use crate::gltf::package::{ARRAY_BUFFER, ELEMENT_ARRAY_BUFFER, Package, describe};
use crate::gltf::schema::{index, items_mut, push, remove};
use crate::gltf::write::pruned;

/// An accessor has this field in place of its `bufferView`, until the views are made.
const STREAM: &str = "stream";
/// `EXT_meshopt_compression` allows only the first version of the vertex codec.
const VERTEX_CODEC_VERSION: i32 = 0;

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Vertices,
    Triangles,
    Keyframes,
}

#[derive(PartialEq)]
struct Kind {
    mode: Mode,
    name: String,
    stride: usize,
    filter: Option<&'static str>,
}

#[derive(Default)]
pub struct Streams(Vec<(Kind, Vec<u8>)>);

impl Streams {
    /// Adds an accessor to `json`, and returns its index. Values of one `name` are alike, and compress well together.
    pub fn add(&mut self, json: &mut Value, mode: Mode, name: &str, mut accessor: Value, column: &Column) -> usize {
        let kind = Kind { mode, name: name.into(), stride: column.stride, filter: column.filter };
        let stream = self.0.iter().position(|(known, _)| *known == kind).unwrap_or(self.0.len());
        if stream == self.0.len() {
            self.0.push((kind, Vec::new()));
        }
        let bytes = &mut self.0[stream].1;
        describe(&mut accessor, &column.decoded);
        if column.decoded.normalized {
            accessor["normalized"] = true.into();
        }
        if !bytes.is_empty() {
            accessor["byteOffset"] = bytes.len().into();
        }
        accessor[STREAM] = stream.into();
        bytes.extend(&column.bytes);
        push(json, "accessors", accessor)
    }

    /// Adds the views. Returns whether there are any.
    pub fn finish(self, out: &mut Package) -> bool {
        let first_view = out.views.len();
        for (Kind { mode, stride, filter, .. }, bytes) in self.0 {
            let (codec, target, encoded) = match mode {
                Mode::Triangles => ("TRIANGLES", Some(ELEMENT_ARRAY_BUFFER), encode_triangles(&bytes, stride)),
                Mode::Vertices => ("ATTRIBUTES", Some(ARRAY_BUFFER), encode_vertices(&bytes, stride)),
                Mode::Keyframes => ("ATTRIBUTES", None, encode_vertices(&bytes, stride)),
            };
            let header =
                json!({ "byteStride": stride, "count": bytes.len() / stride, "mode": codec, "filter": filter });
            let byte_stride = (mode == Mode::Vertices).then_some(stride);
            let view =
                json!({ "target": target, "byteStride": byte_stride, "extensions": { EXTENSION: pruned(header) } });
            let view = out.add_view(pruned(view), encoded);
            out.json["bufferViews"][view]["byteLength"] = bytes.len().into();
        }
        for accessor in items_mut(&mut out.json, "accessors") {
            if let Some(stream) = remove(accessor, STREAM).as_ref().and_then(index) {
                accessor["bufferView"] = (first_view + stream).into();
            }
        }
        out.views.len() > first_view
    }
}

fn encode_vertices(bytes: &[u8], stride: usize) -> Vec<u8> {
    let count = bytes.len() / stride;
    let mut encoded = vec![0; encode_vertex_buffer_bound(count, stride)];
    let length = encode_vertex_buffer_level(&mut encoded, bytes, count, stride, 2, VERTEX_CODEC_VERSION);
    encoded.truncate(length);
    encoded
}

fn encode_triangles(bytes: &[u8], stride: usize) -> Vec<u8> {
    let component = if stride == 2 { ComponentType::U16 } else { ComponentType::U32 };
    let elements = Elements { component, width: 1, normalized: false, bytes: bytes.into() };
    let corners: Vec<_> = elements.numbers().map(|vertex| vertex as u32).collect();
    let vertex_count = corners.iter().max().map_or(0, |&highest| highest as usize + 1);
    let mut encoded = vec![0; encode_index_buffer_bound(corners.len(), vertex_count)];
    let length = encode_index_buffer(&mut encoded, &corners);
    encoded.truncate(length);
    encoded
}

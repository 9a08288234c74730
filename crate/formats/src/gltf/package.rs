//! A glTF document whose buffer views each own their bytes, so that they can come and go.

use gltf::json::accessor::ComponentType;
use serde_json::{Value, json};

use super::container;
use super::elements::Elements;
use super::meshopt::EXTENSION as MESHOPT;
use super::schema::{index, items, items_mut, push, remove, remove_if_empty};

pub const ARRAY_BUFFER: u32 = 34962;
pub const ELEMENT_ARRAY_BUFFER: u32 = 34963;

#[derive(Clone)]
pub struct Package {
    pub json: Value,
    /// One for each entry of `bufferViews`, whose buffer, offset and length mean nothing until packing.
    pub views: Vec<Vec<u8>>,
}

/// What an accessor is for, which decides how its bytes must lie.
#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    Vertices,
    Indices,
    /// Only the elements that are not zero.
    Sparse,
    Plain,
}

impl Layout {
    /// The layout that suits data which came from `view`.
    pub fn like(view: &Value) -> Self {
        match view {
            _ if view["target"] == ARRAY_BUFFER || view.get("byteStride").is_some() => Self::Vertices,
            _ if view["target"] == ELEMENT_ARRAY_BUFFER => Self::Indices,
            _ => Self::Plain,
        }
    }
}

impl Package {
    pub fn add_view(&mut self, mut description: Value, bytes: Vec<u8>) -> usize {
        description["buffer"] = 0.into();
        description["byteLength"] = bytes.len().into();
        self.views.push(bytes);
        push(&mut self.json, "bufferViews", description)
    }

    /// Lists an extension as used, once.
    pub fn declare(&mut self, extension: &str, is_required: bool) {
        for list in ["extensionsUsed"].into_iter().chain(is_required.then_some("extensionsRequired")) {
            if !items(&self.json, list).iter().any(|name| name == extension) {
                push(&mut self.json, list, extension.into());
            }
        }
    }

    /// Adds an accessor that holds `elements`, and returns its index.
    pub fn add_accessor(&mut self, template: Value, elements: &Elements, layout: Layout) -> usize {
        let accessor = self.store(template, elements, layout);
        push(&mut self.json, "accessors", accessor)
    }

    /// Stores `elements` in new views and returns `accessor` pointed at them, with its other fields kept.
    pub fn store(&mut self, mut accessor: Value, elements: &Elements, layout: Layout) -> Value {
        for stale in ["bufferView", "byteOffset", "sparse"] {
            remove(&mut accessor, stale);
        }
        describe(&mut accessor, elements);

        let (description, bytes) = match layout {
            Layout::Sparse => {
                accessor["sparse"] = self.store_sparse(elements);
                return accessor;
            }
            Layout::Vertices => {
                let stride = elements.size().next_multiple_of(4);
                (json!({ "target": ARRAY_BUFFER, "byteStride": stride }), elements.padded())
            }
            Layout::Indices => (json!({ "target": ELEMENT_ARRAY_BUFFER }), elements.bytes.clone()),
            Layout::Plain => (json!({}), elements.bytes.clone()),
        };
        accessor["bufferView"] = self.add_view(description, bytes).into();
        accessor
    }

    fn store_sparse(&mut self, elements: &Elements) -> Value {
        let set = elements.iter().zip(0..).filter(|(element, _)| element.iter().any(|&byte| byte != 0));
        let mut nonzero: Vec<u32> = set.map(|(_, element)| element).collect();
        // An accessor with no data at all is valid, but some importers refuse it.
        if nonzero.is_empty() {
            nonzero.push(0);
        }
        let indices = Elements::from_indices(&nonzero);
        json!({
            "count": nonzero.len(),
            "indices": { "componentType": indices.component.as_gl_enum(), "bufferView": self.add_view(json!({}), indices.bytes) },
            "values": { "bufferView": self.add_view(json!({}), elements.gather(&nonzero).bytes) },
        })
    }

    /// A view with meshopt's extension holds its compressed bytes, and has the `byteLength` that they decode to.
    pub fn into_glb(mut self) -> Vec<u8> {
        let mut binary = Vec::with_capacity(self.views.iter().map(|bytes| bytes.len() + 3).sum());
        let mut decoded_length = 0;
        for (view, bytes) in items_mut(&mut self.json, "bufferViews").zip(self.views) {
            let mut stored = view;
            if stored["extensions"].get(MESHOPT).is_some() {
                stored["buffer"] = 1.into();
                stored["byteOffset"] = decoded_length.into();
                decoded_length += index(&stored["byteLength"]).unwrap_or(0).next_multiple_of(4);
                stored = &mut stored["extensions"][MESHOPT];
            }
            binary.resize(binary.len().next_multiple_of(4), 0);
            stored["buffer"] = 0.into();
            stored["byteOffset"] = binary.len().into();
            stored["byteLength"] = bytes.len().into();
            binary.extend(bytes);
        }
        let mut buffer = self.json["buffers"].get(0).cloned().unwrap_or_default();
        remove(&mut buffer, "uri");
        buffer["byteLength"] = binary.len().into();
        self.json["buffers"] = if binary.is_empty() { json!([]) } else { json!([buffer]) };
        if decoded_length > 0 {
            let fallback = json!({ "byteLength": decoded_length, "extensions": { MESHOPT: { "fallback": true } } });
            push(&mut self.json, "buffers", fallback);
        }
        remove_if_empty(&mut self.json, "buffers");
        container::join(&self.json, &binary)
    }
}

/// Sets an accessor's component type and count, and its range if it states one.
pub fn describe(accessor: &mut Value, elements: &Elements) {
    accessor["componentType"] = elements.component.as_gl_enum().into();
    accessor["count"] = elements.count().into();
    if accessor.get("min").is_some() || accessor.get("max").is_some() {
        let float = elements.component == ComponentType::F32;
        let number = |number: &f64| if float { json!(number) } else { json!(*number as i64) };
        [accessor["min"], accessor["max"]] = elements.range().map(|ends| ends.iter().map(number).collect());
    }
}

//! Primitives compressed by Draco.

use draco_core::{DataType, DecodeLimits, DecoderBuffer, ErrorKind, Mesh, MeshDecoder, PointAttribute, PointIndex};
use gltf::json::accessor::ComponentType;
use serde_json::{Value, json};

use super::elements::Elements;
use super::package::{Layout, Package};
use super::schema::{entry, index, items, remove, take_extension};
use crate::damaged;
use crate::limits::{Budget, MAX_TRIANGLES, MAX_VERTICES};
use crate::{Error, Result};

pub const EXTENSION: &str = "KHR_draco_mesh_compression";

/// Gives each compressed primitive ordinary accessors, and returns the views that it came from.
pub fn decode_all(package: &mut Package, budget: &Budget) -> Result<Vec<usize>> {
    let mut spent = Vec::new();
    for mesh in 0..items(&package.json, "meshes").len() {
        for slot in 0..items(&package.json["meshes"][mesh], "primitives").len() {
            let mut primitive = package.json["meshes"][mesh]["primitives"][slot].take();
            if let Some(extension) = take_extension(&mut primitive, EXTENSION) {
                spent.push(decode(package, &mut primitive, &extension, budget)?);
            }
            package.json["meshes"][mesh]["primitives"][slot] = primitive;
        }
    }
    Ok(spent)
}

fn decode(package: &mut Package, primitive: &mut Value, extension: &Value, budget: &Budget) -> Result<usize> {
    let view = index(&extension["bufferView"]).ok_or(damaged!("a Draco primitive names no buffer view"))?;
    let limits = DecodeLimits::default().with_max_points(MAX_VERTICES as u64).with_max_faces(MAX_TRIANGLES as u64);
    let mut input = DecoderBuffer::new(entry(&package.views, view, "buffer view")?).with_limits(limits);
    let mut mesh = Mesh::new();
    (MeshDecoder::new().decode(&mut input, &mut mesh))
        .map_err(|cause| match cause.kind() {
            ErrorKind::LimitExceeded => Error::Unsupported(format!(
                "is too large: a Draco mesh in it has more than {MAX_VERTICES} vertices or {MAX_TRIANGLES} triangles. Split or reduce it."
            )),
            _ => damaged!("the Draco data of buffer view {view} cannot be decoded ({cause})"),
        })?;

    let mut fill = |reference: &Value, elements: Elements, layout: Layout| {
        budget.spend(elements.bytes.len() as u64, 1)?;
        let Some(accessor) = index(reference) else {
            return Ok(package.add_accessor(json!({ "type": "SCALAR" }), &elements, layout));
        };
        let template = entry(items(&package.json, "accessors"), accessor, "accessor")?.clone();
        package.json["accessors"][accessor] = package.store(template, &elements, layout);
        Ok(accessor)
    };
    let mut attributes = Vec::new();
    for (name, id) in extension["attributes"].as_object().into_iter().flatten() {
        let attribute = index(id).and_then(|id| mesh.attribute_by_unique_id(id as u32));
        let elements = attribute.and_then(|attribute| per_point(attribute, mesh.num_points()));
        let elements = elements.ok_or_else(|| damaged!("the Draco data of buffer view {view} lacks {name}"))?;
        attributes.push((name, elements));
    }
    rebalance(attributes.iter_mut().filter(|(name, _)| name.starts_with("WEIGHTS_")).map(|(_, set)| set).collect());
    for (name, elements) in attributes {
        if let Some(reference) = primitive["attributes"].get(name) {
            fill(reference, elements, Layout::Vertices)?;
        }
    }
    let corners: Vec<_> = mesh.faces().iter().flatten().map(|point| point.0).collect();
    primitive["indices"] = fill(&primitive["indices"], Elements::from_indices(&corners), Layout::Indices)?.into();
    // Draco yields a list of triangles, even for what was a strip.
    remove(primitive, "mode");
    Ok(view)
}

/// Draco rounds each skin weight by itself. Stored plainly, a vertex's weights must sum to one again.
fn rebalance(mut sets: Vec<&mut Elements>) {
    sets.retain(|set| set.component == ComponentType::F32);
    let mut totals = vec![0.0; sets.first().map_or(0, |set| set.count())];
    for set in &sets {
        set.numbers().enumerate().for_each(|(slot, weight)| totals[slot / set.width] += weight);
    }
    for set in sets {
        let share = |(slot, weight): (usize, f64)| weight / f64::max(totals[slot / set.width], f64::MIN_POSITIVE);
        *set = Elements::from_numbers(set.component, set.width, set.numbers().enumerate().map(share));
    }
}

fn per_point(attribute: &PointAttribute, points: usize) -> Option<Elements> {
    let component = match attribute.data_type() {
        DataType::Int8 => ComponentType::I8,
        DataType::Uint8 => ComponentType::U8,
        DataType::Int16 => ComponentType::I16,
        DataType::Uint16 => ComponentType::U16,
        DataType::Int32 | DataType::Uint32 => ComponentType::U32,
        DataType::Float32 => ComponentType::F32,
        _ => return None,
    };
    let width = Some(usize::from(attribute.num_components())).filter(|&width| width > 0)?;
    let mut elements = Elements { component, width, normalized: attribute.normalized(), bytes: Vec::new() };
    let size = elements.size();
    let stride = usize::try_from(attribute.byte_stride()).ok()?;
    for point in 0..points as u32 {
        let start = (attribute.mapped_index(PointIndex(point)).0 as usize).checked_mul(stride)?;
        elements.bytes.extend(attribute.buffer().data().get(start..)?.get(..size)?);
    }
    Some(elements)
}

//! Cuts triangles out of a mesh. Every attribute is copied byte for byte, whatever its name or type.

use serde_json::Value;

use crate::Result;
use crate::ensure;
use crate::gltf::asset::Asset;
use crate::gltf::elements::Elements;
use crate::gltf::indices::Shapes;
use crate::gltf::package::{Layout, Package};
use crate::gltf::schema::{index, items_mut, remove};

/// A primitive and the triangles that are left of it.
struct Remainder {
    primitive_index: usize,
    vertex_count: usize,
    triangles: Vec<[u32; 3]>,
}

/// The JSON of `mesh` with only the triangles that `keep` accepts, whose new accessors are added to
/// `out`. `None` if no primitive is left.
pub fn trim(asset: &Asset, out: &mut Package, mesh: usize, keep: impl Fn(usize) -> bool) -> Result<Option<Value>> {
    let mut json = asset.json()["meshes"][mesh].clone();
    let mut primitives: Vec<_> = items_mut(&mut json, "primitives").map(Value::take).collect();

    // Primitives that share vertices, as is usual in VRM, are compacted together and go on sharing.
    let mut groups = std::collections::BTreeMap::<String, Vec<Remainder>>::new();
    let mut numbers = 0..;
    for (primitive_index, primitive) in asset.root.meshes[mesh].primitives.iter().enumerate() {
        let Some(vertex_count) = asset.vertex_count(primitive)? else { continue };
        let Shapes::Triangles(mut triangles) = asset.shapes(primitive, vertex_count)? else { continue };
        triangles.retain(|_| numbers.next().is_some_and(&keep));
        if triangles.is_empty() {
            primitives[primitive_index] = Value::Null;
        } else {
            let vertices =
                format!("{}{}", primitives[primitive_index]["attributes"], primitives[primitive_index]["targets"]);
            groups.entry(vertices).or_default().push(Remainder { primitive_index, vertex_count, triangles });
        }
    }
    for group in groups.values() {
        compact(asset, out, &mut primitives, group)?;
    }

    primitives.retain(|primitive| !primitive.is_null());
    let any_left = !primitives.is_empty();
    json["primitives"] = primitives.into();
    Ok(any_left.then_some(json))
}

fn compact(asset: &Asset, out: &mut Package, primitives: &mut [Value], group: &[Remainder]) -> Result<()> {
    let vertex_count = group[0].vertex_count;
    let mut used = vec![false; vertex_count];
    group.iter().flat_map(|rest| rest.triangles.as_flattened()).for_each(|&vertex| used[vertex as usize] = true);
    let kept: Vec<_> = (0..vertex_count as u32).filter(|&vertex| used[vertex as usize]).collect();
    let mut renumbered = vec![0; vertex_count];
    kept.iter().zip(0..).for_each(|(&old, new)| renumbered[old as usize] = new);

    let mut model = primitives[group[0].primitive_index].clone();
    let mut gather = |attributes: &mut Value| {
        for reference in attributes.as_object_mut().into_iter().flat_map(|attributes| attributes.values_mut()) {
            let Some(accessor) = index(reference) else { continue };
            let elements = asset.elements(accessor)?;
            let template = &asset.json()["accessors"][accessor];
            ensure!(elements.count() == vertex_count, "accessor {accessor} does not have one value for each vertex");
            let layout = if template.get("bufferView").is_some() { Layout::Vertices } else { Layout::Sparse };
            *reference = out.add_accessor(template.clone(), &elements.gather(&kept), layout).into();
        }
        Ok(())
    };
    gather(&mut model["attributes"])?;
    items_mut(&mut model, "targets").try_for_each(gather)?;

    for Remainder { primitive_index, triangles, .. } in group {
        let primitive = &mut primitives[*primitive_index];
        for key in ["attributes", "targets"] {
            if let Some(shared) = model.get(key) {
                primitive[key] = shared.clone();
            }
        }
        let corners: Vec<_> = triangles.as_flattened().iter().map(|&vertex| renumbered[vertex as usize]).collect();
        let template = index(&primitive["indices"]).map(|accessor| asset.json()["accessors"][accessor].clone());
        let template = template.unwrap_or_else(|| serde_json::json!({ "type": "SCALAR" }));
        primitive["indices"] = out.add_accessor(template, &Elements::from_indices(&corners), Layout::Indices).into();
        // Strips and fans have become lists. Older VRM importers need the mode spelt out where it was.
        if remove(primitive, "mode").is_some() {
            primitive["mode"] = gltf::json::mesh::TRIANGLES.into();
        }
    }
    Ok(())
}

use cullery_core::scene::{Mesh, MorphDelta};

use super::anatomy::{detail, edge_length, skin};
use super::head;
use super::palette::Finish;
use super::rigging::rigged;
use crate::modelling::{Atlas, Sheet};

/// One closed skin, whose vertices are doubled only along the seams of its texture coordinates.
pub fn body() -> Mesh {
    let sheet = Sheet { surface: &skin, outline: &|_| -1.0, detail: &detail, edge_length: &edge_length };
    let mut mesh = rigged(vec![(Finish::Skin, sheet.triangulate())]);
    for (colour, &position) in mesh.colors.iter_mut().zip(&mesh.positions) {
        *colour *= head::complexion(position).extend(1.0);
    }
    with_uvs(mesh)
}

fn with_uvs(mut mesh: Mesh) -> Mesh {
    fn gather<T: Copy>(attribute: &[T], sources: &[u32]) -> Vec<T> {
        sources.iter().map(|&source| attribute[source as usize]).collect()
    }
    let Atlas { sources, uvs, triangles } = Atlas::new(&mesh.positions, &mesh.triangles);
    for target in &mut mesh.morphs {
        let deltas = (0..).zip(&sources).filter_map(|(vertex, source)| {
            let index = target.deltas.binary_search_by_key(source, |delta| delta.vertex).ok()?;
            Some(MorphDelta { vertex, ..target.deltas[index] })
        });
        target.deltas = deltas.collect();
    }
    Mesh {
        positions: gather(&mesh.positions, &sources),
        normals: gather(&mesh.normals, &sources),
        colors: gather(&mesh.colors, &sources),
        influences: gather(&mesh.influences, &sources),
        uvs: [uvs, Vec::new()],
        triangles,
        ..mesh
    }
}

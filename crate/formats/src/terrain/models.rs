//! A user's own plant, as one mesh for each level of detail.

use std::collections::BTreeMap;
use std::sync::Arc;

use cullery_core::problem::Problem;
use cullery_core::scene::{Mesh, NodeId, Pose, Primitive, Scene};
use cullery_core::vegetation::LODS;
use cullery_document::vegetation::Model;
use glam::{Vec2, Vec4};
use optimesh::simplifier::{SIMPLIFY_PRUNE, SimplifyTarget, VertexData, simplify, simplify_sloppy};

use crate::limits::at_most;
use crate::{Error, Result, Sources, gltf};

const MOST_TRIANGLES: usize = 500_000;
/// For each level after the first: the triangles to aim for, and how far the surface may move, as a share of its size.
const AIMS: [(usize, f32); LODS - 1] = [(2000, 0.01), (300, 0.03), (40, 0.1)];

/// The model's materials and images are added to `shared`.
pub fn read(sources: &Sources, shared: &mut Scene) -> Result<(Model, Vec<Problem>)> {
    let (scene, notices) = gltf::read(sources, |_| {})?;
    at_most(scene.triangle_count().min(1 << 30) as usize, MOST_TRIANGLES, "triangles")?;
    let (mut levels, mut inherited) = (BTreeMap::<usize, Vec<NodeId>>::new(), vec![0; scene.nodes.len()]);
    for (node, parent) in scene.shown_nodes() {
        inherited[node] = level_of(&scene.nodes[node].name).or(parent.map(|parent| inherited[parent])).unwrap_or(0);
        if scene.mesh_of(node).is_some_and(|mesh| !mesh.triangles.is_empty()) {
            levels.entry(inherited[node]).or_default().push(node);
        }
    }
    let (mut lods, finest) = (Vec::<Arc<Mesh>>::new(), levels.keys().next().copied().unwrap_or(0));
    for level in 0..LODS {
        let given = levels.get(&(finest + level)).map(|nodes| merged(&scene, nodes, shared.materials.len()));
        lods.extend(given.or_else(|| Some(simplified(lods.last()?, AIMS[level - 1]))).map(Arc::new));
    }
    let lods = lods.try_into().map_err(|_| Error::Unsupported("has no triangles to plant.".into()))?;

    for mut material in scene.materials {
        material.textures_mut().for_each(|texture| texture.image += shared.images.len());
        shared.materials.push(material);
    }
    shared.images.extend(scene.images);
    Ok((Model::new(Some(sources.model.path.clone()), lods), notices))
}

/// The n of a name that ends in `_LODn`.
fn level_of(name: &str) -> Option<usize> {
    name.to_lowercase().rsplit_once("_lod")?.1.parse().ok()
}

/// With their transforms baked in.
fn merged(scene: &Scene, nodes: &[NodeId], first_material: usize) -> Mesh {
    let (pose, mut all, mut by_material) =
        (Pose::rest(scene), Mesh::default(), BTreeMap::<usize, Vec<[u32; 3]>>::new());
    for (node, mesh) in nodes.iter().filter_map(|&node| Some((node, scene.mesh_of(node)?))) {
        for posed in pose.copies(scene, node) {
            let first = all.positions.len();
            for surface in mesh.surfaces() {
                let triangles = posed.triangles[surface.range.clone()]
                    .iter()
                    .map(|corners| corners.map(|vertex| vertex + first as u32));
                by_material.entry(first_material + surface.material).or_default().extend(triangles);
            }
            all.positions.extend(posed.positions);
            all.normals.extend(posed.normals.into_iter().map(|normal| normal.normalize_or(glam::Vec3::Y)));
            all.uvs.iter_mut().zip(&mesh.uvs).for_each(|(all, own)| append(all, own, first, Vec2::ZERO));
            append(&mut all.colors, &mesh.colors, first, Vec4::ONE);
        }
    }
    let count = all.positions.len();
    all.uvs.iter_mut().filter(|uvs| !uvs.is_empty()).for_each(|uvs| uvs.resize(count, Vec2::ZERO));
    all.colors.resize(if all.colors.is_empty() { 0 } else { count }, Vec4::ONE);
    with_surfaces(all, by_material)
}

fn append<T: Copy>(all: &mut Vec<T>, own: &[T], first: usize, blank: T) {
    if !own.is_empty() {
        all.resize(first, blank);
        all.extend(own);
    }
}

fn with_surfaces(mut mesh: Mesh, surfaces: impl IntoIterator<Item = (usize, Vec<[u32; 3]>)>) -> Mesh {
    (mesh.triangles, mesh.primitives) = Default::default();
    for (material, triangles) in surfaces.into_iter().filter(|(_, triangles)| !triangles.is_empty()) {
        let range = mesh.triangles.len()..mesh.triangles.len() + triangles.len();
        mesh.primitives.push(Primitive { topology: cullery_core::scene::Topology::Triangles, range, material });
        mesh.triangles.extend(triangles);
    }
    mesh
}

/// Edges are collapsed. Where that stalls, as on leaf cards and flat shading, vertices are clustered.
fn simplified(mesh: &Mesh, (triangles, target_error): (usize, f32)) -> Mesh {
    let positions: Vec<_> = mesh.positions.iter().flat_map(|position| position.to_array()).collect();
    let vertices = VertexData { positions: &positions, count: mesh.positions.len(), stride: 12 };
    let surfaces = mesh.surfaces().map(|surface| {
        let corners = mesh.triangles[surface.range.clone()].as_flattened();
        let target_index_count =
            3 * (surface.range.len() * triangles / mesh.triangles.len()).max(12).min(surface.range.len());
        let mut kept = corners.to_vec();
        let mut count = simplify(
            &mut kept,
            corners,
            &vertices,
            &SimplifyTarget { target_index_count, target_error, options: SIMPLIFY_PRUNE },
        )
        .0;
        if count == 0 || count > 3 * target_index_count {
            count =
                simplify_sloppy(&mut kept, corners, &vertices, None, (2 * target_index_count).min(corners.len()), 1.0)
                    .0;
        }
        (surface.material, if count == 0 { corners } else { &kept[..count] }.as_chunks().0.to_vec())
    });
    with_surfaces(mesh.clone(), surfaces)
}

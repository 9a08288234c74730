//! Merges meshes, and takes vertices out of them.

use std::collections::BTreeMap;

use cullery_core::geometry::Aabb;
use cullery_core::scene::{Deformation, Mesh, MorphDelta, MorphTarget, NodeId, Pose, Primitive, Scene, Topology};
use glam::{Affine3A, Vec2, Vec3, Vec4};
use optimesh::indexgenerator::generate_position_remap;

/// The triangles of a node where a pose puts them, once for each of its instances, and without skin or morphs.
pub fn bake_pose(scene: &Scene, pose: &Pose, node: NodeId) -> Vec<Mesh> {
    scene.mesh_of(node).map_or(Vec::new(), |mesh| bake_deformation(mesh, &pose.deformation(scene, node)))
}

fn bake_deformation(mesh: &Mesh, deformation: &Deformation) -> Vec<Mesh> {
    let copies = (0..deformation.instances.len()).map(|copy| deformation.apply(mesh, copy));
    copies
        .map(|posed| Mesh {
            positions: posed.positions,
            normals: posed.normals.into_iter().map(|normal| normal.normalize_or(Vec3::Y)).collect(),
            triangles: posed.triangles,
            uvs: mesh.uvs.clone(),
            colors: mesh.colors.clone(),
            primitives: mesh.surfaces().cloned().collect(),
            ..Mesh::default()
        })
        .collect()
}

/// The triangles of meshes, each transformed, as one mesh with a primitive for each material. Skin and morphs stay
/// behind.
pub fn merge<'a>(parts: impl IntoIterator<Item = (&'a Mesh, Affine3A)>) -> Mesh {
    let mut all = Mesh::default();
    let mut by_material = BTreeMap::<usize, Vec<[u32; 3]>>::new();
    let rigid = |transform| Deformation { morph_weights: Vec::new(), bones: Vec::new(), instances: vec![transform] };
    for part in parts.into_iter().flat_map(|(mesh, transform)| bake_deformation(mesh, &rigid(transform))) {
        let first = all.positions.len();
        for surface in &part.primitives {
            let moved = |corners: &[u32; 3]| corners.map(|vertex| vertex + first as u32);
            by_material
                .entry(surface.material)
                .or_default()
                .extend(part.triangles[surface.range.clone()].iter().map(moved));
        }
        all.positions.extend(part.positions);
        all.normals.extend(part.normals);
        let ends = [first, all.positions.len()];
        for (all, uvs) in all.uvs.iter_mut().zip(&part.uvs) {
            append(all, uvs, ends, Vec2::ZERO);
        }
        append(&mut all.colors, &part.colors, ends, Vec4::ONE);
    }
    with_surfaces(all, by_material)
}

/// Appends one part's attribute. An attribute that only some parts have is `blank` for the others.
fn append<T: Copy>(all: &mut Vec<T>, part: &[T], [first, end]: [usize; 2], blank: T) {
    if !(part.is_empty() && all.is_empty()) {
        all.resize(first, blank);
        all.extend(part);
        all.resize(end, blank);
    }
}

/// Gives a mesh of bare vertices its triangles, by material.
pub fn with_surfaces(mut mesh: Mesh, surfaces: impl IntoIterator<Item = (usize, Vec<[u32; 3]>)>) -> Mesh {
    for (material, triangles) in surfaces.into_iter().filter(|(_, triangles)| !triangles.is_empty()) {
        let range = mesh.triangles.len()..mesh.triangles.len() + triangles.len();
        mesh.primitives.push(Primitive { topology: Topology::Triangles, range, material });
        mesh.triangles.extend(triangles);
    }
    mesh
}

/// Keeps the triangles whose indices `keep` accepts, with only the vertices that they use, and none shared by two
/// primitives.
pub fn compact(mesh: &Mesh, keep: impl Fn(usize) -> bool) -> Mesh {
    compact_with_sources(mesh, keep).0
}

/// The result of [`compact`], with the index that each of its vertices had.
pub fn compact_with_sources(mesh: &Mesh, keep: impl Fn(usize) -> bool) -> (Mesh, Vec<u32>) {
    let mut sources = Vec::new();
    let mut remap = vec![None; mesh.positions.len()];
    let surfaces = mesh.surfaces().map(|surface| {
        let first = sources.len() as u32;
        let mut remap_vertex = |vertex: u32| {
            let index = remap[vertex as usize].filter(|&index| index >= first).unwrap_or_else(|| {
                sources.push(vertex);
                sources.len() as u32 - 1
            });
            *remap[vertex as usize].insert(index)
        };
        let kept = surface.range.clone().filter(|&triangle| keep(triangle));
        (surface.material, kept.map(|triangle| mesh.triangles[triangle].map(&mut remap_vertex)).collect())
    });
    let surfaces: Vec<_> = surfaces.collect();
    (with_surfaces(gather_vertices(mesh, &sources), surfaces), sources)
}

/// For each vertex, the first vertex at its position.
pub fn position_remap(positions: &[Vec3]) -> Vec<u32> {
    let mut remap = vec![0; positions.len()];
    generate_position_remap(&mut remap, bytemuck::cast_slice(positions), positions.len(), size_of::<Vec3>());
    remap
}

/// The bounds of a mesh's triangles.
pub fn surface_bounds(mesh: &Mesh) -> Aabb {
    Aabb::around(mesh.triangles.as_flattened().iter().map(|&vertex| mesh.positions[vertex as usize]))
}

/// Copies of some vertices with all that they carry, and no triangles.
pub fn gather_vertices(mesh: &Mesh, sources: &[u32]) -> Mesh {
    let morph = |target: &MorphTarget| {
        let mut moved = vec![None; mesh.positions.len()];
        for delta in &target.deltas {
            moved[delta.vertex as usize] = Some(delta);
        }
        let deltas = gather(&moved, sources).into_iter().zip(0..);
        let deltas = deltas.filter_map(|(delta, vertex)| Some(MorphDelta { vertex, ..*delta? })).collect();
        MorphTarget { name: target.name.clone(), deltas }
    };
    Mesh {
        positions: gather(&mesh.positions, sources),
        normals: gather(&mesh.normals, sources),
        uvs: mesh.uvs.each_ref().map(|uvs| gather(uvs, sources)),
        colors: gather(&mesh.colors, sources),
        influences: gather(&mesh.influences, sources),
        morphs: mesh.morphs.iter().map(morph).collect(),
        ..Mesh::default()
    }
}

/// The values of an attribute at `sources`. The result is empty if the attribute is absent.
pub fn gather<T: Copy>(attribute: &[T], sources: &[u32]) -> Vec<T> {
    sources.iter().filter_map(|&source| attribute.get(source as usize).copied()).collect()
}

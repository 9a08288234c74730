//! Finds the meshes that hold both skin and clothes, and the parts to split them into.

use serde::{Deserialize, Serialize};

use super::guess::{COVER_DISTANCE, MAX_COMPARED, guess_unit, kind_of};
use super::names::{Kind, classify};
use crate::geometry::{Aabb, Bvh, Ray, TriangleSet};
use crate::scene::{NodeId, Part, Parts, Pose, PosedMesh, Scene};

/// What a connected piece is called, before its number.
pub(super) const PIECE_PREFIX: &str = "Piece ";
/// A mesh is split into at most this many connected pieces. The smaller ones stay together.
const MAX_PIECES: usize = 24;
/// A piece is clothing if it covers this much of the rest, in figure heights squared: a shoe's worth on a person.
const MIN_COVER: f32 = 0.008;
/// How many triangles of a mesh are tested for what lies over them.
const SAMPLES: usize = 2000;

/// What the parts of a mesh are told apart by.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub enum SplitBy {
    /// Each material makes a part.
    Material,
    /// Each connected component makes a part.
    Piece,
}

/// The parts of each mesh whose materials are named as skin and as clothes, or in which one surface lies over another.
pub fn guess_parts(scene: &Scene) -> Vec<Part> {
    let pose = Pose::rest(scene);
    let nodes: Vec<_> = scene.shown_meshes().map(|(node, _)| node).take(MAX_COMPARED).collect();
    let any_skinned = nodes.iter().any(|&node| scene.nodes[node].skin.is_some());
    let figure = nodes.iter().filter(|&&node| scene.nodes[node].skin.is_some() == any_skinned);
    let extent = figure.map(|&node| pose.bounds_of(scene, node)).collect::<Aabb>().size().max_element();

    let any_body = nodes.iter().any(|&node| kind_of(scene, &Parts::default(), node) == Some(Kind::Body));

    let mut parts = Vec::new();
    let is_of_figure =
        |&node: &NodeId| scene.nodes[node].skin.is_some() == any_skinned && scene.nodes[node].instances.is_empty();
    for node in nodes.into_iter().filter(is_of_figure) {
        let Some(mesh) = scene.mesh_of(node) else { continue };
        let kind = classify(&scene.nodes[node].name);
        let by_material = parts_by_material(scene, node);
        if parts.len() + by_material.len() > MAX_COMPARED {
            continue;
        }
        let kinds: Vec<_> = by_material.iter().map(|part| classify(&part.name)).collect();
        let has_skin = kinds.iter().flatten().any(|kind| kind.is_skin());
        let has_clothes = kinds.iter().flatten().any(|kind| kind.is_clothing());
        let is_all_clothes = kinds.iter().all(|kind| kind.is_some_and(|kind| !kind.is_skin()));
        let may_be_skin = kind.is_none_or(Kind::is_skin) && !is_all_clothes;
        let is_mixed = has_clothes && may_be_skin || has_skin && kind.is_some_and(Kind::is_clothing);
        if is_mixed && by_material.len() > 1 {
            parts.extend(by_material);
            continue;
        }
        if !may_be_skin {
            continue;
        }

        let posed = pose.mesh(scene, node);
        let covering = |groups: &[Vec<usize>]| {
            covering_groups(&posed, groups, COVER_DISTANCE / guess_unit(extent), MIN_COVER * extent * extent)
        };
        let materials: Vec<_> = by_material.iter().map(|part| part.triangles.iter().collect()).collect();
        if !covering(&materials).is_empty() {
            parts.extend(by_material);
            continue;
        }
        // Without a name to say that it is skin, only a whole figure is worth taking apart.
        let is_figure = !any_body && pose.bounds_of(scene, node).size().max_element() > extent * 0.7;
        if kind == Some(Kind::Body) || has_skin || is_figure {
            let pieces = mesh.connected_components();
            let clothes = covering(&pieces).into_iter().map(|piece| &pieces[piece]);
            parts.extend(parts_by_piece(scene, node, clothes, &parts));
        }
    }
    parts
}

/// `parts`, with the mesh or the part at `node` split further. None if it is all of one material, or of one piece.
pub fn split_further(scene: &Scene, parts: &Parts, node: NodeId, by: SplitBy) -> Option<Vec<Part>> {
    let mut list: Vec<_> = parts.iter().map(|(_, part)| part.clone()).collect();
    let smaller = match by {
        SplitBy::Material => parts_by_material(scene, node),
        SplitBy::Piece => {
            parts_by_piece(scene, node, scene.mesh_of(node)?.connected_components().iter().skip(1), &list)
        }
    };
    if smaller.len() < 2 {
        return None;
    }
    if let Some(index) = parts.iter().position(|(part_node, _)| part_node == node) {
        list.remove(index);
    }
    let of_source =
        |part: Part| Part { source: parts.source(node), triangles: parts.to_source(node, &part.triangles), ..part };
    list.extend(smaller.into_iter().map(of_source));
    Some(list)
}

fn parts_by_material(scene: &Scene, source: NodeId) -> Vec<Part> {
    let part = |(material, triangles): (usize, TriangleSet)| {
        let name = Some(scene.materials[material].name.clone()).filter(|name| !name.is_empty());
        Part { source, name: name.unwrap_or_else(|| format!("Material {material}")), triangles }
    };
    scene.mesh_of(source).into_iter().flat_map(|mesh| mesh.triangles_by_material()).map(part).collect()
}

/// What is left of the mesh under its own name, and then a part for each of `pieces`. Nothing if there are none.
fn parts_by_piece<'a>(
    scene: &Scene,
    source: NodeId,
    pieces: impl Iterator<Item = &'a Vec<usize>>,
    others: &[Part],
) -> Vec<Part> {
    let names = (1..).map(|number| format!("{PIECE_PREFIX}{number}"));
    let free_names = names.filter(|name| others.iter().all(|part| part.name != *name));
    let part = |(piece, name): (&Vec<usize>, String)| Part { source, name, triangles: piece.iter().copied().collect() };
    let mut parts: Vec<_> = pieces.take(MAX_PIECES).zip(free_names).map(part).collect();

    let mut rest: TriangleSet = (0..scene.mesh_of(source).map_or(0, |mesh| mesh.triangles.len())).collect();
    for part in &parts {
        rest.remove(&part.triangles);
    }
    if parts.is_empty() || rest.is_empty() {
        return Vec::new();
    }
    parts.insert(0, Part { source, name: scene.nodes[source].name.clone(), triangles: rest });
    parts
}

/// The indices of the groups of triangles that lie over `min_area` more of the others than lies over them.
fn covering_groups(mesh: &PosedMesh, groups: &[Vec<usize>], max_distance: f32, min_area: f32) -> Vec<usize> {
    if groups.len() < 2 {
        return Vec::new();
    }
    let mut group_of = vec![0; mesh.triangles.len()];
    for (index, group) in groups.iter().enumerate() {
        for &triangle in group {
            group_of[triangle] = index;
        }
    }
    let bvh = Bvh::new(&mesh.positions, &mesh.triangles);
    let step = mesh.triangles.len().div_ceil(SAMPLES);
    let mut net_cover = vec![0.0; groups.len()];
    for triangle in (0..mesh.triangles.len()).step_by(step) {
        let (direction, twice_area) = mesh.face_normal(triangle).normalize_and_length();
        let ray = Ray { origin: mesh.centroid(triangle), direction };
        let over = bvh.first_hit(ray, max_distance, |hit| !hit.front && group_of[hit.triangle] != group_of[triangle]);
        if let Some(hit) = over {
            net_cover[group_of[hit.triangle]] += twice_area / 2.0 * step as f32;
            net_cover[group_of[triangle]] -= twice_area / 2.0 * step as f32;
        }
    }
    (0..groups.len()).filter(|&group| net_cover[group] >= min_area).collect()
}

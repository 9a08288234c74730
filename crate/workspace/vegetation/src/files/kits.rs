//! Finds the plants of a kit: a file in which several stand side by side.

use cullery_core::geometry::{Aabb, UnionFind};
use cullery_core::scene::{NodeId, Pose, Scene};
use cullery_formats::gltf::lod_names::{level_in, split_level};
use cullery_proxies::bake_pose;
use glam::Vec3;

/// A file with more is taken for one patch, such as the blades of a tuft.
const MAX_PLANTS: usize = 32;
const MAX_NODES: usize = 2000;
/// A plant starts within this share of the file's height from its lowest point. What starts higher is a branch or a leaf.
const MAX_START: f32 = 0.25;

/// A node with triangles.
pub struct Part<'a> {
    pub node: NodeId,
    /// What the names of all the LODs of its object share.
    object: [&'a str; 2],
    pub lod: usize,
}

/// A node is of the LOD that its own name gives, or else that of its parent.
pub fn parts_of(scene: &Scene) -> Vec<Part<'_>> {
    let mut inherited = vec![None; scene.nodes.len()];
    let mut parts = Vec::new();
    for (node, parent) in scene.shown_nodes() {
        let name = &scene.nodes[node].name;
        inherited[node] = level_in(name).map(|_| split_level(name)).or(parent.and_then(|parent| inherited[parent]));
        if scene.mesh_of(node).is_some_and(|mesh| !mesh.triangles.is_empty()) {
            let (object, lod) = inherited[node].unwrap_or_else(|| split_level(name));
            parts.push(Part { node, object, lod });
        }
    }
    parts
}

/// The nodes of each plant, or nothing if the file is one plant. Parts are of one plant if they overlap as seen from
/// above, or are LODs of one object.
pub fn plants_of(scene: &Scene) -> Vec<Vec<NodeId>> {
    let parts = parts_of(scene);
    if parts.len() > MAX_NODES {
        return Vec::new();
    }
    let pose = Pose::rest(scene);
    let bounds_of =
        |part: &Part| Aabb::around(bake_pose(scene, &pose, part.node).into_iter().flat_map(|mesh| mesh.positions));
    let bounds: Vec<_> = parts.iter().map(bounds_of).collect();
    let whole: Aabb = bounds.iter().copied().collect();
    let column = |part: usize| {
        let Aabb { min, max } = bounds[part];
        Aabb { min: Vec3 { y: 0.0, ..min }, max: Vec3 { y: 1.0, ..max } }.grown(whole.size().y * 0.01)
    };

    let mut sets = UnionFind::new(parts.len());
    for (a, part) in parts.iter().enumerate() {
        for (b, other) in parts[..a].iter().enumerate() {
            let is_one_object = part.object == other.object && part.lod != other.lod;
            // Where a file sets its LODs out in rows, those of two plants may well overlap.
            let overlap = part.lod == other.lod && column(a).overlaps(column(b));
            if is_one_object || overlap {
                sets.union(a as u32, b as u32);
            }
        }
    }
    let roots: Vec<_> = (0..parts.len()).map(|part| sets.find(part as u32) as usize).collect();
    let members = |root: usize| roots.iter().zip(0..).filter(move |&(&own, _)| own == root).map(|(_, part)| part);
    let plants: Vec<Vec<usize>> =
        (0..parts.len()).filter(|&part| roots[part] == part).map(|root| members(root).collect()).collect();

    let finest = parts.iter().map(|part| part.lod).min();
    let is_plant = |plant: &Vec<usize>| {
        let stands = |part: usize| bounds[part].min.y <= whole.min.y + whole.size().y * MAX_START;
        plant.iter().any(|&part| Some(parts[part].lod) == finest && stands(part))
    };
    if !(2..=MAX_PLANTS).contains(&plants.len()) || !plants.iter().all(is_plant) {
        return Vec::new();
    }
    plants.iter().map(|plant| plant.iter().map(|&part| parts[part].node).collect()).collect()
}

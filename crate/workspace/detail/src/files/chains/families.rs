//! The nodes that get LODs, with the LODs that the file has for them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use cullery_core::scene::{Mesh, NodeId, Scene};
use cullery_formats::gltf::lods;
use cullery_formats::gltf::room_names::{before, is_fitting};
use cullery_formats::gltf::schema::{index, items};
use cullery_proxies::{geometric_error, merge, surface_bounds};
use glam::Affine3A;
use serde_json::Value;

/// Godot's and Unreal's marks of a mesh that is not drawn.
const UNDRAWN_SUFFIXES: [&str; 4] = ["-colonly", "-convcolonly", "-navmesh", "-occonly"];
const UNDRAWN_PREFIXES: [&str; 4] = ["UCX_", "UBX_", "USP_", "UCP_"];

pub struct Family {
    /// LOD 0.
    pub node: NodeId,
    /// What LOD 0 draws.
    pub finest: Arc<Mesh>,
    /// The index of that mesh, unless the file's own chain is whole and no LOD is to be made.
    pub mesh: Option<usize>,
    pub authored: Vec<AuthoredLod>,
    /// What the file states beside its `MSFT_lod`. Such a chain is whole.
    pub coverage: Option<Vec<f64>>,
    /// Whether each LOD stands for the node with all that is under it.
    pub is_tree: bool,
    /// Whether the file links its LODs by `MSFT_lod`.
    pub is_linked: bool,
}

#[derive(Clone, Copy)]
pub struct AuthoredLod {
    pub level: usize,
    pub node: NodeId,
    /// In the space of LOD 0.
    pub placement: Affine3A,
    pub triangles: usize,
    pub error: f32,
}

/// Those of every scene in the file.
pub fn find_families(json: &Value, scene: &Scene) -> Vec<Family> {
    let mut chains = lods::chains(json, scene);
    let linked = lods::linked(json);
    let mut is_seen: BTreeSet<_> = chains.values().flat_map(BTreeMap::values).copied().collect();
    let roots = items(json, "scenes").iter().flat_map(|own| items(own, "nodes")).filter_map(index);
    let mut pending: Vec<_> =
        roots.chain(scene.roots.iter().copied()).filter(|&root| root < scene.nodes.len()).collect();
    let mut finder = Finder { json, scene, measured: BTreeMap::new() };
    let mut families = Vec::new();
    while let Some(node) = pending.pop() {
        if !is_seen.insert(node) {
            continue;
        }
        let coarser = chains.remove(&node).unwrap_or_default();
        let has_children = |&lod: &NodeId| !scene.nodes[lod].children.is_empty();
        let is_tree = !coarser.is_empty() && (mesh_index(json, node).is_none() || coarser.values().any(has_children));
        if !is_tree {
            pending.extend(&scene.nodes[node].children);
        }
        if is_drawn(&scene.nodes[node].name) {
            families.extend(finder.family(node, coarser, is_tree, linked.contains_key(&node)));
        }
    }
    families.sort_by_key(|family| family.node);
    families
}

fn is_drawn(name: &str) -> bool {
    !is_fitting(name)
        && !UNDRAWN_SUFFIXES.iter().any(|suffix| before(name, suffix).is_some())
        && !UNDRAWN_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
}

/// From the JSON, since a node that starts out invisible has no mesh in the scene.
fn mesh_index(json: &Value, node: NodeId) -> Option<usize> {
    index(&json["nodes"][node]["mesh"])
}

struct Finder<'a> {
    json: &'a Value,
    scene: &'a Scene,
    /// By the two meshes and the rounded placement, since a level has many copies of one chain.
    measured: BTreeMap<([Option<usize>; 2], [i32; 12]), AuthoredLod>,
}

impl Finder<'_> {
    fn family(
        &mut self,
        node: NodeId,
        coarser: BTreeMap<usize, NodeId>,
        is_tree: bool,
        is_linked: bool,
    ) -> Option<Family> {
        let mesh = mesh_index(self.json, node).filter(|_| !is_tree);
        let finest = match mesh {
            Some(mesh) => self.scene.meshes[mesh].clone(),
            None if is_tree => Arc::new(flatten(self.json, self.scene, node, Affine3A::IDENTITY, true)),
            None => return None,
        };
        let to_finest = Affine3A::from(self.scene.nodes[node].transform).inverse();
        let mut authored = Vec::new();
        for (level, lod) in coarser {
            let placed = to_finest * Affine3A::from(self.scene.nodes[lod].transform);
            let key =
                ([mesh, mesh_index(self.json, lod)], placed.to_cols_array().map(|part| (part * 1e3).round() as i32));
            let known = self.measured.get(&key).filter(|_| !is_tree).copied();
            let measured = known.unwrap_or_else(|| self.measure(&finest, lod, placed, is_tree));
            self.measured.insert(key, measured);
            authored.push(AuthoredLod { level, node: lod, ..measured });
        }
        let stated = self.json["nodes"][node]["extras"][lods::COVERAGE].as_array().filter(|_| is_linked);
        let coverage: Option<Vec<_>> = stated.and_then(|list| list.iter().map(Value::as_f64).collect());
        let mesh = mesh.filter(|_| coverage.is_none());
        (!finest.triangles.is_empty()).then_some(Family { node, finest, mesh, authored, coverage, is_tree, is_linked })
    }

    fn measure(&self, finest: &Mesh, node: NodeId, placed: Affine3A, is_tree: bool) -> AuthoredLod {
        let flattened = |placement| flatten(self.json, self.scene, node, placement, is_tree);
        // A kit may set its LODs out side by side.
        let is_in_place = placed.is_finite() && surface_bounds(finest).overlaps(surface_bounds(&flattened(placed)));
        let placement = if is_in_place { placed } else { Affine3A::IDENTITY };
        let mesh = flattened(placement);
        AuthoredLod {
            level: 0,
            node,
            placement,
            triangles: mesh.triangles.len(),
            error: geometric_error(finest, &mesh),
        }
    }
}

/// A node's triangles as one mesh, and those of all under it if it `is_tree`.
fn flatten(json: &Value, scene: &Scene, root: NodeId, placement: Affine3A, is_tree: bool) -> Mesh {
    let mut parts = Vec::new();
    let mut pending = vec![(root, placement)];
    while let Some((node, placement)) = pending.pop() {
        parts.extend(mesh_index(json, node).map(|mesh| (&*scene.meshes[mesh], placement)));
        let children = scene.nodes[node].children.iter().filter(|_| is_tree);
        pending.extend(children.map(|&child| (child, placement * Affine3A::from(scene.nodes[child].transform))));
    }
    merge(parts)
}

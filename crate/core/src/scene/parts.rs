//! Parts of a mesh as nodes of their own, so that skin and clothes in one mesh can be told apart.
//!
//! All that poses, draws, paints or masks a mesh then works on a part unchanged. Only files need to know the
//! difference, and [`Parts`] translates for them.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Mesh, MorphDelta, MorphTarget, Node, NodeId, Primitive, Property, Scene, Topology};
use crate::geometry::{Adjacency, TriangleSet};

/// Some triangles of a node's mesh.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    /// The node whose mesh it is cut from.
    pub source: NodeId,
    /// The name that the user knows it by.
    pub name: String,
    /// Its triangles, as indices into the source mesh.
    pub triangles: TriangleSet,
}

impl Part {
    /// Converts `set` from the part's triangle indices to those of the source mesh.
    pub(crate) fn to_source(&self, set: &TriangleSet) -> TriangleSet {
        self.triangles.iter().enumerate().filter(|&(local, _)| set.contains(local)).map(|(_, whole)| whole).collect()
    }

    /// Converts `set` from the source mesh's triangle indices to the part's, dropping those that the part lacks.
    pub(crate) fn to_part(&self, set: &TriangleSet) -> TriangleSet {
        self.triangles.iter().enumerate().filter(|&(_, whole)| set.contains(whole)).map(|(local, _)| local).collect()
    }
}

/// The parts that a scene has been split into. Their nodes follow the file's own, in order.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Parts {
    first_node: NodeId,
    parts: Vec<Part>,
    /// The mesh that each source carried.
    meshes: BTreeMap<NodeId, usize>,
}

impl Parts {
    /// Makes each part a child of its source, which loses its mesh. The parts of one source must hold each of its
    /// triangles once.
    pub fn split(scene: &mut Scene, parts: Vec<Part>) -> Self {
        let first_node = scene.nodes.len();
        let meshes: BTreeMap<_, _> =
            parts.iter().filter_map(|part| Some((part.source, scene.nodes[part.source].mesh?))).collect();
        for (node, part) in (first_node..).zip(&parts) {
            let is_first = scene.nodes[part.source].mesh.take().is_some();
            let mesh = scene.meshes[meshes[&part.source]].subset(&part.triangles, is_first);
            let source = &mut scene.nodes[part.source];
            source.children.push(node);
            let child = Node {
                name: part.name.clone(),
                mesh: Some(scene.meshes.len()),
                skin: source.skin,
                morph_weights: source.morph_weights.clone(),
                instances: source.instances.clone(),
                ..Node::default()
            };
            scene.nodes.push(child);
            scene.meshes.push(Arc::new(mesh));
            for clip in &mut scene.clips {
                let mut morphs = clip.channels.iter().filter(|channel| channel.property == Property::MorphWeights);
                let copy = morphs.find(|channel| channel.node == part.source).cloned();
                clip.channels.extend(copy.map(|channel| super::Channel { node, ..channel }));
            }
        }
        Self { first_node, parts, meshes }
    }

    /// Unites what `triangles_of` gives for each part of the mesh at `source`, as triangles of that mesh.
    pub fn gather(&self, source: NodeId, triangles_of: impl Fn(NodeId) -> TriangleSet) -> TriangleSet {
        let mut gathered = TriangleSet::default();
        for node in self.nodes_of(source) {
            gathered.add(&self.to_source(node, &triangles_of(node)));
        }
        gathered
    }

    /// The scene as it was before [`split`](Self::split).
    pub fn joined(&self, scene: &Scene) -> Scene {
        let mut scene = scene.clone();
        if self.parts.is_empty() {
            return scene;
        }
        scene.nodes.truncate(self.first_node);
        scene.meshes.truncate(scene.meshes.len() - self.parts.len());
        for (&source, &mesh) in &self.meshes {
            scene.nodes[source].mesh = Some(mesh);
            scene.nodes[source].children.retain(|&child| child < self.first_node);
        }
        for clip in &mut scene.clips {
            clip.channels.retain(|channel| channel.node < self.first_node);
        }
        scene
    }

    /// How many nodes the scene had before it was split.
    pub fn first_node(&self) -> NodeId {
        self.first_node
    }

    /// Every part, with its node.
    pub fn iter(&self) -> impl Iterator<Item = (NodeId, &Part)> {
        (self.first_node..).zip(&self.parts)
    }

    /// The part that `node` is, if it is one.
    pub fn get(&self, node: NodeId) -> Option<&Part> {
        self.parts.get(node.checked_sub(self.first_node)?)
    }

    /// The node of the file that holds the triangles of `node`.
    pub fn source(&self, node: NodeId) -> NodeId {
        self.get(node).map_or(node, |part| part.source)
    }

    /// Converts triangles of `node` to indices into the mesh of its [`source`](Self::source).
    pub fn to_source(&self, node: NodeId, set: &TriangleSet) -> TriangleSet {
        self.get(node).map_or_else(|| set.clone(), |part| part.to_source(set))
    }

    /// Converts triangles of the source mesh to indices into `node`, dropping those that `node` lacks.
    pub fn to_part(&self, node: NodeId, set: &TriangleSet) -> TriangleSet {
        self.get(node).map_or_else(|| set.clone(), |part| part.to_part(set))
    }

    /// The nodes that hold the triangles of `source`: its parts, or else itself.
    pub fn nodes_of(&self, source: NodeId) -> Vec<NodeId> {
        let parts: Vec<_> = self.iter().filter(|(_, part)| part.source == source).map(|(node, _)| node).collect();
        if parts.is_empty() { vec![source] } else { parts }
    }
}

impl Mesh {
    /// Its triangles for each material, in the order of its primitives.
    pub(crate) fn triangles_by_material(&self) -> Vec<(usize, TriangleSet)> {
        let mut groups: Vec<(usize, TriangleSet)> = Vec::new();
        for surface in self.surfaces().filter(|surface| !surface.range.is_empty()) {
            let triangles = surface.range.clone().collect();
            match groups.iter_mut().find(|(material, _)| *material == surface.material) {
                Some((_, group)) => group.add(&triangles),
                None => groups.push((surface.material, triangles)),
            }
        }
        groups
    }

    /// The triangles of each connected component, largest first.
    pub(crate) fn connected_components(&self) -> Vec<Vec<usize>> {
        let all = (0..self.triangles.len()).collect();
        let mut pieces = Adjacency::new(&self.positions, &self.triangles).islands(&all);
        pieces.sort_by_key(|piece| std::cmp::Reverse(piece.len()));
        pieces
    }

    /// A mesh of `triangles`, in their order, and of the lines and points if `with_lines`.
    fn subset(&self, triangles: &TriangleSet, with_lines: bool) -> Self {
        let mut kept = Vec::new();
        let mut remap = vec![None; self.positions.len()];
        let mut remap_vertex = |vertex: u32| {
            *remap[vertex as usize].get_or_insert_with(|| {
                kept.push(vertex as usize);
                kept.len() as u32 - 1
            })
        };
        let mut mesh = Self::default();
        for primitive in &self.primitives {
            if primitive.topology == Topology::Triangles {
                let start = mesh.triangles.len();
                let local = primitive.range.clone().filter(|&triangle| triangles.contains(triangle));
                mesh.triangles.extend(local.map(|triangle| self.triangles[triangle].map(&mut remap_vertex)));
                let range = start..mesh.triangles.len();
                if !range.is_empty() {
                    mesh.primitives.push(Primitive { range, ..*primitive });
                }
            } else if with_lines {
                mesh.primitives.push(primitive.clone());
            }
        }
        if with_lines {
            mesh.lines = self.lines.iter().map(|line| line.map(&mut remap_vertex)).collect();
            mesh.points = self.points.iter().map(|&point| remap_vertex(point)).collect();
        }

        fn gather<T: Copy>(attribute: &[T], kept: &[usize]) -> Vec<T> {
            kept.iter().filter_map(|&vertex| attribute.get(vertex).copied()).collect()
        }
        mesh.positions = gather(&self.positions, &kept);
        mesh.normals = gather(&self.normals, &kept);
        mesh.uvs = self.uvs.each_ref().map(|uvs| gather(uvs, &kept));
        mesh.colors = gather(&self.colors, &kept);
        mesh.influences = gather(&self.influences, &kept);
        let moved = |delta: &MorphDelta| Some(MorphDelta { vertex: remap[delta.vertex as usize]?, ..*delta });
        let target = |morph: &MorphTarget| MorphTarget {
            name: morph.name.clone(),
            deltas: morph.deltas.iter().filter_map(moved).collect(),
        };
        mesh.morphs = self.morphs.iter().map(target).collect();
        mesh
    }
}

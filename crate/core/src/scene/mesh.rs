use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};
use serde::{Deserialize, Serialize};

/// One vertex list and the primitives drawn from it.
///
/// Each attribute other than `positions` is either empty or has one entry a vertex.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Mesh {
    /// Vertex positions, before morphs and skinning.
    #[serde(with = "crate::bulk")]
    pub positions: Vec<Vec3>,
    /// Where a normal is absent or zero, the surface is shaded flat.
    #[serde(with = "crate::bulk")]
    pub normals: Vec<Vec3>,
    /// The first two sets of texture coordinates.
    #[serde(with = "crate::bulk::pair")]
    pub uvs: [Vec<Vec2>; 2],
    /// Linear RGBA, multiplied into the base colour.
    #[serde(with = "crate::bulk")]
    pub colors: Vec<Vec4>,
    /// The joints that move each vertex.
    #[serde(with = "crate::bulk")]
    pub influences: Vec<Influences>,
    /// Blendshapes.
    pub morphs: Vec<MorphTarget>,
    /// The triangles of all primitives in the file's order. A mask is a set of indices into this list.
    #[serde(with = "crate::bulk")]
    pub triangles: Vec<[u32; 3]>,
    /// The segments of all line primitives.
    pub lines: Vec<[u32; 2]>,
    /// The vertices of all point primitives.
    pub points: Vec<u32>,
    /// Which material draws which triangles, lines and points.
    pub primitives: Vec<Primitive>,
}

/// A run of triangles, lines or points that share a material.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Primitive {
    /// Which of the mesh's lists `range` counts in.
    pub topology: Topology,
    /// The primitive's elements, counted in whole triangles, lines or points.
    pub range: Range<usize>,
    /// An index into [`Scene::materials`](super::Scene::materials).
    pub material: usize,
}

/// The kind of element that a primitive is made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Topology {
    /// Triangles, from [`Mesh::triangles`].
    #[default]
    Triangles,
    /// Line segments, from [`Mesh::lines`].
    Lines,
    /// Points, from [`Mesh::points`].
    Points,
}

/// Up to four joints of a skin, and their weights on one vertex.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Pod, Zeroable)]
#[repr(C)]
pub struct Influences {
    /// Indices into [`Skin::joints`](super::Skin::joints), in range even where the weight is zero.
    pub joints: [u16; 4],
    /// The weight of each joint. They sum to one.
    pub weights: [f32; 4],
}

impl Influences {
    /// The four heaviest `(joint, weight)` pairs, rescaled to sum to one.
    /// With no positive weight, the vertex follows joint 0.
    pub fn strongest(candidates: impl IntoIterator<Item = (u16, f32)>) -> Self {
        let mut kept = Self::default();
        for (joint, weight) in candidates {
            if let Some(slot) = kept.weights.iter().position(|&other| weight > other) {
                kept.joints[slot..].rotate_right(1);
                kept.weights[slot..].rotate_right(1);
                kept.joints[slot] = joint;
                kept.weights[slot] = weight;
            }
        }
        let total: f32 = kept.weights.iter().sum();
        kept.weights = if total > 0.0 { kept.weights.map(|weight| weight / total) } else { [1.0, 0.0, 0.0, 0.0] };
        kept
    }
}

/// A blendshape. Only the vertices that it moves are listed, since avatars carry hundreds of small ones.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct MorphTarget {
    /// Targets of one name on several meshes are driven together.
    pub name: String,
    /// The vertices that it moves, each at most once.
    #[serde(with = "crate::bulk")]
    pub deltas: Vec<MorphDelta>,
}

/// What a morph target adds to one vertex at weight one.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, Pod, Zeroable)]
#[repr(C)]
pub struct MorphDelta {
    /// The vertex that moves.
    pub vertex: u32,
    /// Added to its position.
    pub position: Vec3,
    /// Added to its normal.
    pub normal: Vec3,
}

impl Mesh {
    /// Flat-shaded triangles of one material.
    pub fn from_triangles(triangles: impl IntoIterator<Item = [Vec3; 3]>, material: usize) -> Self {
        let positions: Vec<_> = triangles.into_iter().flatten().collect();
        let triangles: Vec<_> =
            (0..positions.len() as u32).step_by(3).map(|first| [first, first + 1, first + 2]).collect();
        let primitives = vec![Primitive { topology: Topology::Triangles, range: 0..triangles.len(), material }];
        Self { positions, triangles, primitives, ..Self::default() }
    }

    /// The primitives that are made of triangles.
    pub fn surfaces(&self) -> impl Iterator<Item = &Primitive> {
        self.primitives.iter().filter(|primitive| primitive.topology == Topology::Triangles)
    }
}

//! Edge collapses by meshoptimizer's method, in the permissive mode without which flat shading stops it.

use cullery_core::scene::Mesh;
use glam::Vec3;
use optimesh::simplifier::{
    Attributes, SIMPLIFY_PERMISSIVE, SIMPLIFY_PRUNE, SIMPLIFY_VERTEX_LOCK, SIMPLIFY_VERTEX_PROTECT, SimplifyTarget,
    VertexData, simplify_sloppy, simplify_with_attributes,
};

/// What a change of normal, of colour or of the way that a vertex moves costs, beside a move by the mesh's size.
const NORMAL_WEIGHT: f32 = 0.1;
const COLOR_WEIGHT: f32 = 0.3;
const MOTION_WEIGHT: f32 = 0.7;

/// From the one that keeps the look best to the one that always reaches its count.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Method {
    KeepSeams,
    CrossSeams,
    /// Also drops small separate parts.
    Prune,
    /// Merges the vertices in each cell of a grid. It heeds neither an error nor locks.
    Cluster,
}

pub struct Collapser {
    is_seam: Vec<bool>,
    /// As many for each vertex as there are `weights`.
    attributes: Vec<f32>,
    weights: Vec<f32>,
}

impl Collapser {
    /// How far each vertex moves in each of `poses` is an attribute, so that a joint keeps the edges that it bends by.
    pub fn new(mesh: &Mesh, size: f32, is_seam: Vec<bool>, poses: &[Vec<Vec3>]) -> Self {
        let mut columns = Vec::<(Vec<Vec3>, f32)>::new();
        columns.push((mesh.normals.clone(), NORMAL_WEIGHT));
        columns.push((mesh.colors.iter().map(|color| color.truncate()).collect(), COLOR_WEIGHT));
        for pose in poses {
            let moves = pose.iter().zip(&mesh.positions).map(|(posed, rest)| (posed - rest) / size);
            columns.push((moves.collect(), MOTION_WEIGHT / (poses.len() as f32).sqrt()));
        }
        columns.retain(|(values, _)| !values.is_empty());
        let row = |vertex: usize| columns.iter().flat_map(move |(values, _)| values[vertex].to_array());
        Self {
            is_seam,
            attributes: (0..mesh.positions.len()).flat_map(row).collect(),
            weights: columns.iter().flat_map(|&(_, weight)| [weight; 3]).collect(),
        }
    }

    /// Stops at `count` triangles, or where the estimated error passes `tolerance`, as a fraction of the mesh's size.
    pub fn collapse(
        &self,
        positions: &[Vec3],
        triangles: &[[u32; 3]],
        is_locked: impl Fn(usize) -> bool,
        method: Method,
        count: usize,
        tolerance: f32,
    ) -> Vec<[u32; 3]> {
        let vertices = VertexData { positions: bytemuck::cast_slice(positions), count: positions.len(), stride: 12 };
        let mut kept = vec![[0; 3]; triangles.len()];
        let corners = if method == Method::Cluster {
            simplify_sloppy(kept.as_flattened_mut(), triangles.as_flattened(), &vertices, None, 3 * count, 1.0).0
        } else {
            let flag = |vertex: usize| match (is_locked(vertex), method == Method::KeepSeams && self.is_seam[vertex]) {
                (true, _) => SIMPLIFY_VERTEX_LOCK,
                (false, true) => SIMPLIFY_VERTEX_PROTECT,
                (false, false) => 0,
            };
            let flags: Vec<_> = (0..positions.len()).map(flag).collect();
            let width = self.weights.len();
            let attributes =
                Attributes { data: &self.attributes, stride: 4 * width, weights: &self.weights, count: width };
            let options = SIMPLIFY_PERMISSIVE | if method == Method::Prune { SIMPLIFY_PRUNE } else { 0 };
            let target =
                SimplifyTarget { target_index_count: 3 * count, target_error: tolerance.min(f32::MAX), options };
            let all = triangles.as_flattened();
            simplify_with_attributes(kept.as_flattened_mut(), all, &vertices, &attributes, Some(&flags), &target).0
        };
        kept.truncate(corners / 3);
        kept
    }
}

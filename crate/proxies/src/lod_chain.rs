//! The LODs of one mesh, each coarser than the one before.

use std::sync::Arc;

use cullery_core::geometry::Aabb;
use cullery_core::scene::Mesh;

use crate::{geometric_error, simplify};

/// A LOD whose geometric error is this fraction of its model's size is plainly wrong.
pub const MAX_GEOMETRIC_ERROR: f32 = 0.2;

/// Builds LOD `level` of `source`, which follows `finer`. A coarser LOD is seen smaller, so its error may be up to
/// `level` times the limit, short of [`MAX_GEOMETRIC_ERROR`]. If it ends up with more triangles than `finer`, `finer`
/// is reused.
pub fn build_lod(source: &Mesh, finer: &Arc<Mesh>, level: usize, fraction: f32, error_limit: Option<f32>) -> Arc<Mesh> {
    let size = Aabb::around(source.positions.iter().copied()).size().max_element();
    let mut looser =
        (2..=level).rev().filter_map(|times| Some(simplify(source, fraction, Some(error_limit? * times as f32))));
    let lod = looser.find(|lod| geometric_error(source, lod) <= size * MAX_GEOMETRIC_ERROR);
    let lod = lod.unwrap_or_else(|| simplify(source, fraction, error_limit));
    if lod.triangles.len() <= finer.triangles.len() { Arc::new(lod) } else { finer.clone() }
}

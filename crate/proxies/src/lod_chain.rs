//! The LODs of one mesh, each with fewer triangles and no less error than the one before.

use std::sync::Arc;

use crate::simplify::{Lod, LodTarget, Simplifier};

/// A LOD whose geometric error is over this fraction of its mesh's size is plainly wrong.
pub const MAX_GEOMETRIC_ERROR: f32 = 0.15;
/// A LOD that misses its target is worth its memory only if it keeps no more than this fraction of the one before.
const MAX_KEPT: f32 = 0.9;
/// Errors that differ by less than this fraction of the mesh's size count as equal.
const NEGLIGIBLE_ERROR: f32 = 1e-5;
/// The error is measured at points, and may be a little larger between them.
const SAFETY_MARGIN: f32 = 0.97;

impl LodTarget {
    /// The target of LOD `level` of a mesh whose longest side is `size`. A coarser LOD is seen smaller, so its error may
    /// be `level` times `error_limit`, short of [`MAX_GEOMETRIC_ERROR`].
    pub fn of_level(level: usize, fraction: f32, error_limit: Option<f32>, size: f32) -> Self {
        let Some(limit) = error_limit else {
            return Self { fraction, max_error: f32::INFINITY, max_card_error: f32::INFINITY };
        };
        let cap = limit.max(MAX_GEOMETRIC_ERROR * SAFETY_MARGIN);
        Self { fraction, max_error: (limit * level as f32).min(cap) * size, max_card_error: cap * size }
    }

    /// The same, with no more error than this, in the mesh's units.
    pub fn within(self, error: f32) -> Self {
        Self { max_error: self.max_error.min(error), max_card_error: self.max_card_error.min(error), ..self }
    }
}

/// What to draw for each target: none for the original, and the same LOD again where a new one would gain nothing.
pub fn build_lods(simplifier: &Simplifier, targets: &[LodTarget]) -> Vec<Option<Arc<Lod>>> {
    let whole = simplifier.triangle_count();
    let negligible = simplifier.size() * NEGLIGIBLE_ERROR;
    let mut chain = Vec::<Option<Arc<Lod>>>::new();
    for &target in targets {
        let finer = chain.last().cloned().flatten();
        let before = finer.as_ref().map_or(whole, |lod| lod.mesh.triangles.len()) as f32;
        let is_gain = |lod: &Lod| {
            let count = lod.mesh.triangles.len() as f32;
            count < before && count <= (before * MAX_KEPT).max((whole as f32 * target.fraction).ceil())
        };
        let Some(mut lod) = simplifier.reduce(target).filter(is_gain) else {
            chain.push(finer);
            continue;
        };
        // A finer LOD with more error is worse in both ways, and gives way to this one.
        let worse = chain.iter().position(|finer| finer.as_ref().is_some_and(|it| it.error > lod.error + negligible));
        let replaced = chain.split_off(worse.unwrap_or(chain.len())).len();
        lod.error = chain.iter().flatten().map(|finer| finer.error).fold(lod.error, f32::max);
        chain.extend(std::iter::repeat_n(Some(Arc::new(lod)), replaced + 1));
    }
    chain
}

//! The levels of one mesh, each after the one before.

use std::sync::Arc;

use cullery_core::geometry::Aabb;
use cullery_core::scene::Mesh;

use crate::{deviation, reduced};

/// A level that is off by this share of its model's size is plainly wrong.
pub const GROSS_ERROR: f32 = 0.2;

/// LOD `level` of `whole`, which follows `finer`. A coarser level is seen smaller, so it may stray by up to `level` times
/// the error limit, short of a gross error. That can leave it with more triangles than `finer` has, which then serves again.
pub fn level_of(whole: &Mesh, finer: &Arc<Mesh>, level: usize, share: f32, error_limit: Option<f32>) -> Arc<Mesh> {
    let size = Aabb::around(whole.positions.iter().copied()).size().max_element();
    let mut looser =
        (2..=level).rev().filter_map(|times| Some(reduced(whole, share, Some(error_limit? * times as f32))));
    let made = looser.find(|made| deviation(whole, made) <= size * GROSS_ERROR);
    let made = made.unwrap_or_else(|| reduced(whole, share, error_limit));
    if made.triangles.len() <= finer.triangles.len() { Arc::new(made) } else { finer.clone() }
}

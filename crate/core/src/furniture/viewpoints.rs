//! The eyes that a check looks from, in a k-d tree, so that whole clusters of them can be ruled out for a piece.

use glam::Vec3;

use crate::geometry::Aabb;

const LEAF_SIZE: usize = 8;

pub(super) struct Viewpoints {
    /// Each node's eyes are a range of these, and its children have the two halves.
    eyes: Vec<Vec3>,
    /// The children of node `n` are `2n + 1` and `2n + 2`.
    bounds: Vec<Aabb>,
}

impl Viewpoints {
    pub fn new(eyes: &[Vec3]) -> Self {
        let mut eyes = eyes.to_vec();
        let mut bounds = vec![Aabb::EMPTY; 2 * eyes.len().div_ceil(LEAF_SIZE).next_power_of_two()];
        split(&mut eyes, 0, &mut bounds);
        Self { eyes, bounds }
    }

    /// The eyes of every cluster that `may_matter`, given the box around it.
    pub fn select(&self, may_matter: impl Fn(Aabb) -> bool) -> impl Iterator<Item = Vec3> {
        let mut pending = vec![(0, &self.eyes[..])];
        let next_leaf = move || {
            while let Some((node, eyes)) = pending.pop() {
                if eyes.is_empty() || !may_matter(self.bounds[node]) {
                    continue;
                }
                if eyes.len() <= LEAF_SIZE {
                    return Some(eyes);
                }
                let (low, high) = eyes.split_at(eyes.len() / 2);
                pending.extend([(2 * node + 2, high), (2 * node + 1, low)]);
            }
            None
        };
        std::iter::from_fn(next_leaf).flatten().copied()
    }
}

fn split(eyes: &mut [Vec3], node: usize, bounds: &mut [Aabb]) {
    bounds[node] = Aabb::around(eyes.iter().copied());
    if eyes.len() <= LEAF_SIZE {
        return;
    }
    let axis = bounds[node].size().max_position();
    let middle = eyes.len() / 2;
    eyes.select_nth_unstable_by(middle, |a, b| a[axis].total_cmp(&b[axis]));
    let (low, high) = eyes.split_at_mut(middle);
    split(low, 2 * node + 1, bounds);
    split(high, 2 * node + 2, bounds);
}

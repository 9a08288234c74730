//! Splitting slow work between cores. This crate starts no threads: a caller runs the shards wherever it likes, and
//! merges what they give. The result is the same for any number of shards.

/// One of `count` equal parts of some work.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shard {
    /// Which part it is, from 0.
    pub index: usize,
    /// How many parts there are.
    pub count: usize,
}

impl Shard {
    /// All of the work.
    pub const WHOLE: Self = Self { index: 0, count: 1 };

    /// Each of `count` shards.
    pub fn all(count: usize) -> impl Iterator<Item = Self> {
        (0..count).map(move |index| Self { index, count })
    }

    /// Whether the item with this index is its to do. Neighbours cost about the same, so shards take turns.
    pub fn takes(self, item: usize) -> bool {
        item % self.count == self.index
    }
}

/// What one shard of some work gives.
pub trait Partial {
    /// Adds what another shard of the same work gave.
    fn merge(&mut self, other: Self);
}

impl Partial for u32 {
    fn merge(&mut self, other: Self) {
        *self += other;
    }
}

/// Lists of the same length are merged item by item.
impl<T: Partial> Partial for Vec<T> {
    fn merge(&mut self, other: Self) {
        for (own, other) in self.iter_mut().zip(other) {
            own.merge(other);
        }
    }
}

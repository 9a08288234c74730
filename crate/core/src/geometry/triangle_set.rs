use std::ops::Range;

use fixedbitset::FixedBitSet;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// No stored set may name a triangle past this, so a short file cannot claim gigabytes.
const MAX_TRIANGLES: usize = 1 << 24;

/// A set of triangle indices. It grows as needed.
///
/// It is stored as the lengths of alternating runs, out and then in: `{2, 3, 4, 7}` is `[2, 3, 2, 1]`.
#[derive(Clone, Debug, Default)]
pub struct TriangleSet(FixedBitSet);

impl TriangleSet {
    /// Whether `triangle` is in the set.
    pub fn contains(&self, triangle: usize) -> bool {
        self.0.contains(triangle)
    }

    /// Adds `triangle`.
    pub fn insert(&mut self, triangle: usize) {
        self.0.grow_and_insert(triangle);
    }

    /// Adds a run of consecutive triangles.
    pub(crate) fn insert_run(&mut self, run: Range<usize>) {
        self.0.grow(run.end);
        self.0.insert_range(run);
    }

    /// How many triangles are in the set.
    pub fn len(&self) -> usize {
        self.0.count_ones(..)
    }

    /// Whether the set has no triangles.
    pub fn is_empty(&self) -> bool {
        self.0.is_clear()
    }

    /// The triangles in rising order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.0.ones()
    }

    /// Adds every triangle of `other`.
    pub fn add(&mut self, other: &Self) {
        self.0.union_with(&other.0);
    }

    /// Takes out every triangle of `other`.
    pub fn remove(&mut self, other: &Self) {
        self.0.difference_with(&other.0);
    }

    /// Keeps only the triangles that `other` has too.
    pub fn retain(&mut self, other: &Self) {
        self.0.intersect_with(&other.0);
    }

    /// Flips every triangle of `other`. Doing it twice changes nothing.
    pub fn toggle(&mut self, other: &Self) {
        self.0.symmetric_difference_with(&other.0);
    }

    /// The maximal runs of consecutive triangles, in rising order.
    fn runs(&self) -> impl Iterator<Item = Range<usize>> {
        let mut triangles = self.iter().peekable();
        std::iter::from_fn(move || {
            let start = triangles.next()?;
            let mut end = start + 1;
            while triangles.next_if_eq(&end).is_some() {
                end += 1;
            }
            Some(start..end)
        })
    }

    /// The set as bits: triangle `t` is bit `t % 32` of word `t / 32`. Later triangles are out.
    pub fn words(&self) -> impl Iterator<Item = u32> {
        let halves = |&block: &usize| (0..usize::BITS / 32).map(move |half| (block >> (half * 32)) as u32);
        self.0.as_slice().iter().flat_map(halves)
    }
}

impl PartialEq for TriangleSet {
    fn eq(&self, other: &Self) -> bool {
        self.0.symmetric_difference_count(&other.0) == 0
    }
}

impl FromIterator<usize> for TriangleSet {
    fn from_iter<I: IntoIterator<Item = usize>>(triangles: I) -> Self {
        let triangles: Vec<_> = triangles.into_iter().collect();
        let mut bits = FixedBitSet::with_capacity(triangles.iter().max().map_or(0, |last| last + 1));
        bits.extend(triangles);
        Self(bits)
    }
}

impl Serialize for TriangleSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut end = 0;
        let lengths = self.runs().flat_map(|run| [run.start - std::mem::replace(&mut end, run.end), run.len()]);
        lengths.map(|length| length as u32).collect::<Vec<_>>().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for TriangleSet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let lengths = Vec::<u32>::deserialize(deserializer)?;
        let total: u64 = lengths.iter().map(|&length| u64::from(length)).sum();
        let (runs, []) = lengths.as_chunks::<2>() else {
            return Err(de::Error::custom("a mask's runs must come in pairs"));
        };
        if total > MAX_TRIANGLES as u64 {
            return Err(de::Error::custom(format_args!("a mask reaches past triangle {MAX_TRIANGLES}")));
        }
        let mut bits = FixedBitSet::with_capacity(total as usize);
        let mut end = 0;
        for &[gap, length] in runs {
            let start = end + gap as usize;
            end = start + length as usize;
            bits.insert_range(start..end);
        }
        Ok(Self(bits))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn is_stored_as_alternating_runs() {
        let set: TriangleSet = [7, 2, 3, 4].into_iter().collect();
        assert_eq!(serde_json::to_string(&set).unwrap(), "[2,3,2,1]");
        assert_eq!(serde_json::from_str::<TriangleSet>("[2,3,2,1]").unwrap(), set);
        assert_eq!(set.words().next(), Some(0b1001_1100));
    }

    #[test]
    fn refuses_odd_or_enormous_runs() {
        for text in ["[1]", "[4000000000,4000000000]"] {
            assert!(serde_json::from_str::<TriangleSet>(text).is_err(), "{text}");
        }
    }

    #[test]
    fn equality_ignores_how_far_a_set_once_reached() {
        let far: TriangleSet = [1000].into_iter().collect();
        let mut set = far.clone();
        set.toggle(&far);
        assert_eq!(set, TriangleSet::default());
        assert_ne!(set, far);
    }
}

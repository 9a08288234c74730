/// Disjoint sets of indices. The root of each set is its lowest index.
pub struct UnionFind(Vec<u32>);

impl UnionFind {
    /// `count` sets of one element each.
    pub fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    /// Starts each element in the set of its parent, whose index must be no higher than its own.
    pub fn from_parents(parents: Vec<u32>) -> Self {
        Self(parents)
    }

    /// The root of the set that holds `element`.
    #[inline]
    pub fn find(&mut self, mut element: u32) -> u32 {
        while self.0[element as usize] != element {
            self.0[element as usize] = self.0[self.0[element as usize] as usize];
            element = self.0[element as usize];
        }
        element
    }

    /// Merges the sets that hold `a` and `b`.
    #[inline]
    pub fn union(&mut self, a: u32, b: u32) {
        let [a, b] = [a, b].map(|element| self.find(element));
        self.0[a.max(b) as usize] = a.min(b);
    }

    /// Merges the corners of each triangle, and returns the root of every element.
    pub fn label_components(mut self, triangles: &[[u32; 3]]) -> Vec<u32> {
        for &[a, b, c] in triangles {
            self.union(a, b);
            self.union(a, c);
        }
        (0..self.0.len() as u32).map(|element| self.find(element)).collect()
    }
}

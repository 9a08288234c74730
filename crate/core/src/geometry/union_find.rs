/// Disjoint sets of numbers, each named by its lowest.
pub struct UnionFind(Vec<u32>);

impl UnionFind {
    pub fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    /// Each number starts in the set of the one given for it, which must be no higher.
    pub fn from_parents(parents: Vec<u32>) -> Self {
        Self(parents)
    }

    #[inline]
    pub fn find(&mut self, mut number: u32) -> u32 {
        while self.0[number as usize] != number {
            self.0[number as usize] = self.0[self.0[number as usize] as usize];
            number = self.0[number as usize];
        }
        number
    }

    #[inline]
    pub fn join(&mut self, one: u32, other: u32) {
        let [one, other] = [one, other].map(|number| self.find(number));
        self.0[one.max(other) as usize] = one.min(other);
    }

    /// For each number, the name of its set, once the corners of each triangle are joined.
    pub fn joined_by(mut self, triangles: &[[u32; 3]]) -> Vec<u32> {
        for &[a, b, c] in triangles {
            self.join(a, b);
            self.join(a, c);
        }
        (0..self.0.len() as u32).map(|number| self.find(number)).collect()
    }
}

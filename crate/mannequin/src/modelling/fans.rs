//! The connectivity of a manifold mesh under edge splits, collapses and flips.

use super::edges;

/// For each vertex, the far edge of every triangle about it, counter-clockwise. Each triangle is thus held three times.
pub struct Fans(Vec<Vec<[u32; 2]>>);

impl Fans {
    pub fn new(vertex_count: usize, triangles: &[[u32; 3]]) -> Self {
        let mut fans = Self((0..vertex_count).map(|_| Vec::with_capacity(8)).collect());
        triangles.iter().for_each(|&triangle| fans.insert(triangle));
        fans
    }

    /// Empty for a vertex that is no longer used.
    pub fn around(&self, vertex: u32) -> &[[u32; 2]] {
        &self.0[vertex as usize]
    }

    /// The third corner of the triangle to the left of an edge.
    pub fn apex(&self, from: u32, to: u32) -> Option<u32> {
        self.around(from).iter().find(|rim| rim[0] == to).map(|rim| rim[1])
    }

    /// The vertices before and after one that lies on the border.
    pub fn border_neighbours(&self, vertex: u32) -> Option<[u32; 2]> {
        let fan = self.around(vertex);
        let after = fan.iter().find(|rim| fan.iter().all(|other| other[1] != rim[0]))?[0];
        let before = fan.iter().find(|rim| fan.iter().all(|other| other[0] != rim[1]))?[1];
        Some([before, after])
    }

    pub fn triangles(&self) -> impl Iterator<Item = [u32; 3]> {
        let all = (0..).zip(&self.0).flat_map(|(a, fan)| fan.iter().map(move |&[b, c]| [a, b, c]));
        all.filter(|&[a, b, c]| a < b && a < c)
    }

    /// Puts a new vertex, numbered after all others, in the middle of an edge.
    pub fn split(&mut self, from: u32, to: u32) {
        let middle = self.0.len() as u32;
        self.0.push(Vec::new());
        for [from, to] in [[from, to], [to, from]] {
            if let Some(apex) = self.apex(from, to) {
                self.remove([from, to, apex]);
                self.insert([from, middle, apex]);
                self.insert([middle, to, apex]);
            }
        }
    }

    /// The link condition (Dey et al. 1999): the ends of the edge share no neighbour but its apexes.
    pub fn can_collapse(&self, from: u32, to: u32) -> bool {
        let apexes = [self.apex(from, to), self.apex(to, from)];
        let is_shared = |vertex: &u32| self.around(to).as_flattened().contains(vertex);
        let mut others = self.around(from).as_flattened().iter().filter(|&&vertex| !apexes.contains(&Some(vertex)));
        apexes[0] != apexes[1] && !others.any(is_shared)
    }

    /// Merges `from` into `to`.
    pub fn collapse(&mut self, from: u32, to: u32) {
        let fan = std::mem::take(&mut self.0[from as usize]);
        fan.iter().for_each(|&[left, right]| self.remove([from, left, right]));
        fan.iter().filter(|rim| !rim.contains(&to)).for_each(|&[left, right]| self.insert([to, left, right]));
    }

    /// Replaces the diagonal `a`–`c` of a counter-clockwise quadrilateral with the other one.
    pub fn flip(&mut self, [a, b, c, d]: [u32; 4]) {
        self.remove([a, b, c]);
        self.remove([a, c, d]);
        self.insert([a, b, d]);
        self.insert([b, c, d]);
    }

    fn insert(&mut self, [a, b, c]: [u32; 3]) {
        for (vertex, rim) in [(a, [b, c]), (b, [c, a]), (c, [a, b])] {
            self.0[vertex as usize].push(rim);
        }
    }

    fn remove(&mut self, triangle: [u32; 3]) {
        for [vertex, next] in edges(triangle) {
            let fan = &mut self.0[vertex as usize];
            if let Some(index) = fan.iter().position(|rim| rim[0] == next) {
                fan.swap_remove(index);
            }
        }
    }
}

use glam::Vec3;

use super::TriangleSet;

/// Which triangles touch. Vertices at the same position are welded, so UV seams do not separate triangles.
#[derive(Clone, Debug)]
pub struct Adjacency {
    /// The welded point at each corner.
    corners: Vec<[u32; 3]>,
    /// The triangles at point `p` are `fans[starts[p]..starts[p + 1]]`.
    starts: Vec<u32>,
    fans: Vec<u32>,
}

impl Adjacency {
    /// Every index in `triangles` must be in range for `positions`.
    pub(crate) fn new(positions: &[Vec3], triangles: &[[u32; 3]]) -> Self {
        // Adding zero turns −0 into 0, which a mirrored half has along its seam.
        let keyed =
            positions.iter().zip(0..).map(|(&point, vertex)| ((point + 0.0).to_array().map(f32::to_bits), vertex));
        let mut sorted: Vec<(_, u32)> = keyed.collect();
        sorted.sort_unstable();
        let mut welded = vec![0; positions.len()];
        for same in sorted.chunk_by(|a, b| a.0 == b.0) {
            for &(_, vertex) in same {
                welded[vertex as usize] = same[0].1;
            }
        }
        let corners: Vec<_> = triangles.iter().map(|corners| corners.map(|vertex| welded[vertex as usize])).collect();

        let mut starts = vec![0; positions.len() + 1];
        for &point in corners.as_flattened() {
            starts[point as usize] += 1;
        }
        for point in 1..starts.len() {
            starts[point] += starts[point - 1];
        }
        let mut fans = vec![0; corners.len() * 3];
        for (corner, &point) in corners.as_flattened().iter().enumerate() {
            starts[point as usize] -= 1;
            fans[starts[point as usize] as usize] = corner as u32 / 3;
        }
        Self { corners, starts, fans }
    }

    /// The triangles that share a corner with `triangle`, itself too, each once for every corner shared.
    pub(crate) fn neighbours(&self, triangle: usize) -> impl Iterator<Item = usize> {
        let fan =
            |point: u32| &self.fans[self.starts[point as usize] as usize..self.starts[point as usize + 1] as usize];
        self.corners[triangle].into_iter().flat_map(fan).map(|&other| other as usize)
    }

    /// For each edge of `triangle`, from its first corner on, a triangle on its other side. None on a border.
    pub(crate) fn edge_neighbours(&self, triangle: usize) -> [Option<usize>; 3] {
        let corners = self.corners[triangle];
        [0, 1, 2].map(|edge| {
            let ends = [corners[edge], corners[(edge + 1) % 3]];
            let shares_edge = |&other: &usize| ends.iter().all(|end| self.corners[other].contains(end));
            self.neighbours(triangle).filter(|&other| other != triangle).find(shares_edge)
        })
    }

    /// `set` and the ring of triangles around it.
    pub fn dilate(&self, set: &TriangleSet) -> TriangleSet {
        set.iter().flat_map(|triangle| self.neighbours(triangle)).collect()
    }

    /// `set` without the triangles that touch one outside it. The mesh's own border does not erode it.
    pub fn erode(&self, set: &TriangleSet) -> TriangleSet {
        set.iter().filter(|&triangle| self.neighbours(triangle).all(|other| set.contains(other))).collect()
    }

    /// All that can be reached from `seed` across the edges of triangles that are `inside`, `seed` first.
    pub fn flood_fill(&self, seed: usize, inside: impl Fn(usize) -> bool) -> Vec<usize> {
        self.flood_from(seed, &mut TriangleSet::default(), |from, to| {
            inside(to) && self.corners[from].iter().filter(|point| self.corners[to].contains(point)).count() >= 2
        })
    }

    /// The parts of `set` that do not touch one another.
    pub(crate) fn islands(&self, set: &TriangleSet) -> Vec<Vec<usize>> {
        let mut reached = TriangleSet::default();
        let island =
            |seed| (!reached.contains(seed)).then(|| self.flood_from(seed, &mut reached, |_, to| set.contains(to)));
        set.iter().filter_map(island).collect()
    }

    fn flood_from(
        &self,
        seed: usize,
        reached: &mut TriangleSet,
        can_cross: impl Fn(usize, usize) -> bool,
    ) -> Vec<usize> {
        let mut found = vec![seed];
        let mut next = 0;
        reached.insert(seed);
        while let Some(&from) = found.get(next) {
            for to in self.neighbours(from) {
                if !reached.contains(to) && can_cross(from, to) {
                    reached.insert(to);
                    found.push(to);
                }
            }
            next += 1;
        }
        found
    }
}

use glam::Vec3;

use super::TriangleSet;

/// Which triangles touch. Corners count as one wherever they coincide, so UV seams part nothing.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Adjacency {
    /// The welded point at each corner.
    corners: Vec<[u32; 3]>,
    /// The triangles at point `p` are `fans[starts[p]..starts[p + 1]]`.
    starts: Vec<u32>,
    fans: Vec<u32>,
}

impl Adjacency {
    /// Every corner must be a place in `positions`.
    pub fn new(positions: &[Vec3], triangles: &[[u32; 3]]) -> Self {
        // Adding zero turns −0 into 0, which a mirrored half has along its seam.
        let keyed =
            positions.iter().zip(0..).map(|(&point, vertex)| ((point + 0.0).to_array().map(f32::to_bits), vertex));
        let mut sorted: Vec<(_, u32)> = keyed.collect();
        sorted.sort_unstable();
        let mut welded = vec![0; positions.len()];
        for same in sorted.chunk_by(|a, b| a.0 == b.0) {
            same.iter().for_each(|&(_, vertex)| welded[vertex as usize] = same[0].1);
        }
        let corners: Vec<_> = triangles.iter().map(|corners| corners.map(|vertex| welded[vertex as usize])).collect();

        let mut starts = vec![0; positions.len() + 1];
        corners.as_flattened().iter().for_each(|&point| starts[point as usize] += 1);
        (1..starts.len()).for_each(|point| starts[point] += starts[point - 1]);
        let mut fans = vec![0; corners.len() * 3];
        for (place, &point) in corners.as_flattened().iter().enumerate() {
            starts[point as usize] -= 1;
            fans[starts[point as usize] as usize] = place as u32 / 3;
        }
        Self { corners, starts, fans }
    }

    /// The triangles that share a corner with `triangle`, itself too, each once for every corner shared.
    pub fn around(&self, triangle: usize) -> impl Iterator<Item = usize> {
        let fan =
            |point: u32| &self.fans[self.starts[point as usize] as usize..self.starts[point as usize + 1] as usize];
        self.corners[triangle].into_iter().flat_map(fan).map(|&other| other as usize)
    }

    /// For each edge of `triangle`, from its first corner on, a triangle on its other side. None on a border.
    pub fn across(&self, triangle: usize) -> [Option<usize>; 3] {
        let corners = self.corners[triangle];
        [0, 1, 2].map(|edge| {
            let ends = [corners[edge], corners[(edge + 1) % 3]];
            let shares_edge = |&other: &usize| ends.iter().all(|end| self.corners[other].contains(end));
            self.around(triangle).filter(|&other| other != triangle).find(shares_edge)
        })
    }

    /// `set` and the ring of triangles around it.
    pub fn grown(&self, set: &TriangleSet) -> TriangleSet {
        set.iter().flat_map(|triangle| self.around(triangle)).collect()
    }

    /// `set` less its triangles that touch one outside it. The mesh's own border takes nothing away.
    pub fn shrunk(&self, set: &TriangleSet) -> TriangleSet {
        set.iter().filter(|&triangle| self.around(triangle).all(|other| set.contains(other))).collect()
    }

    /// All that can be reached from `seed` across the edges of triangles that are `inside`, `seed` first.
    pub fn flood(&self, seed: usize, inside: impl Fn(usize) -> bool) -> Vec<usize> {
        self.spread(seed, &mut TriangleSet::default(), |from, to| {
            inside(to) && self.corners[from].iter().filter(|point| self.corners[to].contains(point)).count() >= 2
        })
    }

    /// The parts of `set` that do not touch one another.
    pub fn islands(&self, set: &TriangleSet) -> Vec<Vec<usize>> {
        let mut reached = TriangleSet::default();
        let island =
            |seed| (!reached.contains(seed)).then(|| self.spread(seed, &mut reached, |_, to| set.contains(to)));
        set.iter().filter_map(island).collect()
    }

    fn spread(&self, seed: usize, reached: &mut TriangleSet, passes: impl Fn(usize, usize) -> bool) -> Vec<usize> {
        let mut found = vec![seed];
        let mut next = 0;
        reached.insert(seed);
        while let Some(&from) = found.get(next) {
            for to in self.around(from) {
                if !reached.contains(to) && passes(from, to) {
                    reached.insert(to);
                    found.push(to);
                }
            }
            next += 1;
        }
        found
    }
}

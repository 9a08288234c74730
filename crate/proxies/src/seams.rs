//! Where a mesh's materials and texture coordinates jump.

use std::collections::BTreeMap;

use cullery_core::geometry::UnionFind;
use cullery_core::scene::Mesh;

/// A vertex, and the vertex that it takes its texture coordinates and its primitive from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Corner {
    pub vertex: u32,
    pub uv_vertex: u32,
}

impl Corner {
    pub fn new(vertex: u32) -> Self {
        Self { vertex, uv_vertex: vertex }
    }
}

pub struct Seams {
    /// For each vertex, the first vertex at its position.
    pub position_remap: Vec<u32>,
    /// For each vertex, the index of its primitive.
    pub primitive_of: Vec<usize>,
    /// All the vertices at each position that is on a seam, by the first of them.
    wedges: BTreeMap<u32, Vec<u32>>,
    /// For each vertex, a label that it shares with those that it reaches without crossing a seam.
    islands: Vec<u32>,
}

impl Seams {
    /// No vertex of `mesh` may be shared by two primitives.
    pub fn new(mesh: &Mesh) -> Self {
        let position_remap = crate::merge::position_remap(&mesh.positions);
        let mut primitive_of = vec![0; position_remap.len()];
        for (primitive, surface) in mesh.primitives.iter().enumerate().skip(1) {
            for &vertex in mesh.triangles[surface.range.clone()].as_flattened() {
                primitive_of[vertex as usize] = primitive;
            }
        }
        let key =
            |vertex: u32| (primitive_of[vertex as usize], mesh.uvs.each_ref().map(|uvs| uvs.get(vertex as usize)));
        let mut wedges = BTreeMap::<u32, Vec<u32>>::new();
        let mut twins = position_remap.clone();
        for (&canonical, vertex) in position_remap.iter().zip(0..).filter(|&(&first, own)| key(first) != key(own)) {
            let known = wedges.entry(canonical).or_insert_with(|| vec![canonical]);
            twins[vertex as usize] = known.iter().copied().find(|&other| key(other) == key(vertex)).unwrap_or(vertex);
            if twins[vertex as usize] == vertex {
                known.push(vertex);
            }
        }
        let islands = UnionFind::from_parents(twins).label_components(&mesh.triangles);
        Self { position_remap, primitive_of, wedges, islands }
    }

    /// For each vertex, whether its position is on a seam.
    pub fn flags(&self) -> Vec<bool> {
        let mut is_seam = vec![false; self.position_remap.len()];
        for &canonical in self.wedges.keys() {
            is_seam[canonical as usize] = true;
        }
        self.position_remap.iter().map(|&canonical| is_seam[canonical as usize]).collect()
    }

    /// A triangle that has come to span a seam would show all of the texture that lies between its two sides. So the
    /// corner on the other side takes its texture coordinates from the island of the other two.
    pub fn fix_uvs(&self, corners @ [a, b, c]: [u32; 3]) -> [Corner; 3] {
        let island = |vertex: u32| self.islands[vertex as usize];
        let lead = if island(b) == island(c) { b } else { a };
        corners.map(|vertex| {
            if island(vertex) == island(lead) {
                return Corner::new(vertex);
            }
            let mut wedges = self.wedges.get(&self.position_remap[vertex as usize]).into_iter().flatten().copied();
            Corner { vertex, uv_vertex: wedges.find(|&wedge| island(wedge) == island(lead)).unwrap_or(lead) }
        })
    }
}

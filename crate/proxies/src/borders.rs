//! The open edges along which a mesh meets its neighbours. They must not move, or a gap opens between two LODs.

use cullery_core::geometry::{Aabb, AabbTree};
use cullery_core::scene::Mesh;
use glam::{Affine3A, Vec3};

use crate::merge::position_remap;

/// Points are the same within this fraction of a mesh's size.
const TOLERANCE: f32 = 1e-4;
/// The copies of one mesh that are searched for neighbours.
const MAX_COPIES: usize = 64;

/// The edges of a mesh that only one triangle has.
pub struct Border<'a> {
    positions: &'a [Vec3],
    /// By the first vertex at each position.
    edges: Vec<[u32; 2]>,
    bounds: Aabb,
}

impl<'a> Border<'a> {
    pub fn new(mesh: &'a Mesh) -> Self {
        let remap = position_remap(&mesh.positions);
        let mut all = Vec::with_capacity(3 * mesh.triangles.len());
        for corners in &mesh.triangles {
            let [a, b, c] = corners.map(|vertex| u64::from(remap[vertex as usize]));
            all.extend([(a, b), (b, c), (c, a)].map(|(from, to)| from.min(to) << 32 | from.max(to)));
        }
        all.sort_unstable();
        let lone = all.chunk_by(|a, b| a == b).filter(|run| run.len() == 1);
        let edges = lone.map(|run| [(run[0] >> 32) as u32, run[0] as u32]).collect();
        Self { positions: &mesh.positions, edges, bounds: crate::merge::surface_bounds(mesh) }
    }

    /// The vertices that give a tile's sides their shape. A tile is open on two opposite sides of its bounding box. Its
    /// neighbours may be in other files.
    pub fn tile_vertices(&self) -> Vec<u32> {
        let tolerance = self.tolerance();
        let mut sides = Vec::new();
        for axis in (0..3).filter(|&axis| self.bounds.size()[axis] > 2.0 * tolerance) {
            let [low, high] = [self.bounds.min[axis], self.bounds.max[axis]].map(|side| {
                let is_on_side = |vertex: u32| (self.positions[vertex as usize][axis] - side).abs() <= tolerance;
                self.edges.iter().copied().filter(|&[a, b]| is_on_side(a) && is_on_side(b)).collect::<Vec<_>>()
            });
            if !low.is_empty() && !high.is_empty() {
                sides.extend(low.into_iter().chain(high).flat_map(|[a, b]| [[a, b], [b, a]]));
            }
        }
        sides.sort_unstable();
        sides.dedup();
        let is_straight = |edges: &[[u32; 2]]| {
            let &[[vertex, before], [_, after]] = edges else { return false };
            let [point, before, after] = [vertex, before, after].map(|vertex| self.positions[vertex as usize]);
            // By the angle, since many small bends add up to a curve.
            (point - before).normalize_or_zero().distance((after - point).normalize_or_zero()) < TOLERANCE
        };
        sides.chunk_by(|a, b| a[0] == b[0]).filter(|edges| !is_straight(edges)).map(|edges| edges[0][0]).collect()
    }

    fn tolerance(&self) -> f32 {
        self.bounds.size().max_element() * TOLERANCE
    }

    fn vertices(&self) -> Vec<u32> {
        let mut vertices = self.edges.as_flattened().to_vec();
        vertices.sort_unstable();
        vertices.dedup();
        vertices
    }
}

/// For each mesh, given with the places where it stands, the vertices that its LODs must keep: those of a tile's sides,
/// and those where its border meets another's.
pub fn find_pinned_vertices(meshes: &[(&Mesh, Vec<Affine3A>)]) -> Vec<Vec<u32>> {
    let borders: Vec<_> = meshes.iter().map(|(mesh, _)| Border::new(mesh)).collect();
    let mut pinned: Vec<_> = borders.iter().map(Border::tile_vertices).collect();
    let mut points = Vec::new();
    for (mesh, (border, (_, placements))) in borders.iter().zip(meshes).enumerate() {
        let vertices = border.vertices();
        for (copy, placement) in placements.iter().take(MAX_COPIES).enumerate() {
            let tolerance = border.bounds.transformed(*placement).size().max_element() * TOLERANCE;
            points.extend(vertices.iter().map(|&vertex| {
                let point = placement.transform_point3(border.positions[vertex as usize]);
                ((mesh, copy), vertex, Aabb::around([point]).grown(tolerance))
            }));
        }
    }
    if points.first().map(|point| point.0) != points.last().map(|point| point.0) {
        let tree = AabbTree::new(points.iter().map(|point| point.2));
        for &(owner, vertex, around) in &points {
            let mut is_shared = false;
            tree.visit_overlapping(around, |other| is_shared |= points[other].0 != owner);
            if is_shared {
                pinned[owner.0].push(vertex);
            }
        }
    }
    pinned
}

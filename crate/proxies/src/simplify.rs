//! Mesh simplification.
//!
//! Edges are collapsed by meshoptimizer's method, in the permissive mode without which flat shading stops it. The seams
//! of textures are kept for as long as the count allows.

use std::borrow::Cow;
use std::collections::BTreeMap;

use cullery_core::geometry::{Aabb, Bvh, UnionFind};
use cullery_core::scene::Mesh;
use glam::{Vec2, Vec3};
use optimesh::indexgenerator::generate_position_remap;
use optimesh::simplifier::{
    Attributes, SIMPLIFY_PERMISSIVE, SIMPLIFY_PRUNE, SIMPLIFY_VERTEX_LOCK, SIMPLIFY_VERTEX_PROTECT, SimplifyTarget,
    VertexData, simplify_sloppy, simplify_with_attributes,
};

use crate::cards::LeafCards;
use crate::merge::{compact, gather, gather_vertices, with_surfaces};

const MIN_TRIANGLES: usize = 8;
/// A result with so many times the triangles that were asked for has stalled.
const STALL_FACTOR: f32 = 1.1;
/// A triangle counts as lost once the result is this many times the error limit away from it.
const ERROR_TOLERANCE: f32 = 2.0;
const MAX_RETRIES: usize = 3;
/// What a change of normal or of colour costs, beside a move by the mesh's size.
const NORMAL_WEIGHT: f32 = 0.1;
const COLOR_WEIGHT: f32 = 0.3;

/// Keeps about `fraction` of the triangles, but at least eight, and more if the surface would otherwise move by about
/// `error_limit` of the mesh's size. Lines and points are left out. Skin and morphs are kept.
pub fn simplify(mesh: &Mesh, fraction: f32, error_limit: Option<f32>) -> Mesh {
    let mut mesh = if mesh.primitives.len() == 1 { Cow::Borrowed(mesh) } else { Cow::Owned(compact(mesh, |_| true)) };
    if mesh.triangles.is_empty() {
        return Mesh::default();
    }
    let mut position_remap = vec![0; mesh.positions.len()];
    generate_position_remap(
        &mut position_remap,
        bytemuck::cast_slice(&mesh.positions),
        mesh.positions.len(),
        size_of::<Vec3>(),
    );
    let mut primitive_of = vec![0; position_remap.len()];
    for (primitive, surface) in mesh.primitives.iter().enumerate().skip(1) {
        for &vertex in mesh.triangles[surface.range.clone()].as_flattened() {
            primitive_of[vertex as usize] = primitive;
        }
    }

    let cards = LeafCards::find(&mesh, &position_remap);
    let mut is_solid = vec![true; mesh.triangles.len()];
    cards.triangles().for_each(|triangle| is_solid[triangle] = false);
    let solid: Vec<_> = mesh.triangles.iter().zip(&is_solid).filter(|entry| *entry.1).map(|entry| *entry.0).collect();
    let seams = Seams { mesh: &mesh, position_remap: &position_remap, primitive_of: &primitive_of };
    let is_faceted = is_faceted(&mesh, &solid);
    let mut triangles = seams.collapse(&solid, fraction, error_limit);
    let collapsed = triangles.len();
    if solid.len() < mesh.triangles.len() {
        let kept = cards.thin(fraction, &mut mesh.to_mut().positions);
        triangles.extend(kept.into_iter().map(|triangle| mesh.triangles[triangle].map(Corner::new)));
    }
    assemble(&mesh, &primitive_of, &triangles, if is_faceted { collapsed } else { 0 })
}

/// A vertex, and the vertex that it takes its texture coordinates from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Corner {
    vertex: u32,
    uv_vertex: u32,
}

impl Corner {
    fn new(vertex: u32) -> Self {
        Self { vertex, uv_vertex: vertex }
    }
}

/// Where a mesh's materials and texture coordinates jump.
struct Seams<'a> {
    mesh: &'a Mesh,
    /// For each vertex, the first vertex at its position.
    position_remap: &'a [u32],
    /// For each vertex, the index of its primitive.
    primitive_of: &'a [usize],
}

impl Seams<'_> {
    fn collapse(&self, triangles: &[[u32; 3]], fraction: f32, error_limit: Option<f32>) -> Vec<[Corner; 3]> {
        let Mesh { positions, normals, colors, .. } = self.mesh;
        let target_count = ((triangles.len() as f32 * fraction).round() as usize).max(MIN_TRIANGLES);
        if target_count >= triangles.len() {
            return triangles.iter().map(|corners| corners.map(Corner::new)).collect();
        }
        let vertices = VertexData { positions: bytemuck::cast_slice(positions), count: positions.len(), stride: 12 };
        let attributes_of =
            |vertex: usize| [normals.get(vertex).copied(), colors.get(vertex).map(|color| color.truncate())];
        let data: Vec<Vec3> = (0..positions.len()).flat_map(attributes_of).flatten().collect();
        let weights = attributes_of(0).into_iter().zip([NORMAL_WEIGHT, COLOR_WEIGHT]).filter(|entry| entry.0.is_some());
        let weights: Vec<_> = weights.flat_map(|(_, weight)| [weight; 3]).collect();
        let attributes = Attributes {
            data: bytemuck::cast_slice(&data),
            stride: 4 * weights.len(),
            weights: &weights,
            count: weights.len(),
        };

        let attempt = |locks: Option<&[u8]>, options: u32| {
            let target_error = error_limit.unwrap_or(f32::MAX);
            let target = SimplifyTarget { target_index_count: 3 * target_count, target_error, options };
            run_simplifier(triangles, |kept, all| {
                simplify_with_attributes(kept, all, &vertices, &attributes, locks, &target).0
            })
        };
        let is_done = |kept: &[[u32; 3]]| kept.len() as f32 <= target_count as f32 * STALL_FACTOR;
        let with_seams = attempt(Some(&self.locks()), SIMPLIFY_PERMISSIVE);
        let mut best = if with_seams.is_empty() { triangles.to_vec() } else { with_seams };
        let clustered = || {
            run_simplifier(triangles, |kept, all| simplify_sloppy(kept, all, &vertices, None, 3 * target_count, 1.0).0)
        };
        let fallbacks: [&dyn Fn() -> Vec<[u32; 3]>; 3] = [
            &|| attempt(None, SIMPLIFY_PERMISSIVE),
            &|| attempt(None, SIMPLIFY_PERMISSIVE | SIMPLIFY_PRUNE),
            &clustered,
        ];
        // Clustering cannot be held to a limit.
        for attempt in &fallbacks[..if error_limit.is_some() { 2 } else { 3 }] {
            let kept = if is_done(&best) { break } else { attempt() };
            if (target_count / 2..best.len()).contains(&kept.len()) {
                best = kept;
            }
        }

        // The simplifier's own error is a mean, under which a spear or a beam can vanish whole. Lock what did, and try
        // again.
        let mut locks = self.locks();
        for _ in 0..MAX_RETRIES {
            let lost = error_limit
                .map_or(Vec::new(), |limit| self.find_lost_vertices(triangles, &best, limit * ERROR_TOLERANCE));
            if lost.is_empty() {
                break;
            }
            for vertex in lost {
                locks[self.position_remap[vertex] as usize] |= SIMPLIFY_VERTEX_LOCK;
            }
            best = Some(attempt(Some(&locks), SIMPLIFY_PERMISSIVE)).filter(|kept| !kept.is_empty()).unwrap_or(best);
        }
        self.fix_seam_uvs(&best)
    }

    /// The corners of the triangles of `all` whose centroids are farther from `kept` than `fraction` of the mesh's
    /// size.
    fn find_lost_vertices(&self, all: &[[u32; 3]], kept: &[[u32; 3]], fraction: f32) -> Vec<usize> {
        let positions = &self.mesh.positions;
        let bvh = Bvh::new(positions, kept);
        let size = Aabb::around(positions.iter().copied()).size().max_element();
        let middle = |corners: &[usize; 3]| corners.iter().map(|&vertex| positions[vertex]).sum::<Vec3>() / 3.0;
        let all = all.iter().map(|corners| corners.map(|vertex| vertex as usize));
        all.filter(|corners| bvh.nearest(middle(corners), fraction * size).is_none()).flatten().collect()
    }

    fn seam_key(&self, vertex: u32) -> (usize, Option<&Vec2>) {
        (self.primitive_of[vertex as usize], self.mesh.uvs[0].get(vertex as usize))
    }

    fn locks(&self) -> Vec<u8> {
        let mut is_seam = vec![false; self.position_remap.len()];
        for (&canonical, vertex) in self.position_remap.iter().zip(0..) {
            is_seam[canonical as usize] |= self.seam_key(canonical) != self.seam_key(vertex);
        }
        self.position_remap
            .iter()
            .map(|&canonical| if is_seam[canonical as usize] { SIMPLIFY_VERTEX_PROTECT } else { 0 })
            .collect()
    }

    /// A triangle that has come to span a seam would show all of the texture that lies between its two sides. So the
    /// corner on the other side takes its texture coordinates from the island of the other two.
    fn fix_seam_uvs(&self, triangles: &[[u32; 3]]) -> Vec<[Corner; 3]> {
        let mut wedges = BTreeMap::<u32, Vec<u32>>::new();
        for (&canonical, vertex) in
            self.position_remap.iter().zip(0..).filter(|&(&canonical, vertex)| canonical != vertex)
        {
            wedges.entry(canonical).or_insert_with(|| vec![canonical]).push(vertex);
        }
        let wedges_at = |vertex: u32| wedges.get(&self.position_remap[vertex as usize]).into_iter().flatten().copied();
        let twin = |vertex: u32| {
            wedges_at(vertex).find(|&other| self.seam_key(other) == self.seam_key(vertex)).unwrap_or(vertex)
        };
        let islands = UnionFind::from_parents((0..self.position_remap.len() as u32).map(twin).collect())
            .label_components(&self.mesh.triangles);
        let fix = |&corners @ [a, b, c]: &[u32; 3]| {
            let lead = if islands[b as usize] == islands[c as usize] { b } else { a };
            let is_with_lead = |vertex: &u32| islands[*vertex as usize] == islands[lead as usize];
            corners.map(|vertex| Corner {
                vertex,
                uv_vertex: [vertex].into_iter().chain(wedges_at(vertex)).find(is_with_lead).unwrap_or(lead),
            })
        };
        triangles.iter().map(fix).collect()
    }
}

/// Runs a simplifier that writes indices and returns how many, and returns its triangles.
fn run_simplifier(triangles: &[[u32; 3]], run: impl FnOnce(&mut [u32], &[u32]) -> usize) -> Vec<[u32; 3]> {
    let mut kept = vec![[0; 3]; triangles.len()];
    let corners = run(kept.as_flattened_mut(), triangles.as_flattened());
    kept.truncate(corners / 3);
    kept
}

fn face_normal(positions: &[Vec3], corners: [u32; 3]) -> Vec3 {
    let [a, b, c] = corners.map(|vertex| positions[vertex as usize]);
    (b - a).cross(c - a).normalize_or(Vec3::Y)
}

/// Whether nearly every triangle has one normal at all its corners.
fn is_faceted(mesh: &Mesh, triangles: &[[u32; 3]]) -> bool {
    let is_rounded = |corners: &&[u32; 3]| {
        let [a, b, c] = corners.map(|vertex| mesh.normals[vertex as usize]);
        !(a.abs_diff_eq(b, 1e-4) && a.abs_diff_eq(c, 1e-4))
    };
    !mesh.normals.is_empty() && triangles.iter().filter(is_rounded).nth(triangles.len() / 20).is_none()
}

/// Builds the simplified mesh. The first `faceted` of the triangles get their own normals.
fn assemble(mesh: &Mesh, primitive_of: &[usize], triangles: &[[Corner; 3]], faceted: usize) -> Mesh {
    let mut corners = Vec::<Corner>::new();
    let mut shared = vec![None; primitive_of.len()];
    let mut surfaces: Vec<_> = mesh.primitives.iter().map(|surface| (surface.material, Vec::new())).collect();
    for (index, triangle) in triangles.iter().enumerate() {
        let index_of = |corner: Corner| {
            let mut add = || {
                corners.push(corner);
                corners.len() as u32 - 1
            };
            let is_shared = index >= faceted && corner.uv_vertex == corner.vertex;
            if is_shared { *shared[corner.vertex as usize].get_or_insert_with(add) } else { add() }
        };
        surfaces[primitive_of[triangle[0].uv_vertex as usize]].1.push(triangle.map(index_of));
    }
    let (vertices, uv_vertices): (Vec<_>, Vec<_>) =
        corners.iter().map(|corner| (corner.vertex, corner.uv_vertex)).unzip();
    let mut kept =
        Mesh { uvs: mesh.uvs.each_ref().map(|uvs| gather(uvs, &uv_vertices)), ..gather_vertices(mesh, &vertices) };
    for first in (0..3 * faceted).step_by(3) {
        let normal = face_normal(&kept.positions, [0, 1, 2].map(|corner| first as u32 + corner));
        kept.normals[first..first + 3].fill(normal);
    }
    with_surfaces(kept, surfaces)
}

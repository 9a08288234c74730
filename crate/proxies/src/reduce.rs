//! A mesh with fewer triangles.
//!
//! Edges are collapsed by meshoptimizer's method, in the permissive mode without which flat shading stops it. The seams
//! of textures are kept for as long as the count allows.

use cullery_core::geometry::UnionFind;
use std::borrow::Cow;
use std::collections::BTreeMap;

use cullery_core::geometry::{Aabb, Bvh};
use cullery_core::scene::Mesh;
use glam::{Vec2, Vec3};
use optimesh::indexgenerator::generate_position_remap;
use optimesh::simplifier::{
    Attributes, SIMPLIFY_PERMISSIVE, SIMPLIFY_PRUNE, SIMPLIFY_VERTEX_LOCK, SIMPLIFY_VERTEX_PROTECT, SimplifyTarget,
    VertexData, simplify_sloppy, simplify_with_attributes,
};

use crate::cards::Crown;
use crate::joining::{compacted, gathered, pick, with_surfaces};

const FEWEST_TRIANGLES: usize = 8;
/// A result with so many times the triangles that were asked for has stalled.
const STALLED: f32 = 1.1;
/// So many times the error limit is still about that.
const TOLERANCE: f32 = 2.0;
const MAX_RESCUES: usize = 3;
/// What a change of normal or of colour costs, beside a move by the mesh's size.
const NORMAL_WEIGHT: f32 = 0.1;
const COLOR_WEIGHT: f32 = 0.3;

/// About `share` of the triangles, but at least eight, and more if the surface would otherwise move by about `error_limit`
/// of the mesh's size. Lines and points are left out. Skin and morphs are kept.
pub fn reduced(mesh: &Mesh, share: f32, error_limit: Option<f32>) -> Mesh {
    let mut mesh = if mesh.primitives.len() == 1 { Cow::Borrowed(mesh) } else { Cow::Owned(compacted(mesh, |_| true)) };
    if mesh.triangles.is_empty() {
        return Mesh::default();
    }
    let mut places = vec![0; mesh.positions.len()];
    generate_position_remap(
        &mut places,
        bytemuck::cast_slice(&mesh.positions),
        mesh.positions.len(),
        size_of::<Vec3>(),
    );
    let mut owners = vec![0; places.len()];
    for (owner, surface) in mesh.primitives.iter().enumerate().skip(1) {
        mesh.triangles[surface.range.clone()].as_flattened().iter().for_each(|&vertex| owners[vertex as usize] = owner);
    }

    let crown = Crown::of(&mesh, &places);
    let mut is_solid = vec![true; mesh.triangles.len()];
    crown.triangles().for_each(|triangle| is_solid[triangle] = false);
    let solid: Vec<_> = mesh.triangles.iter().zip(&is_solid).filter(|each| *each.1).map(|each| *each.0).collect();
    let seams = Seams { mesh: &mesh, places: &places, owners: &owners };
    let is_faceted = is_faceted(&mesh, &solid);
    let mut triangles = seams.collapse(&solid, share, error_limit);
    let collapsed = triangles.len();
    if solid.len() < mesh.triangles.len() {
        let kept = crown.thin(share, &mut mesh.to_mut().positions);
        triangles.extend(kept.into_iter().map(|triangle| mesh.triangles[triangle].map(Corner::at)));
    }
    assemble(&mesh, &owners, &triangles, if is_faceted { collapsed } else { 0 })
}

/// A vertex, with the texture coordinates of one that may be another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Corner {
    vertex: u32,
    look: u32,
}

impl Corner {
    fn at(vertex: u32) -> Self {
        Self { vertex, look: vertex }
    }
}

/// Where a mesh's materials and texture coordinates jump.
struct Seams<'a> {
    mesh: &'a Mesh,
    /// For each vertex: the first at its position, and its primitive.
    places: &'a [u32],
    owners: &'a [usize],
}

impl Seams<'_> {
    fn collapse(&self, triangles: &[[u32; 3]], share: f32, error_limit: Option<f32>) -> Vec<[Corner; 3]> {
        let Mesh { positions, normals, colors, .. } = self.mesh;
        let wanted = ((triangles.len() as f32 * share).round() as usize).max(FEWEST_TRIANGLES);
        if wanted >= triangles.len() {
            return triangles.iter().map(|corners| corners.map(Corner::at)).collect();
        }
        let vertices = VertexData { positions: bytemuck::cast_slice(positions), count: positions.len(), stride: 12 };
        let looks = |vertex: usize| [normals.get(vertex).copied(), colors.get(vertex).map(|color| color.truncate())];
        let data: Vec<Vec3> = (0..positions.len()).flat_map(looks).flatten().collect();
        let weights = looks(0).into_iter().zip([NORMAL_WEIGHT, COLOR_WEIGHT]).filter(|each| each.0.is_some());
        let weights: Vec<_> = weights.flat_map(|(_, weight)| [weight; 3]).collect();
        let attributes = Attributes {
            data: bytemuck::cast_slice(&data),
            stride: 4 * weights.len(),
            weights: &weights,
            count: weights.len(),
        };

        let attempt = |locks: Option<&[u8]>, options: u32| {
            let target_error = error_limit.unwrap_or(f32::MAX);
            let target = SimplifyTarget { target_index_count: 3 * wanted, target_error, options };
            shortened(triangles, |kept, all| {
                simplify_with_attributes(kept, all, &vertices, &attributes, locks, &target).0
            })
        };
        let is_done = |kept: &[[u32; 3]]| kept.len() as f32 <= wanted as f32 * STALLED;
        let careful = attempt(Some(&self.locks()), SIMPLIFY_PERMISSIVE);
        let mut best = if careful.is_empty() { triangles.to_vec() } else { careful };
        let clustered =
            || shortened(triangles, |kept, all| simplify_sloppy(kept, all, &vertices, None, 3 * wanted, 1.0).0);
        let bolder: [&dyn Fn() -> Vec<[u32; 3]>; 3] = [
            &|| attempt(None, SIMPLIFY_PERMISSIVE),
            &|| attempt(None, SIMPLIFY_PERMISSIVE | SIMPLIFY_PRUNE),
            &clustered,
        ];
        // Clustering cannot be held to a limit.
        for attempt in &bolder[..if error_limit.is_some() { 2 } else { 3 }] {
            let kept = if is_done(&best) { break } else { attempt() };
            if (wanted / 2..best.len()).contains(&kept.len()) {
                best = kept;
            }
        }

        // The simplifier's own error is a mean, under which a spear or a beam can vanish whole. What has is locked in place.
        let mut locks = self.locks();
        for _ in 0..MAX_RESCUES {
            let lost = error_limit.map_or(Vec::new(), |limit| self.lost(triangles, &best, limit * TOLERANCE));
            if lost.is_empty() {
                break;
            }
            lost.into_iter().for_each(|vertex| locks[self.places[vertex] as usize] |= SIMPLIFY_VERTEX_LOCK);
            best = Some(attempt(Some(&locks), SIMPLIFY_PERMISSIVE)).filter(|kept| !kept.is_empty()).unwrap_or(best);
        }
        self.unsmeared(&best)
    }

    /// The corners of those of `all` whose middles are farther from what is `kept` than a share of the mesh's size.
    fn lost(&self, all: &[[u32; 3]], kept: &[[u32; 3]], share: f32) -> Vec<usize> {
        let positions = &self.mesh.positions;
        let bvh = Bvh::new(positions, kept);
        let size = Aabb::around(positions.iter().copied()).size().max_element();
        let middle = |corners: &[usize; 3]| corners.iter().map(|&vertex| positions[vertex]).sum::<Vec3>() / 3.0;
        let all = all.iter().map(|corners| corners.map(|vertex| vertex as usize));
        all.filter(|corners| bvh.nearest(middle(corners), share * size).is_none()).flatten().collect()
    }

    fn side(&self, vertex: u32) -> (usize, Option<&Vec2>) {
        (self.owners[vertex as usize], self.mesh.uvs[0].get(vertex as usize))
    }

    fn locks(&self) -> Vec<u8> {
        let mut is_seam = vec![false; self.places.len()];
        for (&place, vertex) in self.places.iter().zip(0..) {
            is_seam[place as usize] |= self.side(place) != self.side(vertex);
        }
        self.places.iter().map(|&place| if is_seam[place as usize] { SIMPLIFY_VERTEX_PROTECT } else { 0 }).collect()
    }

    /// A triangle that has come to span a seam would show all of the texture that lies between its two sides. So a stray
    /// corner is given the look of the others.
    fn unsmeared(&self, triangles: &[[u32; 3]]) -> Vec<[Corner; 3]> {
        let mut wedges = BTreeMap::<u32, Vec<u32>>::new();
        for (&place, vertex) in self.places.iter().zip(0..).filter(|&(&place, vertex)| place != vertex) {
            wedges.entry(place).or_insert_with(|| vec![place]).push(vertex);
        }
        let wedges_at = |vertex: u32| wedges.get(&self.places[vertex as usize]).into_iter().flatten().copied();
        let twin =
            |vertex: u32| wedges_at(vertex).find(|&other| self.side(other) == self.side(vertex)).unwrap_or(vertex);
        let islands =
            UnionFind::from_parents((0..self.places.len() as u32).map(twin).collect()).joined_by(&self.mesh.triangles);
        let mend = |&corners @ [a, b, c]: &[u32; 3]| {
            let lead = if islands[b as usize] == islands[c as usize] { b } else { a };
            let is_with_lead = |vertex: &u32| islands[*vertex as usize] == islands[lead as usize];
            corners.map(|vertex| Corner {
                vertex,
                look: [vertex].into_iter().chain(wedges_at(vertex)).find(is_with_lead).unwrap_or(lead),
            })
        };
        triangles.iter().map(mend).collect()
    }
}

/// What a simplifier keeps, given that it writes corners and returns how many.
fn shortened(triangles: &[[u32; 3]], simplify: impl FnOnce(&mut [u32], &[u32]) -> usize) -> Vec<[u32; 3]> {
    let mut kept = vec![[0; 3]; triangles.len()];
    let corners = simplify(kept.as_flattened_mut(), triangles.as_flattened());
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

/// The first `faceted` of the triangles get their own normals.
fn assemble(mesh: &Mesh, owners: &[usize], triangles: &[[Corner; 3]], faceted: usize) -> Mesh {
    let mut corners = Vec::<Corner>::new();
    let mut shared = vec![None; owners.len()];
    let mut surfaces: Vec<_> = mesh.primitives.iter().map(|surface| (surface.material, Vec::new())).collect();
    for (number, triangle) in triangles.iter().enumerate() {
        let place_of = |corner: Corner| {
            let mut add = || {
                corners.push(corner);
                corners.len() as u32 - 1
            };
            let is_shared = number >= faceted && corner.look == corner.vertex;
            if is_shared { *shared[corner.vertex as usize].get_or_insert_with(add) } else { add() }
        };
        surfaces[owners[triangle[0].look as usize]].1.push(triangle.map(place_of));
    }
    let (vertices, looks): (Vec<_>, Vec<_>) = corners.iter().map(|corner| (corner.vertex, corner.look)).unzip();
    let mut kept = Mesh { uvs: mesh.uvs.each_ref().map(|uvs| pick(uvs, &looks)), ..gathered(mesh, &vertices) };
    for first in (0..3 * faceted).step_by(3) {
        let normal = face_normal(&kept.positions, [0, 1, 2].map(|corner| first as u32 + corner));
        kept.normals[first..first + 3].fill(normal);
    }
    with_surfaces(kept, surfaces)
}

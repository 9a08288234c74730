//! Ray and distance queries on a posed mesh, for picking and painting.
//!
//! A pointer touches a small part of a mesh, and the next frame may bring another pose. So each chunk of triangles has
//! a BVH of its own, which is built when a query first reaches its box.

use std::cell::OnceCell;
use std::ops::Range;

use glam::{Vec3, Vec3A};

use super::PosedMesh;
use crate::geometry::{Aabb, Adjacency, Bvh, Hit, Nearest, Ray};

/// A chunk's BVH takes about a millisecond to build.
const CHUNK_TRIANGLES: usize = 8192;
/// Boxes are widened by this fraction of their coordinates, so that rounding loses no hit at a face of one.
const BOX_EPSILON: f32 = 1e-4;

/// A posed mesh whose BVHs and adjacency are built on demand.
pub struct PickMesh {
    /// The mesh in world space.
    pub mesh: PosedMesh,
    chunks: Vec<Chunk>,
    adjacency: OnceCell<Adjacency>,
}

struct Chunk {
    triangles: Range<usize>,
    bounds: Aabb,
    bvh: OnceCell<Bvh>,
}

impl PickMesh {
    /// Splits the mesh into chunks, and builds no BVH yet.
    pub fn new(mesh: PosedMesh) -> Self {
        let chunk = |(index, triangles): (usize, &[[u32; 3]])| {
            let corners = triangles.as_flattened().iter().map(|&vertex| Vec3A::from(mesh.positions[vertex as usize]));
            let ends = (Vec3A::INFINITY, Vec3A::NEG_INFINITY);
            let (min, max) = corners.fold(ends, |(min, max), corner| (min.min(corner), max.max(corner)));
            let bounds = Aabb { min: min.into(), max: max.into() };
            Chunk {
                triangles: index * CHUNK_TRIANGLES..index * CHUNK_TRIANGLES + triangles.len(),
                bounds,
                bvh: OnceCell::new(),
            }
        };
        Self {
            chunks: mesh.triangles.chunks(CHUNK_TRIANGLES).enumerate().map(chunk).collect(),
            mesh,
            adjacency: OnceCell::new(),
        }
    }

    /// The box around every triangle.
    pub fn bounds(&self) -> Aabb {
        self.chunks.iter().map(|chunk| chunk.bounds).collect()
    }

    /// Which triangles touch. It is built on first use.
    pub fn adjacency(&self) -> &Adjacency {
        self.adjacency.get_or_init(|| Adjacency::new(&self.mesh.positions, &self.mesh.triangles))
    }

    /// The mean of a triangle's corners.
    pub fn centroid(&self, triangle: usize) -> Vec3 {
        self.mesh.centroid(triangle)
    }

    /// Every hit of `ray`, in no promised order.
    pub fn all_hits(&self, ray: Ray) -> Vec<Hit> {
        let is_missed = |chunk: &Chunk| {
            let size = chunk.bounds.min.abs().max(chunk.bounds.max.abs()).max(ray.origin.abs()).max_element();
            let Aabb { min, max } = chunk.bounds.grown(size * BOX_EPSILON);
            let [low, high] = [min, max].map(|corner| (corner - ray.origin) / ray.direction);
            low.min(high).max_element().max(0.0) > low.max(high).min_element()
        };
        let mut hits = Vec::new();
        for chunk in self.chunks.iter().filter(|chunk| !is_missed(chunk)) {
            self.bvh(chunk).any_hit(ray, f32::MAX, |hit| {
                hits.push(hit);
                false
            });
        }
        hits
    }

    /// The closest point of any triangle within `radius` of `centre`.
    pub fn nearest(&self, centre: Vec3, mut radius: f32) -> Option<Nearest> {
        let mut nearest = None;
        let mut chunks = self.chunks.iter().collect::<Vec<_>>();
        while let Some(index) =
            (0..chunks.len()).min_by(|&a, &b| chunks[a].distance_to(centre).total_cmp(&chunks[b].distance_to(centre)))
            && chunks[index].distance_to(centre) <= radius
        {
            if let Some(found) = self.bvh(chunks.swap_remove(index)).nearest(centre, radius) {
                nearest = Some(found);
                radius = found.point.distance(centre);
            }
        }
        nearest
    }

    /// Calls `visit` once with each triangle that touches the sphere, and its corners, in no promised order.
    pub fn visit_within(&self, centre: Vec3, radius: f32, mut visit: impl FnMut(usize, [Vec3; 3])) {
        for chunk in self.chunks.iter().filter(|chunk| chunk.distance_to(centre) <= radius) {
            self.bvh(chunk).visit_within(centre, radius, &mut visit);
        }
    }

    fn bvh<'a>(&self, chunk: &'a Chunk) -> &'a Bvh {
        chunk.bvh.get_or_init(|| Bvh::from_subset(&self.mesh.positions, &self.mesh.triangles, chunk.triangles.clone()))
    }
}

impl Chunk {
    fn distance_to(&self, point: Vec3) -> f32 {
        (self.bounds.min - point).max(point - self.bounds.max).max(Vec3::ZERO).length()
    }
}

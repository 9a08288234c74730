//! A posed mesh that can be asked about.
//!
//! A pointer asks about a small part of a mesh, and the next frame may bring another pose. So each run of triangles has a
//! hierarchy of its own, which is built when a query first reaches its box.

use std::cell::OnceCell;
use std::ops::Range;

use glam::{Vec3, Vec3A};

use super::PosedMesh;
use crate::geometry::{Aabb, Adjacency, Bvh, Hit, Nearest, Ray};

/// About a millisecond of building.
const RUN: usize = 8192;
/// Boxes are widened by this share of their coordinates, so that rounding loses no hit at a face of one.
const SLACK: f32 = 1e-4;

pub struct Surface {
    pub mesh: PosedMesh,
    runs: Vec<Run>,
    adjacency: OnceCell<Adjacency>,
}

struct Run {
    triangles: Range<usize>,
    bounds: Aabb,
    bvh: OnceCell<Bvh>,
}

impl Surface {
    pub fn new(mesh: PosedMesh) -> Self {
        let run = |(place, triangles): (usize, &[[u32; 3]])| {
            let corners = triangles.as_flattened().iter().map(|&vertex| Vec3A::from(mesh.positions[vertex as usize]));
            let ends = (Vec3A::INFINITY, Vec3A::NEG_INFINITY);
            let (min, max) = corners.fold(ends, |(min, max), corner| (min.min(corner), max.max(corner)));
            let bounds = Aabb { min: min.into(), max: max.into() };
            Run { triangles: place * RUN..place * RUN + triangles.len(), bounds, bvh: OnceCell::new() }
        };
        Self { runs: mesh.triangles.chunks(RUN).enumerate().map(run).collect(), mesh, adjacency: OnceCell::new() }
    }

    pub fn bounds(&self) -> Aabb {
        self.runs.iter().map(|run| run.bounds).collect()
    }

    pub fn adjacency(&self) -> &Adjacency {
        self.adjacency.get_or_init(|| Adjacency::new(&self.mesh.positions, &self.mesh.triangles))
    }

    pub fn centre(&self, triangle: usize) -> Vec3 {
        self.mesh.centroid(triangle)
    }

    /// Everywhere that `ray` meets it, in no promised order.
    pub fn hits(&self, ray: Ray) -> Vec<Hit> {
        let is_missed = |run: &Run| {
            let size = run.bounds.min.abs().max(run.bounds.max.abs()).max(ray.origin.abs()).max_element();
            let Aabb { min, max } = run.bounds.grown(size * SLACK);
            let [low, high] = [min, max].map(|corner| (corner - ray.origin) / ray.direction);
            low.min(high).max_element().max(0.0) > low.max(high).min_element()
        };
        let mut hits = Vec::new();
        for run in self.runs.iter().filter(|run| !is_missed(run)) {
            self.bvh(run).hits(ray, f32::MAX, |hit| {
                hits.push(hit);
                false
            });
        }
        hits
    }

    /// As [`Bvh::nearest`].
    pub fn nearest(&self, centre: Vec3, mut radius: f32) -> Option<Nearest> {
        let mut nearest = None;
        let mut runs = self.runs.iter().collect::<Vec<_>>();
        while let Some(place) = (0..runs.len()).min_by(|&a, &b| runs[a].gap(centre).total_cmp(&runs[b].gap(centre)))
            && runs[place].gap(centre) <= radius
        {
            if let Some(found) = self.bvh(runs.swap_remove(place)).nearest(centre, radius) {
                nearest = Some(found);
                radius = found.point.distance(centre);
            }
        }
        nearest
    }

    /// As [`Bvh::within`].
    pub fn within(&self, centre: Vec3, radius: f32, mut visit: impl FnMut(usize, [Vec3; 3])) {
        for run in self.runs.iter().filter(|run| run.gap(centre) <= radius) {
            self.bvh(run).within(centre, radius, &mut visit);
        }
    }

    fn bvh<'a>(&self, run: &'a Run) -> &'a Bvh {
        run.bvh.get_or_init(|| Bvh::over(&self.mesh.positions, &self.mesh.triangles, run.triangles.clone()))
    }
}

impl Run {
    fn gap(&self, point: Vec3) -> f32 {
        (self.bounds.min - point).max(point - self.bounds.max).max(Vec3::ZERO).length()
    }
}

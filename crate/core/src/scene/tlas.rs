//! A two-level acceleration structure: a tree over the boxes of instances (TLAS), and a BVH for each distinct mesh
//! (BLAS).

use std::sync::{Arc, OnceLock};

use glam::{Affine3A, Vec3};

use super::{Mesh, Primitive};
use crate::geometry::{Aabb, AabbTree, Bvh, Hit, Ray, TriangleSet, closest_point};

/// A bottom-level acceleration structure: triangles that several instances may share. Its BVH is built on first use.
#[derive(Debug)]
pub(crate) struct Blas {
    mesh: Arc<Mesh>,
    opaque: TriangleSet,
    bounds: Aabb,
    bvh: OnceLock<Box<Bvh>>,
}

impl Blas {
    /// [`Tlas::raycast_opaque`] passes through the triangles that are not in `opaque`.
    pub(crate) fn new(mesh: Arc<Mesh>, opaque: TriangleSet) -> Self {
        Self { bounds: Aabb::around(mesh.positions.iter().copied()), mesh, opaque, bvh: OnceLock::new() }
    }

    /// The same for only some of its triangles.
    pub(crate) fn subset(&self, chosen: &TriangleSet) -> Self {
        let chosen: Vec<_> = chosen.iter().collect();
        let corners =
            |&triangle: &usize| self.mesh.triangles[triangle].map(|vertex| self.mesh.positions[vertex as usize]);
        let count_before = |triangle: usize| chosen.partition_point(|&other| other < triangle);
        let primitives = self.mesh.surfaces().map(|primitive| Primitive {
            range: count_before(primitive.range.start)..count_before(primitive.range.end),
            ..*primitive
        });
        let primitives = primitives.filter(|primitive| !primitive.range.is_empty()).collect();
        let opaque = (0..chosen.len()).filter(|&index| self.opaque.contains(chosen[index])).collect();
        Self::new(Arc::new(Mesh { primitives, ..Mesh::from_triangles(chosen.iter().map(corners), 0) }), opaque)
    }

    fn bvh(&self) -> &Bvh {
        self.bvh.get_or_init(|| Box::new(Bvh::new(&self.mesh.positions, &self.mesh.triangles)))
    }
}

/// One placed copy of a mesh.
#[derive(Clone, Debug)]
pub struct Instance {
    pub(crate) blas: Arc<Blas>,
    /// From the mesh's space to the world's.
    pub transform: Affine3A,
    /// The index of the object that it belongs to.
    pub(crate) object: usize,
}

impl Instance {
    /// The world box around its local box, which is what engines cull by.
    pub(crate) fn bounds(&self) -> Aabb {
        self.blas.bounds.transformed(self.transform)
    }

    /// The box around its mesh, in the mesh's space.
    pub(crate) fn local_bounds(&self) -> Aabb {
        self.blas.bounds
    }

    pub(crate) fn mesh(&self) -> &Mesh {
        &self.blas.mesh
    }

    /// Its vertices in world space.
    pub fn points(&self) -> impl Iterator<Item = Vec3> {
        self.blas.mesh.positions.iter().map(|&point| self.transform.transform_point3(point))
    }

    pub(crate) fn triangles(&self) -> impl ExactSizeIterator<Item = [Vec3; 3]> {
        (0..self.blas.mesh.triangles.len()).map(|triangle| self.triangle(triangle))
    }

    /// Its triangles, less most of those that are far from `bounds` if it is much larger than that.
    pub(crate) fn triangles_near(&self, bounds: Aabb) -> impl Iterator<Item = [Vec3; 3]> {
        const MIN_SEARCHED: usize = 2_000;
        let mut all = 0..self.blas.mesh.triangles.len();
        let mut found = Vec::new();
        if all.len() > MIN_SEARCHED && self.bounds().radius() > bounds.radius() * 3.0 {
            let local = bounds.transformed(self.transform.inverse());
            self.blas.bvh().visit_within(local.centre(), local.radius(), |triangle, _| found.push(triangle));
            all = 0..0;
        }
        all.chain(found).map(|triangle| self.triangle(triangle))
    }

    fn triangle(&self, triangle: usize) -> [Vec3; 3] {
        let corners = self.blas.mesh.triangles[triangle];
        corners.map(|vertex| self.transform.transform_point3(self.blas.mesh.positions[vertex as usize]))
    }
}

/// Where a ray hits an instance.
#[derive(Clone, Copy, Debug)]
pub struct TlasHit {
    /// The index of the object that was hit.
    pub object: usize,
    /// The distance along the ray.
    pub distance: f32,
    /// Whether the ray hit a front face.
    pub front: bool,
    pub(crate) opaque: bool,
    instance: usize,
    triangle: usize,
}

/// A top-level acceleration structure: answers ray and distance queries about many instances.
#[derive(Clone, Debug)]
pub struct Tlas {
    instances: Vec<Instance>,
    index: OnceLock<Index>,
}

/// What queries need of the instances. It is built on first use.
#[derive(Clone, Debug)]
struct Index {
    inverses: Vec<Affine3A>,
    tree: AabbTree,
}

impl Tlas {
    pub(crate) fn new(instances: Vec<Instance>) -> Self {
        Self { instances, index: OnceLock::new() }
    }

    /// Builds the tree now, and not at the first query. Returns false if it had been built.
    pub fn build(&self) -> bool {
        let is_new = self.index.get().is_none();
        self.index();
        is_new
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let inverses: Vec<_> = self.instances.iter().map(|instance| instance.transform.inverse()).collect();
            // What is scaled to nothing has no inverse, and cannot be hit.
            let boxes = self.instances.iter().zip(&inverses);
            let boxes =
                boxes.map(|(instance, inverse)| if inverse.is_finite() { instance.bounds() } else { Aabb::EMPTY });
            Index { tree: AabbTree::new(boxes), inverses }
        })
    }

    pub(crate) fn instances(&self) -> &[Instance] {
        &self.instances
    }

    pub(crate) fn bounds(&self) -> Aabb {
        self.index().tree.bounds()
    }

    /// The nearest hit within `max_distance` that `accept` agrees to. Both sides of a triangle are hit.
    pub fn first_hit(&self, ray: Ray, max_distance: f32, mut accept: impl FnMut(TlasHit) -> bool) -> Option<TlasHit> {
        let Index { inverses, tree } = self.index();
        let mut first = None;
        tree.visit_along_ray(ray, max_distance, |instance, max_distance| {
            let Instance { blas, object, .. } = &self.instances[instance];
            let inverse = &inverses[instance];
            let local = ray.transformed(inverse);
            let to_tlas_hit = |hit: Hit| {
                let distance = hit.distance;
                let front = hit.front;
                let triangle = hit.triangle;
                TlasHit { object: *object, distance, front, opaque: blas.opaque.contains(triangle), instance, triangle }
            };
            if let Some(hit) = blas.bvh().first_hit(local, *max_distance, |hit| accept(to_tlas_hit(hit))) {
                first = Some(to_tlas_hit(hit));
                *max_distance = hit.distance;
            }
        });
        first
    }

    /// The nearest hit on any triangle, opaque or not, as for collision.
    pub fn raycast(&self, origin: Vec3, direction: Vec3, max_distance: f32) -> Option<TlasHit> {
        self.first_hit(Ray { origin, direction }, max_distance, |_| true)
    }

    /// The nearest hit on an opaque triangle, as for a line of sight.
    pub fn raycast_opaque(&self, ray: Ray, max_distance: f32) -> Option<TlasHit> {
        self.first_hit(ray, max_distance, |hit| hit.opaque)
    }

    /// Every hit within `max_distance`, nearest first.
    pub fn all_hits(&self, ray: Ray, max_distance: f32) -> Vec<TlasHit> {
        let mut hits = Vec::new();
        self.first_hit(ray, max_distance, |hit| {
            hits.push(hit);
            false
        });
        hits.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        hits
    }

    /// The unit normal of the triangle that was hit. It may point to either side.
    pub(crate) fn normal(&self, hit: TlasHit) -> Vec3 {
        let [a, b, c] = self.instances[hit.instance].triangle(hit.triangle);
        (b - a).cross(c - a).normalize_or_zero()
    }

    /// The closest point of any triangle within `radius` of `centre`.
    pub fn nearest(&self, centre: Vec3, mut radius: f32) -> Option<Vec3> {
        let mut nearest = None;
        self.visit_overlapping(Aabb::around([centre]).grown(radius), |index| {
            let instance = &self.instances[index];
            let inverse = self.index().inverses[index];
            let sphere = Aabb::around([centre]).grown(radius).transformed(inverse);
            instance.blas.bvh().visit_within(sphere.centre(), sphere.radius(), |triangle, _| {
                let point = closest_point(instance.triangle(triangle), centre);
                if point.distance(centre) <= radius {
                    nearest = Some(point);
                    radius = point.distance(centre);
                }
            });
        });
        nearest
    }

    /// Visits the index of each instance whose box touches `bounds`.
    pub(crate) fn visit_overlapping(&self, bounds: Aabb, visit: impl FnMut(usize)) {
        self.index().tree.visit_overlapping(bounds, visit);
    }
}

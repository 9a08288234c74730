//! A posed garment, ready for questions about what lies under it.

use glam::Vec3;

use crate::geometry::{Aabb, Bvh, Ray, TriangleSet};
use crate::scene::opacity::solid_triangles;
use crate::scene::{NodeId, Pose, PosedMesh, Scene};

/// How many vertices are sampled when a rough answer will do.
const SAMPLE_VERTICES: usize = 400;

/// The opaque part of a garment.
pub(super) struct Cloth {
    mesh: PosedMesh,
    bvh: Bvh,
    double_sided: bool,
    inside_out: bool,
}

impl Cloth {
    pub fn new(scene: &Scene, pose: &Pose, nodes: impl IntoIterator<Item = NodeId> + Clone) -> Self {
        let solid = solid_triangles(scene, nodes.clone());
        Self::from_triangles(scene, pose, nodes, &solid)
    }

    /// The garment including its see-through part, for questions about its shape.
    pub fn with_transparent(scene: &Scene, pose: &Pose, nodes: impl IntoIterator<Item = NodeId> + Clone) -> Self {
        let count =
            nodes.clone().into_iter().filter_map(|node| scene.mesh_of(node)).map(|mesh| mesh.triangles.len()).sum();
        Self::from_triangles(scene, pose, nodes, &(0..count).collect())
    }

    fn from_triangles(
        scene: &Scene,
        pose: &Pose,
        nodes: impl IntoIterator<Item = NodeId> + Clone,
        triangles: &TriangleSet,
    ) -> Self {
        let mesh = pose.meshes(scene, nodes.clone());
        let mut surfaces = nodes.into_iter().filter_map(|node| scene.mesh_of(node)).flat_map(|mesh| mesh.surfaces());
        let double_sided = surfaces.all(|surface| scene.materials[surface.material].double_sided);
        let bvh = Bvh::from_subset(&mesh.positions, &mesh.triangles, triangles.iter());
        Self { mesh, bvh, double_sided, inside_out: false }
    }

    /// Double-sided cloth looks right whichever way it is wound, so some of it is wound inward.
    /// This turns it round if nearly all of it that is within `max_distance` of the `skin` faces the skin.
    /// A single-sided shell that faces inward is a toon outline, and covers nothing.
    pub fn orient_away_from(&mut self, skin: &PosedMesh, max_distance: f32) {
        let votes = |front: bool| {
            sample_normals(skin).filter(|&ray| self.bvh.any_hit(ray, max_distance, |hit| hit.front == front)).count()
        };
        self.inside_out = self.double_sided && votes(true) > 8 * (votes(false) + 1);
    }

    pub fn bounds(&self) -> Aabb {
        self.bvh.bounds()
    }

    /// Whether `ray` passes out through the cloth within `max_distance`. A ray that only runs into its
    /// outer face, as from a hand hanging beside a coat, does not count.
    pub fn lies_over(&self, ray: Ray, max_distance: f32) -> bool {
        self.bvh.any_hit(ray, max_distance, |hit| hit.front == self.inside_out)
    }

    /// The distance from `point` to the cloth, negative on the inner side, if it is within `radius`.
    pub fn signed_distance(&self, point: Vec3, radius: f32) -> Option<f32> {
        let nearest = self.bvh.nearest(point, radius)?;
        let offset = point - nearest.point;
        let outside = (offset.dot(self.mesh.face_normal(nearest.triangle)) > 0.0) != self.inside_out;
        Some(if outside { offset.length() } else { -offset.length() })
    }

    /// Roughly what fraction of the vertices of `other` have this cloth within `max_distance` above them.
    pub fn covered_fraction(&self, other: &PosedMesh, max_distance: f32) -> f32 {
        let covered = sample_normals(other).filter(|&ray| self.lies_over(ray, max_distance)).count();
        covered as f32 / sample_normals(other).count().max(1) as f32
    }

    /// The whole garment, wound so that its front faces are the outer ones.
    pub fn into_outward_mesh(mut self) -> PosedMesh {
        if self.inside_out {
            for corners in &mut self.mesh.triangles {
                corners.swap(1, 2);
            }
        }
        self.mesh
    }

    pub fn mesh(&self) -> &PosedMesh {
        &self.mesh
    }
}

/// Rays along the normals of an even spread of vertices.
fn sample_normals(mesh: &PosedMesh) -> impl Iterator<Item = Ray> {
    let rays = mesh.positions.iter().zip(&mesh.normals).map(|(&origin, &direction)| Ray { origin, direction });
    rays.step_by(mesh.positions.len().div_ceil(SAMPLE_VERTICES).max(1))
}

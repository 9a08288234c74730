//! A pose, and picking on it.

use std::cell::OnceCell;
use std::sync::Arc;

use cullery_core::geometry::{Nearest, Ray};
use cullery_core::scene::{NodeId, PickMesh, Pose, Scene};
use glam::Vec3;

/// The GPU poses what is drawn. A mesh is posed here only when a pointer first asks about it.
pub struct Posed {
    scene: Arc<Scene>,
    pub pose: Pose,
    surfaces: Vec<OnceCell<Box<PickMesh>>>,
}

/// A place on a mesh.
#[derive(Clone, Copy, Debug)]
pub struct Pick {
    pub node: NodeId,
    pub triangle: usize,
    pub point: Vec3,
    /// Outward, and of unit length.
    pub normal: Vec3,
}

impl Posed {
    pub fn new(scene: &Arc<Scene>, pose: Pose) -> Self {
        Self { scene: scene.clone(), pose, surfaces: scene.nodes.iter().map(|_| OnceCell::new()).collect() }
    }

    pub fn surface(&self, node: NodeId) -> &PickMesh {
        self.surfaces[node].get_or_init(|| Box::new(PickMesh::new(self.pose.mesh(&self.scene, node))))
    }

    /// Everywhere that `ray` meets `nodes`, nearest first.
    pub fn pick(&self, ray: Ray, nodes: impl IntoIterator<Item = NodeId>) -> impl Iterator<Item = Pick> {
        let on = |node: NodeId| self.surface(node).all_hits(ray).into_iter().map(move |hit| (node, hit));
        let mut hits: Vec<_> = nodes.into_iter().flat_map(on).collect();
        hits.sort_by(|a, b| a.1.distance.total_cmp(&b.1.distance));
        hits.into_iter().map(move |(node, hit)| self.place(node, hit.triangle, ray.at(hit.distance)))
    }

    /// The nearest place on any of `nodes` within `reach` of `point`.
    pub fn nearest(&self, point: Vec3, mut reach: f32, nodes: impl IntoIterator<Item = NodeId>) -> Option<Pick> {
        let mut nearest = None::<(NodeId, Nearest)>;
        for node in nodes {
            if let Some(found) = self.surface(node).nearest(point, reach) {
                nearest = Some((node, found));
                reach = found.point.distance(point);
            }
        }
        nearest.map(|(node, found)| self.place(node, found.triangle, found.point))
    }

    /// Where the same bit of skin is in another pose.
    pub fn carry(&self, pick: Pick, to: &Self) -> Pick {
        let [a, b, c] = self.surface(pick.node).mesh.corners(pick.triangle).map(|corner| corner - pick.point);
        let areas = Vec3::new(b.cross(c).length(), c.cross(a).length(), a.cross(b).length()).max(Vec3::splat(1e-30));
        let [a, b, c] = to.surface(pick.node).mesh.corners(pick.triangle);
        to.place(pick.node, pick.triangle, glam::Mat3::from_cols(a, b, c) * (areas / areas.element_sum()))
    }

    fn place(&self, node: NodeId, triangle: usize, point: Vec3) -> Pick {
        let mesh = &self.surface(node).mesh;
        let smooth: Vec3 = mesh.triangles[triangle].iter().map(|&vertex| mesh.normals[vertex as usize]).sum();
        // Some cloth has normals on one side and is wound for the other.
        let normal = smooth * smooth.dot(mesh.face_normal(triangle)).signum();
        Pick { node, triangle, point, normal: normal.normalize_or(Vec3::Y) }
    }
}

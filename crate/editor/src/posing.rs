//! The pose on screen, and picking on it.

use std::cell::OnceCell;
use std::sync::Arc;

use cullery_core::geometry::{Bvh, Ray};
use cullery_core::scene::{NodeId, Pose, PosedMesh, Scene};
use glam::Vec3;

/// The GPU poses what is drawn. A mesh is posed here only when a pointer first asks about it.
pub struct Posed {
    scene: Arc<Scene>,
    pub pose: Pose,
    surfaces: Vec<OnceCell<Box<Surface>>>,
}

pub struct Surface {
    pub mesh: PosedMesh,
    pub bvh: Bvh,
}

/// Where a ray met a mesh.
#[derive(Clone, Copy, Debug)]
pub struct Pick {
    pub node: NodeId,
    pub point: Vec3,
    /// Of unit length, on the side that the ray came from.
    pub normal: Vec3,
    pub ray: Ray,
    /// Whether that side is the front.
    pub front: bool,
}

impl Posed {
    pub fn new(scene: &Arc<Scene>, pose: Pose) -> Self {
        Self { scene: scene.clone(), pose, surfaces: scene.nodes.iter().map(|_| OnceCell::new()).collect() }
    }

    pub fn surface(&self, node: NodeId) -> &Surface {
        self.surfaces[node].get_or_init(|| {
            let mesh = self.pose.mesh(&self.scene, node);
            Box::new(Surface { bvh: Bvh::new(&mesh.positions, &mesh.triangles), mesh })
        })
    }

    /// The first of `nodes` that `ray` meets.
    pub fn pick(&self, ray: Ray, nodes: impl IntoIterator<Item = NodeId>) -> Option<Pick> {
        let hits = nodes
            .into_iter()
            .filter_map(|node| Some((node, self.surface(node).bvh.first_hit(ray, f32::MAX, |_| true)?)));
        let (node, hit) = hits.min_by(|a, b| a.1.distance.total_cmp(&b.1.distance))?;
        let mesh = &self.surface(node).mesh;
        let smooth: Vec3 = mesh.triangles[hit.triangle].iter().map(|&vertex| mesh.normals[vertex as usize]).sum();
        let normal = (if hit.front { smooth } else { -smooth }).normalize_or(-ray.direction);
        Some(Pick { node, point: ray.at(hit.distance), normal, ray, front: hit.front })
    }
}

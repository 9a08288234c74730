//! Meshes, skeletons, materials and clips as plain data, and how they are posed.
//!
//! The conventions are glTF's: Y up, right-handed, counter-clockwise front faces. Every index must
//! be in range and the nodes must form trees; the functions here may panic otherwise.
//!
//! ```
//! use cullery_core::glam::Vec3;
//! use cullery_core::scene::{Mesh, Node, Pose, Scene, Transform};
//!
//! let mesh = Mesh::from_triangles([[Vec3::ZERO, Vec3::X, Vec3::Y]], 0);
//! let transform = Transform { translation: Vec3::Y * 5.0, ..Transform::default() };
//! let node = Node { mesh: Some(0), transform, ..Node::default() };
//! let scene = Scene { nodes: vec![node], roots: vec![0], meshes: vec![mesh.into()], ..Scene::default() };
//! assert_eq!(Pose::rest(&scene).bounds(&scene).max.y, 6.0);
//! ```

mod bones;
mod clip;
mod humanoid;
mod material;
mod mesh;
mod motion;
pub(crate) mod opacity;
mod parts;
mod pick_mesh;
mod pose;
mod retarget;
pub(crate) mod skeleton;
mod tlas;

use std::sync::Arc;

pub use bones::{Rig, split_words};
pub use clip::{Channel, Clip, Interpolation, Property};
use glam::{Affine3A, Quat, Vec3};
pub use humanoid::{HumanBone, Humanoid, Side};
pub use material::{AlphaMap, AlphaMode, Image, ImageAlpha, Material, Texture, Wrap, to_srgb};
pub use mesh::{Influences, Mesh, MorphDelta, MorphTarget, Primitive, Topology};
pub use parts::{Part, Parts};
pub use pick_mesh::PickMesh;
pub use pose::{Deformation, Pose, PosedMesh};
use serde::{Deserialize, Serialize};
#[cfg(feature = "rooms")]
pub(crate) use tlas::Blas;
pub use tlas::{Instance, Tlas, TlasHit};

/// A node's index in [`Scene::nodes`]. For a glTF file it is the file's own node index.
pub type NodeId = usize;

/// Everything that one model file describes.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Scene {
    /// Every node, whether or not a root leads to it.
    #[cfg_attr(feature = "paging", serde(with = "crate::paging::items"))]
    pub nodes: Vec<Node>,
    /// The nodes whose trees are shown.
    pub roots: Vec<NodeId>,
    /// Geometry, which several nodes may share.
    #[cfg_attr(feature = "paging", serde(with = "crate::paging::items"))]
    pub meshes: Vec<Arc<Mesh>>,
    /// Skeletons.
    pub skins: Vec<Skin>,
    /// What [`Primitive::material`] refers to.
    pub materials: Vec<Material>,
    /// What [`Texture::image`] refers to.
    #[cfg_attr(feature = "paging", serde(with = "crate::paging::items"))]
    pub images: Vec<Arc<Image>>,
    /// Animations.
    pub clips: Vec<Clip>,
    /// Whether the model faces −Z, as VRM 0 does, and not glTF's +Z.
    pub faces_backward: bool,
}

/// A node of the hierarchy, which may be a bone or carry a mesh.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Node {
    /// The name that the user knows it by.
    pub name: String,
    /// The nodes that move with it.
    pub children: Vec<NodeId>,
    /// Its rest placement within its parent.
    pub transform: Transform,
    /// An index into [`Scene::meshes`].
    pub mesh: Option<usize>,
    /// An index into [`Scene::skins`]. A skinned mesh follows its joints alone, not this node.
    pub skin: Option<usize>,
    /// The rest weight of each of the mesh's morph targets.
    pub morph_weights: Vec<f32>,
    /// Copies of the mesh, in this node's space. With none, the mesh is drawn once.
    pub instances: Vec<Affine3A>,
}

/// A scale, then a rotation, then a translation.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Transform {
    /// Applied last.
    pub translation: Vec3,
    /// A unit quaternion.
    pub rotation: Quat,
    /// Applied first. A negative product mirrors.
    pub scale: Vec3,
}

impl Default for Transform {
    fn default() -> Self {
        Self { translation: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE }
    }
}

impl From<Transform> for Affine3A {
    fn from(transform: Transform) -> Self {
        Self::from_scale_rotation_translation(transform.scale, transform.rotation, transform.translation)
    }
}

/// The bones that move a mesh.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Skin {
    /// The node of each joint.
    pub joints: Vec<NodeId>,
    /// For each joint, from the mesh's space to the joint's.
    pub inverse_bind: Vec<Affine3A>,
}

impl Scene {
    /// The shown nodes, each with its parent, depth first.
    pub fn shown_nodes(&self) -> Vec<(NodeId, Option<NodeId>)> {
        self.depth_first(&self.roots)
    }

    /// The shown nodes that carry a mesh, depth first.
    pub fn shown_meshes(&self) -> impl Iterator<Item = (NodeId, &Arc<Mesh>)> {
        self.shown_nodes().into_iter().filter_map(|(node, _)| Some((node, self.mesh_of(node)?)))
    }

    /// The mesh that `node` carries, if there is such a node and it has one.
    pub fn mesh_of(&self, node: NodeId) -> Option<&Arc<Mesh>> {
        self.meshes.get(self.nodes.get(node)?.mesh?)
    }

    /// How many triangles are shown, counting every node and instance.
    pub fn triangle_count(&self) -> u64 {
        let copies = |node: NodeId| self.nodes[node].instances.len().max(1) as u64;
        self.shown_meshes().map(|(node, mesh)| mesh.triangles.len() as u64 * copies(node)).sum()
    }

    /// The parent of every node, shown or not.
    pub fn parents(&self) -> Vec<Option<NodeId>> {
        let mut parents = vec![None; self.nodes.len()];
        for (parent, node) in self.nodes.iter().enumerate() {
            for &child in &node.children {
                parents[child] = Some(parent);
            }
        }
        parents
    }

    fn depth_first(&self, roots: &[NodeId]) -> Vec<(NodeId, Option<NodeId>)> {
        let mut order = Vec::with_capacity(self.nodes.len());
        let mut pending: Vec<_> = roots.iter().rev().map(|&root| (root, None)).collect();
        while let Some((node, parent)) = pending.pop() {
            order.push((node, parent));
            pending.extend(self.nodes[node].children.iter().rev().map(|&child| (child, Some(node))));
        }
        order
    }
}

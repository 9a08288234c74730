//! Skins, and what glTF asks of them that FBX does not.

use cullery_core::scene::{Influences, Node, NodeId, Scene, Skin};
use glam::Affine3A;

use crate::math::affine;
use crate::scene::node_id;

/// The joint of the vertices that have no weight, until [`complete`] makes a node for it.
const ANCHOR: NodeId = NodeId::MAX;

/// Converts a skin. `points` has the control point of each vertex. None if the skin has no bone.
pub fn bind(source: &ufbx::SkinDeformer, points: &[u32], to_node: Affine3A) -> Option<(Skin, Vec<Influences>)> {
    let mut skin = Skin::default();
    let from_node = Some(to_node.inverse()).filter(Affine3A::is_finite)?;
    let mut joint = |bone: NodeId, inverse_bind: Affine3A| {
        // A skin may list a joint only once.
        let index = skin.joints.iter().position(|&other| other == bone).unwrap_or_else(|| {
            skin.joints.push(bone);
            skin.inverse_bind.push(inverse_bind);
            skin.joints.len() - 1
        });
        u16::try_from(index).ok()
    };
    let cluster_joint = |cluster: &ufbx::SkinCluster| {
        let bone = cluster.bone_node.as_ref().filter(|bone| !bone.is_root)?;
        joint(node_id(bone.element.typed_id as usize), affine(&cluster.geometry_to_bone) * from_node)
    };
    let joints: Vec<_> = (&source.clusters).into_iter().map(cluster_joint).collect();
    joints.iter().flatten().next()?;

    let mut anchor = None;
    let influences = |&point: &u32| {
        let weights = source.vertices.get(point as usize).map_or(&[][..], |vertex| {
            &source.weights.as_ref()[vertex.weight_begin as usize..][..vertex.num_weights as usize]
        });
        let pairs =
            weights.iter().filter_map(|weight| Some((joints[weight.cluster_index as usize]?, weight.weight as f32)));
        let mut pairs = pairs.filter(|&(_, weight)| weight > 0.0 && weight.is_finite()).peekable();
        if pairs.peek().is_some() {
            return Influences::strongest(pairs);
        }
        Influences::strongest(
            anchor.get_or_insert_with(|| joint(ANCHOR, Affine3A::IDENTITY)).map(|anchor_joint| (anchor_joint, 1.0)),
        )
    };
    let influences = points.iter().map(influences).collect();
    Some((skin, influences))
}

/// Adds a skin unless an equal one is there, and returns its index. FBX has a skin for each mesh, and they are most
/// often alike.
pub fn add(skins: &mut Vec<Skin>, skin: Skin) -> usize {
    let is_alike = |other: &Skin| other.joints == skin.joints && other.inverse_bind == skin.inverse_bind;
    skins.iter().position(is_alike).filter(|_| !skin.joints.contains(&ANCHOR)).unwrap_or_else(|| {
        skins.push(skin);
        skins.len() - 1
    })
}

/// Vertices with no weight follow a child of their node, and the joints of a skin get one root, called `name`.
pub fn complete(scene: &mut Scene, name: &str) {
    for owner in 0..scene.nodes.len() {
        let mut joints = scene.nodes[owner].skin.map(|skin| &mut scene.skins[skin].joints).into_iter().flatten();
        if let Some(joint) = joints.find(|joint| **joint == ANCHOR) {
            *joint = scene.nodes.len();
            scene.nodes[owner].children.push(*joint);
            scene.nodes.push(Node { name: format!("{} anchor", scene.nodes[owner].name), ..Node::default() });
        }
    }
    let parents = scene.parents();
    let root = |&node: &NodeId| std::iter::successors(Some(node), |&node| parents[node]).last();
    if scene.skins.iter().any(|skin| skin.joints.iter().any(|joint| root(joint) != root(&skin.joints[0]))) {
        let children = std::mem::replace(&mut scene.roots, vec![scene.nodes.len()]);
        scene.nodes.push(Node { name: name.into(), children, ..Node::default() });
    }
}

//! How a mesh is attached to the humanoid, judged by the bones that move it.

use std::collections::{BTreeMap, BTreeSet};

use crate::scene::{HumanBone, NodeId, Rig, Side};

/// Where on the humanoid a mesh is attached.
#[derive(Clone, Copy, Default)]
pub(super) struct Attachment {
    /// Whether one bone of a hand alone moves it, as with a book or a sword. A glove also follows the fingers or the
    /// forearm.
    pub is_held: bool,
    /// Whether it has a head, two hands and two feet.
    pub is_whole_figure: bool,
    /// Whether there is a humanoid, and none of its bones moves the mesh.
    pub is_loose: bool,
}

impl Attachment {
    /// The attachment of each of `nodes`.
    pub fn of_nodes(Rig { scene, humanoid }: Rig, nodes: &[NodeId]) -> Vec<Self> {
        let parents = scene.parents();
        let roles: BTreeMap<_, _> = humanoid.bones().map(|(bone, node)| (node, bone)).collect();
        let nearest_bone = |node: NodeId| {
            std::iter::successors(Some(node), |&below| parents[below]).find_map(|above| roles.get(&above).copied())
        };
        let ends_an_arm = |bone: HumanBone| match bone {
            HumanBone::Hand(_) | HumanBone::Finger { .. } => true,
            HumanBone::LowerArm(side) => humanoid.node(HumanBone::Hand(side)).is_none(),
            _ => false,
        };
        let attachment = |&node: &NodeId| {
            let bones: BTreeSet<_> = match scene.nodes[node].skin.zip(scene.mesh_of(node)) {
                Some((skin, mesh)) => {
                    let strongest: BTreeSet<_> = mesh.influences.iter().map(|vertex| vertex.joints[0]).collect();
                    strongest.iter().map(|&joint| nearest_bone(scene.skins[skin].joints[usize::from(joint)])).collect()
                }
                None => [nearest_bone(node)].into(),
            };
            let has = |bone: HumanBone| bones.contains(&Some(bone));
            let has_ends = |side: Side| has(HumanBone::Hand(side)) && has(HumanBone::Foot(side));
            Self {
                is_held: bones.len() == 1 && bones.iter().flatten().copied().any(ends_an_arm),
                is_whole_figure: has(HumanBone::Head) && Side::BOTH.into_iter().all(has_ends),
                is_loose: !roles.is_empty() && scene.nodes[node].skin.is_none() && bones.contains(&None),
            }
        };
        nodes.iter().map(attachment).collect()
    }
}

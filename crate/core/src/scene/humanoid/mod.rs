//! One skeleton for all rigs: the bones of the VRM humanoid, with a spine of any length.

mod names;
mod shape;

use std::collections::BTreeMap;

use glam::{Affine3A, Mat3, Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::skeleton::Skeleton;
use super::{NodeId, Scene};

/// The figure's own left or right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Side {
    /// The figure's left.
    Left,
    /// The figure's right.
    Right,
}

impl Side {
    /// Left, then right.
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];
}

/// A bone that every humanoid has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names say it")]
pub enum HumanBone {
    Hips,
    Neck,
    Head,
    Shoulder(Side),
    UpperArm(Side),
    LowerArm(Side),
    Hand(Side),
    UpperLeg(Side),
    LowerLeg(Side),
    Foot(Side),
    Toes(Side),
    /// Fingers are counted from the thumb, and their three segments from the hand.
    Finger {
        side: Side,
        finger: u8,
        segment: u8,
    },
}

impl HumanBone {
    /// The three bones of an arm, from the trunk outward.
    pub fn arm(side: Side) -> [Self; 3] {
        [Self::UpperArm(side), Self::LowerArm(side), Self::Hand(side)]
    }

    /// The three bones of a leg, from the trunk outward.
    pub fn leg(side: Side) -> [Self; 3] {
        [Self::UpperLeg(side), Self::LowerLeg(side), Self::Foot(side)]
    }

    /// The bone at the far end of this one, for the bones of limbs and fingers.
    pub fn tip(self) -> Option<Self> {
        match self {
            Self::UpperArm(side) => Some(Self::LowerArm(side)),
            Self::LowerArm(side) => Some(Self::Hand(side)),
            Self::UpperLeg(side) => Some(Self::LowerLeg(side)),
            Self::LowerLeg(side) => Some(Self::Foot(side)),
            Self::Finger { side, finger, segment } => Some(Self::Finger { side, finger, segment: segment + 1 }),
            _ => None,
        }
    }
}

/// Which nodes of a scene are the bones of a human figure. Any may be missing, as in the rig of a coat.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Humanoid {
    bones: BTreeMap<HumanBone, NodeId>,
    /// The bones between the hips and the neck, from the bottom up.
    spine: Vec<NodeId>,
    /// The meshes that blink or speak, where the file says so.
    face: Vec<NodeId>,
}

impl Humanoid {
    /// Finds the bones by their names or, if those give no limb, by the shape of the tree.
    pub fn guess(scene: &Scene) -> Self {
        let skeleton = Skeleton::new(scene);
        let named = names::find(&skeleton);
        if named.limbs().next().is_some() { named } else { shape::find(&skeleton).unwrap_or(named) }
    }

    /// Reads the `humanBones` of VRM 0, VRM 1 or VRM Animation. `face` holds the meshes of its facial expressions.
    pub fn from_vrm(table: &BTreeMap<&str, NodeId>, face: Vec<NodeId>) -> Self {
        let mut bones = BTreeMap::new();
        let mut add = |bone: HumanBone, name: &str| bones.extend(table.get(name).map(|&node| (bone, node)));
        add(HumanBone::Hips, "hips");
        add(HumanBone::Neck, "neck");
        add(HumanBone::Head, "head");
        for (side, prefix) in [(Side::Left, "left"), (Side::Right, "right")] {
            let ends = [HumanBone::Shoulder(side), HumanBone::Toes(side)];
            let limbs = HumanBone::arm(side).into_iter().chain(HumanBone::leg(side)).chain(ends);
            let names = ["UpperArm", "LowerArm", "Hand", "UpperLeg", "LowerLeg", "Foot", "Shoulder", "Toes"];
            for (bone, name) in limbs.zip(names) {
                add(bone, &format!("{prefix}{name}"));
            }
            for (finger, name) in (0..).zip(["Thumb", "Index", "Middle", "Ring", "Little"]) {
                // VRM 1 renamed the thumb's segments, so those that the table has are counted off.
                let segments = ["Metacarpal", "Proximal", "Intermediate", "Distal"];
                let names = segments.map(|segment| format!("{prefix}{name}{segment}"));
                for (segment, name) in (0..).zip(names.iter().filter(|name| table.contains_key(name.as_str()))) {
                    add(HumanBone::Finger { side, finger, segment }, name);
                }
            }
        }
        let spine = ["spine", "chest", "upperChest"].into_iter().filter_map(|name| table.get(name).copied());
        Self { bones, spine: spine.collect(), face }
    }

    /// Whether the mesh at `node` blinks or speaks.
    pub(crate) fn is_face(&self, node: NodeId) -> bool {
        self.face.contains(&node)
    }

    /// The node that is `bone`.
    pub fn node(&self, bone: HumanBone) -> Option<NodeId> {
        self.bones.get(&bone).copied()
    }

    /// Every bone that it has apart from the spine, with its node.
    pub fn bones(&self) -> impl Iterator<Item = (HumanBone, NodeId)> {
        self.bones.iter().map(|(&bone, &node)| (bone, node))
    }

    /// The bones between the hips and the neck, from the bottom up.
    pub fn spine(&self) -> &[NodeId] {
        &self.spine
    }

    /// The nodes of a limb, if it has all three.
    pub(crate) fn limb(&self, [upper, lower, end]: [HumanBone; 3]) -> Option<[NodeId; 3]> {
        Some([self.node(upper)?, self.node(lower)?, self.node(end)?])
    }

    /// Its complete arms and legs.
    pub fn limbs(&self) -> impl Iterator<Item = [NodeId; 3]> {
        let limbs = Side::BOTH.into_iter().flat_map(|side| [HumanBone::arm(side), HumanBone::leg(side)]);
        limbs.filter_map(|limb| self.limb(limb))
    }

    /// Pairs each of its bones with the same bone of `other`. Spines are matched end to end, so where their lengths
    /// differ, some bones share a match and others are skipped.
    pub(crate) fn pairs(&self, other: &Self) -> Vec<(NodeId, NodeId)> {
        let mut pairs: Vec<_> = self.bones().filter_map(|(bone, node)| Some((node, other.node(bone)?))).collect();
        let has_top = |humanoid: &Self| {
            let above = [HumanBone::Neck, HumanBone::Head, HumanBone::UpperArm(Side::Left)];
            above.into_iter().any(|bone| humanoid.node(bone).is_some())
        };
        // The rig of a skirt may stop halfway up.
        let own_steps = self.spine.len().saturating_sub(1).max(1);
        let other_steps = if has_top(self) { other.spine.len().saturating_sub(1) } else { own_steps };
        for (index, &node) in self.spine.iter().enumerate() {
            let matched = other.spine.get((index * other_steps + own_steps / 2) / own_steps).or(other.spine.last());
            pairs.extend(matched.map(|&matched| (node, matched)));
        }
        pairs
    }

    /// The rotation that takes +X to the figure's left, +Y up its trunk and +Z to its front. `world` is a pose of its
    /// scene.
    pub(crate) fn orientation(&self, world: &[Affine3A]) -> Option<Quat> {
        let at = |node: NodeId| Vec3::from(world[node].translation);
        let left_axis = |bone: fn(Side) -> HumanBone| {
            (at(self.node(bone(Side::Left))?) - at(self.node(bone(Side::Right))?)).try_normalize()
        };
        let left = left_axis(HumanBone::UpperLeg).or_else(|| left_axis(HumanBone::UpperArm))?;
        let top = self.node(HumanBone::Neck).or(self.node(HumanBone::Head)).or(self.spine.last().copied());
        let trunk = top.zip(self.node(HumanBone::Hips)).map_or(Vec3::Y, |(top, hips)| at(top) - at(hips));
        let up = trunk.reject_from_normalized(left).try_normalize()?;
        Some(Quat::from_mat3(&Mat3::from_cols(left, up, left.cross(up))))
    }

    /// Its [`orientation`](Self::orientation), rounded to the nearest of the world's axes.
    pub(crate) fn axes(&self, world: &[Affine3A]) -> Option<Quat> {
        let nearest_axis = |direction: Vec3| {
            let axis = direction.abs().max_position();
            Vec3::AXES[axis] * direction[axis].signum()
        };
        let orientation = self.orientation(world)?;
        let up = nearest_axis(orientation * Vec3::Y);
        let left = nearest_axis((orientation * Vec3::X).reject_from_normalized(up));
        Some(Quat::from_mat3(&Mat3::from_cols(left, up, left.cross(up))))
    }
}

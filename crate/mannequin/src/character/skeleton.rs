//! The bones, and how strongly each pulls on any point in space.
//! Skin and clothes share one weighting, so they bend alike.

use cullery_core::scene::{Influences, Node, Skin, Transform};
use glam::{Affine3A, Vec3, vec3};

use super::anatomy::{self, ANKLE, ARM_AXIS, ELBOW, SHOULDER, WRIST, from_arm_space};
use crate::modelling::field::{leftward, ramp};

/// A bone of the spine, or a pair of limb bones.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bone {
    Hips,
    Spine,
    Chest,
    Neck,
    Head,
    Shoulder,
    UpperArm,
    LowerArm,
    Hand,
    UpperLeg,
    LowerLeg,
    Foot,
    Toes,
}

/// The character's own left is +x.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// Multiplies a point or direction on the left into its counterpart on this side.
    pub fn mirror(self) -> Vec3 {
        vec3(if self == Self::Left { 1.0 } else { -1.0 }, 1.0, 1.0)
    }
}

/// Each bone with its name, its parent and where it pivots on the left side.
const BONES: [(Bone, &str, Option<Bone>, Vec3); Bone::COUNT] = [
    (Bone::Hips, "Hips", None, vec3(0.0, 0.97, -0.005)),
    (Bone::Spine, "Spine", Some(Bone::Hips), vec3(0.0, 1.08, -0.01)),
    (Bone::Chest, "Chest", Some(Bone::Spine), vec3(0.0, 1.22, -0.015)),
    (Bone::Neck, "Neck", Some(Bone::Chest), vec3(0.0, 1.51, -0.025)),
    (Bone::Head, "Head", Some(Bone::Neck), vec3(0.0, 1.61, -0.005)),
    (Bone::Shoulder, "Shoulder", Some(Bone::Chest), vec3(0.03, 1.44, -0.005)),
    (Bone::UpperArm, "UpperArm", Some(Bone::Shoulder), SHOULDER),
    (Bone::LowerArm, "LowerArm", Some(Bone::UpperArm), from_arm_space(ELBOW)),
    (Bone::Hand, "Hand", Some(Bone::LowerArm), from_arm_space(WRIST)),
    (Bone::UpperLeg, "UpperLeg", Some(Bone::Hips), vec3(0.088, 0.925, 0.005)),
    (Bone::LowerLeg, "LowerLeg", Some(Bone::UpperLeg), vec3(0.113, 0.5, 0.008)),
    (Bone::Foot, "Foot", Some(Bone::LowerLeg), ANKLE),
    (Bone::Toes, "Toes", Some(Bone::Foot), vec3(0.151, 0.02, 0.11)),
];

/// The spine's joints, then the left limbs', then the right's. A joint's number is also its node's.
pub const JOINT_COUNT: usize = Bone::COUNT + Bone::PAIRED;

impl Bone {
    pub const COUNT: usize = Self::Toes as usize + 1;
    const PAIRED: usize = Self::COUNT - Self::Shoulder as usize;

    fn is_paired(self) -> bool {
        self as usize >= Self::Shoulder as usize
    }

    /// A bone of the spine is the same joint on both sides.
    pub fn joint(self, side: Side) -> usize {
        self as usize + if self.is_paired() && side == Side::Right { Self::PAIRED } else { 0 }
    }

    /// Where it turns, in the rest pose.
    pub fn pivot(self, side: Side) -> Vec3 {
        BONES[self as usize].3 * side.mirror()
    }
}

/// The joints' nodes, none of them rotated at rest, and the skin that binds to them.
pub fn skeleton() -> (Vec<Node>, Skin) {
    let mut nodes: Vec<Node> = Vec::new();
    let mut skin = Skin::default();
    for (side, prefix) in Side::BOTH.into_iter().zip(["Left", "Right"]) {
        for (bone, name, parent, _) in BONES.into_iter().filter(|(bone, ..)| side == Side::Left || bone.is_paired()) {
            if let Some(parent) = parent {
                nodes[parent.joint(side)].children.push(bone.joint(side));
            }
            let translation = bone.pivot(side) - parent.map_or(Vec3::ZERO, |parent| parent.pivot(side));
            nodes.push(Node {
                name: [if bone.is_paired() { prefix } else { "" }, name].concat(),
                transform: Transform { translation, ..Transform::default() },
                ..Node::default()
            });
            skin.joints.push(bone.joint(side));
            skin.inverse_bind.push(Affine3A::from_translation(-bone.pivot(side)));
        }
    }
    (nodes, skin)
}

/// The pull of each [`Bone`] on one point, summing to one.
pub struct Weights([f32; Bone::COUNT]);

impl Weights {
    /// All weight starts at the hips, and each bone in turn takes a share of its parent's.
    pub fn at(point: Vec3) -> Self {
        let point = leftward(point);
        let past = |bone: Bone, direction: Vec3, blend: f32| {
            ramp((point - bone.pivot(Side::Left)).dot(direction), -blend, blend)
        };
        // Near the armpit the nearer of arm and trunk decides. Further off, plain planes keep the legs and neck out.
        let nearer_arm = ramp(anatomy::trunk(point) - anatomy::arm(point), -0.04, 0.045).max(ramp(point.x, 0.3, 0.35));
        let outboard = ramp(point.x + 0.3 * (point.y - SHOULDER.y).min(0.0), 0.06, 0.11);
        let arm = nearer_arm * outboard * ramp(point.y, 0.6, 0.7);
        let collar = ramp(point.x, 0.04, 0.16) * ramp(point.y, 1.28, 1.44);
        let handovers = [
            (Bone::Hips, Bone::UpperArm, arm),
            (Bone::UpperArm, Bone::LowerArm, past(Bone::LowerArm, ARM_AXIS, 0.05)),
            (Bone::LowerArm, Bone::Hand, past(Bone::Hand, ARM_AXIS, 0.025)),
            (Bone::Hips, Bone::UpperLeg, past(Bone::UpperLeg, vec3(0.35, -0.9, 0.15), 0.09)),
            (Bone::UpperLeg, Bone::LowerLeg, past(Bone::LowerLeg, Vec3::NEG_Y, 0.07)),
            (Bone::LowerLeg, Bone::Foot, past(Bone::Foot, vec3(0.0, -0.95, 0.3), 0.045)),
            (Bone::Foot, Bone::Toes, past(Bone::Toes, Vec3::Z, 0.03)),
            (Bone::Hips, Bone::Spine, past(Bone::Spine, Vec3::Y, 0.07)),
            (Bone::Spine, Bone::Chest, past(Bone::Chest, Vec3::Y, 0.08)),
            (Bone::Chest, Bone::Neck, past(Bone::Neck, vec3(-0.3, 0.9, 0.3), 0.03)),
            (Bone::Neck, Bone::Head, past(Bone::Head, vec3(0.0, 0.75, 0.66), 0.022).max(ramp(point.y, 1.6, 1.66))),
            (Bone::Chest, Bone::Shoulder, collar),
        ];
        let mut weights = [0.0; Bone::COUNT];
        weights[Bone::Hips as usize] = 1.0;
        for (giver, taker, share) in handovers {
            weights[taker as usize] = weights[giver as usize] * share;
            weights[giver as usize] *= 1.0 - share;
        }
        Self(weights)
    }

    pub fn of(&self, bone: Bone) -> f32 {
        self.0[bone as usize]
    }

    /// Deals the weights to the joints of `point`. Near the midline both sides' limbs share them.
    pub fn influences(&self, point: Vec3) -> Influences {
        const NEGLIGIBLE: f32 = 0.002;
        // Wide behind the seat, where a jacket's skirt spans both legs.
        let blend = 0.02 + 0.12 * ramp(point.z, -0.06, -0.13) * ramp(point.y, 0.7, 0.8);
        let left = ramp(point.x, -blend, blend);
        let mut pulls = [0.0; JOINT_COUNT];
        for (bone, ..) in BONES {
            pulls[bone.joint(Side::Left)] += self.of(bone) * left;
            pulls[bone.joint(Side::Right)] += self.of(bone) * (1.0 - left);
        }
        Influences::strongest((0..).zip(pulls).filter(|&(_, pull)| pull > NEGLIGIBLE))
    }
}

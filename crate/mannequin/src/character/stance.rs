//! One frame of animation, set as an animator would: the spine and arms by angle, the legs by where the feet go.

use glam::{EulerRot, Quat, Vec3};

use super::anatomy::ARM_AXIS;
use super::skeleton::{Bone, JOINT_COUNT, Side};

/// Angles are in degrees. Those of a limb are given for the left side and mirrored for the right.
pub struct Stance {
    /// Where the hips are.
    pub root: Vec3,
    /// Each joint's rotation within its parent.
    pub rotations: [Quat; JOINT_COUNT],
}

/// The angles of an arm, from hanging straight with the palm to the thigh.
#[derive(Clone, Copy, Default)]
pub struct Arm {
    /// Out to the side.
    pub raise: f32,
    /// Forwards.
    pub swing: f32,
    /// About its own length, thumb outwards.
    pub twist: f32,
    /// At the elbow.
    pub bend: f32,
}

/// Where a foot is, relative to the rest pose.
#[derive(Clone, Copy, Default)]
pub struct Step {
    /// In metres, with x away from the midline.
    pub offset: Vec3,
    /// Positive lifts the heel about the ball of the foot; negative lifts the toes about the heel.
    pub roll: f32,
    /// Toes outwards.
    pub turn: f32,
}

impl Stance {
    /// The rest pose, with the hips moved by `shift`.
    pub fn shifted(shift: Vec3) -> Self {
        Self { root: Bone::Hips.pivot(Side::Left) + shift, rotations: [Quat::IDENTITY; JOINT_COUNT] }
    }

    /// Bows a bone of the spine forwards, turns it to the left and tilts it to the right.
    pub fn bend(&mut self, bone: Bone, [bow, turn, tilt]: [f32; 3]) {
        let rotation = Quat::from_euler(EulerRot::YXZ, turn.to_radians(), bow.to_radians(), tilt.to_radians());
        self.set(bone, Side::Left, rotation);
    }

    pub fn pose_arm(&mut self, side: Side, Arm { raise, swing, twist, bend }: Arm) {
        /// The share of the arm's elevation above the A-pose that comes from the collarbone.
        const SHRUG: f32 = 0.3;
        let rest = libm::asinf(ARM_AXIS.x).to_degrees();
        let shrug = about(Vec3::Z, SHRUG * (raise - rest).max(-16.0));
        let arm = about(Vec3::NEG_X, swing) * about(Vec3::Z, raise - rest) * about(-ARM_AXIS, twist);
        self.set(Bone::Shoulder, side, shrug);
        self.set(Bone::UpperArm, side, shrug.inverse() * arm);
        self.set(Bone::LowerArm, side, about(ARM_AXIS.cross(Vec3::Z), bend));
    }

    /// Solves the leg as two bones with the knee over the toes. The hips must be posed first.
    pub fn plant_foot(&mut self, side: Side, Step { offset, roll, turn }: Step) {
        const HEEL: Vec3 = Vec3::new(0.135, 0.0, -0.075);
        let [pelvis, hip, knee, ankle, ball] =
            [Bone::Hips, Bone::UpperLeg, Bone::LowerLeg, Bone::Foot, Bone::Toes].map(|bone| bone.pivot(Side::Left));
        let hips = mirrored(self.rotations[Bone::Hips as usize], side);
        let heading = about(Vec3::Y, turn);
        let foot = heading * about(Vec3::X, roll);
        let fulcrum = if roll > 0.0 { ball } else { HEEL };
        let target = ankle + offset + heading * (fulcrum - ankle) + foot * (ankle - fulcrum);
        let reach = target - (self.root * side.mirror() + hips * (hip - pelvis));

        let thigh = knee - hip;
        let shin = ankle - knee;
        let (axis, span) = reach.normalize_and_length();
        let along = ((span * span + thigh.length_squared() - shin.length_squared()) / (2.0 * span)).min(thigh.length());
        let forward = (heading * Vec3::Z).reject_from_normalized(axis).normalize();
        let to_knee = axis * along + forward * (thigh.length_squared() - along * along).max(0.0).sqrt();
        let upper = Quat::from_rotation_arc(heading * thigh.normalize(), to_knee.normalize()) * heading;
        let lower = Quat::from_rotation_arc(upper * shin.normalize(), (reach - to_knee).normalize()) * upper;

        self.set(Bone::UpperLeg, side, hips.inverse() * upper);
        self.set(Bone::LowerLeg, side, upper.inverse() * lower);
        self.set(Bone::Foot, side, lower.inverse() * foot);
        self.set(Bone::Toes, side, about(Vec3::NEG_X, roll.max(0.0)));
    }

    fn set(&mut self, bone: Bone, side: Side, rotation: Quat) {
        self.rotations[bone.joint(side)] = mirrored(rotation, side).normalize();
    }
}

fn about(axis: Vec3, degrees: f32) -> Quat {
    Quat::from_axis_angle(axis, degrees.to_radians())
}

fn mirrored(rotation: Quat, side: Side) -> Quat {
    let sign = side.mirror().x;
    Quat::from_xyzw(rotation.x, rotation.y * sign, rotation.z * sign, rotation.w)
}

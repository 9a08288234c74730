//! An everyday range of motion, for a figure that comes with no clips.

use glam::{Mat3A, Quat, Vec3, vec3};

use super::skeleton::Skeleton;
use super::{Channel, Clip, HumanBone, Interpolation, NodeId, Pose, Property, Rig, Scene, Side};

/// Where a limb's upper and lower bones point: out from the body, up, and forward.
type Limb = [Vec3; 2];

const HANGING: Limb = [vec3(0.3, -1.0, 0.0), vec3(0.2, -1.0, 0.3)];
const SWUNG_BACK: Limb = [vec3(0.3, -1.0, -0.5), vec3(0.2, -1.0, -0.1)];
const SWUNG_FORWARD: Limb = [vec3(0.3, -1.0, 0.5), vec3(0.0, 0.1, 1.0)];
const REACHING: Limb = [vec3(0.3, 0.0, 1.0), vec3(0.1, 0.2, 1.0)];
const RAISED: Limb = [vec3(1.0, 0.6, 0.2), vec3(0.4, 1.0, 0.3)];
const STANDING: Limb = [vec3(0.08, -1.0, 0.0), vec3(0.06, -1.0, -0.05)];
const LEADING: Limb = [vec3(0.08, -1.0, 0.6), vec3(0.06, -1.0, 0.1)];
const TRAILING: Limb = [vec3(0.08, -1.0, -0.35), vec3(0.06, -1.0, -0.9)];
const SEATED: Limb = [vec3(0.2, -0.3, 1.0), vec3(0.06, -1.0, -0.2)];
const APART: Limb = [vec3(0.4, -1.0, 0.05), vec3(0.35, -1.0, -0.05)];

/// The left and right arms, the left and right legs, and the spine's bow, twist and lean in radians.
const KEY_POSES: [([Limb; 4], Vec3); 7] = [
    ([HANGING, HANGING, STANDING, STANDING], Vec3::ZERO),
    ([SWUNG_BACK, SWUNG_FORWARD, LEADING, TRAILING], vec3(0.05, 0.15, 0.0)),
    ([SWUNG_FORWARD, SWUNG_BACK, TRAILING, LEADING], vec3(0.05, -0.15, 0.0)),
    ([RAISED, HANGING, APART, APART], vec3(-0.1, 0.3, -0.2)),
    ([HANGING, RAISED, APART, APART], vec3(-0.1, -0.3, 0.2)),
    ([REACHING, REACHING, SEATED, SEATED], vec3(0.4, 0.0, 0.0)),
    ([HANGING, HANGING, STANDING, STANDING], Vec3::ZERO),
];

impl Clip {
    /// A clip in which the figure strides, reaches, leans and sits. `None` if its humanoid has no whole limb.
    pub fn range_of_motion(Rig { scene, humanoid }: Rig) -> Option<Self> {
        humanoid.limbs().next()?;
        let [left, right] = Side::BOTH;
        let limbs = [HumanBone::arm(left), HumanBone::arm(right), HumanBone::leg(left), HumanBone::leg(right)]
            .map(|limb| humanoid.limb(limb));
        let by_format = Quat::from_rotation_y(if scene.faces_backward { std::f32::consts::PI } else { 0.0 });
        let figure_axes = humanoid.axes(&Pose::rest(scene).world).unwrap_or(by_format);

        // Rigify's deforming bones are often exported loose. Bending that spine would leave the arms behind.
        let skeleton = Skeleton::new(scene);
        let carries_arms = |&bone: &NodeId| limbs[..2].iter().flatten().all(|arm| skeleton.is_below(arm[0], bone));
        let carries_legs = |&bone: &NodeId| limbs[2..].iter().flatten().any(|leg| skeleton.is_below(leg[0], bone));
        let waist = humanoid.spine().iter().copied().filter(carries_arms).find(|bone| !carries_legs(bone));

        let mut channels: Vec<Channel> = Vec::new();
        for (second, (directions, bend)) in KEY_POSES.into_iter().enumerate() {
            let mut builder = PoseBuilder { scene, parents: &skeleton.parents, keys: Clip::default() };
            let bend = figure_axes * Quat::from_scaled_axis(bend) * figure_axes.inverse();
            for bone in waist.into_iter().chain(humanoid.node(HumanBone::Head)) {
                builder.rotate(bone, bend);
            }
            for (index, (limb, directions)) in limbs.iter().zip(directions).enumerate() {
                let outward = vec3(if index % 2 == 0 { 1.0 } else { -1.0 }, 1.0, 1.0);
                for (ends, direction) in limb.iter().flat_map(|limb| limb.windows(2)).zip(directions) {
                    builder.aim(ends[0], ends[1], figure_axes * (direction * outward).normalize());
                }
            }
            for (index, mut key) in builder.keys.channels.into_iter().enumerate() {
                key.times = vec![second as f32];
                match channels.get_mut(index) {
                    Some(channel) => {
                        channel.times.extend(key.times);
                        channel.values.extend(key.values);
                    }
                    None => channels.push(key),
                }
            }
        }
        Some(Self { name: "Range of motion".into(), channels })
    }
}

/// A figure that is posed one bone at a time, parents first.
struct PoseBuilder<'a> {
    scene: &'a Scene,
    parents: &'a [Option<NodeId>],
    /// One key for each bone that has been rotated.
    keys: Clip,
}

impl PoseBuilder<'_> {
    fn aim(&mut self, bone: NodeId, tip: NodeId, direction: Vec3) {
        let world = Pose::at(self.scene, &self.keys, 0.0).world;
        let along = Vec3::from(world[tip].translation - world[bone].translation).normalize_or(direction);
        self.rotate(bone, Quat::from_rotation_arc(along, direction));
    }

    /// Rotates a bone about the world's axes.
    fn rotate(&mut self, bone: NodeId, world_rotation: Quat) {
        let world = Pose::at(self.scene, &self.keys, 0.0).world;
        let parent = self.parents[bone].map_or(Mat3A::IDENTITY, |parent| world[parent].matrix3);
        let rotation = to_local_rotation(parent, world_rotation) * self.scene.nodes[bone].transform.rotation;
        self.keys.channels.push(Channel {
            node: bone,
            property: Property::Rotation,
            interpolation: Interpolation::Linear,
            times: vec![0.0],
            values: rotation.to_array().into(),
        });
    }
}

/// Expresses a rotation about the world's axes in the axes of `space`.
pub(super) fn to_local_rotation(space: Mat3A, world_rotation: Quat) -> Quat {
    let (axis, angle) = world_rotation.to_axis_angle();
    // Under a mirror, the same rotation goes the other way round.
    let axis = (space.transpose() * axis).normalize_or(Vec3::Y) * space.determinant().signum();
    Quat::from_axis_angle(axis, angle)
}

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
const STANCES: [([Limb; 4], Vec3); 7] = [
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
    #[doc(hidden)]
    pub fn range_of_motion(Rig { scene, humanoid }: Rig) -> Option<Self> {
        humanoid.limbs().next()?;
        let [left, right] = Side::BOTH;
        let limbs = [HumanBone::arm(left), HumanBone::arm(right), HumanBone::leg(left), HumanBone::leg(right)]
            .map(|limb| humanoid.limb(limb));
        let by_format = Quat::from_rotation_y(if scene.faces_backward { std::f32::consts::PI } else { 0.0 });
        let about = humanoid.axes(&Pose::rest(scene).world).unwrap_or(by_format);

        // Rigify's deforming bones are often exported loose. Bending that spine would leave the arms behind.
        let skeleton = Skeleton::new(scene);
        let carries_arms = |&bone: &NodeId| limbs[..2].iter().flatten().all(|arm| skeleton.is_below(arm[0], bone));
        let carries_legs = |&bone: &NodeId| limbs[2..].iter().flatten().any(|leg| skeleton.is_below(leg[0], bone));
        let waist = humanoid.spine().iter().copied().filter(carries_arms).find(|bone| !carries_legs(bone));

        let mut channels: Vec<Channel> = Vec::new();
        for (second, (directions, bend)) in STANCES.into_iter().enumerate() {
            let mut puppet = Puppet { scene, parents: &skeleton.parents, held: Clip::default() };
            let bend = about * Quat::from_scaled_axis(bend) * about.inverse();
            waist.into_iter().chain(humanoid.node(HumanBone::Head)).for_each(|bone| puppet.turn(bone, bend));
            for (place, (limb, directions)) in limbs.iter().zip(directions).enumerate() {
                let outward = vec3(if place % 2 == 0 { 1.0 } else { -1.0 }, 1.0, 1.0);
                for (ends, direction) in limb.iter().flat_map(|limb| limb.windows(2)).zip(directions) {
                    puppet.point(ends[0], ends[1], about * (direction * outward).normalize());
                }
            }
            for (place, mut key) in puppet.held.channels.into_iter().enumerate() {
                key.times = vec![second as f32];
                match channels.get_mut(place) {
                    Some(Channel { times, values, .. }) => _ = (times.extend(key.times), values.extend(key.values)),
                    None => channels.push(key),
                }
            }
        }
        Some(Self { name: "Range of motion".into(), channels })
    }
}

/// A figure that is posed one bone at a time, parents first.
struct Puppet<'a> {
    scene: &'a Scene,
    parents: &'a [Option<NodeId>],
    /// One key for each bone that has been turned.
    held: Clip,
}

impl Puppet<'_> {
    fn point(&mut self, bone: NodeId, tip: NodeId, direction: Vec3) {
        let world = Pose::at(self.scene, &self.held, 0.0).world;
        let along = Vec3::from(world[tip].translation - world[bone].translation).normalize_or(direction);
        self.turn(bone, Quat::from_rotation_arc(along, direction));
    }

    /// `turn` is about the world's axes.
    fn turn(&mut self, bone: NodeId, turn: Quat) {
        let world = Pose::at(self.scene, &self.held, 0.0).world;
        let parent = self.parents[bone].map_or(Mat3A::IDENTITY, |parent| world[parent].matrix3);
        let rotation = in_space_of(parent, turn) * self.scene.nodes[bone].transform.rotation;
        self.held.channels.push(Channel {
            node: bone,
            property: Property::Rotation,
            interpolation: Interpolation::Linear,
            times: vec![0.0],
            values: rotation.to_array().into(),
        });
    }
}

/// A turn about the world's axes, as one about those of `space`.
pub(super) fn in_space_of(space: Mat3A, turn: Quat) -> Quat {
    let (axis, angle) = turn.to_axis_angle();
    // Under a mirror, the same turn goes the other way round.
    let axis = (space.transpose() * axis).normalize_or(Vec3::Y) * space.determinant().signum();
    Quat::from_axis_angle(axis, angle)
}

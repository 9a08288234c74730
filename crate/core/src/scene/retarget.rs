//! Plays one humanoid's clip on another.
//!
//! Each bone of the target turns in the world as its match does. The two may differ in size, facing, bone axes and
//! rest pose, so the target is first bent into the source's rest pose, limb by limb.

use std::collections::BTreeMap;

use glam::{Affine3A, Quat, Vec3};

use super::motion::in_space_of;
use super::skeleton::Skeleton;
use super::{Channel, Clip, HumanBone, Interpolation, NodeId, Pose, Property, Rig};

const KEYS_PER_SECOND: f32 = 30.0;
/// A longer clip gets its keys further apart.
const MAX_KEYS: usize = 1800;

impl Clip {
    /// This clip of `source`, for `target`. `None` unless both have a whole limb.
    #[doc(hidden)]
    pub fn retargeted(&self, source: Rig, target: Rig) -> Option<Self> {
        let retargeting = Retargeting::new(source, target)?;
        let steps = ((self.duration() * KEYS_PER_SECOND).ceil() as usize).clamp(1, MAX_KEYS);
        let mut channels = BTreeMap::<(NodeId, usize), Channel>::new();
        for step in 0..=steps {
            let time = self.duration() * step as f32 / steps as f32;
            retargeting.pose(&Pose::at(source.scene, self, time).world, |node, property, value| {
                let empty = Channel { node, property, interpolation: Interpolation::Linear, ..Channel::default() };
                let channel = channels.entry((node, property as usize)).or_insert(empty);
                channel.times.push(time);
                channel.values.extend(value);
            });
        }
        Some(Self { name: self.name.clone(), channels: channels.into_values().collect() })
    }
}

struct Retargeting<'a> {
    target: Skeleton<'a>,
    source_rest: Vec<Affine3A>,
    target_rest: Vec<Affine3A>,
    /// From the source's world to the target's.
    facing: Quat,
    scale: f32,
    /// The source's hips and the target's.
    hips: Option<(NodeId, NodeId)>,
    /// For each bone of the target that has a match: that match, and the turn into the source's rest pose.
    matches: BTreeMap<NodeId, (NodeId, Quat)>,
}

impl<'a> Retargeting<'a> {
    fn new(source: Rig, target: Rig<'a>) -> Option<Self> {
        let source_rest = Pose::rest(source.scene).world;
        let target_rest = Pose::rest(target.scene).world;
        let facing = target.humanoid.axes(&target_rest)? * source.humanoid.axes(&source_rest)?.inverse();
        let limb_length = |rig: Rig, world: &[Affine3A]| {
            let [upper, lower, end] = rig.humanoid.limbs().last()?.map(|node| world[node].translation);
            Some(upper.distance(lower) + lower.distance(end))
        };
        let scale = limb_length(target, &target_rest)? / limb_length(source, &source_rest)?;

        let direction = |rig: Rig, world: &[Affine3A], bone: HumanBone| {
            let along =
                world[rig.humanoid.node(bone.tip()?)?].translation - world[rig.humanoid.node(bone)?].translation;
            Vec3::from(along).try_normalize()
        };
        let skeleton = Skeleton::new(target.scene);
        let roles: BTreeMap<_, _> = target.humanoid.bones().map(|(bone, node)| (node, bone)).collect();
        let pairs: BTreeMap<_, _> = target.humanoid.pairs(source.humanoid).into_iter().collect();
        let mut matches = BTreeMap::<NodeId, (NodeId, Quat)>::new();
        for (node, matched) in skeleton.bones.iter().filter_map(|node| Some((*node, *pairs.get(node)?))) {
            let inherited = skeleton.ancestors(node).find_map(|above| matches.get(&above)).map(|&(_, bend)| bend);
            let mut bend = inherited.unwrap_or_default();
            match roles.get(&node) {
                // Both stand flat on the ground, however far apart their legs are.
                Some(HumanBone::Foot(_)) => bend = Quat::IDENTITY,
                Some(&bone) => {
                    let own = direction(target, &target_rest, bone);
                    if let Some((own, wanted)) = own.zip(direction(source, &source_rest, bone)) {
                        bend = Quat::from_rotation_arc(bend * own, facing * wanted) * bend;
                    }
                }
                None => {}
            }
            matches.insert(node, (matched, bend));
        }
        let hips = source.humanoid.node(HumanBone::Hips).zip(target.humanoid.node(HumanBone::Hips));
        scale.is_finite().then_some(Self { target: skeleton, source_rest, target_rest, facing, scale, hips, matches })
    }

    /// Gives `key` the local values that put the target in the source's `pose`.
    fn pose(&self, pose: &[Affine3A], mut key: impl FnMut(NodeId, Property, &[f32])) {
        let turn_of = |node: NodeId| {
            let &(matched, bend) = self.matches.get(&node)?;
            let turned = (pose[matched] * self.source_rest[matched].inverse()).to_scale_rotation_translation().1;
            let turned = Some(turned.normalize()).filter(|turned| turned.is_finite()).unwrap_or_default();
            Some(self.facing * turned * self.facing.inverse() * bend)
        };
        let space_of = |node: NodeId| self.target.parents[node].map_or(Affine3A::IDENTITY, |up| self.target_rest[up]);
        let rest_of = |node: NodeId| self.target.scene.nodes[node].transform;

        for &node in self.matches.keys() {
            let above = self.target.ancestors(node).find_map(turn_of).unwrap_or_default();
            let own = above.inverse() * turn_of(node).unwrap_or_default();
            let rotation = in_space_of(space_of(node).matrix3, own) * rest_of(node).rotation;
            key(node, Property::Rotation, &rotation.normalize().to_array());
        }
        if let Some((source, target)) = self.hips {
            let moved = Vec3::from(pose[source].translation - self.source_rest[source].translation);
            let local = space_of(target).inverse().transform_vector3(self.facing * moved * self.scale);
            key(target, Property::Translation, &(rest_of(target).translation + local).to_array());
        }
    }
}

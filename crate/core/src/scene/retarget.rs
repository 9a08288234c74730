//! Plays one humanoid's clip on another.
//!
//! Each bone of the target rotates in world space as its match does. The two rigs may differ in size, facing, bone axes
//! and rest pose, so the target is first bent into the source's rest pose, limb by limb.

use std::collections::BTreeMap;

use glam::{Affine3A, Quat, Vec3};

use super::motion::to_local_rotation;
use super::skeleton::Skeleton;
use super::{Channel, Clip, HumanBone, Interpolation, NodeId, Pose, Property, Rig};

const KEYS_PER_SECOND: f32 = 30.0;
/// A longer clip gets its keys further apart.
const MAX_KEYS: usize = 1800;

impl Clip {
    /// Converts this clip from the rig `source` to `target`. `None` unless both have a whole limb.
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
    /// For each bone of the target that has a match: that match, and the rotation into the source's rest pose.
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
            let inherited =
                skeleton.ancestors(node).find_map(|above| matches.get(&above)).map(|&(_, correction)| correction);
            let mut correction = inherited.unwrap_or_default();
            match roles.get(&node) {
                // Both stand flat on the ground, however far apart their legs are.
                Some(HumanBone::Foot(_)) => correction = Quat::IDENTITY,
                Some(&bone) => {
                    let current = direction(target, &target_rest, bone);
                    if let Some((current, wanted)) = current.zip(direction(source, &source_rest, bone)) {
                        correction = Quat::from_rotation_arc(correction * current, facing * wanted) * correction;
                    }
                }
                None => {}
            }
            matches.insert(node, (matched, correction));
        }
        let hips = source.humanoid.node(HumanBone::Hips).zip(target.humanoid.node(HumanBone::Hips));
        scale.is_finite().then_some(Self { target: skeleton, source_rest, target_rest, facing, scale, hips, matches })
    }

    /// Gives `key` the local values that put the target in the source's `pose`.
    fn pose(&self, pose: &[Affine3A], mut key: impl FnMut(NodeId, Property, &[f32])) {
        let world_rotation = |node: NodeId| {
            let &(matched, correction) = self.matches.get(&node)?;
            let delta = (pose[matched] * self.source_rest[matched].inverse()).to_scale_rotation_translation().1;
            let delta = Some(delta.normalize()).filter(|delta| delta.is_finite()).unwrap_or_default();
            Some(self.facing * delta * self.facing.inverse() * correction)
        };
        let parent_transform =
            |node: NodeId| self.target.parents[node].map_or(Affine3A::IDENTITY, |up| self.target_rest[up]);
        let rest_transform = |node: NodeId| self.target.scene.nodes[node].transform;

        for &node in self.matches.keys() {
            let above = self.target.ancestors(node).find_map(world_rotation).unwrap_or_default();
            let relative = above.inverse() * world_rotation(node).unwrap_or_default();
            let rotation = to_local_rotation(parent_transform(node).matrix3, relative) * rest_transform(node).rotation;
            key(node, Property::Rotation, &rotation.normalize().to_array());
        }
        if let Some((source, target)) = self.hips {
            let moved = Vec3::from(pose[source].translation - self.source_rest[source].translation);
            let local = parent_transform(target).inverse().transform_vector3(self.facing * moved * self.scale);
            key(target, Property::Translation, &(rest_transform(target).translation + local).to_array());
        }
    }
}

//! An everyday range of motion, for a figure that comes with no clips.

use glam::{Quat, Vec3, vec3};

use super::{Channel, Clip, Interpolation, NodeId, Pose, Property, Scene};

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

const ARM: [&str; 3] = ["upperarm", "lowerarm", "hand"];
const LEG: [&str; 3] = ["upperleg", "lowerleg", "foot"];

impl Clip {
    /// A clip in which the figure strides, reaches, leans and sits. `None` if no limb is known by its bones' names.
    #[doc(hidden)]
    pub fn range_of_motion(scene: &Scene) -> Option<Self> {
        let bones = scene.keyed_bones();
        let limbs = [("left", ARM), ("right", ARM), ("left", LEG), ("right", LEG)].map(|(side, names)| {
            let [upper, lower, end] = names.map(|name| bones.get(&format!("{side} {name}")).copied());
            Some([upper?, lower?, end?])
        });
        limbs.iter().find_map(|&limb| limb)?;
        let about = Quat::from_rotation_y(if scene.faces_backward { std::f32::consts::PI } else { 0.0 });

        let mut channels: Vec<Channel> = Vec::new();
        for (second, (directions, bend)) in STANCES.into_iter().enumerate() {
            let mut puppet = Puppet { scene, parents: scene.parents(), held: Clip::default() };
            let bend = about * Quat::from_scaled_axis(bend) * about.inverse();
            ["spine", "head"].into_iter().filter_map(|name| bones.get(name)).for_each(|&bone| puppet.turn(bone, bend));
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
    parents: Vec<Option<NodeId>>,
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
        let parent = self.parents[bone].map_or(glam::Mat3A::IDENTITY, |parent| world[parent].matrix3);
        let (axis, angle) = turn.to_axis_angle();
        // Under a mirror, the same turn goes the other way round.
        let axis = (parent.transpose() * axis).normalize_or(Vec3::Y) * parent.determinant().signum();
        let rotation = Quat::from_axis_angle(axis, angle) * self.scene.nodes[bone].transform.rotation;
        self.held.channels.push(Channel {
            node: bone,
            property: Property::Rotation,
            interpolation: Interpolation::Linear,
            times: vec![0.0],
            values: rotation.to_array().into(),
        });
    }
}

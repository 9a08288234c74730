//! The set on which a scene is shown: its floor, its sun, and the room that its clips need.

use cullery_core::geometry::Aabb;
use cullery_core::scene::{Clip, Pose, Scene};
use cullery_render::{Frame, Ground};
use glam::{EulerRot, Quat, UVec2, Vec3};

use crate::camera::EditorCamera;

/// The sun stands to the camera's left and turns with it, so that whichever side is worked on is lit.
const SUN_YAW: f32 = -0.7;
const SUN_ELEVATION: f32 = 0.8;
const CLIP_SAMPLES: usize = 16;

pub struct Staging {
    pub rest: Aabb,
    /// Roughly all that the current clip reaches.
    pub reach: Aabb,
}

impl Staging {
    pub fn new(scene: &Scene) -> Self {
        Self::around(Pose::rest(scene).bounds(scene))
    }

    pub fn around(rest: Aabb) -> Self {
        Self { rest, reach: rest }
    }

    /// Follows the nodes that `clip` moves and all joints, which is far cheaper than posing meshes.
    pub fn make_room_for(&mut self, scene: &Scene, clip: Option<&Clip>) {
        let poses = clip.into_iter().flat_map(|clip| {
            let times = (0..=CLIP_SAMPLES).map(|sample| clip.duration() * sample as f32 / CLIP_SAMPLES as f32);
            times.map(move |time| (clip, Pose::at(scene, clip, time)))
        });
        let swept = poses.map(|(clip, pose)| {
            let joints = scene.skins.iter().flat_map(|skin| skin.joints.iter().copied());
            let nodes = joints.chain(clip.channels.iter().map(|channel| channel.node));
            Aabb::around(nodes.map(|node| pose.world[node].translation.into()))
        });
        self.reach = swept.fold(self.rest, Aabb::union).grown(self.rest.radius() * 0.15);
    }

    /// The set with nothing on it yet.
    pub fn frame<'a>(&self, scene: &'a Scene, camera: &EditorCamera, size: UVec2) -> Frame<'a> {
        let radius = self.rest.radius().max(f32::EPSILON);
        // A hair below the lowest point, so that a floor in the model wins the depth test.
        let floor = self.rest.centre() - Vec3::Y * (self.rest.size().y / 2.0 + radius * 0.001);
        Frame {
            sun: Quat::from_euler(EulerRot::YXZ, camera.yaw() + SUN_YAW, -SUN_ELEVATION, 0.0) * Vec3::Z,
            shadow_bounds: self.reach,
            ground: Some(Ground {
                centre: floor,
                radius: radius * 3.0,
                spacing: 10f32.powf(radius.log10().round()) / 4.0,
            }),
            materials: &scene.materials,
            images: &scene.images,
            ..Frame::empty(size, camera.view(), camera.projection())
        }
    }
}

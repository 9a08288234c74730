use std::f32::consts::{FRAC_PI_2, PI};

use cullery_core::geometry::{Aabb, Camera, Plane, Ray};
use cullery_core::landscape::Terrain;
use glam::camera::rh::{proj, view};
use glam::{EulerRot, Mat4, Quat, Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::action::ViewAxis;

/// A portrait lens, which flatters a figure.
const FIELD_OF_VIEW: f32 = 30.0 * PI / 180.0;
const OUTDOOR_FIELD_OF_VIEW: f32 = 48.0 * PI / 180.0;
/// In metres over the ground.
const LOWEST_EYE: f32 = 0.7;
/// In metres.
const TALLEST_PLANT: f32 = 40.0;
const RADIANS_PER_PIXEL: f32 = 0.006;
/// Room around what is framed, for the toolbars that float over the viewport.
const FRAMING_MARGIN: f32 = 1.2;
/// A thing whose radius spans fewer pixels is hard to find.
const MIN_SHOWN_PIXELS: f32 = 12.0;

/// What a drag turns about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum CameraMode {
    /// The point looked at.
    #[default]
    Orbit,
    /// The eye.
    Fly,
}

/// What drags, pinches and the wheel steer: the camera, or a player.
pub trait Rig {
    fn turn(&mut self, pixels: Vec2);
    fn pan(&mut self, pixels: Vec2);
    /// Above one moves away.
    fn zoom(&mut self, factor: f32);
    /// Its eye, and a point that it looks at.
    fn aim(&self) -> [Vec3; 2];
    fn set_aim(&mut self, aim: [Vec3; 2]);
}

#[derive(Clone, Debug)]
pub struct EditorCamera {
    pub mode: CameraMode,
    /// In CSS pixels.
    pub viewport: Vec2,
    /// What is in view, for the clipping planes and the limits of zoom.
    pub scene: Aabb,
    /// Kept fitted through resizes, until the user moves the camera.
    framed: Option<Aabb>,
    target: Vec3,
    distance: f32,
    yaw: f32,
    pitch: f32,
    /// Half the height of the view, one unit in front of the eye.
    tan_half_fov: f32,
    /// Where the near plane is, if it does not follow from the scene.
    near: Option<f32>,
    /// How near zooming gets, if that does not follow from the scene.
    closest: Option<f32>,
}

impl EditorCamera {
    /// A three-quarter view of the front of `scene`.
    pub fn new(scene: Aabb, faces_backward: bool) -> Self {
        let yaw = 0.42 + if faces_backward { PI } else { 0.0 };
        let mode = CameraMode::Orbit;
        let viewport = Vec2::ONE;
        let tan_half_fov = (FIELD_OF_VIEW / 2.0).tan();
        let mut camera = Self {
            mode,
            viewport,
            scene,
            framed: None,
            target: Vec3::ZERO,
            distance: 1.0,
            yaw,
            pitch: 0.14,
            tan_half_fov,
            near: None,
            closest: None,
        };
        camera.frame(scene);
        camera
    }

    /// A wider view from the south-east, for a landscape.
    pub fn outdoors(scene: Aabb) -> Self {
        Self {
            tan_half_fov: (OUTDOOR_FIELD_OF_VIEW / 2.0).tan(),
            pitch: 0.48,
            closest: Some(1.0),
            ..Self::new(scene, false)
        }
    }

    /// Keeps the eye above a terrain, and the point looked at on it if it `anchors`. Returns how high the eye is.
    pub fn keep_over(&mut self, terrain: &Terrain, anchors: bool) -> f32 {
        let over = |point: Vec3| point.y - terrain.height_and_gradient(point.xz()).0;
        self.target.y += (LOWEST_EYE - over(self.eye())).max(0.0);
        let Camera { eye, forward, .. } = self.to_camera();
        if anchors
            && over(self.target).abs() > 0.01
            && let Some(point) = terrain.raycast(Ray { origin: eye, direction: forward }, self.scene)
        {
            self.distance = point.distance(eye);
            self.target = eye + forward * self.distance;
        }
        let height = over(eye).max(terrain.area.min.max(eye.xz()).min(terrain.area.max).distance(eye.xz()));
        self.near = Some(((height - TALLEST_PLANT) * 0.2).max(0.1));
        height
    }

    /// Looks at a point from so far away.
    pub fn go_to(&mut self, target: Vec3, distance: f32) {
        self.target = target;
        self.distance = distance;
        self.framed = None;
    }

    /// Stands at `eye`, and looks at `target`.
    pub fn place(&mut self, eye: Vec3, target: Vec3) {
        self.look_from((eye - target).normalize_or(Vec3::Z));
        self.go_to(target, eye.distance(target).max(0.01));
    }

    /// From top to bottom.
    pub fn set_field_of_view(&mut self, degrees: f32) {
        self.tan_half_fov = (degrees.to_radians() / 2.0).tan();
    }

    /// Freezing keeps a copy in `kept`, and steps back so that the copy can be seen. Thawing returns to it.
    pub fn set_frozen(&mut self, kept: &mut Option<Self>, frozen: bool) {
        if frozen && kept.is_none() {
            *kept = Some(self.clone());
            self.turn(Vec2::new(70.0, 60.0));
            self.zoom(2.6);
        } else if let Some(thawed) = kept.take_if(|_| !frozen) {
            self.replace_keeping_viewport(thawed);
        }
    }

    /// Takes over all but the viewport, and returns what it was.
    pub fn replace_keeping_viewport(&mut self, other: Self) -> Self {
        let before = std::mem::replace(self, other);
        self.resize(before.viewport);
        before
    }

    /// Looks at a point from as far away as before.
    pub fn follow(&mut self, target: Vec3) {
        self.shift(target - self.target);
    }

    pub fn target(&self) -> Vec3 {
        self.target
    }

    /// Another camera on the same viewport and scene, which looks through `view` from among things as close as `near`.
    pub fn through(&self, view: &Camera, near: f32) -> Self {
        let mut camera = Self {
            target: view.eye,
            distance: 0.0,
            tan_half_fov: view.tan_half_fov.y,
            near: Some(near),
            ..self.clone()
        };
        camera.look_from(-view.forward);
        camera
    }

    pub fn resize(&mut self, viewport: Vec2) {
        self.viewport = viewport.max(Vec2::ONE);
        if let Some(bounds) = self.framed {
            self.frame(bounds);
        }
    }

    /// Backs off until every corner of `bounds` is in view.
    pub fn frame(&mut self, bounds: Aabb) {
        if bounds.radius() > 0.0 {
            let needed = |corner: Vec3| {
                let local = self.rotation().inverse() * (corner - bounds.centre());
                local.z + (local.truncate().abs() * FRAMING_MARGIN / self.half_extent()).max_element()
            };
            self.distance = bounds.corners().map(needed).into_iter().fold(0.0, f32::max);
            self.target = bounds.centre();
            self.framed = Some(bounds);
        }
    }

    /// `to_eye` has unit length.
    pub fn look_from(&mut self, to_eye: Vec3) {
        self.yaw = to_eye.x.atan2(to_eye.z);
        self.pitch = to_eye.y.asin().clamp(0.01 - FRAC_PI_2, FRAC_PI_2 - 0.01);
    }

    pub fn look_along(&mut self, axis: ViewAxis) {
        self.look_from(match axis {
            ViewAxis::Front => Vec3::Z,
            ViewAxis::Right => Vec3::X,
            ViewAxis::Top => Vec3::Y,
            ViewAxis::Opposite => self.rotation() * Vec3::NEG_Z,
        });
    }

    pub fn has_in_view(&self, point: Vec3) -> bool {
        self.project(point).is_some_and(|at| at.cmpgt(Vec2::ZERO).all() && at.cmplt(self.viewport).all())
    }

    /// Whether the middle of `bounds` is in view, and they are large enough to be found. Empty ones leave nothing to show.
    pub fn shows(&self, bounds: Aabb) -> bool {
        if bounds.is_empty() {
            return true;
        }
        self.has_in_view(bounds.centre()) && bounds.radius() >= MIN_SHOWN_PIXELS * self.pixel_size(bounds.centre())
    }

    /// `velocity` is right, up and forward, in scene radii a second.
    pub fn fly(&mut self, velocity: Vec3, seconds: f32) {
        let heading = self.rotation() * Vec3::new(velocity.x, 0.0, -velocity.z) + Vec3::Y * velocity.y;
        if velocity != Vec3::ZERO {
            self.shift(heading * self.scale() * seconds);
        }
    }

    pub fn yaw(&self) -> f32 {
        self.yaw
    }

    pub fn to_camera(&self) -> Camera {
        Camera { eye: self.eye(), forward: self.rotation() * Vec3::NEG_Z, tan_half_fov: self.half_extent() }
    }

    pub fn aspect(&self) -> f32 {
        self.viewport.x / self.viewport.y
    }

    pub fn view(&self) -> Mat4 {
        view::look_to_mat4(self.eye(), self.rotation() * Vec3::NEG_Z, Vec3::Y)
    }

    pub fn projection(&self) -> Mat4 {
        let reach = self.eye().distance(self.scene.centre());
        let near = self.near.unwrap_or((reach - self.scale() * 4.0).max(self.scale() * 0.01));
        proj::opengl::perspective(self.tan_half_fov.atan() * 2.0, self.aspect(), near, reach + self.scale() * 6.0)
    }

    /// From the eye through a point of the viewport, with a direction of unit length.
    pub fn ray(&self, at: Vec2) -> Ray {
        let across = (at / self.viewport * 2.0 - 1.0) * self.half_extent();
        Ray { origin: self.eye(), direction: self.rotation() * Vec3::new(across.x, -across.y, -1.0).normalize() }
    }

    /// Where a point is in the viewport. None if it is behind the eye.
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        let local = self.rotation().inverse() * (point - self.eye());
        (local.z < 0.0)
            .then(|| (Vec2::new(-local.x, local.y) / local.z / self.half_extent() + 1.0) / 2.0 * self.viewport)
    }

    /// How many pixels `at` is from a line, or from as much of it as is in front of the eye.
    pub fn pixels_from(&self, at: Vec2, [from, to]: [Vec3; 2]) -> f32 {
        let mut ends = vec![from, to];
        Plane::through(self.eye(), self.rotation() * Vec3::Z).grown(-0.01).clip(&mut ends);
        let pixels: Vec<_> = ends.into_iter().filter_map(|end| self.project(end)).collect();
        let distance = |pair: &[Vec2]| {
            let along = (at - pair[0]).dot(pair[1] - pair[0]) / pair[0].distance_squared(pair[1]).max(1e-6);
            pair[0].lerp(pair[1], along.clamp(0.0, 1.0)).distance(at)
        };
        pixels.windows(2).map(distance).fold(f32::INFINITY, f32::min)
    }

    /// How much of the world one pixel spans at `point`.
    pub fn pixel_size(&self, point: Vec3) -> f32 {
        self.eye().distance(point) * 2.0 * self.half_extent().y / self.viewport.y
    }

    fn shift(&mut self, by: Vec3) {
        self.target += by;
        self.framed = None;
    }

    pub fn eye(&self) -> Vec3 {
        self.target + self.rotation() * Vec3::Z * self.distance
    }

    fn rotation(&self) -> Quat {
        Quat::from_euler(EulerRot::YXZ, self.yaw, -self.pitch, 0.0)
    }

    /// Of the view, one unit in front of the eye.
    fn half_extent(&self) -> Vec2 {
        Vec2::new(self.aspect(), 1.0) * self.tan_half_fov
    }

    fn scale(&self) -> f32 {
        Some(self.scene.radius()).filter(|&radius| radius > 0.0).unwrap_or(1.0)
    }
}

impl Rig for EditorCamera {
    fn aim(&self) -> [Vec3; 2] {
        [self.eye(), self.target]
    }

    fn set_aim(&mut self, [eye, target]: [Vec3; 2]) {
        self.place(eye, target);
    }

    fn turn(&mut self, pixels: Vec2) {
        let eye = self.eye();
        let speed = RADIANS_PER_PIXEL * if self.mode == CameraMode::Fly { 0.3 } else { 1.0 };
        self.yaw -= pixels.x * speed;
        self.pitch = (self.pitch + pixels.y * speed).clamp(0.01 - FRAC_PI_2, FRAC_PI_2 - 0.01);
        self.shift(if self.mode == CameraMode::Fly { eye - self.eye() } else { Vec3::ZERO });
    }

    /// The point looked at follows the pointer.
    fn pan(&mut self, pixels: Vec2) {
        self.shift(self.rotation() * Vec3::new(-pixels.x, pixels.y, 0.0) * self.pixel_size(self.target));
    }

    fn zoom(&mut self, factor: f32) {
        self.distance =
            (self.distance * factor).clamp(self.closest.unwrap_or(self.scale() * 0.02), self.scale() * 60.0);
        self.framed = None;
    }
}

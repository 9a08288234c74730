use std::f32::consts::{FRAC_PI_2, PI};

use cullery_core::geometry::{Bounds, Ray};
use glam::camera::rh::{proj, view};
use glam::{EulerRot, Mat4, Quat, Vec2, Vec3};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// A portrait lens, which flatters a figure.
const FIELD_OF_VIEW: f32 = 30.0 * PI / 180.0;
const RADIANS_PER_PIXEL: f32 = 0.006;
/// Room around what is framed, for the toolbars that float over the viewport.
const FRAMING_MARGIN: f32 = 1.2;

/// What a drag turns about.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum CameraMode {
    /// The point looked at.
    Orbit,
    /// The eye.
    Fly,
}

#[derive(Clone, Debug)]
pub struct Camera {
    pub mode: CameraMode,
    /// In CSS pixels.
    pub viewport: Vec2,
    /// What is in view, for the clipping planes and the limits of zoom.
    pub scene: Bounds,
    /// Kept fitted through resizes, until the user moves the camera.
    framed: Option<Bounds>,
    target: Vec3,
    distance: f32,
    yaw: f32,
    pitch: f32,
}

impl Camera {
    /// A three-quarter view of the front of `scene`.
    pub fn new(scene: Bounds, faces_backward: bool) -> Self {
        let yaw = 0.42 + if faces_backward { PI } else { 0.0 };
        let (mode, viewport) = (CameraMode::Orbit, Vec2::ONE);
        let mut camera =
            Self { mode, viewport, scene, framed: None, target: Vec3::ZERO, distance: 1.0, yaw, pitch: 0.14 };
        camera.frame(scene);
        camera
    }

    pub fn resize(&mut self, viewport: Vec2) {
        self.viewport = viewport.max(Vec2::ONE);
        if let Some(bounds) = self.framed {
            self.frame(bounds);
        }
    }

    /// Backs off until every corner of `bounds` is in view.
    pub fn frame(&mut self, bounds: Bounds) {
        if bounds.radius() > 0.0 {
            let needed = |corner: Vec3| {
                let local = self.rotation().inverse() * (corner - bounds.centre());
                local.z + (local.truncate().abs() * FRAMING_MARGIN / self.half_extent()).max_element()
            };
            self.distance = bounds.corners().map(needed).into_iter().fold(0.0, f32::max);
            (self.target, self.framed) = (bounds.centre(), Some(bounds));
        }
    }

    /// `to_eye` has unit length.
    pub fn look_from(&mut self, to_eye: Vec3) {
        (self.yaw, self.pitch) = (to_eye.x.atan2(to_eye.z), to_eye.y.asin().clamp(0.01 - FRAC_PI_2, FRAC_PI_2 - 0.01));
    }

    pub fn turn(&mut self, pixels: Vec2) {
        let eye = self.eye();
        let speed = RADIANS_PER_PIXEL * if self.mode == CameraMode::Fly { 0.3 } else { 1.0 };
        self.yaw -= pixels.x * speed;
        self.pitch = (self.pitch + pixels.y * speed).clamp(0.01 - FRAC_PI_2, FRAC_PI_2 - 0.01);
        self.shift(if self.mode == CameraMode::Fly { eye - self.eye() } else { Vec3::ZERO });
    }

    /// The point looked at follows the pointer.
    pub fn pan(&mut self, pixels: Vec2) {
        self.shift(self.rotation() * Vec3::new(-pixels.x, pixels.y, 0.0) * self.pixel_size(self.target));
    }

    pub fn zoom(&mut self, factor: f32) {
        self.distance = (self.distance * factor).clamp(self.scale() * 0.02, self.scale() * 60.0);
        self.framed = None;
    }

    /// `velocity` is right, up and forward, in scene radii a second.
    pub fn fly(&mut self, velocity: Vec3, seconds: f32) {
        let heading = self.rotation() * Vec3::new(velocity.x, 0.0, -velocity.z) + Vec3::Y * velocity.y;
        self.shift(heading * self.scale() * seconds);
    }

    pub fn yaw(&self) -> f32 {
        self.yaw
    }

    pub fn view(&self) -> Mat4 {
        view::look_to_mat4(self.eye(), self.rotation() * Vec3::NEG_Z, Vec3::Y)
    }

    pub fn projection(&self) -> Mat4 {
        let reach = self.eye().distance(self.scene.centre());
        let near = (reach - self.scale() * 4.0).max(self.scale() * 0.01);
        proj::opengl::perspective(FIELD_OF_VIEW, self.viewport.x / self.viewport.y, near, reach + self.scale() * 6.0)
    }

    /// From the eye through a point of the viewport, with a direction of unit length.
    pub fn ray(&self, at: Vec2) -> Ray {
        let across = (at / self.viewport * 2.0 - 1.0) * self.half_extent();
        Ray { origin: self.eye(), direction: self.rotation() * Vec3::new(across.x, -across.y, -1.0).normalize() }
    }

    /// How much of the world one pixel spans at `point`.
    pub fn pixel_size(&self, point: Vec3) -> f32 {
        self.eye().distance(point) * 2.0 * self.half_extent().y / self.viewport.y
    }

    fn shift(&mut self, by: Vec3) {
        self.target += by;
        self.framed = None;
    }

    fn eye(&self) -> Vec3 {
        self.target + self.rotation() * Vec3::Z * self.distance
    }

    fn rotation(&self) -> Quat {
        Quat::from_euler(EulerRot::YXZ, self.yaw, -self.pitch, 0.0)
    }

    /// Of the view, one unit in front of the eye.
    fn half_extent(&self) -> Vec2 {
        Vec2::new(self.viewport.x / self.viewport.y, 1.0) * (FIELD_OF_VIEW / 2.0).tan()
    }

    fn scale(&self) -> f32 {
        Some(self.scene.radius()).filter(|&radius| radius > 0.0).unwrap_or(1.0)
    }
}

use cullery_core::geometry::Camera;
use glam::Vec3;
use serde::Deserialize;
use tsify::Tsify;

/// A camera. It is 60° high at 16:9 unless it says otherwise.
#[derive(Clone, Copy, Deserialize, Tsify)]
pub struct CameraView {
    eye: [f32; 3],
    target: [f32; 3],
    #[tsify(optional)]
    fov: Option<f32>,
    #[tsify(optional)]
    aspect: Option<f32>,
    /// Whether rooms cull.
    #[tsify(optional)]
    pub mbc: Option<bool>,
}

impl CameraView {
    pub fn camera(self) -> Camera {
        let camera = Camera::looking(self.eye.into(), Vec3::from(self.target) - Vec3::from(self.eye));
        camera.with_field(self.fov.unwrap_or(60.0), self.aspect.unwrap_or(16.0 / 9.0))
    }
}

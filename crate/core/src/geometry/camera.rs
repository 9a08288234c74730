use glam::{Mat3, Quat, Vec2, Vec3};

use super::{Aabb, Plane};

/// A perspective camera with no roll. [`ViewVolume`](super::ViewVolume) describes any other.
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    /// Its position.
    pub eye: Vec3,
    /// The unit direction that it looks in.
    pub forward: Vec3,
    /// Half the width and half the height of the image, one metre in front of the eye.
    pub tan_half_fov: Vec2,
}

impl Camera {
    /// A camera at `eye` that looks along `toward`, with a vertical field of view of 60° at 16:9.
    pub fn looking(eye: Vec3, toward: Vec3) -> Self {
        Self { eye, forward: toward.normalize_or(Vec3::NEG_Z), tan_half_fov: Vec2::ZERO }.with_field(60.0, 16.0 / 9.0)
    }

    /// Sets the vertical field of view in degrees, and the ratio of width to height.
    pub fn with_field(self, degrees: f32, aspect: f32) -> Self {
        Self { tan_half_fov: Vec2::new(aspect, 1.0) * libm::tanf(degrees.to_radians() / 2.0), ..self }
    }

    /// The unit direction through a point of the image, which runs from −1 to 1 rightward and upward.
    pub fn ray_direction(&self, ndc: Vec2) -> Vec3 {
        (upright_rotation(-self.forward) * (ndc * self.tan_half_fov).extend(-1.0)).normalize()
    }

    /// The four side planes and the near plane, relative to the eye.
    pub(crate) fn planes(&self) -> [Plane; 5] {
        let rotation = upright_rotation(-self.forward);
        let Vec2 { x, y } = self.tan_half_fov;
        let outward = [[1.0, 0.0, x], [-1.0, 0.0, x], [0.0, 1.0, y], [0.0, -1.0, y], [0.0, 0.0, 1.0]];
        outward.map(|normal| Plane { normal: rotation * Vec3::from(normal).normalize(), offset: 0.0 })
    }

    /// Returns a conservative test of whether any part of a box is in view.
    pub fn frustum_test(&self) -> impl Fn(Aabb) -> bool + use<> {
        let eye = self.eye;
        let planes = self.planes();
        move |Aabb { min, max }| !planes.iter().any(|plane| plane.excludes(Aabb { min: min - eye, max: max - eye }))
    }
}

/// The rotation whose Z axis is `normal`, and whose X axis is horizontal.
pub fn upright_rotation(normal: Vec3) -> Quat {
    let right = Some(Vec3::Y.cross(normal)).filter(|right| right.length() > 0.01);
    let right = right.unwrap_or_else(|| Vec3::X.reject_from(normal)).normalize();
    Quat::from_mat3(&Mat3::from_cols(right, normal.cross(right), normal)).normalize()
}

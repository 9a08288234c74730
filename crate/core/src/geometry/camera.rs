use glam::{Mat3, Quat, Vec2, Vec3};

use super::{Aabb, Plane};

/// A camera with no roll.
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    /// Where it is.
    pub eye: Vec3,
    /// Of unit length.
    pub forward: Vec3,
    /// Half the width and half the height of the picture, one metre in front of the eye.
    pub spread: Vec2,
}

impl Camera {
    /// 60° high at 16:9.
    pub fn looking(eye: Vec3, toward: Vec3) -> Self {
        Self { eye, forward: toward.normalize_or(Vec3::NEG_Z), spread: Vec2::ZERO }.with_field(60.0, 16.0 / 9.0)
    }

    /// `degrees` high, and `aspect` times as wide as high.
    pub fn with_field(self, degrees: f32, aspect: f32) -> Self {
        Self { spread: Vec2::new(aspect, 1.0) * libm::tanf(degrees.to_radians() / 2.0), ..self }
    }

    /// The unit direction to a point of the picture, which runs from −1 to 1 rightward and upward.
    #[doc(hidden)]
    pub fn through(&self, at: Vec2) -> Vec3 {
        (upright(-self.forward) * (at * self.spread).extend(-1.0)).normalize()
    }

    /// Relative to the eye.
    pub(crate) fn planes(&self) -> Vec<Plane> {
        let rotation = upright(-self.forward);
        let Vec2 { x, y } = self.spread;
        let outward = [[1.0, 0.0, x], [-1.0, 0.0, x], [0.0, 1.0, y], [0.0, -1.0, y], [0.0, 0.0, 1.0]];
        outward.map(|normal| Plane { normal: rotation * Vec3::from(normal).normalize(), offset: 0.0 }).into()
    }

    /// Whether any of a box may be in view.
    #[doc(hidden)]
    pub fn sees(&self) -> impl Fn(Aabb) -> bool + use<> {
        let eye = self.eye;
        let planes = self.planes();
        move |Aabb { min, max }| !planes.iter().any(|plane| plane.excludes(Aabb { min: min - eye, max: max - eye }))
    }
}

/// The rotation whose Z is `normal`, and whose X is level.
pub fn upright(normal: Vec3) -> Quat {
    let across = Some(Vec3::Y.cross(normal)).filter(|across| across.length() > 0.01);
    let across = across.unwrap_or_else(|| Vec3::X.reject_from(normal)).normalize();
    Quat::from_mat3(&Mat3::from_cols(across, normal.cross(across), normal)).normalize()
}

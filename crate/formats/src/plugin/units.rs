//! Transforms as a designer reads and types them.

use std::f32::consts::FRAC_PI_2;

use cullery_core::scene::Transform;
use glam::{EulerRot, Quat, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// The metres in one Creation Kit unit.
const KIT_UNIT: f32 = 0.014_287_5;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Units {
    /// Y is up. A turn is about Y, then X, then Z.
    Metres,
    /// Z is up. A turn is clockwise, about X, then Y, then Z.
    CreationKit,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Placement {
    #[tsify(type = "[number, number, number]")]
    pub position: Vec3,
    /// In degrees.
    #[tsify(type = "[number, number, number]")]
    pub rotation: Vec3,
    #[tsify(type = "[number, number, number]")]
    pub size: Vec3,
}

fn from_z_up() -> Quat {
    Quat::from_rotation_x(-FRAC_PI_2)
}

impl Units {
    /// The metres in one.
    pub fn length(self) -> f32 {
        if self == Self::Metres { 1.0 } else { KIT_UNIT }
    }

    pub fn to_world(self, point: Vec3) -> Vec3 {
        if self == Self::Metres { point } else { Vec3::new(point.x, point.z, -point.y) * KIT_UNIT }
    }

    pub fn transform(self, Placement { position, rotation, size }: Placement) -> Transform {
        let Vec3 { x, y, z } = rotation.map(f32::to_radians);
        let (rotation, scale) = match self {
            Self::Metres => (Quat::from_euler(EulerRot::YXZ, y, x, z), size),
            Self::CreationKit => (
                from_z_up() * Quat::from_euler(EulerRot::XYZ, -x, -y, -z) * from_z_up().inverse(),
                size.xzy() * KIT_UNIT,
            ),
        };
        Transform { translation: self.to_world(position), rotation: rotation.normalize(), scale }
    }

    pub fn placement(self, Transform { translation, rotation, scale }: Transform) -> Placement {
        match self {
            Self::Metres => {
                let (y, x, z) = rotation.to_euler(EulerRot::YXZ);
                Placement { position: translation, rotation: Vec3::new(x, y, z).map(f32::to_degrees), size: scale }
            }
            Self::CreationKit => {
                let angles = Vec3::from((from_z_up().inverse() * rotation * from_z_up()).to_euler(EulerRot::XYZ));
                // The Creation Kit shows no negative angles.
                let rotation = angles.map(|angle| ((-angle.to_degrees() * 1e3).round() / 1e3).rem_euclid(360.0) + 0.0);
                let position = Vec3::new(translation.x, -translation.z, translation.y) / KIT_UNIT;
                Placement { position, rotation, size: scale.xzy() / KIT_UNIT }
            }
        }
    }
}

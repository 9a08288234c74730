//! From ufbx's doubles to glam's floats.

use cullery_core::scene::Transform;
use glam::{Affine3A, DAffine3, DQuat, DVec3, Quat, Vec3, Vec4};

pub fn vec3(vector: ufbx::Vec3) -> Vec3 {
    DVec3::new(vector.x, vector.y, vector.z).as_vec3()
}

pub fn vec4(vector: ufbx::Vec4) -> Vec4 {
    [vector.x, vector.y, vector.z, vector.w].map(|part| part as f32).into()
}

pub fn quat(rotation: ufbx::Quat) -> Quat {
    DQuat::from_xyzw(rotation.x, rotation.y, rotation.z, rotation.w).as_quat().normalize()
}

pub fn transform(source: ufbx::Transform) -> Transform {
    Transform { translation: vec3(source.translation), rotation: quat(source.rotation), scale: vec3(source.scale) }
}

pub fn affine(m: &ufbx::Matrix) -> Affine3A {
    let columns = [m.m00, m.m10, m.m20, m.m01, m.m11, m.m21, m.m02, m.m12, m.m22, m.m03, m.m13, m.m23];
    DAffine3::from_cols_array(&columns).as_affine3a()
}

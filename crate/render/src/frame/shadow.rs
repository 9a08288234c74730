//! Where the sun's one shadow map lies.

use cullery_core::geometry::Aabb;
use glam::camera::rh::{proj, view};
use glam::{Mat4, Vec3};

pub const MAP_SIDE: u32 = 2048;

/// From the world to the map's clip space, and the width of one of its texels in the world.
/// It fits the sphere around the casters, so its scale holds still as the sun turns.
pub fn fit(casters: Aabb, sun: Vec3) -> (Mat4, f32) {
    let radius = casters.radius().max(f32::EPSILON);
    let view = view::look_to_mat4(casters.centre(), -sun, sun.any_orthonormal_vector());
    let projection = proj::opengl::orthographic(-radius, radius, -radius, radius, -radius, radius);
    (projection * view, 2.0 * radius / MAP_SIDE as f32)
}

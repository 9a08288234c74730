//! Random cameras of every kind, and their rays by unprojection alone.

use cullery_core::geometry::{Aabb, DepthRange, ViewVolume};
use cullery_core::math::Rng;
use glam::{Affine3A, Mat4, Quat, Vec3, Vec4, dvec3, vec3};

pub struct Shot {
    pub volume: ViewVolume,
    /// Whether it is a perspective camera with its near plane at its eye.
    pub is_usual: bool,
    /// The start of each ray on the near plane, and its end on the far one.
    pub rays: Vec<[Vec3; 2]>,
}

pub fn within(rng: &mut Rng, half: Vec3) -> Vec3 {
    vec3(rng.between(-1.0, 1.0), rng.between(-1.0, 1.0), rng.between(-1.0, 1.0)) * half
}

pub fn any_rotation(rng: &mut Rng) -> Quat {
    let turn = Quat::from_rotation_y(rng.between(0.0, 6.3)) * Quat::from_rotation_x(rng.between(-0.6, 0.6));
    turn * Quat::from_rotation_z(rng.between(0.0, 6.3))
}

/// A rolled, off-axis camera. `eye` and the rays are in a building's own space, and `frame` takes that to the world.
pub fn any_shot(rng: &mut Rng, eye: Vec3, frame: Affine3A) -> Shot {
    let to_building = Mat4::from_rotation_translation(any_rotation(rng), eye);
    let is_orthographic = rng.below(3) == 0;
    let near = if rng.below(5) == 0 { rng.between(0.4, 4.0) } else { 0.01 };
    let far = rng.between(8.0, 60.0);
    // Depth from −1 to 1, from 0 to 1, and reversed.
    let [near_depth, far_depth] = [[-1.0, 1.0], [0.0, 1.0], [1.0, 0.0]][rng.below(3)];
    let [x, y] = [rng.between(0.6, 2.0), rng.between(1.0, 2.5)];
    let shift = within(rng, vec3(0.6, 0.6, 0.0));
    let [z_axis, w_axis] = if is_orthographic {
        let slope = (near_depth - far_depth) / (far - near);
        [Vec4::Z * slope, shift.with_z(near_depth + slope * near).extend(1.0)]
    } else {
        let offset = (near_depth - far_depth) * near * far / (far - near);
        [shift.with_z(offset / near - near_depth).extend(-1.0), Vec4::Z * offset]
    };
    let projection = Mat4::from_cols(Vec4::X * x, Vec4::Y * y, z_axis, w_axis);

    let unproject = to_building.as_dmat4() * projection.as_dmat4().inverse();
    let ray = |_| {
        let pixel = within(rng, Vec3::splat(0.999)).as_dvec3();
        [near_depth, far_depth].map(|depth| unproject.project_point3(dvec3(pixel.x, pixel.y, depth.into())).as_vec3())
    };
    let depth = if near_depth < 0.0 { DepthRange::NegativeOneToOne } else { DepthRange::ZeroToOne };
    let view = (Mat4::from(frame) * to_building).inverse();
    Shot {
        is_usual: !is_orthographic && near < 0.1,
        volume: ViewVolume::from_matrices(view, projection, depth).expect("a camera"),
        rays: (0..300).map(ray).collect(),
    }
}

/// How far along a segment it enters a box, from 0 to 1. It is 0 if it starts inside.
pub fn entry([from, to]: [Vec3; 2], bounds: Aabb) -> Option<f32> {
    let [a, b] = [bounds.min, bounds.max].map(|corner| (corner - from) / (to - from));
    let entry = a.min(b).max_element().max(0.0);
    (entry <= a.max(b).min_element().min(1.0)).then_some(entry)
}

/// The boxes that a segment meets first, with how far along that is. Ties are all given.
pub fn first_hits(ray: [Vec3; 2], boxes: &[Option<Aabb>]) -> Option<(f32, Vec<usize>)> {
    let entries: Vec<_> = boxes.iter().map(|bounds| entry(ray, (*bounds)?)).collect();
    let nearest = entries.iter().flatten().copied().reduce(f32::min)?;
    let tie = 2e-3 / ray[0].distance(ray[1]);
    Some((nearest, (0..boxes.len()).filter(|&index| entries[index].is_some_and(|at| at <= nearest + tie)).collect()))
}

#[test]
fn matrices_that_are_no_camera_are_refused() {
    let perspective = glam::camera::rh::proj::opengl::perspective(1.0, 1.0, 0.1, 10.0);
    let flat = Mat4::from_scale(vec3(1.0, 0.0, 1.0));
    let refused = [
        (Mat4::ZERO, perspective),
        (flat, perspective),
        (Mat4::NAN, perspective),
        (Mat4::IDENTITY, Mat4::ZERO),
        (Mat4::IDENTITY, flat),
    ];
    for (view, projection) in refused {
        assert!(ViewVolume::from_matrices(view, projection, DepthRange::default()).is_none(), "{view} {projection}");
    }
}

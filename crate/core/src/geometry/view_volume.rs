//! What any camera sees.

use glam::{Mat3, Mat4, Vec3, Vec4};

use super::{Aabb, Camera, Plane};

/// A near plane within this distance of the eye is taken to lie in the eye's own room.
const MIN_NEAR_DISTANCE: f32 = 0.3;

/// The range of depth that a projection maps its near and far planes to, in either order.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum DepthRange {
    /// As in OpenGL and WebGL.
    #[default]
    NegativeOneToOne,
    /// As in WebGPU, Vulkan, Direct3D and Metal, and with reversed depth.
    ZeroToOne,
}

/// Where the lines of sight of a view begin, besides at its eye.
#[derive(Clone, Copy, Debug)]
pub(crate) enum NearFace {
    /// The near plane is too close to the eye to matter.
    AtEye,
    /// The corners of the view's near face, in the world.
    Corners([Vec3; 4]),
    /// The near plane is so oblique that the face has no end.
    Unbounded,
}

/// The view of a perspective or an orthographic camera, which may be rolled or off-axis.
///
/// ```
/// use cullery_core::geometry::{Aabb, DepthRange, ViewVolume};
/// use cullery_core::glam::camera::rh::{proj, view};
/// use cullery_core::glam::{Vec3, vec3};
///
/// let view = view::look_at_mat4(Vec3::ZERO, Vec3::NEG_Z, Vec3::X);
/// let projection = proj::opengl::orthographic(-4.0, 4.0, -1.0, 1.0, 0.1, 100.0);
/// let volume = ViewVolume::from_matrices(view, projection, DepthRange::NegativeOneToOne).expect("it is a camera");
///
/// // The camera lies on its side, so its view is tall and narrow.
/// let is_seen = |point: Vec3| volume.intersects(Aabb::around([point]));
/// assert!(is_seen(vec3(0.0, 3.0, -10.0)) && !is_seen(vec3(3.0, 0.0, -10.0)));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct ViewVolume {
    pub(crate) eye: Vec3,
    /// The unit direction of every line of sight, if the view is orthographic.
    pub(crate) direction: Option<Vec3>,
    /// The four sides, the back and, if there is one, the far plane. They are relative to the eye, and face outward.
    planes: [Plane; 6],
    plane_count: usize,
    pub(crate) near_face: NearFace,
    /// Half the height of the view: one metre from the eye, or anywhere if it is orthographic.
    pub(crate) half_height: f32,
}

impl ViewVolume {
    /// The view of a camera that looks along its own −Z. `view` is from the world to the camera, and may scale. None if
    /// the matrices are not finite, or enclose no volume.
    pub fn from_matrices(view: Mat4, projection: Mat4, depth: DepthRange) -> Option<Self> {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| projection.row(row));
        let is_orthographic = w.truncate() == Vec3::ZERO;
        let apex = if is_orthographic { Vec3::ZERO } else { meeting_point([x, y, w]) };
        let to_world = view.inverse();
        let eye = to_world.transform_point3(apex);
        // Each `inward` is positive inside the view, in the camera's space.
        let to_plane = |inward: Vec4| {
            let normal = Mat3::from_mat4(view).transpose() * -inward.truncate();
            Plane { normal: normal / normal.length(), offset: inward.dot(apex.extend(1.0)) / normal.length() }
        };
        let sides = [w - x, w + x, w - y, w + y].map(to_plane);

        let along = x.truncate().cross(y.truncate());
        let along = along * -along.z.signum();
        let ends = [if depth == DepthRange::ZeroToOne { z } else { w + z }, w - z];
        let is_near =
            |end: Vec4| if is_orthographic { end.truncate().dot(along) > 0.0 } else { end.dot(apex.extend(1.0)) < 0.0 };
        let [near, far] = if is_near(ends[0]) { ends } else { [ends[1], ends[0]] };
        let near = to_plane(near);
        let back = if is_orthographic { near } else { to_plane(w) };
        // An infinite projection has no far plane. An oblique one has a plane that the eye is outside of.
        let far = Some(to_plane(far)).filter(|far| is_finite(*far) && (is_orthographic || far.offset > 0.0));

        let edges = [[0, 2], [0, 3], [1, 3], [1, 2]].map(|pair| pair.map(|side| sides[side]));
        let corners = edges.map(|[a, b]| meeting_point([a, b, near].map(|plane| plane.normal.extend(-plane.offset))));
        let is_ahead = |corner: &Vec3| corner.is_finite() && (is_orthographic || back.distance(*corner) < 0.0);
        let near_face = if !is_orthographic && near.offset > -MIN_NEAR_DISTANCE {
            NearFace::AtEye
        } else if corners.iter().all(is_ahead) {
            NearFace::Corners(corners.map(|corner| corner + eye))
        } else {
            NearFace::Unbounded
        };

        let volume = Self {
            eye,
            direction: is_orthographic.then(|| to_world.transform_vector3(along).normalize()),
            planes: [sides[0], sides[1], sides[2], sides[3], back, far.unwrap_or(back)],
            plane_count: if far.is_some() { 6 } else { 5 },
            near_face,
            half_height: if is_orthographic { sides[2].offset.midpoint(sides[3].offset) } else { (w.z / y.y).abs() },
        };
        let is_valid = eye.is_finite() && volume.half_height.is_finite() && volume.half_height > 0.0;
        (is_valid && volume.planes.into_iter().all(is_finite)).then_some(volume)
    }

    /// Where the camera is.
    pub fn eye(&self) -> Vec3 {
        self.eye
    }

    /// A conservative test of whether any part of a box is in view.
    pub fn intersects(&self, bounds: Aabb) -> bool {
        let relative = Aabb { min: bounds.min - self.eye, max: bounds.max - self.eye };
        !bounds.is_empty() && !self.planes().iter().any(|plane| plane.excludes(relative))
    }

    pub(crate) fn planes(&self) -> &[Plane] {
        &self.planes[..self.plane_count]
    }

    /// All that is around a point, in every direction.
    pub(crate) fn all_around(eye: Vec3) -> Self {
        Self { plane_count: 0, ..Self::from(&Camera::looking(eye, Vec3::NEG_Z)) }
    }
}

impl From<&Camera> for ViewVolume {
    fn from(camera: &Camera) -> Self {
        let [right, left, top, bottom, back] = camera.planes();
        Self {
            eye: camera.eye,
            direction: None,
            planes: [right, left, top, bottom, back, back],
            plane_count: 5,
            near_face: NearFace::AtEye,
            half_height: camera.tan_half_fov.y,
        }
    }
}

fn is_finite(plane: Plane) -> bool {
    plane.normal.is_finite() && plane.offset.is_finite()
}

/// The point at which three plane equations are all zero.
fn meeting_point(planes: [Vec4; 3]) -> Vec3 {
    let [a, b, c] = planes.map(Vec4::truncate);
    -(b.cross(c) * planes[0].w + c.cross(a) * planes[1].w + a.cross(b) * planes[2].w) / a.dot(b.cross(c))
}

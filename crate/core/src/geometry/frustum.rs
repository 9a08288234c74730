use glam::{Mat4, Vec3, Vec4};

use super::{Aabb, ViewVolume};

/// An eye and four side planes: a camera's view, or the box that a shadow map covers. It has no near or far plane.
#[derive(Clone, Copy, Debug)]
pub struct Frustum {
    /// The point that distances are measured from.
    pub eye: Vec3,
    /// The x, y, z and offset of the four planes, one plane per lane. They face inward.
    planes: [Vec4; 4],
}

impl Frustum {
    /// Extracts the side planes of a perspective or orthographic view-projection matrix.
    pub fn new(eye: Vec3, world_to_clip: Mat4) -> Self {
        let [x, y, w] = [0, 1, 3].map(|row| world_to_clip.row(row));
        let sides = [w + x, w - x, w + y, w - y].map(|plane| plane / plane.truncate().length());
        let planes = Mat4::from_cols(sides[0], sides[1], sides[2], sides[3]).transpose();
        Self { eye, planes: [0, 1, 2, 3].map(|part| planes.col(part)) }
    }

    /// The frustum of a [`Camera`](super::Camera), or of any other view.
    pub fn from_camera(view: impl Into<ViewVolume>) -> Self {
        let view: ViewVolume = view.into();
        let sides = view.planes();
        let inward = |side: usize| (-sides[side].normal).extend(sides[side].normal.dot(view.eye) + sides[side].offset);
        let planes = Mat4::from_cols(inward(0), inward(1), inward(2), inward(3)).transpose();
        Self { eye: view.eye, planes: [0, 1, 2, 3].map(|part| planes.col(part)) }
    }

    /// A conservative test of whether any part of a box is inside.
    pub fn intersects(&self, bounds: Aabb) -> bool {
        self.signed_distance_range(bounds)[1].cmpge(Vec4::ZERO).all()
    }

    /// How far inside each plane a point is.
    #[inline]
    pub(crate) fn signed_distances(&self, point: Vec3) -> Vec4 {
        let [x, y, z, offset] = self.planes;
        x * point.x + y * point.y + z * point.z + offset
    }

    /// The min and the max of [`Frustum::signed_distances`] over a box.
    pub(crate) fn signed_distance_range(&self, bounds: Aabb) -> [Vec4; 2] {
        let [x, y, z, _] = self.planes;
        let half = bounds.size() / 2.0;
        let middle = self.signed_distances(bounds.centre());
        let radius = x.abs() * half.x + y.abs() * half.y + z.abs() * half.z;
        [middle - radius, middle + radius]
    }
}

//! The shape of a room.

use glam::{Affine3A, Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::BOUND_EPSILON;
use crate::geometry::{Aabb, Convex, Plane};
use crate::scene::Transform;

/// Where a room ends. The scale of a transform is the bound's size.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Bound {
    /// The convex hull of the objects whose parent the room is.
    Derived,
    /// A unit cube about the origin, transformed.
    Box(Transform),
    /// The convex hull of points in that cube, transformed.
    Hull(Transform, Vec<Vec3>),
}

impl Bound {
    /// The box around `points` in the axes of `rotation`.
    pub fn boxed(points: &[Vec3], rotation: Quat) -> Self {
        Self::Box(box_transform(points, rotation))
    }

    /// The convex hull of `points`. It is a box if that is the same in the axes of `rotation`.
    pub fn around(points: &[Vec3], rotation: Quat) -> Self {
        let frame = box_transform(points, rotation);
        let hull = Convex::around(points, rotation);
        if Self::Box(frame).corners().iter().all(|&corner| hull.distance(corner) <= BOUND_EPSILON) {
            return Self::Box(frame);
        }
        let mut corners = Vec::<Vec3>::new();
        for corner in hull.corners() {
            if corners.iter().all(|other| other.distance(corner) > BOUND_EPSILON) {
                corners.push(corner);
            }
        }
        let inverse = Affine3A::from(frame).inverse();
        Self::Hull(frame, corners.into_iter().map(|corner| inverse.transform_point3(corner)).collect())
    }

    /// The bound's transform. None if it is derived.
    pub fn transform(&self) -> Option<Transform> {
        match self {
            Self::Derived => None,
            Self::Box(transform) | Self::Hull(transform, _) => Some(*transform),
        }
    }

    /// The same shape with another transform. A derived bound stays as it is.
    pub fn with_transform(&self, transform: Transform) -> Self {
        match self {
            Self::Derived => Self::Derived,
            Self::Box(_) => Self::Box(transform),
            Self::Hull(_, points) => Self::Hull(transform, points.clone()),
        }
    }

    /// The bound's corners in world space. The list is empty if it is derived.
    pub fn corners(&self) -> Vec<Vec3> {
        let cube = Aabb::around([Vec3::ZERO]).grown(0.5).corners();
        let (transform, points) = match self {
            Self::Derived => return Vec::new(),
            Self::Box(transform) => (Affine3A::from(*transform), &cube[..]),
            Self::Hull(transform, points) => (Affine3A::from(*transform), &points[..]),
        };
        points.iter().map(|&point| transform.transform_point3(point)).collect()
    }

    /// The bound as a convex solid. None if it is derived.
    pub fn solid(&self) -> Option<Convex> {
        match self {
            Self::Derived => None,
            Self::Box(transform) => Some(Convex::box_around(&self.corners(), transform.rotation)),
            Self::Hull(transform, _) => Some(Convex::around(&self.corners(), transform.rotation)),
        }
    }

    /// The smallest bound of this kind that also holds `points`.
    pub(super) fn grown_to(&self, points: impl IntoIterator<Item = Vec3>) -> Option<Self> {
        Some(self.refitted(&self.corners().into_iter().chain(points).collect::<Vec<_>>(), self.transform()?))
    }

    /// The part of the bound that is inside `plane`. None if nothing is, or if a box would not stay a box.
    pub(super) fn cut_by(&self, plane: Plane) -> Option<Self> {
        let corners: Vec<_> = self.solid()?.cut([plane], 0.0)?.corners().collect();
        Some(self.refitted(&corners, self.transform()?))
            .filter(|cut| cut.corners().iter().all(|&corner| plane.distance(corner) <= BOUND_EPSILON * 2.0))
    }

    fn refitted(&self, points: &[Vec3], Transform { rotation, .. }: Transform) -> Self {
        if matches!(self, Self::Box(_)) { Self::boxed(points, rotation) } else { Self::around(points, rotation) }
    }
}

/// The transform that takes the unit cube to the box around `points`, which is never quite flat.
pub(super) fn box_transform(points: &[Vec3], rotation: Quat) -> Transform {
    let local = Aabb::around(points.iter().map(|&point| rotation.inverse() * point));
    Transform { translation: rotation * local.centre(), rotation, scale: local.size().max(Vec3::splat(BOUND_EPSILON)) }
}

/// The rotation about Y whose Z axis is the normal that has the most weight. Normals that are `period` apart count as
/// one.
pub(super) fn dominant_yaw(normals: impl Iterator<Item = (Vec3, f32)>, period: f32) -> Quat {
    const BINS: usize = 720;
    // The total weight of each bin, and the weight and the yaw of its heaviest normal.
    let mut bins = [(0.0, 0.0, 0.0); BINS];
    for (normal, weight) in normals {
        let yaw = libm::atan2f(normal.x, normal.z);
        let yaw = yaw - (yaw / period).round() * period;
        let bin = &mut bins[((yaw / period * BINS as f32).round() as i32).rem_euclid(BINS as i32) as usize];
        *bin = if weight > bin.1 { (bin.0 + weight, weight, yaw) } else { (bin.0 + weight, bin.1, bin.2) };
    }
    Quat::from_rotation_y(bins.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |bin| bin.2))
}

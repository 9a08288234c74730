use glam::{Affine3A, BVec3, Vec3};
use serde::{Deserialize, Serialize};

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Aabb {
    /// The lowest corner.
    pub min: Vec3,
    /// The highest corner.
    pub max: Vec3,
}

impl Aabb {
    /// The box that holds nothing, and the identity of [`Aabb::union`].
    pub const EMPTY: Self = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };

    /// The smallest box that holds every point.
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| bounds.union(Self { min: point, max: point }))
    }

    /// Whether the box holds no point at all. A box around one point is not empty.
    pub fn is_empty(self) -> bool {
        self.min.cmpgt(self.max).any()
    }

    /// The smallest box that holds both.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The box with `margin` added on every side.
    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The box around this one, once it is transformed.
    pub fn transformed(self, transform: Affine3A) -> Self {
        let centre = transform.transform_point3(self.centre());
        let half = transform.matrix3.abs() * (self.size() / 2.0);
        if self.is_empty() { self } else { Self { min: centre - half, max: centre + half } }
    }

    /// Whether `point` is inside the box or on it.
    pub fn contains(self, point: Vec3) -> bool {
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }

    /// Whether the two share more than a face, an edge or a corner.
    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmplt(other.max).all() && self.max.cmpgt(other.min).all()
    }

    /// The middle of the box; the origin if it is empty.
    pub fn centre(self) -> Vec3 {
        if self.is_empty() { Vec3::ZERO } else { self.min.midpoint(self.max) }
    }

    /// The extent along each axis; zero if the box is empty.
    pub fn size(self) -> Vec3 {
        (self.max - self.min).max(Vec3::ZERO)
    }

    /// The radius of the sphere through the corners.
    pub fn radius(self) -> f32 {
        self.size().length() / 2.0
    }

    /// The eight corners. Bits 0, 1 and 2 of the index choose the high side of x, y and z.
    pub fn corners(self) -> [Vec3; 8] {
        std::array::from_fn(|i| Vec3::select(BVec3::new(i & 1 != 0, i & 2 != 0, i & 4 != 0), self.max, self.min))
    }
}

/// The smallest box that holds them all.
impl FromIterator<Self> for Aabb {
    fn from_iter<Boxes: IntoIterator<Item = Self>>(boxes: Boxes) -> Self {
        boxes.into_iter().fold(Self::EMPTY, Self::union)
    }
}

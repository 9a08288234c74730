use glam::Vec2;
use serde::{Deserialize, Serialize};

/// A rectangle of ground.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Area {
    /// The north-west corner, as x and z.
    #[cfg_attr(feature = "typescript", tsify(type = "[number, number]"))]
    pub min: Vec2,
    /// The south-east corner, as x and z.
    #[cfg_attr(feature = "typescript", tsify(type = "[number, number]"))]
    pub max: Vec2,
}

impl Area {
    pub(crate) const EMPTY: Self = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };

    /// The rectangle of this size around the origin.
    pub fn centred(size: Vec2) -> Self {
        Self { min: size / -2.0, max: size / 2.0 }
    }

    /// The rectangle that holds only `point`.
    pub fn from_point(point: Vec2) -> Self {
        Self { min: point, max: point }
    }

    /// Whether it holds no point.
    pub fn is_empty(self) -> bool {
        self.min.cmpgt(self.max).any()
    }

    /// The extent along x and z.
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The ground that lies in both. It may be empty.
    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// The rectangle with `margin` added on every side.
    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// Whether `point` is inside the rectangle or on its edge.
    pub fn contains(self, point: Vec2) -> bool {
        (point.x >= self.min.x) & (point.y >= self.min.y) & (point.x <= self.max.x) & (point.y <= self.max.y)
    }

    /// Converts a point to coordinates that run from 0 at `min` to 1 at `max`.
    pub fn uv_of(self, point: Vec2) -> Vec2 {
        (point - self.min) / self.size()
    }

    /// The inverse of [`Area::uv_of`].
    pub fn point_at(self, uv: Vec2) -> Vec2 {
        self.min + uv * self.size()
    }

    /// The four corners: north-west, south-west, south-east and north-east.
    pub fn corners(self) -> [Vec2; 4] {
        [self.min, self.min.with_y(self.max.y), self.max, self.max.with_y(self.min.y)]
    }
}

impl Default for Area {
    fn default() -> Self {
        Self::EMPTY
    }
}

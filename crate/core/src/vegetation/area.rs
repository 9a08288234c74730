use glam::Vec2;
use serde::{Deserialize, Serialize};

/// A rectangle of ground.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Area {
    #[cfg_attr(feature = "typescript", tsify(type = "[number, number]"))]
    pub min: Vec2,
    #[cfg_attr(feature = "typescript", tsify(type = "[number, number]"))]
    pub max: Vec2,
}

impl Area {
    pub const EMPTY: Self = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };

    pub fn centred(size: Vec2) -> Self {
        Self { min: size / -2.0, max: size / 2.0 }
    }

    pub fn at(point: Vec2) -> Self {
        Self { min: point, max: point }
    }

    pub fn is_empty(self) -> bool {
        self.min.cmpgt(self.max).any()
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn within(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn contains(self, point: Vec2) -> bool {
        (point.x >= self.min.x) & (point.y >= self.min.y) & (point.x <= self.max.x) & (point.y <= self.max.y)
    }

    /// Where a point is, from 0 at `min` to 1 at `max`.
    pub fn share(self, point: Vec2) -> Vec2 {
        (point - self.min) / self.size()
    }

    pub fn point(self, share: Vec2) -> Vec2 {
        self.min + share * self.size()
    }

    pub fn corners(self) -> [Vec2; 4] {
        [self.min, self.min.with_y(self.max.y), self.max, self.max.with_y(self.min.y)]
    }
}

impl Default for Area {
    fn default() -> Self {
        Self::EMPTY
    }
}

//! Surfaces that are one sheet of uneven facets, so that they have polygons to lose.

use cullery_core::geometry::Aabb;
use cullery_core::math::Rng;
use cullery_rooms::sample::carving::{Finish, Object};
use glam::{UVec2, Vec2, Vec3};

#[derive(Clone, Copy)]
pub struct Masonry {
    pub color: Vec3,
    /// The size of a stone or a tile. Each is two facets wide.
    pub size: Vec2,
    /// How far a point may stand out, in metres.
    pub bump: f32,
    /// How much the shade of a stone may differ, as a share.
    pub variety: f32,
}

/// Adds a grid of `facets`. `point` gives the position of each corner, and `color` the colour of each facet.
pub fn sheet(object: &mut Object, facets: UVec2, point: impl Fn(UVec2) -> Vec3, color: impl Fn(UVec2) -> Vec3) {
    for facet in (0..facets.y).flat_map(|row| (0..facets.x).map(move |column| UVec2::new(column, row))) {
        object.face(
            [UVec2::ZERO, UVec2::X, UVec2::ONE, UVec2::Y].map(|corner| point(facet + corner)),
            Finish::Matt(color(facet)),
        );
    }
}

impl Masonry {
    /// Adds a rectangle whose edges stay straight. It is seen from the side on which `along` turns counter-clockwise to `up`.
    pub fn lay(self, object: &mut Object, corner: Vec3, [along, up]: [Vec3; 2]) {
        let facets = (Vec2::new(along.length() * 2.0, up.length()) / self.size).round().max(Vec2::ONE);
        let out = along.cross(up).normalize();
        let rng = Rng(corner.element_sum().to_bits());
        let point = |at: UVec2| {
            let share = at.as_vec2() / facets;
            let is_inner = share.min_element() > 0.0 && share.max_element() < 1.0;
            let rise = if is_inner { rng.fork(at.x).fork(at.y).between(-0.5, 1.0) * self.bump } else { 0.0 };
            corner + along * share.x + up * share.y + out * rise
        };
        sheet(object, facets.as_uvec2(), point, |facet| self.shade(rng, facet));
    }

    /// Adds every side of a box but its bottom.
    pub fn build(self, object: &mut Object, min: [f32; 3], max: [f32; 3]) {
        let corners = Aabb { min: min.into(), max: max.into() }.corners();
        for [from, along, up] in
            [[4, 5, 6], [1, 0, 3], [5, 1, 7], [0, 4, 2], [6, 7, 2]].map(|side| side.map(|corner| corners[corner]))
        {
            self.lay(object, from, [along - from, up - from]);
        }
    }

    /// Adds a surface of revolution about the upright through the origin. The profile is radii and heights, from the bottom up.
    pub fn turn(self, object: &mut Object, sides: u32, profile: &[[f32; 2]]) {
        for (band, [from, to]) in profile.windows(2).map(|ends| [ends[0], ends[1]].map(Vec2::from)).enumerate() {
            let rows = (from.distance(to) / self.size.y).round().max(1.0) as u32;
            let rng = Rng(band as u32);
            let point = |at: UVec2| {
                let Vec2 { x: radius, y: height } = from.lerp(to, at.y as f32 / rows as f32);
                let rise = if at.y.is_multiple_of(rows) {
                    0.0
                } else {
                    rng.fork(at.x % sides).fork(at.y).between(-0.5, 1.0) * self.bump
                };
                let way =
                    Vec2::from_angle(std::f32::consts::TAU * (at.x % sides) as f32 / sides as f32) * (radius + rise);
                Vec3::new(way.y, height, way.x)
            };
            sheet(object, UVec2::new(sides, rows), point, |facet| self.shade(rng, facet));
        }
    }

    /// Courses are staggered by a facet.
    pub fn shade(self, rng: Rng, facet: UVec2) -> Vec3 {
        let mut own = rng.fork(7).fork((facet.x + facet.y % 2) / 2).fork(facet.y);
        self.color
            * (1.0 + self.variety * (own.between(-1.0, 1.0) + Vec3::new(0.25, 0.0, -0.25) * own.between(-1.0, 1.0)))
    }
}

//! Many items as one: a mound of their colours, with a few of them still to be made out in it.

use std::f32::consts::TAU;

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};

use crate::flat_mesh::FlatMesh;

const SIDES: usize = 7;
const KEPT_ITEMS: usize = 2;

impl FlatMesh {
    /// Builds a pile. `items` should be coarse, since some are kept as they are.
    pub fn pile(items: &[(&Self, Affine3A)]) -> Self {
        let all = Self::merge(items.iter().copied());
        let mut pile = Self::default();
        let bounds = all.bounds();
        let bvh = all.bvh();
        let centre = bounds.centre().xz();
        let points = all.triangles.as_flattened();
        let rim: [Vec2; SIDES] = std::array::from_fn(|side| {
            let (sin, cos) = libm::sincosf(TAU * side as f32 / SIDES as f32);
            let direction = Vec2::new(sin, cos);
            let extent = |point: &&Vec3| point.xz().dot(direction);
            points.iter().max_by(|a, b| extent(a).total_cmp(&extent(b))).map_or(centre, |point| point.xz())
        });
        let at = |side: usize, [out, up]: [f32; 2]| {
            centre.lerp(rim[side % SIDES], out).extend(bounds.min.y + bounds.size().y * up).xzy()
        };
        for side in (0..SIDES).filter(|&side| rim[side] != rim[(side + 1) % SIDES]) {
            let [a, b] = [side, side + 1].map(|side| at(side, [1.0, 0.0]));
            let [d, c] = [side, side + 1].map(|side| at(side, [0.72, 0.5]));
            for corners in [[a, b, c], [a, c, d], [d, c, at(side, [0.0, 0.72])]] {
                let nearest = bvh.nearest(corners.iter().sum::<Vec3>() / 3.0, bounds.radius());
                pile.push(corners, nearest.map_or(Vec3::ZERO, |nearest| all.colors[nearest.triangle]));
            }
        }
        for &(item, transform) in (1..=KEPT_ITEMS).filter_map(|kept| items.get(kept * items.len() / (KEPT_ITEMS + 1))) {
            pile.add(item, transform);
        }
        pile
    }
}

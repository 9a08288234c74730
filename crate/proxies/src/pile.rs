//! Many items as one: a mound of their colours, with a few of them still to be made out in it.

use std::f32::consts::TAU;

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};

use crate::clay::Clay;

const SIDES: usize = 7;
const KEPT: usize = 2;

impl Clay {
    /// `items` are coarse, since some are kept as they are.
    pub fn pile(items: &[(&Self, Affine3A)]) -> Self {
        let all = Self::joined(items.iter().copied());
        let mut pile = Self::default();
        let bounds = all.bounds();
        let bvh = all.bvh();
        let centre = bounds.centre().xz();
        let points = all.triangles.as_flattened();
        let rim: [Vec2; SIDES] = std::array::from_fn(|side| {
            let (sin, cos) = libm::sincosf(TAU * side as f32 / SIDES as f32);
            let way = Vec2::new(sin, cos);
            let reach = |point: &&Vec3| point.xz().dot(way);
            points.iter().max_by(|a, b| reach(a).total_cmp(&reach(b))).map_or(centre, |point| point.xz())
        });
        let at = |side: usize, [out, up]: [f32; 2]| {
            centre.lerp(rim[side % SIDES], out).extend(bounds.min.y + bounds.size().y * up).xzy()
        };
        for side in (0..SIDES).filter(|&side| rim[side] != rim[(side + 1) % SIDES]) {
            let ([a, b], [d, c]) = [[1.0, 0.0], [0.72, 0.5]].map(|ring| [at(side, ring), at(side + 1, ring)]).into();
            for corners in [[a, b, c], [a, c, d], [d, c, at(side, [0.0, 0.72])]] {
                let nearest = bvh.nearest(corners.iter().sum::<Vec3>() / 3.0, bounds.radius());
                pile.push(corners, nearest.map_or(Vec3::ZERO, |nearest| all.colors[nearest.triangle]));
            }
        }
        (1..=KEPT)
            .filter_map(|kept| items.get(kept * items.len() / (KEPT + 1)))
            .for_each(|each| pile.add(each.0, each.1));
        pile
    }
}

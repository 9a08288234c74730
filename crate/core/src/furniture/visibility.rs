//! How much of a model an eye sees.
//!
//! A wall that hides one point of a model most often hides many, from the neighbouring eyes too, and a box test is far
//! quicker than a ray. So the last few walls that rays have hit are kept as boxes, like a ray tracer's shadow cache.

use glam::Vec3;
use wide::f32x4;

use super::{Block, Blocks, Occluders};
use crate::geometry::Aabb;

/// A ray ends this short of its point, so that a face that lies against a block is not behind it.
const RAY_EPSILON: f32 = 0.004;
const MAX_CACHED_WALLS: usize = 12;
const ALL_LANES: u32 = 0b1111;

/// Points on one model, to be looked at from many eyes.
pub(super) struct VisibilitySampler {
    points: Vec<Vec3>,
    /// The corners of the box around the points.
    corners: [Vec3; 8],
    /// Boxes of occluding blocks, roughly most recently used first.
    walls: Vec<Aabb>,
}

impl VisibilitySampler {
    pub fn new(points: Vec<Vec3>) -> Self {
        let corners = Aabb::around(points.iter().copied()).corners();
        Self { points, corners, walls: Vec::new() }
    }

    /// A wall's shadow is convex, so it holds all the points if it holds the corners of their box.
    pub fn is_behind_a_cached_wall(&mut self, eye: Vec3) -> bool {
        self.walls.retain(|&wall| !contains_eye(wall, eye));
        let packets = [0, 4].map(|first| RayPacket::new(eye, std::array::from_fn(|lane| self.corners[first + lane])));
        self.walls.iter().any(|&wall| packets.iter().all(|packet| packet.hits(wall) == ALL_LANES))
    }

    /// The fraction of the points that an eye sees, unless it is less than `min_fraction`.
    pub fn visible_fraction(
        &mut self,
        blocks: &Blocks,
        occluders: &Occluders,
        eye: Vec3,
        min_fraction: f32,
    ) -> Option<f32> {
        self.walls.retain(|&wall| !contains_eye(wall, eye));

        let mut not_hidden = self.points.len();
        let mut fraction = 0.0;
        for &points in self.points.as_chunks::<4>().0 {
            let packet = RayPacket::new(eye, points);
            let mut hidden = packet.hits_any(&mut self.walls);
            for (lane, point) in points.into_iter().enumerate() {
                if hidden & 1 << lane != 0 {
                    continue;
                }
                let Some(cell) = blocks.first_blocker(occluders, eye, point.move_towards(eye, RAY_EPSILON)) else {
                    continue;
                };
                hidden |= 1 << lane;
                if occluders.get(cell) != Block::Occluding {
                    continue;
                }
                let wall = occluders.solid_box_around(cell).grown(-2.0 * RAY_EPSILON);
                if !contains_eye(wall, eye) {
                    self.walls.truncate(MAX_CACHED_WALLS - 1);
                    self.walls.insert(0, wall);
                    hidden |= packet.hits(wall);
                }
            }
            not_hidden -= hidden.count_ones() as usize;
            fraction = not_hidden as f32 / self.points.len() as f32;
            if fraction < min_fraction {
                return None;
            }
        }
        (fraction >= min_fraction).then_some(fraction)
    }
}

/// An eye on a recorded walk may be inside a block, and sees out of it.
fn contains_eye(wall: Aabb, eye: Vec3) -> bool {
    wall.grown(4.0 * RAY_EPSILON).contains(eye)
}

/// The segments from an eye to four points.
struct RayPacket {
    eye: Vec3,
    /// The reciprocal of the four directions along each axis.
    inverse_direction: [f32x4; 3],
}

impl RayPacket {
    #[inline]
    fn new(eye: Vec3, [a, b, c, d]: [Vec3; 4]) -> Self {
        let inverse = |axis: usize| f32x4::ONE / (f32x4::from([a[axis], b[axis], c[axis], d[axis]]) - eye[axis]);
        Self { eye, inverse_direction: [inverse(0), inverse(1), inverse(2)] }
    }

    /// A bit for each segment that meets a box.
    #[inline]
    fn hits(&self, wall: Aabb) -> u32 {
        let mut near = f32x4::ZERO;
        let mut far = f32x4::ONE;
        for (axis, &inverse) in self.inverse_direction.iter().enumerate() {
            let low = inverse * (wall.min[axis] - self.eye[axis]);
            let high = inverse * (wall.max[axis] - self.eye[axis]);
            near = near.fast_max(low.fast_min(high));
            far = far.fast_min(low.fast_max(high));
        }
        near.simd_lt(far).to_bitmask()
    }

    /// A bit for each segment that meets any of the walls. A wall that is of use moves up the list.
    fn hits_any(&self, walls: &mut [Aabb]) -> u32 {
        let mut hidden = 0;
        for index in 0..walls.len() {
            let hits = self.hits(walls[index]);
            if hits & !hidden != 0 {
                walls.swap(index, index / 2);
            }
            hidden |= hits;
            if hidden == ALL_LANES {
                break;
            }
        }
        hidden
    }
}

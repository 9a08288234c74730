//! A four-wide bounding volume hierarchy.
//!
//! Boxes and triangles are stored in groups of four, one per lane of a [`Vec4`], which is a SIMD register on wasm, x86
//! and Arm. One traversal, [`Bvh::traverse`], serves every query.

mod boxes;
mod build;
mod proximity;
mod ray;

pub use boxes::AabbTree;
use glam::{Vec3, Vec4};
pub use proximity::Nearest;
pub use ray::{Hit, Ray};

use super::Aabb;

const WIDTH: usize = 4;

/// Four points as a structure of arrays: their x, their y and their z.
type Vec3x4 = [Vec4; 3];

/// Answers ray and distance queries about a fixed set of triangles.
#[derive(Clone, Debug)]
pub struct Bvh {
    nodes: Vec<Node>,
    packets: Vec<Packet>,
    root: Option<Child>,
    bounds: Aabb,
}

#[derive(Clone, Debug)]
struct Node {
    /// The children's low corners, then their high corners. A spare lane holds the empty box.
    boxes: [Vec3x4; 2],
    children: [Child; WIDTH],
}

/// An index into `nodes` or, with the top bit set, into `packets`.
#[derive(Clone, Copy, Debug, Default)]
struct Child(u32);

impl Child {
    const PACKET: u32 = 1 << 31;
}

/// A leaf of up to four triangles.
#[derive(Clone, Debug)]
struct Packet {
    corners: [Vec3x4; 3],
    triangles: [u32; WIDTH],
    /// One bit for each lane in use.
    lanes: u32,
}

impl Packet {
    fn triangle(&self, lane: usize) -> [Vec3; 3] {
        self.corners.map(|[x, y, z]| Vec3::new(x[lane], y[lane], z[lane]))
    }
}

trait Query {
    /// The distance to each of four boxes, in the same measure as `max_distance`. It is infinite for a miss.
    fn distances(&self, boxes: &[Vec3x4; 2]) -> Vec4;
    /// Boxes beyond this are skipped. It is finite, and may shrink as packets are visited.
    fn max_distance(&self) -> f32;
    fn visit(&mut self, packet: &Packet);
}

impl Bvh {
    /// The box around every triangle.
    pub fn bounds(&self) -> Aabb {
        self.bounds
    }

    fn run_query<Q: Query>(&self, mut query: Q) -> Q {
        if let Some(root) = self.root {
            self.traverse(root, &mut query);
        }
        query
    }

    /// Visits the packets within the query's maximum distance, nearest box first.
    fn traverse(&self, mut child: Child, query: &mut impl Query) {
        while child.0 & Child::PACKET == 0 {
            let node = &self.nodes[child.0 as usize];
            let distances = query.distances(&node.boxes);
            let mut open = distances.cmple(Vec4::splat(query.max_distance())).bitmask();
            let distances = distances.to_array();
            // Recursion takes all but the last child; the usual single child costs no call.
            child = loop {
                let nearer = |a: usize, b: usize| if distances[a] <= distances[b] { a } else { b };
                let Some(lane) = lanes(open).reduce(nearer).filter(|&lane| distances[lane] <= query.max_distance())
                else {
                    return;
                };
                open &= !(1 << lane);
                if open == 0 {
                    break node.children[lane];
                }
                self.traverse(node.children[lane], query);
            };
        }
        query.visit(&self.packets[(child.0 & !Child::PACKET) as usize]);
    }
}

/// The lanes whose bit is set.
fn lanes(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize % WIDTH)?;
        bits &= bits - 1;
        Some(lane)
    })
}

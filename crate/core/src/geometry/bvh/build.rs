//! Sorts triangles along a Morton curve and splits where the codes first differ, after Lauterbach
//! et al., "Fast BVH Construction on GPUs" (2009). A posed mesh gets a new hierarchy for every
//! pose, so a quick build is worth more here than the last tenth of ray speed.

use std::array::from_fn;

use glam::{UVec3, Vec3, Vec3A, Vec4};

use super::{Bvh, Child, Node, Packet, Vec3x4, WIDTH};
use crate::geometry::Aabb;

const CELLS_PER_AXIS: f32 = 1024.0;

/// A Morton code in the high bits and a triangle index in the low ones, so that keys sort along the curve.
type Key = u64;

impl Bvh {
    /// Builds the hierarchy over a triangle list, which it copies.
    ///
    /// A triangle with a corner that is not finite is left out.
    ///
    /// # Panics
    /// If an index is past the end of `positions`.
    pub fn new(positions: &[Vec3], triangles: &[[u32; 3]]) -> Self {
        Self::from_subset(positions, triangles, 0..triangles.len())
    }

    /// Builds the hierarchy over only the `chosen` triangles, which keep their indices.
    pub(crate) fn from_subset(
        positions: &[Vec3],
        triangles: &[[u32; 3]],
        chosen: impl IntoIterator<Item = usize>,
    ) -> Self {
        let mut builder = Builder { positions, triangles, nodes: Vec::new(), packets: Vec::new() };
        let keys = chosen.into_iter().map(|triangle| triangle as Key);
        let mut keys: Vec<_> = keys.filter(|&key| builder.centre(key).is_finite()).collect();
        builder.packets.reserve(keys.len() * 2 / 5);
        builder.nodes.reserve(keys.len() / 5);
        let top = (!keys.is_empty()).then(|| builder.subtree(&mut keys));
        let bounds = top.map_or(Aabb::EMPTY, |(_, bounds)| bounds);
        Self { nodes: builder.nodes, packets: builder.packets, root: top.map(|(root, _)| root), bounds }
    }
}

struct Builder<'a> {
    positions: &'a [Vec3],
    triangles: &'a [[u32; 3]],
    nodes: Vec<Node>,
    packets: Vec<Packet>,
}

impl Builder<'_> {
    fn corners(&self, key: Key) -> [Vec3; 3] {
        self.triangles[key as u32 as usize].map(|vertex| self.positions[vertex as usize])
    }

    /// Three times the centroid, which sorts in the same order and saves a division.
    fn centre(&self, key: Key) -> Vec3A {
        let [a, b, c] = self.corners(key);
        (a + b + c).into()
    }

    fn subtree(&mut self, keys: &mut [Key]) -> (Child, Aabb) {
        if keys.len() <= WIDTH {
            return self.packet(keys);
        }
        // All codes are equal at the root, and again wherever detail is finer than the grid.
        if differing_bits(keys) == 0 {
            self.sort_along_curve(keys);
        }

        let mut runs: [_; WIDTH] = from_fn(|lane| if lane == 0 { 0..keys.len() } else { 0..0 });
        for spare in 1..WIDTH {
            let longest = (0..spare).max_by_key(|&lane| runs[lane].len()).unwrap_or(0);
            let run = runs[longest].clone();
            if run.len() <= WIDTH || (spare > 1 && run.len() > WIDTH * WIDTH && differing_bits(&keys[run.clone()]) == 0)
            {
                break;
            }
            let middle = run.start + split(&keys[run.clone()]);
            runs[longest] = run.start..middle;
            runs[spare] = middle..run.end;
        }

        let built = runs.map(|run| match &mut keys[run] {
            [] => (Child::default(), Aabb::EMPTY),
            run => self.subtree(run),
        });
        let boxes = [to_soa(built.map(|(_, bounds)| bounds.min)), to_soa(built.map(|(_, bounds)| bounds.max))];
        self.nodes.push(Node { boxes, children: built.map(|(child, _)| child) });
        (Child(self.nodes.len() as u32 - 1), enclosing(boxes))
    }

    fn packet(&mut self, keys: &[Key]) -> (Child, Aabb) {
        let padded: [Key; WIDTH] = from_fn(|lane| keys[lane.min(keys.len() - 1)]);
        let triangles = padded.map(|key| self.corners(key));
        let corners: [Vec3x4; 3] = from_fn(|corner| to_soa(triangles.map(|triangle| triangle[corner])));
        let [a, b, c] = corners;
        let boxes = [from_fn(|i| a[i].min(b[i]).min(c[i])), from_fn(|i| a[i].max(b[i]).max(c[i]))];
        self.packets.push(Packet { corners, triangles: padded.map(|key| key as u32), lanes: (1 << keys.len()) - 1 });
        (Child((self.packets.len() as u32 - 1) | Child::PACKET), enclosing(boxes))
    }

    fn sort_along_curve(&self, keys: &mut [Key]) {
        let centres: Vec<_> = keys.iter().map(|&key| self.centre(key)).collect();
        let low = centres.iter().fold(Vec3A::INFINITY, |low, &centre| low.min(centre));
        let high = centres.iter().fold(Vec3A::NEG_INFINITY, |high, &centre| high.max(centre));
        let scale = (CELLS_PER_AXIS - 0.5) / (high - low).max_element();
        for (key, centre) in keys.iter_mut().zip(centres) {
            *key = Key::from(morton(((centre - low) * scale).as_uvec3())) << 32 | Key::from(*key as u32);
        }
        keys.sort_unstable();
    }
}

fn differing_bits(keys: &[Key]) -> Key {
    (keys[0] ^ keys[keys.len() - 1]) >> 32
}

/// Where a sorted run of more than one packet divides.
fn split(keys: &[Key]) -> usize {
    match differing_bits(keys).checked_ilog2() {
        Some(bit) => keys.partition_point(|key| key >> (32 + bit) & 1 == 0),
        None => (keys.len() / 2).next_multiple_of(WIDTH),
    }
}

/// Interleaves the low ten bits of each coordinate.
fn morton(cell: UVec3) -> u32 {
    let steps = [(16, 0x0300_00ff), (8, 0x0300_f00f), (4, 0x030c_30c3), (2, 0x0924_9249)];
    let spread = |bits: u32| steps.iter().fold(bits & 0x3ff, |bits, (shift, mask)| (bits | bits << shift) & mask);
    spread(cell.x) << 2 | spread(cell.y) << 1 | spread(cell.z)
}

fn to_soa(points: [Vec3; WIDTH]) -> Vec3x4 {
    from_fn(|axis| Vec4::from(points.map(|point| point[axis])))
}

fn enclosing([low, high]: [Vec3x4; 2]) -> Aabb {
    Aabb { min: low.map(Vec4::min_element).into(), max: high.map(Vec4::max_element).into() }
}

//! The same hierarchy over boxes. Each is stored as a triangle that runs along its diagonal, and so has its bounds.

use std::array::from_fn;

use glam::{Vec3, Vec4};

use super::{Bvh, Child, Packet, Points, Query, Ray, lanes};
use crate::geometry::Aabb;

/// Finds which of a fixed list of boxes a box or a ray meets. Empty ones are never found.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct BoxTree(Bvh);

impl BoxTree {
    pub fn new(boxes: impl IntoIterator<Item = Aabb>) -> Self {
        let positions: Vec<Vec3> = boxes.into_iter().flat_map(|each| [each.min, each.max, each.centre()]).collect();
        let triangles: Vec<_> = (0..positions.len() as u32).step_by(3).map(|at| [at, at + 1, at + 2]).collect();
        Self(Bvh::new(&positions, &triangles))
    }

    pub fn bounds(&self) -> Aabb {
        self.0.bounds
    }

    /// For a GPU, seven vectors a node from the root on: the x, y and z of four low corners, the same of the high ones, and
    /// what is in those boxes. That is a node's number, or −1 less a box's, or 0 for nothing.
    pub fn flattened(&self) -> Vec<Vec4> {
        let Bvh { nodes, packets, .. } = &self.0;
        let flat = |[low, high]: [Points; 2], inside: [f32; 4]| low.into_iter().chain(high).chain([inside.into()]);
        let branches = nodes.iter().rev().flat_map(|node| {
            let number = |lane: usize| match node.children[lane].0 {
                _ if node.boxes[0][0][lane] > node.boxes[1][0][lane] => 0,
                child if child & Child::PACKET == 0 => nodes.len() - 1 - child as usize,
                child => nodes.len() + (child & !Child::PACKET) as usize,
            };
            flat(node.boxes, from_fn(|lane| number(lane) as f32))
        });
        let leaves = packets.iter().flat_map(|Packet { corners, triangles, lanes }| {
            flat(
                [corners[0], corners[1]],
                from_fn(|lane| if lanes >> lane & 1 == 0 { 0.0 } else { -1.0 - triangles[lane] as f32 }),
            )
        });
        branches.chain(leaves).chain([Vec4::ZERO; 7].into_iter().filter(|_| packets.is_empty())).collect()
    }

    /// Visits the boxes that touch `bounds`, in no promised order.
    pub fn touching(&self, bounds: Aabb, mut visit: impl FnMut(usize)) {
        let distances = |[low, high]: &[Points; 2]| {
            let meets = |axis: usize| {
                low[axis].cmple(Vec4::splat(bounds.max[axis])) & high[axis].cmpge(Vec4::splat(bounds.min[axis]))
            };
            Vec4::select(meets(0) & meets(1) & meets(2), Vec4::ZERO, Vec4::INFINITY)
        };
        self.0.run(Search { distances, reach: 0.0, visit: |found, _: &mut f32| visit(found) });
    }

    /// Visits the boxes that `ray` meets within `reach`, roughly nearest first. A visit may shorten the reach.
    pub fn along(&self, ray: Ray, reach: f32, visit: impl FnMut(usize, &mut f32)) {
        let slabs = self.0.slabs(ray);
        self.0.run(Search { distances: |boxes: &_| slabs.distances(boxes), reach: reach.min(f32::MAX), visit });
    }
}

struct Search<Distances, Visit> {
    distances: Distances,
    reach: f32,
    visit: Visit,
}

impl<Distances: Fn(&[Points; 2]) -> Vec4, Visit: FnMut(usize, &mut f32)> Query for Search<Distances, Visit> {
    #[inline(always)]
    fn distances(&self, boxes: &[Points; 2]) -> Vec4 {
        (self.distances)(boxes)
    }

    fn reach(&self) -> f32 {
        self.reach
    }

    fn visit(&mut self, packet: &Packet) {
        let distances = self.distances(&[packet.corners[0], packet.corners[1]]);
        for lane in lanes(packet.lanes) {
            if distances[lane] <= self.reach {
                (self.visit)(packet.triangles[lane] as usize, &mut self.reach);
            }
        }
    }
}

//! A BVH over boxes. Each box is stored as a degenerate triangle along its diagonal, which has the same bounds.

use std::array::from_fn;

use glam::{Vec3, Vec4};

use super::{Bvh, Child, Packet, Query, Ray, Vec3x4, lanes};
use crate::geometry::Aabb;

/// Finds which of a fixed list of boxes overlap a box or a ray. Empty boxes are never found.
#[derive(Clone, Debug)]
pub struct AabbTree(Bvh);

impl AabbTree {
    /// Builds the tree. Queries report a box by its index in `boxes`.
    pub fn new(boxes: impl IntoIterator<Item = Aabb>) -> Self {
        let positions: Vec<Vec3> = boxes.into_iter().flat_map(|aabb| [aabb.min, aabb.max, aabb.centre()]).collect();
        let triangles: Vec<_> =
            (0..positions.len() as u32).step_by(3).map(|first| [first, first + 1, first + 2]).collect();
        Self(Bvh::new(&positions, &triangles))
    }

    /// The box around all the boxes.
    pub fn bounds(&self) -> Aabb {
        self.0.bounds
    }

    /// Lays the tree out for a GPU, root first, with seven vectors per node: the x, y and z of four min corners, the x,
    /// y and z of four max corners, and the four children. A child is a node index, `-1 - i` for box `i`, or 0 for
    /// none.
    pub fn flatten(&self) -> Vec<Vec4> {
        let Bvh { nodes, packets, .. } = &self.0;
        let texels =
            |[low, high]: [Vec3x4; 2], children: [f32; 4]| low.into_iter().chain(high).chain([children.into()]);
        let branches = nodes.iter().rev().flat_map(|node| {
            let child_code = |lane: usize| match node.children[lane].0 {
                _ if node.boxes[0][0][lane] > node.boxes[1][0][lane] => 0,
                child if child & Child::PACKET == 0 => nodes.len() - 1 - child as usize,
                child => nodes.len() + (child & !Child::PACKET) as usize,
            };
            texels(node.boxes, from_fn(|lane| child_code(lane) as f32))
        });
        let leaves = packets.iter().flat_map(|Packet { corners, triangles, lanes }| {
            texels(
                [corners[0], corners[1]],
                from_fn(|lane| if lanes >> lane & 1 == 0 { 0.0 } else { -1.0 - triangles[lane] as f32 }),
            )
        });
        branches.chain(leaves).chain([Vec4::ZERO; 7].into_iter().filter(|_| packets.is_empty())).collect()
    }

    /// Visits the boxes that touch `bounds`, in no promised order.
    pub fn visit_overlapping(&self, bounds: Aabb, mut visit: impl FnMut(usize)) {
        if let Some(root) = self.0.root {
            // An infinite box would meet the empty ones in the spare lanes.
            let query =
                [bounds.min.max(Vec3::MIN), bounds.max.min(Vec3::MAX)].map(|corner| corner.to_array().map(Vec4::splat));
            self.visit_overlapping_under(root, &query, &mut visit);
        }
    }

    /// Keeping no order makes this quicker than the general traversal, and a large level asks for every object.
    fn visit_overlapping_under(&self, child: Child, query @ [min, max]: &[Vec3x4; 2], visit: &mut impl FnMut(usize)) {
        let overlapping = |low: &Vec3x4, high: &Vec3x4| {
            let along = |axis: usize| low[axis].cmple(max[axis]) & high[axis].cmpge(min[axis]);
            (along(0) & along(1) & along(2)).bitmask()
        };
        if child.0 & Child::PACKET == 0 {
            let node = &self.0.nodes[child.0 as usize];
            for lane in lanes(overlapping(&node.boxes[0], &node.boxes[1])) {
                self.visit_overlapping_under(node.children[lane], query, visit);
            }
        } else {
            let packet = &self.0.packets[(child.0 & !Child::PACKET) as usize];
            for lane in lanes(overlapping(&packet.corners[0], &packet.corners[1]) & packet.lanes) {
                visit(packet.triangles[lane] as usize);
            }
        }
    }

    /// Visits the boxes that `ray` hits within `max_distance`, roughly nearest first. `visit` may shorten that
    /// distance.
    pub(crate) fn visit_along_ray(&self, ray: Ray, max_distance: f32, visit: impl FnMut(usize, &mut f32)) {
        let slabs = self.0.slabs(ray);
        self.0.run_query(BoxQuery {
            distances: |boxes: &_| slabs.distances(boxes),
            max_distance: max_distance.min(f32::MAX),
            visit,
        });
    }
}

struct BoxQuery<Distances, Visit> {
    distances: Distances,
    max_distance: f32,
    visit: Visit,
}

impl<Distances: Fn(&[Vec3x4; 2]) -> Vec4, Visit: FnMut(usize, &mut f32)> Query for BoxQuery<Distances, Visit> {
    #[inline(always)]
    fn distances(&self, boxes: &[Vec3x4; 2]) -> Vec4 {
        (self.distances)(boxes)
    }

    fn max_distance(&self) -> f32 {
        self.max_distance
    }

    fn visit(&mut self, packet: &Packet) {
        let distances = self.distances(&[packet.corners[0], packet.corners[1]]);
        for lane in lanes(packet.lanes) {
            if distances[lane] <= self.max_distance {
                (self.visit)(packet.triangles[lane] as usize, &mut self.max_distance);
            }
        }
    }
}

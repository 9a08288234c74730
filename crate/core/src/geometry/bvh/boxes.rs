//! The same hierarchy over boxes. Each is stored as a triangle that runs along its diagonal, and so has its bounds.

use glam::{Vec3, Vec4};

use super::{Bvh, Packet, Points, Query, Ray, lanes};
use crate::geometry::Bounds;

/// Finds which of a fixed list of boxes a box or a ray meets. Empty ones are never found.
#[derive(Clone, Debug)]
pub struct BoxTree(Bvh);

impl BoxTree {
    pub fn new(boxes: impl IntoIterator<Item = Bounds>) -> Self {
        let positions: Vec<Vec3> = boxes.into_iter().flat_map(|each| [each.min, each.max, each.centre()]).collect();
        let triangles: Vec<_> = (0..positions.len() as u32).step_by(3).map(|at| [at, at + 1, at + 2]).collect();
        Self(Bvh::new(&positions, &triangles))
    }

    pub fn bounds(&self) -> Bounds {
        self.0.bounds
    }

    /// Visits the boxes that touch `bounds`, in no promised order.
    pub fn touching(&self, bounds: Bounds, mut visit: impl FnMut(usize)) {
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

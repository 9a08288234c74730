//! Where rain goes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec2;

use crate::landscape::Grid;

pub const NEIGHBOURS: [[isize; 2]; 8] = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];
/// Level ground would be infinitely wet.
const MIN_STEEPNESS: f32 = 0.005;
/// A pit that is shallower than this many metres is always filled.
const MIN_BASIN_DEPTH: f32 = 4.0;

/// The ground with its pits filled, so that every sample has a way down to an outlet.
pub struct Drainage {
    filled: Grid,
    /// All samples but the outlets, lowest first.
    order: Vec<u32>,
    cell: Vec2,
}

impl Drainage {
    /// Priority-Flood+ε: Barnes, Lehman and Mulla (2014). The edge is an outlet, and so is whatever `is_outlet`.
    pub fn new(heights: &Grid, cell: Vec2, is_outlet: impl Fn(usize) -> bool) -> Self {
        let columns = heights.columns;
        let rows = heights.rows;
        let mut filled = heights.clone();
        let is_edge =
            |index: usize| [0, columns - 1].contains(&(index % columns)) || [0, rows - 1].contains(&(index / columns));
        let outlets: Vec<_> = (0..columns * rows).map(|index| is_edge(index) || is_outlet(index)).collect();
        let entry = |height: f32, index: usize| {
            let bits = height.to_bits();
            Reverse(u64::from(if height.is_sign_negative() { !bits } else { bits | 1 << 31 }) << 32 | index as u64)
        };
        let mut frontier: BinaryHeap<_> = (0..outlets.len())
            .filter(|&index| outlets[index])
            .map(|index| entry(heights.values[index], index))
            .collect();
        let mut reached = outlets.clone();
        let mut order = Vec::with_capacity(outlets.len());
        while let Some(Reverse(lowest)) = frontier.pop() {
            let index = lowest as u32 as usize;
            let spill = filled.values[index] + (filled.values[index].abs() * 2e-7).max(1e-6);
            if !outlets[index] {
                order.push(index as u32);
            }
            // A step off one side lands on the other, which is reached already.
            for next in NEIGHBOURS.map(|[x, y]| index.wrapping_add_signed(x + y * columns as isize)) {
                if reached.get(next) == Some(&false) {
                    reached[next] = true;
                    filled.values[next] = filled.values[next].max(spill);
                    frontier.push(entry(filled.values[next], next));
                }
            }
        }
        Self { filled, order, cell }
    }

    /// Like [`Drainage::new`], but a basin that is too deep to be noise keeps its water, as a crater does.
    pub fn with_basins(heights: &Grid, cell: Vec2, is_outlet: impl Fn(usize) -> bool) -> Self {
        let open = Self::new(heights, cell, &is_outlet);
        let [low, high] = heights.range();
        let ground = &heights.values;
        let is_bottom = |index: usize| {
            let mut around =
                NEIGHBOURS.into_iter().map(|[x, y]| index.wrapping_add_signed(x + y * heights.columns as isize));
            open.filled.values[index] - ground[index] > MIN_BASIN_DEPTH.max((high - low) / 25.0)
                && around.all(|next| ground[next] >= ground[index])
        };
        if (0..ground.len()).any(is_bottom) {
            Self::new(heights, cell, |index| is_outlet(index) || is_bottom(index))
        } else {
            open
        }
    }

    /// Visits every sample but the outlets after all that drain into it, with its neighbours and their distances.
    pub fn visit_downhill(&self, mut visit: impl FnMut(usize, [usize; 8], &[f32; 8])) {
        let distances = NEIGHBOURS.map(|[x, y]| (Vec2::new(x as f32, y as f32) * self.cell).length());
        let steps = NEIGHBOURS.map(|[x, y]| x + y * self.filled.columns as isize);
        for index in self.order.iter().rev().map(|&index| index as usize) {
            visit(index, steps.map(|step| index.wrapping_add_signed(step)), &distances);
        }
    }

    /// The area that drains through each sample, in m². Multiple flow directions: Quinn et al. (1991).
    pub fn catchment_areas(&self) -> Grid {
        let heights = &self.filled.values;
        let mut catchment_areas = self.filled.map_indices(|_| self.cell.element_product());
        self.visit_downhill(|index, neighbours, distances| {
            let weights: [f32; 8] = std::array::from_fn(|direction| {
                let contour = if direction % 2 == 0 { 0.5 } else { 0.354 };
                (heights[index] - heights[neighbours[direction]]).max(0.0) / distances[direction] * contour
            });
            let flow_per_weight = catchment_areas.values[index] / weights.iter().sum::<f32>();
            for (next, weight) in neighbours.into_iter().zip(weights) {
                catchment_areas.values[next] += flow_per_weight * weight;
            }
        });
        catchment_areas
    }
}

/// The topographic wetness index of Beven and Kirkby (1979): the logarithm of the area drained per metre of contour,
/// over the steepness.
pub fn wetness(flow: &Grid, steepness: &Grid, cell: Vec2) -> Grid {
    let contour = cell.element_product().sqrt();
    flow.map_indices(|index| {
        flow.values[index] * std::f32::consts::LN_10 - libm::logf(contour * steepness.values[index].max(MIN_STEEPNESS))
    })
}

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::grid::Spot;
use super::{Area, Grid};
use crate::geometry::{Aabb, Ray};

/// Ground that is centred on the origin. Each cell is two triangles, which meet from north-east to south-west.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terrain {
    /// In metres.
    pub heights: Grid,
    pub area: Area,
    /// 1 where the height was unknown and has been filled in. None if all are known.
    pub unknown: Option<Grid<u8>>,
    /// Cells to a metre.
    fineness: Vec2,
}

impl Terrain {
    /// Heights that are NaN are unknown. They get a smooth fill, and nothing grows on them.
    pub fn new(mut heights: Grid, size: Vec2) -> Self {
        let has_gaps = heights.values.iter().any(|height| height.is_nan());
        let unknown = has_gaps.then(|| heights.like(|index| u8::from(heights.values[index].is_nan())));
        fill_gaps(&mut heights);
        Self { fineness: heights.cells() / size, heights, area: Area::centred(size), unknown }
    }

    /// The size of a cell.
    pub fn cell(&self) -> Vec2 {
        self.fineness.recip()
    }

    pub fn bounds(&self) -> Aabb {
        let [low, high] = self.heights.range();
        let Area { min, max } = self.area;
        Aabb { min: Vec3::new(min.x, low, min.y), max: Vec3::new(max.x, high, max.y) }
    }

    pub fn vertex(&self, column: usize, row: usize) -> Vec3 {
        let at = self.area.point(self.heights.share(column, row));
        Vec3::new(at.x, self.heights[[column, row]], at.y)
    }

    /// The point of the surface over `at`. Beyond the edge, the height is that of the edge.
    pub fn point(&self, at: Vec2) -> Vec3 {
        Vec3::new(at.x, self.surface(at).0, at.y)
    }

    /// The height, and the rise along x and z.
    #[inline]
    pub fn surface(&self, at: Vec2) -> (f32, Vec2) {
        let spot = self.spot(at);
        self.facet(spot, spot.across.element_sum() > 1.0)
    }

    #[inline]
    pub fn is_known(&self, at: Vec2) -> bool {
        self.unknown.as_ref().is_none_or(|unknown| unknown.corners(self.spot(at).index) == [0; 4])
    }

    /// The highest that the middle of a disc can be with no part of it above the ground, or a little lower.
    /// The disc rises by `tilt` along x and z.
    pub fn footing(&self, at: Vec2, radius: f32, tilt: Vec2) -> f32 {
        let middle = (at - self.area.min) * self.fineness;
        let reach = self.fineness * radius;
        let last = self.heights.cells().as_uvec2() - 1;
        let [first, last] = [middle - reach, middle + reach].map(|corner| corner.as_uvec2().min(last));
        let mut lowest = f32::INFINITY;
        let slack = reach.length();
        for row in first.y..=last.y {
            for column in first.x..=last.x {
                let across = middle - Vec2::new(column as f32, row as f32);
                let spot = Spot { index: row as usize * self.heights.columns + column as usize, across };
                let past_diagonal = across.element_sum() - 1.0;
                for (is_south_east, is_touched) in [(false, past_diagonal <= slack), (true, past_diagonal >= -slack)] {
                    if is_touched {
                        let (height, rise) = self.facet(spot, is_south_east);
                        lowest = lowest.min(height - radius * rise.distance(tilt));
                    }
                }
            }
        }
        lowest
    }

    /// Where a ray of unit direction first meets the ground from above. `bounds` are the terrain's.
    pub fn cast(&self, Ray { origin, direction }: Ray, bounds: Aabb) -> Option<Vec3> {
        let Aabb { min, max } = bounds.grown(0.01);
        let [to_min, to_max] = [min, max].map(|corner| (corner - origin) / direction);
        let enters = to_min.min(to_max).max_element().max(0.0);
        let leaves = to_min.max(to_max).min_element();
        let is_above = |along: f32| {
            let point = origin + direction * along;
            point.y > self.surface(point.xz()).0
        };
        let steps = ((direction.xz() * (leaves - enters) * self.fineness).length() * 2.0).ceil().max(1.0);
        let along = |step: usize| enters + (leaves - enters) * step as f32 / steps;
        let under = (1..=steps as usize).take_while(|_| enters < leaves).find(|&step| !is_above(along(step)))?;
        let [above, _] = (0..20).fold([along(under - 1), along(under)], |[above, below], _| {
            let middle = above.midpoint(below);
            if is_above(middle) { [middle, below] } else { [above, middle] }
        });
        Some(self.point((origin + direction * above).xz()))
    }

    #[inline]
    fn spot(&self, at: Vec2) -> Spot {
        self.heights.spot((at - self.area.min) * self.fineness)
    }

    /// The plane of one of a cell's triangles.
    #[inline]
    fn facet(&self, Spot { index, across }: Spot, is_south_east: bool) -> (f32, Vec2) {
        let [a, b, c, d] = self.heights.corners(index);
        let (corner, rise, from) =
            if is_south_east { (d, Vec2::new(d - c, d - b), 1.0) } else { (a, Vec2::new(b - a, c - a), 0.0) };
        (corner + rise.dot(across - from), rise * self.fineness)
    }
}

/// Pull-push (Gortler et al., 1996): gaps take their values from a grid of half the size, whose own gaps are filled first.
fn fill_gaps(grid: &mut Grid) {
    if !grid.values.iter().any(|value| value.is_nan()) {
        return;
    }
    let mean = |values: &mut dyn Iterator<Item = f32>| {
        let known = values.filter(|value| !value.is_nan());
        let (sum, count) = known.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
        sum / count
    };
    let coarse = if grid.values.len() == 4 {
        Grid::filled(2, 2, Some(mean(&mut grid.values.iter().copied())).filter(|mean| !mean.is_nan()).unwrap_or(0.0))
    } else {
        let mut coarse = Grid::from_fn(grid.columns.div_ceil(2).max(2), grid.rows.div_ceil(2).max(2), |column, row| {
            let first = (row * 2).min(grid.rows - 2) * grid.columns + (column * 2).min(grid.columns - 2);
            mean(&mut grid.corners(first).into_iter())
        });
        fill_gaps(&mut coarse);
        coarse
    };
    for index in 0..grid.values.len() {
        if grid.values[index].is_nan() {
            grid.values[index] = coarse.sample(grid.share(index % grid.columns, index / grid.columns));
        }
    }
}

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::grid::CellPoint;
use super::{Area, Grid};
use crate::geometry::{Aabb, Ray};

/// A heightfield that is centred on the origin. Each cell is two triangles, which meet from north-east to south-west.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terrain {
    /// The heights, in metres.
    pub heights: Grid,
    /// The ground that the heights lie over.
    pub area: Area,
    /// 1 where the height was unknown and has been filled in. None if all are known.
    unknown: Option<Grid<u8>>,
    cells_per_metre: Vec2,
}

impl Terrain {
    /// A terrain of `size` metres. Heights that are NaN are unknown: they get a smooth fill, and nothing grows on them.
    pub fn new(mut heights: Grid, size: Vec2) -> Self {
        let has_gaps = heights.values.iter().any(|height| height.is_nan());
        let unknown = has_gaps.then(|| heights.map_indices(|index| u8::from(heights.values[index].is_nan())));
        fill_gaps(&mut heights);
        Self { cells_per_metre: heights.cells() / size, heights, area: Area::centred(size), unknown }
    }

    /// The size of a cell.
    pub fn cell_size(&self) -> Vec2 {
        self.cells_per_metre.recip()
    }

    /// The box around the surface. It scans every height.
    pub fn bounds(&self) -> Aabb {
        let [low, high] = self.heights.range();
        let Area { min, max } = self.area;
        Aabb { min: Vec3::new(min.x, low, min.y), max: Vec3::new(max.x, high, max.y) }
    }

    /// The position of a sample.
    pub fn vertex(&self, column: usize, row: usize) -> Vec3 {
        let at = self.area.point_at(self.heights.uv_of(column, row));
        Vec3::new(at.x, self.heights[[column, row]], at.y)
    }

    /// The point of the surface over `at`. Beyond the edge, the height is that of the edge.
    pub fn point(&self, at: Vec2) -> Vec3 {
        Vec3::new(at.x, self.height_and_gradient(at).0, at.y)
    }

    /// The height at a point, and its gradient along x and z.
    #[inline]
    pub fn height_and_gradient(&self, at: Vec2) -> (f32, Vec2) {
        let point = self.locate(at);
        self.triangle_plane(point, point.fraction.element_sum() > 1.0)
    }

    /// Whether the heights around a point came from the file, and were not filled in.
    #[inline]
    pub fn is_known(&self, at: Vec2) -> bool {
        self.unknown.as_ref().is_none_or(|unknown| unknown.corners(self.locate(at).index) == [0; 4])
    }

    /// The greatest height at which the centre of a disc leaves no part of it above the ground, or a little less.
    /// `tilt` is the disc's gradient along x and z.
    pub(crate) fn base_height(&self, at: Vec2, radius: f32, tilt: Vec2) -> f32 {
        let middle = (at - self.area.min) * self.cells_per_metre;
        let extent = self.cells_per_metre * radius;
        let last = self.heights.cells().as_uvec2() - 1;
        let [first, last] = [middle - extent, middle + extent].map(|corner| corner.as_uvec2().min(last));
        let mut lowest = f32::INFINITY;
        let slack = extent.length();
        for row in first.y..=last.y {
            for column in first.x..=last.x {
                let fraction = middle - Vec2::new(column as f32, row as f32);
                let point = CellPoint { index: row as usize * self.heights.columns + column as usize, fraction };
                let past_diagonal = fraction.element_sum() - 1.0;
                for (is_south_east, is_touched) in [(false, past_diagonal <= slack), (true, past_diagonal >= -slack)] {
                    if is_touched {
                        let (height, gradient) = self.triangle_plane(point, is_south_east);
                        lowest = lowest.min(height - radius * gradient.distance(tilt));
                    }
                }
            }
        }
        lowest
    }

    /// Where a ray of unit direction first hits the ground from above. `bounds` must be the terrain's.
    pub fn raycast(&self, Ray { origin, direction }: Ray, bounds: Aabb) -> Option<Vec3> {
        let Aabb { min, max } = bounds.grown(0.01);
        let [to_min, to_max] = [min, max].map(|corner| (corner - origin) / direction);
        let t_enter = to_min.min(to_max).max_element().max(0.0);
        let t_exit = to_min.max(to_max).min_element();
        let is_above = |along: f32| {
            let point = origin + direction * along;
            point.y > self.height_and_gradient(point.xz()).0
        };
        let steps = ((direction.xz() * (t_exit - t_enter) * self.cells_per_metre).length() * 2.0).ceil().max(1.0);
        let along = |step: usize| t_enter + (t_exit - t_enter) * step as f32 / steps;
        let under = (1..=steps as usize).take_while(|_| t_enter < t_exit).find(|&step| !is_above(along(step)))?;
        let [above, _] = (0..20).fold([along(under - 1), along(under)], |[above, below], _| {
            let middle = above.midpoint(below);
            if is_above(middle) { [middle, below] } else { [above, middle] }
        });
        Some(self.point((origin + direction * above).xz()))
    }

    #[inline]
    fn locate(&self, at: Vec2) -> CellPoint {
        self.heights.locate((at - self.area.min) * self.cells_per_metre)
    }

    /// The height and the gradient of the plane of one of a cell's triangles.
    #[inline]
    fn triangle_plane(&self, CellPoint { index, fraction }: CellPoint, is_south_east: bool) -> (f32, Vec2) {
        let [a, b, c, d] = self.heights.corners(index);
        let (corner, gradient, from) =
            if is_south_east { (d, Vec2::new(d - c, d - b), 1.0) } else { (a, Vec2::new(b - a, c - a), 0.0) };
        (corner + gradient.dot(fraction - from), gradient * self.cells_per_metre)
    }
}

/// Pull-push (Gortler et al., 1996): gaps take their values from a grid of half the size, whose own gaps are filled
/// first.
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
            grid.values[index] = coarse.sample(grid.uv_of(index % grid.columns, index / grid.columns));
        }
    }
}

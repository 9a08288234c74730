//! The first and second derivatives of the ground.

use glam::Vec2;

use crate::landscape::Grid;

/// The gradient after Horn (1981), "Hill shading and the reflectance map". At an edge the difference is one-sided.
pub fn gradients(heights: &Grid, cell: Vec2) -> Grid<Vec2> {
    Grid::from_fn(heights.columns, heights.rows, |x, y| {
        let [(west, east), (north, south)] = [(x, heights.columns), (y, heights.rows)]
            .map(|(at, count)| (at.saturating_sub(1), (at + 1).min(count - 1)));
        let eastward = |row| heights[[east, row]] - heights[[west, row]];
        let southward = |column| heights[[column, south]] - heights[[column, north]];
        let sums = Vec2::new(
            eastward(north) + 2.0 * eastward(y) + eastward(south),
            southward(west) + 2.0 * southward(x) + southward(east),
        );
        sums / (4.0 * cell * Vec2::new((east - west) as f32, (south - north) as f32))
    })
}

/// Zevenbergen and Thorne (1987), "Quantitative analysis of land surface topography": their 2(D + E).
pub fn curvature(heights: &Grid, cell: Vec2) -> Grid {
    Grid::from_fn(heights.columns, heights.rows, |x, y| {
        let bend = |before, after| (heights[before] - heights[[x, y]]) + (heights[after] - heights[[x, y]]);
        let along_x = if x > 0 && x + 1 < heights.columns { bend([x - 1, y], [x + 1, y]) } else { 0.0 };
        let along_z = if y > 0 && y + 1 < heights.rows { bend([x, y - 1], [x, y + 1]) } else { 0.0 };
        (Vec2::new(along_x, along_z) / (cell * cell)).element_sum()
    })
}

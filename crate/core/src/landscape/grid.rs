use std::ops::{Index, IndexMut, Range};

use bytemuck::Pod;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::Area;

/// Samples over a rectangle, row by row from the north. The outermost lie on its edges, so there are at least 2 × 2.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "T: Pod + Serialize + serde::de::DeserializeOwned")]
pub struct Grid<T = f32> {
    /// The number of samples from west to east.
    pub columns: usize,
    /// The number of samples from north to south.
    pub rows: usize,
    /// The samples, row by row.
    #[serde(with = "crate::bulk")]
    pub values: Vec<T>,
}

/// A point between four samples. It holds for any grid of the same size.
#[derive(Clone, Copy)]
pub(crate) struct CellPoint {
    /// The index of the north-west sample.
    pub index: usize,
    /// The position within the cell, from 0 to 1.
    pub fraction: Vec2,
}

impl<T: Copy> Grid<T> {
    /// A grid with every sample set to `value`.
    pub fn filled(columns: usize, rows: usize, value: T) -> Self {
        Self { columns, rows, values: vec![value; columns * rows] }
    }

    /// A grid whose samples are `value(column, row)`.
    pub fn from_fn(columns: usize, rows: usize, mut value: impl FnMut(usize, usize) -> T) -> Self {
        let mut values = Vec::with_capacity(columns * rows);
        for row in 0..rows {
            values.extend((0..columns).map(|column| value(column, row)));
        }
        Self { columns, rows, values }
    }

    /// A grid of the same size, whose samples are computed from their indices.
    pub fn map_indices<U>(&self, value: impl FnMut(usize) -> U) -> Grid<U> {
        Grid { columns: self.columns, rows: self.rows, values: (0..self.values.len()).map(value).collect() }
    }

    /// How many cells lie between the samples.
    pub fn cells(&self) -> Vec2 {
        Vec2::new((self.columns - 1) as f32, (self.rows - 1) as f32)
    }

    /// The position of a sample, from 0 to 1 along each axis.
    pub fn uv_of(&self, column: usize, row: usize) -> Vec2 {
        Vec2::new(column as f32, row as f32) / self.cells()
    }

    /// Finds the cell that holds `at`, which is in cells from the first sample and is clamped to the grid.
    #[inline]
    pub(crate) fn locate(&self, at: Vec2) -> CellPoint {
        let column = (at.x as usize).min(self.columns - 2);
        let row = (at.y as usize).min(self.rows - 2);
        let fraction = (at - Vec2::new(column as f32, row as f32)).clamp(Vec2::ZERO, Vec2::ONE);
        CellPoint { index: row * self.columns + column, fraction }
    }

    /// The samples of the cell whose north-west one is `index`: north-west, north-east, south-west and south-east.
    #[inline]
    pub(crate) fn corners(&self, index: usize) -> [T; 4] {
        let around = &self.values[index..index + self.columns + 2];
        [around[0], around[1], around[self.columns], around[self.columns + 1]]
    }

    /// The columns and rows of all samples that affect `part`, if the grid lies over `whole`.
    pub(crate) fn sample_ranges(&self, whole: Area, part: Area) -> [Range<usize>; 2] {
        let [min, max] = [part.min, part.max].map(|corner| whole.uv_of(corner) * self.cells());
        [(min.x, max.x, self.columns), (min.y, max.y, self.rows)]
            .map(|(min, max, count)| (min as usize).min(count)..((max + 2.0) as usize).min(count))
    }
}

impl<T: Copy + Into<f32>> Grid<T> {
    #[inline]
    pub(crate) fn interpolate(&self, CellPoint { index, fraction }: CellPoint) -> f32 {
        let [a, b, c, d] = self.corners(index).map(Into::into);
        let north = a + (b - a) * fraction.x;
        let south = c + (d - c) * fraction.x;
        north + (south - north) * fraction.y
    }

    /// Samples the grid bilinearly, at a position from 0 to 1.
    pub fn sample(&self, uv: Vec2) -> f32 {
        self.interpolate(self.locate(uv * self.cells()))
    }

    /// The grid at another resolution, by bilinear sampling.
    pub fn resampled(&self, columns: usize, rows: usize) -> Grid {
        let step = self.cells() / Vec2::new((columns - 1) as f32, (rows - 1) as f32);
        Grid::from_fn(columns, rows, |column, row| {
            self.interpolate(self.locate(Vec2::new(column as f32, row as f32) * step))
        })
    }
}

impl Grid {
    /// The lowest and the highest sample, ignoring NaN.
    pub fn range(&self) -> [f32; 2] {
        self.values.iter().fold([f32::INFINITY, f32::NEG_INFINITY], |[low, high], &value| {
            [if value < low { value } else { low }, if value > high { value } else { high }]
        })
    }

    /// A box blur that reaches `radius` cells to each side.
    pub(crate) fn blurred(&self, radius: Vec2) -> Self {
        self.blurred_and_transposed(radius.x.round() as usize).blurred_and_transposed(radius.y.round() as usize)
    }

    fn blurred_and_transposed(&self, radius: usize) -> Self {
        let mut out = Self::filled(self.rows, self.columns, 0.0);
        let mut sums = vec![0.0; self.columns + 1];
        for (row, values) in self.values.chunks_exact(self.columns).enumerate() {
            for (column, &value) in values.iter().enumerate() {
                sums[column + 1] = sums[column] + f64::from(value);
            }
            for column in 0..self.columns {
                // The box narrows toward an edge, so that a plane stays a plane.
                let half_width = radius.min(column).min(self.columns - 1 - column);
                out[[row, column]] =
                    ((sums[column + half_width + 1] - sums[column - half_width]) / (2 * half_width + 1) as f64) as f32;
            }
        }
        out
    }
}

/// Indexes by column and row.
impl<T> Index<[usize; 2]> for Grid<T> {
    type Output = T;

    fn index(&self, [column, row]: [usize; 2]) -> &T {
        &self.values[row * self.columns + column]
    }
}

impl<T> IndexMut<[usize; 2]> for Grid<T> {
    fn index_mut(&mut self, [column, row]: [usize; 2]) -> &mut T {
        &mut self.values[row * self.columns + column]
    }
}

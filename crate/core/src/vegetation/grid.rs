use std::ops::{Index, IndexMut, Range};

use bytemuck::Pod;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::Area;

/// Samples over a rectangle, row by row from the north. The outermost lie on its edges, so there are at least 2 × 2.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "T: Pod + Serialize + serde::de::DeserializeOwned")]
pub struct Grid<T = f32> {
    pub columns: usize,
    pub rows: usize,
    #[serde(with = "crate::bulk")]
    pub values: Vec<T>,
}

/// A place between four samples, in any grid of one size.
#[derive(Clone, Copy)]
pub struct Spot {
    /// Of the north-west sample.
    pub index: usize,
    pub across: Vec2,
}

impl<T: Copy> Grid<T> {
    pub fn filled(columns: usize, rows: usize, value: T) -> Self {
        Self { columns, rows, values: vec![value; columns * rows] }
    }

    pub fn from_fn(columns: usize, rows: usize, mut value: impl FnMut(usize, usize) -> T) -> Self {
        let mut values = Vec::with_capacity(columns * rows);
        (0..rows).for_each(|row| values.extend((0..columns).map(|column| value(column, row))));
        Self { columns, rows, values }
    }

    /// Another of the same size, from each sample's index.
    pub fn like<U>(&self, value: impl FnMut(usize) -> U) -> Grid<U> {
        Grid { columns: self.columns, rows: self.rows, values: (0..self.values.len()).map(value).collect() }
    }

    /// How many cells lie between the samples.
    pub fn cells(&self) -> Vec2 {
        Vec2::new((self.columns - 1) as f32, (self.rows - 1) as f32)
    }

    /// Where a sample is, from 0 to 1.
    pub fn share(&self, column: usize, row: usize) -> Vec2 {
        Vec2::new(column as f32, row as f32) / self.cells()
    }

    /// `at` is in cells from the first sample, and is kept on the grid.
    #[inline]
    pub fn spot(&self, at: Vec2) -> Spot {
        let column = (at.x as usize).min(self.columns - 2);
        let row = (at.y as usize).min(self.rows - 2);
        let across = (at - Vec2::new(column as f32, row as f32)).clamp(Vec2::ZERO, Vec2::ONE);
        Spot { index: row * self.columns + column, across }
    }

    /// North-west, north-east, south-west and south-east.
    #[inline]
    pub fn corners(&self, index: usize) -> [T; 4] {
        let around = &self.values[index..index + self.columns + 2];
        [around[0], around[1], around[self.columns], around[self.columns + 1]]
    }

    /// The columns and rows of all samples that bear on `part`, if the grid lies over `whole`.
    pub fn span(&self, whole: Area, part: Area) -> [Range<usize>; 2] {
        let [min, max] = [part.min, part.max].map(|corner| whole.share(corner) * self.cells());
        [(min.x, max.x, self.columns), (min.y, max.y, self.rows)]
            .map(|(min, max, count)| (min as usize).min(count)..((max + 2.0) as usize).min(count))
    }
}

impl<T: Copy + Into<f32>> Grid<T> {
    #[inline]
    pub fn blend(&self, Spot { index, across }: Spot) -> f32 {
        let [a, b, c, d] = self.corners(index).map(Into::into);
        let north = a + (b - a) * across.x;
        let south = c + (d - c) * across.x;
        north + (south - north) * across.y
    }

    /// Bilinear, at a place from 0 to 1.
    pub fn sample(&self, share: Vec2) -> f32 {
        self.blend(self.spot(share * self.cells()))
    }

    pub fn resampled(&self, columns: usize, rows: usize) -> Grid {
        let step = self.cells() / Vec2::new((columns - 1) as f32, (rows - 1) as f32);
        Grid::from_fn(columns, rows, |column, row| self.blend(self.spot(Vec2::new(column as f32, row as f32) * step)))
    }
}

impl Grid {
    /// The lowest and the highest that are numbers.
    pub fn range(&self) -> [f32; 2] {
        self.values.iter().fold([f32::INFINITY, f32::NEG_INFINITY], |[low, high], &value| {
            [if value < low { value } else { low }, if value > high { value } else { high }]
        })
    }

    /// The mean over a box that reaches `radius` cells to each side.
    pub fn blurred(&self, radius: Vec2) -> Self {
        self.blurred_and_transposed(radius.x.round() as usize).blurred_and_transposed(radius.y.round() as usize)
    }

    fn blurred_and_transposed(&self, radius: usize) -> Self {
        let mut out = Self::filled(self.rows, self.columns, 0.0);
        let mut sums = vec![0.0; self.columns + 1];
        for (row, values) in self.values.chunks_exact(self.columns).enumerate() {
            values.iter().enumerate().for_each(|(column, &value)| sums[column + 1] = sums[column] + f64::from(value));
            for column in 0..self.columns {
                // The box narrows toward an edge, so that a plane stays a plane.
                let reach = radius.min(column).min(self.columns - 1 - column);
                out[[row, column]] =
                    ((sums[column + reach + 1] - sums[column - reach]) / (2 * reach + 1) as f64) as f32;
            }
        }
        out
    }
}

/// By column and row.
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

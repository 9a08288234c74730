//! Which of a heightmap's samples are read. A large one is cropped and downsampled as it is decoded.

use std::ops::Range;

use cullery_core::landscape::Grid;
use serde::{Deserialize, Serialize};

use super::Reading;
use crate::limits::{MAX_FILE_SAMPLES_PER_SIDE, MAX_SAMPLES_PER_SIDE, at_most};
use crate::{Error, Result};

/// Every `stride`th sample of a rectangle. Each pair is of columns and rows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Window {
    /// The size of all that there is.
    pub whole: [usize; 2],
    pub first: [usize; 2],
    /// How many samples are taken. Neither is zero.
    pub size: [usize; 2],
    pub stride: usize,
}

/// Chooses a window, given the size of a file.
pub type Select<'a> = &'a dyn Fn([usize; 2]) -> Result<Window>;

impl Window {
    pub fn all(size: [usize; 2]) -> Self {
        Self { whole: size, first: [0; 2], size, stride: 1 }
    }

    /// The crop and the stride that the user chose. With no stride, it is the smallest that fits a terrain.
    pub(super) fn chosen(whole: [usize; 2], reading: Reading) -> Result<Self> {
        check_size(whole)?;
        let [columns, rows] = whole;
        let [left, top, width, height] = reading.crop.map_or([0, 0, columns, rows], |crop| crop.map(|it| it as usize));
        if left.saturating_add(width) > columns || top.saturating_add(height) > rows {
            return Err(Error::Unsupported(format!("is {columns} × {rows}, and the crop reaches past that.")));
        }
        let needed = width.max(height).saturating_sub(1).div_ceil(MAX_SAMPLES_PER_SIDE - 1).max(1);
        let stride = reading.stride.map_or(needed, |stride| stride as usize);
        if stride < needed {
            return Err(Error::Unsupported(format!(
                "has {width} × {height} samples, and a terrain may have {MAX_SAMPLES_PER_SIDE} a side. Crop it, or \
                 downsample it by {needed} or more."
            )));
        }
        let size = [width, height].map(|side| side.div_ceil(stride));
        check_size(size)?;
        Ok(Self { whole, first: [left, top], size, stride })
    }

    /// The rectangle's size, with the samples that are passed over.
    pub fn span(&self) -> [usize; 2] {
        [0, 1].map(|axis| (self.size[axis] * self.stride).min(self.whole[axis] - self.first[axis]))
    }

    /// Along one axis, the indices in the window of the samples that lie in a range of the file.
    pub(super) fn within(&self, axis: usize, range: Range<usize>) -> Range<usize> {
        let index = |at: usize| at.saturating_sub(self.first[axis]).div_ceil(self.stride).min(self.size[axis]);
        index(range.start)..index(range.end)
    }

    /// Along one axis, where in the file a sample of the window is.
    pub(super) fn source(&self, axis: usize, index: usize) -> usize {
        self.first[axis] + index * self.stride
    }

    /// The column and the row in the window of a sample of the file, if it is taken.
    pub(super) fn find(&self, at: [usize; 2]) -> Option<[usize; 2]> {
        let [columns, rows] = [0, 1].map(|axis| self.within(axis, at[axis]..at[axis] + 1));
        (!columns.is_empty() && !rows.is_empty()).then_some([columns.start, rows.start])
    }

    /// `sample` is given an index into the whole file.
    pub(super) fn gather<T: Copy>(&self, sample: impl Fn(usize) -> T) -> Grid<T> {
        let index = |column: usize, row: usize| self.source(1, row) * self.whole[0] + self.source(0, column);
        Grid::from_fn(self.size[0], self.size[1], |column, row| sample(index(column, row)))
    }

    /// The same samples, with the axes swapped or each counted from its other end.
    pub(super) fn reoriented(&self, is_transposed: bool, is_mirrored: [bool; 2]) -> Self {
        let mut window = *self;
        for axis in (0..2).filter(|&axis| is_mirrored[axis]) {
            window.first[axis] = self.whole[axis] - 1 - self.source(axis, self.size[axis] - 1);
        }
        if is_transposed {
            [&mut window.whole, &mut window.first, &mut window.size].into_iter().for_each(|pair| pair.reverse());
        }
        window
    }
}

pub(super) fn check_size([columns, rows]: [usize; 2]) -> Result<()> {
    at_most(columns.max(rows), MAX_FILE_SAMPLES_PER_SIDE, "samples a side")?;
    if columns.min(rows) < 2 {
        return Err(Error::Unsupported(format!("is {columns} × {rows}, but a terrain needs at least 2 × 2 samples.")));
    }
    Ok(())
}

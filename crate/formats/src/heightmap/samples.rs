//! A heightmap as it is read, and what a user can say about how to read it.

use cullery_core::landscape::Grid;
use cullery_core::problem::Problem;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Placement, Window};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Heightmap {
    /// In metres if `is_in_metres`, and else as the file has them, with NaN where it has no data.
    pub samples: Grid,
    /// The lowest and highest that its type can hold, if that is an integer.
    pub capacity: Option<[f32; 2]>,
    pub is_in_metres: bool,
    /// In metres, if the file says.
    pub cell: Option<Vec2>,
    pub latitude: Option<f32>,
    pub placement: Option<Placement>,
    /// Which of the file's samples these are, with north up.
    pub window: Window,
    /// What had to be assumed in reading it.
    pub notices: Vec<Problem>,
}

/// What a heightmap does not say of itself. What is left out is told from the file, where that is safe.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase")]
pub struct Reading {
    pub encoding: Option<Encoding>,
    /// These three are of a RAW file.
    pub byte_order: Option<ByteOrder>,
    pub width: Option<u32>,
    pub bits: Option<u32>,
    /// The first column, the first row, the width and the height of the part that is read, with north up.
    pub crop: Option<[u32; 4]>,
    /// Only every so many columns and rows are read.
    pub stride: Option<u32>,
    /// Leaves the rows in the file's order, and takes unusual no-data markers for heights. Format 1 read files so, and
    /// the heights, masks and rivers in its projects count on that.
    pub verbatim: bool,
}

/// How the colours of an image stand for heights.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Encoding {
    /// The first channel alone.
    Grey,
    Terrarium,
    TerrainRgb,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum ByteOrder {
    Little,
    Big,
}

impl Reading {
    pub const GREY: Self = Self {
        encoding: Some(Encoding::Grey),
        byte_order: None,
        width: None,
        bits: None,
        crop: None,
        stride: None,
        verbatim: false,
    };
}

impl Heightmap {
    /// Heights in metres that came from no file.
    pub fn generated(samples: Grid, cell: Vec2) -> Self {
        Self {
            is_in_metres: true,
            cell: Some(cell),
            ..Self::bare(Window::all([samples.columns, samples.rows]), samples)
        }
    }

    /// Samples of which nothing more is known.
    pub(super) fn bare(window: Window, samples: Grid) -> Self {
        let notices = Vec::new();
        Self {
            samples,
            capacity: None,
            is_in_metres: false,
            cell: None,
            latitude: None,
            placement: None,
            window,
            notices,
        }
    }

    /// Puts it on a map, which gives it the size of its cells and its latitude.
    pub(super) fn place(&mut self, placement: Placement) {
        let middle = placement.to_map.transform_point2(self.samples.cells().as_dvec2() / 2.0);
        let (cell, latitude) = placement.system.cell_and_latitude(placement.cell(), Some(middle.y));
        self.cell = Some(cell);
        self.latitude = latitude.or_else(|| placement.crs.utm_latitude(middle.y * placement.system.horizontal_unit));
        self.placement = Some(placement);
    }

    /// The two samples that the ends of a height range stand for.
    pub fn span(&self) -> [f32; 2] {
        self.capacity.filter(|_| !self.is_in_metres).unwrap_or_else(|| self.samples.range())
    }

    /// From a sample to its height, if the ends of the span stand for `heights`.
    pub fn metres(&self, heights: [f32; 2]) -> impl Fn(f32) -> f32 + use<> {
        let [from, to] = self.span().map(f64::from);
        let [low, high] = heights.map(f64::from);
        let scale = if to > from { (high - low) / (to - from) } else { 0.0 };
        move |sample| (low + (f64::from(sample) - from) * scale) as f32
    }

    pub fn in_metres(&self, heights: [f32; 2]) -> Grid {
        let metres = self.metres(heights);
        self.samples.map_indices(|index| metres(self.samples.values[index]))
    }
}

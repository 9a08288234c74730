//! A heightmap as it is read, and what a user can say about how to read it.

use cullery_core::landscape::Grid;
use cullery_core::problem::Problem;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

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
    pub const GREY: Self =
        Self { encoding: Some(Encoding::Grey), byte_order: None, width: None, bits: None, verbatim: false };
}

impl Heightmap {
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

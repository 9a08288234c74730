//! What a heightmap says of itself, and so what is left to ask.

use cullery_core::landscape::{Grid, Terrain};
use cullery_core::problem::Problem;
use glam::{Vec2, Vec3};
use serde::Serialize;
use tsify::Tsify;

use super::open::{likely_relief, likely_size};
use cullery_formats::heightmap::{self, Encoding, Heightmap, Kind, Reading};
use cullery_formats::{Result, Sources};

const PREVIEW_SIDE: f32 = 160.0;

/// What `cullery inspect` reports of a heightmap.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct TerrainSummary {
    /// With the samples that downsampling passes over.
    pub width: usize,
    pub height: usize,
    /// In metres where the file gives a unit, and else as the samples are stored.
    pub min: f64,
    pub max: f64,
    /// How many cells have no height.
    pub no_data: usize,
    /// Along x and z, in metres, if the file says.
    pub size: Option<[f32; 2]>,
    pub problems: Vec<Problem>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Probe {
    /// How its colours probably stand for heights, if it is an image in colour.
    pub likely_encoding: Option<Encoding>,
    /// The bits to a sample, if it is a RAW file.
    pub bits: Option<u32>,
    /// Why it cannot be read this way.
    pub error: Option<String>,
    pub found: Option<Found>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Found {
    summary: TerrainSummary,
    /// By how much it is downsampled.
    stride: usize,
    /// In metres, to suggest.
    likely_size: f32,
    /// The highest height to suggest, if the samples are not metres.
    likely_relief: Option<f32>,
    /// The shaded relief, which shows a wrong width, byte order or encoding at a glance.
    preview_width: usize,
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    preview: Vec<u8>,
}

impl TerrainSummary {
    pub fn read(sources: &Sources, reading: Reading) -> Result<Self> {
        heightmap::read(sources, reading).map(|heightmap| Self::of(&heightmap))
    }

    pub fn of(Heightmap { samples, cell, window, notices, .. }: &Heightmap) -> Self {
        let [min, max] = samples.range().map(f64::from);
        let no_data = samples.values.iter().filter(|sample| sample.is_nan()).count();
        Self {
            width: window.span()[0],
            height: window.span()[1],
            min,
            max,
            no_data,
            size: cell.map(|cell| (cell * samples.cells()).into()),
            problems: notices.clone(),
        }
    }
}

impl Probe {
    pub fn new(sources: &Sources, tiles: &[String], reading: Reading) -> Self {
        let file = &sources.model;
        let bits = if let Some(Kind::Raw(bits)) = Kind::of(&file.path, &file.bytes) { Some(bits) } else { None };
        let likely_encoding = heightmap::likely_encoding(file);
        let read = heightmap::read_tiles(
            sources,
            tiles,
            Reading { encoding: reading.encoding.or(likely_encoding), ..reading },
        );
        let error = read.as_ref().err().map(|cause| format!("{} {cause}", file.path));
        Self { likely_encoding, bits, error, found: read.ok().map(Found::of) }
    }
}

impl Found {
    fn of(heightmap: Heightmap) -> Self {
        let summary = TerrainSummary::of(&heightmap);
        let cells = heightmap.samples.cells();
        let stride = heightmap.window.stride;
        let likely_size = likely_size(&heightmap);
        let size = (cells * PREVIEW_SIDE / cells.max_element()).max(Vec2::splat(2.0));
        let Grid { columns, rows, values } =
            Terrain::new(heightmap.samples, size).heights.resampled(size.x as usize, size.y as usize);
        let height = |index: usize| (values[index] - summary.min as f32) / (summary.max - summary.min).max(1e-9) as f32;
        let shade = |index: usize| {
            let west = index - usize::from(!index.is_multiple_of(columns));
            let north = index - columns * usize::from(index >= columns);
            let normal = Vec3::new(height(west) - height(index), 0.03, height(north) - height(index)).normalize();
            let grey = (0.55 * normal.dot(Vec3::new(-0.5, 0.7, -0.5)).max(0.0) + 0.15 + 0.35 * height(index)) * 255.0;
            [grey as u8, grey as u8, grey as u8, u8::MAX]
        };
        let likely_relief = (!heightmap.is_in_metres)
            .then(|| likely_relief(summary.size.map_or(cells.x * stride as f32, |size| size[0])));
        Self {
            preview: (0..columns * rows).flat_map(shade).collect(),
            preview_width: columns,
            summary,
            stride,
            likely_size,
            likely_relief,
        }
    }
}

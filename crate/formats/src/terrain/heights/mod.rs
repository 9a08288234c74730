//! Heightmaps, at the precision that they were saved in.

mod asc;
mod exr;
mod geotiff;
mod png;
mod raw;

use cullery_core::vegetation::Grid;
use cullery_document::vegetation::{Heightmap, Reading};
pub use geotiff::write as write_geotiff;
use glam::{DVec2, Vec2};
pub use png::likely_encoding;

use crate::limits::{MOST_SAMPLES_A_SIDE, at_most};
use crate::{Error, Result, SourceFile, picture};

/// What marks a cell as having no data, in a file of metres that does not declare it.
const VOIDS: [f32; 3] = [-32768.0, -32767.0, -9999.0];
/// Along a meridian, on a sphere of the Earth's mean radius.
const METRES_A_DEGREE: f64 = 111_195.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Png,
    Exr,
    Tiff,
    Asc,
    /// With the bits to a sample that its name stands for.
    Raw(u32),
}

impl Kind {
    /// The name decides only for RAW, whose first bytes could be anything, and for text.
    pub fn of(name: &str, bytes: &[u8]) -> Option<Self> {
        Some(match (name.rsplit('.').next()?.to_lowercase().as_str(), bytes) {
            ("raw" | "r16", _) => Self::Raw(16),
            ("r32" | "f32", _) => Self::Raw(32),
            ("r8", _) => Self::Raw(8),
            (_, [0x76, 0x2f, 0x31, 0x01, ..]) => Self::Exr,
            (_, [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..]) => Self::Tiff,
            _ if picture::is_png(bytes) => Self::Png,
            ("png", _) => Self::Png,
            ("exr", _) => Self::Exr,
            ("tif" | "tiff", _) => Self::Tiff,
            ("asc", _) => Self::Asc,
            _ => return asc::has_header(bytes).then_some(Self::Asc),
        })
    }
}

pub fn read(file: &SourceFile, reading: Reading) -> Result<Heightmap> {
    let unknown = || Error::Unsupported("is not a heightmap. Use PNG, RAW, EXR, GeoTIFF or ESRI .asc.".into());
    let mut heightmap = match Kind::of(&file.path, &file.bytes).ok_or_else(unknown)? {
        Kind::Png => png::read(&file.bytes, reading.encoding),
        Kind::Exr => exr::read(&file.bytes),
        Kind::Tiff => geotiff::read(&file.bytes),
        Kind::Asc => asc::read(&file.bytes),
        Kind::Raw(bits) => raw::read(&file.bytes, reading.bits.unwrap_or(bits), reading),
    }?;
    if heightmap.is_in_metres
        && heightmap.cell.is_none()
        && let Some((width, latitude)) = web_tile(&file.path)
    {
        (heightmap.cell, heightmap.latitude) =
            (Some(Vec2::splat(width / heightmap.samples.columns as f32)), Some(latitude));
    }
    let is_void = |sample: f32| sample.abs() > 1e30 || VOIDS.contains(&sample);
    heightmap.samples.values.iter_mut().filter(|sample| is_void(**sample)).for_each(|sample| *sample = f32::NAN);
    if heightmap.samples.values.iter().all(|sample| sample.is_nan()) {
        return Err(Error::Unsupported("has no heights: every cell is marked as no data.".into()));
    }
    Ok(heightmap)
}

pub fn check_size(columns: usize, rows: usize) -> Result<()> {
    at_most(columns.max(rows), MOST_SAMPLES_A_SIDE, "samples a side")?;
    if columns.min(rows) < 2 {
        return Err(Error::Unsupported(format!("is {columns} × {rows}, but a terrain needs at least 2 × 2 samples.")));
    }
    Ok(())
}

/// The width in metres and the latitude of a map tile that is named for its zoom, column and row, as 13-4092-2724.png is.
fn web_tile(name: &str) -> Option<(f32, f32)> {
    let numbers =
        name.split('.').next()?.split(['-', '_']).map(|part| part.parse().ok()).collect::<Option<Vec<u32>>>()?;
    let [zoom @ 8..=20, column, row] = numbers[..] else { return None };
    let tiles = f64::from(1 << zoom);
    let latitude = libm::atan(libm::sinh(std::f64::consts::PI * (1.0 - 2.0 * (f64::from(row) + 0.5) / tiles)));
    (column.max(row) < 1 << zoom)
        .then(|| ((360.0 * METRES_A_DEGREE * libm::cos(latitude) / tiles) as f32, latitude.to_degrees() as f32))
}

/// Whole numbers with no unit.
fn integers(samples: Grid, capacity: [f32; 2]) -> Heightmap {
    Heightmap { samples, capacity: Some(capacity), is_in_metres: false, cell: None, latitude: None }
}

/// Taken for metres, unless they lie about 0 to 1, as terrain generators save them.
fn floats(samples: Grid) -> Heightmap {
    let is_in_metres =
        samples.values.iter().any(|sample| (2.0..1e30).contains(&sample.abs()) && !VOIDS.contains(sample));
    Heightmap { samples, capacity: None, is_in_metres, cell: None, latitude: None }
}

/// In metres, from degrees of longitude and latitude.
fn cell_on_globe(degrees: DVec2, latitude: f64) -> Vec2 {
    (degrees * METRES_A_DEGREE * DVec2::new(libm::cos(latitude.to_radians()), 1.0)).as_vec2()
}

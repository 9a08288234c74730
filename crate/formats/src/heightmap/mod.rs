//! Heightmaps, at the precision that they were saved in.

mod asc;
mod colours;
mod exr;
mod geotiff;
mod hgt;
mod mosaic;
mod placement;
mod png;
mod raw;
mod samples;
mod sidecar;
mod units;
mod voids;
mod window;

use cullery_core::landscape::Grid;
use cullery_core::problem::{Problem, Severity};
pub use geotiff::{write as write_geotiff, write_placed as write_placed_geotiff};
use glam::Vec2;
pub use placement::{Crs, Placement};
pub use samples::{ByteOrder, Encoding, Heightmap, Reading};
use units::METRES_PER_DEGREE;
use window::Select;
pub use window::Window;

use crate::{Error, Result, SourceFile, Sources, png_image, signature};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Png,
    Exr,
    Tiff,
    Asc,
    Hgt,
    /// With the bits to a sample that its name stands for.
    Raw(u32),
}

impl Kind {
    /// The name decides only for RAW and SRTM, whose first bytes could be anything, and for text.
    pub fn of(name: &str, bytes: &[u8]) -> Option<Self> {
        Some(match name.rsplit('.').next()?.to_lowercase().as_str() {
            "raw" | "r16" => Self::Raw(16),
            "r32" | "f32" => Self::Raw(32),
            "r8" => Self::Raw(8),
            "hgt" => Self::Hgt,
            _ if hgt::is_zipped(name) => Self::Hgt,
            _ if signature::is_exr(bytes) => Self::Exr,
            _ if signature::is_tiff(bytes) => Self::Tiff,
            _ if png_image::is_png(bytes) => Self::Png,
            "png" => Self::Png,
            "exr" => Self::Exr,
            "tif" | "tiff" => Self::Tiff,
            "asc" => Self::Asc,
            _ => return asc::has_header(bytes).then_some(Self::Asc),
        })
    }
}

pub fn is_heightmap(name: &str, bytes: &[u8]) -> bool {
    Kind::of(name, bytes).is_some()
}

/// The files beside a heightmap that may say what its numbers stand for.
pub fn sidecars(name: &str, bytes: &[u8]) -> Vec<String> {
    Kind::of(name, bytes).map(|kind| sidecar::paths(name, kind)).unwrap_or_default()
}

pub fn read(sources: &Sources, reading: Reading) -> Result<Heightmap> {
    read_tiles(sources, &[], reading)
}

/// The main file joined with `tiles`, which are paths among the side files.
pub fn read_tiles(sources: &Sources, tiles: &[String], reading: Reading) -> Result<Heightmap> {
    let mut heightmap = if tiles.is_empty() {
        read_window(sources, reading, &|whole| Window::chosen(whole, reading))?
    } else {
        mosaic::read(sources, tiles, reading)?
    };
    if heightmap.samples.values.iter().all(|sample| sample.is_nan()) {
        return Err(Error::Unsupported("has no heights: every cell is marked as no data.".into()));
    }
    let window @ Window { stride, size: [columns, rows], .. } = heightmap.window;
    if stride > 1 && reading.stride.is_none() {
        let [width, height] = window.span();
        let message = format!(
            "Its {width} × {height} samples are more than a terrain may have, so they are downsampled by {stride}, to \
             {columns} × {rows}. For all the detail of one part, crop it as you open it (in the command, --crop)."
        );
        heightmap.notices.push(Problem::new(Severity::Notice, "downsampled", None, message));
    }
    Ok(heightmap)
}

fn read_window(sources: &Sources, reading: Reading, select: Select) -> Result<Heightmap> {
    let file = &sources.model;
    let advice = "Use PNG, RAW, EXR, GeoTIFF, SRTM .hgt or ESRI .asc.";
    let kind = Kind::of(&file.path, &file.bytes).ok_or_else(|| signature::not_a("a heightmap", &file.bytes, advice))?;
    let sidecar = sidecar::read(sources, kind)?;
    let mut heightmap = match kind {
        Kind::Png => png::read(&file.bytes, reading.encoding, select),
        Kind::Exr => exr::read(&file.bytes, select),
        Kind::Tiff => geotiff::read(&file.bytes, &sidecar, reading, select),
        Kind::Asc => asc::read(&file.bytes, &sidecar, reading, select),
        Kind::Hgt => hgt::read(file, select),
        Kind::Raw(bits) => raw::read(&file.bytes, reading.bits.unwrap_or(bits), reading, select).map_err(|cause| {
            let advice = "Give it the extension of what it is.";
            signature::kind_of(&file.bytes).map_or(cause, |_| signature::not_a("a RAW heightmap", &file.bytes, advice))
        }),
    }?;
    if heightmap.is_in_metres
        && heightmap.cell.is_none()
        && let Some((width, latitude)) = web_tile(&file.path)
    {
        heightmap.cell = Some(Vec2::splat(width / heightmap.window.whole[0] as f32 * heightmap.window.stride as f32));
        heightmap.latitude = Some(latitude);
    }
    // These two clear their own, before they scale their samples.
    if !matches!(kind, Kind::Tiff | Kind::Asc) {
        clear_voids(&mut heightmap, reading);
    }
    Ok(heightmap)
}

/// None, unless it is an image in colour.
pub fn likely_encoding(file: &SourceFile) -> Option<Encoding> {
    match Kind::of(&file.path, &file.bytes)? {
        Kind::Png => png::likely_encoding(&file.bytes),
        Kind::Tiff => geotiff::likely_encoding(&file.bytes),
        _ => None,
    }
}

fn clear_voids(heightmap: &mut Heightmap, reading: Reading) {
    voids::clear_usual(&mut heightmap.samples);
    // In an image from black to white, every value is a height.
    if !heightmap.is_in_metres && heightmap.capacity.is_some() {
        return;
    }
    let markers = voids::find_unusual(&heightmap.samples);
    let Some(first) = markers.first() else { return };
    if reading.verbatim {
        heightmap.notices.push(misread_before(&format!("with {first} as a height, which probably marks no data")));
        return;
    }
    voids::clear(&mut heightmap.samples, |sample| markers.contains(&sample));
    let message = format!("Cells of {first} lie far outside all other heights, and are taken to have no data.");
    heightmap.notices.push(Problem::new(Severity::Notice, "assumed-no-data", None, message));
}

fn misread_before(how: &str) -> Problem {
    let message = format!(
        "This project was made on the heightmap {how}, and opens as it was. To correct that, export the biome, and \
         open the heightmap again."
    );
    Problem::new(Severity::Warning, "misread-heightmap", None, message)
}

/// The width in metres and the latitude of a map tile that is named for its zoom, column and row, as 13-4092-2724.png is.
fn web_tile(name: &str) -> Option<(f32, f32)> {
    let numbers =
        name.split('.').next()?.split(['-', '_']).map(|part| part.parse().ok()).collect::<Option<Vec<u32>>>()?;
    let [zoom @ 8..=20, column, row] = numbers[..] else { return None };
    let tiles = f64::from(1 << zoom);
    let latitude = libm::atan(libm::sinh(std::f64::consts::PI * (1.0 - 2.0 * (f64::from(row) + 0.5) / tiles)));
    (column.max(row) < 1 << zoom)
        .then(|| ((360.0 * METRES_PER_DEGREE * libm::cos(latitude) / tiles) as f32, latitude.to_degrees() as f32))
}

/// Whole numbers with no unit.
fn integers(samples: Grid, window: Window, capacity: [f32; 2]) -> Heightmap {
    Heightmap { capacity: Some(capacity), ..Heightmap::bare(window, samples) }
}

/// Taken for metres, unless they lie about 0 to 1, as terrain generators save them.
fn floats(samples: Grid, window: Window) -> Heightmap {
    let is_in_metres =
        samples.values.iter().any(|sample| (2.0..1e30).contains(&sample.abs()) && !voids::may_be_marker(*sample));
    Heightmap { is_in_metres, ..Heightmap::bare(window, samples) }
}

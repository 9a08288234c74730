//! An SRTM tile: big-endian metres over one degree, with its south-west corner in its name, as in `N46E007.hgt`.

use std::cell::Cell;

use glam::{DAffine2, DVec2};

use super::geotiff::geographic_crs;
use super::units::{MapSystem, Projection};
use super::window::Select;
use super::{Heightmap, Placement, integers};
use crate::names::file_name;
use crate::{Error, Result, SourceFile, archive, damaged};

/// Above 50° of latitude, a tile of one arc second may have half as many columns.
const HALF_WIDTH: [usize; 2] = [1801, 3601];

/// As the portals name their zips, such as `N46E007.SRTMGL1.hgt.zip` and `NASADEM_HGT_n46e007.zip`.
pub fn is_zipped(name: &str) -> bool {
    let name = file_name(name).to_lowercase();
    name.ends_with(".hgt.zip") || name.starts_with("nasadem_hgt_") && name.ends_with(".zip")
}

pub fn read(file: &SourceFile, select: Select) -> Result<Heightmap> {
    if !is_zipped(&file.path) {
        return read_samples(&file.path, &file.bytes, select);
    }
    let mut zip = archive::open(&file.bytes)?;
    let names = zip.file_names().flatten().map(|name| name.into_owned());
    let tiles: Vec<_> =
        names.filter(|name| name.to_lowercase().ends_with(".hgt") && !file_name(name).starts_with("._")).collect();
    let [name] = &tiles[..] else {
        return Err(Error::Unsupported(format!("holds {} .hgt files, and not one. Unpack it.", tiles.len())));
    };
    read_samples(name, &archive::extract(&mut zip, name, &Cell::new(0))?, select)
}

fn read_samples(name: &str, bytes: &[u8], select: Select) -> Result<Heightmap> {
    let side = (bytes.len() / 2).isqrt();
    let size = [[side; 2], HALF_WIDTH].into_iter().find(|[columns, rows]| 2 * columns * rows == bytes.len());
    let size = size.ok_or_else(|| damaged!("its {} bytes are not a square of 16-bit heights", bytes.len()))?;
    let window = select(size)?;
    let samples = window.gather(|index| i16::from_be_bytes([bytes[2 * index], bytes[2 * index + 1]]).into());
    let mut heightmap =
        Heightmap { is_in_metres: true, ..integers(samples, window, [i16::MIN.into(), i16::MAX.into()]) };
    if let Some(corner) = south_west_corner(file_name(name)) {
        let cell = DVec2::new(1.0 / (size[0] - 1) as f64, -1.0 / (size[1] - 1) as f64);
        let to_map = DAffine2::from_scale_angle_translation(cell, 0.0, corner + DVec2::Y);
        let system = MapSystem::in_metres(Projection::Degrees);
        heightmap.place(Placement { to_map, system, crs: geographic_crs() }.of_window(&window));
    }
    Ok(heightmap)
}

/// As a longitude and a latitude, from anywhere in a name.
fn south_west_corner(name: &str) -> Option<DVec2> {
    let degrees = |text: &[u8], signs: &[u8; 2], limit: u8| {
        let sign = [1.0, -1.0][signs.iter().position(|&sign| sign == text[0])?];
        let number: u8 = str::from_utf8(&text[1..]).ok()?.parse().ok()?;
        (number <= limit).then_some(sign * f64::from(number))
    };
    let corner = |text: &[u8]| Some(DVec2::new(degrees(&text[3..], b"ew", 180)?, degrees(&text[..3], b"ns", 90)?));
    name.to_lowercase().as_bytes().windows(7).find_map(corner)
}

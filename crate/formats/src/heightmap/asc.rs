//! ESRI's ASCII grid.

use std::collections::BTreeMap;

use crate::heightmap::{Heightmap, Reading};
use cullery_core::landscape::Grid;
use cullery_core::problem::{Problem, Severity};
use glam::{DAffine2, DVec2};

use super::sidecar::Sidecar;
use super::units::{MapSystem, Projection, convert_to_metres};
use super::window::Select;
use super::{Crs, Placement, clear_voids};
use crate::{Error, Result, text};

/// The header is looked for this far in, below any title.
const HEADER_BYTES: usize = 4096;
/// Cells below this are in degrees, since few terrains have them under a centimetre.
const MAX_FINE_DEGREES: f64 = 0.01;
/// Cells above this are in metres.
const MAX_DEGREES: f64 = 0.5;
/// No ground is this steep as a rule. It is 84°.
const MAX_SLOPE: f64 = 10.0;
const KEYS: [&str; 11] = [
    "ncols",
    "nrows",
    "xllcorner",
    "xllcenter",
    "yllcorner",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
    "nodata",
];

pub fn has_header(bytes: &[u8]) -> bool {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(HEADER_BYTES)]).to_lowercase();
    start.split(['\r', '\n', '\u{feff}']).any(|line| line.trim_start().starts_with("ncols"))
}

pub fn read(bytes: &[u8], sidecar: &Sidecar, reading: Reading, select: Select) -> Result<Heightmap> {
    // Only a title can be anything but ASCII, and it is not read.
    let text = text::decode_loosely(bytes)?;
    let refuse = |cause: String| Error::Unsupported(cause);
    let mut lines = text.lines().flat_map(|line| line.split('\r')).zip(1..).peekable();
    let mut header = BTreeMap::new();
    // A title may come before the header, and the first line of numbers ends it.
    while let Some((line, line_number)) =
        lines.next_if(|(line, _)| header.is_empty() || !words(line).next().is_some_and(is_sample))
    {
        let name_ends = line.trim_start().find(|each: char| !each.is_alphabetic() && each != '_');
        let (name, rest) = line.trim_start().split_at(name_ends.unwrap_or(0));
        if let Some(key) = KEYS.into_iter().find(|key| key.eq_ignore_ascii_case(name)) {
            let value = rest.trim_matches(|each: char| each.is_whitespace() || ",;=:".contains(each));
            let value = number(value).ok_or_else(|| {
                refuse(format!("has “{value}” for {key} on line {line_number}, which is not a number."))
            })?;
            header.insert(key, value);
        }
    }
    let field = |keys: &[&str]| keys.iter().find_map(|key| header.get(key).copied());
    let needed = |keys: &[&str]| field(keys).ok_or_else(|| refuse(format!("has no {} in its header.", keys[0])));
    let columns = needed(&["ncols"])? as usize;
    let rows = needed(&["nrows"])? as usize;
    let window = select([columns, rows])?;
    let cell = DVec2::new(needed(&["cellsize", "dx"])?, needed(&["cellsize", "dy"])?);
    if !(cell.is_finite() && cell.min_element() > 0.0) {
        return Err(refuse("has a cellsize that is not above zero.".into()));
    }

    let void = field(&["nodata_value", "nodata"]).map(|void| void as f32);
    let mut values = Vec::new();
    let mut found = 0;
    let wanted = columns * rows;
    for (line, line_number) in lines.filter(|(line, _)| !line.trim_start().starts_with('#')) {
        for word in words(line) {
            let sample = number(word)
                .ok_or_else(|| refuse(format!("has “{word}” on line {line_number}, which is not a number.")))?
                as f32;
            if window.find([found % columns, found / columns]).is_some() {
                values.push(if Some(sample) == void { f32::NAN } else { sample });
            }
            found += 1;
        }
    }
    if found != wanted {
        return Err(refuse(format!("has {found} heights, but its header says {columns} × {rows}, which is {wanted}.")));
    }

    let samples = Grid { columns: window.size[0], rows: window.size[1], values };
    let [west, south] =
        [["xllcorner", "xllcenter"], ["yllcorner", "yllcenter"]].map(|keys| field(&keys).unwrap_or(0.0));
    let middle = south + cell.y * rows as f64 / 2.0;
    // The format has no units, so degrees must be told from the cells of a grid that could be on the globe.
    let is_on_globe = middle.abs() < 90.0 && west.abs() <= 360.0;
    let is_fine = cell.x < MAX_FINE_DEGREES;
    let is_too_steep = || cell.x <= MAX_DEGREES && median_step(&samples) > MAX_SLOPE * cell.x * window.stride as f64;
    let seems_in_degrees =
        sidecar.system.is_none() && is_on_globe && (is_fine || is_in_arc_seconds(cell.x) || is_too_steep());
    let notice = (seems_in_degrees && !is_fine).then(|| {
        let message =
            format!("Its cell size of {} is taken for degrees. If it is metres, give the terrain's size.", cell.x);
        Problem::new(Severity::Notice, "assumed-degrees", None, message)
    });
    let guessed = if seems_in_degrees { Projection::Degrees } else { Projection::Local };
    let system = sidecar.system.unwrap_or(MapSystem::in_metres(guessed));
    let to_centre = |key: &str| if header.contains_key(key) { 0.0 } else { 0.5 };
    let first =
        DVec2::new(west, south) + cell * DVec2::new(to_centre("xllcenter"), to_centre("yllcenter") + (rows - 1) as f64);
    let to_map = DAffine2::from_scale_angle_translation(cell * DVec2::new(1.0, -1.0), 0.0, first);
    let crs = Crs { well_known_text: sidecar.well_known_text.clone(), ..Crs::default() };
    let notices = notice.into_iter().collect();
    let mut heightmap = Heightmap { is_in_metres: true, notices, ..Heightmap::bare(window, samples) };
    heightmap.place(Placement { to_map, system, crs }.of_window(&window));
    sidecar.clear_voids(&mut heightmap.samples);
    clear_voids(&mut heightmap, reading);
    convert_to_metres(&mut heightmap, &sidecar.band, &system);
    Ok(heightmap)
}

/// Whether a size is a whole number of arc seconds, and no round decimal, as 0.016667 is.
fn is_in_arc_seconds(size: f64) -> bool {
    let is_whole = |number: f64, within: f64| (number - number.round()).abs() < within;
    size < MAX_DEGREES && is_whole(size * 3600.0, 0.005) && !is_whole(size * 1e4, 1e-6)
}

/// Between neighbours in a row that differ, so that a flat sea does not count.
fn median_step(samples: &Grid) -> f64 {
    let pairs = samples.values.chunks(samples.columns).flat_map(|row| row.windows(2));
    let mut steps: Vec<_> = pairs.map(|pair| (pair[1] - pair[0]).abs()).filter(|&step| step > 0.0).collect();
    steps.sort_unstable_by(f32::total_cmp);
    steps.get(steps.len() / 2).copied().unwrap_or_default().into()
}

/// Commas part the numbers of a line only if nothing else does. Otherwise they are decimal commas.
fn words(line: &str) -> impl Iterator<Item = &str> {
    let is_gap = |each: char| each.is_whitespace() || each == ';';
    let by_commas = !line.trim().contains(is_gap) && (line.contains('.') || line.matches(',').count() > 1);
    line.split(move |each| is_gap(each) || by_commas && each == ',')
        .map(|word| word.trim_matches(','))
        .filter(|word| !word.is_empty())
}

fn is_sample(word: &str) -> bool {
    number(word).is_some()
}

fn number(word: &str) -> Option<f64> {
    word.parse().or_else(|_| word.replace(',', ".").replace('−', "-").parse()).ok()
}

//! Joins neighbouring tiles of one map.
//!
//! Each is read twice: for its place, and then for its share of the window. So no tile is ever held whole.

use cullery_core::landscape::Grid;
use glam::{DAffine2, DVec2, IVec2};

use super::window::check_size;
use super::{Heightmap, Placement, Reading, Window, read_window};
use crate::names::file_name;
use crate::{Error, Result, Sources};

/// How far a tile's samples may lie from the first tile's grid, in cells.
const TOLERANCE: f64 = 0.05;

struct Tile<'a> {
    /// Its path among the side files. None for the main file.
    path: Option<&'a str>,
    /// Its north-west sample, in the first tile's columns and rows.
    corner: IVec2,
    size: [usize; 2],
}

/// `paths` are those of the other tiles, among the side files. Where tiles overlap, the earlier wins.
pub fn read(sources: &Sources, paths: &[String], reading: Reading) -> Result<Heightmap> {
    let read_tile = |path: Option<&str>, window: &dyn Fn([usize; 2]) -> Window| {
        let select = |whole: [usize; 2]| check_size(whole).map(|()| window(whole));
        match path {
            None => read_window(sources, reading, &select),
            Some(path) => read_window(&sources.nested(path)?, reading, &select).map_err(Error::in_file(path)),
        }
    };
    let first_sample = |whole: [usize; 2]| Window { size: [1; 2], ..Window::all(whole) };
    let mut joined = read_tile(None, &first_sample)?;
    let grid =
        joined.placement.clone().ok_or_else(|| refusal("is not on a map, so no other tile can be joined to it"))?;
    let mut tiles = vec![Tile { path: None, corner: IVec2::ZERO, size: joined.window.whole }];
    for path in paths {
        let Heightmap { placement, window, .. } = read_tile(Some(path), &first_sample)?;
        let corner = locate(&grid, placement, window.whole)
            .map_err(|cause| refusal(&format!("cannot be joined with {}, which {cause}", file_name(path))))?;
        if tiles.iter().any(|tile| (tile.corner, tile.size) == (corner, window.whole)) {
            return Err(refusal(&format!(
                "cannot be joined with {}, which covers the same ground as another",
                file_name(path)
            )));
        }
        tiles.push(Tile { path: Some(path), corner, size: window.whole });
    }

    let size_of = |tile: &Tile| IVec2::from(tile.size.map(|side| side as i32));
    let low = tiles.iter().map(|tile| tile.corner).fold(IVec2::ZERO, IVec2::min);
    let high = tiles.iter().map(|tile| tile.corner + size_of(tile)).fold(IVec2::ZERO, IVec2::max);
    let whole = (high - low).to_array().map(|side| usize::try_from(side).unwrap_or(usize::MAX));
    check_size(whole).map_err(|_| refusal("and the tiles that came with it lie too far apart to be joined"))?;
    let window = Window::chosen(whole, reading)?;
    joined.samples = Grid::filled(window.size[0], window.size[1], f32::NAN);
    joined.notices.clear();
    for tile in &tiles {
        let corner = (tile.corner - low).to_array().map(|at| at as usize);
        let ranges = [0, 1].map(|axis| window.within(axis, corner[axis]..corner[axis] + tile.size[axis]));
        if ranges.iter().any(|range| range.is_empty()) {
            continue;
        }
        let first = [0, 1].map(|axis| window.source(axis, ranges[axis].start) - corner[axis]);
        let size = ranges.each_ref().map(|range| range.len());
        let own = read_tile(tile.path, &|whole| Window { whole, first, size, stride: window.stride })?;
        for (index, &sample) in own.samples.values.iter().enumerate() {
            let slot = &mut joined.samples[[ranges[0].start + index % size[0], ranges[1].start + index / size[0]]];
            if slot.is_nan() {
                *slot = sample;
            }
        }
        let is_new = |code: &String| joined.notices.iter().all(|notice| notice.code != *code);
        joined.notices.extend(Vec::from_iter(own.notices.into_iter().filter(|notice| is_new(&notice.code))));
    }
    joined.window = window;
    joined.place(
        Placement { to_map: grid.to_map * DAffine2::from_translation(low.as_dvec2()), ..grid }.of_window(&window),
    );
    Ok(joined)
}

/// Where a tile's first sample is on `grid`, or why it is not on it.
fn locate(grid: &Placement, tile: Option<Placement>, size: [usize; 2]) -> std::result::Result<IVec2, &'static str> {
    let tile = tile.ok_or("is not on a map")?;
    let is_same_crs = grid.crs.epsg.zip(tile.crs.epsg).map_or(grid.crs == tile.crs, |(ours, theirs)| ours == theirs);
    if !is_same_crs {
        return Err("is in another coordinate system");
    }
    let to_grid = grid.to_map.inverse() * tile.to_map;
    let [across, down] = [DVec2::X * size[0] as f64, DVec2::Y * size[1] as f64];
    if ![across, down].iter().all(|&side| to_grid.transform_vector2(side).abs_diff_eq(side, TOLERANCE)) {
        return Err("has cells of another size");
    }
    let corner = to_grid.translation.round();
    if corner.abs_diff_eq(to_grid.translation, TOLERANCE) && corner.abs().max_element() < 1e9 {
        Ok(corner.as_ivec2())
    } else {
        Err("lies between its samples")
    }
}

fn refusal(cause: &str) -> Error {
    Error::Unsupported(format!("{cause}. Open one file, or merge them first, as gdalwarp does."))
}

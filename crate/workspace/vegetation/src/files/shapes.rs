//! Adds the lines and polygons of GeoJSON files to a terrain, as clearings or as rivers.

use cullery_core::landscape::Area;
use cullery_core::problem::{Problem, Severity};
use cullery_core::vegetation::{Clearing, River};
use cullery_formats::names::{file_name, unique};
use cullery_formats::{Error, Result, Sources};
use glam::{Vec2, Vec3};

use super::geojson;
use crate::document::{ClearingLayer, Document, MAX_RIVER_POINTS, lay_river, to_own_coordinates, usual_depth};

fn read_shapes(document: &mut Document, sources: &Sources, path: &str, from_corner: bool) -> Result<Vec<Clearing>> {
    let extent = document.work.ground.extent;
    let area = Area::centred(extent);
    let to_own =
        to_own_coordinates(&document.assets.heightmap, extent, if from_corner { area.min } else { Vec2::ZERO });
    let geojson::Found { clearings, without_width } = geojson::read(&sources.file(path)?.bytes, to_own, area)?;
    let name = file_name(path);
    if without_width > 0 {
        let message = format!("{name}: {}", geojson::default_width_notice(without_width));
        document.notices.push(Problem::new(Severity::Notice, "assumed-width", Some(name), message));
    }
    Ok(clearings)
}

pub fn add_clearings(document: &mut Document, sources: &Sources, path: &str, from_corner: bool) -> Result<()> {
    let clearings = read_shapes(document, sources, path, from_corner)?;
    let layers = document.work.clearings.layers_mut();
    layers.push(ClearingLayer { name: unique(file_name(path), layers, |layer| &layer.name), clearings });
    Ok(())
}

/// Each stretch of a line that lies on the terrain is a river. A long one loses points evenly.
pub fn add_rivers(document: &mut Document, sources: &Sources, path: &str, from_corner: bool) -> Result<()> {
    let shapes = read_shapes(document, sources, path, from_corner)?;
    if shapes.iter().any(|shape| shape.is_polygon) {
        return Err(Error::Unsupported(
            "has polygons, and a river is a line. Clear those, or set a water level.".into(),
        ));
    }
    let ground = &document.work.ground;
    let area = Area::centred(ground.extent);
    let mut rivers = Vec::new();
    for Clearing { paths, width, .. } in shapes {
        for stretch in paths.iter().flat_map(|path| stretches_within(path, area)) {
            let count = stretch.len().min(MAX_RIVER_POINTS);
            let kept = (0..count).map(|index| stretch[index * (stretch.len() - 1) / (count - 1)]);
            let points = kept.map(|at| Vec3::new(at.x, ground.heights[1], at.y)).collect();
            let mut river = River { points, width, depth: usual_depth(width) };
            lay_river(&mut river, &document.assets.heightmap, ground);
            rivers.push(river);
        }
    }
    if rivers.is_empty() {
        return Err(Error::Unsupported("has no line that runs over the terrain.".into()));
    }
    document.work.ground.water.rivers.extend(rivers);
    Ok(())
}

/// The parts of a path that lie in `area`, each of two points or more.
fn stretches_within(path: &[Vec2], area: Area) -> Vec<Vec<Vec2>> {
    let mut stretches = Vec::<Vec<Vec2>>::new();
    for ends in path.windows(2) {
        let along = ends[1] - ends[0];
        let [to_min, to_max] = [area.min, area.max].map(|corner| (corner - ends[0]) / along);
        let enter = to_min.min(to_max).max_element().max(0.0);
        let leave = to_min.max(to_max).min_element().min(1.0);
        if enter < leave && along != Vec2::ZERO {
            let [from, to] = [enter, leave].map(|share| if share == 1.0 { ends[1] } else { ends[0] + along * share });
            match stretches.last_mut().filter(|stretch| stretch.last() == Some(&from)) {
                Some(stretch) => stretch.push(to),
                None => stretches.push(vec![from, to]),
            }
        }
    }
    stretches
}

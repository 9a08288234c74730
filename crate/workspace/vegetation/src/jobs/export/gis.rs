//! The plants and the maps in the terrain's own coordinates, for a GIS.

use std::io::{self, Write};

use cullery_core::landscape::Plant;
use cullery_core::vegetation::{Field, GroundCover};
use cullery_formats::heightmap::{Heightmap, Placement, write_placed_geotiff};
use cullery_formats::text::inert;
use cullery_formats::{Error, Result, archive, damaged};
use glam::{DAffine2, DVec2, Vec3Swizzles};
use serde_json::json;

use super::Planted;
use super::ground::{named_maps, named_weights};
use crate::document::to_own_coordinates;

/// A plant as a GIS has it.
struct Point<'a> {
    species: &'a str,
    model: &'a str,
    /// To a millimetre, or as near as degrees allow.
    at: DVec2,
    plant: &'a Plant,
}

fn visit_points(
    planted: &Planted,
    heightmap: &Heightmap,
    mut visit: impl FnMut(Point) -> io::Result<()>,
) -> io::Result<()> {
    let extent = planted.field.planting.terrain.area.size();
    let to_own = to_own_coordinates(heightmap, extent, -planted.shift.xz());
    let steps = if to_own.x_axis.length() < 1e-3 { 1e9 } else { 1e3 };
    for batch in planted.batches() {
        let species = &planted.species()[batch.species].name;
        let model = &planted.models[batch.species][batch.variant].0;
        for plant in &batch.plants {
            let at = to_own.transform_point2(plant.position.xz().as_dvec2() - planted.shift.xz().as_dvec2());
            visit(Point { species, model, at: (at * steps).round() / steps, plant })?;
        }
    }
    Ok(())
}

/// The system is named by the `crs` member of GeoJSON's first version, which GDAL reads.
pub fn geojson(planted: &Planted, heightmap: &Heightmap, file: &mut dyn Write) -> io::Result<()> {
    let crs = heightmap.placement.as_ref().and_then(|Placement { crs, .. }| {
        crs.well_known_text.clone().or(crs.epsg.map(|code| format!("urn:ogc:def:crs:EPSG::{code}")))
    });
    let crs = crs.map(|name| format!("\"crs\":{},", json!({ "type": "name", "properties": { "name": name } })));
    write!(file, "{{\"type\":\"FeatureCollection\",{}\"features\":[", crs.unwrap_or_default())?;
    let mut next_separator = "";
    visit_points(planted, heightmap, |Point { species, model, at, plant }| {
        let separator = std::mem::replace(&mut next_separator, ",");
        write!(
            file,
            "{separator}\n{{\"type\":\"Feature\",\"geometry\":{{\"type\":\"Point\",\"coordinates\":[{},{},{}]}},\
             \"properties\":{{\"species\":{},\"model\":{},\"yaw\":{:?},\"scale\":{:?}}}}}",
            at.x,
            at.y,
            plant.position.y,
            json!(species),
            json!(model),
            plant.yaw().to_degrees(),
            plant.scale
        )
    })?;
    file.write_all(b"\n]}\n")
}

pub fn csv(planted: &Planted, heightmap: &Heightmap, file: &mut dyn Write) -> io::Result<()> {
    let mut table = csv::Writer::from_writer(file);
    table.write_record(["species", "x", "y", "elevation", "yaw", "scale", "model"])?;
    visit_points(planted, heightmap, |Point { species, model, at, plant }| {
        let [elevation, yaw, scale] =
            [plant.position.y, plant.yaw().to_degrees(), plant.scale].map(|it| it.to_string());
        let row = [inert(species), at.x.to_string(), at.y.to_string(), elevation, yaw, scale, inert(model)];
        Ok(table.write_record(row)?)
    })?;
    table.flush()
}

/// A zip with a GeoTIFF of each map in its own unit, and of each species' weights from 0 to 1.
pub fn maps(field: &mut Field, heightmap: &Heightmap) -> Result<Vec<u8>> {
    let placement = heightmap.placement.as_ref().ok_or_else(|| {
        Error::Unsupported("does not say where it lies, so its maps cannot be GeoTIFFs. Export them as PNGs.".into())
    })?;
    let cover = GroundCover::complete(field);
    let weights = named_weights(&field.planting, &cover)
        .map(|(stem, grid)| (stem, grid.map_indices(|index| f32::from(grid.values[index]) / 255.0)));
    let maps = named_maps(&field.planting, &cover).into_iter().map(|(_, stem, grid)| (stem, grid.into_owned()));
    let mut files = Vec::new();
    for (stem, grid) in maps.chain(weights) {
        let scale = heightmap.samples.cells().as_dvec2() / grid.cells().as_dvec2();
        let own = Placement { to_map: placement.to_map * DAffine2::from_scale(scale), ..placement.clone() };
        files.push((format!("{stem}.tif"), write_placed_geotiff(&grid, &own).map_err(|cause| damaged!("{cause}"))?));
        if let Some(text) = &placement.crs.well_known_text {
            let text = text.replace('&', "&amp;").replace('<', "&lt;");
            files.push((format!("{stem}.tif.aux.xml"), format!("<PAMDataset><SRS>{text}</SRS></PAMDataset>\n").into()));
        }
    }
    archive::write(files.iter().map(|(name, bytes)| (name.clone(), &bytes[..]))).map_err(|cause| damaged!("{cause}"))
}

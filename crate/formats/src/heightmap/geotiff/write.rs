//! GeoTIFFs of one band of floats.

use std::io::Cursor;

use cullery_core::landscape::{Grid, Terrain};
use glam::{DAffine2, DVec2};
use tiff::TiffResult;
use tiff::encoder::{Compression, DeflateLevel, TiffEncoder, colortype};
use tiff::tags::Tag;

use super::units::{LINEAR_UNITS, METRE, MODEL_TYPE, PIXEL_IS_AREA, PROJECTED, RASTER_TYPE};
use crate::heightmap::Placement;

/// In metres, and at no place on a map.
pub fn write(terrain: &Terrain) -> TiffResult<Vec<u8>> {
    let Grid { columns, rows, values } = &terrain.heights;
    let cell = terrain.cell_size().as_dvec2();
    let mut bytes = Cursor::new(Vec::new());
    let mut tiff = TiffEncoder::new(&mut bytes)?;
    let mut image = tiff.new_image::<colortype::Gray32Float>(*columns as u32, *rows as u32)?;
    image.encoder().write_tag(Tag::ModelPixelScaleTag, &[cell.x, cell.y, 0.0][..])?;
    image.encoder().write_tag(
        Tag::GeoKeyDirectoryTag,
        &[1, 1, 0, 2, MODEL_TYPE, 0, 1, PROJECTED, LINEAR_UNITS, 0, 1, METRE][..],
    )?;
    image.write_data(values)?;
    Ok(bytes.into_inner())
}

/// `placement` is that of these samples. A system that is known only as well-known text is left for an `.aux.xml`.
pub fn write_placed(samples: &Grid, Placement { to_map, crs, .. }: &Placement) -> TiffResult<Vec<u8>> {
    let mut bytes = Cursor::new(Vec::new());
    let mut tiff = TiffEncoder::new(&mut bytes)?.with_compression(Compression::Deflate(DeflateLevel::Fast));
    let mut image = tiff.new_image::<colortype::Gray32Float>(samples.columns as u32, samples.rows as u32)?;
    let tags = image.encoder();
    let [a, c, b, d, east, north] = (*to_map * DAffine2::from_translation(DVec2::splat(-0.5))).to_cols_array();
    if b == 0.0 && c == 0.0 && d < 0.0 {
        tags.write_tag(Tag::ModelPixelScaleTag, &[a, -d, 0.0][..])?;
        tags.write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, east, north, 0.0][..])?;
    } else {
        let matrix = [[a, b, 0.0, east], [c, d, 0.0, north], [0.0; 4], [0.0, 0.0, 0.0, 1.0]];
        tags.write_tag(Tag::ModelTransformationTag, matrix.as_flattened())?;
    }
    let mut keys = crs.geo_keys.clone();
    for entry in keys.as_chunks_mut::<4>().0.iter_mut().skip(1).filter(|entry| entry[0] == RASTER_TYPE) {
        entry[3] = PIXEL_IS_AREA;
    }
    if !keys.is_empty() {
        tags.write_tag(Tag::GeoKeyDirectoryTag, &keys[..])?;
    }
    if !crs.geo_doubles.is_empty() {
        tags.write_tag(Tag::GeoDoubleParamsTag, &crs.geo_doubles[..])?;
    }
    if !crs.geo_text.is_empty() {
        tags.write_tag(Tag::GeoAsciiParamsTag, crs.geo_text.replace(|letter: char| !letter.is_ascii(), "?").as_str())?;
    }
    image.write_data(&samples.values)?;
    Ok(bytes.into_inner())
}

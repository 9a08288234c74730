//! TIFF and GeoTIFF, read as GDAL reads them.

mod georeference;
mod raster;
mod units;

use std::io::Cursor;

use crate::heightmap::{Encoding, Heightmap, Reading};
use cullery_core::landscape::{Grid, Terrain};
use georeference::Georeference;
use raster::{Raster, has_mask, unreadable};
use tiff::TiffResult;
use tiff::decoder::Decoder;
use tiff::encoder::{TiffEncoder, colortype};
use tiff::tags::Tag;
use units::{GeoKeys, LINEAR_UNITS, METRE, MODEL_TYPE, PROJECTED, read_band};

use super::sidecar::Sidecar;
use super::units::{Band, convert_to_metres};
use super::{clear_voids, colours, floats, integers, misread_before};
use crate::{Error, Result, signature};

type Tiff<'a> = Decoder<Cursor<&'a [u8]>>;

fn open(bytes: &[u8]) -> Result<Tiff<'_>> {
    if !signature::is_tiff(bytes) {
        return Err(signature::not_a("a TIFF", bytes, "Export the heights as a GeoTIFF."));
    }
    Decoder::new(Cursor::new(bytes)).map_err(unreadable)
}

/// None, unless it is in colour.
pub fn likely_encoding(bytes: &[u8]) -> Option<Encoding> {
    let raster = Raster::read(&mut open(bytes).ok()?, false).ok().filter(|raster| raster.is_in_colour)?;
    Some(raster.texels.map_or(Encoding::Grey, |texels| colours::guess(texels.into_iter())))
}

pub fn read(bytes: &[u8], sidecar: &Sidecar, reading: Reading) -> Result<Heightmap> {
    let mut tiff = open(bytes)?;
    let Raster { first_band, capacity, is_in_colour, texels } = Raster::read(&mut tiff, reading.verbatim)?;
    let encoding = if is_in_colour && !reading.verbatim { reading.encoding } else { Some(Encoding::Grey) };
    let encoding = encoding.ok_or_else(colours::needs_encoding)?;
    let size = [first_band.columns, first_band.rows];
    let mut heightmap = match (texels.and_then(|texels| colours::decode(size, texels.into_iter(), encoding)), capacity)
    {
        (Some(packed), _) => packed,
        _ if encoding != Encoding::Grey => {
            return Err(Error::Unsupported(
                "has more than eight bits to a colour, so its encoding can only be grey.".into(),
            ));
        }
        (None, Some(capacity)) => integers(first_band, capacity),
        (None, None) => floats(first_band),
    };

    let georeference = Georeference::read(&mut tiff);
    let has_tiny_cells = georeference.as_ref().is_some_and(|georeference| georeference.cell().x < 0.01);
    let system = sidecar.system.unwrap_or_else(|| GeoKeys::read(&mut tiff).system(has_tiny_cells));
    if let Some(mut georeference) = georeference {
        if !reading.verbatim {
            georeference.turn_north_up(&mut heightmap.samples);
        } else if !georeference.is_north_up() {
            heightmap.notices.push(misread_before("mirrored or turned"));
        }
        let (cell, latitude) = system.cell_and_latitude(georeference.cell(), georeference.middle(&heightmap.samples));
        heightmap.cell = Some(cell);
        heightmap.latitude = latitude;
        // The red of an image has no unit, wherever it lies.
        heightmap.is_in_metres |= !is_in_colour || reading.verbatim;
    }
    let band = if is_in_colour || reading.verbatim { Band::default() } else { sidecar.band.or(read_band(&mut tiff)) };
    heightmap.is_in_metres |= band.scale.or(band.offset).or(band.unit).is_some();
    sidecar.clear_voids(&mut heightmap.samples);
    clear_voids(&mut heightmap, reading);
    if heightmap.is_in_metres && !is_in_colour {
        convert_to_metres(&mut heightmap, &band, &system);
    }
    let declares_voids = tiff.get_tag_ascii_string(Tag::GdalNodata).is_ok();
    if !reading.verbatim && !declares_voids && has_mask(&mut tiff) {
        return Err(Error::Unsupported(
            "marks its voids with a mask, which is not read. Give them a value, as gdalwarp -dstnodata does.".into(),
        ));
    }
    Ok(heightmap)
}

/// In metres, as floats.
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

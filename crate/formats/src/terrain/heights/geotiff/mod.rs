//! TIFF and GeoTIFF, read as GDAL reads them.

mod georeference;
mod raster;
mod units;

use std::io::Cursor;

use cullery_core::problem::{Problem, Severity};
use cullery_core::vegetation::{Grid, Terrain};
use cullery_document::vegetation::{Encoding, Heightmap, Reading};
use georeference::Georeference;
use raster::{Raster, has_mask, unreadable};
use tiff::TiffResult;
use tiff::decoder::Decoder;
use tiff::encoder::{TiffEncoder, colortype};
use tiff::tags::Tag;
use units::{Band, GeoKeys, LINEAR_UNITS, METRE, MODEL_TYPE, PROJECTED};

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

pub fn read(bytes: &[u8], reading: Reading) -> Result<Heightmap> {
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

    let keys = GeoKeys::read(&mut tiff);
    if let Some(mut georeference) = Georeference::read(&mut tiff) {
        if !reading.verbatim {
            georeference.turn_north_up(&mut heightmap.samples);
        } else if !georeference.is_north_up() {
            heightmap.notices.push(misread_before("mirrored or turned"));
        }
        let (cell, latitude) = georeference.cell_and_latitude(&keys, &heightmap.samples);
        heightmap.cell = Some(cell);
        heightmap.latitude = latitude;
        // The red of a picture has no unit, wherever it lies.
        heightmap.is_in_metres |= !is_in_colour || reading.verbatim;
    }
    let band = if is_in_colour || reading.verbatim { Band::default() } else { Band::read(&mut tiff) };
    heightmap.is_in_metres |= band.scale.or(band.offset).or(band.unit).is_some();
    clear_voids(&mut heightmap, reading);
    if heightmap.is_in_metres && !is_in_colour {
        convert_to_metres(&mut heightmap, &band, &keys);
    }
    let declares_voids = tiff.get_tag_ascii_string(Tag::GdalNodata).is_ok();
    if !reading.verbatim && !declares_voids && has_mask(&mut tiff) {
        return Err(Error::Unsupported(
            "marks its voids with a mask, which is not read. Give them a value, as gdalwarp -dstnodata does.".into(),
        ));
    }
    Ok(heightmap)
}

/// Heights of no stated unit are taken to have that of the map, which is the custom where maps are in feet.
fn convert_to_metres(heightmap: &mut Heightmap, band: &Band, keys: &GeoKeys) {
    let stated = band.unit.or(keys.vertical_unit());
    let of_map = Some(keys.horizontal_unit()).filter(|&unit| unit < 1.0);
    let unit = stated.or(of_map).unwrap_or(1.0);
    let metres =
        |sample: f32| ((f64::from(sample) * band.scale.unwrap_or(1.0) + band.offset.unwrap_or(0.0)) * unit) as f32;
    heightmap.samples.values.iter_mut().for_each(|sample| *sample = metres(*sample));
    heightmap.capacity = heightmap.capacity.map(|ends| ends.map(metres)).map(|[a, b]| [a.min(b), a.max(b)]);
    if stated.is_none() && of_map.is_some() {
        let [low, high] = heightmap.samples.range().map(f64::from);
        let message = format!(
            "Its map is in feet, and it does not say what its heights are in. They are taken for feet too, and so run \
             from {low:.0} to {high:.0} m. If they are metres, set them to run from {:.0} to {:.0} m.",
            low / unit,
            high / unit
        );
        heightmap.notices.push(Problem::new(Severity::Warning, "assumed-feet", None, message));
    }
}

/// In metres, as floats.
pub fn write(terrain: &Terrain) -> TiffResult<Vec<u8>> {
    let (Grid { columns, rows, values }, cell) = (&terrain.heights, terrain.cell().as_dvec2());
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

//! TIFF and GeoTIFF, read as GDAL reads them.

mod blocks;
mod georeference;
mod raster;
mod units;
mod write;

use std::io::Cursor;

use georeference::{Georeference, Turn};
use raster::{Raster, has_mask, unreadable};
use tiff::decoder::{Decoder, Limits};
use tiff::tags::Tag;
pub use units::geographic_crs;
use units::{GeoKeys, read_band};
pub use write::{write, write_placed};

use super::sidecar::Sidecar;
use super::units::{Band, convert_to_metres};
use super::window::Select;
use super::{
    Crs, Encoding, Heightmap, Placement, Reading, Window, clear_voids, colours, floats, integers, misread_before,
};
use crate::limits::MAX_FILE_BYTES;
use crate::{Error, Result, signature};

type Tiff<'a> = Decoder<Cursor<&'a [u8]>>;

fn open(bytes: &[u8]) -> Result<Tiff<'_>> {
    if !signature::is_tiff(bytes) {
        return Err(signature::not_a("a TIFF", bytes, "Export the heights as a GeoTIFF."));
    }
    // A whole heightmap may be one strip.
    let mut limits = Limits::default();
    limits.decoding_buffer_size = 2 * MAX_FILE_BYTES;
    limits.intermediate_buffer_size = MAX_FILE_BYTES;
    Ok(Decoder::new(Cursor::new(bytes)).map_err(unreadable)?.with_limits(limits))
}

fn size_of(tiff: &mut Tiff) -> Result<[usize; 2]> {
    tiff.dimensions().map(|(columns, rows)| [columns as usize, rows as usize]).map_err(unreadable)
}

/// None, unless it is in colour.
pub fn likely_encoding(bytes: &[u8]) -> Option<Encoding> {
    let mut tiff = open(bytes).ok()?;
    tiff.get_tag_unsigned(Tag::SamplesPerPixel).ok().filter(|&bands: &u16| bands >= 3)?;
    let window = Window::chosen(size_of(&mut tiff).ok()?, Reading::default()).ok()?;
    let raster = Raster::read(&mut tiff, &window, false).ok().filter(|raster| raster.is_in_colour)?;
    Some(raster.texels.map_or(Encoding::Grey, |texels| colours::guess(texels.into_iter())))
}

pub fn read(bytes: &[u8], sidecar: &Sidecar, reading: Reading, select: Select) -> Result<Heightmap> {
    let mut tiff = open(bytes)?;
    let keys = GeoKeys::read(&mut tiff);
    let georeference = Georeference::read(&mut tiff, keys.has_points());
    let needed_turn = georeference.as_ref().map(Georeference::turn).unwrap_or_default();
    let turn = if reading.verbatim { Turn::default() } else { needed_turn };
    let window = select(turn.size(size_of(&mut tiff)?))?;
    let in_file = window.reoriented(turn.is_transposed, turn.is_mirrored);
    let Raster { first_band, capacity, is_in_colour, texels } = Raster::read(&mut tiff, &in_file, reading.verbatim)?;
    let encoding = if is_in_colour && !reading.verbatim { reading.encoding } else { Some(Encoding::Grey) };
    let encoding = encoding.ok_or_else(colours::needs_encoding)?;
    let mut heightmap =
        match (texels.and_then(|texels| colours::decode(in_file, texels.into_iter(), encoding)), capacity) {
            (Some(packed), _) => packed,
            _ if encoding != Encoding::Grey => {
                return Err(Error::Unsupported(
                    "has more than eight bits to a colour, so its encoding can only be grey.".into(),
                ));
            }
            (None, Some(capacity)) => integers(first_band, in_file, capacity),
            (None, None) => floats(first_band, in_file),
        };

    turn.apply(&mut heightmap.samples);
    heightmap.window = window;
    if turn != needed_turn {
        heightmap.notices.push(misread_before("mirrored or turned"));
    }

    let has_tiny_cells = georeference.as_ref().is_some_and(|georeference| georeference.to_map.x_axis.length() < 0.01);
    let system = sidecar.system.unwrap_or_else(|| keys.system(has_tiny_cells));
    if let Some(Georeference { to_map, has_origin }) = georeference {
        let crs = Crs { well_known_text: sidecar.well_known_text.clone(), ..keys.crs(&mut tiff) };
        let placement = Placement { to_map: to_map * turn.to_file(window.whole), system, crs }.of_window(&window);
        if has_origin {
            heightmap.place(placement);
        } else {
            heightmap.cell = Some(system.cell_and_latitude(placement.cell(), None).0);
        }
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

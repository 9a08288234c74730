//! TIFF, with the cell size and the units of OGC GeoTIFF 1.1, and the no-data value of GDAL.

use std::io::Cursor;

use cullery_core::vegetation::{Grid, Terrain};
use cullery_document::vegetation::Heightmap;
use glam::DVec2;
use tiff::decoder::{Decoder, DecodingResult};
use tiff::encoder::{TiffEncoder, colortype};
use tiff::tags::Tag;
use tiff::{TiffError, TiffResult};

use super::{cell_on_globe, check_size, floats, integers};
use crate::error::damaged;
use crate::{Error, Result};

const MODEL_TYPE: u16 = 1024;
const PROJECTED: u16 = 1;
const GEOGRAPHIC: u16 = 2;
const PROJECTION: u16 = 3072;
const WEB_MERCATOR: u16 = 3857;
const LINEAR_UNITS: u16 = 3076;
const VERTICAL_UNITS: u16 = 4099;
const METRE: u16 = 9001;
/// Of Web Mercator's sphere, in metres.
const RADIUS: f64 = 6_378_137.0;

type Tiff<'a> = Decoder<Cursor<&'a [u8]>>;

pub fn read(bytes: &[u8]) -> Result<Heightmap> {
    let unreadable = |cause: TiffError| match cause {
        TiffError::UnsupportedError(kind) => Error::Unsupported(format!(
            "is a kind of TIFF that cannot be read ({kind}). Save it with one band, and with LZW, Deflate or no compression."
        )),
        cause => damaged!("it is not a whole TIFF ({cause})"),
    };
    let mut tiff = Decoder::new(Cursor::new(bytes)).map_err(unreadable)?;
    let (width, height) = tiff.dimensions().map_err(unreadable)?;
    let (columns, rows) = (width as usize, height as usize);
    check_size(columns, rows)?;

    let void = tiff.get_tag_ascii_string(Tag::GdalNodata).ok().and_then(|text| text.trim().parse::<f32>().ok());
    macro_rules! first_band {
        ($samples:expr $(, $integer:ty)?) => {{
            let band = $samples.iter().step_by(($samples.len() / (columns * rows)).max(1)).map(|&sample| f64::from(sample) as f32);
            let known = band.map(|sample| if Some(sample) == void { f32::NAN } else { sample });
            (known.collect::<Vec<_>>(), None$(.or(Some([<$integer>::MIN as f32, <$integer>::MAX as f32])))?)
        }};
    }
    let (values, capacity) = match tiff.read_image().map_err(unreadable)? {
        DecodingResult::U8(samples) => first_band!(samples, u8),
        DecodingResult::I8(samples) => first_band!(samples, i8),
        DecodingResult::U16(samples) => first_band!(samples, u16),
        DecodingResult::I16(samples) => first_band!(samples, i16),
        DecodingResult::U32(samples) => first_band!(samples, u32),
        DecodingResult::I32(samples) => first_band!(samples, i32),
        DecodingResult::F16(samples) => first_band!(samples),
        DecodingResult::F32(samples) => first_band!(samples),
        DecodingResult::F64(samples) => first_band!(samples),
        _ => (Vec::new(), None),
    };
    if values.len() != columns * rows {
        return Err(Error::Unsupported(
            "has samples of a size that cannot be read. Save it as 16-bit or as floats.".into(),
        ));
    }
    let samples = Grid { columns, rows, values };
    let mut heightmap = match capacity {
        Some(capacity) => integers(samples, capacity),
        None => floats(samples),
    };
    locate(&mut tiff, &mut heightmap);
    Ok(heightmap)
}

/// A TIFF that is not on a map is left as a picture.
fn locate(tiff: &mut Tiff, heightmap: &mut Heightmap) -> Option<()> {
    let mut numbers = |tag: Tag| tiff.get_tag_f64_vec(tag).unwrap_or_default();
    let [scale, tie, matrix] =
        [Tag::ModelPixelScaleTag, Tag::ModelTiepointTag, Tag::ModelTransformationTag].map(&mut numbers);
    let (cell, north) = match (&scale[..], &matrix[..]) {
        (&[x, y, ..], _) => (DVec2::new(x, y), tie.get(4).zip(tie.get(1)).map(|(north, row)| north + row * y)),
        (_, &[a, b, _, _, c, d, _, north, ..]) => (DVec2::new(libm::hypot(a, c), libm::hypot(b, d)), Some(north)),
        _ => return None,
    };
    let cell = Some(cell.abs()).filter(|cell| cell.x.is_normal() && cell.y.is_normal())?;
    let middle = north.map(|north| north - cell.y * heightmap.samples.rows as f64 / 2.0);

    let directory = tiff.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).unwrap_or_default();
    let key = |id: u16| directory.chunks_exact(4).skip(1).find(|entry| entry[0] == id).map(|entry| entry[3]);
    let metres = |units: u16| match key(units) {
        Some(9002) => 0.3048,
        Some(9003) => 1200.0 / 3937.0,
        _ => 1.0,
    };
    let is_in_degrees = key(MODEL_TYPE).map_or(cell.x < 0.01, |kind| kind == GEOGRAPHIC);
    let (cell, latitude) = match middle {
        Some(latitude) if is_in_degrees && latitude.abs() < 90.0 => (cell_on_globe(cell, latitude), Some(latitude)),
        // Mercator's metres are longer than the ground's by the secant of the latitude.
        Some(y) if key(PROJECTION) == Some(WEB_MERCATOR) => {
            let latitude = libm::atan(libm::sinh(y / RADIUS));
            ((cell * libm::cos(latitude)).as_vec2(), Some(latitude.to_degrees()))
        }
        _ => ((cell * metres(LINEAR_UNITS)).as_vec2(), None),
    };
    heightmap
        .samples
        .values
        .iter_mut()
        .filter(|sample| **sample > -9999.0)
        .for_each(|sample| *sample *= metres(VERTICAL_UNITS) as f32);
    (heightmap.cell, heightmap.latitude, heightmap.is_in_metres) =
        (Some(cell), latitude.map(|latitude| latitude as f32), true);
    Some(())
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

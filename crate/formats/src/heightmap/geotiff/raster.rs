//! The samples of a TIFF.

use cullery_core::landscape::Grid;
use tiff::TiffError;
use tiff::decoder::DecodingResult;
use tiff::tags::Tag;

use super::Tiff;
use crate::damaged;
use crate::heightmap::check_size;
use crate::{Error, Result};

/// Of `PhotometricInterpretation`.
const WHITE_IS_ZERO: u16 = 0;
const BLACK_IS_ZERO: u16 = 1;
const MASK: u16 = 4;
/// Of `ExtraSamples`: premultiplied and straight.
const ALPHAS: [u16; 2] = [1, 2];

pub struct Raster {
    /// NaN where the file declares no data, or is transparent.
    pub first_band: Grid,
    /// The lowest and highest that its type can hold, if that is an integer.
    pub capacity: Option<[f32; 2]>,
    pub is_in_colour: bool,
    /// Its RGBA, if it is in colour at eight bits.
    pub texels: Option<Vec<[u8; 4]>>,
}

pub fn unreadable(cause: TiffError) -> Error {
    match cause {
        TiffError::UnsupportedError(kind) => Error::Unsupported(format!(
            "is a kind of TIFF that cannot be read ({kind}). Save it with one band, and with LZW, Deflate or no compression."
        )),
        TiffError::LimitsExceeded => Error::Unsupported("is too large with all its bands. Save it with one.".into()),
        cause => damaged!("it is not a whole TIFF ({cause})"),
    }
}

impl Raster {
    /// With `verbatim`, as format 1 read it: alpha is ignored, and an image whose zero is white is inverted.
    pub fn read(tiff: &mut Tiff, verbatim: bool) -> Result<Self> {
        let (columns, rows) =
            tiff.dimensions().map(|(width, height)| (width as usize, height as usize)).map_err(unreadable)?;
        check_size(columns, rows)?;
        let void = tiff.get_tag_ascii_string(Tag::GdalNodata).ok().and_then(|text| text.trim().parse::<f32>().ok());
        let photometric = tiff.get_tag_unsigned(Tag::PhotometricInterpretation).unwrap_or(BLACK_IS_ZERO);
        let is_planar = tiff.get_tag_unsigned(Tag::PlanarConfiguration).unwrap_or(1) == 2_u16;
        let has_alpha = tiff
            .get_tag_u16_vec(Tag::ExtraSamples)
            .is_ok_and(|extra| extra.last().is_some_and(|last| ALPHAS.contains(last)));

        let absent = if verbatim { Vec::new() } else { absent_blocks(tiff) };
        let (mut samples, capacity) = if absent.contains(&true) {
            read_sparse(tiff, &absent, void.unwrap_or(0.0))?
        } else {
            let mut decoded = DecodingResult::U8(Vec::new());
            tiff.read_image_to_buffer(&mut decoded).map_err(unreadable)?;
            as_floats(decoded)
        };
        // The decoder has inverted it, which GDAL does not.
        if photometric == WHITE_IS_ZERO && !verbatim {
            let white = capacity.map_or(1.0, |[_, max]| max);
            samples.iter_mut().for_each(|sample| *sample = white - *sample);
        }
        let cells = columns * rows;
        let bands = samples.len() / cells;
        if bands == 0 || !samples.len().is_multiple_of(cells) {
            return Err(Error::Unsupported(
                "has samples of a size that cannot be read. Save it as 16-bit or as floats.".into(),
            ));
        }

        let sample =
            |cell: usize, band: usize| samples[if is_planar { band * cells + cell } else { cell * bands + band }];
        let is_void = |cell: usize| has_alpha && !verbatim && bands > 1 && sample(cell, bands - 1) == 0.0;
        let height = |cell: usize| Some(sample(cell, 0)).filter(|&height| Some(height) != void && !is_void(cell));
        let is_tinted = |cell: usize| (1..3).any(|band| sample(cell, band) != sample(cell, 0));
        let has_bytes = capacity == Some([0.0, 255.0]);
        let may_be_colour = has_bytes || ![WHITE_IS_ZERO, BLACK_IS_ZERO].contains(&photometric);
        let is_in_colour = may_be_colour && bands >= 3 && (0..cells).any(is_tinted);
        let texel = |cell: usize| {
            let [red, green, blue] = [0, 1, 2].map(|band| sample(cell, band) as u8);
            [red, green, blue, if is_void(cell) { 0 } else { u8::MAX }]
        };
        Ok(Self {
            first_band: Grid {
                columns,
                rows,
                values: (0..cells).map(|cell| height(cell).unwrap_or(f32::NAN)).collect(),
            },
            capacity,
            is_in_colour,
            texels: (is_in_colour && has_bytes).then(|| (0..cells).map(texel).collect()),
        })
    }
}

/// The samples, and the lowest and highest that their type can hold if that is an integer.
type Samples = (Vec<f32>, Option<[f32; 2]>);

fn as_floats(decoded: DecodingResult) -> Samples {
    macro_rules! as_floats {
        ($samples:expr $(, $integer:ty)?) => {(
            $samples.into_iter().map(|sample| f64::from(sample) as f32).collect(),
            None$(.or(Some([<$integer>::MIN as f32, <$integer>::MAX as f32])))?,
        )};
    }
    match decoded {
        DecodingResult::U8(samples) => as_floats!(samples, u8),
        DecodingResult::I8(samples) => as_floats!(samples, i8),
        DecodingResult::U16(samples) => as_floats!(samples, u16),
        DecodingResult::I16(samples) => as_floats!(samples, i16),
        DecodingResult::U32(samples) => as_floats!(samples, u32),
        DecodingResult::I32(samples) => as_floats!(samples, i32),
        DecodingResult::F16(samples) => as_floats!(samples),
        DecodingResult::F32(samples) => as_floats!(samples),
        DecodingResult::F64(samples) => as_floats!(samples),
        _ => (Vec::new(), None),
    }
}

/// For each tile or strip, whether the file leaves it out. GDAL may do so with those that hold no data.
fn absent_blocks(tiff: &mut Tiff) -> Vec<bool> {
    let lengths = tiff.get_tag_u64_vec(Tag::TileByteCounts).or_else(|_| tiff.get_tag_u64_vec(Tag::StripByteCounts));
    lengths.unwrap_or_default().into_iter().map(|length| length == 0).collect()
}

/// The blocks that are `absent` hold `fill`.
fn read_sparse(tiff: &mut Tiff, absent: &[bool], fill: f32) -> Result<Samples> {
    if tiff.get_tag_unsigned(Tag::SamplesPerPixel).unwrap_or(1) > 1_u16 {
        return Err(Error::Unsupported("is a sparse TIFF of several bands. Save it with one band.".into()));
    }
    let (columns, rows) = tiff.dimensions().map_err(unreadable)?;
    let (block_width, block_height) = tiff.chunk_dimensions();
    let across = columns.div_ceil(block_width.max(1));
    let count = across * rows.div_ceil(block_height.max(1));
    let mut samples = vec![fill; (columns * rows) as usize];
    let mut capacity = None;
    for (index, _) in (0..count).zip(absent).filter(|&(_, &is_absent)| !is_absent) {
        let block;
        (block, capacity) = as_floats(tiff.read_chunk(index).map_err(unreadable)?);
        let width = tiff.chunk_data_dimensions(index).0.max(1) as usize;
        let start = (index / across * block_height * columns + index % across * block_width) as usize;
        for (line, read) in samples[start..].chunks_mut(columns as usize).zip(block.chunks_exact(width)) {
            line[..width].copy_from_slice(read);
        }
    }
    Ok((samples, capacity))
}

/// Whether a later image marks the cells that have no data, as GDAL's internal mask does. It moves past the first frame.
pub fn has_mask(tiff: &mut Tiff) -> bool {
    std::iter::from_fn(|| tiff.next_image().ok().map(|()| tiff.get_tag_unsigned(Tag::PhotometricInterpretation).ok()))
        .any(|photometric| photometric == Some(MASK))
}

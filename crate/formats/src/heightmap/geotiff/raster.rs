//! The samples of a TIFF.

use cullery_core::landscape::Grid;
use tiff::TiffError;
use tiff::tags::Tag;

use super::Tiff;
use super::blocks::Blocks;
use crate::damaged;
use crate::heightmap::Window;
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
            "is a kind of TIFF that cannot be read ({kind}). Save it with one band, and with LZW, Deflate, ZSTD, LERC or no compression."
        )),
        TiffError::LimitsExceeded => Error::Unsupported("is too large with all its bands. Save it with one.".into()),
        cause => damaged!("it is not a whole TIFF ({cause})"),
    }
}

impl Raster {
    /// With `verbatim`, as format 1 read it: alpha is ignored, and an image whose zero is white is inverted.
    pub fn read(tiff: &mut Tiff, window: &Window, verbatim: bool) -> Result<Self> {
        let [columns, rows] = window.size;
        let void = tiff.get_tag_ascii_string(Tag::GdalNodata).ok().and_then(|text| text.trim().parse::<f32>().ok());
        let photometric = tiff.get_tag_unsigned(Tag::PhotometricInterpretation).unwrap_or(BLACK_IS_ZERO);
        let is_planar = tiff.get_tag_unsigned(Tag::PlanarConfiguration).unwrap_or(1) == 2_u16;
        let has_alpha = tiff
            .get_tag_u16_vec(Tag::ExtraSamples)
            .is_ok_and(|extra| extra.last().is_some_and(|last| ALPHAS.contains(last)));

        let bands = usize::from(tiff.get_tag_unsigned(Tag::SamplesPerPixel).unwrap_or(1_u16).max(1));
        let mut blocks = Blocks::new(tiff, if is_planar { 1 } else { bands })?;
        let capacity = blocks.capacity();
        let wanted: Vec<_> =
            (0..bands).filter(|&band| band == 0 || band < 3 && bands >= 3 || has_alpha && band == bands - 1).collect();
        let mut planes = read_bands(&mut blocks, window, &wanted, void.unwrap_or(0.0))?;
        // The decoder has inverted it, which GDAL does not.
        if photometric == WHITE_IS_ZERO && !verbatim && blocks.heeds_photometric() {
            let white = capacity.map_or(1.0, |[_, max]| max);
            planes.iter_mut().flatten().for_each(|sample| *sample = white - *sample);
        }
        let cells = columns * rows;
        let sample = |cell: usize, band: usize| planes[band.min(planes.len() - 1)][cell];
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

/// The window's samples of each of `bands`. Only the blocks that hold some are decoded. One that is left out holds `fill`.
fn read_bands(blocks: &mut Blocks, window: &Window, bands: &[usize], fill: f32) -> Result<Vec<Vec<f32>>> {
    let mut planes = vec![vec![fill; window.size[0] * window.size[1]]; bands.len()];
    let counts = [0, 1].map(|axis| window.whole[axis].div_ceil(blocks.size[axis]));
    let depth = blocks.depth;
    for place in 0..counts[0] * counts[1] {
        let corner = [place % counts[0] * blocks.size[0], place / counts[0] * blocks.size[1]];
        let [columns, rows] = [0, 1].map(|axis| window.within(axis, corner[axis]..corner[axis] + blocks.size[axis]));
        if columns.is_empty() || rows.is_empty() {
            continue;
        }
        let mut block = None;
        for (plane, &band) in planes.iter_mut().zip(bands) {
            if band == 0 || depth == 1 {
                block = blocks.read(band * counts[0] * counts[1] + place)?;
            }
            let Some(block) = &block else { continue };
            for row in rows.clone() {
                let start = (window.source(1, row) - corner[1]) * block.columns;
                for column in columns.clone() {
                    let cell = start + window.source(0, column) - corner[0];
                    let sample = block.samples.get(cell * depth + band % depth);
                    plane[row * window.size[0] + column] =
                        *sample.ok_or_else(|| damaged!("a tile of it is cut short"))?;
                }
            }
        }
    }
    Ok(planes)
}

/// Whether a later image marks the cells that have no data, as GDAL's internal mask does. It moves past the first frame.
pub fn has_mask(tiff: &mut Tiff) -> bool {
    std::iter::from_fn(|| tiff.next_image().ok().map(|()| tiff.get_tag_unsigned(Tag::PhotometricInterpretation).ok()))
        .any(|photometric| photometric == Some(MASK))
}

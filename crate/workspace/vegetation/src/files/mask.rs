//! A density mask as a PNG, with north at the top.

use cullery_core::landscape::Area;
use cullery_core::vegetation::DensityMask;
use png::{BitDepth, ColorType};

use cullery_formats::limits::{MAX_SAMPLES_PER_SIDE, at_most};
use cullery_formats::png_image::{self, PngImage};
use cullery_formats::{Result, signature};

/// Grey stands for red, green and blue alike.
pub fn read(bytes: &[u8], area: Area) -> Result<DensityMask> {
    if !png_image::is_png(bytes) {
        let advice = "A density mask is a PNG. A heightmap of any other kind can be added as a map for rules.";
        return Err(signature::not_a("a PNG", bytes, advice));
    }
    let image =
        PngImage::read(bytes, |columns, rows| at_most(columns.max(rows), MAX_SAMPLES_PER_SIDE, "texels a side"))?;
    let texels: Vec<_> = image.bytes().collect();
    Ok(DensityMask { area, rows: texels.chunks(image.columns).map(Into::into).collect() })
}

pub fn write(DensityMask { rows, .. }: &DensityMask) -> Vec<u8> {
    png_image::write([rows[0].len(), rows.len()], ColorType::Rgba, BitDepth::Eight, rows.concat().as_flattened())
}

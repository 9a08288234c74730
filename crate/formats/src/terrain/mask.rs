//! A density mask as a PNG, with north at the top.

use cullery_core::vegetation::{Area, DensityMask};
use png::{BitDepth, ColorType};

use crate::Result;
use crate::limits::{MOST_SAMPLES_A_SIDE, at_most};
use crate::picture::{self, Picture};

/// Grey stands for red, green and blue alike.
pub fn read(bytes: &[u8], area: Area) -> Result<DensityMask> {
    let picture =
        Picture::read(bytes, |columns, rows| at_most(columns.max(rows), MOST_SAMPLES_A_SIDE, "texels a side"))?;
    let texels: Vec<_> = picture.bytes().collect();
    Ok(DensityMask { area, rows: texels.chunks(picture.columns).map(Into::into).collect() })
}

pub fn write(DensityMask { rows, .. }: &DensityMask) -> Vec<u8> {
    picture::write([rows[0].len(), rows.len()], ColorType::Rgba, BitDepth::Eight, rows.concat().as_flattened())
}

use crate::heightmap::{Encoding, Heightmap};
use cullery_core::landscape::Grid;

use super::{check_size, colours, integers};
use crate::Result;
use crate::png_image::PngImage;

pub fn read(bytes: &[u8], encoding: Option<Encoding>) -> Result<Heightmap> {
    let image = PngImage::read(bytes, check_size)?;
    let PngImage { columns, rows, .. } = image;
    if encoding.is_none() && is_in_colour(&image) {
        return Err(colours::needs_encoding());
    }
    let packed = encoding.and_then(|encoding| colours::decode([columns, rows], image.bytes(), encoding));
    Ok(packed.unwrap_or_else(|| {
        let values = image.texels().map(|texel| texel[0].into()).collect();
        integers(Grid { columns, rows, values }, [0.0, image.white().into()])
    }))
}

/// None, unless it is in colour.
pub fn likely_encoding(bytes: &[u8]) -> Option<Encoding> {
    let image = PngImage::read(bytes, check_size).ok().filter(is_in_colour)?;
    Some(colours::guess(image.bytes()))
}

fn is_in_colour(image: &PngImage) -> bool {
    image.texels().any(|[red, green, blue, _]| red != green || green != blue)
}

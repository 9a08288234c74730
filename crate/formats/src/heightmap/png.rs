use super::window::{Select, check_size};
use super::{Encoding, Heightmap, colours, integers};
use crate::Result;
use crate::png_image::PngImage;

pub fn read(bytes: &[u8], encoding: Option<Encoding>, select: Select) -> Result<Heightmap> {
    let image = PngImage::read(bytes, |columns, rows| select([columns, rows]).map(drop))?;
    let window = select([image.columns, image.rows])?;
    if encoding.is_none() && image.is_in_colour() {
        return Err(colours::needs_encoding());
    }
    let texels = || window.gather(|index| image.texel_bytes(index)).values.into_iter();
    let packed = encoding.and_then(|encoding| colours::decode(window, texels(), encoding));
    Ok(packed.unwrap_or_else(|| {
        integers(window.gather(|index| image.texel(index)[0].into()), window, [0.0, image.white().into()])
    }))
}

/// None, unless it is in colour.
pub fn likely_encoding(bytes: &[u8]) -> Option<Encoding> {
    let image =
        PngImage::read(bytes, |columns, rows| check_size([columns, rows])).ok().filter(PngImage::is_in_colour)?;
    Some(colours::guess(image.bytes()))
}

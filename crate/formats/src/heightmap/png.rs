use crate::heightmap::{Encoding, Heightmap};
use cullery_core::landscape::Grid;

use super::{check_size, colours, integers};
use crate::Result;
use crate::picture::Picture;

pub fn read(bytes: &[u8], encoding: Option<Encoding>) -> Result<Heightmap> {
    let picture = Picture::read(bytes, check_size)?;
    let Picture { columns, rows, .. } = picture;
    if encoding.is_none() && is_in_colour(&picture) {
        return Err(colours::needs_encoding());
    }
    let packed = encoding.and_then(|encoding| colours::decode([columns, rows], picture.bytes(), encoding));
    Ok(packed.unwrap_or_else(|| {
        let values = picture.texels().map(|texel| texel[0].into()).collect();
        integers(Grid { columns, rows, values }, [0.0, picture.white().into()])
    }))
}

/// None, unless it is in colour.
pub fn likely_encoding(bytes: &[u8]) -> Option<Encoding> {
    let picture = Picture::read(bytes, check_size).ok().filter(is_in_colour)?;
    Some(colours::guess(picture.bytes()))
}

fn is_in_colour(picture: &Picture) -> bool {
    picture.texels().any(|[red, green, blue, _]| red != green || green != blue)
}

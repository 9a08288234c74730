use cullery_core::vegetation::Grid;
use cullery_document::vegetation::{Encoding, Heightmap};

use super::{check_size, floats, integers};
use crate::picture::Picture;
use crate::{Error, Result};

pub fn read(bytes: &[u8], encoding: Option<Encoding>) -> Result<Heightmap> {
    let picture = Picture::read(bytes, check_size)?;
    let grid = |values: Vec<f32>| Grid { columns: picture.columns, rows: picture.rows, values };
    let packed = |metres: fn(f64) -> f64| {
        let height = |[red, green, blue, alpha]: [u8; 4]| match alpha {
            0 => f32::NAN,
            _ => metres(u32::from_be_bytes([0, red, green, blue]).into()) as f32,
        };
        Heightmap { is_in_metres: true, ..floats(grid(picture.bytes().map(height).collect())) }
    };
    match encoding {
        Some(Encoding::Terrarium) => Ok(packed(|number| number / 256.0 - 32768.0)),
        Some(Encoding::TerrainRgb) => Ok(packed(|number| number / 10.0 - 10000.0)),
        None if guess(&picture).is_some() => Err(Error::Unsupported(
            "is in colour, and does not say how its colours stand for heights. \
             Give its encoding: terrarium, terrain-rgb or grey (in the command, --encoding)."
                .into(),
        )),
        _ => Ok(integers(grid(picture.texels().map(|texel| texel[0].into()).collect()), [0.0, picture.white().into()])),
    }
}

/// None, unless it is a PNG in colour.
pub fn likely_encoding(bytes: &[u8]) -> Option<Encoding> {
    guess(&Picture::read(bytes, check_size).ok()?)
}

/// The heights of the Earth keep the red of each encoding within a narrow range.
fn guess(picture: &Picture) -> Option<Encoding> {
    let reds = || picture.bytes().filter(|texel| texel[3] > 0).map(|texel| texel[0]);
    picture.texels().any(|[red, green, blue, _]| red != green || green != blue).then(|| match () {
        () if reds().all(|red| red <= 2) => Encoding::TerrainRgb,
        () if reds().all(|red| (84..=163).contains(&red)) => Encoding::Terrarium,
        () => Encoding::Grey,
    })
}

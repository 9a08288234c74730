//! Heights that are packed into the colours of an image.

use crate::heightmap::{Encoding, Heightmap, Window};
use cullery_core::landscape::Grid;

use super::floats;
use crate::Error;

/// None if the encoding is grey, which packs nothing.
pub fn decode(window: Window, texels: impl Iterator<Item = [u8; 4]>, encoding: Encoding) -> Option<Heightmap> {
    let [columns, rows] = window.size;
    let metres: fn(f64) -> f64 = match encoding {
        Encoding::Terrarium => |number| number / 256.0 - 32768.0,
        Encoding::TerrainRgb => |number| number / 10.0 - 10000.0,
        Encoding::Grey => return None,
    };
    let height = |[red, green, blue, alpha]: [u8; 4]| match alpha {
        0 => f32::NAN,
        _ => metres(u32::from_be_bytes([0, red, green, blue]).into()) as f32,
    };
    Some(Heightmap {
        is_in_metres: true,
        ..floats(Grid { columns, rows, values: texels.map(height).collect() }, window)
    })
}

/// The heights of the Earth keep the red of each encoding within a narrow range.
pub fn guess(texels: impl Iterator<Item = [u8; 4]>) -> Encoding {
    let reds = texels.filter(|texel| texel[3] > 0).map(|texel| texel[0]);
    match reds.fold((u8::MAX, 0), |(low, high), red| (low.min(red), high.max(red))) {
        (_, ..=2) => Encoding::TerrainRgb,
        (84.., ..=163) => Encoding::Terrarium,
        _ => Encoding::Grey,
    }
}

pub fn needs_encoding() -> Error {
    Error::Unsupported(
        "is in colour, and does not say how its colours stand for heights. A photograph or a map holds none. \
         Give its encoding: terrarium, terrain-rgb or grey (in the command, --encoding)."
            .into(),
    )
}

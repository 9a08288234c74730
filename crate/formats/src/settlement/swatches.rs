//! Small copies of the base colour textures, from which proxies take their colours.

use std::io::Cursor;

use cullery_core::scene::Scene;
use cullery_proxies::Swatch;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::alpha::media_type;
use crate::limits::{MOST_TEXELS, at_most};
use crate::picture::Picture;

/// One for each image. None for one that is no base colour, or cannot be decoded.
pub fn of(scene: &Scene) -> Vec<Option<Swatch>> {
    let is_colour =
        |image: usize| scene.materials.iter().any(|each| each.base_color_texture.is_some_and(|own| own.image == image));
    scene.images.iter().enumerate().map(|(place, image)| is_colour(place).then(|| decode(&image.encoded))?).collect()
}

fn decode(bytes: &[u8]) -> Option<Swatch> {
    match media_type(bytes)? {
        "image/png" => {
            let picture =
                Picture::read(bytes, |columns, rows| at_most(columns.saturating_mul(rows), MOST_TEXELS, "texels"))
                    .ok()?;
            sampled([picture.columns, picture.rows], picture.bytes().collect::<Vec<_>>().as_flattened())
        }
        "image/jpeg" => {
            let options = DecoderOptions::default()
                .set_max_width(8192)
                .set_max_height(8192)
                .jpeg_set_out_colorspace(ColorSpace::RGB);
            let mut decoder = JpegDecoder::new_with_options(Cursor::new(bytes), options);
            let texels = decoder.decode().ok()?;
            sampled(decoder.dimensions()?.into(), &texels)
        }
        "image/webp" => {
            let mut decoder = image_webp::WebPDecoder::new(Cursor::new(bytes)).ok()?;
            let mut texels = vec![0; decoder.output_buffer_size().filter(|&size| size <= 4 * MOST_TEXELS)?];
            decoder.read_image(&mut texels).ok()?;
            sampled(<[u32; 2]>::from(decoder.dimensions()).map(|side| side as usize), &texels)
        }
        _ => None,
    }
}

/// By the nearest texel, since a mean would mix the cells of a palette. `texels` are RGB or RGBA.
fn sampled([columns, rows]: [usize; 2], texels: &[u8]) -> Option<Swatch> {
    let channels = texels.len().checked_div(columns * rows).filter(|&channels| channels >= 3)?;
    let texel = |place: usize| {
        let [x, y] = [(place % Swatch::SIDE, columns), (place / Swatch::SIDE, rows)]
            .map(|(at, side)| (2 * at + 1) * side / (2 * Swatch::SIDE));
        let texel = &texels[(y * columns + x) * channels..][..channels];
        [texel[0], texel[1], texel[2], texel.get(3).copied().unwrap_or(u8::MAX)]
    };
    Some(Swatch((0..Swatch::SIDE * Swatch::SIDE).map(texel).collect()))
}

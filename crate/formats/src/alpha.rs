//! Decodes the alpha of an image. The browser decodes colour, but the command line has no browser,
//! and a mask must not depend on where it was made.

use std::io::Cursor;

use cullery_core::scene::{AlphaMap, ImageAlpha};

use crate::limits::{Budget, MAX_TEXELS};

/// The media type of an image that glTF allows, from its first bytes.
pub fn media_type(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => Some("image/png"),
        [0xff, 0xd8, ..] => Some("image/jpeg"),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some("image/webp"),
        [0xab, b'K', b'T', b'X', ..] => Some("image/ktx2"),
        [b'D', b'D', b'S', b' ', ..] => Some("image/vnd-ms.dds"),
        [_, _, _, _, b'f', b't', b'y', b'p', b'a', b'v', b'i', b'f', ..] => Some("image/avif"),
        _ => None,
    }
}

pub fn decode(bytes: &[u8], budget: &Budget) -> ImageAlpha {
    let alpha = match media_type(bytes) {
        Some("image/png") => png(bytes, budget),
        Some("image/webp") => webp(bytes, budget),
        Some("image/jpeg") => Some(ImageAlpha::Opaque),
        _ => None,
    };
    alpha.unwrap_or(ImageAlpha::Unknown)
}

fn png(bytes: &[u8], budget: &Budget) -> Option<ImageAlpha> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().ok()?;
    let channels = reader.output_color_type().0.samples();
    last_channel(reader.info().size(), channels, budget, |pixels| reader.next_frame(pixels).is_ok())
}

fn webp(bytes: &[u8], budget: &Budget) -> Option<ImageAlpha> {
    let mut decoder = image_webp::WebPDecoder::new(Cursor::new(bytes)).ok()?;
    let channels = if decoder.has_alpha() { 4 } else { 3 };
    last_channel(decoder.dimensions(), channels, budget, |pixels| decoder.read_image(pixels).is_ok())
}

fn last_channel(
    (width, height): (u32, u32),
    channels: usize,
    budget: &Budget,
    read: impl FnOnce(&mut [u8]) -> bool,
) -> Option<ImageAlpha> {
    // Grey and RGB have no alpha.
    if channels % 2 == 1 {
        return Some(ImageAlpha::Opaque);
    }
    let count = Some(u64::from(width) * u64::from(height)).filter(|count| (1..=MAX_TEXELS as u64).contains(count))?;
    let mut pixels = vec![0; budget.spend(count, 1).ok()? * channels];
    read(&mut pixels).then_some(())?;
    let texels: Vec<_> = pixels.chunks_exact(channels).map(|pixel| pixel[channels - 1]).collect();
    Some(if texels.iter().all(|&alpha| alpha == u8::MAX) {
        ImageAlpha::Opaque
    } else {
        ImageAlpha::Map(AlphaMap { size: [width as usize, height as usize], texels })
    })
}

//! PNGs that hold data. A browser would multiply their colours by alpha, and cut them to eight bits.

use std::io::Cursor;

use png::{BitDepth, ColorType};

use crate::damaged;
use crate::limits::Budget;
use crate::{Result, signature};

pub struct PngImage {
    pub columns: usize,
    pub rows: usize,
    channels: usize,
    /// Bytes to a sample: one, or two with the high one first.
    depth: usize,
    bytes: Vec<u8>,
    /// The keyword and the text of each `iTXt` chunk that is not compressed.
    texts: Vec<(String, String)>,
}

pub fn is_png(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG")
}

impl PngImage {
    /// `check_size` is given the width and the height, before any memory is taken.
    pub fn read(bytes: &[u8], check_size: impl FnOnce(usize, usize) -> Result<()>) -> Result<Self> {
        if !is_png(bytes) {
            return Err(signature::not_a("a PNG", bytes, "Export it as a PNG: another name does not make it one."));
        }
        let unreadable = |cause| damaged!("it is not a whole PNG ({cause})");
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().map_err(unreadable)?;
        let (color, bits) = reader.output_color_type();
        let (width, height) = reader.info().size();
        let columns = width as usize;
        let rows = height as usize;
        let channels = color.samples();
        let depth = bits as usize / 8;
        check_size(columns, rows)?;
        let length = Budget::default().spend(u64::from(width) * u64::from(height), channels * depth)?;
        let mut bytes = vec![0; length];
        reader.next_frame(&mut bytes).map_err(unreadable)?;
        let chunks = reader.info().utf8_text.iter().filter(|chunk| !chunk.compressed);
        let texts = chunks.filter_map(|chunk| Some((chunk.keyword.clone(), chunk.get_text().ok()?))).collect();
        Ok(Self { columns, rows, channels, depth, bytes, texts })
    }

    pub fn text(&self, keyword: &str) -> Option<&str> {
        self.texts.iter().find(|(own, _)| own == keyword).map(|(_, text)| text.as_str())
    }

    pub fn is_grey_bytes(&self) -> bool {
        self.channels == 1 && self.depth == 1
    }

    /// The highest value of a sample.
    pub fn white(&self) -> u16 {
        if self.depth == 1 { u8::MAX.into() } else { u16::MAX }
    }

    /// RGBA, from 0 to [`Self::white`].
    pub fn texel(&self, index: usize) -> [u16; 4] {
        let texel = &self.bytes[index * self.channels * self.depth..];
        let sample = |channel: usize| match self.depth {
            1 => texel[channel].into(),
            _ => u16::from_be_bytes([texel[2 * channel], texel[2 * channel + 1]]),
        };
        let [red, green, blue] = if self.channels < 3 { [sample(0); 3] } else { [0, 1, 2].map(sample) };
        [red, green, blue, if self.channels.is_multiple_of(2) { sample(self.channels - 1) } else { self.white() }]
    }

    /// RGBA, from 0 to 255.
    pub fn texel_bytes(&self, index: usize) -> [u8; 4] {
        self.texel(index).map(|sample| (sample >> (8 * (self.depth - 1))) as u8)
    }

    pub fn texels(&self) -> impl Iterator<Item = [u16; 4]> {
        (0..self.columns * self.rows).map(|index| self.texel(index))
    }

    pub fn bytes(&self) -> impl Iterator<Item = [u8; 4]> {
        (0..self.columns * self.rows).map(|index| self.texel_bytes(index))
    }

    pub fn is_in_colour(&self) -> bool {
        self.channels >= 3 && self.texels().any(|[red, green, blue, _]| red != green || green != blue)
    }
}

pub fn write(size: [usize; 2], color: ColorType, depth: BitDepth, samples: &[u8]) -> Vec<u8> {
    encode(size, color, depth, samples, None)
}

pub fn write_rgba(size: [usize; 2], samples: &[u8]) -> Vec<u8> {
    encode(size, ColorType::Rgba, BitDepth::Eight, samples, None)
}

/// Eight-bit grey, with an `iTXt` chunk.
pub fn write_labelled(size: [usize; 2], greys: &[u8], keyword: &str, text: &str) -> Vec<u8> {
    encode(size, ColorType::Grayscale, BitDepth::Eight, greys, Some([keyword, text]))
}

fn encode(
    [columns, rows]: [usize; 2],
    color: ColorType,
    depth: BitDepth,
    samples: &[u8],
    label: Option<[&str; 2]>,
) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, columns as u32, rows as u32);
    encoder.set_color(color);
    encoder.set_depth(depth);
    // Writing to memory fails only for a wrong size or keyword.
    if let Some([keyword, text]) = label {
        _ = encoder.add_itxt_chunk(keyword.into(), text.into());
    }
    _ = encoder.write_header().and_then(|mut png| png.write_image_data(samples));
    bytes
}

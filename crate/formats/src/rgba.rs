//! A texture's colours, for the few jobs that cannot leave decoding to the browser.

use std::io::Cursor;

use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::alpha::media_type;
use crate::limits::{MAX_TEXELS, at_most};
use crate::png_image::{self, PngImage};

pub struct Rgba {
    /// Neither is zero.
    pub size: [usize; 2],
    /// Row by row from the top.
    pub texels: Vec<[u8; 4]>,
}

impl Rgba {
    /// Of a PNG, a JPEG or a WebP.
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        match media_type(bytes)? {
            "image/png" => {
                let check = |columns: usize, rows| at_most(columns.saturating_mul(rows), MAX_TEXELS, "texels");
                let image = PngImage::read(bytes, check).ok()?;
                Some(Self { size: [image.columns, image.rows], texels: image.bytes().collect() })
            }
            "image/jpeg" => {
                let options = DecoderOptions::default()
                    .set_max_width(8192)
                    .set_max_height(8192)
                    .jpeg_set_out_colorspace(ColorSpace::RGB);
                let mut decoder = JpegDecoder::new_with_options(Cursor::new(bytes), options);
                let samples = decoder.decode().ok()?;
                Self::of_samples(decoder.dimensions()?.into(), &samples)
            }
            "image/webp" => {
                let mut decoder = image_webp::WebPDecoder::new(Cursor::new(bytes)).ok()?;
                let mut samples = vec![0; decoder.output_buffer_size().filter(|&size| size <= 4 * MAX_TEXELS)?];
                decoder.read_image(&mut samples).ok()?;
                Self::of_samples(<[u32; 2]>::from(decoder.dimensions()).map(|side| side as usize), &samples)
            }
            _ => None,
        }
    }

    /// `samples` are RGB or RGBA.
    fn of_samples(size: [usize; 2], samples: &[u8]) -> Option<Self> {
        let channels = samples.len().checked_div(size[0] * size[1]).filter(|&channels| channels >= 3)?;
        let texel = |own: &[u8]| [own[0], own[1], own[2], own.get(3).copied().unwrap_or(u8::MAX)];
        Some(Self { size, texels: samples.chunks_exact(channels).map(texel).collect() })
    }

    /// By the nearest texel, since a mean would mix the cells of a palette.
    pub fn resized(&self, size: [usize; 2]) -> Self {
        let nearest = |axis: usize, at: usize| (2 * at + 1) * self.size[axis] / (2 * size[axis]);
        let texel =
            |index: usize| self.texels[nearest(1, index / size[0]) * self.size[0] + nearest(0, index % size[0])];
        Self { size, texels: (0..size[0] * size[1]).map(texel).collect() }
    }

    /// Itself, and then each half as large. In a cut-out, clear texels take the colour of the nearest that are not, since
    /// filtering would otherwise darken its edges.
    pub fn into_mipmaps(self, is_cut_out: bool) -> Vec<Self> {
        let mut mipmaps: Vec<_> = std::iter::successors(Some(self), |finer| finer.halved(is_cut_out)).collect();
        for level in (1..mipmaps.len()).rev().filter(|_| is_cut_out) {
            let [finer, coarser] = &mut mipmaps[level - 1..=level] else { continue };
            let columns = finer.size[0];
            for (index, texel) in finer.texels.iter_mut().enumerate().filter(|(_, texel)| texel[3] == 0) {
                let [red, green, blue, _] = coarser.clamped(index % columns / 2, index / columns / 2);
                *texel = [red, green, blue, 0];
            }
        }
        mipmaps
    }

    fn clamped(&self, column: usize, row: usize) -> [u8; 4] {
        self.texels[row.min(self.size[1] - 1) * self.size[0] + column.min(self.size[0] - 1)]
    }

    /// Each texel is the mean of four. None if it has only one.
    fn halved(&self, weighs_by_alpha: bool) -> Option<Self> {
        let size = self.size.map(|side| (side / 2).max(1));
        let texel = |index: usize| {
            let four = [[0, 0], [1, 0], [0, 1], [1, 1]]
                .map(|[right, down]| self.clamped(2 * (index % size[0]) + right, 2 * (index / size[0]) + down));
            std::array::from_fn(|channel| {
                let weight = |texel: &[u8; 4]| if weighs_by_alpha && channel < 3 { u32::from(texel[3]) } else { 1 };
                let sum: u32 = four.iter().map(|texel| u32::from(texel[channel]) * weight(texel)).sum();
                let total = four.iter().map(weight).sum::<u32>().max(1);
                ((sum + total / 2) / total) as u8
            })
        };
        (size != self.size).then(|| Self { size, texels: (0..size[0] * size[1]).map(texel).collect() })
    }

    pub fn to_png(&self) -> Vec<u8> {
        png_image::write(self.size, png::ColorType::Rgba, png::BitDepth::Eight, self.texels.as_flattened())
    }
}

#[cfg(test)]
mod tests {
    use super::Rgba;

    #[test]
    fn the_mipmaps_of_a_cut_out_keep_its_colour() {
        let leaf = || Rgba { size: [4, 1], texels: vec![[0, 200, 0, 255], [0; 4], [0; 4], [0; 4]] };
        let greens = |mipmaps: Vec<Rgba>| Vec::from_iter(mipmaps.into_iter().flat_map(|it| it.texels).map(|it| it[1]));
        assert_eq!(greens(leaf().into_mipmaps(true)), [200; 7]);
        assert_eq!(greens(leaf().into_mipmaps(false)), [200, 0, 0, 0, 100, 0, 50]);
    }
}

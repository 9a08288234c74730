//! The tiles or strips of a TIFF, one at a time. The `tiff` crate decodes all but those in ZSTD and LERC.

use std::io::Read;

use tiff::decoder::DecodingResult;
use tiff::tags::{ByteOrder, Tag};

use super::Tiff;
use super::raster::unreadable;
use crate::limits::Budget;
use crate::{Error, Result, damaged};

/// Of `Compression`.
const ZSTD: u16 = 50_000;
const LERC: u16 = 34_887;
/// Its second number says what the LERC data is compressed with in turn.
const LERC_PARAMETERS: Tag = Tag::Unknown(50_674);
/// Of `Predictor`.
const HORIZONTAL: u16 = 2;
const FLOATING_POINT: u16 = 3;
/// Of `SampleFormat`.
const UNSIGNED: u16 = 1;
const SIGNED: u16 = 2;
/// Room for LERC's header and mask, on top of a block's own size.
const LERC_OVERHEAD: usize = 4096;

pub struct Blocks<'a, 'b> {
    tiff: &'a mut Tiff<'b>,
    /// The columns and the rows of each.
    pub size: [usize; 2],
    /// The samples that a block has for each cell.
    pub depth: usize,
    compression: u16,
    format: u16,
    bits: u16,
    /// Where each lies in the file. GDAL may give no bytes to one that holds no data.
    offsets: Vec<u64>,
    lengths: Vec<u64>,
}

pub struct Block {
    pub samples: Vec<f32>,
    /// How many cells a row of `samples` has.
    pub columns: usize,
}

impl<'a, 'b> Blocks<'a, 'b> {
    pub fn new(tiff: &'a mut Tiff<'b>, depth: usize) -> Result<Self> {
        let mut either =
            |tags: [Tag; 2]| tags.into_iter().find_map(|tag| tiff.get_tag_u64_vec(tag).ok()).unwrap_or_default();
        let offsets = either([Tag::TileOffsets, Tag::StripOffsets]);
        let lengths = either([Tag::TileByteCounts, Tag::StripByteCounts]);
        let mut first =
            |tag: Tag| tiff.get_tag_u16_vec(tag).ok().and_then(|values| values.first().copied()).unwrap_or(1);
        let [compression, format, bits] = [Tag::Compression, Tag::SampleFormat, Tag::BitsPerSample].map(&mut first);
        if ![8, 16, 32, 64].contains(&bits) || bits == 64 && format <= SIGNED {
            let message = "has samples of a size that cannot be read. Save it as 16-bit or as floats.";
            return Err(Error::Unsupported(message.into()));
        }
        let (columns, rows) = tiff.chunk_dimensions();
        let rows = if tiff.tile_count().is_ok() { rows } else { rows.min(tiff.dimensions().map_err(unreadable)?.1) };
        Budget::default().spend(u64::from(columns) * u64::from(rows), depth * (4 + usize::from(bits / 8)))?;
        let size = [columns, rows].map(|side| side.max(1) as usize);
        Ok(Self { tiff, size, depth, compression, format, bits, offsets, lengths })
    }

    /// The lowest and highest that a sample can be, if it is an integer.
    pub fn capacity(&self) -> Option<[f32; 2]> {
        let count = libm::exp2(self.bits.into());
        match self.format {
            UNSIGNED => Some([0.0, (count - 1.0) as f32]),
            SIGNED => Some([-count / 2.0, count / 2.0 - 1.0].map(|end| end as f32)),
            _ => None,
        }
    }

    /// Whether the samples come inverted where the file's zero is white.
    pub fn heeds_photometric(&self) -> bool {
        ![ZSTD, LERC].contains(&self.compression)
    }

    /// None if the file leaves it out.
    pub fn read(&mut self, index: usize) -> Result<Option<Block>> {
        let (&offset, &length) = self
            .offsets
            .get(index)
            .zip(self.lengths.get(index))
            .ok_or_else(|| damaged!("it lacks some of its tiles"))?;
        if length == 0 {
            return Ok(None);
        }
        if self.heeds_photometric() {
            let samples = as_floats(self.tiff.read_chunk(index as u32).map_err(unreadable)?);
            return Ok(Some(Block { samples, columns: self.tiff.chunk_data_dimensions(index as u32).0 as usize }));
        }
        let file: &[u8] = self.tiff.inner().get_ref();
        let range = usize::try_from(offset).ok().zip(usize::try_from(length).ok());
        let bytes = range.and_then(|(offset, length)| file.get(offset..)?.get(..length));
        let bytes = bytes.ok_or_else(|| damaged!("it is cut short"))?;
        let samples = if self.compression == ZSTD { self.decode_zstd(bytes)? } else { self.decode_lerc(bytes)? };
        Ok(Some(Block { samples, columns: self.size[0] }))
    }

    fn byte_count(&self) -> usize {
        self.size[0] * self.size[1] * self.depth * usize::from(self.bits / 8)
    }

    fn decode_zstd(&mut self, bytes: &[u8]) -> Result<Vec<f32>> {
        let mut bytes = inflate_zstd(bytes, self.byte_count())?;
        let predictor = self.tiff.get_tag_unsigned(Tag::Predictor).unwrap_or(1);
        let is_big_endian = self.tiff.byte_order() == ByteOrder::BigEndian;
        let size = usize::from(self.bits / 8);
        let count = self.size[0] * self.depth;
        let append = |number: u64, &byte: &u8| number << 8 | u64::from(byte);
        let mut samples = Vec::new();
        for row in bytes.chunks_exact_mut(count * size) {
            let mut numbers: Vec<u64> = if predictor == FLOATING_POINT {
                // The row has the high byte of every sample, then the next, each as the step from the one before.
                for at in self.depth..row.len() {
                    row[at] = row[at].wrapping_add(row[at - self.depth]);
                }
                (0..count).map(|sample| row[sample..].iter().step_by(count).fold(0, append)).collect()
            } else {
                let number =
                    |own: &[u8]| if is_big_endian { own.iter().fold(0, append) } else { own.iter().rfold(0, append) };
                row.chunks_exact(size).map(number).collect()
            };
            for at in (self.depth..count).filter(|_| predictor == HORIZONTAL) {
                numbers[at] = numbers[at].wrapping_add(numbers[at - self.depth]);
            }
            samples.extend(numbers.into_iter().map(|number| self.sample_of(number)));
        }
        Ok(samples)
    }

    /// From the low bits of a number.
    fn sample_of(&self, number: u64) -> f32 {
        let spare = 64 - self.bits;
        match (self.format, self.bits) {
            (UNSIGNED, _) => (number << spare >> spare) as f32,
            (SIGNED, _) => ((number << spare).cast_signed() >> spare) as f32,
            (_, 16) => exr::prelude::f16::from_bits(number as u16).to_f32(),
            (_, 32) => f32::from_bits(number as u32),
            _ => f64::from_bits(number) as f32,
        }
    }

    fn decode_lerc(&mut self, bytes: &[u8]) -> Result<Vec<f32>> {
        let limit = 2 * self.byte_count() + LERC_OVERHEAD;
        let blob = match self.tiff.get_tag_u32_vec(LERC_PARAMETERS).unwrap_or_default()[..] {
            [_, 1] => read_to_limit(flate2::read::ZlibDecoder::new(bytes), limit)?,
            [_, 2] => inflate_zstd(bytes, limit)?,
            _ => bytes.into(),
        };
        let broken = |cause| damaged!("its LERC data cannot be read ({cause})");
        let info = lerc_reader::inspect_first(&blob).map_err(broken)?;
        if [info.width, info.depth] != [self.size[0], self.depth].map(|it| it as u32)
            || info.height as usize > self.size[1]
        {
            return Err(damaged!("a tile of its LERC data has another size than the rest"));
        }
        let decoded = lerc_reader::decode_first_to_f64(&blob).map_err(broken)?;
        let is_masked =
            |index: usize| decoded.mask.as_ref().is_some_and(|mask| mask.get(index / self.depth) == Some(&0));
        Ok(decoded
            .pixels
            .iter()
            .enumerate()
            .map(|(index, &it)| if is_masked(index) { f32::NAN } else { it as f32 })
            .collect())
    }
}

fn inflate_zstd(bytes: &[u8], limit: usize) -> Result<Vec<u8>> {
    let decoder = ruzstd::decoding::StreamingDecoder::new(bytes);
    read_to_limit(decoder.map_err(|cause| damaged!("its ZSTD data cannot be read ({cause})"))?, limit)
}

fn read_to_limit(decoder: impl Read, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    decoder
        .take(limit as u64)
        .read_to_end(&mut bytes)
        .map_err(|cause| damaged!("a tile cannot be unpacked ({cause})"))?;
    Ok(bytes)
}

fn as_floats(decoded: DecodingResult) -> Vec<f32> {
    fn convert<T: Into<f64>>(samples: Vec<T>) -> Vec<f32> {
        samples.into_iter().map(|sample| sample.into() as f32).collect()
    }
    match decoded {
        DecodingResult::U8(samples) => convert(samples),
        DecodingResult::I8(samples) => convert(samples),
        DecodingResult::U16(samples) => convert(samples),
        DecodingResult::I16(samples) => convert(samples),
        DecodingResult::U32(samples) => convert(samples),
        DecodingResult::I32(samples) => convert(samples),
        DecodingResult::F16(samples) => convert(samples),
        DecodingResult::F32(samples) => samples,
        DecodingResult::F64(samples) => convert(samples),
        _ => Vec::new(),
    }
}

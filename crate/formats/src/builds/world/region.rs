//! Anvil, the container of a region: up to 32 × 32 chunks of NBT, each compressed by itself.
//!
//! fastanvil reads the same, but unpacks a chunk with no limit on its size.

use std::io::Read;

use glam::IVec2;

use crate::builds::nbt_limits;
use crate::limits::at_most;
use crate::names::file_name;
use crate::{Error, Result, damaged};

/// Along each side.
pub const REGION_CHUNKS: i32 = 32;
const SECTOR_BYTES: usize = 4096;
const MAX_CHUNK_BYTES: usize = 32 << 20;
/// A world ends 30 million blocks from its origin.
const MAX_REGION: u32 = 60_000;
/// Added to the compression of a chunk of over a megabyte, which the game keeps in a file of its own.
const EXTERNAL: u8 = 128;

pub struct Region<'a> {
    /// Its first chunk, by x and z.
    pub first_chunk: IVec2,
    bytes: &'a [u8],
}

impl<'a> Region<'a> {
    /// Only a region's name says where it lies. The game leaves an empty file for a region with no chunk.
    pub fn open(path: &str, bytes: &'a [u8]) -> Result<Self> {
        let misnamed =
            || Error::Unsupported("does not say where it lies. Give it back its name, as r.0.-1.mca.".into());
        let position = position_of(path).ok_or_else(misnamed)?;
        Ok(Self { first_chunk: position * REGION_CHUNKS, bytes })
    }

    /// The chunks that it holds.
    pub fn chunks(&self) -> impl Iterator<Item = IVec2> {
        let all = (0..REGION_CHUNKS.pow(2)).map(|index| IVec2::new(index % REGION_CHUNKS, index / REGION_CHUNKS));
        all.map(|within| self.first_chunk + within).filter(|&chunk| self.offset_of(chunk) > 0)
    }

    /// The NBT of one of its chunks.
    pub fn nbt_of(&self, chunk: IVec2) -> Result<Vec<u8>> {
        let (compression, packed) = self.packed(chunk).ok_or_else(|| damaged!("it is cut short"))?;
        let unpacker: Box<dyn Read> = match compression {
            1 => Box::new(flate2::read::GzDecoder::new(packed)),
            2 => Box::new(flate2::read::ZlibDecoder::new(packed)),
            3 => Box::new(packed),
            4 => Box::new(lz4_java_wrc::Lz4BlockInput::new(packed)),
            EXTERNAL.. if packed.is_empty() => return Err(damaged!("it is kept in an .mcc file, which is not read")),
            _ => return Err(damaged!("its compression is unknown")),
        };
        let mut nbt = Vec::new();
        unpacker.take(MAX_CHUNK_BYTES as u64).read_to_end(&mut nbt).map_err(|_| damaged!("it cannot be unpacked"))?;
        at_most(nbt.len() / (1 << 20) + 1, MAX_CHUNK_BYTES >> 20, "MB once unpacked")?;
        nbt_limits::check(&nbt)?;
        Ok(nbt)
    }

    fn offset_of(&self, chunk: IVec2) -> u64 {
        let index = (chunk - self.first_chunk).dot(IVec2::new(1, REGION_CHUNKS)) as usize;
        // Three bytes for its first sector, and one for how many it takes.
        // A file that ends within its table may have held any chunk.
        let lost = if self.bytes.is_empty() { 0 } else { u32::MAX };
        let location = self.bytes.as_chunks().0.get(index).map_or(lost, |&bytes| u32::from_be_bytes(bytes));
        u64::from(location >> 8) * SECTOR_BYTES as u64
    }

    fn packed(&self, chunk: IVec2) -> Option<(u8, &'a [u8])> {
        let (length, rest) = self.bytes.get(usize::try_from(self.offset_of(chunk)).ok()?..)?.split_first_chunk()?;
        let (&compression, packed) = rest.get(..u32::from_be_bytes(*length) as usize)?.split_first()?;
        Some((compression, packed))
    }
}

/// The x and z in `r.X.Z.mca`. A copy may have more after them, as `r.0.0 (1).mca` does.
fn position_of(path: &str) -> Option<IVec2> {
    let name = file_name(path).to_lowercase();
    let (x, rest) = name.strip_prefix("r.")?.split_once('.')?;
    let z = rest.split(['.', ' ', '(']).next()?;
    let number = |text: &str| text.parse().ok().filter(|number: &i32| number.unsigned_abs() <= MAX_REGION);
    Some(IVec2::new(number(x)?, number(z)?))
}

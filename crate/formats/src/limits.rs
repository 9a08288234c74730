//! What a file may ask for. Each is checked before the memory is taken, and listed in the manual.

use std::cell::Cell;

use crate::{Error, Result};

/// A model with its side files, or a project once unzipped.
pub const MAX_FILE_BYTES: usize = 512 << 20;
/// Everything that is unpacked from one model. A wasm instance has 4 GiB in all.
const MAX_DECODED_BYTES: usize = 1536 << 20;
/// These three keep each of a mesh's GPU tables within a texture of 4096 × 8192.
pub const MAX_VERTICES: usize = 5_000_000;
pub const MAX_TRIANGLES: usize = 10_000_000;
pub const MAX_MORPH_DELTAS: usize = 16_000_000;
pub const MAX_NODES: usize = 2_000_000;
/// A small file can show one mesh very many times, and each is measured.
pub const MAX_SHOWN_MILLIONS: usize = 1000;
/// Alpha is decoded for images up to 8192².
pub const MAX_TEXELS: usize = 1 << 26;
/// In metres or blocks, along each axis. Farther out, an `f32` no longer tells centimetres apart.
pub const MAX_COORDINATE: f32 = 100_000.0;
/// Of a terrain, a map or a density mask.
pub const MAX_SAMPLES_PER_SIDE: usize = 4097;
/// Of a heightmap, which is cropped or downsampled to the size above as it is read.
pub const MAX_FILE_SAMPLES_PER_SIDE: usize = 16_385;

pub fn at_most(count: usize, limit: usize, what: &'static str) -> Result<()> {
    if count <= limit { Ok(()) } else { Err(Error::TooLarge { limit, what }) }
}

/// Counts decoded bytes, since a few bytes of JSON can describe gigabytes of zeros.
#[derive(Default)]
pub struct Budget(Cell<usize>);

impl Budget {
    /// Takes `count × size` bytes, and returns that product.
    pub fn spend(&self, count: u64, size: usize) -> Result<usize> {
        let bytes = usize::try_from(count.saturating_mul(size as u64)).unwrap_or(usize::MAX);
        self.0.set(self.0.get().saturating_add(bytes));
        at_most(self.0.get().div_ceil(1 << 20), MAX_DECODED_BYTES >> 20, "MB of data once unpacked")?;
        Ok(bytes)
    }
}

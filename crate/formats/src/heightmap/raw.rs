//! Samples with no header.

use crate::heightmap::{ByteOrder, Heightmap, Reading};

use super::window::Select;
use super::{floats, integers};
use crate::{Error, Result};

pub fn read(bytes: &[u8], bits: u32, Reading { byte_order, width, .. }: Reading, select: Select) -> Result<Heightmap> {
    let refusal = |cause: String| Err(Error::Unsupported(cause));
    let size = bits as usize / 8;
    if ![8, 16, 32].contains(&bits) || !bytes.len().is_multiple_of(size) {
        let length = bytes.len();
        return refusal(format!(
            "has {length} bytes, which are not samples of {bits} bits. Give its bits: 8, 16 or 32 (in the command, --raw-bits)."
        ));
    }
    let count = bytes.len() / size;
    let columns = width.map_or(count.isqrt(), |width| width as usize);
    let rows = count.checked_div(columns).unwrap_or(0);
    if columns * rows != count || width.is_none() && rows != columns {
        let shape = if width.is_some() { format!("rows of {columns}") } else { "a square".into() };
        return refusal(format!(
            "has {count} samples of {bits} bits, which do not make {shape}. Give its width (in the command, --raw-width)."
        ));
    }
    let window = select([columns, rows])?;

    let samples = |order: ByteOrder| bytes.chunks_exact(size).map(move |sample| number(sample, order));
    if byte_order.is_none() && roughness(samples(ByteOrder::Big)) * 4.0 < roughness(samples(ByteOrder::Little)) {
        return refusal(
            "looks like noise with its low bytes first, and like ground the other way round. \
            Give its byte order: big or little (in the command, --byte-order)."
                .into(),
        );
    }
    let grid = window.gather(|index| number(&bytes[index * size..][..size], byte_order.unwrap_or(ByteOrder::Little)));
    Ok(if bits == 32 { floats(grid, window) } else { integers(grid, window, [0.0, ((1 << bits) - 1) as f32]) })
}

fn number(sample: &[u8], order: ByteOrder) -> f32 {
    let append = |number: u32, &byte: &u8| number << 8 | u32::from(byte);
    let number = if order == ByteOrder::Big { sample.iter().fold(0, append) } else { sample.iter().rfold(0, append) };
    if sample.len() == 4 { f32::from_bits(number) } else { number as f32 }
}

/// The sum of the steps from each sample to the next, over the sum of their distances from the mean.
/// It is near 1 for noise, and far less for ground, at whatever scale.
fn roughness(samples: impl Iterator<Item = f32> + Clone) -> f64 {
    // The logarithm keeps a few huge floats from outweighing the rest.
    let samples = samples.map(|sample| if sample.is_finite() { libm::asinh(f64::from(sample) / 1e5) } else { 0.0 });
    let samples: Vec<_> = samples.take(1 << 20).collect();
    let mean = samples.iter().sum::<f64>() / samples.len() as f64;
    let steps: f64 = samples.windows(2).map(|pair| (pair[1] - pair[0]).abs()).sum();
    steps / samples.iter().map(|sample| (sample - mean).abs()).sum::<f64>()
}

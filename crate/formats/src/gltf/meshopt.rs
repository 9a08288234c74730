//! Buffer views compressed by meshoptimizer.

use bytemuck::{cast_slice, cast_slice_mut};
use optimesh::indexcodec::{decode_index_buffer, decode_index_sequence};
use optimesh::vertexcodec::decode_vertex_buffer;
use optimesh::vertexfilter as filter;
use serde::Deserialize;
use serde_json::Value;

use crate::Result;
use crate::limits::Budget;
use crate::{damaged, ensure};

/// The one that is written.
pub const EXTENSION: &str = "EXT_meshopt_compression";
pub const EXTENSIONS: [&str; 2] = [EXTENSION, "KHR_meshopt_compression"];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Compressed {
    buffer: usize,
    #[serde(default)]
    byte_offset: u64,
    byte_length: u64,
    byte_stride: usize,
    count: u64,
    mode: String,
    filter: Option<String>,
}

/// Decodes buffer view `view`. `range` finds bytes by buffer, offset and length.
pub fn decode<'a>(
    view: usize,
    extension: Value,
    range: impl Fn(usize, u64, u64) -> Result<&'a [u8]>,
    budget: &Budget,
) -> Result<Vec<u8>> {
    let Compressed { buffer, byte_offset, byte_length, byte_stride: stride, count, mode, filter } =
        serde_json::from_value(extension)
            .map_err(|cause| damaged!("the meshopt header of view {view} is wrong ({cause})"))?;
    let input = range(buffer, byte_offset, byte_length)?;
    let length = budget.spend(count, stride)?;
    // Words, so that the bytes are aligned for every type that they are seen as.
    let mut words = vec![0u32; length.div_ceil(4)];
    let count = count as usize;

    let decoded = match (mode.as_str(), stride) {
        ("ATTRIBUTES", 4..=256) if stride % 4 == 0 => {
            decode_vertex_buffer(cast_slice_mut(&mut words), count, stride, input).is_ok()
        }
        ("TRIANGLES", 2) if count.is_multiple_of(3) => {
            decode_index_buffer::<u16>(&mut cast_slice_mut(&mut words)[..count], input).is_ok()
        }
        ("TRIANGLES", 4) if count.is_multiple_of(3) => decode_index_buffer(&mut words, input).is_ok(),
        ("INDICES", 2) => decode_index_sequence::<u16>(&mut cast_slice_mut(&mut words)[..count], input).is_ok(),
        ("INDICES", 4) => decode_index_sequence(&mut words, input).is_ok(),
        _ => false,
    };
    ensure!(decoded, "the meshopt data of buffer view {view} cannot be decoded");

    match (filter.as_deref().unwrap_or("NONE"), stride) {
        ("NONE", _) => {}
        ("OCTAHEDRAL", 4) => filter::decode_filter_oct8(cast_slice_mut(&mut words)),
        ("OCTAHEDRAL", 8) => filter::decode_filter_oct16(cast_slice_mut(&mut words)),
        ("QUATERNION", 8) => filter::decode_filter_quat(cast_slice_mut(&mut words)),
        ("EXPONENTIAL", _) => filter::decode_filter_exp(&mut words),
        ("COLOR", 4) => filter::decode_filter_color8(cast_slice_mut(&mut words)),
        ("COLOR", 8) => filter::decode_filter_color16(cast_slice_mut(&mut words)),
        (name, _) => return Err(damaged!("the meshopt filter {name} does not suit buffer view {view}")),
    }
    Ok(cast_slice(&words)[..length].to_vec())
}

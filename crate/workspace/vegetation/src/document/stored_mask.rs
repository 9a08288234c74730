//! A density mask as it is stored. Each row is base64 of its runs, and each run is five bytes: its length, and RGBA.

use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use cullery_core::landscape::Area;
use cullery_core::vegetation::DensityMask;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

const LONGEST_SIDE: usize = 4097;

#[derive(Serialize, Deserialize)]
struct Stored {
    area: Area,
    rows: Vec<String>,
}

pub fn serialize<S: Serializer>(mask: &DensityMask, serializer: S) -> Result<S::Ok, S::Error> {
    let encode = |row: &Arc<[[u8; 4]]>| {
        let runs = row.chunk_by(|a, b| a == b).flat_map(|run| run.chunks(u8::MAX.into()));
        let bytes = runs.flat_map(|run| [run.len() as u8].into_iter().chain(run[0]));
        BASE64_STANDARD.encode(bytes.collect::<Vec<_>>())
    };
    Stored { area: mask.area, rows: mask.rows.iter().map(encode).collect() }.serialize(serializer)
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<DensityMask, D::Error> {
    let Stored { area, rows } = Stored::deserialize(deserializer)?;
    let decode = |row: &String| {
        let bytes = BASE64_STANDARD.decode(row).map_err(D::Error::custom)?;
        let runs = bytes
            .as_chunks()
            .0
            .iter()
            .flat_map(|&[length, texel @ ..]: &[u8; 5]| std::iter::repeat_n(texel, length.into()));
        Ok(runs.take(LONGEST_SIDE + 1).collect())
    };
    let rows: Vec<Arc<[[u8; 4]]>> = rows.iter().take(LONGEST_SIDE + 1).map(decode).collect::<Result<_, _>>()?;
    let fits = |side: usize| (1..=LONGEST_SIDE).contains(&side);
    if !(fits(rows.len()) && rows.iter().all(|row| fits(row.len()) && row.len() == rows[0].len())) {
        return Err(D::Error::custom("the density mask is not a rectangle of up to 4097 texels a side"));
    }
    Ok(DensityMask { area, rows })
}

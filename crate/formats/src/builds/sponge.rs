//! WorldEdit's `.schem`.

use std::collections::BTreeMap;
use std::io::Write;

use cullery_core::furniture::{Blocks, cells_in};
use fastnbt::borrow::ByteArray;
use fastnbt::{IntArray, Value, nbt};
use glam::IVec3;
use serde::{Deserialize, Serialize};

use super::Provenance;
use super::{Build, MAX_KINDS, add_kind, empty, entities, fill, parse};
use crate::{Result, damaged, ensure};

/// The data version of Minecraft 1.21.
const DATA_VERSION: i32 = 3953;

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Schematic<'a> {
    width: i16,
    height: i16,
    length: i16,
    /// Where in its world the minimum corner was, in version 2.
    offset: Option<IntArray>,
    #[serde(default)]
    palette: BTreeMap<String, i32>,
    #[serde(borrow)]
    block_data: Option<ByteArray<'a>>,
    /// Version 3 has the palette and the block data in here.
    #[serde(borrow)]
    blocks: Option<Container<'a>>,
    #[serde(default)]
    entities: Vec<Value>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Container<'a> {
    palette: BTreeMap<String, i32>,
    #[serde(borrow)]
    data: ByteArray<'a>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Wrapped<'a> {
    #[serde(borrow)]
    schematic: Schematic<'a>,
}

/// What is read of version 3 before its blocks.
#[derive(Deserialize)]
pub struct Header {
    #[serde(rename = "Metadata", default)]
    pub metadata: Metadata,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Metadata {
    #[serde(rename = "Cullery", skip_serializing_if = "Option::is_none")]
    pub provenance: Option<Provenance>,
}

pub fn read_2(nbt: &[u8]) -> Result<Build> {
    parse::<Schematic>(nbt)?.build()
}

pub fn read_3(nbt: &[u8]) -> Result<Build> {
    Schematic { offset: None, ..parse::<Wrapped>(nbt)?.schematic }.build()
}

impl Schematic<'_> {
    fn build(self) -> Result<Build> {
        let mut blocks = empty([self.width, self.height, self.length].map(|side| (side as u16).into()))?;
        if let Some(Container { palette, data }) =
            self.blocks.or(self.block_data.map(|data| Container { palette: self.palette, data }))
        {
            let mut kinds = Vec::new();
            for (state, number) in palette {
                ensure!((0..MAX_KINDS as i32 * 2).contains(&number), "its palette gives {state} the number {number}");
                kinds.resize(kinds.len().max(number as usize + 1), None);
                kinds[number as usize] = Some(add_kind(&mut blocks, &state)?);
            }
            let mut bytes = data.iter().map(|byte| byte as u8);
            let size = blocks.max;
            fill(&mut blocks, IVec3::ZERO, size, || *kinds.get(leb128(&mut bytes)?)?)?;
        }
        let offset = self.offset.and_then(|offset| offset[..].try_into().ok()).unwrap_or_default();
        let pieces =
            entities::furniture(self.entities.iter().map(|entity| (entity, IVec3::ZERO)), offset, blocks.bounds());
        Ok((blocks, pieces))
    }
}

fn leb128(bytes: &mut impl Iterator<Item = u8>) -> Option<usize> {
    let mut value = 0;
    for shift in [0, 7, 14, 21] {
        let byte = bytes.next()?;
        value |= usize::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Some(value);
        }
    }
    None
}

/// Writes a schematic of version 3. No two kinds may have the same state.
pub fn write(blocks: &Blocks) -> Result<Vec<u8>> {
    write_with(blocks, Vec::new(), None)
}

pub fn write_with(blocks: &Blocks, entities: Vec<Value>, provenance: Option<Provenance>) -> Result<Vec<u8>> {
    let mut data = Vec::new();
    for cell in cells_in(blocks.min, blocks.max) {
        let mut kind = blocks.chunk(Blocks::chunk_of(cell)).map_or(0, |chunk| chunk.get(cell));
        while kind >= 0x80 {
            data.push((kind | 0x80) as i8);
            kind >>= 7;
        }
        data.push(kind as i8);
    }
    let palette: BTreeMap<_, i32> =
        blocks.kinds.iter().map(|kind| format!("minecraft:{}", kind.state)).zip(0..).collect();
    let [width, height, length] = (blocks.max - blocks.min).to_array().map(|side| side as i16);
    let metadata = Metadata { provenance };
    let root = nbt!({ "Schematic": {
        "Version": 3, "DataVersion": DATA_VERSION, "Width": width, "Height": height, "Length": length,
        "Blocks": { "Palette": palette, "Data": fastnbt::ByteArray::new(data) },
        "Entities": entities, "Metadata": metadata,
    }});
    let nbt = fastnbt::to_bytes(&root).map_err(|cause| damaged!("{cause}"))?;
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    packed.write_all(&nbt).and_then(|()| packed.finish()).map_err(|cause| damaged!("{cause}"))
}

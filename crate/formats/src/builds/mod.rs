//! Minecraft builds. All five formats are NBT, and are told apart by their keys, since their extensions are used loosely.

mod entities;
mod kinds;
mod legacy;
mod litematic;
mod nbt_limits;
mod provenance;
mod sponge;
mod structure;
pub mod world;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::Read;

use cullery_core::furniture::{Block, Blocks, cells_in};
pub use entities::{Entity, Placement};
use glam::IVec3;
pub use kinds::{MAX_KINDS, intern_block_kind, parse_block_kind};
pub use provenance::Provenance;
use serde::Deserialize;
use serde::de::IgnoredAny;
pub use sponge::write;

use crate::limits::{MAX_COORDINATE, MAX_FILE_BYTES, at_most};
use crate::{Error, Result, damaged, ensure};

/// The most cells in the box around a build. Rays keep a byte for each.
pub const MAX_CELLS: usize = 1 << 26;

const GZIP: [u8; 2] = [0x1f, 0x8b];
/// The tag of a compound, and the high byte of the length of its name.
const BARE_NBT: [u8; 2] = [10, 0];

const BEDROCK: &str = "is from Minecraft's Bedrock Edition, and only Java Edition's builds are read. Convert it to a Java structure or a schematic.";

/// The blocks from the minimum corner, and the furniture among them.
type Build = (Blocks, Vec<Placement>);

#[derive(Deserialize)]
struct Keys {
    #[serde(rename = "Schematic")]
    sponge_3: Option<sponge::Header>,
    #[serde(rename = "BlockData")]
    sponge_2: Option<IgnoredAny>,
    #[serde(rename = "Regions")]
    litematic: Option<IgnoredAny>,
    #[serde(rename = "Blocks")]
    legacy: Option<IgnoredAny>,
    #[serde(rename = "blocks")]
    structure: Option<IgnoredAny>,
}

/// An entry of the palette of a litematic or a structure.
#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct State {
    name: String,
    #[serde(default)]
    properties: BTreeMap<String, String>,
}

impl State {
    /// As in `minecraft:oak_slab[type=top]`.
    fn text(&self) -> String {
        let pairs: Vec<_> = self.properties.iter().map(|(key, value)| format!("{key}={value}")).collect();
        if pairs.is_empty() { self.name.clone() } else { format!("{}[{}]", self.name, pairs.join(",")) }
    }
}

pub fn is_build(bytes: &[u8]) -> bool {
    bytes.starts_with(&GZIP) || bytes.starts_with(&BARE_NBT)
}

pub fn read(bytes: &[u8]) -> Result<Build> {
    read_with_provenance(bytes).map(|(build, _)| build)
}

/// Only a build that was cut out of a world has a provenance.
pub fn read_with_provenance(bytes: &[u8]) -> Result<(Build, Option<Provenance>)> {
    let unknown = || {
        let formats = "a Sponge or legacy schematic, a litematic or a structure of Minecraft's Java Edition";
        Error::Unsupported(format!("is not a build. Use {formats}."))
    };
    let nbt = decompress(bytes)?;
    let is_java = if nbt.starts_with(&BARE_NBT) { nbt_limits::check(&nbt) } else { Err(unknown()) };
    is_java.map_err(|cause| if nbt_limits::is_bedrock(&nbt) { Error::Unsupported(BEDROCK.into()) } else { cause })?;
    let build = match parse(&nbt)? {
        Keys { sponge_3: Some(header), .. } => return Ok((sponge::read_3(&nbt)?, header.metadata.provenance)),
        Keys { sponge_2: Some(_), .. } => sponge::read_2(&nbt),
        Keys { litematic: Some(_), .. } => litematic::read(&nbt),
        Keys { legacy: Some(_), .. } => legacy::read(&nbt),
        Keys { structure: Some(_), .. } => structure::read(&nbt),
        _ => Err(unknown()),
    };
    Ok((build?, None))
}

fn decompress(bytes: &[u8]) -> Result<Cow<'_, [u8]>> {
    if !bytes.starts_with(&GZIP) {
        return Ok(bytes.into());
    }
    let mut nbt = Vec::new();
    let mut stream = flate2::read::GzDecoder::new(bytes).take(MAX_FILE_BYTES as u64);
    stream.read_to_end(&mut nbt).map_err(|cause| damaged!("it cannot be unpacked ({cause})"))?;
    at_most(nbt.len() / (1 << 20) + 1, MAX_FILE_BYTES >> 20, "MB once unpacked")?;
    Ok(nbt.into())
}

fn parse<'a, T: Deserialize<'a>>(nbt: &'a [u8]) -> Result<T> {
    fastnbt::from_bytes(nbt).map_err(|cause| damaged!("its NBT cannot be read ({cause})"))
}

/// A build of air, unless it would be too large.
fn empty(size: [i64; 3]) -> Result<Blocks> {
    ensure!(size.iter().all(|&side| side > 0), "its size is {} × {} × {}", size[0], size[1], size[2]);
    let bounded = |count: i64| count.min(i32::MAX.into()) as usize;
    at_most(bounded(size.into_iter().fold(1, i64::saturating_mul)), MAX_CELLS, "cells, air included")?;
    at_most(bounded(size.into_iter().fold(0, i64::max)), MAX_COORDINATE as usize, "blocks to a side")?;
    Ok(Blocks::new(size.map(|side| side as i32).into()))
}

/// Adds a state of a file's palette to the kinds of a build. All that is air becomes the first.
fn add_kind(blocks: &mut Blocks, state: &str) -> Result<u16> {
    let kind = parse_block_kind(state);
    if kind.to_rays == Block::Air {
        return Ok(0);
    }
    blocks.kinds.push(kind);
    at_most(blocks.kinds.len(), MAX_KINDS, "kinds of block").map(|()| blocks.kinds.len() as u16 - 1)
}

fn add_palette(blocks: &mut Blocks, palette: &[State]) -> Result<Vec<u16>> {
    palette.iter().map(|state| add_kind(blocks, &state.text())).collect()
}

/// Fills a box by y, then z, then x. `next` gives each cell's kind, or none if the file's is not in its palette.
fn fill(blocks: &mut Blocks, min: IVec3, size: IVec3, mut next: impl FnMut() -> Option<u16>) -> Result<()> {
    for cell in cells_in(min, min + size) {
        let kind = next().ok_or_else(|| damaged!("its blocks do not fit its size or its palette"))?;
        if kind != 0 {
            blocks.set(cell, kind);
        }
    }
    Ok(())
}

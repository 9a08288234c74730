//! The blocks of one chunk, as Minecraft has stored them since 1.18.

use cullery_core::furniture::cells_in;
use fastnbt::LongArray;
use glam::{IVec2, IVec3};
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::builds::kinds::is_air;
use crate::builds::{State, parse};
use crate::{Result, damaged, ensure};

/// The blocks along a side of a chunk, and along each side of its sections.
pub const SIDE: i32 = 16;
const SECTION_CELLS: usize = SIDE.pow(3) as usize;
const MIN_BITS: u32 = 4;
/// A data pack can make a world 4,064 blocks high.
const MAX_SECTIONS: usize = 256;

/// A cube of 16³ blocks that are not all air.
pub struct Section {
    /// Its lowest cell in the world.
    pub min: IVec3,
    /// Block states such as `minecraft:oak_slab[type=top]`, with none for air.
    pub palette: Vec<Option<String>>,
    /// An index into the palette for each cell, by y, then z, then x.
    indices: Vec<u16>,
}

#[derive(Deserialize)]
struct StoredChunk {
    /// Before 1.18, all else was in here.
    #[serde(rename = "Level")]
    level: Option<IgnoredAny>,
    #[serde(rename = "Status")]
    status: Option<String>,
    #[serde(default)]
    sections: Vec<StoredSection>,
}

#[derive(Deserialize)]
struct StoredSection {
    #[serde(rename = "Y")]
    y: i16,
    /// The sections above and below the world hold only light.
    block_states: Option<BlockStates>,
}

#[derive(Deserialize)]
struct BlockStates {
    palette: Vec<State>,
    /// Left out if the palette has one entry.
    data: Option<LongArray>,
}

/// The sections of a chunk, from the lowest. None if the game has not finished generating it.
pub fn read(chunk: IVec2, nbt: &[u8]) -> Result<Option<Vec<Section>>> {
    let StoredChunk { level, status, mut sections } = parse(nbt)?;
    ensure!(level.is_none(), "it was last saved before Minecraft 1.18");
    let status = status.ok_or_else(|| damaged!("it holds no terrain, as the files under entities and poi do not"))?;
    if status.trim_start_matches("minecraft:") != "full" {
        return Ok(None);
    }
    ensure!(sections.len() <= MAX_SECTIONS + 2, "it is higher than any world");
    sections.sort_by_key(|section| section.y);
    let filled = sections.into_iter().filter_map(|StoredSection { y, block_states }| {
        let states = block_states.filter(|states| !states.palette.iter().all(|state| is_air(&state.name)))?;
        Some(Section::unpack(IVec3::new(chunk.x, y.into(), chunk.y) * SIDE, &states))
    });
    filled.collect::<Result<_>>().map(Some)
}

impl Section {
    /// Unlike a litematic's, no index spans two longs.
    fn unpack(min: IVec3, BlockStates { palette, data }: &BlockStates) -> Result<Self> {
        let bits = palette.len().next_power_of_two().ilog2().max(MIN_BITS);
        let unpack =
            |&long: &i64| (0..64 / bits).map(move |at| (long as u64 >> (at * bits) & ((1 << bits) - 1)) as u16);
        let indices: Vec<_> = match data {
            Some(longs) if palette.len() > 1 => longs.iter().flat_map(unpack).take(SECTION_CELLS).collect(),
            _ => vec![0; if palette.len() == 1 { SECTION_CELLS } else { 0 }],
        };
        let fits = indices.len() == SECTION_CELLS && indices.iter().all(|&index| usize::from(index) < palette.len());
        ensure!(fits, "its blocks do not fit its palette");
        let palette = palette.iter().map(|state| (!is_air(&state.name)).then(|| state.text())).collect();
        Ok(Self { min, palette, indices })
    }

    /// Each cell that is not air, from the lowest layer up, with its index into the palette.
    pub fn filled(&self) -> impl Iterator<Item = (IVec3, usize)> {
        let all = cells_in(self.min, self.min + SIDE).zip(self.indices.iter().map(|&index| usize::from(index)));
        all.filter(|&(_, index)| self.palette[index].is_some())
    }
}

//! MCEdit's `.schematic`, from before Minecraft 1.13, when blocks had numbers.

use fastnbt::{ByteArray, Value};
use glam::IVec3;
use serde::Deserialize;

use super::{Build, add_kind, empty, entities, fill, parse};
use crate::{Error, Result};

/// Twelve bits of id, and four of data.
const NUMBERS: usize = 1 << 16;

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Schematic {
    width: i16,
    height: i16,
    length: i16,
    materials: Option<String>,
    blocks: ByteArray,
    data: ByteArray,
    /// The high four bits of the ids, the first of each two in the low half of a byte, as WorldEdit has it.
    add_blocks: Option<ByteArray>,
    #[serde(default)]
    entities: Vec<Value>,
    #[serde(default, rename = "WEOriginX")]
    x: i32,
    #[serde(default, rename = "WEOriginY")]
    y: i32,
    #[serde(default, rename = "WEOriginZ")]
    z: i32,
}

impl Schematic {
    fn number(&self, index: usize) -> Option<usize> {
        let high = self.add_blocks.as_ref().and_then(|added| added.get(index / 2)).map_or(0, |&byte| byte as u8);
        let id = usize::from(high >> (index % 2 * 4) & 15) << 8 | usize::from(*self.blocks.get(index)? as u8);
        Some(id << 4 | usize::from(*self.data.get(index)? as u8 & 15))
    }
}

pub fn read(nbt: &[u8]) -> Result<Build> {
    let file: Schematic = parse(nbt)?;
    if let Some(edition) = file.materials.as_ref().filter(|&edition| edition != "Alpha") {
        return Err(Error::Unsupported(format!("numbers its blocks as “{edition}” does. Only “Alpha” can be read.")));
    }
    let mut blocks = empty([file.width, file.height, file.length].map(|side| (side as u16).into()))?;
    let mut kinds = vec![None; NUMBERS];
    for number in (0..file.blocks.len()).map_while(|index| file.number(index)) {
        if kinds[number].is_none() {
            kinds[number] = Some(add_kind(&mut blocks, &state_of(number >> 4, number & 15))?);
        }
    }
    let size = blocks.max;
    let mut indices = 0..;
    fill(&mut blocks, IVec3::ZERO, size, || kinds[file.number(indices.next()?)?])?;
    let all = file.entities.iter().map(|entity| (entity, IVec3::ZERO));
    let pieces = entities::furniture(all, [file.x, file.y, file.z], blocks.bounds());
    Ok((blocks, pieces))
}

fn state_of(id: usize, data: usize) -> String {
    let states = include_str!("legacy.txt").lines().find_map(|line| line.strip_prefix(&format!("{id} ")));
    let states = states.into_iter().flat_map(|states| states.split(' '));
    let given = states.clone().nth(data).into_iter().chain(states).find(|&state| state != "-");
    given.map_or_else(|| format!("legacy:{id}"), str::to_owned)
}

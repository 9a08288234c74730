//! What the game's structure block saves.

use fastnbt::Value;
use glam::IVec3;
use serde::Deserialize;

use super::{Build, State, add_palette, empty, entities, parse};
use crate::{Result, damaged};

#[derive(Deserialize)]
struct Structure {
    size: Vec<i64>,
    palette: Option<Vec<State>>,
    /// The game picks one of these palettes at random.
    #[serde(default)]
    palettes: Vec<Vec<State>>,
    blocks: Vec<Entry>,
    #[serde(default)]
    entities: Vec<Value>,
}

#[derive(Deserialize)]
struct Entry {
    pos: Vec<i32>,
    state: i32,
}

pub fn read(nbt: &[u8]) -> Result<Build> {
    let structure: Structure = parse(nbt)?;
    let mut blocks = empty(structure.size.try_into().map_err(|_| damaged!("its size is not three numbers"))?)?;
    let palette = structure.palette.or(structure.palettes.into_iter().next()).unwrap_or_default();
    let kinds = add_palette(&mut blocks, &palette)?;
    for Entry { pos, state } in structure.blocks {
        let cell = <[i32; 3]>::try_from(pos).ok().map(IVec3::from);
        let cell = cell.filter(|cell| cell.min_element() >= 0 && cell.cmplt(blocks.max).all());
        let (cell, &kind) = cell
            .zip(kinds.get(state as usize))
            .ok_or_else(|| damaged!("its blocks do not fit its size or its palette"))?;
        blocks.set(cell, kind);
    }
    let pieces =
        entities::furniture(structure.entities.iter().map(|entity| (entity, IVec3::ZERO)), [0; 3], blocks.bounds());
    Ok((blocks, pieces))
}

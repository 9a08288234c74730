//! Litematica's format: regions whose palette indices are packed across longs.

use std::collections::BTreeMap;

use fastnbt::{LongArray, Value};
use glam::IVec3;
use serde::Deserialize;

use super::{Build, State, add_palette, empty, entities, fill, parse};
use crate::{Result, ensure};

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Litematic {
    regions: BTreeMap<String, Region>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Region {
    position: Point,
    /// Negative where the region runs back from its position.
    size: Point,
    block_state_palette: Vec<State>,
    block_states: LongArray,
    /// Their positions count from the region's.
    #[serde(default)]
    entities: Vec<Value>,
}

#[derive(Clone, Copy, Deserialize)]
struct Point {
    x: i32,
    y: i32,
    z: i32,
}

impl Point {
    fn along(self, axis: usize) -> i64 {
        [self.x, self.y, self.z][axis].into()
    }
}

impl Region {
    fn span(&self, axis: usize) -> std::ops::Range<i64> {
        let position = self.position.along(axis);
        let size = self.size.along(axis);
        if size < 0 { position + size + 1..position + 1 } else { position..position + size }
    }

    fn entry(&self, index: u64) -> Option<usize> {
        let bits = self.block_state_palette.len().next_power_of_two().ilog2().max(2);
        let long = (index * u64::from(bits) / 64) as usize;
        let shift = (index * u64::from(bits) % 64) as u32;
        let mut value = *self.block_states.get(long)? as u64 >> shift;
        if shift + bits > 64 {
            value |= (*self.block_states.get(long + 1)? as u64) << (64 - shift);
        }
        Some((value & ((1 << bits) - 1)) as usize)
    }
}

pub fn read(nbt: &[u8]) -> Result<Build> {
    let Litematic { regions } = parse(nbt)?;
    ensure!(!regions.is_empty(), "it has no regions");
    let low = [0, 1, 2].map(|axis| regions.values().map(|region| region.span(axis).start).fold(i64::MAX, i64::min));
    let high = [0, 1, 2].map(|axis| regions.values().map(|region| region.span(axis).end).fold(i64::MIN, i64::max));
    let mut blocks = empty([0, 1, 2].map(|axis| high[axis] - low[axis]))?;
    let from_corner =
        |point: &dyn Fn(usize) -> i64| IVec3::from([0, 1, 2].map(|axis| (point(axis) - low[axis]) as i32));
    for region in regions.values() {
        let min = from_corner(&|axis| region.span(axis).start);
        let max = from_corner(&|axis| region.span(axis).end);
        let kinds = add_palette(&mut blocks, &region.block_state_palette)?;
        let mut indices = 0..;
        fill(&mut blocks, min, max - min, || kinds.get(region.entry(indices.next()?)?).copied())?;
    }
    let all = regions.values().flat_map(|region| {
        let origin = from_corner(&|axis| region.position.along(axis));
        region.entities.iter().map(move |entity| (entity, origin))
    });
    let pieces = entities::furniture(all, [0; 3], blocks.bounds());
    Ok((blocks, pieces))
}

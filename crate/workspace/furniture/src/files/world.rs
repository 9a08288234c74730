//! A region of a world from above, to choose an area on.

use std::collections::BTreeMap;

use cullery_formats::builds::parse_block_kind;
use cullery_formats::builds::world::{CHUNK_SIDE, REGION_CHUNKS, Region};
use glam::{IVec2, IVec3, Vec3Swizzles};

use crate::colours::{material_of, mix};

/// A pixel for each block.
pub const MAP_SIDE: i32 = REGION_CHUNKS * CHUNK_SIDE;
const FURNITURE: [u8; 4] = [0xff, 0x20, 0xd0, 0xff];
/// How many pixels the dot for a piece reaches from its middle.
const DOT_RADIUS: i32 = 2;

/// RGBA with north at the top. It is clear where no finished chunk can be read.
pub fn draw_map(terrain: &Region, entities: &Region) -> Vec<u8> {
    let first_block = terrain.first_chunk * CHUNK_SIDE;
    let pixel_of = |cell: IVec3| {
        let IVec2 { x, y } = cell.xz() - first_block;
        ((0..MAP_SIDE).contains(&x) && (0..MAP_SIDE).contains(&y)).then(|| (y * MAP_SIDE + x) as usize)
    };
    let mut tops = vec![None; MAP_SIDE.pow(2) as usize];
    let mut known = BTreeMap::new();
    for section in terrain.chunks().filter_map(|chunk| terrain.sections_of(chunk).ok().flatten()).flatten() {
        let mut colour_of = |state: &Option<String>| {
            let find = || material_of(&parse_block_kind(state.as_deref().unwrap_or_default())).top;
            *known.entry(state.clone()).or_insert_with(find)
        };
        let colours: Vec<_> = section.palette.iter().map(&mut colour_of).collect();
        for (cell, index) in section.filled() {
            if let Some(pixel) = pixel_of(cell) {
                tops[pixel] = Some((cell.y, colours[index]));
            }
        }
    }

    let shade = |pixel: usize| {
        let (height, colour) = tops[pixel]?;
        let northern = pixel.checked_sub(MAP_SIDE as usize).and_then(|pixel| tops[pixel]);
        let rise = northern.map_or(0, |(other, _)| height - other).clamp(-3, 3);
        let [r, g, b] = mix(colour, [if rise > 0 { 255 } else { 0 }; 3], 0.1 * rise.abs() as f32);
        Some([r, g, b, 255])
    };
    let mut pixels: Vec<_> = (0..tops.len()).map(|pixel| shade(pixel).unwrap_or_default()).collect();
    let pieces = entities.chunks().flat_map(|chunk| entities.furniture_of(chunk));
    for cell in pieces.flatten().map(|piece| piece.cell().clamp(IVec3::MIN / 2, IVec3::MAX / 2)) {
        let reach = -DOT_RADIUS..=DOT_RADIUS;
        let dot = reach.clone().flat_map(|z| reach.clone().map(move |x| cell + IVec3::new(x, 0, z)));
        dot.filter_map(pixel_of).for_each(|pixel| pixels[pixel] = FURNITURE);
    }
    pixels.into_flattened()
}

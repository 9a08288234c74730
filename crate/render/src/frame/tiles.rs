//! Flat-coloured rectangles that lie along the axes, at eight bytes each: the faces of a world of blocks.

use std::ops::Range;

use glam::{UVec2, UVec3, Vec3};

/// One face of a block, which must lie within one unit cell. Lengths are in sixteenths of a unit.
#[derive(Clone, Copy, Debug)]
pub struct Tile {
    /// Its lowest corner, up to 1,023 from the origin of its [`Tiles`].
    pub corner: UVec3,
    /// The axis that it faces along.
    pub axis: usize,
    pub faces_positive: bool,
    /// Its extent along the two axes after `axis`, from 1 to 16.
    pub size: UVec2,
    /// How open each corner of its cell is to the sky, from 0 to 3. The first axis of `size` varies fastest.
    pub sky_visibility: [u8; 4],
    /// sRGB, of which five bits a channel are kept.
    pub color: [u8; 3],
    pub material: TileMaterial,
}

/// How much light a tile lets through. tile.glsl has the same numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TileMaterial {
    Solid,
    Perforated,
    Clear,
}

#[derive(Debug)]
pub struct Tiles {
    pub origin: Vec3,
    /// The tiles, grouped by material.
    packed: Vec<[u32; 2]>,
    counts: [usize; 3],
}

impl Tile {
    /// Packs it as `tile_corner` in tile.glsl reads it.
    fn pack(&self) -> [u32; 2] {
        let bits =
            |values: &[u8], width: u32| values.iter().rev().fold(0, |all, &value| all << width | u32::from(value));
        let UVec3 { x, y, z } = self.corner;
        let size = self.size - 1;
        let color = bits(&self.color.map(|channel| channel >> 3), 5);
        [
            x | y << 10 | z << 20 | (self.axis as u32) << 30,
            size.x
                | size.y << 4
                | bits(&self.sky_visibility, 2) << 8
                | color << 16
                | u32::from(self.faces_positive) << 31,
        ]
    }
}

impl Tiles {
    pub fn new(origin: Vec3, tiles: &[Tile]) -> Self {
        let with_material =
            |material| tiles.iter().filter(|tile| tile.material == material).map(Tile::pack).collect::<Vec<_>>();
        let groups = [TileMaterial::Solid, TileMaterial::Perforated, TileMaterial::Clear].map(with_material);
        Self { origin, counts: groups.each_ref().map(Vec::len), packed: groups.concat() }
    }

    pub fn count(&self) -> usize {
        self.packed.len()
    }

    pub(crate) fn words(&self) -> &[u32] {
        self.packed.as_flattened()
    }

    pub(crate) fn triangles(&self, material: TileMaterial) -> Range<usize> {
        let before: usize = self.counts[..material as usize].iter().sum();
        before * 2..(before + self.counts[material as usize]) * 2
    }
}

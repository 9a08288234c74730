//! Flat-coloured rectangles that lie along the axes, at eight bytes each: the faces of a world of blocks.

use std::ops::Range;

use glam::{UVec2, UVec3, Vec3};

/// Lengths are in sixteenths of a unit. It must lie within one unit cell.
#[derive(Clone, Copy, Debug)]
pub struct Tile {
    /// The lowest, up to 1,023 from the origin of its [`Tiles`].
    pub corner: UVec3,
    /// The one that it faces along.
    pub axis: usize,
    pub faces_up_the_axis: bool,
    /// Along the two axes that follow, from 1 to 16.
    pub size: UVec2,
    /// How open each corner of its cell is to the sky, from 0 to 3. The first of those two axes varies fastest.
    pub openness: [u8; 4],
    /// sRGB, of which five bits a channel are kept.
    pub color: [u8; 3],
    pub finish: Finish,
}

/// tile.glsl has the same numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Finish {
    Solid,
    Perforated,
    Clear,
}

#[derive(Debug)]
pub struct Tiles {
    pub origin: Vec3,
    /// By finish.
    packed: Vec<[u32; 2]>,
    counts: [usize; 3],
}

impl Tile {
    /// As `tile_corner` in tile.glsl reads it.
    fn packed(&self) -> [u32; 2] {
        let bits =
            |values: &[u8], width: u32| values.iter().rev().fold(0, |all, &value| all << width | u32::from(value));
        let UVec3 { x, y, z } = self.corner;
        let size = self.size - 1;
        let color = bits(&self.color.map(|channel| channel >> 3), 5);
        [
            x | y << 10 | z << 20 | (self.axis as u32) << 30,
            size.x | size.y << 4 | bits(&self.openness, 2) << 8 | color << 16 | u32::from(self.faces_up_the_axis) << 31,
        ]
    }
}

impl Tiles {
    pub fn new(origin: Vec3, tiles: &[Tile]) -> Self {
        let of_finish =
            |finish| tiles.iter().filter(|tile| tile.finish == finish).map(Tile::packed).collect::<Vec<_>>();
        let groups = [Finish::Solid, Finish::Perforated, Finish::Clear].map(of_finish);
        Self { origin, counts: groups.each_ref().map(Vec::len), packed: groups.concat() }
    }

    pub fn count(&self) -> usize {
        self.packed.len()
    }

    pub(crate) fn words(&self) -> &[u32] {
        self.packed.as_flattened()
    }

    pub(crate) fn triangles(&self, finish: Finish) -> Range<usize> {
        let before: usize = self.counts[..finish as usize].iter().sum();
        before * 2..(before + self.counts[finish as usize]) * 2
    }
}

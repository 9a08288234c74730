//! A build: which block is where, and what shape each has.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::IVec3;
use serde::{Deserialize, Serialize};

use super::{Block, Occluders};
use crate::geometry::Aabb;

/// The number of cells along each side of a chunk.
pub const CHUNK: i32 = 32;
const CHUNK_CELLS: usize = CHUNK.pow(3) as usize;

/// One block state.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BlockKind {
    /// The block state, as in `oak_slab[type=top]`. Only a modded block has a namespace.
    pub state: String,
    /// Whether it is in the game's own table.
    pub is_known: bool,
    /// What it does to the server's rays.
    pub to_rays: Block,
    /// Its shape, in a cell from 0 to 1.
    pub boxes: Vec<Aabb>,
    /// Whether that shape hides what is behind it from an eye.
    pub is_opaque: bool,
    /// Whether it stops a player.
    pub is_solid: bool,
}

/// A cube of cells, as indices into [`Blocks::kinds`], by y, then z, then x. It is serialised as runs, since most of a
/// build is alike.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<(u16, u16)>", into = "Vec<(u16, u16)>")]
pub struct Chunk(Vec<u16>);

/// A voxel world. A clone shares its chunks until one is changed, so a changed chunk is known by its address.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Blocks {
    /// The lowest cell, which is the origin until a block is placed before it.
    pub min: IVec3,
    /// One past the highest cell.
    pub max: IVec3,
    /// The palette of block states. The first is air.
    pub kinds: Vec<BlockKind>,
    chunks: BTreeMap<[i32; 3], Arc<Chunk>>,
}

/// The cells from `min` up to but without `max`, by y, then z, then x.
pub fn cells_in(min: IVec3, max: IVec3) -> impl Iterator<Item = IVec3> + Clone {
    (min.y..max.y).flat_map(move |y| (min.z..max.z).flat_map(move |z| (min.x..max.x).map(move |x| IVec3::new(x, y, z))))
}

impl BlockKind {
    /// The block's name, without its properties.
    pub fn name(&self) -> &str {
        self.state.split('[').next().unwrap_or_default()
    }
}

impl Chunk {
    /// The kind of a cell, which is given in world coordinates and must lie in this chunk.
    pub fn get(&self, cell: IVec3) -> u16 {
        self.0[Self::index(cell)]
    }

    fn index(cell: IVec3) -> usize {
        (cell & (CHUNK - 1)).dot(IVec3::new(1, CHUNK * CHUNK, CHUNK)) as usize
    }
}

impl From<Chunk> for Vec<(u16, u16)> {
    fn from(chunk: Chunk) -> Self {
        chunk.0.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as u16)).collect()
    }
}

impl From<Vec<(u16, u16)>> for Chunk {
    fn from(runs: Vec<(u16, u16)>) -> Self {
        let mut cells = Vec::with_capacity(CHUNK_CELLS);
        for (kind, length) in runs {
            cells.resize(cells.len() + usize::from(length), kind);
        }
        Self(cells)
    }
}

impl Default for Blocks {
    fn default() -> Self {
        Self::new(IVec3::ZERO)
    }
}

impl Blocks {
    /// A build of `size` cells, all air.
    pub fn new(size: IVec3) -> Self {
        let air = BlockKind { state: "air".into(), is_known: true, ..BlockKind::default() };
        Self { min: IVec3::ZERO, max: size, kinds: vec![air], chunks: BTreeMap::new() }
    }

    /// The box around all the cells.
    pub fn bounds(&self) -> Aabb {
        Aabb { min: self.min.as_vec3(), max: self.max.as_vec3() }
    }

    /// The block in a cell. It is air outside the build.
    pub fn at(&self, cell: IVec3) -> &BlockKind {
        &self.kinds[usize::from(self.chunk(Self::chunk_of(cell)).map_or(0, |chunk| chunk.get(cell)))]
    }

    /// Sets a cell to an index into [`Blocks::kinds`], and grows the build if need be.
    pub fn set(&mut self, cell: IVec3, kind: u16) {
        let key = Self::chunk_of(cell).to_array();
        if kind != 0 || self.chunks.contains_key(&key) {
            let chunk = self.chunks.entry(key).or_insert_with(|| Arc::new(Chunk(vec![0; CHUNK_CELLS])));
            Arc::make_mut(chunk).0[Chunk::index(cell)] = kind;
        }
        if kind != 0 {
            self.min = self.min.min(cell);
            self.max = self.max.max(cell + 1);
        }
    }

    /// The coordinates of the chunk that holds a cell.
    pub fn chunk_of(cell: IVec3) -> IVec3 {
        cell >> CHUNK.ilog2()
    }

    /// The chunk at these chunk coordinates. None where all is air.
    pub fn chunk(&self, key: IVec3) -> Option<&Arc<Chunk>> {
        self.chunks.get(&key.to_array())
    }

    /// Every stored chunk, with its coordinates.
    pub fn chunks(&self) -> impl Iterator<Item = (IVec3, &Arc<Chunk>)> {
        self.chunks.iter().map(|(&key, chunk)| (key.into(), chunk))
    }

    /// Every cell that is not air, with its kind.
    pub fn filled(&self) -> impl Iterator<Item = (IVec3, usize)> {
        self.chunks().flat_map(|(key, chunk)| {
            let filled = (0..).zip(&chunk.0).filter(|&(_, &kind)| kind != 0);
            filled.map(move |(index, &kind)| {
                let within = IVec3::new(index, index / (CHUNK * CHUNK), index / CHUNK) & (CHUNK - 1);
                (key * CHUNK + within, kind.into())
            })
        })
    }

    /// What the server's rays know of the blocks.
    pub fn occluders(&self) -> Occluders {
        let mut occluders = Occluders::new(self.min, self.max - self.min);
        self.filled().for_each(|(cell, kind)| occluders.set(cell, self.kinds[kind].to_rays));
        occluders
    }
}

//! The blocks as they now are, for rays and for the renderer. An edit redoes only the chunks around it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use cullery_core::furniture::{Blocks, CHUNK, Occluders, cells_in};
use cullery_render::Tiles;
use glam::IVec3;

use super::meshing::{Shape, mesh_chunk};

type Key = [i32; 3];

pub struct Voxels {
    pub blocks: Blocks,
    pub occluders: Occluders,
    shapes: Vec<Shape>,
    whole: BTreeMap<Key, Arc<Tiles>>,
    slice: Option<i32>,
    /// The sliced meshes of the chunks that hold the last layer below the slice.
    cut: BTreeMap<Key, Arc<Tiles>>,
}

impl Voxels {
    pub fn new(blocks: Blocks) -> Self {
        let occluders = blocks.occluders();
        let shapes = blocks.kinds.iter().map(Shape::of).collect();
        let mut voxels = Self { blocks, occluders, shapes, whole: BTreeMap::new(), slice: None, cut: BTreeMap::new() };
        voxels.mesh(&voxels.keys());
        voxels
    }

    pub fn change_to(&mut self, blocks: Blocks) {
        if self.blocks.kinds.iter().zip(&blocks.kinds).any(|(old, new)| old != new) {
            let slice = self.slice;
            *self = Self::new(blocks);
            return self.set_slice(slice);
        }
        let old = std::mem::replace(&mut self.blocks, blocks);
        let Self { blocks, shapes, occluders, .. } = self;
        shapes.truncate(blocks.kinds.len());
        shapes.extend(blocks.kinds[shapes.len()..].iter().map(Shape::of));

        let differs = |&key: &IVec3| match (old.chunk(key), blocks.chunk(key)) {
            (Some(old), Some(new)) => !Arc::ptr_eq(old, new) && old != new,
            _ => true,
        };
        let keys: BTreeSet<Key> =
            old.chunks().chain(blocks.chunks()).map(|(key, _)| key).filter(differs).map(Key::from).collect();
        let keys = keys.iter().copied().map(IVec3::from);
        if old.bounds() == blocks.bounds() {
            let cells = keys.clone().flat_map(|key| cells_in(key * CHUNK, (key + 1) * CHUNK));
            for cell in cells {
                occluders.set(cell, blocks.at(cell).to_rays);
            }
        } else {
            *occluders = blocks.occluders();
        }
        self.mesh(&keys.flat_map(|key| cells_in(key - 1, key + 2)).map(Key::from).collect());
    }

    /// The lowest layer that the overview leaves out.
    pub fn slice(&self) -> Option<i32> {
        self.slice
    }

    pub fn set_slice(&mut self, slice: Option<i32>) {
        let slice = slice.map(|slice| slice.min(self.blocks.max.y).max(self.blocks.min.y + 1));
        if std::mem::replace(&mut self.slice, slice) != slice {
            self.cut.clear();
            self.mesh_cut(&self.keys());
        }
    }

    pub fn tiles(&self, is_sliced: bool) -> Vec<&Arc<Tiles>> {
        let layer = self.cut_layer().filter(|_| is_sliced);
        let below = self.whole.iter().filter(|([_, y, _], _)| layer.is_none_or(|layer| *y < layer));
        below
            .chain(self.cut.iter().filter(|_| is_sliced))
            .map(|(_, tiles)| tiles)
            .filter(|tiles| tiles.count() > 0)
            .collect()
    }

    fn keys(&self) -> BTreeSet<Key> {
        self.blocks.chunks().map(|(key, _)| key.into()).collect()
    }

    /// The y of the chunks that the slice cuts.
    fn cut_layer(&self) -> Option<i32> {
        self.slice.map(|slice| (slice - 1).div_euclid(CHUNK))
    }

    fn mesh(&mut self, keys: &BTreeSet<Key>) {
        self.whole.retain(|key, _| !keys.contains(key));
        self.cut.retain(|key, _| !keys.contains(key));
        self.whole.extend(self.meshed(keys.iter(), i32::MAX));
        self.mesh_cut(keys);
    }

    fn mesh_cut(&mut self, keys: &BTreeSet<Key>) {
        if let Some(slice) = self.slice {
            self.cut.extend(self.meshed(keys.iter().filter(|[_, y, _]| Some(*y) == self.cut_layer()), slice));
        }
    }

    fn meshed<'a>(&self, keys: impl Iterator<Item = &'a Key>, slice: i32) -> Vec<(Key, Arc<Tiles>)> {
        let filled = keys.filter(|&&key| self.blocks.chunk(key.into()).is_some());
        filled.map(|&key| (key, Arc::new(mesh_chunk(&self.blocks, &self.shapes, key.into(), slice)))).collect()
    }
}

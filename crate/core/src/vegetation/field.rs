//! All the plants, and which of them are out of date.

use std::ops::Range;
use std::sync::Arc;

use fixedbitset::FixedBitSet;
use glam::{UVec2, Vec2, Vec3Swizzles};

use super::habitat::Judge;
use super::{Area, Biome, DensityMask, MAX_VARIANTS, Maps, Plant, Species, SpeciesSettings, Terrain};
use crate::geometry::Aabb;

pub const MAX_PLANTS: usize = 5_000_000;
/// In metres.
const MIN_TILE: f32 = 16.0;
const MAX_TILES: f32 = 64.0;
/// So many tiles a side are placed at once.
const BLOCK: u32 = 4;

/// All that the plants follow from.
#[derive(Clone)]
pub struct Planting {
    pub terrain: Arc<Terrain>,
    pub maps: Arc<Maps>,
    pub mask: DensityMask,
    pub biome: Arc<Biome>,
    pub seed: u32,
}

/// The plants of one species on one tile.
#[derive(Debug, PartialEq)]
pub struct Stand {
    /// By variant.
    pub plants: Box<[Plant]>,
    /// Around their positions.
    pub bounds: Aabb,
    starts: [u32; MAX_VARIANTS + 1],
}

/// Square tiles over the terrain, numbered row by row.
#[derive(Clone, Copy, PartialEq)]
pub struct Tiling {
    pub area: Area,
    pub side: f32,
    pub size: UVec2,
}

/// A rectangle of tiles.
pub(super) struct Block {
    first: UVec2,
    size: UVec2,
}

struct Layer {
    stands: Vec<Arc<Stand>>,
    stale: FixedBitSet,
    count: usize,
}

/// It is the same whatever order its tiles were placed in, and whatever it was before.
pub struct Field {
    pub planting: Planting,
    pub tiling: Tiling,
    layers: Vec<Layer>,
    /// Where shade has changed since it was last asked.
    pub(super) reshaded: Area,
}

impl Stand {
    pub(super) fn new(by_variant: &[Vec<Plant>]) -> Self {
        let plants: Box<[Plant]> = by_variant.concat().into();
        let starts =
            std::array::from_fn(|variant| by_variant.iter().take(variant).map(|plants| plants.len() as u32).sum());
        Self { bounds: Aabb::around(plants.iter().map(|plant| plant.position)), plants, starts }
    }

    /// The places of each variant's plants, for those that have any.
    pub fn variants(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        self.starts
            .windows(2)
            .map(|ends| ends[0] as usize..ends[1] as usize)
            .enumerate()
            .filter(|(_, range)| !range.is_empty())
    }

    /// Around the plants that only one of the two has.
    fn differences(&self, other: &Self) -> Area {
        if self.plants.is_empty() || other.plants.is_empty() {
            let Aabb { min, max } = self.bounds.union(other.bounds);
            return Area { min: min.xz(), max: max.xz() };
        }
        let key = |plant: &Plant| [plant.position.x, plant.position.z, plant.scale].map(f32::to_bits);
        let mut keys: Vec<_> = self.plants.iter().chain(&other.plants).map(key).collect();
        keys.sort_unstable();
        let lone = keys.chunk_by(|a, b| a == b).filter(|same| same.len() == 1);
        lone.fold(Area::EMPTY, |all, key| {
            all.union(Area::at(Vec2::new(f32::from_bits(key[0][0]), f32::from_bits(key[0][1]))))
        })
    }
}

impl Tiling {
    fn new(area: Area) -> Self {
        let side = (area.size().max_element() / MAX_TILES).max(MIN_TILE);
        Self { area, side, size: (area.size() / side).ceil().as_uvec2().max(UVec2::ONE) }
    }

    pub fn count(&self) -> usize {
        self.size.element_product() as usize
    }

    pub fn tile_area(&self, tile: usize) -> Area {
        self.area_of(&Block { first: self.place(tile), size: UVec2::ONE })
    }

    /// Its column and row.
    pub fn place(&self, tile: usize) -> UVec2 {
        UVec2::new(tile as u32 % self.size.x, tile as u32 / self.size.x)
    }

    pub fn tiles_in(&self, area: Area) -> impl Iterator<Item = usize> + use<> {
        let first = self.tile_at(area.min);
        let last = self.tile_at(area.max);
        let size = if area.within(self.area).is_empty() { UVec2::ZERO } else { last + 1 - first };
        self.tiles_of(&Block { first, size })
    }

    #[inline]
    pub(super) fn tile_at(&self, at: Vec2) -> UVec2 {
        ((at - self.area.min) / self.side).as_uvec2().min(self.size - 1)
    }

    pub(super) fn area_of(&self, block: &Block) -> Area {
        let [min, max] =
            [block.first, block.first + block.size].map(|corner| self.area.min + corner.as_vec2() * self.side);
        Area { min, max }.within(self.area)
    }

    fn tiles_of(&self, &Block { first, size }: &Block) -> impl Iterator<Item = usize> + use<> {
        let columns = self.size.x;
        (first.y..first.y + size.y)
            .flat_map(move |y| (first.x..first.x + size.x).map(move |x| (y * columns + x) as usize))
    }
}

impl Block {
    pub fn len(&self) -> usize {
        self.size.element_product() as usize
    }

    #[inline]
    pub fn place_of(&self, tile: UVec2) -> Option<usize> {
        let within = tile.wrapping_sub(self.first);
        (within.x < self.size.x && within.y < self.size.y).then(|| (within.y * self.size.x + within.x) as usize)
    }
}

impl Layer {
    fn bare(tiling: Tiling) -> Self {
        let mut stale = FixedBitSet::with_capacity(tiling.count());
        stale.insert_range(..);
        let empty = Arc::new(Stand::new(&[]));
        Self { stands: vec![empty; tiling.count()], stale, count: 0 }
    }
}

impl Field {
    /// With nothing placed yet.
    pub fn new(planting: Planting) -> Self {
        let tiling = Tiling::new(planting.terrain.area);
        let layers = planting.biome.species.iter().map(|_| Layer::bare(tiling)).collect();
        Self { planting, tiling, layers, reshaded: tiling.area }
    }

    pub fn grown(planting: Planting) -> Self {
        let mut field = Self::new(planting);
        field.grow(usize::MAX);
        field
    }

    /// Takes other inputs, and marks what they put out of date. The old plants stay until they are placed again.
    pub fn follow(&mut self, planting: Planting) {
        if planting.terrain.area != self.tiling.area {
            return *self = Self::new(planting);
        }
        let before = std::mem::replace(&mut self.planting, planting);
        let planting = &self.planting;
        let tiling = &self.tiling;
        let is_same_ground = Arc::ptr_eq(&before.terrain, &planting.terrain)
            && Arc::ptr_eq(&before.maps, &planting.maps)
            && before.seed == planting.seed;
        let painted = planting.mask.changes(&before.mask);
        let was = &before.biome.species;
        let now = &planting.biome.species;
        let mut old_layers: Vec<_> = self.layers.drain(..).map(Some).collect();
        for (place, species) in now.iter().enumerate() {
            let old = was.iter().position(|old| old.name == species.name && old.variants() == species.variants());
            let mut layer = old.and_then(|old| old_layers[old].take()).unwrap_or_else(|| Layer::bare(*tiling));
            let is_same =
                |old: usize| places_alike(&was[old], species) && betters(&before, old).eq(betters(planting, place));
            match species.habitat.mask_channel {
                _ if !(is_same_ground && old.is_some_and(is_same)) => layer.stale.insert_range(..),
                Some(channel) => layer.stale.extend(tiling.tiles_in(painted[channel as usize])),
                None => {}
            }
            self.layers.push(layer);
        }
        if was != now {
            self.reshaded = tiling.area;
        }
    }

    /// Places what is out of date, until about `budget` candidates have been weighed.
    pub fn grow(&mut self, budget: usize) {
        let mut spent = 0;
        while spent < budget
            && !self.is_overgrown()
            && let Some((species, block)) = self.next_block()
        {
            let (stands, work) = self.place(species, &block);
            self.settle(species, &block, stands);
            spent += work + 20;
        }
    }

    /// Whether placing has stopped, because the tiles that are up to date hold more than [`MAX_PLANTS`].
    pub fn is_overgrown(&self) -> bool {
        let fresh = |layer: &Layer| layer.stale.zeroes().map(|tile| layer.stands[tile].plants.len()).sum::<usize>();
        self.total() > MAX_PLANTS && self.layers.iter().map(fresh).sum::<usize>() > MAX_PLANTS
    }

    /// The share of the tiles that are up to date.
    pub fn progress(&self) -> f32 {
        let stale: usize = self.layers.iter().map(|layer| layer.stale.count_ones(..)).sum();
        1.0 - stale as f32 / (self.layers.len() * self.tiling.count()).max(1) as f32
    }

    /// Whether there is nothing left to do.
    pub fn is_grown(&self) -> bool {
        self.layers.iter().all(|layer| layer.stale.is_clear()) || self.is_overgrown()
    }

    /// By tile.
    pub fn stands(&self, species: usize) -> &[Arc<Stand>] {
        &self.layers[species].stands
    }

    pub fn count(&self, species: usize) -> usize {
        self.layers[species].count
    }

    pub fn total(&self) -> usize {
        self.layers.iter().map(|layer| layer.count).sum()
    }

    /// Each with its variant.
    pub fn plants(&self, species: usize) -> impl Iterator<Item = (usize, &Plant)> {
        self.stands(species).iter().flat_map(|stand| {
            stand.variants().flat_map(|(variant, range)| stand.plants[range].iter().map(move |plant| (variant, plant)))
        })
    }

    fn next_block(&self) -> Option<(usize, Block)> {
        let (species, tile) =
            self.layers.iter().enumerate().find_map(|(species, layer)| Some((species, layer.stale.minimum()?)))?;
        let first = self.tiling.place(tile) / BLOCK * BLOCK;
        let tiles = self.tiling.tiles_of(&Block { first, size: (self.tiling.size - first).min(UVec2::splat(BLOCK)) });
        let stale = tiles.filter(|&tile| self.layers[species].stale[tile]).map(|tile| self.tiling.place(tile));
        let (first, last) = stale.fold((UVec2::MAX, UVec2::ZERO), |(first, last), at| (first.min(at), last.max(at)));
        Some((species, Block { first, size: last + 1 - first }))
    }

    /// Puts new stands in, and marks what their differences reach.
    fn settle(&mut self, species: usize, block: &Block, stands: Vec<Stand>) {
        let all = &self.planting.biome.species;
        let crown = all[species].settings.widest_crown();
        let later = species + 1..all.len();
        let reaches =
            later.map(|later| (later, reach(&all[species].settings, &all[later], minds_shade(&self.planting, later))));
        let reaches: Vec<_> =
            reaches.filter(|&(later, reach)| reach > 0.0 && !self.layers[later].stale.is_full()).collect();
        for (tile, stand) in self.tiling.tiles_of(block).zip(stands) {
            let layer = &mut self.layers[species];
            layer.stale.remove(tile);
            if *layer.stands[tile] == stand {
                continue;
            }
            let changed =
                if reaches.is_empty() { self.tiling.tile_area(tile) } else { stand.differences(&layer.stands[tile]) };
            layer.count = layer.count + stand.plants.len() - layer.stands[tile].plants.len();
            layer.stands[tile] = Arc::new(stand);
            for &(later, reach) in &reaches {
                self.layers[later].stale.extend(self.tiling.tiles_in(changed.grown(reach + 0.02)));
            }
            if crown > 0.0 {
                self.reshaded = self.reshaded.union(changed.grown(crown));
            }
        }
    }
}

fn minds_shade(planting: &Planting, species: usize) -> bool {
    Judge::new(planting, &planting.biome.species[species].habitat).minds_shade()
}

/// How far a plant of an earlier species bears on a later one.
fn reach(earlier: &SpeciesSettings, later: &Species, minds_shade: bool) -> f32 {
    (earlier.footprint + later.settings.footprint).max(if minds_shade { earlier.widest_crown() } else { 0.0 })
}

/// The earlier species that bear on one, with all about them that does, other than their plants.
fn betters(planting: &Planting, species: usize) -> impl Iterator<Item = (&str, usize, [f32; 4])> {
    let all = &planting.biome.species;
    let minds_shade = minds_shade(planting, species);
    let bearing =
        all[..species].iter().filter(move |earlier| reach(&earlier.settings, &all[species], minds_shade) > 0.0);
    bearing.map(|earlier| {
        let own = &earlier.settings;
        (
            earlier.name.as_str(),
            earlier.variants(),
            [own.footprint, own.crown(1.0), own.widest_crown(), own.canopy_opacity],
        )
    })
}

fn places_alike(a: &Species, b: &Species) -> bool {
    a.habitat == b.habitat
        && a.settings
            == SpeciesSettings { draw_distance: a.settings.draw_distance, sway: a.settings.sway, ..b.settings }
}

//! All the plants, and which of them are out of date.

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use glam::{UVec2, Vec2, Vec3Swizzles};

use super::habitat::HabitatSampler;
use super::{Biome, Clearings, DensityMask, Maps, Species, SpeciesSettings};
use crate::geometry::Aabb;
use crate::landscape::{Area, Plant, Stand, Terrain};

/// Placement stops once a field holds more plants than this.
pub const MAX_PLANTS: usize = 5_000_000;
/// The side of the smallest tile, in metres.
const MIN_TILE_SIZE: f32 = 16.0;
const MAX_TILES_PER_SIDE: f32 = 64.0;
/// Tiles are placed in blocks of up to this many per side.
const BLOCK_SIDE: u32 = 4;

/// All the inputs of plant placement.
#[derive(Clone)]
pub struct Planting {
    /// The ground.
    pub terrain: Arc<Terrain>,
    /// The maps that were baked from the terrain.
    pub maps: Arc<Maps>,
    /// The painted density.
    pub mask: DensityMask,
    /// The ground on which nothing grows.
    pub clearings: Arc<Clearings>,
    /// The species to place.
    pub biome: Arc<Biome>,
    /// Another seed gives every species other positions.
    pub seed: u32,
}

/// Square tiles over the terrain, indexed row by row.
#[derive(Clone, Copy, PartialEq)]
pub struct Tiling {
    /// The ground that the tiles cover.
    pub area: Area,
    /// The side of a tile, in metres.
    pub side: f32,
    /// The number of columns and rows.
    pub size: UVec2,
}

/// A rectangle of tiles.
pub(super) struct TileBlock {
    first: UVec2,
    size: UVec2,
}

struct Layer {
    stands: Vec<Arc<Stand>>,
    stale: FixedBitSet,
    count: usize,
}

/// The placed plants, tile by tile. The result does not depend on the order of placement, or on earlier inputs.
pub struct Field {
    /// The current inputs. Change them with [`Field::set_planting`].
    pub planting: Planting,
    /// How the terrain is divided into tiles.
    pub tiling: Tiling,
    layers: Vec<Layer>,
    /// Where the shade has changed since [`GroundCover`](super::GroundCover) last read it.
    pub(super) shade_changes: Area,
}

impl Planting {
    /// The ground on which the clearings have changed.
    pub(super) fn cleared_since(&self, before: &Self) -> Area {
        if Arc::ptr_eq(&self.clearings, &before.clearings) {
            Area::EMPTY
        } else {
            self.clearings.changed_area(&before.clearings)
        }
    }
}

impl Stand {
    fn plants_with_variants(&self) -> impl Iterator<Item = (usize, &Plant)> {
        self.variants().flat_map(|(variant, range)| self.plants[range].iter().map(move |plant| (variant, plant)))
    }

    /// The area around the plants that only one of the two stands has.
    fn changed_area(&self, other: &Self) -> Area {
        if self.plants.is_empty() || other.plants.is_empty() {
            let Aabb { min, max } = self.bounds.union(other.bounds);
            return Area { min: min.xz(), max: max.xz() };
        }
        let key = |plant: &Plant| [plant.position.x, plant.position.z, plant.scale].map(f32::to_bits);
        let mut keys: Vec<_> = self.plants.iter().chain(&other.plants).map(key).collect();
        keys.sort_unstable();
        let unmatched = keys.chunk_by(|a, b| a == b).filter(|same| same.len() == 1);
        unmatched.fold(Area::EMPTY, |all, key| {
            all.union(Area::from_point(Vec2::new(f32::from_bits(key[0][0]), f32::from_bits(key[0][1]))))
        })
    }
}

impl Tiling {
    fn new(area: Area) -> Self {
        let side = (area.size().max_element() / MAX_TILES_PER_SIDE).max(MIN_TILE_SIZE);
        Self { area, side, size: (area.size() / side).ceil().as_uvec2().max(UVec2::ONE) }
    }

    pub(crate) fn count(&self) -> usize {
        self.size.element_product() as usize
    }

    pub(crate) fn tile_area(&self, tile: usize) -> Area {
        self.area_of(&TileBlock { first: self.coordinates(tile), size: UVec2::ONE })
    }

    /// The column and the row of a tile.
    pub fn coordinates(&self, tile: usize) -> UVec2 {
        UVec2::new(tile as u32 % self.size.x, tile as u32 / self.size.x)
    }

    /// The indices of the tiles that touch `area`.
    pub fn tiles_in(&self, area: Area) -> impl Iterator<Item = usize> + use<> {
        let first = self.tile_at(area.min);
        let last = self.tile_at(area.max);
        let size = if area.intersection(self.area).is_empty() { UVec2::ZERO } else { last + 1 - first };
        self.tiles_of(&TileBlock { first, size })
    }

    #[inline]
    pub(super) fn tile_at(&self, at: Vec2) -> UVec2 {
        ((at - self.area.min) / self.side).as_uvec2().min(self.size - 1)
    }

    pub(super) fn area_of(&self, block: &TileBlock) -> Area {
        let [min, max] =
            [block.first, block.first + block.size].map(|corner| self.area.min + corner.as_vec2() * self.side);
        Area { min, max }.intersection(self.area)
    }

    fn tiles_of(&self, &TileBlock { first, size }: &TileBlock) -> impl Iterator<Item = usize> + use<> {
        let columns = self.size.x;
        (first.y..first.y + size.y)
            .flat_map(move |y| (first.x..first.x + size.x).map(move |x| (y * columns + x) as usize))
    }
}

impl TileBlock {
    pub fn len(&self) -> usize {
        self.size.element_product() as usize
    }

    #[inline]
    pub fn index_of(&self, tile: UVec2) -> Option<usize> {
        let within = tile.wrapping_sub(self.first);
        (within.x < self.size.x && within.y < self.size.y).then(|| (within.y * self.size.x + within.x) as usize)
    }
}

impl Layer {
    fn empty(tiling: Tiling) -> Self {
        let mut stale = FixedBitSet::with_capacity(tiling.count());
        stale.insert_range(..);
        let empty = Arc::new(Stand::new(&[]));
        Self { stands: vec![empty; tiling.count()], stale, count: 0 }
    }
}

impl Field {
    /// A field with nothing placed yet.
    pub fn new(planting: Planting) -> Self {
        let tiling = Tiling::new(planting.terrain.area);
        let layers = planting.biome.species.iter().map(|_| Layer::empty(tiling)).collect();
        Self { planting, tiling, layers, shade_changes: tiling.area }
    }

    /// A field with every tile placed.
    pub fn generated(planting: Planting) -> Self {
        let mut field = Self::new(planting);
        field.generate(usize::MAX);
        field
    }

    /// Replaces the inputs, and marks the tiles that they put out of date. The old plants stay until those are placed
    /// again.
    pub fn set_planting(&mut self, planting: Planting) {
        if planting.terrain.area != self.tiling.area {
            *self = Self::new(planting);
            return;
        }
        let before = std::mem::replace(&mut self.planting, planting);
        let planting = &self.planting;
        let tiling = &self.tiling;
        let is_same_ground = Arc::ptr_eq(&before.terrain, &planting.terrain)
            && Arc::ptr_eq(&before.maps, &planting.maps)
            && before.seed == planting.seed;
        let painted = planting.mask.changed_areas(&before.mask);
        let cleared = planting.cleared_since(&before);
        let old_species = &before.biome.species;
        let new_species = &planting.biome.species;
        let mut old_layers: Vec<_> = self.layers.drain(..).map(Some).collect();
        for (index, species) in new_species.iter().enumerate() {
            let old = old_species
                .iter()
                .position(|old| old.name == species.name && old.variant_count() == species.variant_count());
            let mut layer = old.and_then(|old| old_layers[old].take()).unwrap_or_else(|| Layer::empty(*tiling));
            let is_same = |old: usize| {
                has_same_placement(&old_species[old], species)
                    && upstream_species(&before, old).eq(upstream_species(planting, index))
            };
            match species.habitat.mask_channel {
                _ if !(is_same_ground && old.is_some_and(is_same)) => layer.stale.insert_range(..),
                Some(channel) => layer.stale.extend(tiling.tiles_in(painted[channel as usize])),
                None => {}
            }
            layer.stale.extend(tiling.tiles_in(cleared));
            self.layers.push(layer);
        }
        if old_species != new_species {
            self.shade_changes = tiling.area;
        }
    }

    /// Places the tiles that are out of date, until about `budget` candidates have been tested.
    pub fn generate(&mut self, budget: usize) {
        let mut spent = 0;
        while spent < budget
            && !self.exceeds_plant_limit()
            && let Some((species, block)) = self.next_block()
        {
            let (stands, work) = self.place_block(species, &block);
            self.commit_block(species, &block, stands);
            spent += work + 20;
        }
    }

    /// Places only what it takes for the plants in `area` to be those of the whole field.
    pub fn generate_area(&mut self, area: Area) {
        let all = &self.planting.biome.species;
        // A species needs the earlier ones as far beyond its own tiles as those reach.
        let mut needed = vec![area; all.len()];
        for later in (1..all.len()).rev() {
            let tiles = self.tiling.tiles_in(needed[later]).map(|tile| self.tiling.tile_area(tile));
            let tiles = tiles.fold(Area::EMPTY, Area::union);
            let depends_on_shade = depends_on_shade(&self.planting, later);
            for (earlier, needed) in all[..later].iter().zip(&mut needed) {
                let radius = influence_radius(&earlier.settings, &all[later], depends_on_shade);
                if radius > 0.0 {
                    *needed = needed.union(tiles.grown(radius + 0.02));
                }
            }
        }
        for (species, area) in needed.into_iter().enumerate() {
            for tile in self.tiling.tiles_in(area) {
                if self.layers[species].stale[tile] && !self.exceeds_plant_limit() {
                    let block = TileBlock { first: self.tiling.coordinates(tile), size: UVec2::ONE };
                    let (stands, _) = self.place_block(species, &block);
                    self.commit_block(species, &block, stands);
                }
            }
        }
    }

    /// Whether placing has stopped, because the tiles that are up to date hold more than [`MAX_PLANTS`].
    pub fn exceeds_plant_limit(&self) -> bool {
        let fresh = |layer: &Layer| layer.stale.zeroes().map(|tile| layer.stands[tile].plants.len()).sum::<usize>();
        self.total() > MAX_PLANTS && self.layers.iter().map(fresh).sum::<usize>() > MAX_PLANTS
    }

    /// The fraction of the tiles that are up to date.
    pub fn progress(&self) -> f32 {
        let stale: usize = self.layers.iter().map(|layer| layer.stale.count_ones(..)).sum();
        1.0 - stale as f32 / (self.layers.len() * self.tiling.count()).max(1) as f32
    }

    /// Whether there is nothing left to do.
    pub fn is_complete(&self) -> bool {
        self.layers.iter().all(|layer| layer.stale.is_clear()) || self.exceeds_plant_limit()
    }

    /// The stands of a species, one for each tile.
    pub fn stands(&self, species: usize) -> &[Arc<Stand>] {
        &self.layers[species].stands
    }

    /// The number of plants of a species.
    pub fn count(&self, species: usize) -> usize {
        self.layers[species].count
    }

    /// The number of plants of all species.
    pub fn total(&self) -> usize {
        self.layers.iter().map(|layer| layer.count).sum()
    }

    /// Every plant of a species, with its variant.
    pub fn plants(&self, species: usize) -> impl Iterator<Item = (usize, &Plant)> {
        self.stands(species).iter().flat_map(|stand| stand.plants_with_variants())
    }

    /// Those of a species' plants that stand in `area`, without its far edges, so that neighbouring areas share none.
    pub fn plants_in(&self, species: usize, area: Area) -> impl Iterator<Item = (usize, &Plant)> {
        let near = self.tiling.tiles_in(area).flat_map(move |tile| self.stands(species)[tile].plants_with_variants());
        near.filter(move |(_, plant)| (plant.position.xz().cmpge(area.min) & plant.position.xz().cmplt(area.max)).all())
    }

    fn next_block(&self) -> Option<(usize, TileBlock)> {
        let (species, tile) =
            self.layers.iter().enumerate().find_map(|(species, layer)| Some((species, layer.stale.minimum()?)))?;
        let first = self.tiling.coordinates(tile) / BLOCK_SIDE * BLOCK_SIDE;
        let tiles =
            self.tiling.tiles_of(&TileBlock { first, size: (self.tiling.size - first).min(UVec2::splat(BLOCK_SIDE)) });
        let stale = tiles.filter(|&tile| self.layers[species].stale[tile]).map(|tile| self.tiling.coordinates(tile));
        let (first, last) = stale.fold((UVec2::MAX, UVec2::ZERO), |(first, last), at| (first.min(at), last.max(at)));
        Some((species, TileBlock { first, size: last + 1 - first }))
    }

    /// Stores a block's new stands, and marks the tiles of later species that the changes affect.
    fn commit_block(&mut self, species: usize, block: &TileBlock, stands: Vec<Stand>) {
        let all = &self.planting.biome.species;
        let crown = all[species].settings.max_crown_radius();
        let later = species + 1..all.len();
        let radii = later.map(|later| {
            (later, influence_radius(&all[species].settings, &all[later], depends_on_shade(&self.planting, later)))
        });
        let radii: Vec<_> =
            radii.filter(|&(later, radius)| radius > 0.0 && !self.layers[later].stale.is_full()).collect();
        for (tile, stand) in self.tiling.tiles_of(block).zip(stands) {
            let layer = &mut self.layers[species];
            layer.stale.remove(tile);
            if *layer.stands[tile] == stand {
                continue;
            }
            let changed =
                if radii.is_empty() { self.tiling.tile_area(tile) } else { stand.changed_area(&layer.stands[tile]) };
            layer.count = layer.count + stand.plants.len() - layer.stands[tile].plants.len();
            layer.stands[tile] = Arc::new(stand);
            for &(later, radius) in &radii {
                self.layers[later].stale.extend(self.tiling.tiles_in(changed.grown(radius + 0.02)));
            }
            if crown > 0.0 {
                self.shade_changes = self.shade_changes.union(changed.grown(crown));
            }
        }
    }
}

fn depends_on_shade(planting: &Planting, species: usize) -> bool {
    HabitatSampler::new(planting, &planting.biome.species[species].habitat).depends_on_shade()
}

/// How far a plant of an earlier species affects the placement of a later one.
fn influence_radius(earlier: &SpeciesSettings, later: &Species, depends_on_shade: bool) -> f32 {
    (earlier.footprint + later.settings.footprint).max(if depends_on_shade { earlier.max_crown_radius() } else { 0.0 })
}

/// The earlier species that affect one, each with the settings through which it does.
fn upstream_species(planting: &Planting, species: usize) -> impl Iterator<Item = (&str, usize, [f32; 4])> {
    let all = &planting.biome.species;
    let depends_on_shade = depends_on_shade(planting, species);
    let influencing = all[..species]
        .iter()
        .filter(move |earlier| influence_radius(&earlier.settings, &all[species], depends_on_shade) > 0.0);
    influencing.map(|earlier| {
        let settings = &earlier.settings;
        (
            earlier.name.as_str(),
            earlier.variant_count(),
            [settings.footprint, settings.crown_radius(1.0), settings.max_crown_radius(), settings.canopy_opacity],
        )
    })
}

fn has_same_placement(a: &Species, b: &Species) -> bool {
    a.habitat == b.habitat
        && a.settings
            == SpeciesSettings { draw_distance: a.settings.draw_distance, sway: a.settings.sway, ..b.settings }
}

//! Places one species on some tiles, given the species before it.

use std::cell::LazyCell;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::candidates::Candidates;
use super::disc_grid::{Disc, DiscGrid};
use super::field::TileBlock;
use super::habitat::HabitatSampler;
use super::{Field, SpeciesSettings};
use crate::landscape::{Area, Plant, Stand, Terrain};
use crate::math::Rng;

impl Plant {
    /// Stands a plant on the terrain with a random yaw and scale. It uses only scalar arithmetic, which rounds alike on
    /// every platform.
    #[inline]
    fn place(at: Vec2, settings: &SpeciesSettings, terrain: &Terrain, rng: &mut Rng) -> Self {
        let (ground, gradient) = terrain.height_and_gradient(at);
        let tilt = gradient * settings.alignment;
        // Close to the sine and cosine of half the yaw.
        let half_turns = rng.between(-1.0, 1.0);
        let sine = half_turns * (1.57 - 0.57 * half_turns * half_turns);
        let cosine = 1.0 - half_turns * half_turns;
        let x = -tilt.y;
        let z = tilt.x;
        let w = 1.0 + (1.0 + tilt.length_squared()).sqrt();
        let rotation = [x * cosine - z * sine, w * sine, z * cosine + x * sine, w * cosine];
        let inverse_length = rotation.iter().map(|part| part * part).sum::<f32>().sqrt().recip();

        let scale = rng.between(settings.min_scale, settings.max_scale);
        let base = settings.base_radius * scale / settings.min_scale.midpoint(settings.max_scale);
        let height = if base > 0.0 { terrain.base_height(at, base, tilt) } else { ground };
        Self { position: Vec3::new(at.x, height, at.y), scale, rotation: rotation.map(|part| part * inverse_length) }
    }
}

impl Field {
    /// Places a species on a block. Returns its stands, row by row, and how many candidates it took.
    pub(super) fn place_block(&self, species: usize, block: &TileBlock) -> (Vec<Stand>, usize) {
        let planting = &self.planting;
        let area = self.tiling.area_of(block);
        let definition = &planting.biome.species[species];
        let terrain = &*planting.terrain;
        let sampler = HabitatSampler::new(planting, &definition.habitat);
        let settings = &definition.settings;
        let variants = definition.variant_count();
        let footprints = LazyCell::new(|| DiscGrid::new(&self.footprints(0..species, settings.footprint, area), area));
        let crowns = LazyCell::new(|| DiscGrid::new(&self.crowns(0..species, area), area));

        let candidates =
            Candidates::new(Rng(planting.seed).fork_name(&definition.name).fork(settings.seed), settings.spacing);
        let mut found = vec![Vec::new(); block.len() * variants];
        let mut work = 0;
        let searched = area.grown(0.01).intersection(terrain.area);
        let inverse_density = settings.density.recip();
        for candidate_tile in candidates.tiles_in(searched) {
            work += 4;
            if sampler.rules_out(candidate_tile.area.intersection(searched).grown(0.01)) {
                continue;
            }
            for (at, rank, index) in
                candidate_tile.points_below(settings.density).filter(|&(at, ..)| searched.contains(at))
            {
                work += 1;
                let needed = rank * inverse_density;
                let weight = sampler.weight(at, needed);
                if weight > needed
                    && terrain.is_known(at)
                    && let Some(tile) = block.index_of(self.tiling.tile_at(at))
                    && footprints.covering(at).next().is_none()
                    && (!sampler.depends_on_shade() || weight * sampler.shade_weight(crowns.shade(at)) > needed)
                {
                    let mut rng = candidate_tile.rng(index);
                    let plant = Plant::place(at, settings, terrain, &mut rng);
                    found[tile * variants + rng.below(variants)].push(plant);
                    work += 2;
                }
            }
        }
        (found.chunks(variants).map(Stand::new).collect(), work)
    }

    /// The discs near `area` that the plants of `species` keep clear of a plant whose footprint is `own_footprint`.
    pub(super) fn footprints(&self, species: std::ops::Range<usize>, own_footprint: f32, area: Area) -> Vec<Disc> {
        self.discs(
            species,
            area,
            |settings| settings.footprint + own_footprint,
            |settings, _| settings.footprint + own_footprint,
        )
    }

    pub(super) fn crowns(&self, species: std::ops::Range<usize>, area: Area) -> Vec<Disc> {
        self.discs(species, area, SpeciesSettings::max_crown_radius, SpeciesSettings::crown_radius)
    }

    fn discs(
        &self,
        species: std::ops::Range<usize>,
        area: Area,
        max_radius: impl Fn(&SpeciesSettings) -> f32,
        radius: impl Fn(&SpeciesSettings, f32) -> f32,
    ) -> Vec<Disc> {
        let mut discs = Vec::new();
        for species in species {
            let settings = &self.planting.biome.species[species].settings;
            let near = area.grown(max_radius(settings) + 0.02);
            for tile in self.tiling.tiles_in(near).filter(|_| max_radius(settings) > 0.0) {
                let plants =
                    self.stands(species)[tile].plants.iter().filter(|plant| near.contains(plant.position.xz()));
                discs.extend(plants.map(|plant| Disc {
                    centre: plant.position.xz(),
                    radius: radius(settings, plant.scale),
                    opacity: settings.canopy_opacity,
                }));
            }
        }
        discs
    }
}

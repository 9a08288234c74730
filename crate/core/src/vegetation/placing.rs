//! Places one species on some tiles, given the species before it.

use std::cell::LazyCell;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Quat, Vec2, Vec3, Vec3Swizzles};

use super::candidates::Candidates;
use super::discs::{Disc, Discs};
use super::field::Block;
use super::habitat::Judge;
use super::rng::Rng;
use super::{Area, Field, SpeciesSettings, Stand, Terrain};

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Plant {
    pub position: Vec3,
    pub scale: f32,
    /// A quaternion: a turn about the vertical, and then a lean.
    pub rotation: [f32; 4],
}

impl Plant {
    pub fn transform(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(
            Vec3::splat(self.scale),
            Quat::from_array(self.rotation),
            self.position,
        )
    }

    /// In radians, counter-clockwise from above.
    pub fn yaw(&self) -> f32 {
        2.0 * libm::atan2f(self.rotation[1], self.rotation[3])
    }

    /// All in scalar arithmetic, which rounds alike on every platform.
    #[inline]
    fn new(at: Vec2, settings: &SpeciesSettings, terrain: &Terrain, chance: &mut Rng) -> Self {
        let (ground, rise) = terrain.surface(at);
        let tilt = rise * settings.alignment;
        // Close to the sine and cosine of half the yaw.
        let turn = chance.between(-1.0, 1.0);
        let sine = turn * (1.57 - 0.57 * turn * turn);
        let cosine = 1.0 - turn * turn;
        let x = -tilt.y;
        let z = tilt.x;
        let w = 1.0 + (1.0 + tilt.length_squared()).sqrt();
        let rotation = [x * cosine - z * sine, w * sine, z * cosine + x * sine, w * cosine];
        let shrink = rotation.iter().map(|part| part * part).sum::<f32>().sqrt().recip();

        let scale = chance.between(settings.min_scale, settings.max_scale);
        let base = settings.base_radius * scale / settings.min_scale.midpoint(settings.max_scale);
        let height = if base > 0.0 { terrain.footing(at, base, tilt) } else { ground };
        Self { position: Vec3::new(at.x, height, at.y), scale, rotation: rotation.map(|part| part * shrink) }
    }
}

impl Field {
    /// The stands of a block's tiles, row by row, and how many candidates it took.
    pub(super) fn place(&self, species: usize, block: &Block) -> (Vec<Stand>, usize) {
        let planting = &self.planting;
        let area = self.tiling.area_of(block);
        let own = &planting.biome.species[species];
        let terrain = &*planting.terrain;
        let judge = Judge::new(planting, &own.habitat);
        let settings = &own.settings;
        let variants = own.variants();
        let footprints = LazyCell::new(|| Discs::new(&self.footprints(0..species, settings.footprint, area), area));
        let crowns = LazyCell::new(|| Discs::new(&self.crowns(0..species, area), area));

        let candidates = Candidates::new(Rng(planting.seed).of_name(&own.name).of(settings.seed), settings.spacing);
        let mut found = vec![Vec::new(); block.len() * variants];
        let mut work = 0;
        let searched = area.grown(0.01).within(terrain.area);
        let rarity = settings.density.recip();
        for square in candidates.squares(searched) {
            work += 4;
            if judge.rules_out(square.area.within(searched).grown(0.01)) {
                continue;
            }
            for (at, rank, number) in square.below(settings.density).filter(|&(at, ..)| searched.contains(at)) {
                work += 1;
                let needed = rank * rarity;
                let weight = judge.weight(at, needed);
                if weight > needed
                    && terrain.is_known(at)
                    && let Some(tile) = block.place_of(self.tiling.tile_at(at))
                    && footprints.over(at).next().is_none()
                    && (!judge.minds_shade() || weight * judge.shaded(crowns.shade(at)) > needed)
                {
                    let mut chance = square.chance(number);
                    let plant = Plant::new(at, settings, terrain, &mut chance);
                    found[tile * variants + chance.below(variants)].push(plant);
                    work += 2;
                }
            }
        }
        (found.chunks(variants).map(Stand::new).collect(), work)
    }

    /// What some species keep clear of a plant with its `own` footprint, as far as that touches `area`.
    pub(super) fn footprints(&self, species: std::ops::Range<usize>, own: f32, area: Area) -> Vec<Disc> {
        self.discs(species, area, |settings| settings.footprint + own, |settings, _| settings.footprint + own)
    }

    pub(super) fn crowns(&self, species: std::ops::Range<usize>, area: Area) -> Vec<Disc> {
        self.discs(species, area, SpeciesSettings::widest_crown, SpeciesSettings::crown)
    }

    fn discs(
        &self,
        species: std::ops::Range<usize>,
        area: Area,
        widest: impl Fn(&SpeciesSettings) -> f32,
        radius: impl Fn(&SpeciesSettings, f32) -> f32,
    ) -> Vec<Disc> {
        let mut discs = Vec::new();
        for species in species {
            let settings = &self.planting.biome.species[species].settings;
            let near = area.grown(widest(settings) + 0.02);
            for tile in self.tiling.tiles_in(near).filter(|_| widest(settings) > 0.0) {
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

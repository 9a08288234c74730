//! Explains why a species grows at a point, or does not, or grows nowhere.

use glam::Vec2;

use super::disc_grid::DiscGrid;
use super::habitat::HabitatSampler;
use super::{Field, Habitat, Map};
use crate::geometry::r2_point;
use crate::landscape::Area;

/// How many points are sampled to learn why a species has no plants.
const SAMPLE_COUNT: usize = 3000;

/// One factor of the probability that a plant stands at a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Factor {
    /// What the factor comes from.
    pub cause: Cause,
    /// The map's value at the point, if the cause is a rule.
    pub value: Option<f32>,
    /// The factor itself, from 0 to 1.
    pub weight: f32,
}

/// Something that limits where a species grows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    /// The terrain's height is unknown there.
    NoData,
    /// The habitat's rule with this index.
    Rule(usize),
    /// The density mask.
    Mask,
    /// A road or a plot that is kept clear.
    Clearing,
    /// The patch noise.
    Patches,
    /// The footprint of the species with this index.
    Footprint(usize),
    /// The species' density setting.
    Density,
}

/// Why a species has no plants.
#[derive(Clone, Debug, PartialEq)]
pub enum NoPlantsReason {
    /// This cause excludes the whole terrain.
    Nowhere(Cause),
    /// Each of these causes allows some point, but no point satisfies them all. The list is minimal.
    Apart(Vec<Cause>),
    /// There is room, but too little for its spacing and density.
    Sparse,
}

impl Field {
    /// Every factor that affects a species at a point. The index after the last species stands for the grass.
    pub fn factors(&self, species: usize, at: Vec2) -> Vec<Factor> {
        let planting = &self.planting;
        let here = Area::from_point(at);
        let definition = planting.biome.species.get(species);
        let habitat: &Habitat = definition.map_or(&planting.biome.turf, |definition| &definition.habitat);
        let sampler = HabitatSampler::new(planting, habitat);
        let factor = |cause: Cause, weight: f32| Factor { cause, value: None, weight };

        let mut factors = Vec::new();
        if !planting.terrain.is_known(at) {
            factors.push(factor(Cause::NoData, 0.0));
        }
        factors.extend(habitat.rules.iter().enumerate().filter_map(|(index, rule)| {
            let value = self.sample_map(&rule.map, species, at)?;
            Some(Factor { cause: Cause::Rule(index), value: Some(value), weight: rule.weight(value) })
        }));
        if habitat.mask_channel.is_some() {
            factors.push(factor(Cause::Mask, sampler.mask_weight(at)));
        }
        factors.extend(Some(factor(Cause::Clearing, planting.clearings.weight(at))).filter(|own| own.weight < 1.0));
        if habitat.patches.cover < 1.0 {
            factors.push(factor(Cause::Patches, sampler.patch_weight(at)));
        }
        if let Some(definition) = definition {
            let is_in_the_way = |&earlier: &usize| {
                let footprints = self.footprints(earlier..earlier + 1, definition.settings.footprint, here);
                DiscGrid::new(&footprints, here).covering(at).next().is_some()
            };
            factors.extend((0..species).find(is_in_the_way).map(|earlier| factor(Cause::Footprint(earlier), 0.0)));
            factors.push(factor(Cause::Density, definition.settings.density));
        }
        factors
    }

    /// The value of a map at a point. For shade, only the species before `species` count.
    pub fn sample_map(&self, map: &str, species: usize, at: Vec2) -> Option<f32> {
        let maps = &self.planting.maps;
        let here = Area::from_point(at);
        let shade = || (map == Map::Shade.key()).then(|| DiscGrid::new(&self.crowns(0..species, here), here).shade(at));
        maps.get(map).map(|grid| grid.sample(maps.area.uv_of(at))).or_else(shade)
    }

    /// Why a species has no plants, or None if it has some.
    pub fn explain_no_plants(&self, species: usize) -> Option<NoPlantsReason> {
        if self.count(species) > 0 {
            return None;
        }
        let blockers = |trial: usize| {
            let factors = self.factors(species, self.tiling.area.point_at(r2_point(trial)));
            factors.into_iter().filter(|factor| factor.weight <= 0.0).map(|factor| factor.cause).collect::<Vec<_>>()
        };
        let trials: Vec<_> = (0..SAMPLE_COUNT).map(blockers).collect();
        if trials.iter().any(Vec::is_empty) {
            return Some(NoPlantsReason::Sparse);
        }
        let mut causes = Vec::new();
        for &cause in trials.iter().flatten() {
            if !causes.contains(&cause) {
                causes.push(cause);
            }
        }
        if let Some(&cause) = causes.iter().find(|cause| trials.iter().all(|trial| trial.contains(cause))) {
            return Some(NoPlantsReason::Nowhere(cause));
        }
        for candidate in causes.clone() {
            let is_still_blocked =
                |trial: &Vec<Cause>| trial.iter().any(|cause| *cause != candidate && causes.contains(cause));
            if trials.iter().all(is_still_blocked) {
                causes.retain(|cause| *cause != candidate);
            }
        }
        Some(NoPlantsReason::Apart(causes))
    }
}

//! Why a species grows at a place, or does not, or grows nowhere.

use glam::Vec2;

use super::discs::Discs;
use super::habitat::Judge;
use super::{Area, Field, Habitat, Map};
use crate::geometry::scattered;

/// So many places are tried to learn why a species has no plants.
const TRIALS: usize = 3000;

/// One of the things that the chance of a plant is the product of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Factor {
    pub cause: Cause,
    /// Of the map, for a rule.
    pub value: Option<f32>,
    pub weight: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    NoData,
    /// By its place among the habitat's.
    Rule(usize),
    Mask,
    Patches,
    /// The footprint of the species at this place in the biome.
    Footprint(usize),
    Density,
}

/// Why a species has no plants.
#[derive(Clone, Debug, PartialEq)]
pub enum Barren {
    /// This is met nowhere.
    Nowhere(Cause),
    /// Each of these is met somewhere, but never all at one place. None of them can be left out.
    Apart(Vec<Cause>),
    /// There is room, but too little for its spacing and density.
    Sparse,
}

impl Field {
    /// All that bears on a species at a place. The grass comes after the last species.
    pub fn factors(&self, species: usize, at: Vec2) -> Vec<Factor> {
        let planting = &self.planting;
        let here = Area::at(at);
        let own = planting.biome.species.get(species);
        let habitat: &Habitat = own.map_or(&planting.biome.turf, |own| &own.habitat);
        let judge = Judge::new(planting, habitat);
        let plain = |cause: Cause, weight: f32| Factor { cause, value: None, weight };

        let mut factors = Vec::from_iter((!planting.terrain.is_known(at)).then(|| plain(Cause::NoData, 0.0)));
        factors.extend(habitat.rules.iter().enumerate().filter_map(|(place, rule)| {
            let value = self.value(&rule.map, species, at)?;
            Some(Factor { cause: Cause::Rule(place), value: Some(value), weight: rule.weight(value) })
        }));
        factors.extend(habitat.mask_channel.map(|_| plain(Cause::Mask, judge.masked(at))));
        factors.extend((habitat.patches.cover < 1.0).then(|| plain(Cause::Patches, judge.patched(at))));
        if let Some(own) = own {
            let is_in_the_way = |&earlier: &usize| {
                let footprints = self.footprints(earlier..earlier + 1, own.settings.footprint, here);
                Discs::new(&footprints, here).over(at).next().is_some()
            };
            factors.extend((0..species).find(is_in_the_way).map(|earlier| plain(Cause::Footprint(earlier), 0.0)));
            factors.push(plain(Cause::Density, own.settings.density));
        }
        factors
    }

    /// A map at a place, as a species finds it.
    pub fn value(&self, map: &str, species: usize, at: Vec2) -> Option<f32> {
        let maps = &self.planting.maps;
        let here = Area::at(at);
        let shade = || (map == Map::Shade.key()).then(|| Discs::new(&self.crowns(0..species, here), here).shade(at));
        maps.get(map).map(|grid| grid.sample(maps.area.share(at))).or_else(shade)
    }

    /// None if the species has plants.
    pub fn barren(&self, species: usize) -> Option<Barren> {
        if self.count(species) > 0 {
            return None;
        }
        let against = |trial: usize| {
            let factors = self.factors(species, self.tiling.area.point(scattered(trial)));
            factors.into_iter().filter(|factor| factor.weight <= 0.0).map(|factor| factor.cause).collect::<Vec<_>>()
        };
        let trials: Vec<_> = (0..TRIALS).map(against).collect();
        if trials.iter().any(Vec::is_empty) {
            return Some(Barren::Sparse);
        }
        let mut causes = Vec::new();
        for &cause in trials.iter().flatten() {
            causes.extend((!causes.contains(&cause)).then_some(cause));
        }
        if let Some(&cause) = causes.iter().find(|cause| trials.iter().all(|trial| trial.contains(cause))) {
            return Some(Barren::Nowhere(cause));
        }
        for spared in causes.clone() {
            let holds = |trial: &Vec<Cause>| trial.iter().any(|cause| *cause != spared && causes.contains(cause));
            if trials.iter().all(holds) {
                causes.retain(|cause| *cause != spared);
            }
        }
        Some(Barren::Apart(causes))
    }
}

//! A small valley with a lake, and a biome of three species on it.

use std::sync::{Arc, LazyLock};

use cullery_core::landscape::*;
use cullery_core::vegetation::*;
use glam::Vec2;

pub fn terrain(side: usize, size: f32, height: impl Fn(f32, f32) -> f32) -> Terrain {
    let at = |sample: usize| (sample as f32 / (side - 1) as f32 - 0.5) * size;
    Terrain::new(Grid::from_fn(side, side, |column, row| height(at(column), at(row))), Vec2::splat(size))
}

pub fn maps_of(terrain: &Terrain, level: Option<f32>) -> Maps {
    Maps::bake(terrain, &Water { level, rivers: Vec::new() }, Default::default(), Vec::new(), |_| {})
}

pub fn species(name: &str, spacing: f32, footprint: f32, rules: &[(Map, f32, f32, f32)]) -> Species {
    let rule = |&(map, min, max, fade): &(Map, f32, f32, f32)| Rule {
        map: map.key().into(),
        min: Some(min),
        max: Some(max),
        fade,
    };
    Species {
        name: name.into(),
        settings: SpeciesSettings { spacing, footprint, density: 0.7, ..Default::default() },
        habitat: Habitat {
            rules: rules.iter().map(rule).collect(),
            mask_channel: Some(Channel::Red),
            ..Default::default()
        },
        ..Default::default()
    }
}

pub fn on(terrain: Terrain, level: Option<f32>, species: Vec<Species>) -> Planting {
    let maps = Arc::new(maps_of(&terrain, level));
    let mask = DensityMask::full(terrain.area);
    Planting {
        terrain: Arc::new(terrain),
        maps,
        mask,
        clearings: Arc::default(),
        biome: Arc::new(Biome { species, ..Default::default() }),
        seed: 1,
    }
}

pub const CROWN: f32 = 4.0;

pub fn valley(seed: u32) -> Planting {
    static VALLEY: LazyLock<Planting> = LazyLock::new(|| {
        let mut tree = species("Tree", 5.0, 2.0, &[(Map::Slope, 0.0, 14.0, 3.0), (Map::WaterDistance, 6.0, 1e9, 3.0)]);
        tree.settings = SpeciesSettings { canopy_radius: CROWN, min_scale: 1.0, max_scale: 1.0, ..tree.settings };
        let bush = species("Bush", 1.5, 0.6, &[(Map::WaterDistance, 2.0, 1e9, 1.0)]);
        let fern = species("Fern", 1.0, 0.0, &[(Map::Shade, 0.3, 1.0, 0.1)]);
        on(
            terrain(97, 96.0, |x, z| 0.004 * x * x + 0.02 * z + 0.2 * (0.3 * z).sin()),
            Some(0.3),
            vec![tree, bush, fern],
        )
    });
    Planting { seed, ..VALLEY.clone() }
}

pub fn with(planting: &Planting, change: impl FnOnce(&mut Vec<Species>)) -> Planting {
    let mut changed = planting.clone();
    change(&mut Arc::make_mut(&mut changed.biome).species);
    changed
}

pub fn cleared(planting: &Planting, at: Vec2, radius: f32) -> Planting {
    let mut changed = planting.clone();
    changed.mask.paint(
        &planting.mask,
        Dab { ends: [at; 2], radius, softness: 0.0, strength: 1.0, channel: Channel::Red, value: 0 },
    );
    changed
}

/// The plants of a species, in an order that does not depend on the tiles.
pub fn plants(field: &Field, species: usize) -> Vec<Plant> {
    let mut plants: Vec<_> = field.plants(species).map(|(_, plant)| *plant).collect();
    plants.sort_by_key(|plant| plant.position.to_array().map(f32::to_bits));
    plants
}

//! The plants, named and grouped as every export has them.

use std::collections::BTreeMap;

use crate::document::{Model, stem};
use cullery_core::landscape::Plant;
use cullery_core::vegetation::{Field, Species};
use glam::Vec3;

/// The plants, with what they look like and how far they move.
pub struct Planted<'a> {
    pub field: &'a Field,
    /// For each species, each variant and its name, which is safe in a path.
    pub models: Vec<Vec<(String, Model)>>,
    /// For each of those, the scale that brings it to the height of its species.
    pub fits: Vec<Vec<f32>>,
    pub shift: Vec3,
}

/// A user's model is named for its file, and a generated one for its species. Only the same file gets the same name.
pub fn name_models(all: &[Species], models: Vec<Vec<Model>>) -> Vec<Vec<(String, Model)>> {
    let mut taken = Vec::new();
    let mut of_files = BTreeMap::new();
    let mut name = |species: &Species, variant: usize| match species.models.get(variant) {
        Some(file) => of_files.entry(file.clone()).or_insert_with(|| claim(stem(file), &mut taken)).clone(),
        None => claim(&format!("{}_{}", species.name, variant + 1), &mut taken),
    };
    all.iter()
        .zip(models)
        .map(|(species, models)| {
            models.into_iter().enumerate().map(|(variant, model)| (name(species, variant), model)).collect()
        })
        .collect()
}

/// The name with nothing that means something in a path, a node's name or a quoted string.
pub fn sanitise(name: &str) -> String {
    name.chars().map(|each| if each.is_alphanumeric() || each == '-' { each } else { '_' }).collect()
}

pub fn sanitised_names(all: &[Species]) -> Vec<String> {
    let mut taken = Vec::new();
    all.iter().map(|species| claim(&species.name, &mut taken)).collect()
}

/// A safe name that is not yet `taken`, in any letter case.
fn claim(name: &str, taken: &mut Vec<String>) -> String {
    let mut name = sanitise(name);
    while taken.contains(&name.to_lowercase()) {
        name.push('_');
    }
    taken.push(name.to_lowercase());
    name
}

/// The plants of one variant on one part of the terrain, which an engine can cull as one.
pub struct Batch {
    pub species: usize,
    pub variant: usize,
    pub name: String,
    /// Their scales are against the model as it was made.
    pub plants: Vec<Plant>,
}

impl Planted<'_> {
    pub fn species(&self) -> &[Species] {
        &self.field.planting.biome.species
    }

    pub fn plants_of(&self, species: usize, variant: usize) -> Vec<Plant> {
        let stands = self.field.stands(species).iter();
        let plants = stands.flat_map(|stand| {
            stand.variants().filter(|(own, _)| *own == variant).flat_map(|(_, range)| &stand.plants[range])
        });
        plants.map(|plant| self.exported(plant, species, variant)).collect()
    }

    /// At the chosen origin, and with its scale against the model as it was made.
    fn exported(&self, plant: &Plant, species: usize, variant: usize) -> Plant {
        Plant { position: plant.position + self.shift, scale: plant.scale * self.fits[species][variant], ..*plant }
    }

    /// The parts are 128 m or more a side, and there are up to 8 × 8.
    pub fn batches(&self) -> Vec<Batch> {
        let tiling = self.field.tiling;
        let side = (tiling.size.max_element().div_ceil(8)).max((128.0 / tiling.side).ceil() as u32);
        let mut found = BTreeMap::<_, Vec<_>>::new();
        for species in 0..self.models.len() {
            for (tile, stand) in self.field.stands(species).iter().enumerate() {
                for (variant, range) in stand.variants() {
                    let moved = stand.plants[range].iter().map(|plant| self.exported(plant, species, variant));
                    found
                        .entry((species, variant, (tiling.coordinates(tile) / side).to_array()))
                        .or_default()
                        .extend(moved);
                }
            }
        }
        let names = sanitised_names(self.species());
        let batch = |((species, variant, [x, z]), plants): ((usize, usize, [u32; 2]), _)| Batch {
            species,
            variant,
            name: format!("{}_{}_x{x}_z{z}", names[species], variant + 1),
            plants,
        };
        found.into_iter().map(batch).collect()
    }
}

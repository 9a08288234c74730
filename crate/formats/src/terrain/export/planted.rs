//! The plants, named and grouped as every export has them.

use std::collections::BTreeMap;

use cullery_core::vegetation::{Field, Plant, Species};
use cullery_document::vegetation::Model;
use glam::Vec3;

/// The plants, with what they look like and how far they move.
pub struct Planted<'a> {
    pub field: &'a Field,
    /// For each species, each variant and its name, which is safe in a path.
    pub models: Vec<Vec<(String, Model)>>,
    pub shift: Vec3,
}

/// A user's model is named for its file, and a generated one for its species.
pub fn named(all: &[Species], models: Vec<Vec<Model>>) -> Vec<Vec<(String, Model)>> {
    let variants = |((species, models), own): ((&Species, Vec<Model>), String)| {
        let name = |variant: usize| match species.models.get(variant) {
            Some(file) => safe(file.split('.').next().unwrap_or(file)),
            None => format!("{own}_{}", variant + 1),
        };
        (0..).map(name).zip(models).collect()
    };
    all.iter().zip(models).zip(safe_names(all)).map(variants).collect()
}

/// With nothing that means something in a path, a node's name or a quoted string.
pub fn safe(name: &str) -> String {
    name.chars().map(|each| if each.is_alphanumeric() || each == '-' { each } else { '_' }).collect()
}

/// Those of some species, no two of which are alike in any letter case.
pub fn safe_names(all: &[Species]) -> Vec<String> {
    all.iter().fold(Vec::<String>::new(), |mut names, species| {
        let mut name = safe(&species.name);
        while names.iter().any(|taken| taken.to_lowercase() == name.to_lowercase()) {
            name.push('_');
        }
        names.push(name);
        names
    })
}

/// The plants of one variant on one part of the terrain, which an engine can cull as one.
pub struct Batch {
    pub species: usize,
    pub variant: usize,
    pub name: String,
    pub plants: Vec<Plant>,
}

impl Planted<'_> {
    pub fn species(&self) -> &[Species] {
        &self.field.planting.biome.species
    }

    /// The parts are 128 m or more a side, and there are up to 8 × 8.
    pub fn batches(&self) -> Vec<Batch> {
        let tiling = self.field.tiling;
        let side = (tiling.size.max_element().div_ceil(8)).max((128.0 / tiling.side).ceil() as u32);
        let mut found = BTreeMap::<_, Vec<_>>::new();
        for species in 0..self.models.len() {
            for (tile, stand) in self.field.stands(species).iter().enumerate() {
                for (variant, range) in stand.variants() {
                    let moved = stand.plants[range]
                        .iter()
                        .map(|&plant| Plant { position: plant.position + self.shift, ..plant });
                    found.entry((species, variant, (tiling.place(tile) / side).to_array())).or_default().extend(moved);
                }
            }
        }
        let names = safe_names(self.species());
        let batch = |((species, variant, [x, z]), plants): ((usize, usize, [u32; 2]), _)| Batch {
            species,
            variant,
            name: format!("{}_{}_x{x}_z{z}", names[species], variant + 1),
            plants,
        };
        found.into_iter().map(batch).collect()
    }
}

//! What each species looks like.

use std::collections::BTreeMap;
use std::sync::Arc;

use cullery_core::geometry::Bounds;
use cullery_core::scene::{Material, Mesh};
use cullery_core::vegetation::{Form, LODS, Species, SpeciesSettings};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::presets::fitted;
use super::{Land, VegetationSection, typical};
use crate::unique;

/// One variant of a species, with its foot at the origin.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Model {
    /// The path of its file. None if it is generated, and so has the one material of generated plants.
    pub file: Option<String>,
    pub lods: [Arc<Mesh>; LODS],
    pub bounds: Bounds,
}

/// Keeps generated models for as long as a species has them.
#[derive(Default)]
pub struct Library(BTreeMap<(Form, Option<[u8; 3]>, usize), Model>);

impl Model {
    pub fn new(file: Option<String>, lods: [Arc<Mesh>; LODS]) -> Self {
        Self { file, bounds: Bounds::around(lods.iter().flat_map(|mesh| mesh.positions.iter().copied())), lods }
    }

    /// One that has fallen, about its middle.
    pub fn leaf() -> Mesh {
        cullery_flora::fallen_leaf()
    }

    /// Of every generated model.
    pub fn material() -> Material {
        cullery_flora::material()
    }

    /// Of a species' generated models, in sRGB.
    pub fn color_of(species: &Species) -> [u8; 3] {
        species.color.unwrap_or(cullery_flora::natural_color(species.form))
    }

    pub fn generated(form: Form, color: Option<[u8; 3]>, variant: usize) -> Self {
        Self::new(None, std::array::from_fn(|lod| Arc::new(cullery_flora::generate(form, color, variant, lod))))
    }

    /// Makes this model, whose file is called `name`, one more variant of a species.
    /// If it is the first, and far from the size of the generated plants, the species is scaled to look as large as it did.
    pub fn join(&self, name: &str, species: &mut Species) {
        let ratio = Self::generated(species.form, None, 0).bounds.radius() / self.bounds.radius();
        if species.models.is_empty() && !(0.4..2.5).contains(&ratio) {
            let SpeciesSettings { min_scale, max_scale, .. } = &mut species.settings;
            [*min_scale, *max_scale] =
                [*min_scale, *max_scale].map(|scale| ((scale * ratio * 100.0).round() / 100.0).clamp(0.001, 1000.0));
        }
        species.models.push(name.into());
    }

    /// A species of this model, whose file is called `name`, with a name that none of `others` has.
    /// A model of under two metres is taken for a miniature, and enlarged.
    pub fn species(&self, name: &str, extent: Vec2, others: &[Species]) -> Species {
        let size = self.bounds.size().max(glam::Vec3::splat(0.005));
        let scale = (4.0 / size.max_element()).round().clamp(1.0, 500.0).powi((size.max_element() < 2.0).into());
        let (radius, is_tree) = ((size.x.max(size.z) * scale / 2.0).clamp(0.1, 40.0), size.y * scale > 3.0);
        let tidy = |metres: f32| (metres * 10.0).round() / 10.0;
        let mut species = typical(
            &unique(stem(name), others, |other| &other.name),
            if is_tree { Form::Broadleaf } else { Form::Bush },
        );
        species.models.push(name.into());
        species.settings = SpeciesSettings {
            spacing: tidy(radius * 3.0).max(if is_tree { 5.0 } else { 2.5 }),
            density: 0.3,
            // It may be a rock, or a hut.
            sway: 0.0,
            footprint: tidy(radius * 0.6),
            min_scale: tidy(scale * 0.8),
            max_scale: tidy(scale * 1.2),
            base_radius: tidy(radius * 0.2),
            canopy_radius: if is_tree { tidy(radius * 1.2) } else { 0.0 },
            ..species.settings
        };
        fitted(species, extent)
    }
}

/// Puts a species after those that are at least as large, which it then makes way for. Returns its place.
pub fn enlist(species: Species, all: &mut Vec<Species>) -> usize {
    let is_larger = |other: &Species| other.settings.footprint >= species.settings.footprint;
    let place = all.iter().rposition(is_larger).map_or(0, |last| last + 1);
    all.insert(place, species);
    place
}

/// A model file's name without its extension, or without both of `.gltf.glb`.
pub fn stem(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem.strip_suffix(".gltf").unwrap_or(stem))
}

impl Library {
    /// For each species, its variants. A generated one stands in for a file that is missing.
    pub fn models(&mut self, land: &Land, section: &VegetationSection) -> Vec<Vec<Model>> {
        let mut before = std::mem::take(&mut self.0);
        let mut model = |species: &Species, variant: usize| {
            let own = species.models.get(variant).and_then(|name| land.model(section.model_path(name)?));
            let key @ (form, color, _) = (species.form, species.color, variant);
            let generate = || before.remove(&key).unwrap_or_else(|| Model::generated(form, color, variant));
            own.unwrap_or_else(|| self.0.entry(key).or_insert_with(generate)).clone()
        };
        section
            .biome
            .species
            .iter()
            .map(|species| (0..species.variants()).map(|variant| model(species, variant)).collect())
            .collect()
    }
}

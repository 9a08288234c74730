//! What each species looks like.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use cullery_core::geometry::Aabb;
use cullery_core::scene::{Material, Mesh};
use cullery_core::vegetation::{Form, LOD_COUNT, Species, SpeciesSettings};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::presets::fit_to_extent;
use super::validation::HEIGHTS;
use super::{Assets, ModelFile, Work, typical_species};
use crate::flora;
use cullery_formats::names::unique;

/// One variant of a species, with its foot at the origin.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Model {
    /// None if it is generated, and so has the one material of generated plants.
    pub file: Option<ModelFile>,
    pub lods: [Arc<Mesh>; LOD_COUNT],
    pub bounds: Aabb,
}

/// Keeps generated and fitted models for as long as a species has them.
#[derive(Default)]
pub struct ModelCache {
    generated: BTreeMap<(Form, Option<[u8; 3]>, usize), Model>,
    /// Each with the finest mesh of the model that it was made from, and its scale against that.
    fitted: Vec<(Arc<Mesh>, f32, Model)>,
}

impl Model {
    pub fn new(file: Option<ModelFile>, lods: [Arc<Mesh>; LOD_COUNT]) -> Self {
        Self { file, bounds: Aabb::around(lods.iter().flat_map(|mesh| mesh.positions.iter().copied())), lods }
    }

    /// A fallen leaf, centred on the origin.
    pub fn leaf() -> Mesh {
        flora::fallen_leaf()
    }

    /// The material of every generated model.
    pub fn material() -> Material {
        flora::material()
    }

    /// The colour of a species' generated models, in sRGB.
    pub fn color_of(species: &Species) -> [u8; 3] {
        species.color.unwrap_or(flora::natural_color(species.form))
    }

    pub fn generated(form: Form, color: Option<[u8; 3]>, variant: usize) -> Self {
        Self::new(None, std::array::from_fn(|lod| Arc::new(flora::generate(form, color, variant, lod))))
    }

    /// From its foot to its top. Of one that is nearly flat, such as a lily pad, an eighth of its width.
    pub fn height(&self) -> f32 {
        self.bounds.max.y.max(self.bounds.size().max_element() / 8.0).max(1e-6)
    }

    fn scaled(&self, fit: f32) -> Self {
        let scaled = |mesh: &Arc<Mesh>| {
            let positions = mesh.positions.iter().map(|&position| position * fit).collect();
            Arc::new(Mesh { positions, ..Mesh::clone(mesh) })
        };
        Self::new(self.file.clone(), self.lods.each_ref().map(scaled))
    }

    /// A species of this model, whose file is called `name`, with a name that none of `others` has.
    /// A model of under two metres is taken for a miniature, and enlarged.
    pub fn species(&self, name: &str, extent: Vec2, others: &[Species]) -> Species {
        let size = self.bounds.size().max(glam::Vec3::splat(0.005));
        let is_miniature = size.max_element() < 2.0;
        let scale = if is_miniature { (4.0 / size.max_element()).round().clamp(1.0, 500.0) } else { 1.0 };
        let radius = (size.x.max(size.z) * scale / 2.0).clamp(0.1, 40.0);
        let is_tree = size.y * scale > 3.0;
        let tidy = |metres: f32| (metres * 10.0).round() / 10.0;
        let mut species = typical_species(
            &unique(stem(name), others, |other| &other.name),
            if is_tree { Form::Broadleaf } else { Form::Bush },
        );
        species.models.push(name.into());
        species.height = Some(within_heights(self.height() * scale));
        species.settings = SpeciesSettings {
            spacing: tidy(radius * 3.0).max(if is_tree { 5.0 } else { 2.5 }),
            density: 0.3,
            // It may be a rock, or a hut.
            sway: 0.0,
            footprint: tidy(radius * 0.6),
            base_radius: tidy(radius * 0.2),
            canopy_radius: if is_tree { tidy(radius * 1.2) } else { 0.0 },
            ..species.settings
        };
        fit_to_extent(species, extent)
    }
}

/// Puts a species after those that are at least as large, which it then makes way for. Returns its index.
pub fn insert_species(species: Species, all: &mut Vec<Species>) -> usize {
    let is_larger = |other: &Species| other.settings.footprint >= species.settings.footprint;
    let index = all.iter().rposition(is_larger).map_or(0, |last| last + 1);
    all.insert(index, species);
    index
}

/// A model file's name without its extension, or without both of `.gltf.glb`.
pub fn stem(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem.strip_suffix(".gltf").unwrap_or(stem))
}

/// The height of the first generated variant of a form. The others differ a little, and stay so.
fn natural_height(form: Form) -> f32 {
    static MEASURED: [OnceLock<f32>; Form::Rock as usize + 1] = [const { OnceLock::new() }; _];
    *MEASURED[form as usize].get_or_init(|| {
        let coarse = flora::generate(form, None, 0, 1);
        (Aabb::around(coarse.positions).max.y * 100.0).round() / 100.0
    })
}

fn within_heights(height: f32) -> f32 {
    height.clamp(*HEIGHTS.start(), *HEIGHTS.end())
}

impl Assets {
    /// Gives a species that has no height the one that its plants have now, so that they keep it when its models change.
    pub fn give_height(&self, species: &mut Species, files: &[ModelFile]) {
        if species.height.is_some() {
            return;
        }
        let Some(model) = species.models.first().and_then(|name| self.model_named(name, files)) else {
            species.height = Some(natural_height(species.form));
            return;
        };
        // Its scales make up for the size of that model, as twelvefold does for a miniature.
        let SpeciesSettings { min_scale, max_scale, .. } = &mut species.settings;
        let mean = min_scale.midpoint(*max_scale);
        *min_scale = (*min_scale / mean).max(0.001);
        *max_scale /= mean;
        species.height = Some(within_heights(model.height() * mean));
    }

    /// For each variant of a species, the scale that brings it to the height of the species.
    pub fn fits(&self, species: &Species, files: &[ModelFile]) -> Vec<f32> {
        let own_height = |variant: usize| {
            let own = species.models.get(variant).and_then(|name| self.model_named(name, files));
            own.map_or_else(|| natural_height(species.form), Model::height)
        };
        (0..species.variant_count())
            .map(|variant| species.height.map_or(1.0, |height| height / own_height(variant)))
            .collect()
    }

    fn model_named(&self, name: &str, files: &[ModelFile]) -> Option<&Model> {
        self.model(files.iter().find(|file| file.name == name)?)
    }
}

impl ModelCache {
    /// For each species, its variants at the sizes that they were made at. A generated one stands in for a missing file.
    pub fn originals(&mut self, assets: &Assets, work: &Work) -> Vec<Vec<Model>> {
        let mut before = std::mem::take(&mut self.generated);
        let mut model = |species: &Species, variant: usize| {
            let own = species.models.get(variant).and_then(|name| assets.model_named(name, &work.models));
            let key @ (form, color, _) = (species.form, species.color, variant);
            let generate = || before.remove(&key).unwrap_or_else(|| Model::generated(form, color, variant));
            own.unwrap_or_else(|| self.generated.entry(key).or_insert_with(generate)).clone()
        };
        let variants =
            |species: &Species| (0..species.variant_count()).map(|variant| model(species, variant)).collect();
        work.biome.species.iter().map(variants).collect()
    }

    /// For each species, its variants scaled to its height.
    pub fn models(&mut self, assets: &Assets, work: &Work) -> Vec<Vec<Model>> {
        let mut all = self.originals(assets, work);
        let before = std::mem::take(&mut self.fitted);
        for (models, species) in all.iter_mut().zip(&work.biome.species) {
            for (model, fit) in models.iter_mut().zip(assets.fits(species, &work.models)).filter(|(_, fit)| *fit != 1.0)
            {
                let finest = model.lods[0].clone();
                let known = before.iter().find(|(source, scale, _)| Arc::ptr_eq(source, &finest) && *scale == fit);
                *model = known.map_or_else(|| model.scaled(fit), |(.., fitted)| fitted.clone());
                self.fitted.push((finest, fit, model.clone()));
            }
        }
        all
    }
}

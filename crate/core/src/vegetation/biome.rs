//! The species to plant, and their settings.

use serde::{Deserialize, Serialize};

use super::Habitat;
use super::candidates::PACKING;
use crate::landscape::{GrassSettings, MAX_VARIANTS};

/// The most species that a biome may have.
pub const MAX_SPECIES: usize = 64;

/// An ordered list of species. An earlier one keeps its footprint clear of the later ones, and shades them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Biome {
    /// The name that the user knows it by.
    pub name: String,
    /// The species, in order of priority.
    pub species: Vec<Species>,
    /// Where grass grows. Grass is not placed plant by plant, but covers the ground as far as the habitat suits it.
    pub turf: Habitat,
    /// How the grass looks.
    pub grass: GrassSettings,
}

/// One kind of plant, and where it grows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Species {
    /// Seeds the placement, so the plants stay where they are when the species moves within the biome.
    pub name: String,
    /// The kind of plant to generate if it has no models.
    pub form: Form,
    /// The sRGB colour of a generated plant's leaves, petals or stone. None is the form's default.
    pub color: Option<[u8; 3]>,
    /// The names of model files, one for each variant. With none, the variants are generated.
    pub models: Vec<String>,
    /// The height of a plant at scale 1, in metres. Every variant is fitted to it. With none, each keeps its modelled
    /// size.
    #[serde(default)]
    pub height: Option<f32>,
    /// Its spacing, scale and look.
    pub settings: SpeciesSettings,
    /// Where it grows.
    pub habitat: Habitat,
}

/// The kinds of plant that can be generated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[expect(missing_docs, reason = "the names say it")]
pub enum Form {
    Conifer,
    Broadleaf,
    Birch,
    #[default]
    Bush,
    Fern,
    Reed,
    Tussock,
    Flower,
    Cactus,
    Rock,
}

crate::settings! {
    /// How the plants of a species are spaced, scaled and drawn.
    #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
    pub struct SpeciesSettings {
        /// No two of these plants are nearer than this.
        spacing: f32 = 3.0, "Spacing", 0.1 to 500.0 by 0.1 "m";
        /// The share of the places that get a plant where all else suits it.
        density: f32 = 1.0, "Density", 0.0 to 1.0 by 0.01 "";
        /// Plants of two species are no nearer than the sum of their footprints.
        footprint: f32 = 0.0, "Footprint", 0.0 to 50.0 by 0.1 "m";
        /// The smallest that a plant is, against the height of its species.
        min_scale: f32 = 0.8, "Min scale", 0.001 to 1000.0 by 0.05 "×";
        /// The largest.
        max_scale: f32 = 1.2, "Max scale", 0.001 to 1000.0 by 0.05 "×";
        /// At 0 a plant stands upright, and at 1 square to the ground.
        alignment: f32 = 0.0, "Alignment", 0.0 to 1.0 by 0.05 "";
        /// Of the trunk. A plant is sunk until none of this is above the ground.
        base_radius: f32 = 0.0, "Base radius", 0.0 to 20.0 by 0.05 "m";
        /// How far the crown of a plant of middling scale casts shade.
        canopy_radius: f32 = 0.0, "Canopy radius", 0.0 to 50.0 by 0.1 "m";
        /// How dark it is under the middle of the crown.
        canopy_opacity: f32 = 0.8, "Canopy opacity", 0.0 to 1.0 by 0.05 "";
        /// How far its top leans in a wind of 10 m/s, as a share of its height.
        sway: f32 = 0.0, "Sway", 0.0 to 1.0 by 0.01 "";
        /// How many shapes are generated.
        variants: u32 = 3, "Variants", 1 to 8 by 1 "";
        /// Beyond this, a plant is not drawn.
        draw_distance: f32 = 1000.0, "Draw distance", 1.0 to 50000.0 by 1.0 "m";
        /// Another number gives this species other places.
        seed: u32 = 0, "Seed", 0 to 9999 by 1 "";
    }
}

impl Species {
    /// How many different meshes it has: from 1 to [`MAX_VARIANTS`].
    pub fn variant_count(&self) -> usize {
        if self.models.is_empty() { self.settings.variants as usize } else { self.models.len() }.clamp(1, MAX_VARIANTS)
    }

    /// How many plants would stand on this area, if all of it suited them.
    pub fn max_count_on(&self, square_metres: f32) -> f32 {
        let SpeciesSettings { spacing, density, .. } = self.settings;
        square_metres * PACKING * density / (spacing * spacing)
    }
}

impl SpeciesSettings {
    /// The radius of a plant's shade.
    pub(super) fn crown_radius(&self, scale: f32) -> f32 {
        if self.canopy_opacity > 0.0 {
            self.canopy_radius * scale / self.min_scale.midpoint(self.max_scale)
        } else {
            0.0
        }
    }

    pub(super) fn max_crown_radius(&self) -> f32 {
        self.crown_radius(self.max_scale.max(self.min_scale))
    }
}

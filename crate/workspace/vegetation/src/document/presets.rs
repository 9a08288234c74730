//! Biomes to start from.

use cullery_core::landscape::GrassSettings;
use cullery_core::vegetation::Form::{self, *};
use cullery_core::vegetation::Map::{
    self, Aridity, JanuaryTemperature, Shade, Slope, SoilDepth, Sunlight, Talus, Temperature, WaterDepth,
    WaterDistance, Wetness,
};
use cullery_core::vegetation::{Biome, Channel, Habitat, PatchSettings, Rule, Species, SpeciesSettings};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// On a large terrain, a preset is spaced out until no tree could have more plants than this, and nothing else a third as many.
const MAX_TREES: f32 = 600_000.0;
const UNBOUNDED: f32 = f32::INFINITY;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Preset {
    Temperate,
    Alpine,
    Arid,
}

/// A map, a range and a fade.
type Range = (Map, f32, f32, f32);

impl Preset {
    pub const ALL: [Self; 3] = [Self::Temperate, Self::Alpine, Self::Arid];

    /// The biome, spaced for a terrain of this size. All of it follows the red channel of the mask.
    pub fn for_extent(self, extent: Vec2) -> Biome {
        let mut biome = match self {
            Self::Temperate => temperate(),
            Self::Alpine => alpine(),
            Self::Arid => arid(),
        };
        biome.species = biome.species.into_iter().map(|species| fit_to_extent(species, extent)).collect();
        biome
    }

    /// The yearly rainfall that it is at home in, in millimetres.
    pub fn rainfall(self) -> f32 {
        [900.0, 1300.0, 160.0][self as usize]
    }
}

/// Widens the spacing of a species, if the terrain is large.
pub fn fit_to_extent(mut species: Species, extent: Vec2) -> Species {
    let budget = match species.form {
        Conifer | Broadleaf => MAX_TREES,
        // Only the shores suit it.
        Reed => MAX_TREES * 10.0,
        _ => MAX_TREES / 3.0,
    };
    let wider = (species.max_count_on(extent.element_product()) / budget).sqrt();
    if wider > 1.0 {
        species.settings.spacing = ((species.settings.spacing * wider * 10.0).ceil() / 10.0).min(500.0);
        species.habitat.patches.scale = (species.habitat.patches.scale * wider * wider.min(3.0)).round().min(5000.0);
    }
    species
}

/// A species of this form that grows on any dry ground that is not too steep.
pub fn typical_species(name: &str, form: Form) -> Species {
    let (spacing, footprint, base_radius, canopy_radius, alignment, sway, draw_distance) = match form {
        Conifer => (5.0, 1.2, 0.4, 3.4, 0.0, 0.04, 30_000.0),
        Broadleaf => (8.0, 1.8, 0.55, 5.5, 0.0, 0.05, 30_000.0),
        Birch => (5.5, 0.8, 0.25, 3.0, 0.05, 0.1, 30_000.0),
        Bush => (2.4, 0.6, 0.3, 0.0, 0.4, 0.1, 1200.0),
        Fern => (1.2, 0.1, 0.05, 0.0, 0.6, 0.2, 140.0),
        Reed => (0.55, 0.0, 0.2, 0.0, 0.0, 0.4, 700.0),
        Tussock => (1.3, 0.0, 0.1, 0.0, 0.5, 0.4, 250.0),
        Flower => (0.8, 0.0, 0.0, 0.0, 0.8, 0.4, 160.0),
        Cactus => (9.0, 0.6, 0.25, 0.0, 0.0, 0.0, 3000.0),
        Rock => (3.0, 0.5, 0.4, 0.0, 1.0, 0.0, 1500.0),
    };
    let settings = SpeciesSettings {
        spacing,
        footprint,
        base_radius,
        canopy_radius,
        alignment,
        sway,
        draw_distance,
        ..SpeciesSettings::default()
    };
    let habitat = habitat(&[(Slope, -UNBOUNDED, 32.0, 6.0), (WaterDistance, 2.0, UNBOUNDED, 1.0)]);
    Species {
        name: name.into(),
        form,
        settings: SpeciesSettings { density: 0.5, ..settings },
        habitat,
        ..Species::default()
    }
}

fn habitat(ranges: &[Range]) -> Habitat {
    let closed = |end: f32| Some(end).filter(|end| end.is_finite());
    let rule =
        |&(map, min, max, fade): &Range| Rule { map: map.key().into(), min: closed(min), max: closed(max), fade };
    Habitat { rules: ranges.iter().map(rule).collect(), mask_channel: Some(Channel::Red), ..Habitat::default() }
}

struct SpeciesBuilder(Species);

fn species(name: &str, form: Form, density: f32, ranges: &[Range]) -> SpeciesBuilder {
    let mut species = Species { habitat: habitat(ranges), ..typical_species(name, form) };
    species.settings.density = density;
    SpeciesBuilder(species)
}

impl SpeciesBuilder {
    fn patches(mut self, cover: f32, scale: f32, seed: u32) -> Self {
        self.0.habitat.patches = PatchSettings { cover, scale, seed };
        self
    }

    fn scale(mut self, min_scale: f32, max_scale: f32) -> Self {
        self.0.settings = SpeciesSettings { min_scale, max_scale, ..self.0.settings };
        self
    }

    fn color(mut self, color: [u8; 3]) -> Self {
        self.0.color = Some(color);
        self
    }
}

fn biome(name: &str, builders: impl IntoIterator<Item = SpeciesBuilder>, turf: Habitat, dryness: f32) -> Biome {
    let grass = GrassSettings { dryness, ..GrassSettings::default() };
    Biome { name: name.into(), species: builders.into_iter().map(|builder| builder.0).collect(), turf, grass }
}

const ON_LAND: Range = (WaterDistance, 1.5, UNBOUNDED, 1.0);
const AWAY_FROM_WATER: Range = (WaterDistance, 7.0, UNBOUNDED, 3.0);
const DEEP_SOIL: Range = (SoilDepth, 0.5, UNBOUNDED, 0.25);
const SUNLIT: Range = (Shade, -UNBOUNDED, 0.3, 0.2);
const ON_SOIL: Range = (Map::Rock, -UNBOUNDED, 0.15, 0.3);

/// Where grass grows.
pub fn grass_habitat() -> Habitat {
    let off_scree = (Talus, -UNBOUNDED, 0.3, 0.6);
    habitat(&[
        (WaterDistance, 1.4, UNBOUNDED, 1.2),
        ON_SOIL,
        off_scree,
        (Temperature, -2.0, UNBOUNDED, 2.0),
        (Shade, -UNBOUNDED, 0.35, 1.0),
    ])
}

fn reeds() -> SpeciesBuilder {
    let ranges =
        [(WaterDistance, -4.0, 1.2, 1.0), (WaterDepth, -UNBOUNDED, 0.35, 0.15), (Slope, -UNBOUNDED, 22.0, 6.0)];
    species("Reed", Reed, 0.9, &ranges).patches(0.6, 14.0, 7).scale(0.7, 1.15)
}

fn temperate() -> Biome {
    let mild = (JanuaryTemperature, -6.0, UNBOUNDED, 3.0);
    let builders = [
        species("Oak", Broadleaf, 0.8, &[(Slope, -UNBOUNDED, 16.0, 7.0), AWAY_FROM_WATER, DEEP_SOIL, mild])
            .patches(0.42, 70.0, 1)
            .scale(0.75, 1.25),
        species(
            "Spruce",
            Conifer,
            0.85,
            &[(Slope, 14.0, 36.0, 6.0), AWAY_FROM_WATER, DEEP_SOIL, (Temperature, -1.0, UNBOUNDED, 2.0)],
        )
        .patches(0.72, 80.0, 2)
        .scale(0.6, 1.25),
        species(
            "Birch",
            Birch,
            0.5,
            &[
                (Slope, -UNBOUNDED, 24.0, 6.0),
                (WaterDistance, 4.0, UNBOUNDED, 2.0),
                DEEP_SOIL,
                SUNLIT,
                (Temperature, 0.0, UNBOUNDED, 2.0),
            ],
        )
        .patches(0.25, 36.0, 3),
        species("Boulder", Rock, 0.3, &[(SoilDepth, -UNBOUNDED, 0.55, 0.4), (Slope, -UNBOUNDED, 42.0, 6.0)])
            .scale(0.5, 2.0),
        species(
            "Hazel",
            Bush,
            0.45,
            &[
                (Slope, -UNBOUNDED, 34.0, 5.0),
                ON_LAND,
                (SoilDepth, 0.25, UNBOUNDED, 0.15),
                (Shade, -UNBOUNDED, 0.6, 0.2),
                (Temperature, -1.0, UNBOUNDED, 2.0),
            ],
        )
        .patches(0.3, 18.0, 4)
        .scale(0.6, 1.6),
        species("Fern", Fern, 0.7, &[ON_LAND, ON_SOIL, (Shade, 0.4, UNBOUNDED, 0.2)]).patches(0.6, 12.0, 5),
        reeds(),
        species("Daisy", Flower, 0.6, &[(Slope, -UNBOUNDED, 22.0, 6.0), ON_LAND, DEEP_SOIL, SUNLIT])
            .patches(0.14, 9.0, 6),
        species("Poppy", Flower, 0.5, &[(Slope, -UNBOUNDED, 18.0, 6.0), AWAY_FROM_WATER, DEEP_SOIL, SUNLIT])
            .patches(0.08, 11.0, 8)
            .color([226, 52, 30]),
    ];
    biome("Temperate", builders, grass_habitat(), 0.0)
}

fn alpine() -> Biome {
    let wooded = (Temperature, -1.0, UNBOUNDED, 2.0);
    let hardy = (Temperature, -3.5, UNBOUNDED, 1.5);
    let builders = [
        species(
            "Fir",
            Conifer,
            0.9,
            &[(Slope, -UNBOUNDED, 34.0, 6.0), AWAY_FROM_WATER, DEEP_SOIL, wooded, (Talus, -UNBOUNDED, 0.2, 0.3)],
        )
        .patches(0.5, 75.0, 1)
        .scale(0.55, 1.3)
        .color([48, 88, 62]),
        species(
            "Larch",
            Conifer,
            0.5,
            &[(Slope, 8.0, 38.0, 6.0), AWAY_FROM_WATER, (SoilDepth, 0.3, UNBOUNDED, 0.2), wooded, SUNLIT],
        )
        .patches(0.3, 45.0, 2)
        .scale(0.6, 1.05)
        .color([196, 158, 58]),
        species("Boulder", Rock, 0.16, &[(Slope, -UNBOUNDED, 40.0, 6.0)]).patches(0.45, 30.0, 3).scale(0.5, 2.6),
        species("Scree", Rock, 0.9, &[(Talus, 0.4, UNBOUNDED, 0.3)]).scale(0.3, 1.1),
        species("Juniper", Bush, 0.5, &[(Slope, -UNBOUNDED, 38.0, 5.0), ON_LAND, hardy, SUNLIT])
            .patches(0.25, 16.0, 4)
            .scale(0.5, 1.1)
            .color([66, 104, 76]),
        species("Sedge", Tussock, 0.7, &[ON_LAND, (Wetness, 7.0, UNBOUNDED, 2.0), hardy, SUNLIT]).patches(0.5, 10.0, 5),
        species("Gentian", Flower, 0.6, &[ON_LAND, ON_SOIL, hardy, SUNLIT])
            .patches(0.14, 8.0, 6)
            .scale(0.6, 0.9)
            .color([70, 88, 224]),
    ];
    biome("Alpine", builders, grass_habitat(), 0.2)
}

fn arid() -> Biome {
    let gentle = (Slope, -UNBOUNDED, 26.0, 8.0);
    let builders = [
        species("Cottonwood", Broadleaf, 0.6, &[(WaterDistance, 4.0, 12.0, 3.0), gentle, DEEP_SOIL])
            .scale(0.55, 0.95)
            .color([128, 148, 66]),
        species(
            "Saguaro",
            Cactus,
            0.55,
            &[
                gentle,
                (WaterDistance, 22.0, UNBOUNDED, 8.0),
                (Aridity, -UNBOUNDED, 0.6, 0.6),
                (Sunlight, 110.0, UNBOUNDED, 30.0),
            ],
        )
        .patches(0.7, 60.0, 1)
        .scale(0.7, 1.5),
        species("Boulder", Rock, 0.3, &[(SoilDepth, -UNBOUNDED, 0.8, 0.6), (Slope, -UNBOUNDED, 42.0, 6.0)])
            .scale(0.4, 2.2)
            .color([176, 128, 94]),
        species("Sagebrush", Bush, 0.3, &[gentle, ON_LAND, ON_SOIL])
            .patches(0.6, 25.0, 2)
            .scale(0.45, 1.05)
            .color([134, 146, 112]),
        species(
            "Bunchgrass",
            Tussock,
            0.45,
            &[(Slope, -UNBOUNDED, 32.0, 6.0), ON_LAND, (Wetness, 4.5, UNBOUNDED, 2.0)],
        )
        .patches(0.5, 14.0, 3),
        reeds(),
        species("Marigold", Flower, 0.4, &[gentle, ON_LAND, (Wetness, 6.5, UNBOUNDED, 1.5)])
            .patches(0.12, 8.0, 4)
            .scale(0.6, 0.9)
            .color([244, 186, 36]),
    ];
    biome("Arid", builders, habitat(&[(WaterDistance, 2.0, 7.0, 1.9), ON_SOIL]), 0.35)
}

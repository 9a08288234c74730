//! Why things grow at a place, or do not.

use crate::document::describe;
use cullery_core::landscape::{Area, Plant};
use cullery_core::vegetation::{Cause, Factor, Habitat, Map, Verdict};
use glam::{Vec2, Vec3Swizzles};
use serde::Serialize;
use tsify::Tsify;

use super::Vegetation;
use super::culling::frustum_of;
use cullery_editor::EditorCamera;

/// A plant is the one that was meant if it is within this many metres.
const NEAR: f32 = 6.0;

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct WhyHere {
    at: [f32; 3],
    /// The value of each map, in the order of the charts.
    values: Vec<Option<f32>>,
    /// Each species, and then the grass.
    chances: Vec<SpeciesChance>,
    nearest: Option<String>,
    submerged: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SpeciesChance {
    name: String,
    /// The product of its factors.
    weight: f32,
    factors: Vec<NamedFactor>,
    /// The index of the factor that ruled it out, or else of the smallest.
    weakest: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct NamedFactor {
    label: String,
    /// What is said of a place that it rules out.
    refusal: String,
    value: Option<f32>,
    unit: &'static str,
    weight: f32,
}

impl Vegetation {
    pub(super) fn why_here(&self, camera: &EditorCamera) -> Option<WhyHere> {
        let at = self.asked_at?;
        let biome = &*self.work.biome;
        let growers = biome
            .species
            .iter()
            .map(|species| (species.name.as_str(), &species.habitat))
            .chain([("Grass", &biome.turf)]);
        let chance = |(index, (name, habitat)): (usize, (&str, &Habitat))| {
            let named = |Factor { cause, value, weight }: Factor| {
                let map = if let Cause::Rule(rule) = cause { Map::from_key(&habitat.rules[rule].map) } else { None };
                let label = describe(biome, habitat, cause);
                let refusal = match cause {
                    Cause::Patches => "In a gap between patches".into(),
                    Cause::Rule(_) if value.is_some() => format!("Needs: {label}"),
                    _ => label.clone(),
                };
                NamedFactor { label, refusal, value, unit: map.map_or("", Map::unit), weight }
            };
            let factors: Vec<_> = self.field.factors(index, at).into_iter().map(named).collect();
            let weakest = (0..factors.len())
                .filter(|&each| factors[each].weight < 1.0)
                .min_by(|&a, &b| factors[a].weight.total_cmp(&factors[b].weight));
            SpeciesChance {
                name: name.into(),
                weight: factors.iter().map(|factor| factor.weight).product(),
                factors,
                weakest,
            }
        };
        Some(WhyHere {
            at: self.terrain().point(at).into(),
            values: self
                .charts
                .iter()
                .map(|chart| self.field.sample_map(&chart.key, biome.species.len(), at))
                .collect(),
            chances: growers.enumerate().map(chance).collect(),
            submerged: self.water_depth(at) > 0.0,
            nearest: self.nearest_plant(at, camera),
        })
    }

    pub(super) fn water_depth(&self, at: Vec2) -> f32 {
        self.baked.maps[Map::WaterDepth].sample(self.terrain().area.uv_of(at))
    }

    pub(super) fn nearest_plant(&self, at: Vec2, camera: &EditorCamera) -> Option<String> {
        let tiles = || self.field.tiling.tiles_in(Area::from_point(at).grown(NEAR));
        let around = (0..self.models.len()).flat_map(|species| {
            tiles().flat_map(move |tile| &self.field.stands(species)[tile].plants).map(move |plant| (species, plant))
        });
        let away = |plant: &Plant| plant.position.xz().distance(at);
        let (species, plant) =
            around.filter(|(_, plant)| away(plant) < NEAR).min_by(|a, b| away(a.1).total_cmp(&away(b.1)))?;
        let camera = self.frozen.as_ref().unwrap_or(camera);
        let reach = self.cull_params(species, camera);
        let own = &self.work.biome.species[species];
        let verdict = match frustum_of(camera).cull_plant(plant, &reach) {
            Verdict::Drawn(lod) => format!("drawn at LOD {lod}"),
            Verdict::OutOfView => "culled, since it is out of view".into(),
            Verdict::TooFar if reach.lod_distances[3] < own.settings.draw_distance => {
                "culled, since it would be too small to see".into()
            }
            Verdict::TooFar => {
                format!("culled, since it is past its draw distance of {} m", own.settings.draw_distance)
            }
        };
        Some(format!("The nearest plant is {}, {:.1} m away. It is {verdict}.", own.name, away(plant)))
    }
}

//! What is wrong with a planting, in words.

use cullery_core::problem::{Problem, Severity};
use cullery_core::vegetation::{Biome, Cause, ClimateSettings, Field, Habitat, MAX_PLANTS, Map, NoPlantsReason, Rule};

use super::{Assets, Work};
use cullery_formats::names::did_you_mean;

/// The problems of a field that has grown. Each has the species that it is about as its subject.
pub fn find_problems(field: &Field, assets: &Assets, work: &Work) -> Vec<Problem> {
    if field.exceeds_plant_limit() {
        let message = format!(
            "The biome makes more than {} million plants, so placing stopped. Widen a spacing, or lower a density.",
            MAX_PLANTS / 1_000_000
        );
        return vec![Problem::new(Severity::Error, "too-many-plants", None, message)];
    }
    let mut problems: Vec<_> = assumed_latitude(assets, work).into_iter().chain(unused_maps(work)).collect();
    for (index, species) in work.biome.species.iter().enumerate() {
        let name = &species.name;
        let mut add = |severity: Severity, code: &str, message: String| {
            problems.push(Problem::new(severity, code, Some(name), message))
        };
        for Rule { map, .. } in &species.habitat.rules {
            if Map::from_key(map).is_none() && field.planting.maps.get(map).is_none() {
                add(
                    Severity::Warning,
                    "missing-map",
                    format!(
                        "{name} has a rule on “{map}”, but there is no such map, so the rule is ignored. Add the map, or fix the name.{}",
                        did_you_mean(map, field.planting.maps.iter().map(|(key, _)| key))
                    ),
                );
            }
        }
        for model in species.models.iter().filter(|model| work.model_path(model).is_none()) {
            add(
                Severity::Warning,
                "missing-model",
                format!(
                    "{name} uses {model}, which is not in the project. A generated plant stands in until you add it."
                ),
            );
        }
        if let Some(barren) = field.explain_no_plants(index) {
            add(
                Severity::Notice,
                "no-plants",
                format!("{name} has no plants. {}", explain(field, work, index, barren)),
            );
        }
    }
    problems
}

/// A terrain that lies on a named map is a real place, which would otherwise get the climate of another.
fn assumed_latitude(Assets { heightmap, .. }: &Assets, work: &Work) -> Option<Problem> {
    let crs = &heightmap.placement.as_ref()?.crs;
    let is_named = crs.epsg.is_some() || crs.well_known_text.is_some() || !crs.geo_text.is_empty();
    let latitude = work.ground.climate.latitude;
    let message = format!(
        "The latitude cannot be told from this map's projection, so the climate and the sun are those of {latitude}° \
         north. Set it under Terrain (in the command, --climate latitude=…)."
    );
    (is_named && heightmap.latitude.is_none() && latitude == ClimateSettings::default().latitude)
        .then(|| Problem::new(Severity::Notice, "assumed-latitude", None, message))
}

fn explain(field: &Field, work: &Work, species: usize, barren: NoPlantsReason) -> String {
    let biome = &*work.biome;
    let water = &work.ground.water;
    let habitat = &biome.species[species].habitat;
    let in_mid_sentence = |cause: Cause| {
        let words = describe(biome, habitat, cause);
        let is_proper = words.starts_with("January");
        words
            .char_indices()
            .map(|(at, each)| if at == 0 && !is_proper { each.to_ascii_lowercase() } else { each })
            .collect::<String>()
    };
    match barren {
        NoPlantsReason::Sparse => {
            "So little ground suits it that none of its places fell there. Narrow its spacing, or widen its rules."
                .into()
        }
        NoPlantsReason::Apart(causes) => {
            let causes: Vec<_> = causes.into_iter().map(in_mid_sentence).collect();
            format!("No place meets all of these: {}. Ease one of them.", causes.join("; "))
        }
        NoPlantsReason::Nowhere(cause @ Cause::Rule(rule)) => {
            let key = habitat.rules[rule].map.as_str();
            let is_on_water = matches!(Map::from_key(key), Some(Map::WaterDepth | Map::WaterDistance));
            match field.planting.maps.get(key).map(|map| map.range().map(rounded)) {
                _ if is_on_water && water.level.is_none() && water.rivers.is_empty() => {
                    "It needs water. Give the terrain a water level or a river.".into()
                }
                Some([_, high]) if Map::from_key(key) == Some(Map::WaterDistance) && high < 0.0 => {
                    "The whole terrain is under water. Lower the water level.".into()
                }
                Some([low, high]) => format!(
                    "It needs {}, but too little of the ground has that: the terrain's values run from {low} to {high}. \
                     Widen that rule.",
                    in_mid_sentence(cause)
                ),
                None => format!("It needs {}, which the species before it do not give.", in_mid_sentence(cause)),
            }
        }
        NoPlantsReason::Nowhere(Cause::Density) => "Its density is 0.".into(),
        NoPlantsReason::Nowhere(Cause::Patches) => "Its patches cover none of the ground.".into(),
        NoPlantsReason::Nowhere(cause) => format!("{} rules it out everywhere.", describe(biome, habitat, cause)),
    }
}

/// A cause in words, such as "Slope up to 20°".
pub fn describe(biome: &Biome, habitat: &Habitat, cause: Cause) -> String {
    match cause {
        Cause::NoData => "No data in the heightmap".into(),
        Cause::Clearing => "Cleared ground".into(),
        Cause::Patches => "Patches".into(),
        Cause::Density => "Density".into(),
        Cause::Footprint(earlier) => format!("Footprint of {}", biome.species[earlier].name),
        Cause::Mask => {
            let channel = ["Red", "Green", "Blue", "Alpha"][habitat.mask_channel.unwrap_or_default() as usize];
            format!("{channel} of the mask{}", if habitat.mask_invert { ", inverted" } else { "" })
        }
        Cause::Rule(rule) => {
            let Rule { map, min, max, .. } = &habitat.rules[rule];
            let (label, unit) = Map::from_key(map).map_or((map.as_str(), ""), |map| (map.label(), map.unit()));
            let unit = if matches!(unit, "" | "°") { unit.into() } else { format!(" {unit}") };
            match (min.map(rounded), max.map(rounded)) {
                (Some(min), Some(max)) => format!("{label} from {min} to {max}{unit}"),
                (Some(min), None) => format!("{label} from {min}{unit}"),
                (None, Some(max)) => format!("{label} up to {max}{unit}"),
                (None, None) => format!("{label}, with no limits"),
            }
        }
    }
}

fn rounded(value: f32) -> f32 {
    let precision = if value.abs() < 10.0 { 100.0 } else { 10.0 };
    (value * precision).round() / precision + 0.0
}

/// A misspelt name makes a map of its own, and replaces none.
fn unused_maps(work: &Work) -> impl Iterator<Item = Problem> {
    let habitats = || work.biome.species.iter().map(|species| &species.habitat).chain([&work.biome.turf]);
    let is_read = move |name: &str| habitats().any(|habitat| habitat.rules.iter().any(|rule| rule.map == name));
    let names = work.ground.user_maps.iter().map(|map| map.name.as_str());
    names.filter(move |name| Map::from_key(name).is_none() && !is_read(name)).map(|name| {
        let suggestion = did_you_mean(name, Map::ALL.iter().map(|map| map.key()));
        let message = format!("No rule reads the map “{name}”, so it has no effect.{suggestion}");
        Problem::new(Severity::Notice, "unused-map", Some(name), message)
    })
}

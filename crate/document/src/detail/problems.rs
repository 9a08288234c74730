//! What a designer should know about a settlement's models.

use cullery_core::problem::{Problem, Severity};
use cullery_proxies::GROSS_ERROR;

use super::{DetailScene, DetailSection, LodSet};

/// A model of so many triangles is worth reducing.
const HEAVY: usize = 1000;

/// The first subject of each is a model's name, where it is about one.
pub fn problems(settlement: &DetailScene, section: &DetailSection, kit: &LodSet) -> Vec<Problem> {
    let mut found = Vec::new();
    let mut note = |severity, code, name: &str, message| found.push(Problem::new(severity, code, Some(name), message));
    let is_missing = |name: &&String| settlement.place_of(name).is_none();
    for own in section.rules.assignments(settlement) {
        for missing in own.damage_models.iter().flatten().filter(is_missing) {
            let message = format!(
                "{} has the damage model “{missing}”, which is not here. Add its file, or choose another.",
                own.name
            );
            note(Severity::Warning, "missing-model", &own.name, message);
        }
    }
    for force in &section.deployment.forces {
        if let Some(missing) = force.model.as_ref().filter(is_missing) {
            let message =
                format!("{} has the model “{missing}”, which is not here. A plain figure stands in.", force.name);
            note(Severity::Warning, "missing-model", missing, message);
        }
    }
    for (place, (design, chain)) in settlement.designs.iter().zip(&kit.chains).enumerate() {
        let name = settlement.name_of(place);
        let size = design.bounds.size().max_element();
        let [whole, .., coarsest] = chain.lods.each_ref().map(|lod| lod.mesh.triangles.len());
        if let Some(level) = chain.lods.iter().position(|lod| lod.error > size * GROSS_ERROR) {
            let off = (chain.lods[level].error / size * 100.0).round();
            let message = format!(
                "LOD {level} of {name} is off by {off}% of its size. Lower the error limit, or model that level."
            );
            note(Severity::Warning, "coarse-level", name, message);
        } else if whole >= HEAVY && coarsest as f32 > whole as f32 * (3.0 * kit.basis.chain.third).max(0.5) {
            let message = format!(
                "{name} keeps {coarsest} of its {whole} triangles even at LOD 3. Raise the error limit to lose more."
            );
            note(Severity::Notice, "stalled-level", name, message);
        }
    }
    found
}

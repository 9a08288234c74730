//! What a designer should know about a scene's models.

use cullery_core::problem::{Problem, Severity};
use cullery_proxies::MAX_GEOMETRIC_ERROR;

use super::{DetailScene, LodSet, Work};

/// A model of so many triangles is worth reducing.
const MIN_TRIANGLES_TO_REDUCE: usize = 1000;

/// A problem that is about a model has that model's name as its first subject.
pub fn find_problems(scene: &DetailScene, work: &Work, lod_set: &LodSet) -> Vec<Problem> {
    let mut found = Vec::new();
    let mut note = |severity, code, name: &str, message| found.push(Problem::new(severity, code, Some(name), message));
    let is_missing = |name: &&String| scene.model_index(name).is_none();
    for own in work.rules.assignments(scene) {
        for missing in own.damage_models.iter().flatten().filter(is_missing) {
            let message = format!(
                "{} has the damage model “{missing}”, which is not here. Add its file, or choose another.",
                own.name
            );
            note(Severity::Warning, "missing-model", &own.name, message);
        }
    }
    for force in &work.deployment.forces {
        if let Some(missing) = force.model.as_ref().filter(is_missing) {
            let message =
                format!("{} has the model “{missing}”, which is not here. A plain figure stands in.", force.name);
            note(Severity::Warning, "missing-model", missing, message);
        }
    }
    for (index, (prototype, chain)) in scene.prototypes.iter().zip(&lod_set.chains).enumerate() {
        let name = scene.name_of(index);
        let size = prototype.bounds.size().max_element();
        let [whole, .., coarsest] = chain.lods.each_ref().map(|lod| lod.mesh.triangles.len());
        if let Some(level) = chain.lods.iter().position(|lod| lod.error > size * MAX_GEOMETRIC_ERROR) {
            let off = (chain.lods[level].error / size * 100.0).round();
            let message = format!(
                "LOD {level} of {name} is off by {off}% of its size. Lower the error limit, or model that LOD by hand."
            );
            note(Severity::Warning, "coarse-level", name, message);
        } else if whole >= MIN_TRIANGLES_TO_REDUCE
            && coarsest as f32 > whole as f32 * (3.0 * lod_set.inputs.chain.third).max(0.5)
        {
            let message = format!(
                "{name} keeps {coarsest} of its {whole} triangles even at LOD 3. Raise the error limit to lose more."
            );
            note(Severity::Notice, "stalled-level", name, message);
        }
    }
    found
}

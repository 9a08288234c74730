//! All that goes into a policy file.

use cullery_core::detail::{DamageSettings, DetailRole, Fate, Policy};
use cullery_core::settings::Settings;
use cullery_document::{Invalid, require};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::DetailScene;

cullery_core::settings! {
    #[derive(Tsify)]
    #[serde(default, deny_unknown_fields)]
    pub struct ChainSettings {
        /// The share of a model's triangles that this LOD keeps.
        first: f32 = 0.5, "LOD 1", 0.01 to 1.0 by 0.01 "";
        /// The share of a model's triangles that this LOD keeps.
        second: f32 = 0.25, "LOD 2", 0.01 to 1.0 by 0.01 "";
        /// The share of a model's triangles that this LOD keeps.
        third: f32 = 0.1, "LOD 3", 0.01 to 1.0 by 0.01 "";
        /// LOD 1 keeps more triangles rather than be off by more than this much of the model's size. LOD 2 may be off by twice that and LOD 3 by three times, up to 15%. 0 sets no limit.
        error_limit: f32 = 4.0, "Error limit", 0.0 to 25.0 by 0.5 "%";
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    pub policy: Policy,
    pub damage: DamageSettings,
    pub chain: ChainSettings,
    /// The assignments that differ from what the files say.
    pub models: Vec<ModelAssignment>,
}

/// The role, the damage models and the fate of all prototypes of one name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ModelAssignment {
    pub name: String,
    pub role: DetailRole,
    /// The names of its three damage models, and of its destroyed model.
    #[serde(default)]
    pub damage_models: [Option<String>; 4],
    #[serde(default)]
    pub fate: Fate,
    /// Overrides the shared damage settings.
    #[serde(default)]
    pub damage: Option<DamageSettings>,
}

impl ChainSettings {
    pub fn shares(self) -> [f32; 3] {
        [self.first, self.second, self.third]
    }

    /// The error limit as a fraction of a model's size, if there is one.
    pub fn limit(self) -> Option<f32> {
        (self.error_limit > 0.0).then_some(self.error_limit / 100.0)
    }
}

impl Rules {
    /// The assignment that is in effect for each of a scene's models, in their order.
    pub fn assignments<'a>(&'a self, scene: &'a DetailScene) -> Vec<&'a ModelAssignment> {
        let mut all: Vec<_> = scene.authored.iter().collect();
        for own in &self.models {
            if let Some(index) = scene.model_index(&own.name) {
                all[index] = own;
            }
        }
        all
    }

    pub fn assign(&mut self, assignment: ModelAssignment, scene: &DetailScene) {
        self.models.retain(|own| own.name != assignment.name);
        if !scene.authored.contains(&assignment) {
            self.models.insert(self.models.partition_point(|own| own.name < assignment.name), assignment);
        }
    }

    pub fn check(&self) -> Result<(), Invalid> {
        self.policy.check().map_err(|cause| Invalid::Message(cause.to_string()))?;
        self.chain.check()?;
        if !self.chain.shares().is_sorted_by(|finer, coarser| finer >= coarser) {
            return Err(Invalid::Refused("A LOD must not keep more triangles than the one before it."));
        }
        for model in &self.models {
            if let Some(damage) = model.damage {
                check_damage(damage).map_err(|cause| Invalid::In(model.name.clone(), cause.into()))?;
            }
        }
        check_damage(self.damage)
    }
}

fn check_damage(damage: DamageSettings) -> Result<(), Invalid> {
    damage.check()?;
    let is_ordered = damage.first >= damage.second && damage.second >= damage.third;
    require(is_ordered, "A damage model must not start at more HP than the one before it.")
}

//! All that goes into a policy file.

use cullery_core::detail::{DamageSettings, DetailRole, Fate, Policy};
use cullery_core::settings::Settings;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::DetailScene;
use crate::Invalid;

cullery_core::settings! {
    #[derive(Tsify)]
    #[serde(default, deny_unknown_fields)]
    pub struct ChainSettings {
        /// The share of a model's triangles that this level keeps.
        first: f32 = 0.5, "LOD 1", 0.01 to 1.0 by 0.01 "";
        /// The share of a model's triangles that this level keeps.
        second: f32 = 0.25, "LOD 2", 0.01 to 1.0 by 0.01 "";
        /// The share of a model's triangles that this level keeps.
        third: f32 = 0.1, "LOD 3", 0.01 to 1.0 by 0.01 "";
        /// LOD 1 keeps more triangles rather than stray by about this much of the model's size, LOD 2 by twice that, and LOD 3 by three times. 0 sets no limit.
        error_limit: f32 = 4.0, "Error limit", 0.0 to 25.0 by 0.5 "%";
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    pub policy: Policy,
    pub damage: DamageSettings,
    pub chain: ChainSettings,
    /// Those that differ from what the files say.
    pub models: Vec<Assignment>,
}

/// What is settled for all models of one name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Assignment {
    pub name: String,
    pub role: DetailRole,
    /// The names of its three damage models, and of its destroyed model.
    #[serde(default)]
    pub damage_models: [Option<String>; 4],
    #[serde(default)]
    pub fate: Fate,
    /// In place of the shared ones.
    #[serde(default)]
    pub damage: Option<DamageSettings>,
}

impl ChainSettings {
    pub fn shares(self) -> [f32; 3] {
        [self.first, self.second, self.third]
    }

    /// As a share.
    pub fn limit(self) -> Option<f32> {
        (self.error_limit > 0.0).then_some(self.error_limit / 100.0)
    }
}

impl Rules {
    /// One for each of a settlement's names, in their order.
    pub fn assignments<'a>(&'a self, settlement: &'a DetailScene) -> Vec<&'a Assignment> {
        let mut all: Vec<_> = settlement.stated.iter().collect();
        for own in &self.models {
            settlement.place_of(&own.name).into_iter().for_each(|place| all[place] = own);
        }
        all
    }

    pub fn assign(&mut self, assignment: Assignment, settlement: &DetailScene) {
        self.models.retain(|own| own.name != assignment.name);
        if !settlement.stated.contains(&assignment) {
            self.models.insert(self.models.partition_point(|own| own.name < assignment.name), assignment);
        }
    }

    pub fn check(&self) -> Result<(), Invalid> {
        self.policy.check()?;
        self.chain.check()?;
        if !self.chain.shares().is_sorted_by(|finer, coarser| finer >= coarser) {
            return Err(Invalid::Refused("A level must not keep more triangles than the one before it."));
        }
        let mut own = self.models.iter().filter_map(|model| Some((&model.name, model.damage?)));
        own.try_for_each(|(name, damage)| {
            check_damage(damage).map_err(|cause| Invalid::In(name.clone(), cause.into()))
        })?;
        check_damage(self.damage)
    }
}

fn check_damage(damage: DamageSettings) -> Result<(), Invalid> {
    damage.check()?;
    let is_ordered = damage.first >= damage.second && damage.second >= damage.third;
    is_ordered.then_some(()).ok_or(Invalid::Refused("A damage model must not start at more HP than the one before it."))
}

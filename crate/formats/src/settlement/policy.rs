//! The policy file: the rules, and what is settled for every model.

use cullery_core::detail::{DamageSettings, Policy};
use cullery_document::detail::{Assignment, ChainSettings, Rules, Settlement};
use serde::Serialize;

use crate::{Error, Result, versioned};

const VERSION: u32 = 1;

#[derive(Serialize)]
struct File<'a> {
    version: u32,
    policy: Policy,
    damage: DamageSettings,
    chain: ChainSettings,
    models: Vec<&'a Assignment>,
}

pub fn write(
    rules @ &Rules { policy, damage, chain, .. }: &Rules,
    settlement: &Settlement,
) -> serde_json::Result<Vec<u8>> {
    let stand_in = settlement.name_of(settlement.designs.len() - 1);
    let absent = rules.models.iter().filter(|own| settlement.place_of(&own.name).is_none());
    let models = rules.assignments(settlement).into_iter().filter(|own| own.name != stand_in).chain(absent).collect();
    serde_json::to_vec_pretty(&File { version: VERSION, policy, damage, chain, models })
}

/// What it leaves out has its default. What it says of a model that is not there is kept for when that comes.
pub fn read(bytes: &[u8], settlement: &Settlement) -> Result<Rules> {
    let mut json = versioned::parse(bytes, VERSION)?;
    let fields = json.as_object_mut().filter(|fields| ["policy", "models"].iter().any(|&key| fields.contains_key(key)));
    fields.ok_or(Error::Unsupported("is JSON, but no detail policy.".into()))?.shift_remove("version");
    let mut rules: Rules = serde_path_to_error::deserialize(json).map_err(|cause| {
        Error::Unsupported(format!("cannot be used: {} is wrong ({}).", cause.path(), cause.inner()))
    })?;
    std::mem::take(&mut rules.models).into_iter().for_each(|model| rules.assign(model, settlement));
    rules.check().map_err(|cause| Error::Unsupported(format!("cannot be used. {cause}"))).map(|()| rules)
}

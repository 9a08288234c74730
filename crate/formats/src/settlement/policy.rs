//! The policy file: the rules, and what is settled for every model.

use cullery_core::detail::{DamageSettings, Policy};
use cullery_document::detail::{Assignment, ChainSettings, DetailScene, Rules};
use cullery_document::{did_you_mean, nearest_spelling};
use serde::Serialize;
use serde_json::{Value, json};

use crate::{Error, Result, versioned};

const VERSION: u32 = 1;
const SECTIONS: [&str; 4] = ["policy", "damage", "chain", "models"];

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
    settlement: &DetailScene,
) -> serde_json::Result<Vec<u8>> {
    let stand_in = settlement.name_of(settlement.designs.len() - 1);
    let absent = rules.models.iter().filter(|own| settlement.place_of(&own.name).is_none());
    let models = rules.assignments(settlement).into_iter().filter(|own| own.name != stand_in).chain(absent).collect();
    serde_json::to_vec_pretty(&File { version: VERSION, policy, damage, chain, models })
}

/// What it leaves out has its default, or what the model's files say. What it says of a model that is not there is kept for when that comes.
pub fn read(bytes: &[u8], settlement: &DetailScene) -> Result<Rules> {
    let mut json = versioned::parse(bytes, VERSION)?;
    let is_policy =
        json.as_object().is_some_and(|fields| fields.keys().any(|key| nearest_spelling(key, SECTIONS).is_some()));
    let fields = json.as_object_mut().filter(|_| is_policy);
    fields.ok_or(Error::Unsupported("is JSON, but no detail policy.".into()))?.shift_remove("version");
    let model = Assignment { damage: Some(DamageSettings::default()), ..settlement.stated[0].clone() };
    check_keys(&json, &json!(Rules { models: vec![model], ..Rules::default() }), "")?;
    fill(&mut json, json!(Rules::default()));
    for model in json["models"].as_array_mut().into_iter().flatten() {
        if let Some(place) = model["name"].as_str().and_then(|name| settlement.place_of(name)) {
            fill(model, json!(settlement.stated[place]));
        }
    }
    let mut rules: Rules = serde_path_to_error::deserialize(json).map_err(|cause| {
        Error::Unsupported(format!("cannot be used: {} is wrong ({}).", cause.path(), cause.inner()))
    })?;
    std::mem::take(&mut rules.models).into_iter().for_each(|model| rules.assign(model, settlement));
    rules.check().map_err(|cause| Error::Unsupported(format!("cannot be used. {cause}"))).map(|()| rules)
}

/// Refuses a key that `example` lacks in the same place. The first entry of a list there stands for all.
fn check_keys(json: &Value, example: &Value, path: &str) -> Result<()> {
    match (json, example) {
        (Value::Array(entries), _) => entries.iter().try_for_each(|entry| check_keys(entry, &example[0], path)),
        (Value::Object(fields), Value::Object(known)) => {
            fields.iter().try_for_each(|(key, value)| match known.get(key) {
                Some(example) => check_keys(value, example, &format!("{path}{key}.")),
                None => Err(Error::Unsupported(format!(
                    "cannot be used: {path}{key} is not a setting.{}",
                    did_you_mean(key, known.keys().map(String::as_str))
                ))),
            })
        }
        _ => Ok(()),
    }
}

/// Gives an object the fields that it lacks, at every depth.
fn fill(json: &mut Value, usual: Value) {
    if let (Value::Object(fields), Value::Object(usual)) = (json, usual) {
        for (key, value) in usual {
            fill(fields.entry(key).or_insert_with(|| value.clone()), value);
        }
    }
}

//! The policy file: the rules, and the assignment of every model.

use cullery_core::detail::{DamageSettings, Policy};
use cullery_formats::names::{did_you_mean, nearest_spelling};
use cullery_formats::{Error, Result, versioned};
use serde::Serialize;
use serde_json::{Value, json};

use crate::document::{ChainSettings, DetailScene, ModelAssignment, Rules};

const VERSION: u32 = 1;
const SECTIONS: [&str; 4] = ["policy", "damage", "chain", "models"];

#[derive(Serialize)]
struct File<'a> {
    version: u32,
    policy: Policy,
    damage: DamageSettings,
    chain: ChainSettings,
    models: Vec<&'a ModelAssignment>,
}

pub fn write(rules @ &Rules { policy, damage, chain, .. }: &Rules, scene: &DetailScene) -> serde_json::Result<Vec<u8>> {
    let placeholder = scene.name_of(scene.prototypes.len() - 1);
    let absent = rules.models.iter().filter(|own| scene.model_index(&own.name).is_none());
    let models = rules.assignments(scene).into_iter().filter(|own| own.name != placeholder).chain(absent).collect();
    serde_json::to_vec_pretty(&File { version: VERSION, policy, damage, chain, models })
}

/// A setting that the file leaves out has its default, or what the model's files say. An assignment for a model that is
/// not in the scene is kept, in case that model is added.
pub fn read(bytes: &[u8], scene: &DetailScene) -> Result<Rules> {
    let mut json = versioned::parse(bytes, VERSION)?;
    let is_policy =
        json.as_object().is_some_and(|fields| fields.keys().any(|key| nearest_spelling(key, SECTIONS).is_some()));
    let fields = json.as_object_mut().filter(|_| is_policy);
    fields.ok_or(Error::Unsupported("is JSON, but no detail policy.".into()))?.shift_remove("version");
    let model = ModelAssignment { damage: Some(DamageSettings::default()), ..scene.authored[0].clone() };
    check_keys(&json, &json!(Rules { models: vec![model], ..Rules::default() }), "")?;
    fill_defaults(&mut json, json!(Rules::default()));
    for model in json["models"].as_array_mut().into_iter().flatten() {
        if let Some(index) = model["name"].as_str().and_then(|name| scene.model_index(name)) {
            fill_defaults(model, json!(scene.authored[index]));
        }
    }
    let mut rules: Rules = serde_path_to_error::deserialize(json).map_err(|cause| {
        Error::Unsupported(format!("cannot be used: {} is wrong ({}).", cause.path(), cause.inner()))
    })?;
    for model in std::mem::take(&mut rules.models) {
        rules.assign(model, scene);
    }
    rules.check().map_err(Error::unusable)?;
    Ok(rules)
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
fn fill_defaults(json: &mut Value, defaults: Value) {
    if let (Value::Object(fields), Value::Object(defaults)) = (json, defaults) {
        for (key, value) in defaults {
            fill_defaults(fields.entry(key).or_insert_with(|| value.clone()), value);
        }
    }
}

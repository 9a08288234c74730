//! A biome as JSON that people read and edit. Whatever a species leaves out is typical of its form.

use crate::document::typical_species;
use cullery_core::vegetation::{Biome, Habitat, Map, Rule, Species, normalize_name};
use cullery_formats::names::{did_you_mean, nearest_spelling};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use cullery_formats::{Error, Result, versioned};

/// Version 2 added a species' height.
const VERSION: u32 = 2;

type Object = serde_json::Map<String, Value>;

/// `rainfall` is that of the climate which it is meant for.
pub fn write(Biome { name, species, turf, grass }: &Biome, rainfall: f32) -> Vec<u8> {
    let species = species.iter().map(|Species { name, form, color, models, height, settings, habitat }| {
        let color = color.map(|[red, green, blue]| format!("#{red:02x}{green:02x}{blue:02x}"));
        merge_objects([
            json!({ "name": name, "form": form, "color": color, "models": models, "height": to_short_json(height) }),
            to_short_json(settings),
            written(habitat),
        ])
    });
    let grass = merge_objects([to_short_json(grass), written(turf)]);
    format!(
        "{:#}\n",
        json!({ "version": VERSION, "name": name, "rainfall": to_short_json(rainfall), "species": species.collect::<Value>(), "grass": grass })
    )
    .into()
}

fn written(Habitat { rules, mask_channel, mask_invert, patches }: &Habitat) -> Value {
    let range = |rule: &Rule| {
        merge_objects([
            json!({ "min": to_short_json(rule.min), "max": to_short_json(rule.max), "fade": to_short_json(rule.fade) }),
        ])
    };
    let rules: Value = rules.iter().map(|rule| (rule.map.as_str(), range(rule))).collect();
    let channel = mask_channel.map_or(json!("none"), to_short_json);
    json!({ "maskChannel": channel, "maskInvert": mask_invert, "patches": to_short_json(patches), "rules": rules })
}

/// By way of text, so that 0.8 is not widened to 0.800000011920929.
fn to_short_json(value: impl Serialize) -> Value {
    serde_json::to_string(&value).and_then(|text| serde_json::from_str(&text)).unwrap_or_default()
}

/// One object of all their fields that hold something.
fn merge_objects<const N: usize>(objects: [Value; N]) -> Value {
    let fields = objects.iter().filter_map(Value::as_object).flatten();
    fields
        .filter(|(_, value)| !value.is_null() && **value != json!([]))
        .map(|(key, value)| (key, value.clone()))
        .collect()
}

/// Gives the biome, and its rainfall if it has one.
pub fn read(bytes: &[u8]) -> Result<(Biome, Option<f32>)> {
    let mut top = Fields::of(versioned::parse(bytes, VERSION)?, "the biome".into())?;
    let listed: Vec<Value> = top.take("species")?.ok_or_else(|| {
        Error::Unsupported(format!("is not a biome: it has no list of species.{}", top.suggest_key("species")))
    })?;
    let species = listed.into_iter().zip(1..).map(|(each, index)| read_species(each, index)).collect::<Result<_>>()?;
    let mut biome = Biome { name: top.take("name")?.unwrap_or("Biome".into()), species, ..Biome::default() };
    let mut grass = top.inner("grass")?;
    biome.grass = grass.over(biome.grass)?;
    biome.turf = grass.habitat(crate::document::grass_habitat())?;
    grass.finish()?;
    let _ = top.take::<u32>("version")?;
    let rainfall = top.take("rainfall")?;
    top.finish().map(|()| (biome, rainfall))
}

fn read_species(value: Value, index: usize) -> Result<Species> {
    let mut fields = Fields::of(value, format!("species {index}"))?;
    let name: String = fields.take("name")?.ok_or_else(|| {
        Error::Unsupported(format!("{}{}", fields.error("it has no name".into()), fields.suggest_key("name")))
    })?;
    fields.owner = name.trim().into();
    let usual = typical_species(name.trim(), fields.take_word("form")?.unwrap_or_default());
    let color = fields.take::<String>("color")?.map(|text| -> Result<[u8; 3]> {
        let number = Some(text.trim().trim_start_matches('#'))
            .filter(|digits| digits.len() == 6)
            .and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let [_, color @ ..] =
            number.ok_or_else(|| fields.error(format!("color is “{text}”, and not like #608632")))?.to_be_bytes();
        Ok(color)
    });
    let species = Species {
        color: color.transpose()?,
        models: fields.take("models")?.unwrap_or_default(),
        height: fields.take("height")?,
        settings: fields.over(usual.settings)?,
        habitat: fields.habitat(usual.habitat)?,
        ..usual
    };
    fields.finish().map(|()| species)
}

/// A number that was written in quotes, or a whole one with a point. Anything else stays as it is.
fn as_number(value: &Value) -> Value {
    match value.as_f64().or_else(|| value.as_str()?.trim().parse().ok()).filter(|number| number.is_finite()) {
        Some(number) if number.fract() == 0.0 => json!(number as i64),
        Some(number) => json!(number),
        None => value.clone(),
    }
}

/// The fields of an object that have not been read yet. A key's letter case, spaces, hyphens and underscores do not count.
struct Fields {
    left: Object,
    /// The keys that have been looked for.
    known: Vec<String>,
    owner: String,
}

impl Fields {
    fn of(value: Value, owner: String) -> Result<Self> {
        match value {
            Value::Object(left) => Ok(Self { left, known: Vec::new(), owner }),
            _ => {
                Err(Self { left: Object::new(), known: Vec::new(), owner }
                    .error("it must be an object, in braces".into()))
            }
        }
    }

    fn error(&self, cause: String) -> Error {
        Error::Unsupported(format!("has an error in {}: {cause}.", self.owner))
    }

    /// A sentence on the field that was probably meant to be the missing `key`, with a space before it.
    fn suggest_key(&self, key: &str) -> String {
        let written = nearest_spelling(key, self.left.keys().map(String::as_str));
        written.map_or(String::new(), |written| format!(" Is “{written}” meant to be “{key}”?"))
    }

    fn remove(&mut self, key: &str) -> Option<Value> {
        self.known.push(key.into());
        let written = self.left.keys().find(|written| normalize_name(written) == normalize_name(key))?.clone();
        self.left.shift_remove(&written)
    }

    fn parse<T: DeserializeOwned>(&self, key: &str, value: Value) -> Result<T> {
        let read = serde_json::from_value(value.clone())
            .or_else(|cause| serde_json::from_value(as_number(&value)).map_err(|_| cause));
        read.map_err(|cause| {
            let plain = [
                ("f32", "a number"),
                ("u32", "a whole number"),
                ("a boolean", "true or false"),
                ("a sequence", "a list"),
                ("a string", "text"),
            ];
            let cause = cause.to_string();
            let wanted = cause.rsplit_once("expected ").map_or(&*cause, |(_, wanted)| wanted);
            let wanted = plain.iter().find(|(rust, _)| *rust == wanted).map_or(wanted, |(_, plain)| plain);
            self.error(format!("{key} must be {}", wanted.replace('`', "")))
        })
    }

    fn take<T: DeserializeOwned>(&mut self, key: &str) -> Result<Option<T>> {
        self.remove(key).filter(|value| !value.is_null()).map(|value| self.parse(key, value)).transpose()
    }

    /// One of a few words, in any letter case.
    fn take_word<T: DeserializeOwned>(&mut self, key: &str) -> Result<Option<T>> {
        let word = self.take::<String>(key)?.map(|word| normalize_name(&word));
        word.map(|word| self.parse(key, if word == "none" { Value::Null } else { word.into() })).transpose()
    }

    fn inner(&mut self, key: &str) -> Result<Self> {
        Self::of(self.remove(key).unwrap_or(json!({})), format!("the {key} of {}", self.owner))
    }

    /// Settings with those of their fields that are here.
    fn over<T: Serialize + DeserializeOwned>(&mut self, settings: T) -> Result<T> {
        let mut all = to_short_json(settings);
        for key in all.as_object().into_iter().flat_map(Object::keys).cloned().collect::<Vec<_>>() {
            if let Some(value) = self.remove(&key) {
                all[&key] = as_number(&value);
                self.parse::<T>(&key, all.clone())?;
            }
        }
        self.parse("a setting", all)
    }

    fn habitat(&mut self, usual: Habitat) -> Result<Habitat> {
        let mut inner = self.inner("patches")?;
        let patches = inner.over(usual.patches)?;
        inner.finish()?;
        let listed =
            self.remove("rules").map(|rules| Self::of(rules, format!("the rules of {}", self.owner))).transpose()?;
        let rule = |(name, range): (String, Value)| {
            let mut range = Self::of(range, format!("the {name} rule of {}", self.owner))?;
            let map = Map::from_name(&name).map_or(name.trim(), |map| map.key()).into();
            let rule = Rule {
                map,
                min: range.take("min")?,
                max: range.take("max")?,
                fade: range.take("fade")?.unwrap_or(0.0),
            };
            range.finish().map(|()| rule)
        };
        Ok(Habitat {
            rules: listed.map_or(Ok(usual.rules), |listed| listed.left.into_iter().map(rule).collect())?,
            mask_channel: self.take_word("maskChannel")?.unwrap_or(usual.mask_channel),
            mask_invert: self.take("maskInvert")?.unwrap_or(false),
            patches,
        })
    }

    fn finish(self) -> Result<()> {
        let Some(key) = self.left.keys().next() else { return Ok(()) };
        let error = self.error(format!("“{key}” is not one of its settings, or is there twice"));
        Err(Error::Unsupported(format!("{error}{}", did_you_mean(key, self.known.iter().map(String::as_str)))))
    }
}

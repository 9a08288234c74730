//! One key of Nexo's YAML, as all the places that may set it, and what is said when its value is bad.

use std::ops::RangeInclusive;
use std::rc::Rc;

use cullery_core::problem::{Problem, Severity};
use cullery_formats::names::did_you_mean;

use super::log::{KeyPath, Log, Use};
use super::yaml::{Node, Value};
use crate::document::parse_decimal;

/// The layers are in the order that they are looked in: an item, and then its templates.
#[derive(Clone)]
pub struct Scope<'a> {
    layers: Vec<Layer<'a>>,
    log: &'a Log,
}

#[derive(Clone)]
struct Layer<'a> {
    file: &'a str,
    path: KeyPath,
    node: Rc<Node>,
}

impl<'a> Scope<'a> {
    pub fn of_file(file: &'a str, root: Rc<Node>, log: &'a Log) -> Self {
        Self { layers: vec![Layer { file, path: vec![file.into()], node: root }], log }
    }

    pub fn stacked(scopes: impl IntoIterator<Item = Self>, log: &'a Log) -> Self {
        Self { layers: scopes.into_iter().flat_map(|scope| scope.layers).collect(), log }
    }

    pub fn over(&self, below: &Self) -> Self {
        Self::stacked([self.clone(), below.clone()], self.log)
    }

    /// The child at `key`. Letter case does not count, nor does a dash for an underscore.
    pub fn child(&self, key: &str) -> Self {
        let layers = self.layers.iter().filter_map(|layer| {
            layer.node.entries().iter().rfind(|(name, _)| is_key(name, key)).map(|(name, node)| layer.below(name, node))
        });
        let layers: Vec<_> = layers.collect();
        for layer in &layers {
            self.log.note_use(&layer.path, Use::Value);
        }
        Self { layers, log: self.log }
    }

    /// Warns of each key that is none of `known`, but is close to one.
    pub fn check_spelling(&self, known: &[&str]) {
        self.warn_of_keys(|name| misspelling(name, known));
    }

    /// Warns of each key that is none of `known`.
    pub fn check_keys(&self, known: &[&str]) {
        self.warn_of_keys(|name| {
            let is_known = known.iter().any(|key| is_key(name, key));
            (!is_known).then(|| did_you_mean(name, known.iter().copied()))
        });
    }

    /// Warns of each of `keys` that is here, and not in the section at `home`.
    pub fn check_misplaced(&self, keys: &[&str], home: &str) {
        self.warn_of_keys(|name| {
            keys.iter().any(|key| is_key(name, key)).then(|| format!(" It belongs under {home}."))
        });
    }

    /// `advice` gives a sentence, with a space before it, for a key that is ignored and should not be.
    pub fn warn_of_keys(&self, advice: impl Fn(&str) -> Option<String>) {
        for parent in &self.layers {
            for (name, node) in parent.node.entries() {
                let Some(advice) = advice(name) else { continue };
                let layer = parent.below(name, node);
                self.log.note_use(&layer.path, Use::Name);
                self.log.add(layer.problem(
                    Severity::Warning,
                    "unknown-key",
                    &format!("is no setting there, and is ignored.{advice}"),
                ));
            }
        }
    }

    /// The child at `key`, which is reported unless it holds keys itself.
    pub fn section(&self, key: &str) -> Self {
        let child = self.child(key);
        if child.first().is_some() && !child.is_map() {
            child.reject("a section of keys");
        }
        child
    }

    /// The keys of its first layer.
    pub fn children(&self) -> impl Iterator<Item = (&str, Self)> {
        let entries =
            self.first().into_iter().flat_map(|layer| layer.node.entries().iter().map(move |entry| (layer, entry)));
        entries.map(|(layer, (name, node))| (name.as_str(), self.only(layer.below(name, node))))
    }

    /// The entries of a list, or the one value. Empty ones are left out.
    pub fn each(&self) -> Vec<Self> {
        let entries = self.first().into_iter().flat_map(|layer| {
            layer.node.each().iter().map(|node| self.only(Layer { node: node.clone(), ..layer.clone() }))
        });
        entries.filter(|entry| entry.first().is_some()).collect()
    }

    pub fn exists(&self) -> bool {
        !self.layers.is_empty()
    }

    pub fn is_map(&self) -> bool {
        self.first().is_some_and(|layer| matches!(layer.node.value, Value::Map(_)))
    }

    pub fn file(&self) -> &'a str {
        self.layers.first().map_or("", |layer| layer.file)
    }

    pub fn text(&self) -> Option<&str> {
        self.first()?.node.text()
    }

    /// The parsed value. None if it is not set, or if it is not what is `expected`, which is then reported.
    pub fn parsed<T>(&self, expected: &str, parse: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        self.first()?.node.text().and_then(parse).or_else(|| self.reject(expected).and(None))
    }

    pub fn number(&self, range: RangeInclusive<f32>) -> Option<f32> {
        let expected = format!("a number from {} to {}", range.start(), range.end());
        self.parsed(&expected, |text| parse_decimal(text).filter(|number| range.contains(number)))
    }

    pub fn flag(&self) -> Option<bool> {
        self.parsed("true or false", parse_flag)
    }

    pub fn reject(&self, expected: &str) -> Option<()> {
        let value = match &self.first()?.node.value {
            Value::Text(text) => format!("“{}”", text.chars().take(60).collect::<String>()),
            Value::List(_) => "a list".into(),
            _ => "a section".into(),
        };
        self.complain(Severity::Error, "bad-value", &format!("is {value}, but must be {expected}. It is left out."))
    }

    /// Reports a problem. In its message, `what` follows the file, the line and the key.
    pub fn complain(&self, severity: Severity, code: &str, what: &str) -> Option<()> {
        self.log.add(self.first()?.problem(severity, code, what));
        Some(())
    }

    fn first(&self) -> Option<&Layer<'a>> {
        self.layers.iter().find(|layer| !matches!(layer.node.value, Value::Null))
    }

    fn only(&self, layer: Layer<'a>) -> Self {
        Self { layers: vec![layer], log: self.log }
    }
}

impl Layer<'_> {
    fn below(&self, name: &str, node: &Rc<Node>) -> Self {
        Self { file: self.file, path: [&self.path[..], &[name.into()]].concat(), node: node.clone() }
    }

    fn problem(&self, severity: Severity, code: &str, what: &str) -> Problem {
        let key = self.path[1..].join(".");
        let message = format!("{}, line {}: {key} {what}", self.file, self.node.line);
        Problem::new(severity, code, None, message).with_subjects(vec![self.file.into(), key])
    }
}

pub fn is_key(name: &str, key: &str) -> bool {
    name.len() == key.len() && name.replace('-', "_").eq_ignore_ascii_case(key)
}

/// A suggestion, if `name` is none of `known`, but is close to one.
pub fn misspelling(name: &str, known: &[&str]) -> Option<String> {
    let is_known = known.iter().any(|key| is_key(name, key));
    Some(did_you_mean(name, known.iter().copied())).filter(|suggestion| !is_known && !suggestion.is_empty())
}

/// Servers read YAML 1.1, which has these words too.
pub fn parse_flag(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "true" | "yes" | "on" => Some(true),
        "false" | "no" | "off" => Some(false),
        _ => None,
    }
}

/// Numbers that commas or semicolons part. With semicolons, a comma is a decimal one.
pub fn parse_numbers<const N: usize>(text: &str) -> Option<[f32; N]> {
    let parts = text.split(if text.contains(';') { ';' } else { ',' });
    parts
        .map(|part| parse_decimal(part).filter(|number| number.abs() <= 1000.0))
        .collect::<Option<Vec<_>>>()?
        .try_into()
        .ok()
}

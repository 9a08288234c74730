//! One key of Nexo's YAML, as all the places that may set it, and what is said when its value is bad.

use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::rc::Rc;

use cullery_core::problem::{Problem, Severity};
use cullery_document::furniture::decimal;

use super::yaml::{Node, Value};
use crate::Error;

/// No one works through more at once.
const MOST_COMPLAINTS: usize = 500;

#[derive(Default)]
pub struct Complaints(RefCell<Vec<Problem>>);

/// The layers are in the order that they are looked in: an item, and then its templates.
#[derive(Clone)]
pub struct Scope<'a> {
    layers: Vec<Layer<'a>>,
    complaints: &'a Complaints,
}

#[derive(Clone)]
struct Layer<'a> {
    file: &'a str,
    /// From the file's root, with dots.
    key: String,
    node: Rc<Node>,
}

impl Complaints {
    /// A template's fault is met once for each item that uses it, and said once.
    fn add(&self, problem: Problem) {
        let mut problems = self.0.borrow_mut();
        if problems.len() < MOST_COMPLAINTS && !problems.contains(&problem) {
            problems.push(problem);
        }
    }

    pub fn about_file(&self, file: &str, cause: &Error) {
        self.add(Problem::new(
            Severity::Error,
            "bad-file",
            Some(file),
            format!("{file} {cause} The file is left out."),
        ));
    }

    pub fn problems(&self) -> Vec<Problem> {
        self.0.take()
    }
}

impl<'a> Scope<'a> {
    pub fn of_file(file: &'a str, root: Rc<Node>, complaints: &'a Complaints) -> Self {
        Self { layers: vec![Layer { file, key: String::new(), node: root }], complaints }
    }

    pub fn stacked(scopes: impl IntoIterator<Item = Self>, complaints: &'a Complaints) -> Self {
        Self { layers: scopes.into_iter().flat_map(|scope| scope.layers).collect(), complaints }
    }

    pub fn over(&self, below: &Self) -> Self {
        Self::stacked([self.clone(), below.clone()], self.complaints)
    }

    /// Letter case does not count, nor does a dash for an underscore.
    pub fn child(&self, key: &str) -> Self {
        let is_it = |name: &str| name.len() == key.len() && name.replace('-', "_").eq_ignore_ascii_case(key);
        let layers = self.layers.iter().filter_map(|layer| {
            layer.node.entries().iter().rfind(|(name, _)| is_it(name)).map(|(name, node)| layer.below(name, node))
        });
        Self { layers: layers.collect(), complaints: self.complaints }
    }

    /// The same, for a key that must hold keys.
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

    /// None if it is not set, or if it is not what is `expected`, which is then reported.
    pub fn parsed<T>(&self, expected: &str, parse: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        self.first()?.node.text().and_then(parse).or_else(|| self.reject(expected).and(None))
    }

    pub fn number(&self, range: RangeInclusive<f32>) -> Option<f32> {
        let expected = format!("a number from {} to {}", range.start(), range.end());
        self.parsed(&expected, |text| decimal(text).filter(|number| range.contains(number)))
    }

    pub fn flag(&self) -> Option<bool> {
        self.parsed("true or false", flag_of)
    }

    pub fn reject(&self, expected: &str) -> Option<()> {
        let value = match &self.first()?.node.value {
            Value::Text(text) => format!("“{}”", text.chars().take(60).collect::<String>()),
            Value::List(_) => "a list".into(),
            _ => "a section".into(),
        };
        self.complain(Severity::Error, "bad-value", &format!("is {value}, but must be {expected}. It is left out."))
    }

    /// `what` follows the file, the line and the key.
    pub fn complain(&self, severity: Severity, code: &str, what: &str) -> Option<()> {
        let Layer { file, key, node } = self.first()?;
        let problem = Problem::new(severity, code, None, format!("{file}, line {}: {key} {what}", node.line));
        self.complaints.add(problem.about(vec![(*file).into(), key.clone()]));
        Some(())
    }

    fn first(&self) -> Option<&Layer<'a>> {
        self.layers.iter().find(|layer| !matches!(layer.node.value, Value::Null))
    }

    fn only(&self, layer: Layer<'a>) -> Self {
        Self { layers: vec![layer], complaints: self.complaints }
    }
}

impl Layer<'_> {
    fn below(&self, name: &str, node: &Rc<Node>) -> Self {
        let key = if self.key.is_empty() { name.into() } else { format!("{}.{name}", self.key) };
        Self { file: self.file, key, node: node.clone() }
    }
}

/// Servers read YAML 1.1, which has these words too.
pub fn flag_of(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "true" | "yes" | "on" => Some(true),
        "false" | "no" | "off" => Some(false),
        _ => None,
    }
}

/// Numbers that commas or semicolons part. With semicolons, a comma is a decimal one.
pub fn numbers<const N: usize>(text: &str) -> Option<[f32; N]> {
    let parts = text.split(if text.contains(';') { ';' } else { ',' });
    parts.map(|part| decimal(part).filter(|number| number.abs() <= 1000.0)).collect::<Option<Vec<_>>>()?.try_into().ok()
}

//! Item model definitions: trees that choose among models. A pack has them as JSON, and Nexo's `ItemModel` as YAML.

use serde_json::Value;

use super::scope::Scope;
use crate::document::parse_decimal;

/// A tree of aliases can stand for far more nodes than its file has.
const MAX_NODES: usize = 256;

/// A node of JSON or of YAML.
pub trait Tree: Sized {
    fn at(&self, key: &str) -> Option<Self>;
    /// The entries of a list, or else itself.
    fn entries(&self) -> Vec<Self>;
    fn scalar(&self) -> Option<String>;

    fn text_at(&self, key: &str) -> Option<String> {
        self.at(key)?.scalar()
    }

    fn list_at(&self, key: &str) -> Vec<Self> {
        self.at(key).map_or(Vec::new(), |list| list.entries())
    }
}

/// The names of the models that are drawn for one item at rest, in a display `context` such as `fixed`.
pub fn models_of<T: Tree>(root: T, context: &str) -> Vec<String> {
    let mut models = Vec::new();
    let mut waiting = vec![root];
    for _ in 0..MAX_NODES {
        let Some(node) = waiting.pop() else { break };
        match node.scalar() {
            Some(name) => models.push(name),
            None => waiting.extend(chosen_children(&node, context).into_iter().rev()),
        }
    }
    models
}

fn chosen_children<T: Tree>(node: &T, context: &str) -> Vec<T> {
    let word_at = |key| node.text_at(key).unwrap_or_default().to_lowercase().replace("minecraft:", "");
    let or_fallback = |chosen: Option<&T>, all: &[T]| {
        chosen.and_then(|case| case.at("model")).or_else(|| node.at("fallback")).or_else(|| all.first()?.at("model"))
    };
    let child = match &*word_at("type") {
        "composite" => return node.list_at("models"),
        "condition" => node.at("on_false"),
        "select" => {
            let cases = node.list_at("cases");
            let is_context = |when: T| when.scalar().is_some_and(|when| when.eq_ignore_ascii_case(context));
            let applies = |case: &&T| case.list_at("when").into_iter().any(is_context);
            or_fallback(cases.iter().find(applies).filter(|_| word_at("property") == "display_context"), &cases)
        }
        "range_dispatch" => {
            let entries = node.list_at("entries");
            let value = if word_at("property") == "count" { 1.0 } else { 0.0 };
            let thresholds =
                entries.iter().filter_map(|each| Some((parse_decimal(&each.text_at("threshold")?)?, each)));
            let reached = thresholds.filter(|&(threshold, _)| threshold <= value).max_by(|a, b| a.0.total_cmp(&b.0));
            or_fallback(reached.map(|(_, entry)| entry), &entries)
        }
        // The game draws chests, heads and the like with code of its own.
        "special" | "empty" => None,
        _ => node.at("model"),
    };
    child.into_iter().collect()
}

impl Tree for Scope<'_> {
    fn at(&self, key: &str) -> Option<Self> {
        Some(self.child(key)).filter(Scope::exists)
    }

    fn entries(&self) -> Vec<Self> {
        self.each()
    }

    fn scalar(&self) -> Option<String> {
        self.text().map(String::from)
    }
}

impl Tree for &Value {
    fn at(&self, key: &str) -> Option<Self> {
        self.get(key)
    }

    fn entries(&self) -> Vec<Self> {
        self.as_array().map_or(vec![*self], |list| list.iter().collect())
    }

    fn scalar(&self) -> Option<String> {
        self.as_str().map(String::from).or(self.as_number().map(ToString::to_string))
    }
}

//! YAML as a tree that knows its lines. Every scalar stays text, for whoever reads it to judge.

use std::collections::BTreeMap;
use std::rc::Rc;

use cullery_formats::limits::at_most;
use cullery_formats::{Error, Result, text};
use saphyr_parser::{Event, Parser, ScalarStyle};

use super::log::check_placeholder;

/// For the depth, aliases count as what they stand for.
const MAX_DEPTH: usize = 64;
/// Nodes that `<<` copies count again.
const MAX_NODES: usize = 2_000_000;

#[derive(Debug)]
pub struct Node {
    pub line: usize,
    pub value: Value,
    depth: usize,
}

#[derive(Debug)]
pub enum Value {
    Null,
    Text(String),
    List(Vec<Rc<Node>>),
    /// In the file's order, with `<<` merged in first. Of two equal keys the later counts.
    Map(Vec<(String, Rc<Node>)>),
}

/// A list or a map whose end is yet to come.
struct Open {
    line: usize,
    anchor: usize,
    children: Vec<Rc<Node>>,
}

/// The root of each document in a file.
pub fn parse(bytes: &[u8]) -> Result<Vec<Rc<Node>>> {
    check_placeholder(bytes)?;
    // Other encodings are refused as they are dropped, but projects of format 1 may hold them.
    let text = text::decode_loosely(bytes)?;
    let line_error =
        |line: usize, cause: &str| Error::Unsupported(format!("is not valid YAML on line {line}: {cause}."));
    let mut roots = Vec::new();
    let mut open = Vec::<Open>::new();
    let mut anchors = BTreeMap::<_, Rc<Node>>::new();
    let mut count = 0;
    for event in Parser::new_from_str(&text) {
        let (event, span) = event.map_err(|cause| line_error(cause.marker().line(), cause.info()))?;
        let line = span.start.line();
        count += 1;
        at_most(count, MAX_NODES, "keys and values")?;
        let (anchor, node) = match event {
            Event::Alias(anchor) => {
                (0, anchors.get(&anchor).cloned().ok_or(line_error(line, "an alias holds itself"))?)
            }
            Event::Scalar(text, style, anchor, _) => {
                let is_null = style == ScalarStyle::Plain && ["", "~", "null", "Null", "NULL"].contains(&&*text);
                let value = if is_null { Value::Null } else { Value::Text(text.trim().into()) };
                (anchor, Rc::new(Node { line, value, depth: 0 }))
            }
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                open.push(Open { line, anchor, children: Vec::new() });
                continue;
            }
            Event::SequenceEnd | Event::MappingEnd => {
                let Some(Open { line, anchor, children }) = open.pop() else { continue };
                let depth = children.iter().map(|child| child.depth + 1).max().unwrap_or(0);
                if depth > MAX_DEPTH {
                    return Err(line_error(line, &format!("it is nested more than {MAX_DEPTH} deep")));
                }
                let value =
                    if event == Event::MappingEnd { map_of(&children, &mut count)? } else { Value::List(children) };
                (anchor, Rc::new(Node { line, value, depth }))
            }
            _ => continue,
        };
        if anchor != 0 {
            anchors.insert(anchor, node.clone());
        }
        open.last_mut().map_or(&mut roots, |parent| &mut parent.children).push(node);
    }
    Ok(roots)
}

fn map_of(keys_and_values: &[Rc<Node>], count: &mut usize) -> Result<Value> {
    let pairs =
        keys_and_values.as_chunks().0.iter().filter_map(|[key, value]| Some((key.text()?.to_owned(), value.clone())));
    let (merges, own): (Vec<_>, Vec<_>) = pairs.partition(|(key, _)| key == "<<");
    let maps = merges.iter().flat_map(|(_, maps)| maps.each().iter().rev());
    for map in maps.clone() {
        *count += 1 + map.entries().len();
        at_most(*count, MAX_NODES, "keys and values")?;
    }
    let merged: BTreeMap<_, _> = maps.flat_map(|map| map.entries().iter().cloned()).collect();
    Ok(Value::Map(merged.into_iter().chain(own).collect()))
}

impl Node {
    pub fn text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    pub fn entries(&self) -> &[(String, Rc<Node>)] {
        if let Value::Map(entries) = &self.value { entries } else { &[] }
    }

    /// The entries of a list, or else itself.
    pub fn each(self: &Rc<Self>) -> &[Rc<Self>] {
        if let Value::List(list) = &self.value { list } else { std::slice::from_ref(self) }
    }
}

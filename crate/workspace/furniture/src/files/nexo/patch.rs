//! Sets keys in the text of a YAML file, and leaves every other character as it is.

use std::ops::Range;

use saphyr_parser::{Event, Parser, ScalarStyle};

use super::scope::is_key;

/// Some keys to set in the section at `path`, which is made if it is not there.
pub struct Change {
    pub path: Vec<String>,
    pub values: Vec<(&'static str, String)>,
}

/// A range of bytes, and what takes its place.
type Edit = (Range<usize>, String);

enum Node {
    Scalar(Range<usize>),
    /// A key with nothing after its colon.
    Empty,
    /// `brace` is where it starts, if it is written in flow style.
    Map {
        brace: Option<usize>,
        entries: Vec<Entry>,
    },
    /// A list, an alias, or a node that an alias may stand for, so that a change to it would reach other items.
    Untouchable,
}

struct Entry {
    key: String,
    key_span: Range<usize>,
    value: Node,
}

/// A change that cannot be made safely is left out. None if the text is no YAML in block style, as the files in a saved
/// project are not.
pub fn patch(text: &str, changes: &[Change]) -> Option<String> {
    let body = text.trim_start_matches('\u{feff}');
    let roots = parse(body)?;
    if roots.iter().any(|root| matches!(root, Node::Map { brace: Some(_), .. })) {
        return None;
    }
    let editor = Editor { text: body, newline: if body.contains("\r\n") { "\r\n" } else { "\n" } };
    let mut edits = Vec::new();
    for change in changes {
        // Of two documents with the same item, the later counts.
        let depth = |root: &&Node| root.follow(&change.path).len();
        edits.extend(roots.iter().max_by_key(depth).and_then(|root| editor.edits(root, change)).unwrap_or_default());
    }
    edits.sort_by_key(|(range, _)| range.start);
    let mut patched = text.to_owned();
    let offset = text.len() - body.len();
    for (range, new) in edits.into_iter().rev() {
        patched.replace_range(range.start + offset..range.end + offset, &new);
    }
    Some(patched)
}

impl Node {
    fn entry(&self, key: &str) -> Option<&Entry> {
        let Self::Map { entries, .. } = self else { return None };
        entries.iter().rfind(|entry| entry.key == key).or(entries.iter().rfind(|entry| is_key(&entry.key, key)))
    }

    /// The entries along `path`, as far as they are there.
    fn follow(&self, path: &[String]) -> Vec<&Entry> {
        let mut node = self;
        path.iter().map_while(|key| node.entry(key).inspect(|entry| node = &entry.value)).collect()
    }
}

struct Editor<'a> {
    text: &'a str,
    newline: &'static str,
}

impl Editor<'_> {
    fn edits(&self, root: &Node, Change { path, values }: &Change) -> Option<Vec<Edit>> {
        let found = root.follow(path);
        let parent = found.last()?;
        let missing = &path[found.len()..];
        // A new section would hide the whole of one that is merged in under the same key.
        if !missing.is_empty() && parent.value.entry("<<").is_some() {
            return None;
        }
        let mut edits = Vec::new();
        let mut added = Vec::new();
        for (key, value) in values {
            match parent.value.entry(key).filter(|_| missing.is_empty()) {
                Some(Entry { value: Node::Scalar(span), .. }) => edits.push((span.clone(), value.clone())),
                Some(entry @ Entry { value: Node::Empty, .. }) => {
                    edits.push(insert(self.after_colon(entry)?, format!(" {value}")))
                }
                Some(_) => {}
                None => added.push(format!("{key}: {value}")),
            }
        }
        if !added.is_empty() {
            let columns: Vec<_> = found.iter().map(|entry| self.column(entry)).collect();
            let step = columns.get(1).map_or(0, |second| second.saturating_sub(columns[0]));
            edits.push(self.insertion(parent, missing, &added, if step > 0 { step } else { 2 })?);
        }
        Some(edits)
    }

    /// Adds `lines` under the `sections`, as the first entry of `parent`. A level is indented by `step`.
    fn insertion(&self, parent: &Entry, sections: &[String], lines: &[String], step: usize) -> Option<Edit> {
        let flow = sections.iter().rfold(lines.join(", "), |inner, key| format!("{key}: {{{inner}}}"));
        let column = match &parent.value {
            Node::Scalar(span) if ["~", "null"].contains(&&*self.text[span.clone()].to_lowercase()) => {
                return Some((span.clone(), format!("{{{flow}}}")));
            }
            Node::Map { brace: Some(brace), entries } => {
                return Some(insert(brace + 1, if entries.is_empty() { flow } else { flow + ", " }));
            }
            Node::Map { entries, .. } => self.column(entries.first()?),
            Node::Empty => self.column(parent) + step,
            Node::Scalar(_) | Node::Untouchable => return None,
        };
        let headings = sections.iter().enumerate().map(|(depth, key)| (depth, format!("{key}:")));
        let all = headings.chain(lines.iter().map(|line| (sections.len(), line.clone())));
        let block = all.map(|(depth, line)| format!("{}{}{line}", self.newline, " ".repeat(column + depth * step)));
        let colon = self.after_colon(parent)?;
        let line_end = self.text[colon..].find(['\r', '\n']).map_or(self.text.len(), |length| colon + length);
        let rest = self.text[colon..line_end].trim_start();
        (rest.is_empty() || rest.starts_with('#')).then(|| insert(line_end, block.collect()))
    }

    fn column(&self, entry: &Entry) -> usize {
        self.text[..entry.key_span.start].chars().rev().take_while(|&each| each != '\n').count()
    }

    fn after_colon(&self, entry: &Entry) -> Option<usize> {
        let rest = self.text[entry.key_span.end..].trim_start().strip_prefix(':')?;
        Some(self.text.len() - rest.len())
    }
}

fn insert(at: usize, text: String) -> Edit {
    (at..at, text)
}

/// The root of each document. The text must have passed [`super::yaml::parse`], which limits its depth.
fn parse(text: &str) -> Option<Vec<Node>> {
    // The parser counts characters.
    let offsets: Vec<_> = text.char_indices().map(|(offset, _)| offset).chain([text.len()]).collect();
    let mut roots = Vec::new();
    // Each list or map that is open has its start, whether it may be changed, and its keys and values so far.
    let mut open = Vec::<(usize, bool, Vec<(String, Range<usize>, Node)>)>::new();
    for event in Parser::new_from_str(text) {
        let (event, span) = event.ok()?;
        let [start, end] = [span.start, span.end].map(|marker| offsets[marker.index().min(offsets.len() - 1)]);
        let child = match event {
            Event::Scalar(scalar, style, anchor, _) => {
                let span = start..start + written_length(&text[start..end.max(start)], style);
                let node = match style {
                    _ if anchor != 0 => Node::Untouchable,
                    ScalarStyle::Literal | ScalarStyle::Folded => Node::Untouchable,
                    ScalarStyle::Plain if scalar.is_empty() || text[span.clone()] != *scalar => Node::Empty,
                    _ => Node::Scalar(span.clone()),
                };
                (scalar.into(), span, node)
            }
            Event::Alias(_) => (String::new(), start..start, Node::Untouchable),
            Event::MappingStart(anchor, _) | Event::SequenceStart(anchor, _) => {
                open.push((start, anchor == 0 && matches!(event, Event::MappingStart(..)), Vec::new()));
                continue;
            }
            Event::MappingEnd | Event::SequenceEnd => {
                let (start, is_editable, children) = open.pop()?;
                let mut children = children.into_iter();
                let pairs = std::iter::from_fn(|| children.next().zip(children.next()));
                let entries = pairs.map(|((key, key_span, _), (_, _, value))| Entry { key, key_span, value }).collect();
                let brace = text[start..].starts_with('{').then_some(start);
                (
                    String::new(),
                    start..start,
                    if is_editable { Node::Map { brace, entries } } else { Node::Untouchable },
                )
            }
            _ => continue,
        };
        match open.last_mut() {
            Some((_, _, children)) => children.push(child),
            None => roots.push(child.2),
        }
    }
    Some(roots)
}

/// The parser's span of a quoted scalar may go on past its closing quote.
fn written_length(span: &str, style: ScalarStyle) -> usize {
    let quote = match style {
        ScalarStyle::SingleQuoted => '\'',
        ScalarStyle::DoubleQuoted => '"',
        _ => return span.trim_end().len(),
    };
    span.match_indices(quote).nth(1).map_or(span.len(), |(at, _)| at + 1)
}

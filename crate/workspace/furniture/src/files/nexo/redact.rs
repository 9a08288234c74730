//! Nexo's files with only what Cullery reads of them. The rest may hold a server's keys and its unreleased items.

use cullery_formats::SourceFile;
use serde_json::json;

use super::log::{KeyPath, Log, Use, placeholder};
use super::yaml::{self, Node, Value};

/// The used part of a YAML file, if it has any. It is written as JSON, which is YAML too and lets every value stay on its
/// line, so that a problem still points into the user's own file.
pub fn used_yaml(file: &SourceFile, log: &Log) -> Option<Vec<u8>> {
    let roots = match yaml::parse(&file.bytes) {
        Ok(roots) => roots,
        Err(cause) => return Some(placeholder(&cause)),
    };
    let mut path = vec![file.path.clone()];
    log.use_of(&path)?;
    let mut writer = Writer { text: String::new(), line: 1, log };
    for (index, root) in roots.iter().filter(|root| !root.entries().is_empty()).enumerate() {
        if index > 0 {
            writer.text += "\n--- ";
            writer.line += 1;
        }
        writer.write(root, &mut path);
    }
    Some((writer.text + "\n").into())
}

struct Writer<'a> {
    text: String,
    /// The line that `text` ends on.
    line: usize,
    log: &'a Log,
}

impl Writer<'_> {
    fn go_to(&mut self, line: usize, depth: usize) {
        if line > self.line {
            self.text += &"\n".repeat(line - self.line);
            self.text += &"  ".repeat(depth);
            self.line = line;
        }
    }

    fn write(&mut self, node: &Node, path: &mut KeyPath) {
        self.go_to(node.line, path.len());
        match &node.value {
            Value::Null => self.text += "null",
            Value::Text(text) => self.text += &json!(text).to_string(),
            Value::List(entries) => {
                self.text.push('[');
                for entry in entries {
                    // No list within a list is read.
                    if matches!(entry.value, Value::List(_)) {
                        self.text += "[]";
                    } else {
                        self.write(entry, path);
                    }
                    self.text += ", ";
                }
                self.close(']');
            }
            Value::Map(entries) => {
                self.text.push('{');
                for (key, value) in entries {
                    self.write_entry(key, value, path);
                }
                self.close('}');
            }
        }
    }

    fn write_entry(&mut self, key: &str, value: &Node, path: &mut KeyPath) {
        path.push(key.into());
        if let Some(how) = self.log.use_of(path) {
            if value.text().is_some() || how == Use::Name {
                self.go_to(value.line, path.len() - 1);
            }
            self.text += &format!("{}: ", json!(key));
            match how {
                Use::Value => self.write(value, path),
                Use::Name => self.text += "null",
            }
            self.text += ", ";
        }
        path.pop();
    }

    fn close(&mut self, bracket: char) {
        self.text.truncate(self.text.trim_end_matches(", ").len());
        self.text.push(bracket);
    }
}

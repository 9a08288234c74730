//! What reading Nexo's files has found wrong, and which of their keys it has used.

use std::cell::RefCell;
use std::collections::BTreeMap;

use cullery_core::problem::{Problem, Severity};
use cullery_formats::{Error, Result};

/// No one works through more problems at once.
const MAX_PROBLEMS: usize = 500;
const PLACEHOLDER: &str = "# Cullery left this file out, since it ";

/// A file, and then the keys that lead from its root to a value.
pub type KeyPath = Vec<String>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Use {
    Value,
    /// The key was only warned of, as a misspelt key is.
    Name,
}

#[derive(Default)]
pub struct Log {
    problems: RefCell<Vec<Problem>>,
    used: RefCell<BTreeMap<KeyPath, Use>>,
}

impl Log {
    /// A template's problem is met once for each item that uses it, and said once.
    pub fn add(&self, problem: Problem) {
        let mut problems = self.problems.borrow_mut();
        if problems.len() < MAX_PROBLEMS && !problems.contains(&problem) {
            problems.push(problem);
        }
    }

    pub fn problems(&self) -> Vec<Problem> {
        self.problems.take()
    }

    pub fn note_use(&self, path: &KeyPath, how: Use) {
        if !self.used.borrow().contains_key(path) {
            self.used.borrow_mut().insert(path.clone(), how);
        }
    }

    /// What `search` looks at does not count as used.
    pub fn without_use<T>(&self, search: impl FnOnce() -> T) -> T {
        let before = self.used.take();
        let found = search();
        self.used.replace(before);
        found
    }

    /// How the value at `path` was used. One that only holds used values counts as used itself.
    pub fn use_of(&self, path: &KeyPath) -> Option<Use> {
        let used = self.used.borrow();
        let (first, &how) = used.range::<KeyPath, _>(path..).next().filter(|(first, _)| first.starts_with(path))?;
        Some(if first == path { how } else { Use::Value })
    }
}

pub fn bad_file(file: &str, cause: &Error) -> Problem {
    Problem::new(Severity::Error, "bad-file", Some(file), format!("{file} {cause} The file is left out."))
}

/// Stands in a project for a file that cannot be read, so that its problem stays and its text does not.
pub fn placeholder(cause: &Error) -> Vec<u8> {
    format!("{PLACEHOLDER}{cause}").into()
}

/// The error that a [`placeholder`] was made for.
pub fn check_placeholder(bytes: &[u8]) -> Result<()> {
    match bytes.strip_prefix(PLACEHOLDER.as_bytes()) {
        Some(cause) => Err(Error::Unsupported(String::from_utf8_lossy(cause).into())),
        None => Ok(()),
    }
}

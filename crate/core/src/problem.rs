//! Things that the user should know about their scene.

use serde::{Deserialize, Serialize};

/// One thing that is wrong, or not as it seems.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Problem {
    /// Its kind, in kebab case, for programs to match on.
    pub code: String,
    /// How much it matters.
    pub severity: Severity,
    /// The names of the things that it is about.
    pub subjects: Vec<String>,
    /// What happened, to what, and what to do next.
    pub message: String,
}

/// How much a problem matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub enum Severity {
    /// The result is wrong, or there is none.
    Error,
    /// The result may not be what was meant.
    Warning,
    /// The result is correct.
    Notice,
}

impl Problem {
    /// A problem about one named thing, or about none.
    pub fn new(severity: Severity, code: &str, subject: Option<&str>, message: impl Into<String>) -> Self {
        let subjects = subject.into_iter().map(str::to_owned).collect();
        Self { code: code.to_owned(), severity, subjects, message: message.into() }
    }

    /// Replaces the names of the things that the problem is about.
    pub fn with_subjects(self, subjects: Vec<String>) -> Self {
        Self { subjects, ..self }
    }
}

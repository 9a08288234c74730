//! Text as people and spreadsheets save it.

use std::borrow::Cow;

use crate::{Error, Result};

/// What starts a formula in a spreadsheet.
const ACTIVE: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    if bytes.contains(&0) {
        return Err(Error::Unsupported("is not UTF-8 text. Save it again as UTF-8.".into()));
    }
    Ok(String::from_utf8_lossy(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)))
}

/// Text that a spreadsheet will not run as a formula.
pub fn inert(text: &str) -> String {
    if text.trim_start_matches('\'').starts_with(ACTIVE) { format!("'{text}") } else { text.into() }
}

/// What [`inert`] was given.
pub fn restored(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| rest.trim_start_matches('\'').starts_with(ACTIVE)).unwrap_or(text)
}

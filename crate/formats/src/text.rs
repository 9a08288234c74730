//! Text as people and spreadsheets save it.

use std::borrow::Cow;

use crate::{Error, Result, signature};

/// What starts a formula in a spreadsheet.
const ACTIVE: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

pub fn decode(bytes: &[u8]) -> Result<&str> {
    str::from_utf8(without_mark(bytes)?).map_err(|cause| {
        let line = bytes[..cause.valid_up_to()].iter().filter(|&&byte| byte == b'\n').count() + 1;
        Error::Unsupported(format!("is not UTF-8 text, from line {line} on. Save it again as UTF-8."))
    })
}

/// The same, but with U+FFFD for what is not UTF-8.
pub fn decode_loosely(bytes: &[u8]) -> Result<Cow<'_, str>> {
    without_mark(bytes).map(String::from_utf8_lossy)
}

/// Without its byte order mark. A file that is no text, or is in UTF-16, is refused.
fn without_mark(bytes: &[u8]) -> Result<&[u8]> {
    if signature::is_utf_16(bytes) {
        return Err(Error::Unsupported("is not UTF-8 text, but UTF-16. Save it again as UTF-8.".into()));
    }
    if bytes.contains(&0) || signature::kind_of(bytes).is_some() {
        return Err(signature::not_a("text", bytes, "Check that it is the right file."));
    }
    Ok(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes))
}

/// Text that a spreadsheet will not run as a formula.
pub fn inert(text: &str) -> String {
    if text.trim_start_matches('\'').starts_with(ACTIVE) { format!("'{text}") } else { text.into() }
}

/// What [`inert`] was given.
pub fn restored(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| rest.trim_start_matches('\'').starts_with(ACTIVE)).unwrap_or(text)
}

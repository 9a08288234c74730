use serde_json::Value;
use serde_json::error::Category;

use crate::damaged;
use crate::limits::at_most;
use crate::{Error, Result, text};

/// Each takes some 50 bytes once it is read. A level of a million objects has 12 million.
const MAX_VALUES: usize = 20_000_000;

/// serde_json itself refuses what is nested more than 128 deep.
pub fn parse(bytes: &[u8]) -> Result<Value> {
    check_size(bytes)?;
    serde_json::from_str(text::decode(bytes)?).map_err(unreadable)
}

pub fn unreadable(cause: serde_json::Error) -> Error {
    match cause.classify() {
        Category::Eof => damaged!("its JSON is cut short ({cause})"),
        Category::Syntax => Error::Unsupported(format!(
            "is not JSON: {cause}. JSON allows no comments, and no comma before a closing bracket."
        )),
        _ => Error::Unsupported(format!("cannot be used: {cause}.")),
    }
}

pub fn check_size(bytes: &[u8]) -> Result<()> {
    at_most(bytes.iter().filter(|byte| matches!(byte, b',' | b'[' | b'{')).count(), MAX_VALUES, "values in its JSON")
}

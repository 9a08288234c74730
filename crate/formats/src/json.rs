use serde_json::Value;

use crate::Result;
use crate::error::damaged;
use crate::limits::at_most;

/// Each takes some 50 bytes once it is read. A level of a million objects has 12 million.
const MOST_VALUES: usize = 20_000_000;

/// serde_json itself refuses what is nested more than 128 deep.
pub fn parse(bytes: &[u8]) -> Result<Value> {
    check_size(bytes)?;
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    serde_json::from_slice(text).map_err(|cause| damaged!("its JSON cannot be read ({cause})"))
}

pub fn check_size(bytes: &[u8]) -> Result<()> {
    at_most(bytes.iter().filter(|byte| matches!(byte, b',' | b'[' | b'{')).count(), MOST_VALUES, "values in its JSON")
}

use serde_json::Value;

use crate::{Error, Result};

/// The JSON of one of our own formats. The version is read first, so that a newer one is not mistaken for damage.
pub fn parse(bytes: &[u8], newest: u32) -> Result<Value> {
    let json = crate::json::parse(bytes)?;
    match json["version"].as_u64().filter(|&version| version > newest.into()) {
        Some(version) => Err(Error::Unsupported(format!(
            "was saved by a newer Cullery (format {version}; this one reads up to {newest}). Update Cullery to open it."
        ))),
        None => Ok(json),
    }
}

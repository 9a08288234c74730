//! The bytes that a buffer or an image refers to. Nothing is ever fetched from here.

use std::borrow::Cow;

use data_url::DataUrl;
use percent_encoding::percent_decode_str;

use super::container;
use super::schema::items;
use crate::damaged;
use crate::{Error, Result, Sources};

/// The paths of the files that a model refers to, each once, as [`Sources`] must name them.
pub fn side_files(model: &[u8]) -> Result<Vec<String>> {
    let (json, _) = container::split(model)?;
    let uris = items(&json, "buffers").iter().chain(items(&json, "images")).filter_map(|owner| owner["uri"].as_str());
    let mut paths: Vec<_> = uris.filter(|uri| DataUrl::process(uri).is_err()).map(path).collect();
    paths.sort();
    paths.dedup();
    Ok(paths)
}

pub fn load<'a>(uri: &str, sources: &'a Sources) -> Result<Cow<'a, [u8]>> {
    match DataUrl::process(uri) {
        Ok(data) => Ok(data.decode_to_vec().map_err(|_| damaged!("its embedded data is not base64"))?.0.into()),
        Err(_) => sources.side_file(&path(uri)).map(Cow::from).ok_or_else(|| Error::Missing(vec![path(uri)])),
    }
}

pub fn path(uri: &str) -> String {
    percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/")
}

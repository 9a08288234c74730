//! The `.cullery` file: a zip of `project.json` and the source files that the work refers to.
//!
//! Format 2 added `workspace` and `parts`. In the work it added clip files, each garment's fit, `exposed` in a mask,
//! `decidesFit`, `imported`, added textures, a moved object's `pivot`, a species' `height`, the `nodes` of a plant in
//! a kit and a reading's `verbatim`. It leaves out the sections of the other workspaces.

use std::cell::Cell;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tsify::Tsify;

use crate::{Error, Result, SourceFile, Sources, archive, damaged, versioned};

pub const FORMAT_VERSION: u32 = 2;
const MANIFEST: &str = "project.json";
/// Format 1 does not name its workspace. It is the first of these that has a section in the work.
const FORMAT_1_SECTIONS: [&str; 5] = ["detail", "rooms", "furniture", "vegetation", "body"];

/// A project whose work no workspace has read yet.
#[derive(Serialize, Tsify)]
pub struct Project {
    pub workspace: String,
    /// Its `project.json`.
    pub stored: String,
    pub sources: Sources,
}

/// What the JSON of every project and autosave says.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Header {
    pub version: u32,
    #[serde(default)]
    pub workspace: String,
    model: String,
    /// An autosave lists its files elsewhere.
    #[serde(default)]
    side_files: Vec<String>,
}

pub fn parse(json: &[u8]) -> Result<(Header, Value)> {
    let json = versioned::parse(json, FORMAT_VERSION)?;
    let mut header = Header::deserialize(&json).map_err(|cause| damaged!("its work cannot be read ({cause})"))?;
    if header.workspace.is_empty() {
        let section = FORMAT_1_SECTIONS.into_iter().find(|&section| !json["work"][section].is_null());
        header.workspace = section.ok_or(damaged!("its work cannot be read (it has no section)"))?.into();
    }
    Ok((header, json))
}

/// Only a path's last part reaches the zip, so that no entry can point outside it.
fn entry_name(index: usize, path: &str) -> String {
    format!("sources/{index}-{}", path.rsplit(['/', '\\']).next().unwrap_or_default())
}

/// `stored` is the JSON of an autosave.
pub fn write(stored: &str, sources: &Sources) -> Result<Vec<u8>> {
    let (_, mut manifest) = parse(stored.as_bytes())?;
    manifest["sideFiles"] = sources.side_files.iter().map(|file| file.path.as_str()).collect();
    let manifest = manifest.to_string();
    let files = [&sources.model].into_iter().chain(&sources.side_files).enumerate();
    let files = files.map(|(index, file)| (entry_name(index, &file.path), file.bytes.as_slice()));
    archive::write([(MANIFEST.into(), manifest.as_bytes())].into_iter().chain(files))
        .map_err(|cause| Error::Unsupported(format!("cannot be saved: {cause}.")))
}

pub fn read(bytes: &[u8]) -> Result<Project> {
    let mut zip = archive::open(bytes)?;
    let folder = folder_in(&zip)
        .ok_or(Error::Unsupported("is a zip archive, but no project. Unpack it, and open what is inside.".into()))?;
    let unzipped = Cell::new(0);
    let mut extract = |name: &str| archive::extract(&mut zip, &format!("{folder}{name}"), &unzipped);

    let (header, json) = parse(&extract(MANIFEST)?)?;
    let mut file = |index: usize, path: String| Ok(SourceFile { bytes: extract(&entry_name(index, &path))?, path });
    let model = file(0, header.model)?;
    let side_files =
        header.side_files.into_iter().zip(1..).map(|(path, index)| file(index, path)).collect::<Result<_>>()?;
    Ok(Project { workspace: header.workspace, stored: json.to_string(), sources: Sources { model, side_files } })
}

/// A project that was unpacked and zipped again has its folder around it.
fn folder_in(zip: &archive::Zip) -> Option<String> {
    let folders = zip.file_names().filter_map(|name| Some(name.ok()?.strip_suffix(MANIFEST)?.to_owned()));
    folders.filter(|folder| folder.is_empty() || folder.ends_with('/')).min_by_key(String::len)
}

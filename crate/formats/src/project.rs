//! The `.cullery` file: a zip of `project.json` and the source files that the work refers to.

use std::cell::Cell;
use std::collections::BTreeSet;

use cullery_document::{Document, FORMAT_VERSION, Stored, Work};
use serde::{Deserialize, Serialize};

use crate::error::damaged;
use crate::model::{Attachments, Purpose};
use crate::sources::added_folder;
use crate::{Error, Result, SourceFile, Sources, archive, model, nexo, settlement, terrain, venue, versioned};

const MANIFEST: &str = "project.json";

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Manifest {
    #[serde(flatten)]
    stored: Stored,
    side_files: Vec<String>,
}

/// Only a path's last part reaches the zip, so that no entry can point outside it.
fn entry_name(place: usize, path: &str) -> String {
    format!("sources/{place}-{}", path.rsplit(['/', '\\']).next().unwrap_or_default())
}

/// The files that a project holds: those that `work` refers to, with only the keys that Cullery reads in Nexo's.
pub fn needed(work: &Work, sources: &Sources) -> Result<Sources> {
    let model = sources.model.clone();
    if let Some(section) = &work.furniture {
        return Ok(Sources { model, side_files: nexo::redacted(sources, &section.bundles)? });
    }
    let garments = work.wardrobe.iter().map(|file| &file.path);
    let plants = work.vegetation.iter().flat_map(|section| section.models_in_use().map(|file| &file.path));
    let maps = work.vegetation.iter().flat_map(|section| section.ground.own_maps.iter().map(|map| &map.path));
    let models = work.detail.iter().flat_map(|section| &section.files);
    let paths = garments.chain(&work.clips).chain(&work.textures).chain(plants).chain(maps).chain(models);
    let folders: BTreeSet<_> = paths.filter_map(|path| added_folder(path)).collect();
    let is_needed = |file: &&SourceFile| added_folder(&file.path).is_none_or(|folder| folders.contains(folder));
    Ok(Sources { model, side_files: sources.side_files.iter().filter(is_needed).cloned().collect() })
}

pub fn write(mut stored: Stored, sources: &Sources) -> Result<Vec<u8>> {
    if let Some(section) = &mut stored.work.vegetation {
        section.models = section.models_in_use().cloned().collect();
    }
    let sources = needed(&stored.work, sources)?;
    pack(stored, &sources).map_err(|cause| Error::Unsupported(format!("cannot be saved: {cause}.")))
}

fn pack(stored: Stored, sources: &Sources) -> zip::result::ZipResult<Vec<u8>> {
    let manifest = Manifest { stored, side_files: sources.side_files.iter().map(|file| file.path.clone()).collect() };
    let manifest = serde_json::to_vec(&manifest).map_err(std::io::Error::from)?;
    let files = [&sources.model].into_iter().chain(&sources.side_files).enumerate();
    let files = files.map(|(place, file)| (entry_name(place, &file.path), file.bytes.as_slice()));
    archive::write([(MANIFEST.into(), manifest.as_slice())].into_iter().chain(files))
}

pub fn read(bytes: &[u8], progress: impl FnMut(f32)) -> Result<(Document, Sources)> {
    let mut zip = archive::open(bytes)?;
    let folder = folder_in(&zip)
        .ok_or(Error::Unsupported("is a zip archive, but no project. Unpack it, and open what is inside.".into()))?;
    let unzipped = Cell::new(0);
    let mut extract = |name: &str| archive::extract(&mut zip, &format!("{folder}{name}"), &unzipped);

    let Manifest { stored, side_files } = parse(&extract(MANIFEST)?)?;
    let mut file = |place: usize, path: String| Ok(SourceFile { bytes: extract(&entry_name(place, &path))?, path });
    let model = file(0, stored.model.clone())?;
    let side_files = side_files.into_iter().zip(1..).map(|(path, place)| file(place, path)).collect::<Result<_>>()?;
    let sources = Sources { model, side_files };
    Ok((rejoin(stored, &sources, progress)?, sources))
}

/// A project that was unpacked and zipped again has its folder around it.
fn folder_in(zip: &archive::Zip) -> Option<String> {
    let folders = zip.file_names().filter_map(|name| Some(name.ok()?.strip_suffix(MANIFEST)?.to_owned()));
    folders.filter(|folder| folder.is_empty() || folder.ends_with('/')).min_by_key(String::len)
}

/// Opens an autosave, which keeps the JSON of a [`Stored`] apart from its sources.
pub fn restore(stored: &[u8], sources: &Sources, progress: impl FnMut(f32)) -> Result<Document> {
    rejoin(parse(stored)?, sources, progress)
}

fn rejoin(stored: Stored, sources: &Sources, mut progress: impl FnMut(f32)) -> Result<Document> {
    let stored = stored.migrated();
    let document = match (&stored.work.detail, &stored.work.furniture, &stored.work.vegetation) {
        (Some(section), _, ground) => settlement::reopen(sources, section, ground.as_ref())?,
        (_, Some(section), _) => venue::reopen(sources, &section.bundles)?,
        (.., Some(section)) => terrain::reopen(sources, section)?,
        _ if stored.work.rooms.is_some() => model::open(sources, Purpose::Rooms, &mut progress)?,
        _ => model::open_character(sources, &Attachments::of(&stored.work), &mut progress)?,
    };
    let misfit = |cause| Error::Unsupported(format!("holds work that does not fit its model. {cause}"));
    Ok(document.restore(stored).map_err(misfit)?.with_kit(&mut progress).with_maps(progress))
}

fn parse<T: for<'de> Deserialize<'de>>(json: &[u8]) -> Result<T> {
    serde_json::from_value(versioned::parse(json, FORMAT_VERSION)?)
        .map_err(|cause| damaged!("its work cannot be read ({cause})"))
}
